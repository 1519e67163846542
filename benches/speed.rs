//! The table beside the project's own witnesses. Each group's first entry is its baseline.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use slidebase::{Board, Ida, Kernel, Options, Puzzle, Store, Table, reference_search};

fn generate(criterion: &mut Criterion) {
    let dir = tempfile::tempdir().expect("a folder for the table");
    let store = Store::new(dir.path());
    // Criterion runs each entry ten times or more, and the reference takes long on twelve cells.
    for shape in ["5x2", "3x2x2"] {
        let puzzle = Puzzle::new(shape.parse().expect("a shape"));
        let mut group = criterion.benchmark_group(format!("generate {shape}"));
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        group.throughput(Throughput::Elements(puzzle.shape().solvable_boards()));
        group.bench_function("reference search", |bencher| {
            bencher.iter(|| reference_search(&puzzle, &Options::default(), |_, _| Ok(())));
        });
        for kernel in [Kernel::Avx512, Kernel::Avx2, Kernel::Portable] {
            let options = Options::default().kernel(kernel);
            if Table::generate(&puzzle, &options).is_ok() {
                group.bench_function(format!("{kernel}, stored"), |bencher| {
                    bencher.iter(|| store.regenerate(&puzzle, &options).expect("a table"));
                });
            }
        }
    }
}

/// Random 3x2x2 boards, on one thread.
fn solve(criterion: &mut Criterion) {
    let (dir, puzzle) = (tempfile::tempdir().expect("a folder for the table"), Puzzle::default());
    let store = Store::new(dir.path());
    store.generate(&puzzle, &Options::default()).expect("a table");
    let (table, ida) = (store.open(&puzzle).expect("a table"), Ida::new(&puzzle));
    // Enough that their walks do not stay in the cache from one run to the next.
    let boards: Vec<Board> = puzzle.sample(0).take(100_000).collect();
    let few = &boards[..2000];

    let mut group = criterion.benchmark_group("solve");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.throughput(Throughput::Elements(few.len() as u64));
    group.bench_function("ida", |bencher| {
        bencher.iter(|| few.iter().for_each(|board| drop(black_box(ida.solve(board)))));
    });
    group.throughput(Throughput::Elements(boards.len() as u64));
    group.bench_function("table, one at a time", |bencher| {
        bencher.iter(|| boards.iter().for_each(|board| drop(black_box(table.solve(board)))));
    });
    group.bench_function("table, in batches", |bencher| {
        bencher
            .iter(|| boards.chunks(512).for_each(|some| drop(black_box(table.solve_batch(some)))));
    });
    group.throughput(Throughput::Elements(1));
    group.bench_function("open a table and solve one", |bencher| {
        bencher.iter(|| store.open(&puzzle).and_then(|table| table.solve(&boards[0])));
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_secs(1));
    targets = solve, generate
}
criterion_main!(benches);
