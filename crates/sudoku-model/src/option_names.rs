//! What messages call the options that they suggest.

/// How a program spells its options, so that a message can tell its user which one to give.
///
/// ```
/// use sudoku_model::OptionNames;
///
/// assert_eq!(OptionNames::default().of("label column"), "the label column option");
/// assert_eq!(OptionNames::new("", "_", "=").of("label column"), "label_column=");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OptionNames {
    prefix: &'static str,
    separator: &'static str,
    suffix: &'static str,
}

impl OptionNames {
    /// A name is the prefix, the option's words with the separator between them, and the suffix.
    pub const fn new(prefix: &'static str, separator: &'static str, suffix: &'static str) -> Self {
        Self { prefix, separator, suffix }
    }

    /// The name of the option that these words describe.
    pub fn of(self, words: &str) -> String {
        [self.prefix, &words.replace(' ', self.separator), self.suffix].concat()
    }

    /// An option with a value.
    pub fn with_value(self, words: &str, value: impl std::fmt::Display) -> String {
        format!("{}{}{value}", self.of(words), if self.suffix == "=" { "" } else { " " })
    }
}

impl Default for OptionNames {
    fn default() -> Self {
        Self::new("the ", " ", " option")
    }
}
