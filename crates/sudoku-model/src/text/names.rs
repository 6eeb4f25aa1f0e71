//! What a field's name says about its contents, in any letter case and with any separators.

use itertools::Itertools;

use super::ReadOptions;
use super::marks::{is_digits, is_wrapping};

const PUZZLES: &[&str] = &[
    "puzzle", "quiz", "quizz", "question", "problem", "sudoku", "board", "grid", "given", "input",
    "initial", "unsolved",
];
pub(super) const LABELS: &[&str] = &["solution", "solved", "sol", "answer", "label", "target"];
pub(super) const PREDICTIONS: &[&str] = &["prediction", "pred", "completion"];

const LAYOUTS: &[&str] = &[
    "region",
    "area",
    "layout",
    "jigsaw",
    "box",
    "block",
    "group",
    "zone",
    "shape",
    "sector",
    "room",
    "nonet",
    "irregular",
];
const RULES_IN_ANY_FORM: &[&str] = &["rule", "ruleset", "constraint", "variant"];

/// Kinds of rules that no field can state. A name matches with its separators left out.
const OTHER_RULES: &[&str] = &[
    "cage",
    "killer",
    "thermo",
    "thermometer",
    "arrow",
    "kropki",
    "dot",
    "xv",
    "whisper",
    "renban",
    "palindrome",
    "sandwich",
    "sandwichsum",
    "xsum",
    "skyscraper",
    "quadruple",
    "inequalities",
    "greaterthan",
    "oddeven",
    "evenodd",
    "clone",
    "diagonal",
    "windoku",
    "hyper",
    "extraregion",
    "antiknight",
    "antiking",
    "nonconsecutive",
    "disjointgroup",
    "betweenline",
    "regionsumline",
];

/// Words that may follow the name of a rule, as in `cage_sums` or `regionMap`.
const DETAILS: &[&str] = &[
    "map",
    "sum",
    "total",
    "cell",
    "id",
    "index",
    "grid",
    "layout",
    "string",
    "str",
    "list",
    "data",
    "line",
    "clue",
    "constraint",
    "rule",
    "text",
    "json",
    "matrix",
];

/// Words that make a field a statistic, as in `num_cages`.
const COUNTS: &[&str] = &["n", "num", "number", "count"];

/// What a field is for, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Puzzle,
    /// A label or a prediction.
    Answer,
    Rules(RuleField),
    Ignored,
    Unknown,
}

/// The ways in which a field may state rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RuleField {
    /// The object of [`RuleOptions`](crate::RuleOptions), or prose.
    Options,
    /// A jigsaw's layout.
    Regions,
    /// A layout if it is long enough to be one: `region` may also be a part of the world.
    MaybeRegions,
    /// The height of a box, its width, or both.
    BoxShape { height: bool, width: bool },
    /// Rules that cannot be read.
    Unreadable,
}

impl Purpose {
    /// A nested field has a name such as `meta.rules`.
    pub fn of(name: &str, options: &ReadOptions) -> Self {
        let steps = || name.split('.').filter(|step| !is_digits(step));
        let last = steps().next_back().unwrap_or(name);
        let is = |wanted: &String| same_name(name, wanted) || steps().any(|s| same_name(s, wanted));
        let is_last = |wanted: &String| same_name(name, wanted) || same_name(last, wanted);
        if options.column.as_ref().is_some_and(is_last) {
            Self::Puzzle
        } else if options.regions_column.as_ref().is_some_and(is) {
            Self::Rules(RuleField::Regions)
        } else if options.ignored_fields.iter().any(is) {
            Self::Ignored
        } else if let Some(rules) = steps().find_map(RuleField::of) {
            Self::Rules(rules)
        } else if steps().any(is_answer_name) {
            Self::Answer
        } else if options.column.is_none() && is_puzzle_name(last) {
            Self::Puzzle
        } else {
            Self::Unknown
        }
    }

    /// Whether such a field is read as the puzzle if it holds one.
    pub fn may_be_puzzle(self) -> bool {
        matches!(self, Self::Puzzle | Self::Unknown | Self::Rules(RuleField::MaybeRegions))
    }
}

impl RuleField {
    fn of(name: &str) -> Option<Self> {
        let words = words(name).collect_vec();
        if name.len() > LONGEST || words.iter().any(|word| is_among(word, COUNTS)) {
            return None;
        }
        // The subject is the last word or words, but for any details after them.
        let details = words.iter().rev().take_while(|word| is_among(word, DETAILS)).count();
        let names = |kinds: &[&str]| {
            let ends = (words.len() - details).max(1)..=words.len();
            ends.flat_map(|end| (0..end).map(move |start| start..end)).any(|span| {
                match &words[span] {
                    [word] => is_among(word, kinds),
                    several => is_among(&several.concat(), kinds),
                }
            })
        };
        let is_box = |word: &str| is_among(word, &["box", "block", "subgrid"]);
        let shape = |height, width| Some(Self::BoxShape { height, width });
        match words[..] {
            [only] if only.eq_ignore_ascii_case("regions") => Some(Self::Regions),
            [only] if only.eq_ignore_ascii_case("box") => shape(true, true),
            [of, what] if is_box(of) && is_among(what, &["row", "height", "h"]) => {
                shape(true, false)
            }
            [of, what] if is_box(of) && is_among(what, &["col", "column", "width", "w"]) => {
                shape(false, true)
            }
            [of, what] if is_box(of) && is_among(what, &["shape", "size"]) => shape(true, true),
            _ if names(OTHER_RULES) => Some(Self::Unreadable),
            _ if names(RULES_IN_ANY_FORM) => Some(Self::Options),
            _ if names(LAYOUTS) => Some(Self::MaybeRegions),
            _ => None,
        }
    }
}

/// Anything longer is a sentence and no name.
const LONGEST: usize = 40;

pub(super) fn is_puzzle_name(name: &str) -> bool {
    has_word(name, &[PUZZLES]) && !is_answer_name(name)
}

pub(super) fn is_answer_name(name: &str) -> bool {
    has_word(name, &[LABELS, PREDICTIONS, &["output"]])
}

pub(super) fn same_name(a: &str, b: &str) -> bool {
    let letters = |name| str::trim_matches(name, is_wrapping).chars().flat_map(char::to_lowercase);
    letters(a).eq(letters(b))
}

/// Whether a name has a word from one of the `lists`: `Puzzles`, `puzzle_2`, `puzzleString`.
pub(super) fn has_word(name: &str, lists: &[&[&str]]) -> bool {
    let whole_words = name.split(|c: char| !c.is_ascii_alphabetic());
    name.len() <= LONGEST
        && whole_words.chain(words(name)).any(|word| lists.iter().any(|list| is_among(word, list)))
}

/// The words of a name, which may be in camel case.
fn words(name: &str) -> impl Iterator<Item = &str> {
    let is_one_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic()
            && b.is_ascii_alphabetic()
            && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    let parts = name.as_bytes().chunk_by(is_one_word).filter(|part| part[0].is_ascii_alphabetic());
    parts.filter_map(|part| str::from_utf8(part).ok())
}

/// Whether a word is the singular or the plural of one in a list.
fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| {
        word.as_bytes().split_at_checked(known.len()).is_some_and(|(stem, ending)| {
            stem.eq_ignore_ascii_case(known.as_bytes())
                && matches!(ending, [] | [b's' | b'S'] | [b'e' | b'E', b's' | b'S'])
        })
    })
}
