//! A puzzle with its oracle, which is opened on first use.

use std::path::PathBuf;
use std::sync::OnceLock;

use etcetera::BaseStrategy;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use slidebase::{
    Answer, Board, Goal, Ida, MoveOrder, Notation, Options, Oracle, Puzzle, Sample, Store,
    Tablebase,
};

use crate::audit::{self, HeuristicPlan, SolverPlan};
use crate::convert::{self, SPELLING, Said, raise};
use crate::supervise;

#[pyclass(frozen, module = "slidebase._native")]
pub struct Engine {
    pub puzzle: Puzzle,
    pub options: Options,
    order: MoveOrder,
    /// Without a folder, all is built in memory.
    #[pyo3(get)]
    table_dir: Option<PathBuf>,
    tablebase: OnceLock<Tablebase>,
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
        Ida::new(&puzzle).with_move_order(&order).map_err(raise)?;
        let cache = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("slidebase"));
        let (options, table_dir) = (Options::default().threads(threads), table_dir.or_else(cache));
        Ok(Self { puzzle, options, order, table_dir, tablebase: OnceLock::new() })
    }

    /// The width, the height and the depth.
    #[getter]
    fn sides(&self) -> (usize, usize, usize) {
        let shape = self.puzzle.shape();
        (shape.width(), shape.height(), shape.depth())
    }

    #[getter]
    fn goal(&self) -> Vec<u8> {
        self.puzzle.goal().numbers()
    }

    fn first_bad_row(&self, py: Python<'_>, boards: &[u8]) -> Option<usize> {
        let shape = self.puzzle.shape();
        py.detach(|| {
            boards.chunks(shape.cells()).position(|row| Board::from_numbers(shape, row).is_err())
        })
    }

    fn is_solvable(&self, board: &[u8]) -> PyResult<bool> {
        Ok(self.puzzle.is_solvable(&self.board(board)?))
    }

    fn solve(
        &self,
        py: Python<'_>,
        board: &[u8],
        notation: &str,
        time_limit: Option<f64>,
    ) -> PyResult<Option<String>> {
        let (board, notation) =
            (self.board(board)?, convert::notation(notation, self.puzzle.shape())?);
        self.ask(py, time_limit, |oracle| {
            let (Some(solution), mut text) = (oracle.solve(&board)?, String::new()) else {
                return Ok(None);
            };
            notation.write(&solution, SPELLING, &mut text).map(|()| Some(text))
        })
    }

    fn count_solutions(
        &self,
        py: Python<'_>,
        board: &[u8],
        time_limit: Option<f64>,
    ) -> PyResult<u128> {
        let board = self.board(board)?;
        self.ask(py, time_limit, |oracle| oracle.count_solutions(&board))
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
            (self.board(board)?, convert::notation(notation, self.puzzle.shape())?);
        let best = self.ask(py, time_limit, |oracle| oracle.best_moves(&board))?;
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
            (self.board(board)?, convert::notation(notation, self.puzzle.shape())?);
        let moves @ (Answer::Tiles(_) | Answer::Steps(_)) = moves.answer(notation, board.shape())
        else {
            return Err(PyValueError::new_err("cannot read the moves; check them, or notation="));
        };
        let work = |line: &supervise::Line<()>| {
            slidebase::review(&self.oracle(&line.options)?, &board, &moves)
        };
        let game = supervise::run(py, self.limited(time_limit)?, work)?;
        Ok((game.to_text(notation, SPELLING), game.to_json(notation, SPELLING)))
    }

    /// A native 16-bit integer for each board, which is -1 if it is unsolvable.
    fn distances(
        &self,
        py: Python<'_>,
        boards: &[u8],
        time_limit: Option<f64>,
    ) -> PyResult<Vec<u8>> {
        supervise::run(py, self.limited(time_limit)?, |line| {
            let (oracle, shape) = (self.oracle(&line.options)?, self.puzzle.shape());
            let mut bytes: Vec<u8> = Vec::with_capacity(2 * boards.len() / shape.cells());
            // A part at a time keeps the boards in the cache.
            for part in boards.chunks(shape.cells() << 16) {
                let distances =
                    slidebase::distances(&oracle, &convert::boards(shape, part)?, &line.options)?;
                bytes.extend(
                    distances.iter().flat_map(|distance| {
                        distance.map_or(-1, |moves| moves as i16).to_ne_bytes()
                    }),
                );
            }
            Ok(bytes)
        })
    }

    /// The boards, and whether some repeat.
    fn sample(
        &self,
        py: Python<'_>,
        count: usize,
        per_distance: bool,
        distances: Option<(u32, u32)>,
        seed: u64,
    ) -> PyResult<(Vec<u8>, bool)> {
        let sample =
            if per_distance { Sample::per_distance(count) } else { Sample::new(count) }.seed(seed);
        let sample = distances
            .into_iter()
            .fold(sample, |sample, (least, most)| sample.distances(least..=most));
        let drawn = supervise::run(py, self.options.clone(), |line| {
            let oracle =
                self.oracle_for_draws(per_distance || distances.is_some(), &line.options)?;
            let (drawn, mut numbers) = (sample.draw(&*oracle, &line.options)?, Vec::new());
            let (repeats, bytes) =
                (drawn.repeats(), drawn.len().saturating_mul(self.puzzle.shape().cells()));
            Ok(numbers.try_reserve_exact(bytes).ok().map(|()| {
                numbers.extend(
                    drawn.take_while(|_| !line.is_cancelled()).flat_map(|board| board.numbers()),
                );
                (numbers, repeats)
            }))
        })?;
        drawn.ok_or_else(|| PyMemoryError::new_err("the sample is too large for this machine"))
    }

    /// The report as text and as JSON, and the boards that the solver failed on.
    fn audit_solver(
        &self,
        py: Python<'_>,
        call: Py<PyAny>,
        plan: SolverPlan,
    ) -> PyResult<(String, String, Vec<u8>)> {
        audit::solver(self, py, &call, plan)
    }

    /// The report as text and as JSON.
    fn audit_heuristic(
        &self,
        py: Python<'_>,
        call: Py<PyAny>,
        plan: HeuristicPlan,
    ) -> PyResult<(String, String)> {
        audit::heuristic(self, py, &call, &plan)
    }
}

