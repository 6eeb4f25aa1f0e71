//! `export`.

use dlx::Model;
use itertools::Itertools;
use sudoku_model::{Board, ExactCover, Rules, SideMismatch};

/// A puzzle as an exact-cover problem in Knuth's text format.
///
/// # Errors
/// The board is of another size than the rules.
pub fn export(rules: &Rules, puzzle: &Board) -> Result<Vec<u8>, SideMismatch> {
    let (problem, _) = ExactCover::of_puzzle(rules, puzzle)?;
    let (names, mut text) = (item_names(rules), Vec::new());
    let mut model = Model::<&str, (), &str>::default();
    let sound = "the names are distinct words, and each option has its items once";
    names.iter().try_for_each(|name| model.add_primary(name)).expect(sound);
    for items in problem.options() {
        model.add_option((), items.iter().map(|item| &*names[item.index()])).expect(sound);
    }
    dlx::text::write(&model, &mut text).expect(sound);
    Ok(text)
}

/// `r1c2` for a cell; `r1#5`, `c2#5`, `b1#5` and `x1#5` for the symbol 5 in a row, a column, a box
/// or region, and an extra unit. None is longer than the 8 bytes that Knuth's programs allow.
fn item_names(rules: &Rules) -> Vec<String> {
    let side = rules.side();
    let cells =
        (1..=side).cartesian_product(1..=side).map(|(row, column)| format!("r{row}c{column}"));
    let in_unit = |(unit, symbol): (usize, usize)| {
        let kind = (unit / side).min(3);
        format!("{}{}#{symbol}", ['r', 'c', 'b', 'x'][kind], unit - kind * side + 1)
    };
    cells.chain((0..rules.units().len()).cartesian_product(1..=side).map(in_unit)).collect()
}
