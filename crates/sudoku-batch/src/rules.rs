//! What sets one puzzle's rules apart from another's in the same run.

use sudoku_model::{Regions, RegionsError, RuleOptions, Rules, Shape};

/// How a board is divided, beyond rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Division<'a> {
    Boxes(Shape),
    Jigsaw(&'a Regions),
}

impl<'a> Division<'a> {
    /// That of a board with this side and these regions of its own.
    pub fn of(options: &'a RuleOptions, side: usize, own: Option<&'a Regions>) -> Self {
        match own.or(options.regions.as_ref()) {
            Some(regions) => Self::Jigsaw(regions),
            None => Self::Boxes(options.boxes(side).expect("a board's side is in range")),
        }
    }

    pub fn shape(self) -> Option<Shape> {
        match self {
            Self::Boxes(shape) => Some(shape),
            Self::Jigsaw(_) => None,
        }
    }

    /// The options' rules, with this in place of their boxes or regions.
    pub fn rules(self, options: &RuleOptions) -> Result<Rules, RegionsError> {
        let mut options = options.clone();
        let side;
        (options.shape, options.regions, side) = match self {
            Self::Boxes(shape) => (Some(shape), None, shape.side()),
            Self::Jigsaw(regions) => (None, Some(regions.clone()), regions.side()),
        };
        options.rules(side)
    }
}
