//! The one class that the package sees, with a method for every question about a puzzle.

use std::borrow::Cow;
use std::path::PathBuf;

use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use slidebase::puzzle::MoveOrder;
use slidebase::solver::Shortage;
use slidebase::{Answer, Notation, Options, Oracle, Sample, Solver, Store, Until};

use crate::audit::{self, HeuristicPlan, SolverPlan};
use crate::batch::{self, Batch};
use crate::convert::{self, Bounds, Moves, OneMove, RawAnswer, raise};
use crate::executor::PyExecutor;
use crate::handle::Handle;
use crate::score::{self, ScorePlan};
use crate::{reports, rules, supervise};

#[pyclass(frozen, module = "slidebase._native")]
pub struct Engine {
    handle: Handle,
    /// The folder of tables and databases. Without one, they are built in memory.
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
        let goal = convert::goal(goal)?;
        let puzzle = goal.puzzle(shape).map_err(raise)?;
        let order: MoveOrder = move_order.parse().map_err(raise)?;
        let store = table_dir.map(Store::new).or_else(Store::for_user);
        // The program may change its working folder later.
        let table_dir = store.map(|store| std::path::absolute(store.dir())).transpose()?;
        let mut solver = Solver::new(&puzzle).with_move_order(&order).map_err(raise)?;
        if let Some(dir) = &table_dir {
            solver = solver.with_store(Store::new(dir));
        }
        let options = Options::default().threads(threads);
        Ok(Self { handle: Handle::new(solver, options, goal)?, table_dir })
    }

    #[getter]
    fn saves_proofs(&self) -> bool {
        self.handle.solver.saves_proofs()
    }

    /// The width, the height and the depth.
    #[getter]
    fn sides(&self) -> (usize, usize, usize) {
        let shape = self.handle.shape();
        (shape.width(), shape.height(), shape.depth())
    }

    #[getter]
    fn goal(&self) -> Vec<u8> {
        self.handle.numbering.numbers(self.handle.puzzle().goal())
    }

    /// The numbers of a board in any form that people type.
    fn read(&self, text: &str) -> PyResult<Vec<u8>> {
        self.handle.read(text)
    }

    /// The numbers of the tiles that `moves` names, read in the spelling of `board`, which may have
    /// letters. It is `None` if the text is no list of tiles, or if the tiles have names of their
    /// own.
    fn lettered_moves(&self, board: &str, moves: &str) -> PyResult<Option<Vec<u8>>> {
        let (board, spelling) =
            convert::read_board(board, Some(self.handle.shape()), &self.handle.goal)?;
        Ok(match Notation::Tiles.read(moves, board.shape(), &spelling) {
            Answer::Tiles(tiles) if !spelling.has_own_names() => {
                Some(tiles.iter().map(|tile| tile.saturating_add(1)).collect())
            }
            _ => None,
        })
    }

    fn first_bad_row(&self, boards: &[u8]) -> Option<usize> {
        self.handle.rows(boards).position(|row| !self.handle.numbering.is_board(row))
    }

    /// Each action's name, in the order of their numbers.
    #[getter]
    fn actions(&self) -> Vec<&'static str> {
        self.handle.actions.names().collect()
    }

    fn are_solvable(&self, boards: &[u8]) -> PyResult<Vec<u8>> {
        rules::are_solvable(&self.handle, boards)
    }

    fn legal_actions(&self, boards: &[u8]) -> Vec<u8> {
        rules::legal_actions(&self.handle, boards)
    }

    fn step<'py>(
        &self,
        py: Python<'py>,
        boards: &[u8],
        actions: &[u8],
    ) -> PyResult<Bound<'py, PyByteArray>> {
        PyByteArray::new_with(py, boards.len(), |next| {
            next.copy_from_slice(boards);
            rules::step(&self.handle, next, actions)
        })
    }

    fn solve(
        &self,
        py: Python<'_>,
        board: &[u8],
        notation: &str,
        time_limit: Option<f64>,
        exchange: Option<Py<PyAny>>,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<Option<Moves>> {
        let numbering = self.handle.numbering_of(board);
        let board = self.handle.board(board)?;
        let notation = self.handle.notation(notation)?;
        let executor = exchange.map(PyExecutor::new);
        let solved = self.handle.ask(py, time_limit, |solver| {
            let mut solver = Cow::Borrowed(solver);
            if let Some(executor) = &executor {
                solver = Cow::Owned(solver.into_owned().with_executor(executor.clone()));
            }
            if let Some(path) = checkpoint {
                solver = Cow::Owned(solver.into_owned().with_checkpoint(path));
            }
            let shortest = solver.search(&board, Until::Proved)?.shortest()?;
            shortest.map(|answer| Moves::new(&answer, notation, numbering)).transpose()
        });
        executor.and_then(|executor| executor.failure(py)).map_or(solved, Err)
    }

    fn bounds(
        &self,
        py: Python<'_>,
        board: &[u8],
        effort: f64,
        notation: &str,
        time_limit: Option<f64>,
    ) -> PyResult<Option<Bounds>> {
        let numbering = self.handle.numbering_of(board);
        let board = self.handle.board(board)?;
        let notation = self.handle.notation(notation)?;
        self.handle.ask(py, time_limit, |solver| {
            let bounds = solver.search(&board, Until::Effort(effort))?.bounds();
            bounds.map(|bounds| Bounds::new(&bounds, notation, numbering)).transpose()
        })
    }

    /// The result of a task that another process has handed out.
    fn perform(&self, py: Python<'_>, task: &str) -> PyResult<String> {
        supervise::run(py, self.handle.options.clone(), |supervisor| {
            self.handle.solver_with(&supervisor.options).perform(task)
        })
    }

    /// Whether sliding the tiles with these numbers solves the board.
    fn solves(&self, board: &[u8], numbers: &[u8]) -> PyResult<bool> {
        let (played, illegal) =
            self.handle.board(board)?.follow(&self.handle.numbering.answer(numbers));
        Ok(illegal.is_none() && played.end() == *self.handle.puzzle().goal())
    }

    fn count_solutions(
        &self,
        py: Python<'_>,
        board: &[u8],
        time_limit: Option<f64>,
    ) -> PyResult<u128> {
        let board = self.handle.board(board)?;
        self.handle.ask(py, time_limit, |solver| solver.count_solutions(&board))
    }

    fn best_moves(
        &self,
        py: Python<'_>,
        board: &[u8],
        notation: &str,
        time_limit: Option<f64>,
    ) -> PyResult<Vec<OneMove>> {
        let numbering = self.handle.numbering_of(board);
        let board = self.handle.board(board)?;
        let notation = self.handle.notation(notation)?;
        let best = self.handle.ask(py, time_limit, |solver| solver.best_moves(&board))?;
        Ok(best.into_iter().map(|step| OneMove::new(step, notation, numbering)).collect())
    }

    fn review(
        &self,
        py: Python<'_>,
        board: &[u8],
        moves: RawAnswer,
        notation: &str,
        time_limit: Option<f64>,
    ) -> PyResult<reports::Review> {
        let numbering = self.handle.numbering_of(board);
        let board = self.handle.board(board)?;
        let notation = self.handle.notation(notation)?;
        let moves @ (Answer::Tiles(_) | Answer::Steps(_) | Answer::Boards(_)) =
            moves.answer(notation, numbering)
        else {
            return Err(PyValueError::new_err("cannot read the moves; check them, or notation="));
        };
        let game = supervise::run(py, self.handle.limited(time_limit)?, |supervisor| {
            let mut solver = self.handle.solver_with(&supervisor.options);
            if time_limit.is_none() {
                solver = solver.for_verdicts(Solver::VERDICT_TIME);
            }
            slidebase::review(&solver, &board, &moves)
        })?;
        reports::Review::new(py, &game, notation, numbering)
    }

    fn distances(
        &self,
        py: Python<'_>,
        boards: &[u8],
        time_limit: Option<f64>,
        exchange: Option<Py<PyAny>>,
    ) -> PyResult<Batch<Vec<u8>>> {
        batch::distances(&self.handle, py, boards, time_limit, exchange.map(PyExecutor::new))
    }

    fn solutions(
        &self,
        py: Python<'_>,
        boards: &[u8],
        notation: &str,
        time_limit: Option<f64>,
    ) -> PyResult<Batch<Vec<Option<Moves>>>> {
        batch::solutions(&self.handle, py, boards, self.handle.notation(notation)?, time_limit)
    }

    fn best_actions(
        &self,
        py: Python<'_>,
        boards: &[u8],
        time_limit: Option<f64>,
    ) -> PyResult<Batch<Vec<u8>>> {
        batch::best_actions(&self.handle, py, boards, time_limit)
    }

    /// The boards, and a note if there were too few.
    fn sample(
        &self,
        py: Python<'_>,
        count: usize,
        per_distance: bool,
        distances: Option<(u32, u32)>,
        seed: u64,
        excluded: &[u8],
    ) -> PyResult<(Vec<u8>, Option<String>)> {
        let excluded = self.handle.boards(excluded)?;
        let mut sample =
            if per_distance { Sample::per_distance(count) } else { Sample::new(count) };
        sample = sample.seed(seed).excluding(excluded);
        if let Some((first, last)) = distances {
            sample = sample.distances(first..=last);
        }
        let drawn = supervise::run(py, self.handle.options.clone(), |supervisor| {
            // A seed draws the same boards whatever the puzzle's move order.
            let solver = self.handle.solver_with(&supervisor.options);
            let drawn = sample
                .draw(&solver.with_move_order(&MoveOrder::default())?, &supervisor.options)?;
            let note = drawn.shortage().map(Shortage::to_string);
            let mut numbers: Vec<u8> = Vec::new();
            if numbers
                .try_reserve_exact(drawn.len().saturating_mul(self.handle.shape().cells()))
                .is_err()
            {
                return Ok(None);
            }
            numbers.extend(
                drawn
                    .take_while(|_| supervisor.check_cancelled().is_ok())
                    .flat_map(|board| self.handle.numbering.numbers(&board)),
            );
            Ok(Some((numbers, note)))
        })?;
        drawn.ok_or_else(|| PyMemoryError::new_err("the sample is too large for this machine"))
    }

    fn audit_solver(
        &self,
        py: Python<'_>,
        call: Py<PyAny>,
        plan: SolverPlan,
    ) -> PyResult<reports::SolverReport> {
        audit::solver(&self.handle, py, call, &plan)
    }

    /// The report of each named solver, and their table.
    fn grade(
        &self,
        py: Python<'_>,
        calls: Vec<(String, Py<PyAny>)>,
        plan: SolverPlan,
    ) -> PyResult<(Vec<reports::SolverReport>, reports::Grades)> {
        audit::grade(&self.handle, py, calls, &plan)
    }

    fn score(&self, py: Python<'_>, plan: ScorePlan) -> PyResult<Py<PyAny>> {
        score::score(&self.handle, py, &plan)
    }

    fn audit_heuristic(
        &self,
        py: Python<'_>,
        call: Py<PyAny>,
        plan: HeuristicPlan,
    ) -> PyResult<reports::HeuristicReport> {
        audit::heuristic(&self.handle, py, &call, &plan)
    }
}
