//! How symbols are spelled.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::Symbol;

/// The digits and letters, in the order that ranges such as `0-F` follow.
const CHARACTERS: &[u8; 36] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The other characters that can be symbols. The rest are blanks, separators or parts of frames.
const PUNCTUATION: &[u8] = b"!#$%&*+?@^~";

/// How a board's symbols are spelled: a character for each, or a number.
///
/// It parses from the symbols in order, with ranges: `1-9A-G`, `0-F`, `A-P`, `SUDOKTERM`, `1-9A-Z?`;
/// or from a range of numbers: `1-16`, `0-15`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alphabet(pub(super) Spelling);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    /// `len` consecutive [`CHARACTERS`].
    Run { first: u8, len: u8 },
    /// Any characters.
    Listed { characters: [u8; CHARACTERS.len()], len: u8 },
    /// `len` consecutive numbers.
    Numbers { first: u8, len: u8 },
}

/// Why a text does not describe an [`Alphabet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AlphabetError {
    /// A character cannot be a symbol, a range runs backwards, or there are too many.
    #[error(
        "expected up to 36 digits, letters and characters of !#$%&*+?@^~, or rising ranges, such as \
         1-9A-G, 0-F or 0-15"
    )]
    Syntax,
    /// A symbol occurs twice; letter case makes no difference.
    #[error("the symbol {0} occurs twice")]
    Repeated(char),
}

impl Alphabet {
    /// `1` to `9`, then `A` to `Z`.
    pub const STANDARD: Self = Self(Spelling::Run { first: 1, len: 35 });
    /// The numbers from 1.
    pub const NUMBERS: Self = Self(Spelling::Numbers { first: 1, len: u8::MAX });
    pub(super) const FROM_ZERO: Self = Self(Spelling::Run { first: 0, len: 36 });
    pub(super) const LETTERS: Self = Self(Spelling::Run { first: 10, len: 26 });
    pub(super) const NUMBERS_FROM_ZERO: Self = Self(Spelling::Numbers { first: 0, len: u8::MAX });

    /// The spelling of one symbol; its number if the alphabet is too short for it.
    pub fn spell(&self, symbol: Symbol) -> String {
        match (self.0, self.characters().and_then(|all| all.get(symbol.index()))) {
            (_, Some(&character)) => char::from(character).to_string(),
            (Spelling::Numbers { first, .. }, _) => {
                (usize::from(first) + symbol.index()).to_string()
            }
            _ => symbol.value().to_string(),
        }
    }

    /// The symbols' characters, unless they are numbers.
    pub(super) fn characters(&self) -> Option<&[u8]> {
        match &self.0 {
            &Spelling::Run { first, len } => Some(&CHARACTERS[first.into()..(first + len).into()]),
            Spelling::Listed { characters, len } => Some(&characters[..usize::from(*len)]),
            Spelling::Numbers { .. } => None,
        }
    }

    /// Whether a character other than a digit or a letter is one of the symbols.
    pub(super) fn has(&self, character: char) -> bool {
        let is_listed = |all: &[u8]| all.iter().any(|&symbol| char::from(symbol) == character);
        character.is_ascii_punctuation() && self.characters().is_some_and(is_listed)
    }

    pub(super) fn counts_from_zero(&self) -> bool {
        matches!(self.0, Spelling::Run { first: 0, .. } | Spelling::Numbers { first: 0, .. })
    }

    pub(super) fn len(&self) -> usize {
        let (Spelling::Run { len, .. }
        | Spelling::Listed { len, .. }
        | Spelling::Numbers { len, .. }) = self.0;
        len.into()
    }

    /// The alphabet to write a board in: this one, unless the board has too many symbols for it.
    #[must_use]
    pub fn for_side(self, side: usize) -> Self {
        // With 0 as a symbol and no punctuation, a 36x36 board could not be read back unaided.
        let is_plain = |all: &[u8]| all.iter().all(u8::is_ascii_alphanumeric);
        let fits = side <= self.len()
            && (side <= Self::STANDARD.len() || !self.characters().is_some_and(is_plain));
        match fits {
            true if side <= 9 && self == Self::NUMBERS => Self::STANDARD,
            true => self,
            false => Self::NUMBERS,
        }
    }
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |index| self.spell(Symbol::at(index));
        match self.characters() {
            Some(_) => (0..self.len()).map(spell).format("").fmt(f),
            None => write!(f, "{}-{}", spell(0), spell(self.len() - 1)),
        }
    }
}

impl FromStr for Alphabet {
    type Err = AlphabetError;

    fn from_str(text: &str) -> Result<Self, AlphabetError> {
        if let Some((first @ ("0" | "1"), last)) = text.split_once('-')
            && let Ok(last @ 10..=254) = last.parse::<u8>()
        {
            let first = u8::from(first == "1");
            return Ok(Self(Spelling::Numbers { first, len: last - first + 1 }));
        }
        let position = |character: &u8| {
            let position = CHARACTERS.iter().position(|c| c.eq_ignore_ascii_case(character));
            position.ok_or(AlphabetError::Syntax)
        };
        let (mut rest, mut listed) = (text.as_bytes(), Vec::new());
        while let [first, b'-', last, tail @ ..] | [first @ last, tail @ ..] = rest {
            let range = match PUNCTUATION.contains(first) && first == last {
                true => Some(std::slice::from_ref(first)),
                false => CHARACTERS.get(position(first)?..=position(last)?),
            };
            listed.extend(range.filter(|range| !range.is_empty()).ok_or(AlphabetError::Syntax)?);
            rest = tail;
        }
        if let Some(&repeated) = listed.iter().duplicates().next() {
            return Err(AlphabetError::Repeated(char::from(repeated)));
        }
        if listed.is_empty() || listed.len() > CHARACTERS.len() {
            return Err(AlphabetError::Syntax);
        }
        let mut characters = [0; CHARACTERS.len()];
        characters[..listed.len()].copy_from_slice(&listed);
        Ok(Self(Spelling::Listed { characters, len: listed.len() as u8 }))
    }
}
