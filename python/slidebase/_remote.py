"""Handing work to a `concurrent.futures.Executor`, and doing it on the other side."""

import os
import uuid
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from functools import lru_cache
from typing import Any

from ._native import Engine

# A puzzle's shape and goal, and its folder of tables if the user has named one.
Recipe = tuple[str, str, str | None]

_MOST_TRIES = 4
_GLANCE = 0.05


class Exchange:
    """Keeps the open tasks running. One that is lost is sent again."""

    def __init__(self, executor: Executor, work: Callable[..., Any], recipe: Recipe) -> None:
        self._executor, self._work, self._recipe = executor, work, recipe
        self._running: dict[Hashable, Future[Any]] = {}
        self._failures: Counter[Hashable] = Counter()

    def __call__(self, tasks: Sequence[Hashable]) -> list[tuple[int, Any]]:
        """The results that have come back, each with its task's place."""
        for task in self._running.keys() - set(tasks):
            self._running.pop(task).cancel()
        for task in tasks:
            if task not in self._running:
                # Dask would take two calls with equal arguments for one.
                unique = uuid.uuid4().hex
                self._running[task] = self._executor.submit(self._work, self._recipe, task, unique)
        done = wait(self._running.values(), _GLANCE, FIRST_COMPLETED).done
        back = [(place, task) for place, task in enumerate(tasks) if self._running[task] in done]
        return [
            (place, self._running.pop(task).result())
            for place, task in back
            if self._is_whole(task)
        ]

    def _is_whole(self, task: Hashable) -> bool:
        future = self._running[task]
        if not future.cancelled() and future.exception() is None:
            return True
        self._failures[task] += 1
        if self._failures[task] == _MOST_TRIES:
            future.result()
        del self._running[task]
        return False

    def all(self, tasks: Sequence[Hashable]) -> list[Any]:
        """The result of every task."""
        results: dict[Hashable, Any] = {}
        try:
            while waiting := [task for task in dict.fromkeys(tasks) if task not in results]:
                results.update((waiting[place], result) for place, result in self(waiting))
        finally:
            self([])
        return [results[task] for task in tasks]


def search_parts(recipe: Recipe, task: str, _unique: str) -> str:
    return _engine(recipe).perform(task)


def find_distances(recipe: Recipe, task: tuple[bytes, float | None], _unique: str) -> bytes:
    return _engine(recipe).distances(*task)


@lru_cache(maxsize=4)
def _engine(recipe: Recipe) -> Engine:
    """The executor decides how many tasks run at once, so each has one thread."""
    shape, goal, folder = recipe
    return Engine(shape, goal, folder or os.environ.get("SLIDEBASE_TABLE_DIR") or None, 1, "")
