//! The puzzle's rules on packed boards, which take no search. A truth value is a byte of 0 or 1.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::handle::Handle;
use crate::numbering::OTHER_BLANK;

pub fn are_solvable(handle: &Handle, boards: &[u8]) -> PyResult<Vec<u8>> {
    let is_solvable = |row| Ok(handle.puzzle().is_solvable(&handle.board(row)?).into());
    handle.rows(boards).map(is_solvable).collect()
}

/// For each board, a truth value for each action.
pub fn legal_actions(handle: &Handle, boards: &[u8]) -> Vec<u8> {
    let targets = |row| handle.actions.targets(handle.numbering_of(row).blank_cell(row));
    handle.rows(boards).flat_map(targets).map(|target| target.is_some().into()).collect()
}

/// Makes one action on each board. The package has checked that every action exists.
pub fn step(handle: &Handle, boards: &mut [u8], actions: &[u8]) -> PyResult<()> {
    if boards.contains(&OTHER_BLANK) {
        return Err(PyValueError::new_err(
            "a board has a tile 0, but in an array 0 is the blank; count the tiles from 1",
        ));
    }
    let rows = boards.chunks_mut(handle.shape().cells());
    for (place, (row, &action)) in rows.zip(actions).enumerate() {
        let blank = handle.numbering.blank_cell(row);
        let Some(&Some(target)) = handle.actions.targets(blank).get(usize::from(action)) else {
            let name = handle.actions.names().nth(action.into()).unwrap_or_default();
            return Err(PyValueError::new_err(format!(
                "row {place}: action {action} ({name}) takes the blank off the board; \
                 choose among legal_actions"
            )));
        };
        row.swap(blank, target.into());
    }
    Ok(())
}
