//! Rules as a user states them, for boards of whatever size turn up.

use crate::text::ReadOptions;
use crate::{Diagonal, Regions, RegionsError, Rules, Shape};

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

impl RuleOptions {
    /// The side that the options are for, if they fix one.
    pub fn side(&self) -> Option<usize> {
        let of_division = self.regions.as_ref().map(Regions::side).or(self.shape.map(Shape::side));
        of_division.or(self.extra_regions.first().map(Regions::side))
    }

    /// The rules for boards of the [fixed side](Self::side), or else of this one. A prime side with no
    /// regions makes a Latin square.
    ///
    /// # Errors
    /// The options contradict each other or the side, or no board has that side.
    pub fn rules(&self, side: usize) -> Result<Rules, RegionsError> {
        let rules = match (&self.regions, self.boxes(self.side().unwrap_or(side))) {
            (Some(regions), _) => Rules::jigsaw(regions)?,
            (None, Some(shape)) => Rules::new(shape),
            (None, None) => return Err(RegionsError::CellCount(side.saturating_mul(side))),
        };
        let rules = self.diagonals.iter().copied().fold(rules, Rules::with_diagonal);
        let windows = self.windoku.then(|| Regions::windoku(rules.side())).transpose()?;
        windows.iter().chain(&self.extra_regions).try_fold(rules, Rules::with_extra_regions)
    }

    /// The boxes of a board of this side, unless it is a jigsaw; `None` if no board has that side.
    pub fn boxes(&self, side: usize) -> Option<Shape> {
        self.shape.or_else(|| Shape::for_side(side).or_else(|_| Shape::new(1, side)).ok())
    }

    /// Whether a board that brings no regions gets a box shape that nobody asked for.
    pub fn assumes_shape(&self) -> bool {
        self.shape.is_none() && self.regions.is_none()
    }

    /// The options for a reader of puzzles under these rules.
    ///
    /// # Errors
    /// The rules contradict each other.
    pub fn constrain(&self, options: &ReadOptions) -> Result<ReadOptions, RegionsError> {
        self.side().map(|side| self.rules(side)).transpose()?;
        Ok(ReadOptions { side: self.side().or(options.side), ..options.clone() })
    }
}
