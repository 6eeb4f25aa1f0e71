//! The reader, on the same puzzles in each layout.

use criterion::{Criterion, Throughput};
use itertools::Itertools;
use sudoku_model::text::{Alphabet, ReadOptions, read_all};
use sudoku_model::{Board, Shape};

const COPIES: usize = 20;

pub fn bench(criterion: &mut Criterion) {
    let boards = crate::sample();
    let text = |write: fn(&Board) -> String| boards.iter().map(write).join("").repeat(COPIES);
    let layouts = [
        ("lines", text(|board| format!("{board}\n"))),
        ("csv", "id,puzzle\n".to_owned() + &text(|board| format!("7,{board}\n"))),
        ("quoted csv", "id,puzzle\n".to_owned() + &text(|board| format!("7,\"{board}\"\n"))),
        ("grids", text(|board| Alphabet::STANDARD.grid(board, Some(Shape::CLASSIC)))),
        ("json lines", text(|board| format!("{{\"id\":7,\"puzzle\":\"{board}\"}}\n"))),
        ("xml", format!("<all>{}</all>", text(|board| format!("<game data=\"{board}\"/>\n")))),
    ];
    let mut group = criterion.benchmark_group("parser");
    group.sample_size(10).throughput(Throughput::Elements((boards.len() * COPIES) as u64));
    for (name, text) in layouts {
        group.bench_function(name, |b| {
            b.iter(|| read_all(text.as_bytes(), &ReadOptions::default()).unwrap())
        });
    }
}
