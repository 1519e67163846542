//! The class that Python sees: every question about one puzzle.

use std::path::PathBuf;

use etcetera::BaseStrategy;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use slidebase::{Answer, Board, Goal, MoveOrder, Notation, Options, Sample, Solver, Store};

use crate::audit::{self, HeuristicPlan, SolverPlan};
use crate::convert::{self, SPELLING, Said, raise};
use crate::handle::{Extras, Handle};
use crate::{batch, supervise};

#[pyclass(frozen, module = "slidebase._native")]
pub struct Engine {
    handle: Handle,
    /// Without a folder, all is built in memory.
    #[pyo3(get)]
    table_dir: Option<PathBuf>,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(
        shape: Option<&str>,
        goal: &str,
        table_dir: Option<PathBuf>,
        threads: usize,
        move_order: &str,
    ) -> PyResult<Self> {
        let shape = shape.map(str::parse).transpose().map_err(raise)?;
        let unknown = |cause| {
            PyValueError::new_err(format!(
                "goal must be {} or a board: {cause}",
                Goal::NAMES.join(", ")
            ))
        };
        let puzzle = goal.parse::<Goal>().map_err(unknown)?.puzzle(shape).map_err(raise)?;
        let order: MoveOrder = move_order.parse().map_err(raise)?;
        let cache = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("slidebase"));
        let (options, table_dir) = (Options::default().threads(threads), table_dir.or_else(cache));
        let solver =
            table_dir.iter().map(Store::new).fold(Solver::new(&puzzle), Solver::with_store);
        Ok(Self {
            handle: Handle::new(solver.with_move_order(&order).map_err(raise)?, options),
            table_dir,
        })
    }

    /// The width, the height and the depth.
    #[getter]
    fn sides(&self) -> (usize, usize, usize) {
        let shape = self.handle.puzzle().shape();
        (shape.width(), shape.height(), shape.depth())
    }

    #[getter]
    fn goal(&self) -> Vec<u8> {
        self.handle.puzzle().goal().numbers()
    }

    fn first_bad_row(&self, py: Python<'_>, boards: &[u8]) -> Option<usize> {
        let shape = self.handle.puzzle().shape();
        py.detach(|| {
            boards.chunks(shape.cells()).position(|row| Board::from_numbers(shape, row).is_err())
        })
    }

    fn is_solvable(&self, board: &[u8]) -> PyResult<bool> {
        Ok(self.handle.puzzle().is_solvable(&self.handle.board(board)?))
    }

    fn solve(
        &self,
        py: Python<'_>,
        board: &[u8],
        notation: &str,
        time_limit: Option<f64>,
        extras: Extras,
    ) -> PyResult<Option<String>> {
        let (board, notation) =
            (self.handle.board(board)?, convert::notation(notation, self.handle.puzzle().shape())?);
        self.handle.ask_with(py, time_limit, extras, |oracle| {
            let (Some(solution), mut text) = (oracle.solve(&board)?, String::new()) else {
                return Ok(None);
            };
            notation.write(&solution, SPELLING, &mut text).map(|()| Some(text))
        })
    }

    /// The lower bound, the upper one and the moves.
    fn bounds(
        &self,
        py: Python<'_>,
        board: &[u8],
        effort: f64,
        notation: &str,
        time_limit: Option<f64>,
    ) -> PyResult<Option<(u32, u32, String)>> {
        let (board, notation) =
            (self.handle.board(board)?, convert::notation(notation, self.handle.puzzle().shape())?);
        supervise::run(py, self.handle.limited(time_limit)?, |line| {
            let (Some(bounds), mut text) =
                (self.handle.solver(&line.options).bounds(&board, effort)?, String::new())
            else {
                return Ok(None);
            };
            notation
                .write(bounds.answer(), SPELLING, &mut text)
                .map(|()| Some((bounds.lower(), bounds.upper(), text)))
        })
    }

    /// The result of a task that another process has handed out.
    fn perform(&self, py: Python<'_>, task: &str) -> PyResult<String> {
        supervise::run(py, self.handle.options.clone(), |line| {
            self.handle.solver(&line.options).perform(task)
        })
    }

    /// Whether sliding the tiles with these numbers solves the board.
    fn solves(&self, board: &[u8], numbers: &[u8]) -> PyResult<bool> {
        let end = numbers.iter().try_fold(self.handle.board(board)?, |board, number| {
            board.slide(number.checked_sub(1)?)
        });
        Ok(end.as_ref() == Some(self.handle.puzzle().goal()))
    }

    fn count_solutions(
        &self,
        py: Python<'_>,
        board: &[u8],
        time_limit: Option<f64>,
    ) -> PyResult<u128> {
        let board = self.handle.board(board)?;
        self.handle.ask(py, time_limit, |oracle| oracle.count_solutions(&board))
    }

    /// Each as its tile's number, or as the initial of a direction.
    fn best_moves(
        &self,
        py: Python<'_>,
        board: &[u8],
        notation: &str,
        time_limit: Option<f64>,
    ) -> PyResult<Vec<String>> {
        let (board, notation) =
            (self.handle.board(board)?, convert::notation(notation, self.handle.puzzle().shape())?);
        let best = self.handle.ask(py, time_limit, |oracle| oracle.best_moves(&board))?;
        Ok(best.into_iter().map(|step| notation.spell([step], SPELLING)).collect())
    }

    /// The review as text and as JSON.
    fn review(
        &self,
        py: Python<'_>,
        board: &[u8],
        moves: Said,
        notation: &str,
        time_limit: Option<f64>,
    ) -> PyResult<(String, String)> {
        let (board, notation): (Board, Notation) =
            (self.handle.board(board)?, convert::notation(notation, self.handle.puzzle().shape())?);
        let moves @ (Answer::Tiles(_) | Answer::Steps(_) | Answer::Boards(_)) =
            moves.answer(notation, board.shape())
        else {
            return Err(PyValueError::new_err("cannot read the moves; check them, or notation="));
        };
        let work = |line: &supervise::Line| {
            slidebase::review(&self.handle.solver(&line.options), &board, &moves)
        };
        let game = supervise::run(py, self.handle.limited(time_limit)?, work)?;
        Ok((game.to_text(notation, SPELLING), game.to_json(notation, SPELLING)))
    }

    /// A native 16-bit integer for each board: -1 if it is unsolvable, and -2 if it timed out.
    fn distances(
        &self,
        py: Python<'_>,
        boards: &[u8],
        time_limit: Option<f64>,
    ) -> PyResult<Vec<u8>> {
        let mut bytes: Vec<u8> = Vec::new();
        supervise::run(py, self.handle.limited(time_limit)?, |line| {
            batch::solve(&self.handle.solver(&line.options), boards, &line.options, |answer| {
                bytes.extend(
                    answer
                        .map_or(-2, |answer| answer.map_or(-1, |moves| moves.len() as i16))
                        .to_ne_bytes(),
                );
                line.go_on()
            })
        })?;
        Ok(bytes)
    }

    /// Each board's moves, and the rows that timed out.
    fn solutions(
        &self,
        py: Python<'_>,
        boards: &[u8],
        notation: &str,
        time_limit: Option<f64>,
    ) -> PyResult<(Vec<Option<String>>, Vec<usize>)> {
        let (notation, mut texts, mut late) =
            (convert::notation(notation, self.handle.puzzle().shape())?, Vec::new(), Vec::new());
        supervise::run(py, self.handle.limited(time_limit)?, |line| {
            batch::solve(&self.handle.solver(&line.options), boards, &line.options, |answer| {
                late.extend(answer.is_err().then_some(texts.len()));
                let mut text = String::new();
                let written = answer
                    .ok()
                    .flatten()
                    .map(|answer| notation.write(answer, SPELLING, &mut text))
                    .transpose()?;
                texts.push(written.map(|()| text));
                line.go_on()
            })
        })?;
        Ok((texts, late))
    }

    /// The boards, and whether some repeat.
    fn sample(
        &self,
        py: Python<'_>,
        count: usize,
        per_distance: bool,
        distances: Option<(u32, u32)>,
        seed: u64,
        excluded: &[u8],
    ) -> PyResult<(Vec<u8>, bool)> {
        let excluded = convert::boards(self.handle.puzzle().shape(), excluded).map_err(raise)?;
        let sample = if per_distance { Sample::per_distance(count) } else { Sample::new(count) }
            .seed(seed)
            .excluding(excluded);
        let sample = distances
            .into_iter()
            .fold(sample, |sample, (least, most)| sample.distances(least..=most));
        let drawn = supervise::run(py, self.handle.options.clone(), |line| {
            let solver = self.handle.solver(&line.options).with_move_order(&MoveOrder::default())?;
            let (drawn, mut numbers) = (sample.draw(&solver, &line.options)?, Vec::new());
            let (repeats, bytes) =
                (drawn.repeats(), drawn.len().saturating_mul(self.handle.puzzle().shape().cells()));
            Ok(numbers.try_reserve_exact(bytes).ok().map(|()| {
                numbers.extend(
                    drawn.take_while(|_| line.go_on().is_ok()).flat_map(|board| board.numbers()),
                );
                (numbers, repeats)
            }))
        })?;
        drawn.ok_or_else(|| PyMemoryError::new_err("the sample is too large for this machine"))
    }

    /// The report of each named solver, and their table as text, CSV and JSON.
    fn audit_solvers(
        &self,
        py: Python<'_>,
        calls: Vec<(String, Py<PyAny>)>,
        plan: SolverPlan,
    ) -> PyResult<(Vec<audit::Report>, [String; 3])> {
        audit::solvers(&self.handle, py, &calls, &plan)
    }

    /// The report as text and as JSON.
    fn audit_heuristic(
        &self,
        py: Python<'_>,
        call: Py<PyAny>,
        plan: HeuristicPlan,
    ) -> PyResult<(String, String)> {
        audit::heuristic(&self.handle, py, &call, &plan)
    }
}
