"""Signatures that `help` can show in a few short lines.

It would spell out every annotation, and NumPy's ArrayLike alone takes several hundred characters.
"""

import inspect
import textwrap
from collections.abc import Callable
from typing import Any


class _Wrapped(inspect.Signature):
    def __str__(self) -> str:
        return textwrap.fill(super().__str__(), 72, subsequent_indent=" " * 8)


def shorten_signatures(*items: Callable[..., Any]) -> None:
    """Hides the annotations of these functions, and of these classes' methods, from `help`.

    Type checkers and `typing.get_type_hints` still see them.
    """
    for item in items:
        members = [member for _, member in inspect.getmembers(item)]
        for function in filter(inspect.isfunction, members if inspect.isclass(item) else [item]):
            parameters = inspect.signature(function).parameters.values()
            bare = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
            vars(function)["__signature__"] = _Wrapped(bare)
