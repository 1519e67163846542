import _thread
import multiprocessing
import pickle
import signal
import threading

import pytest

from slidebase import BatchInterrupt, Puzzle

# One of the boards at distance 80 (Korf and Schultze, 2005).
FARTHEST = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"


def test_a_time_limit_raises_with_the_lower_bound():
    with pytest.raises(TimeoutError, match=r"at least \d+ moves"):
        Puzzle("4x4").distance(FARTHEST, time_limit=0.001)


@pytest.mark.parametrize(
    "work",
    [
        lambda puzzle: puzzle.distances([FARTHEST] * 10_000),
        lambda puzzle: puzzle.best_actions([FARTHEST] * 10_000),
        lambda puzzle: [puzzle.distance(puzzle.sample()[0]), puzzle.count_solutions(FARTHEST)],
        lambda puzzle: puzzle.sample(500_000, distance=50),
        lambda puzzle: puzzle.audit_solver(lambda _: None, boards=puzzle.sample(100_000)),
    ],
)
def test_another_thread_runs_during_long_work_and_ctrl_c_ends_it(work):
    # A job in a shell's background starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        work(Puzzle("4x4"))


def test_ctrl_c_keeps_the_results_that_are_finished_behind_a_hard_board():
    puzzle = Puzzle("7x7", threads=2)
    easy = puzzle.step(puzzle.goal, 0)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        puzzle.distances([easy, puzzle.sample()[0], easy, easy])
    assert (caught.value.results.tolist(), caught.value.rows) == ([1, -2, 1, 1], [1])
    assert isinstance(caught.value, BatchInterrupt)
    assert not isinstance(caught.value, Exception)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
@pytest.mark.parametrize("shape", ["3x2x2", "7x2"])
def test_a_puzzle_works_in_a_worker(method, shape):
    puzzle = Puzzle(shape, goal="blank-first", threads=2)
    boards = puzzle.sample(2000)
    expected = puzzle.distances(boards).tolist()
    with multiprocessing.get_context(method).Pool(2) as pool:
        parts = pool.map(puzzle.distances, [boards] * 2)
    assert [part.tolist() for part in parts] == [expected] * 2


def test_tables_go_where_the_command_has_them(tables, tmp_path):
    Puzzle("3x2").distance("123450")
    copy = pickle.loads(pickle.dumps(Puzzle("2x2", table_dir=tmp_path)))
    assert copy.distance("1203") == 1
    assert (tables / "3x2-blank5-v1.table").exists()
    assert (tmp_path / "2x2-blank3-v1.table").exists()
