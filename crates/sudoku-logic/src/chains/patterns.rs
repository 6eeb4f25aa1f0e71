//! The patterns that the strongest dynamic chains use when singles run out.

use crate::Technique;
use crate::changes::Moment;
use crate::families::fish::Fish;
use crate::families::locked::{Locked, technique};
use crate::families::subsets::Subset;
use crate::geometry::UnitKind;
use crate::position::{Candidate, Choice, Position};

pub(super) struct Pattern {
    pub technique: Technique,
    /// The choices whose few options make the pattern.
    pub base: Vec<Choice>,
    pub removals: Vec<Candidate>,
}

/// Every pattern that removes something, of the first kind that has one. There was none at the moment `since`.
pub(super) fn first_kind(position: &Position<'_>, since: Moment) -> Vec<Pattern> {
    let locked = [UnitKind::Box, UnitKind::Line].into_iter().flat_map(|kind| {
        Locked::all(position, kind, since)
            .map(move |locked| (technique(kind).0, vec![locked.base()], locked.removals(position)))
    });
    let hidden = Subset::hidden(position, 2, since)
        .map(|pair| (Technique::HiddenPair, pair.place_choices(), pair.other_symbols(position)));
    let naked = Subset::naked(position, 2, since)
        .map(|pair| (Technique::NakedPair, pair.cell_choices(position), pair.elsewhere(position)));
    let wings = Fish::all(position, 2, since)
        .map(|fish| (Technique::XWing, fish.base(), fish.removals(position)));
    let simpler = useful(locked).or_else(|| useful(hidden)).or_else(|| useful(naked));
    simpler.or_else(|| useful(wings)).unwrap_or_default()
}

fn useful(
    all: impl Iterator<Item = (Technique, Vec<Choice>, Vec<Candidate>)>,
) -> Option<Vec<Pattern>> {
    let useful = all.filter(|(.., removals)| !removals.is_empty());
    let patterns: Vec<Pattern> =
        useful.map(|(technique, base, removals)| Pattern { technique, base, removals }).collect();
    (!patterns.is_empty()).then_some(patterns)
}
