"""The exceptions of a batch that has ended early. Each keeps the finished results."""

from collections.abc import Mapping, Sized
from concurrent.futures import BrokenExecutor
from typing import Any, TypeVar

Results = TypeVar("Results", bound=Sized)


class _UnfinishedBatch(BaseException):
    _what = ""

    def __init__(self, results: Any, rows: list[int]) -> None:
        first = f", from row {rows[0]}" if rows else ""
        super().__init__(f"{len(rows)} of {len(results)} boards {self._what}{first}")
        self.results = results
        self.rows = rows

    def __reduce__(self) -> tuple[type["_UnfinishedBatch"], tuple[Any, list[int]]]:
        return type(self), (self.results, self.rows)


class BatchTimeoutError(_UnfinishedBatch, TimeoutError):
    """Some boards of a batch ran out of time: the `rows`. The others are in `results`.

    There, such a row has the distance -2, the solution None, or no best action.
    """

    _what = "ran out of time"


class BatchInterrupt(_UnfinishedBatch, KeyboardInterrupt):
    """Ctrl-C came before the `rows` were done. Its `results` are as in BatchTimeoutError.

    At a prompt or in a notebook, `sys.last_value` is this exception afterwards.
    """

    _what = "were not done at Ctrl-C"


class BatchExecutorError(_UnfinishedBatch, BrokenExecutor):
    """The executor broke or was shut down before the `rows` were done. The others are in `results`.

    There, such a row has the distance -2. The executor's own exception is the `__cause__`.
    """

    _what = "were not done when the executor failed"


def finished(results: Results, batch: Mapping[str, Any]) -> Results:
    """Returns `results`, unless the native part's `batch` says that it has ended early."""
    rows, failure = batch["unfinished"], batch["failure"]
    if isinstance(failure, KeyboardInterrupt):
        raise BatchInterrupt(results, rows)
    if rows and failure:
        raise BatchExecutorError(results, rows) from failure
    if rows:
        raise BatchTimeoutError(results, rows)
    return results
