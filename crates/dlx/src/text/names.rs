//! The text that a word's bytes stand for.
//!
//! Knuth's programs take any byte as a letter, and his generators use those above 127 when they run
//! out of others. Words with different bytes must get different names.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub(super) struct Names {
    /// Of the words that are not ASCII.
    by_bytes: HashMap<Vec<u8>, String>,
    taken: HashSet<String>,
}

impl Names {
    /// Spells each part of a word on its own, so that a name is the same whatever it is joined to.
    #[inline]
    pub fn spell_parts<'a>(&mut self, word: &'a [u8], separator: u8) -> Cow<'a, str> {
        if word.is_ascii() {
            return self.spell(word);
        }
        let parts: Vec<_> =
            word.split(|&byte| byte == separator).map(|it| self.spell(it)).collect();
        parts.join(&char::from(separator).to_string()).into()
    }

    /// The word as UTF-8, or else as Latin-1. If that has control characters or is the name of another
    /// word, its bytes above 127 are spelled `\xNN`.
    #[inline]
    pub fn spell<'a>(&mut self, word: &'a [u8]) -> Cow<'a, str> {
        match str::from_utf8(word) {
            Ok(text) if text.is_ascii() => text.into(),
            _ => self.spell_beyond_ascii(word).into(),
        }
    }

    fn spell_beyond_ascii(&mut self, word: &[u8]) -> String {
        if let Some(name) = self.by_bytes.get(word) {
            return name.clone();
        }
        let latin = |_| word.iter().copied().map(char::from).collect();
        let mut name: String = str::from_utf8(word).map_or_else(latin, str::to_owned);
        if name.contains(|c: char| c.is_control() && !c.is_ascii())
            || !self.taken.insert(name.clone())
        {
            let spell = |&byte: &u8| match byte.is_ascii() {
                true => char::from(byte).to_string(),
                false => format!("\\x{byte:02x}"),
            };
            name = word.iter().map(spell).collect();
        }
        self.by_bytes.insert(word.to_owned(), name.clone());
        name
    }
}
