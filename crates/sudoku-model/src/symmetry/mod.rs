//! The symmetries that keep a set of rules, and the canonical form of a board under them.

mod dice;
mod group;
mod layout;
mod lines;
mod motion;
mod transform;

use crate::Rules;
use dice::Dice;
use group::Group;
pub use transform::Symmetry;

/// The symmetries that keep a set of [`Rules`]: each maps units to units, and so maps a puzzle to
/// an *isomorph*, which has as many solutions and needs the same reasoning.
///
/// The symbols may always be relabelled in any way. How the cells may move depends on the rules:
///
/// | Rules | Moves | On 9x9 |
/// |---|---|---|
/// | Boxes | Reordering bands, stacks and the lines within each; transposing, if the boxes are square or the board is a Latin square | 3,359,232 |
/// | Boxes and one diagonal | Those of the above that keep the diagonal | 2,592 |
/// | Boxes and both diagonals | Those that keep or exchange the diagonals | 96 |
/// | A jigsaw, or extra regions | The rotations and reflections that map units to units | 1 to 8 |
///
/// ```
/// use sudoku_model::{Board, Rules, Shape, Symmetries};
///
/// let symmetries = Symmetries::of(&Rules::new(Shape::new(2, 2)?));
/// let puzzle: Board = "12.. ..1. .3.. ...4".parse()?;
/// let isomorph = symmetries.random(7, 0).apply(&puzzle)?;
/// assert_eq!(isomorph.filled().count(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Symmetries {
    group: Group,
}

impl Symmetries {
    /// The symmetries that keep these rules.
    pub fn of(rules: &Rules) -> Self {
        Self { group: Group::of(rules) }
    }

    /// One of the symmetries, each as likely as any other. It depends only on the rules, `seed` and
    /// `index`, on every platform, so threads can share out the indices of one seed in any way.
    pub fn random(&self, seed: u64, index: u64) -> Symmetry {
        let mut dice = Dice::new(seed, index);
        let layout = self.group.random(&mut dice);
        Symmetry::new(layout, dice.relabelling(self.group.side()))
    }
}
