//! A constraint in words.

use itertools::Itertools;
use sudoku_model::ConstraintKind::*;
use sudoku_model::{Cell, Constraint};

/// How to refer to a constraint's picture.
pub(super) struct Drawn {
    /// Where its digits are, such as "in a dashed cage".
    place: String,
    /// The part of the picture that stands for its value or for one of its cells.
    clue: Option<&'static str>,
}

impl Drawn {
    pub fn new(place: &str) -> Self {
        Self { place: place.into(), clue: None }
    }

    pub fn with_clue(self, clue: &'static str) -> Self {
        Self { clue: Some(clue), ..self }
    }
}

/// Constraints with the same picture get the same sentence. One with none has its cells named.
pub(super) fn sentence(rule: &Constraint, drawn: Option<Drawn>, side: usize) -> String {
    let Constraint { kind, cells, groups, value, digits, weights, pairs, .. } = rule;
    let bulb = if *kind == Arrow { value.unwrap_or(1) as usize } else { 0 };
    let named = match groups.is_empty() {
        true => format!("in {}", names(&cells[bulb..])),
        false => format!("in {}", groups.iter().map(|it| names(it)).format(" and in ")),
    };
    let Drawn { place, clue } = drawn.unwrap_or_else(|| Drawn::new(&named));
    let value_or = |usual: usize| value.unwrap_or(usual as i32);
    let clue_or = |text: String| clue.map_or(text, str::to_owned);
    let (number, listed) = (clue_or(value_or(0).to_string()), clue_or(digits.iter().join(" ")));
    let unmarked = |marks: &str, fact: String| {
        format!("Digits that share an edge with no {marks} do not {fact}.")
    };
    let fact = match kind {
        Cage if value.is_some() => format!("differ, and add up to {number}"),
        Cage | AllDifferent => "differ".into(),
        Sum if !weights.is_empty() => format!("add up to {number} when multiplied by {}", weights.iter().format(", ")),
        Sum | LittleKiller => format!("add up to {number}, and may repeat"),
        EqualSums => "have the same sum".into(),
        Arrow => format!("add up to {}", clue_or(format!("the number in {}", names(&cells[..bulb])))),
        DoubleArrow => "have the same sum at the two ends as between them".into(),
        Zipper => "that are equally far from the middle have one sum, which is the middle digit if there is one".into(),
        RegionSumLine => "have the same sum each time that they pass through a box or region".into(),
        SumLine | SumLoop => format!("split into runs that each add up to {number}"),
        Thermo => format!("rise from {}", clue_or("the first".into())),
        SlowThermo => "never fall".into(),
        Palindrome => "read the same from either end".into(),
        Renban => "are consecutive, in any order".into(),
        Nabner => "all differ by 2 or more".into(),
        Whisper => format!("differ from one to the next by {} or more", value_or(side.div_ceil(2))),
        Between => "lie strictly between the two at the ends".into(),
        Lockout => format!("lie outside the range of the two at the ends, which differ by {} or more", value_or(side / 2)),
        Entropic => {
            let outer = (side + 1) / 3;
            format!("have in any three in a row one up to {outer}, one from {} up, and one between", side + 1 - outer)
        }
        Modular => format!("have in any {0} in a row different remainders when divided by {0}", value_or(3)),
        Relation | RelationOnAll => {
            let (others, pairs) = (if *kind == Relation { "the next" } else { "any later one" }, pairs.iter().map(|[a, b]| format!("{a}-{b}")));
            format!("each make with {others} one of the pairs {}", pairs.format(", "))
        }
        Difference => format!("differ by {}", value_or(1)),
        Ratio => format!("are in the ratio 1 to {}", value_or(2)),
        X => "add up to 10".into(),
        V => "add up to 5".into(),
        Greater => format!("differ, and {} is the smaller", clue_or("the second".into())),
        Maximum => "are greater than the unmarked ones beside them".into(),
        Minimum => "are less than the unmarked ones beside them".into(),
        Sandwich => return format!("{number} is the sum of the digits between the 1 and the {side} {place}."),
        Lunchbox => format!("differ, and those that lie between the least and the greatest add up to {number}"),
        XSum => return format!("{number} is the sum of the first X digits {place}, where X is the first."),
        Skyscraper => return format!("{number} counts the digits {place} that are greater than all before them."),
        NumberedRoom => return format!("{number} is digit number X {place}, where X is the first."),
        ColumnIndex => "say which column of their row holds the number of their own column".into(),
        RowIndex => "say which row of their column holds the number of their own row".into(),
        BoxIndex => "say which cell of their box holds the number of their own place in it".into(),
        Odd => "are odd".into(),
        Even => "are even".into(),
        Contains => format!("include {listed}"),
        ContainsExactly => format!("include {listed}, each just as often as listed"),
        Clone => "are the same, in this order".into(),
        SameDigits => "are the same, in any order".into(),
        CountingCircles => "each say how many of those cells hold that digit".into(),
        NegativeDifference => return unmarked("dot", format!("differ by {}", value_or(1))),
        NegativeRatio => return unmarked("dot", format!("have the ratio 1 to {}", value_or(2))),
        NegativeXv => return unmarked("X or V", "add up to 10 or 5".into()),
        AntiKnight => return "Digits a knight’s move apart differ.".into(),
        AntiKing => return "Digits a king’s move apart differ.".into(),
        NonConsecutive => return "Digits that share an edge are not consecutive.".into(),
        DisjointGroups => return "Digits at the same place in different boxes differ.".into(),
        _ => format!("keep the rule {rule}"),
    };
    format!("Digits {place} {fact}.")
}

fn names(cells: &[Cell]) -> String {
    cells.iter().join(" ")
}
