"""Carrying the library's tasks to a `concurrent.futures.Executor`, and doing them there."""

import uuid
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from dataclasses import dataclass
from functools import lru_cache

from ._native import Engine

_MAX_TRIES = 4
# The seconds to wait for a result before the search looks for Ctrl-C again.
_POLL_SECONDS = 0.05


@dataclass
class _Sent:
    task: str
    tries: int
    future: Future[str]


class Exchange:
    """What the library sees of an executor. A task that is lost is sent again.

    `table_dir` is the folder that the user has named. Without one, each worker has its own.
    """

    def __init__(self, executor: Executor, table_dir: str | None) -> None:
        self._executor = executor
        self._table_dir = table_dir
        self._sent: dict[int, _Sent] = {}
        self._failure: Exception | None = None

    def submit(self, number: int, task: str, tries: int = 1) -> None:
        """Starts a task. If the executor refuses it, `collect` raises that."""
        # Dask would take two calls with equal arguments for one.
        unique = uuid.uuid4().hex
        try:
            future = self._executor.submit(_perform, self._table_dir, task, unique)
        except Exception as error:
            self._failure = self._failure or error
        else:
            self._sent[number] = _Sent(task, tries, future)

    def collect(self) -> list[tuple[int, str]]:
        """The results that have come back. A failure is raised once they are all handed over."""
        wait([sent.future for sent in self._sent.values()], _POLL_SECONDS, FIRST_COMPLETED)
        # `wait` overlooks a future that was cancelled before it began.
        ended = [number for number, sent in self._sent.items() if sent.future.done()]
        results = [(number, self._result(number)) for number in ended]
        found = [(number, result) for number, result in results if result is not None]
        if self._failure and not found:
            raise self._failure
        return found

    def cancel(self, number: int) -> None:
        if sent := self._sent.pop(number, None):
            sent.future.cancel()

    def _result(self, number: int) -> str | None:
        """The result of a task that has ended, or None if it was lost."""
        sent = self._sent.pop(number)
        if sent.future.cancelled():
            # That is how an executor shuts down. A closed Dask client would never answer again.
            self._failure = self._failure or BrokenExecutor("the executor has cancelled a task")
            return None
        try:
            return sent.future.result()
        except BaseException as error:
            if sent.tries < _MAX_TRIES:
                self.submit(number, sent.task, sent.tries + 1)
            elif self._failure is None:
                self._failure = RuntimeError(f"a task failed {sent.tries} times: {error!r}")
                self._failure.__cause__ = error
        return None


def exchange_for(executor: Executor | None, table_dir: str | None) -> Exchange | None:
    return None if executor is None else Exchange(executor, table_dir)


def _perform(table_dir: str | None, task: str, _unique: str) -> str:
    return _engine(table_dir).perform(task)


@lru_cache(maxsize=4)
def _engine(table_dir: str | None) -> Engine:
    """A task names its own puzzle. The executor decides how many run, so each has one thread."""
    return Engine(None, "blank-last", table_dir, 1, "")
