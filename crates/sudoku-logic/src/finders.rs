//! The techniques in the order of their ratings, and the search for the easiest step.

use crate::chains::{Links, Strength, forcing, simple};
use crate::changes::Moment;
use crate::deduction::{Deduction, View};
use crate::families::{bug, cross_unit, exclusion, fish, locked, loops, singles, subsets, wings};
use crate::geometry::UnitKind;

/// Finds its family's lowest-rated deduction.
type Finder = fn(&View<'_>) -> Option<Deduction>;

/// The lowest rating, in tenths, whose techniques need the solution to be unique.
pub(crate) const UNIQUENESS: u8 = 45;

/// Each finder, with the lowest rating that it can give.
const FINDERS: &[(u8, Finder)] = &[
    (10, singles::last_cell),
    (12, |view| singles::hidden(view, UnitKind::Box)),
    (15, |view| singles::hidden(view, UnitKind::Line)),
    (17, |view| locked::direct(view, UnitKind::Box)),
    (19, |view| locked::direct(view, UnitKind::Line)),
    (20, subsets::direct_hidden::<2>),
    (23, singles::naked),
    (25, subsets::direct_hidden::<3>),
    (26, |view| locked::plain(view, UnitKind::Box)),
    (26, |view| cross_unit::locked(view, UnitKind::Box)),
    (28, |view| locked::plain(view, UnitKind::Line)),
    (28, |view| cross_unit::locked(view, UnitKind::Line)),
    (30, subsets::naked::<2>),
    (30, cross_unit::naked_pair),
    (32, fish::find::<2>),
    (34, subsets::hidden::<2>),
    (36, subsets::naked::<3>),
    (38, fish::find::<3>),
    (40, subsets::hidden::<3>),
    (42, wings::find::<2>),
    (44, wings::find::<3>),
    (UNIQUENESS, loops::find),
    (50, subsets::naked::<4>),
    (52, fish::find::<4>),
    (54, subsets::hidden::<4>),
    (56, bug::find),
    (62, exclusion::pair),
    (65, |view| simple::find(view, Links::X)),
    (65, |view| simple::find(view, Links::Y)),
    (70, |view| simple::find(view, Links::Mixed)),
    (75, exclusion::triple),
    (75, |view| forcing::find(view, Strength::Nishio)),
    (80, |view| forcing::find(view, Strength::Static)),
    (85, |view| forcing::find(view, Strength::Dynamic)),
    (90, |view| forcing::find(view, Strength::Patterns)),
];

/// The search for steps in one position as it changes.
pub(crate) struct StepFinder {
    /// For each finder, when it last found nothing.
    last_failed: [Moment; FINDERS.len()],
}

impl StepFinder {
    pub fn new() -> Self {
        Self { last_failed: [Moment::default(); FINDERS.len()] }
    }

    /// The lowest-rated deduction, if that is not above `ceiling`. Of equals, it is the earliest.
    pub fn easiest(&mut self, view: &View<'_>, ceiling: u8) -> Option<Deduction> {
        let mut best: Option<Deduction> = None;
        for (&(floor, find), since) in FINDERS.iter().zip(&mut self.last_failed) {
            let most = best.as_ref().map_or(ceiling, |best| best.tenths - 1);
            if floor > most {
                break;
            }
            match find(&View { since: *since, ..*view }) {
                Some(found) if found.tenths <= most => best = Some(found),
                Some(_) => {}
                None => *since = view.position.changes.now,
            }
        }
        best
    }
}
