//! What each rule means for a full grid, written with none of the library's primitives.

use itertools::{Itertools, iproduct};
use sudoku_model::ConstraintKind::*;
use sudoku_model::{Cell, Constraint, ConstraintKind};

/// A full grid whose boxes have two rows.
pub struct Grid<'a>(pub &'a [u8]);

pub fn cells(side: usize) -> impl Iterator<Item = Cell> + std::clone::Clone {
    iproduct!(0..side as u8, 0..side as u8).map(|(row, column)| Cell { row, column })
}

fn gaps(a: Cell, b: Cell) -> [u8; 2] {
    [a.row.abs_diff(b.row), a.column.abs_diff(b.column)]
}

fn sum(digits: &[i32]) -> i32 {
    digits.iter().sum()
}

fn splits_into(total: i32, digits: &[i32]) -> bool {
    digits.is_empty()
        || (1..=digits.len())
            .any(|end| sum(&digits[..end]) == total && splits_into(total, &digits[end..]))
}

fn between_extremes(digits: &[i32]) -> i32 {
    let (low, high) = digits.iter().position_minmax().into_option().unwrap();
    sum(&digits[low.min(high) + 1..low.max(high).max(low.min(high) + 1)])
}

impl Grid<'_> {
    fn side(&self) -> usize {
        self.0.len().isqrt()
    }

    fn at(&self, cell: Cell) -> i32 {
        self.0[cell.index(self.side())].into()
    }

    fn digits(&self, cells: &[Cell]) -> Vec<i32> {
        cells.iter().map(|&cell| self.at(cell)).collect()
    }

    fn box_of(&self, cell: Cell) -> Vec<Cell> {
        let key = |it: Cell| (it.row / 2, usize::from(it.column) / (self.side() / 2));
        cells(self.side()).filter(|&other| key(other) == key(cell)).collect()
    }

    fn place_in_box(&self, cell: Cell) -> usize {
        self.box_of(cell).iter().position(|&other| other == cell).unwrap()
    }

    /// Whether `holds` for the digits of each two cells that are `chosen`.
    fn each_two(
        &self,
        chosen: impl Fn(Cell, Cell) -> bool,
        holds: impl Fn(i32, i32) -> bool,
    ) -> bool {
        iproduct!(cells(self.side()), cells(self.side()))
            .all(|(a, b)| a == b || holds(self.at(a), self.at(b)) || !chosen(a, b))
    }

    pub fn keeps(&self, rule: &Constraint, all: &[Constraint]) -> bool {
        let (digits, top) = (self.digits(&rule.cells), self.side() as i32);
        let groups = rule.groups.iter().map(|group| self.digits(group)).collect_vec();
        let (value, length) = (rule.value.unwrap_or(0), digits.len());
        let once = self.digits(&rule.cells.iter().copied().unique().collect_vec());
        let count = |digit: i32| once.iter().filter(|&&it| it == digit).count();
        let listed = rule.digits.iter().map(|&it| i32::from(it)).counts();
        let successive =
            |holds: &dyn Fn(i32, i32) -> bool| digits.windows(2).all(|it| holds(it[0], it[1]));
        let windows = |size: usize, class: &dyn Fn(i32) -> i32| {
            digits
                .windows(size.min(length))
                .all(|it| it.iter().map(|&digit| class(digit)).all_unique())
        };
        let ends = || (digits[0].min(digits[length - 1]), digits[0].max(digits[length - 1]));
        let inner = || &digits[1..length - 1];
        let is_listed = |a: i32, b: i32| rule.pairs.contains(&[a as u8, b as u8]);
        let beside = |a, b| matches!(gaps(a, b), [0, 1] | [1, 0]);
        let is_marked = |kinds: &[ConstraintKind], cells: &[Cell]| {
            all.iter().any(|it| {
                kinds.contains(&it.kind) && cells.iter().all(|cell| it.cells.contains(cell))
            })
        };
        let no_dot = |a, b| beside(a, b) && !is_marked(&[Difference, Ratio], &[a, b]);
        let differ = |a: i32, b: i32| (a - b).abs() == rule.value.unwrap_or(1);
        let in_ratio = |a: i32, b: i32| a.max(b) == a.min(b) * rule.value.unwrap_or(2);
        let from_extreme =
            |a, b| rule.cells.contains(&a) && beside(a, b) && !is_marked(&[rule.kind], &[b]);
        let index = |cell: Cell| self.at(cell) as u8 - 1;
        match rule.kind {
            Cage => once.iter().all_unique() && rule.value.is_none_or(|it| it == sum(&digits)),
            AllDifferent => once.iter().all_unique(),
            Sum | LittleKiller => {
                (0..length).map(|at| digits[at] * rule.weights.get(at).unwrap_or(&1)).sum::<i32>()
                    == value
            }
            EqualSums => groups.iter().map(|it| sum(it)).all_equal(),
            Arrow => {
                let (bulb, shaft) = digits.split_at(value.max(1) as usize);
                bulb.iter().fold(0, |number, digit| 10 * number + digit) == sum(shaft)
            }
            DoubleArrow => ends().0 + ends().1 == sum(inner()),
            Zipper => {
                let pair = |at: usize| {
                    digits[at] + if 2 * at + 1 == length { 0 } else { digits[length - 1 - at] }
                };
                (0..length).map(pair).all_equal()
            }
            RegionSumLine => {
                let pieces = rule.cells.chunk_by(|&a, &b| self.box_of(a) == self.box_of(b));
                pieces.map(|piece| sum(&self.digits(piece))).all_equal()
            }
            SumLine => splits_into(value, &digits),
            SumLoop => {
                (0..length).any(|at| splits_into(value, &[&digits[at..], &digits[..at]].concat()))
            }
            Thermo => successive(&|a, b| a < b),
            SlowThermo => successive(&|a, b| a <= b),
            Palindrome => digits.iter().eq(digits.iter().rev()),
            Renban => once.iter().sorted().tuple_windows().all(|(a, b)| b - a == 1),
            Nabner => once.iter().sorted().tuple_windows().all(|(a, b)| b - a > 1),
            Whisper => successive(&|a, b| (a - b).abs() >= rule.value.unwrap_or(top / 2)),
            Between => inner().iter().all(|&it| ends().0 < it && it < ends().1),
            Lockout => {
                ends().1 - ends().0 >= rule.value.unwrap_or(top / 2)
                    && inner().iter().all(|it| !(ends().0..=ends().1).contains(it))
            }
            Entropic if top == 4 => windows(3, &|digit| digit / 2),
            Entropic => windows(3, &|digit| (digit - 1) / 2),
            Modular => {
                windows(rule.value.unwrap_or(3) as usize, &|it| it % rule.value.unwrap_or(3))
            }
            Relation => successive(&is_listed),
            RelationOnAll => digits.iter().array_combinations().all(|[&a, &b]| is_listed(a, b)),
            Difference => successive(&differ),
            Ratio => successive(&in_ratio),
            X => sum(&digits) == 10,
            V => sum(&digits) == 5,
            Greater => digits[0] > digits[1],
            NegativeDifference => self.each_two(no_dot, |a, b| !differ(a, b)),
            NegativeRatio => self.each_two(no_dot, |a, b| !in_ratio(a, b)),
            NegativeXv => self.each_two(
                |a, b| beside(a, b) && !is_marked(&[X, V], &[a, b]),
                |a, b| (a + b) % 5 != 0,
            ),
            Maximum => self.each_two(from_extreme, |a, b| a > b),
            Minimum => self.each_two(from_extreme, |a, b| a < b),
            AntiKnight => {
                self.each_two(|a, b| matches!(gaps(a, b), [1, 2] | [2, 1]), |a, b| a != b)
            }
            AntiKing => self.each_two(|a, b| gaps(a, b) == [1, 1], |a, b| a != b),
            NonConsecutive => self.each_two(beside, |a, b| (a - b).abs() != 1),
            DisjointGroups => {
                self.each_two(|a, b| self.place_in_box(a) == self.place_in_box(b), |a, b| a != b)
            }
            Sandwich | Lunchbox => once.iter().all_unique() && between_extremes(&digits) == value,
            XSum => sum(&digits[..digits[0] as usize]) == value,
            Skyscraper => {
                (0..length).filter(|&at| digits[..at].iter().all(|&it| it < digits[at])).count()
                    as i32
                    == value
            }
            NumberedRoom => digits[digits[0] as usize - 1] == value,
            ColumnIndex => {
                rule.cells.iter().all(|&it| index(Cell { column: index(it), ..it }) == it.column)
            }
            RowIndex => rule.cells.iter().all(|&it| index(Cell { row: index(it), ..it }) == it.row),
            BoxIndex => rule.cells.iter().all(|&it| {
                usize::from(index(self.box_of(it)[usize::from(index(it))])) == self.place_in_box(it)
            }),
            Odd => digits.iter().all(|it| it % 2 == 1),
            Even => digits.iter().all(|it| it % 2 == 0),
            Contains => listed.iter().all(|(&digit, &times)| count(digit) >= times),
            ContainsExactly => listed.iter().all(|(&digit, &times)| count(digit) == times),
            Clone => groups.iter().all_equal(),
            SameDigits => groups.iter().map(|it| it.iter().sorted().collect_vec()).all_equal(),
            CountingCircles => once.iter().all(|&it| count(it) == it as usize),
            other => panic!("{other:?} has no plain check"),
        }
    }
}
