//! A puzzle's solver, with the options that each call starts from.

use pyo3::prelude::*;
use slidebase::puzzle::Actions;
use slidebase::solver::Method;
use slidebase::{Board, Goal, Notation, Options, Oracle, Puzzle, Shape, Solver, Spelling};

use crate::convert::{self, raise};
use crate::numbering::{Numbering, OTHER_BLANK};
use crate::supervise::{self, Supervisor};

pub struct Handle {
    /// Its own options let Ctrl-C cancel [work on the calling thread](supervise::run_here).
    pub solver: Solver,
    pub options: Options,
    pub actions: Actions,
    pub goal: Goal,
    /// The numbering of arrays, in which the blank is 0.
    pub numbering: Numbering,
    /// The numbering of a board that was given as text in which 0 is a tile.
    with_zero: Numbering,
}

impl Handle {
    pub fn new(solver: Solver, options: Options, goal: Goal) -> PyResult<Self> {
        let shape = solver.puzzle().shape();
        let own = Numbering::new(shape, &goal.spelling())?;
        let (numbering, with_zero) = match own.spelling.has_tile_zero() {
            true => (Numbering::new(shape, &Spelling::Numbers)?, own),
            false => (own, Numbering::from_zero(shape)?),
        };
        let options = supervise::interruptible(options);
        let solver = solver.with_options(&options);
        Ok(Self { solver, options, actions: Actions::new(shape), goal, numbering, with_zero })
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.solver.puzzle()
    }

    pub fn shape(&self) -> Shape {
        self.puzzle().shape()
    }

    pub fn solver_with(&self, options: &Options) -> Solver {
        self.solver.clone().with_options(options)
    }

    /// The numbers of a board in text.
    pub fn read(&self, text: &str) -> PyResult<Vec<u8>> {
        let (board, spelling) = convert::read_board(text, Some(self.shape()), &self.goal)?;
        Ok(if spelling.has_tile_zero() { &self.with_zero } else { &self.numbering }.numbers(&board))
    }

    /// The numbering that a board is in. Its answer is given in the same one.
    pub fn numbering_of(&self, numbers: &[u8]) -> &Numbering {
        if numbers.contains(&OTHER_BLANK) { &self.with_zero } else { &self.numbering }
    }

    pub fn board(&self, numbers: &[u8]) -> PyResult<Board> {
        self.numbering_of(numbers).board(numbers).map_err(raise)
    }

    /// The rows of *packed* boards, which are their numbers end to end.
    pub fn rows<'a>(&self, packed: &'a [u8]) -> std::slice::Chunks<'a, u8> {
        packed.chunks(self.shape().cells())
    }

    pub fn boards(&self, packed: &[u8]) -> PyResult<Vec<Board>> {
        self.rows(packed).map(|numbers| self.board(numbers)).collect()
    }

    pub fn packed(&self, boards: &[Board]) -> Vec<u8> {
        boards.iter().flat_map(|board| self.numbering.numbers(board)).collect()
    }

    pub fn notation(&self, name: &str) -> PyResult<Notation> {
        convert::notation(name, self.shape())
    }

    /// The options, with a time limit for each board.
    pub fn limited(&self, seconds: Option<f64>) -> PyResult<Options> {
        Ok(self.options.clone().time_limit(convert::duration(seconds)?))
    }

    /// Answers a question about one board, within a time limit and until Ctrl-C.
    pub fn ask<T: Send>(
        &self,
        py: Python<'_>,
        time_limit: Option<f64>,
        question: impl FnOnce(&Solver) -> slidebase::Result<T> + Send,
    ) -> PyResult<T> {
        let options = self.limited(time_limit)?;
        // Building a file, and a proof above 16 cells, can leave this thread waiting for others,
        // where it would miss Ctrl-C. Any other search may be over sooner than a thread can start.
        if self.shape().is_large() || !self.solver.is_open() {
            let work = |supervisor: &Supervisor| question(&self.solver_with(&supervisor.options));
            return supervise::run(py, options, work);
        }
        match (self.solver.method(), time_limit) {
            // A walk is too short to be worth giving up the GIL, or watching the clock.
            (Method::Table, _) => question(&self.solver).map_err(raise),
            (_, None) => supervise::run_here(py, || question(&self.solver)),
            (_, Some(_)) => supervise::run_here(py, || question(&self.solver_with(&options))),
        }
    }
}
