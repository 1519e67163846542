"""Values as tables of data hold them: in NumPy, pandas, Arrow or Polars."""

import math
import sys
from typing import Any

import numpy as np


def plain(value: Any) -> Any:
    """A column or a cell as Python's own lists, numbers and text, with None for an empty cell."""
    if hasattr(value, "as_py"):
        value = value.as_py()
    elif hasattr(value, "__array__"):
        value = np.asanyarray(value).tolist()
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    is_nan = isinstance(value, float) and math.isnan(value)
    # Whoever has pandas's NA has imported pandas, which we need not depend on.
    return None if is_nan or value is getattr(sys.modules.get("pandas"), "NA", None) else value


def unboxed(value: Any) -> Any:
    """The value, made `plain` if it is a cell of an Arrow column, or a list of such cells.

    NumPy would take the text in such a cell for its bytes.
    """
    cell = value[0] if isinstance(value, list) and value else value
    return plain(value) if hasattr(cell, "as_py") else value
