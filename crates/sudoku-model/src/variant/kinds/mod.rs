//! The kinds of constraint. A new one is a line in the table here, and a function that states its primitives.
//!
//! A stored certificate is checked against the formula that these functions give, so what one of them
//! states, and in which order, must never change.

mod contents;
mod definition;
mod dots;
mod global;
mod indexing;
mod lines;
mod outside;
mod sums;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::definition::{Cells, Definition, Extra, Value};
use crate::text::Excerpt;

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident($name:literal, $cells:ident, $value:ident, $extra:ident) => $compile:path,)*) => {
        /// Which rule a [`Constraint`](crate::Constraint) is. Digits may repeat unless a rule says otherwise.
        /// *N* is the board's side, and *neighbours* share an edge.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum ConstraintKind {
            $($(#[$doc])* $kind,)*
        }

        impl ConstraintKind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            /// Its name in the field `rules` and in messages.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }

            pub(super) fn definition(self) -> Definition {
                match self {
                    $(Self::$kind => Definition {
                        cells: Cells::$cells,
                        value: Value::$value,
                        extra: Extra::$extra,
                        compile: $compile,
                    },)*
                }
            }
        }
    };
}

kinds! {
    /// Different digits, which add up to any `value`.
    Cage("cage", Set, Optional, None) => sums::cage,
    /// Different digits.
    AllDifferent("all_different", Set, None, None) => sums::cage,
    /// The digits, times any `weights`, add up to the `value`.
    Sum("sum", List, Signed, Weights) => sums::sum,
    /// A whole diagonal, from the clue's end, adds up to the `value`.
    LittleKiller("little_killer", Diagonal, Required, None) => sums::sum,
    /// The `groups` have the same sum.
    EqualSums("equal_sums", Groups, None, None) => sums::equal_sums,
    /// The first cell is the sum of the others. With a `value`, that many first cells spell the sum.
    Arrow("arrow", Line, Positive, None) => sums::arrow,
    /// The two ends have the sum of the cells between them.
    DoubleArrow("double_arrow", Line, None, None) => sums::double_arrow,
    /// Cells that are equally far from the middle have one sum, which is the middle cell if there is one.
    Zipper("zipper", Line, None, None) => sums::zipper,
    /// The borders of the boxes or regions cut the line into pieces with the same sum.
    RegionSumLine("region_sum_line", Line, None, None) => sums::region_sum_line,
    /// The line can be cut into runs that each add up to the `value`.
    SumLine("sum_line", List, Required, None) => sums::sum_line,
    /// Like a sum line, with its ends joined.
    SumLoop("sum_loop", List, Required, None) => sums::sum_loop,
    /// The digits rise from the first cell.
    Thermo("thermo", Line, None, None) => lines::thermo,
    /// The digits never fall.
    SlowThermo("slow_thermo", Line, None, None) => lines::slow_thermo,
    /// The line reads the same from either end.
    Palindrome("palindrome", Line, None, None) => lines::palindrome,
    /// The digits are an unbroken range, each once, in any order.
    Renban("renban", Line, None, None) => lines::renban,
    /// Any two digits differ by 2 or more.
    Nabner("nabner", Line, None, None) => lines::nabner,
    /// Successive digits differ by the `value` or more; by default half of *N*, rounded up.
    Whisper("whisper", Line, Optional, None) => lines::whisper,
    /// The inner digits lie strictly between the two ends.
    Between("between", Line, None, None) => lines::between,
    /// The ends differ by the `value` or more, by default half of *N* rounded down, and the inner digits lie
    /// strictly outside their range.
    Lockout("lockout", Line, Optional, None) => lines::lockout,
    /// Three successive cells hold a low, a middle and a high digit.
    Entropic("entropic", Line, None, None) => lines::entropic,
    /// Any `value` successive digits, by default 3, leave different remainders when divided by that.
    Modular("modular", Line, Positive, None) => lines::modular,
    /// Each digit and the next are one of the `pairs`.
    Relation("relation", Line, None, Pairs) => lines::relation,
    /// Each digit and any later one are one of the `pairs`.
    RelationOnAll("relation_on_all", Line, None, Pairs) => lines::relation_on_all,
    /// A white dot: two digits differ by the `value`, by default 1.
    Difference("difference", Two, Optional, None) => dots::difference,
    /// A black dot: one digit is the `value` times the other, by default twice.
    Ratio("ratio", Two, Positive, None) => dots::ratio,
    /// Two digits add up to 10.
    X("x", Two, None, None) => dots::x,
    /// Two digits add up to 5.
    V("v", Two, None, None) => dots::v,
    /// The first of two digits is the greater.
    Greater("greater", Two, None, None) => dots::greater,
    /// Neighbours with no dot of either colour do not differ by the `value`, by default 1.
    NegativeDifference("negative_difference", None, Optional, None) => dots::negative_difference,
    /// Neighbours with no dot of either colour are not in the ratio of the `value`, by default 2.
    NegativeRatio("negative_ratio", None, Positive, None) => dots::negative_ratio,
    /// Neighbours with no X or V add up to neither 10 nor 5.
    NegativeXv("negative_xv", None, None, None) => dots::negative_xv,
    /// Each cell is greater than its neighbours, but for other maxima.
    Maximum("maximum", Set, None, None) => dots::maximum,
    /// Each cell is less than its neighbours, but for other minima.
    Minimum("minimum", Set, None, None) => dots::minimum,
    /// Cells a knight's move apart differ.
    AntiKnight("anti_knight", None, None, None) => global::anti_knight,
    /// Cells a king's move apart differ.
    AntiKing("anti_king", None, None, None) => global::anti_king,
    /// No neighbours differ by 1, even across a dot.
    NonConsecutive("non_consecutive", None, None, None) => global::non_consecutive,
    /// The cells at the same place in each box or region differ.
    DisjointGroups("disjoint_groups", None, None, None) => global::disjoint_groups,
    /// In a whole row or column, the digits between 1 and *N* add up to the `value`.
    Sandwich("sandwich", Straight, Required, None) => outside::sandwich,
    /// Different digits, of which those between the least and the greatest add up to the `value`.
    Lunchbox("lunchbox", Line, Required, None) => outside::lunchbox,
    /// In a whole row or column that starts with the digit X, the first X digits add up to the `value`.
    XSum("x_sum", Straight, Required, None) => outside::x_sum,
    /// In a whole row or column, `value` digits are greater than all before them.
    Skyscraper("skyscraper", Straight, Required, None) => outside::skyscraper,
    /// In a whole row or column that starts with the digit X, digit number X is the `value`.
    NumberedRoom("numbered_room", Straight, Required, None) => indexing::numbered_room,
    /// A digit X in column C puts C in column X of its row.
    ColumnIndex("column_index", Set, None, None) => indexing::column_index,
    /// A digit X in row R puts R in row X of its column.
    RowIndex("row_index", Set, None, None) => indexing::row_index,
    /// A digit X in cell number K of its box or region puts K in cell number X.
    BoxIndex("box_index", Set, None, None) => indexing::box_index,
    /// The digits are odd.
    Odd("odd", Set, None, None) => contents::odd,
    /// The digits are even.
    Even("even", Set, None, None) => contents::even,
    /// The cells hold each of the `digits`, at least as often as it is listed. On four cells it is a quadruple.
    Contains("contains", Set, None, Digits) => contents::contains,
    /// The cells hold each of the `digits` just as often as it is listed.
    ContainsExactly("contains_exactly", Set, None, Digits) => contents::contains_exactly,
    /// The `groups` hold the same digits in the same order.
    Clone("clone", EqualGroups, None, None) => contents::clone,
    /// The `groups` hold the same digits in any order.
    SameDigits("same_digits", EqualGroups, None, None) => contents::same_digits,
    /// A digit X that is in these cells is in X of them.
    CountingCircles("counting_circles", Set, None, None) => contents::counting_circles,
}

impl ConstraintKind {
    /// Whether the order of a constraint's cells makes no difference.
    pub(crate) fn ignores_order(self) -> bool {
        use ConstraintKind::{Difference, Nabner, Ratio, Renban, V, X};
        matches!(self, Difference | Ratio | X | V | Renban | Nabner)
            || self.definition().cells == Cells::Set
    }
}

impl Serialize for ConstraintKind {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for ConstraintKind {
    /// Letter case and separators make no difference.
    fn deserialize<D: Deserializer<'de>>(data: D) -> Result<Self, D::Error> {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            name.chars().filter(|c| !"_- ".contains(*c)).map(|c| c.to_ascii_lowercase())
        }
        let name = String::deserialize(data)?;
        let kind = Self::ALL.iter().find(|kind| letters(kind.name()).eq(letters(&name)));
        kind.copied()
            .ok_or_else(|| D::Error::custom(format!("there is no rule \"{}\"", Excerpt(&name))))
    }
}
