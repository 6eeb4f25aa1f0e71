//! Packs the twelve pentominoes into a rectangle, draws one way, and counts them all.
//!
//! `cargo run --release --example pentominoes [ROWS]`, with 3, 4, 5 or 6 rows.

use std::collections::{BTreeSet, HashMap};

use dlx::{Budget, Count, Model, Solver};
use itertools::Itertools;

/// A row and a column.
type Square = (i32, i32);

const PIECES: [(char, &str); 12] = [
    ('F', ".##/##./.#."),
    ('I', "#####"),
    ('L', "####/#..."),
    ('N', "###./..##"),
    ('P', "###/##."),
    ('T', "###/.#./.#."),
    ('U', "#.#/###"),
    ('V', "###/#../#.."),
    ('W', "##./.##/..#"),
    ('X', ".#./###/.#."),
    ('Y', "####/.#.."),
    ('Z', "##./.#./.##"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Item {
    Piece(char),
    Square(Square),
}

fn main() -> anyhow::Result<()> {
    let rows: i32 = std::env::args().nth(1).map_or(Ok(6), |rows| rows.parse())?;
    anyhow::ensure!((3..=6).contains(&rows), "the pieces fill rectangles of 3, 4, 5 or 6 rows");
    let columns = 60 / rows;
    let board = (0..rows).cartesian_product(0..columns).collect_vec();

    // Every square is covered once, and every piece is used once.
    let mut model = Model::new();
    board.iter().try_for_each(|&square| model.add_primary(Item::Square(square)))?;
    for (name, picture) in PIECES {
        model.add_primary(Item::Piece(name))?;
        for (shape, (down, right)) in orientations(picture).iter().cartesian_product(&board) {
            let squares =
                shape.iter().map(|(row, column)| (row + down, column + right)).collect_vec();
            if squares.iter().all(|square| board.contains(square)) {
                let items = squares.iter().map(|&square| Item::Square(square));
                model.add_option((name, squares.clone()), items.chain([Item::Piece(name)]))?;
            }
        }
    }

    let mut solver = Solver::new(model.problem());
    if let Some(solution) = solver.search(Budget::UNLIMITED).next_solution()? {
        let placed = model.labels(solution);
        let pieces = placed.flat_map(|(name, squares)| squares.iter().map(|&at| (at, *name)));
        draw(&pieces.collect(), rows, columns);
    }
    if let Count::Exactly(count) = solver.search(Budget::UNLIMITED).count_up_to(u128::MAX)? {
        println!("{count} packings, or {} up to symmetry", count / 4);
    }
    Ok(())
}

/// A piece's distinct turns and reflections, each with its first square at the origin.
fn orientations(picture: &str) -> BTreeSet<Vec<Square>> {
    let marks = |(row, text): (i32, &str)| {
        (0..)
            .zip(text.chars())
            .filter(|&(_, mark)| mark == '#')
            .map(|(at, _)| (row, at))
            .collect_vec()
    };
    let mut shape = (0..).zip(picture.split('/')).flat_map(marks).collect_vec();
    let mut shapes = BTreeSet::new();
    // Two reflections in turn, about axes 45 degrees apart, pass through all eight symmetries.
    for step in 0..8 {
        let reflect =
            |&(row, column): &Square| if step % 2 == 0 { (column, row) } else { (-row, column) };
        shape = shape.iter().map(reflect).sorted().collect();
        let (top, left) = shape[0];
        shapes.insert(shape.iter().map(|(row, column)| (row - top, column - left)).collect());
    }
    shapes
}

/// Draws a wall wherever two neighbouring squares belong to different pieces.
fn draw(pieces: &HashMap<Square, char>, rows: i32, columns: i32) {
    let corners = " ╵╷│╴┘┐┤╶└┌├─┴┬┼".chars().collect_vec();
    let wall_left = |row, column| pieces.get(&(row, column - 1)) != pieces.get(&(row, column));
    let wall_above = |row, column| pieces.get(&(row - 1, column)) != pieces.get(&(row, column));
    for row in 0..=rows {
        let (mut edge, mut inside) = (String::new(), String::new());
        for column in 0..=columns {
            let (down, right) = (wall_left(row, column), wall_above(row, column));
            let arms = [right, wall_above(row, column - 1), down, wall_left(row - 1, column)];
            edge.push(corners[arms.iter().fold(0, |index, &arm| 2 * index + usize::from(arm))]);
            edge += if right { "───" } else { "   " };
            let name = pieces.get(&(row, column)).unwrap_or(&' ');
            inside += &format!("{} {name} ", if down { '│' } else { ' ' });
        }
        println!("{}\n{}", edge.trim_end(), inside.trim_end());
    }
}
