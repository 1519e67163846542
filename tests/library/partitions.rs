//! Long proofs, whose branches choose their partitions.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::Value;
use slidebase::{Board, Oracle, Outcome, Patterns, Solver, Store, Until};

use crate::common::{board, options, puzzle};
use crate::stopping::Worker;

/// Its proof is just long enough to widen its choice of partitions.
const LONG: &str = "11 8 15 4 13 1/14 5 3 10 2 6/17 0 12 7 9 16";
const DISTANCE: Option<u32> = Some(78);

/// All cases share its databases.
static SOLVER: LazyLock<Solver> =
    LazyLock::new(|| Solver::new(&puzzle("6x3")).with_options(&options()));

fn saved(path: &Path) -> Value {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    text.lines().nth(1).map_or(Value::Null, |body| serde_json::from_str(body).unwrap())
}

/// Goes on with the proof up to the middle of an iteration, once `is_due` holds for its databases.
fn stop_in_an_iteration(path: &Path, is_due: fn(u64) -> bool) -> Value {
    let file = PathBuf::from(path);
    let stopping = options().on_progress(move |at| {
        let has_finished_a_unit = at.time_left.is_some();
        if has_finished_a_unit && saved(&file)["forecast"]["databases"].as_u64().is_some_and(is_due)
        {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    });
    let solver = SOLVER.clone().with_checkpoint(path).with_options(&stopping);
    let outcome = solver.search(&board(LONG), Until::Proved).unwrap();
    assert!(matches!(outcome, Outcome::Bounded(..)), "the proof was never stopped");
    let iteration = saved(path)["passes"][0].clone();
    assert_ne!(iteration["finished"], serde_json::json!([]));
    iteration
}

#[test]
fn a_proof_is_resumed_across_a_widening_of_its_choice() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("proof");
    let usual = stop_in_an_iteration(&path, |databases| databases == 0);
    assert_eq!(usual["databases"], 0);
    let chosen = stop_in_an_iteration(&path, |databases| databases > 0);
    assert!(chosen["databases"].as_u64() >= Some(12));
    assert!(chosen["bound"].as_u64() > usual["bound"].as_u64());

    // Neither the caller nor the worker has any of the databases yet.
    let fresh = || Solver::new(&puzzle("6x3")).with_options(&options());
    let remote = fresh().with_checkpoint(&path).with_executor(Worker::new(&fresh(), u64::MAX));
    assert_eq!(remote.distance(&board(LONG)).unwrap(), DISTANCE);
}

#[test]
fn a_machine_with_room_for_fewer_databases_goes_on_with_the_same_work_units() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("proof");
    stop_in_an_iteration(&path, |databases| databases > 0);
    let small = options().memory_budget(15 << 20);
    let resumed = Solver::new(&puzzle("6x3")).with_options(&small).with_checkpoint(&path);
    assert_eq!(resumed.distance(&board(LONG)).unwrap(), DISTANCE);
}

#[test]
fn a_checkpoint_of_format_2_keeps_its_bounds_and_the_work_units_that_still_count() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("proof");
    // The second was cut into work units by partitions of its own.
    for (name, keeps_units) in [("6x3-v2", true), ("6x3-v2-partitions", false)] {
        let fixture = format!("{}/tests/fixtures/{name}.checkpoint", env!("CARGO_MANIFEST_DIR"));
        std::fs::copy(fixture, &path).unwrap();
        let old = saved(&path);
        let stopping = options().on_progress(|_| ControlFlow::Break(()));
        let stopped = SOLVER.clone().with_checkpoint(&path).with_options(&stopping);
        stopped.search(&board(LONG), Until::Proved).unwrap();
        let new = saved(&path);
        assert_eq!((&old["version"], &new["version"]), (&2.into(), &3.into()));
        assert_eq!((&new["lower_bound"], &new["answer"]), (&old["lower_bound"], &old["answer"]));
        assert_eq!(new["passes"][0]["finished"] == old["passes"][0]["finished"], keeps_units);
        assert_eq!(SOLVER.clone().with_checkpoint(&path).distance(&board(LONG)).unwrap(), DISTANCE);
    }
}

#[test]
#[ignore = "slow"]
fn the_plain_pattern_search_agrees() {
    let reference = Patterns::generate(&puzzle("6x3"), &options()).unwrap();
    assert_eq!(reference.distance(&board(LONG)).unwrap(), DISTANCE);
}

#[test]
#[ignore = "slow"]
fn chosen_partitions_give_one_answer_on_any_threads_and_store_nothing() {
    let long: Board = board(LONG);
    let dir = tempfile::tempdir().unwrap();
    let storing = Solver::new(&puzzle("6x3")).with_store(Store::new(dir.path()));
    let answer = storing.with_options(&options().threads(3)).solve(&long).unwrap().unwrap();
    assert_eq!(Some(answer.len() as u32), DISTANCE);
    let alone = SOLVER.clone().with_options(&options().threads(1));
    assert_eq!(alone.solve(&long).unwrap(), Some(answer));
    // Each end has three patterns in its default partition.
    assert!(Store::new(dir.path()).list(None).unwrap().len() <= 6);
}
