//! Is a heuristic of our own admissible? `cargo run --release --example audit_closure` finds out.

use slidebase::{Board, Distances, Heuristic, Manhattan, Misplaced, Options, Puzzle};

fn main() -> slidebase::Result<()> {
    let (puzzle, options) = (Puzzle::new("3x3".parse()?), Options::default());
    let distances = Distances::compute(&puzzle, &options)?;
    let (manhattan, misplaced) = (Manhattan::new(&puzzle), Misplaced::new(&puzzle));

    // Two admissible heuristics need not add up to a third.
    for weight in [0.0, 0.25] {
        let blend = |board: &Board| manhattan.estimate(board) + weight * misplaced.estimate(board);
        let report = distances.audit_heuristic(&blend, &options)?;
        print!("manhattan + {weight} * misplaced: ");
        match report.overestimate {
            None => println!("admissible on all {} boards", report.checked()),
            Some(found) => {
                println!("{} for {}, at distance {}", found.value, found.board, found.distance);
            }
        }
    }
    Ok(())
}
