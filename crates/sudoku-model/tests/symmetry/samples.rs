//! Rules and boards to test with.

use sudoku_model::{Board, Diagonal, Regions, Rules, Shape};

pub fn boxes(rows: usize, columns: usize) -> Rules {
    Rules::new(Shape::new(rows, columns).unwrap())
}

/// Boxes of this shape with no diagonal, with each one, and with both.
pub fn with_any_diagonals(rows: usize, columns: usize) -> [Rules; 4] {
    let plain = || boxes(rows, columns);
    let [main, anti] = [Diagonal::Main, Diagonal::Anti].map(|one| plain().with_diagonal(one));
    [plain(), main, anti, plain().with_diagonals()]
}

pub fn windoku(size: usize) -> Rules {
    boxes(size, size).with_extra_regions(&Regions::windoku(size * size).unwrap()).unwrap()
}

/// A jigsaw that each quarter turn keeps, and no reflection.
pub fn pinwheel() -> Rules {
    jigsaw("aaab cabb ccdb cddd")
}

/// A jigsaw that no rotation or reflection keeps.
pub fn lopsided() -> Rules {
    jigsaw("aaab cabb ccbd cddd")
}

fn jigsaw(labels: &str) -> Rules {
    Rules::jigsaw(&labels.parse().unwrap()).unwrap()
}

pub fn board(side: usize, mut value: impl FnMut(usize, usize) -> usize) -> Board {
    let values: Vec<u8> = (0..side * side).map(|i| value(i / side, i % side) as u8).collect();
    Board::from_values(&values).unwrap()
}
