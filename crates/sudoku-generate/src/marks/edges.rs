//! Marks between neighbours, of which each two get at most one.

use sudoku_model::ConstraintKind::{self, *};
use sudoku_model::SeededRng;

use super::{Marks, neighbours};
use crate::options::is_latin;

impl Marks<'_> {
    pub(super) fn draw_dots(&mut self, rng: &mut SeededRng) {
        let digits = self.digits;
        self.mark_edges(&[NegativeDifference, NegativeRatio], rng, |[high, low], _| {
            match digits[high] - digits[low] {
                1 => Some(Difference),
                difference => (difference == digits[low]).then_some(Ratio),
            }
        });
    }

    pub(super) fn draw_letters(&mut self, rng: &mut SeededRng) {
        let digits = self.digits;
        self.mark_edges(&[NegativeXv], rng, |[high, low], _| match digits[high] + digits[low] {
            10 => Some(X),
            sum => (sum == 5).then_some(V),
        });
    }

    /// A Latin square has no boxes to keep the signs in, and among other marks so many would crowd the board.
    pub(super) fn draw_signs(&mut self, rng: &mut SeededRng) {
        let (units, is_latin, is_alone) =
            (self.rules.units_by_cell(), is_latin(self.rules), self.is_alone());
        self.mark_edges(&[], rng, |[high, low], rng| {
            let is_in_box = is_latin || units[high][2] == units[low][2];
            (is_in_box && (is_alone && !is_latin || rng.below(2) == 0)).then_some(Greater)
        });
    }

    /// `mark` gets two neighbours, the one with the higher digit first. The `negatives` say that no mark is
    /// missing, which is so if the variant is alone.
    fn mark_edges(
        &mut self,
        negatives: &[ConstraintKind],
        rng: &mut SeededRng,
        mark: impl Fn([usize; 2], &mut SeededRng) -> Option<ConstraintKind>,
    ) {
        let before = self.others.len();
        for high in 0..self.digits.len() {
            for low in neighbours(high, self.side).filter(|&it| self.digits[it] < self.digits[high])
            {
                let is_open = !self.marked_edges.contains(&[high, low]) && self.is_kept(rng);
                if let Some(kind) = mark([high, low], rng).filter(|_| is_open) {
                    // Only a sign may tell by the order of its cells which digit is the higher.
                    let cells =
                        if kind == Greater { [high, low] } else { [high.min(low), high.max(low)] };
                    self.marked_edges.push([high, low]);
                    self.others.push(self.constraint(kind, &cells));
                }
            }
        }
        // The order of the marks must not give that away either.
        self.others[before..].sort_unstable();
        if self.is_alone() && self.others.len() > before {
            negatives.iter().for_each(|&kind| self.others.push(self.constraint(kind, &[])));
        }
    }
}
