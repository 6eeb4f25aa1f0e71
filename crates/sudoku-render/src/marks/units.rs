//! Diagonals and extra regions.

use std::collections::BTreeMap;

use itertools::Itertools;
use sudoku_model::{Cell, Diagonal, Rules, Unit, UnitName};

use super::shape::{Colour, Shape};
use super::{Pen, corner};
use crate::canvas::{Anchor, Point, Rect};
use crate::font::Weight;
use crate::regions;

impl Pen<'_> {
    pub(super) fn units(&mut self, rules: &Rules) {
        self.shade(regions::shaded(rules).flat_map(Unit::cells).copied().sorted().dedup());
        let far = self.side as f32;
        for unit in rules.extra_units() {
            let [top, bottom] = match unit.name() {
                UnitName::Diagonal(Diagonal::Main) => [0.0, far],
                UnitName::Diagonal(Diagonal::Anti) => [far, 0.0],
                _ => continue,
            };
            self.marks.under.push(Shape::line(
                [Point::new(top, 0.0), Point::new(bottom, far)],
                0.045,
                Colour::Grey,
            ));
        }
        let (lettered, mut letters) =
            (regions::lettered(rules), BTreeMap::<Cell, Vec<String>>::new());
        for (index, unit) in lettered.iter().enumerate() {
            unit.cells()
                .iter()
                .for_each(|&cell| letters.entry(cell).or_default().push(regions::letter(index)));
        }
        letters.into_iter().for_each(|(cell, letters)| self.tag(cell, letters.join(" ")));
        self.marks.sentences.extend(sentence(rules, &lettered));
    }

    pub(super) fn shade(&mut self, cells: impl Iterator<Item = Cell>) {
        let rects = cells.map(|cell| Rect::square(corner(cell), 1.0)).collect_vec();
        self.marks
            .under
            .extend((!rects.is_empty()).then_some(Shape::Rects { rects, colour: Colour::Shade }));
    }

    /// Writes small text at the top right of a cell, clear of a cage's sum. Later text goes under it.
    pub(super) fn tag(&mut self, cell: Cell, text: String) {
        let (place, size) = (
            corner(cell) + Point::new(0.87, 0.3),
            f32::min(0.21, 0.76 / Weight::Regular.width_of(&text)),
        );
        let at = place + Point::new(0.0, 0.2) * self.claim(place, usize::MAX).unwrap_or_default();
        self.marks.over.push(Shape::Text {
            text,
            at,
            size,
            anchor: Anchor::End,
            colour: Colour::Ink,
        });
        self.marks.has_corner_text = true;
    }
}

fn sentence(rules: &Rules, lettered: &[&Unit]) -> Option<String> {
    let has_diagonal =
        rules.extra_units().iter().any(|it| matches!(it.name(), UnitName::Diagonal(_)));
    let kinds = [
        (rules.shape().is_none(), "outlined region"),
        (has_diagonal, "marked diagonal"),
        (regions::shaded(rules).any(|unit| !lettered.contains(&unit)), "shaded region"),
        (!lettered.is_empty(), "set of cells with the same small letter"),
    ];
    let kinds = kinds.into_iter().filter_map(|(applies, kind)| applies.then_some(kind));
    let list = match kinds.collect_vec().split_last()? {
        (only, []) => only.to_string(),
        (last, others) => format!("{} and {last}", others.join(", ")),
    };
    Some(format!("Each {list} holds every symbol once."))
}
