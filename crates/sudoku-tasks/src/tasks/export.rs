//! `export`.

use dlx::{ItemId, Model};
use itertools::Itertools;
use sudoku_model::text::Notation;
use sudoku_model::{Board, ExactCover, Rules, SideMismatch};

use crate::{Answer, Context, Field, Outcome, Row, Task, Text};

/// Writes each puzzle with its rules in a notation. One that the notation cannot hold is malformed.
#[derive(Clone, Copy, Debug)]
pub struct Export(pub Notation);

impl Task for Export {
    type Output = String;
    const SEARCHES: bool = false;

    fn answer(&self, row: &Row<'_>, context: &mut Context<'_>) -> Answer<String> {
        match self.0.write(&row.puzzle.board, context.rules()) {
            Ok(text) => Answer::new(Outcome::Read, Some(text)),
            Err(cause) => Answer::new(Outcome::Malformed, None).with_error(row.locate(cause)),
        }
    }

    fn fields(&self) -> Vec<Field<String>> {
        vec![Field::Text("text", |a| Some(a.output.as_deref()?.into())), Field::ERROR]
    }

    fn describe(&self, answer: &Answer<String>, text: &mut dyn Text) {
        match &answer.output {
            Some(line) => text.words(line),
            None => answer.describe(text),
        }
    }
}

/// A puzzle as an exact-cover problem in Knuth's text format.
///
/// # Errors
/// The board is of another size than the rules.
pub fn export(rules: &Rules, puzzle: &Board) -> Result<Vec<u8>, SideMismatch> {
    let (problem, _) = ExactCover::of_puzzle(rules, puzzle)?;
    let (mut names, mut text) = (item_names(rules), Vec::new());
    names.extend((1..=problem.item_count() - names.len()).map(|number| format!("k{number}")));
    let mut model = Model::<&str, (), &str>::default();
    let sound = "the names are distinct words, and each option has its items once";
    for (item, name) in names.iter().enumerate() {
        let is_primary = problem.is_primary(ItemId::new(item));
        if is_primary { model.add_primary(name) } else { model.add_secondary(name) }.expect(sound);
    }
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
