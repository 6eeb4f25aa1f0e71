//! The rules and the alphabet that follow from a user's request.

use sudoku_model::text::Alphabet;
use sudoku_model::{RuleOptions, Rules, Shape};

use crate::Impossible;

/// The rules and the alphabet of new puzzles. The side is by default the one that the options are
/// for, or else 9, and the alphabet is by default [`Alphabet::STANDARD`].
///
/// # Errors
/// The three do not suit each other.
pub fn resolve(
    options: &RuleOptions,
    side: Option<usize>,
    alphabet: Option<Alphabet>,
) -> Result<(Rules, Alphabet), Impossible> {
    let side = side.or(options.side()).unwrap_or(Shape::CLASSIC.side());
    if let Some(rules) = options.side().filter(|&other| other != side) {
        return Err(Impossible::OtherSide { side, rules });
    } else if options.assumes_shape() {
        Shape::for_side(side).map_err(Impossible::Shape)?;
    }
    match alphabet {
        Some(own) if own != Alphabet::NUMBERS && own.for_side(side) != own => {
            Err(Impossible::Alphabet { alphabet: own, side })
        }
        _ => Ok((options.rules(side)?, alphabet.unwrap_or(Alphabet::STANDARD))),
    }
}