impl Engine {
    /// The oracle, searching with `options`.
    pub fn oracle(&self, options: &Options) -> slidebase::Result<Tablebase> {
        if let Some(opened) = self.tablebase.get() {
            return Ok(opened.clone().with_options(options));
        }
        // No lock is held while it is built, since a fork would keep that for ever.
        let opened = match &self.table_dir {
            Some(dir) => Store::new(dir).tablebase(&self.puzzle, options),
            None => Tablebase::generate(&self.puzzle, options),
        }?;
        let opened = opened.with_move_order(&self.order)?;
        Ok(self.tablebase.get_or_init(|| opened).clone().with_options(options))
    }

    /// Only a draw by distance in a large box asks for answers, and those in the default order.
    pub fn oracle_for_draws(
        &self,
        by_distance: bool,
        options: &Options,
    ) -> slidebase::Result<Box<dyn Oracle>> {
        if !by_distance || self.puzzle.shape().is_small() {
            return Ok(Box::new(Ida::new(&self.puzzle)));
        }
        Ok(Box::new(self.oracle(options)?.with_move_order(&MoveOrder::default())?))
    }

    fn board(&self, numbers: &[u8]) -> PyResult<Board> {
        Board::from_numbers(self.puzzle.shape(), numbers).map_err(raise)
    }

    fn limited(&self, seconds: Option<f64>) -> PyResult<Options> {
        Ok(self.options.clone().time_limit(convert::duration(seconds)?))
    }

    /// A question about one board. An open table answers sooner than a thread could start.
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        time_limit: Option<f64>,
        question: impl FnOnce(&dyn Oracle) -> slidebase::Result<T> + Send,
    ) -> PyResult<T> {
        match (self.limited(time_limit)?, self.tablebase.get()) {
            (_, Some(Tablebase::Table(table))) => question(table).map_err(raise),
            (options, _) => {
                supervise::run(py, options, |line| question(&self.oracle(&line.options)?))
            }
        }
    }
}
