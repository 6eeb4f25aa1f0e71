//! The rules of a run, for boards of whatever size turn up.

use sudoku_model::text::ReadOptions;
use sudoku_model::{Diagonal, Regions, RegionsError, Rules, Shape};

/// The rules as a user states them. By default: the usual boxes for each board's size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleOptions {
    /// The shape of the boxes.
    pub shape: Option<Shape>,
    /// A jigsaw's regions, in place of boxes. A puzzle that brings its own keeps those.
    pub regions: Option<Regions>,
    /// The diagonals that are units too.
    pub diagonals: Vec<Diagonal>,
    /// Whether Windoku's windows are units too.
    pub windoku: bool,
    /// More regions that are units too.
    pub extra_regions: Vec<Regions>,
}

/// How a board is divided, beyond rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Division<'a> {
    Boxes(Shape),
    Jigsaw(&'a Regions),
}

impl RuleOptions {
    /// The side that the options are for, if they fix one.
    pub(crate) fn side(&self) -> Option<usize> {
        let of_regions =
            || self.regions.iter().chain(&self.extra_regions).next().map(Regions::side);
        self.shape.map(Shape::side).or_else(of_regions)
    }

    /// The options for the reader under these rules, once those are seen to agree with each other.
    pub(crate) fn constrain(&self, options: &ReadOptions) -> Result<ReadOptions, RegionsError> {
        self.side().map(|side| self.rules(self.division(side, None))).transpose()?;
        let mut options = options.clone();
        options.side = self.side().or(options.side);
        Ok(options)
    }

    /// Whether a board that brings no regions gets a box shape that nobody asked for.
    pub(crate) fn assumes_shape(&self) -> bool {
        self.shape.is_none() && self.regions.is_none()
    }

    /// The division of a board with this side and these regions of its own. A prime side with no
    /// regions makes a Latin square.
    pub(crate) fn division<'a>(&'a self, side: usize, own: Option<&'a Regions>) -> Division<'a> {
        let usual = || Shape::for_side(side).or_else(|_| Shape::new(1, side)).ok();
        match own.or(self.regions.as_ref()) {
            Some(regions) => Division::Jigsaw(regions),
            None => Division::Boxes(self.shape.or_else(usual).expect("a board's side is in range")),
        }
    }

    pub(crate) fn rules(&self, division: Division<'_>) -> Result<Rules, RegionsError> {
        let mut rules = match division {
            Division::Boxes(shape) => Rules::new(shape),
            Division::Jigsaw(regions) => Rules::jigsaw(regions)?,
        };
        rules = self.diagonals.iter().copied().fold(rules, Rules::with_diagonal);
        let windows = self.windoku.then(|| Regions::windoku(rules.side())).transpose()?;
        windows.iter().chain(&self.extra_regions).try_fold(rules, Rules::with_extra_regions)
    }
}

impl Division<'_> {
    pub fn shape(self) -> Option<Shape> {
        match self {
            Self::Boxes(shape) => Some(shape),
            Self::Jigsaw(_) => None,
        }
    }
}
