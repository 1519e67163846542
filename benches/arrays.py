"""Times the Python module's arrays, each beside what it is compared with, in one run.

Run it on a release build: `pip install . && python benches/arrays.py`.
"""

import time
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from slidebase import Puzzle

Boards = NDArray[np.uint8]

ROUNDS = 7


def seconds(*jobs: Callable[[], object]) -> list[float]:
    """The median time of each job. The jobs take turns, after a round that warms them up."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(ROUNDS + 1):
        for job, own in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            own.append(time.perf_counter() - start)
    return [float(np.median(own[1:])) for own in times]


def step_in_numpy(boards: Boards, actions: NDArray[np.intp]) -> Boards:
    """A 4x4 step as people write it by hand. It checks neither the boards nor the actions."""
    rows = np.arange(len(boards))
    blanks = (boards == 0).argmax(axis=1)
    targets = blanks + np.array([-4, 4, -1, 1])[actions]
    after = boards.copy()
    after[rows, blanks] = boards[rows, targets]
    after[rows, targets] = 0
    return after


def time_step() -> None:
    puzzle = Puzzle("4x4")
    boards = puzzle.sample(1_000_000)
    chances = np.random.default_rng(0).random((len(boards), 4)) + 1
    actions = (chances * puzzle.legal_actions(boards)).argmax(axis=1)
    ours, by_hand = seconds(
        partial(puzzle.step, boards, actions), partial(step_in_numpy, boards, actions)
    )
    rate = len(boards) / ours / 1e6
    print(f"step, 4x4: {rate:.0f} million boards a second, {by_hand / ours:.1f} times NumPy's")


def time_best_actions(shape: str, count: int, distance: int | None = None) -> None:
    puzzle = Puzzle(shape)
    boards = puzzle.sample(count, distance=distance)
    best, distances = seconds(
        partial(puzzle.best_actions, boards), partial(puzzle.distances, boards)
    )
    which = "random boards" if distance is None else f"at distance {distance}"
    print(f"best_actions, {shape}, {which}: {best / distances:.2f} times the time of distances")


def time_one_call() -> None:
    puzzle = Puzzle("4x4")
    boards = np.tile(puzzle.sample(1000, distance=10), (20, 1))
    forms = {"an array": list(boards), "a tuple": [tuple(board) for board in boards.tolist()]}
    for name, rows in forms.items():
        calls, batch = seconds(partial(one_by_one, puzzle, rows), partial(puzzle.distances, boards))
        print(
            f"distance, 4x4, {name} at distance 10: {calls / len(rows) * 1e6:.1f} µs, "
            f"{calls / batch:.2f} times its share of a batch"
        )


def one_by_one(puzzle: Puzzle, boards: list[tuple[int, ...]]) -> list[int | None]:
    return [puzzle.distance(board) for board in boards]


if __name__ == "__main__":
    time_step()
    time_best_actions("3x3", 100_000)
    time_best_actions("3x2x2", 100_000)
    time_best_actions("4x4", 1000)
    time_best_actions("4x4", 1900, distance=10)
    time_best_actions("4x4", 2000, distance=30)
    time_best_actions("5x5", 100, distance=50)
    time_one_call()
