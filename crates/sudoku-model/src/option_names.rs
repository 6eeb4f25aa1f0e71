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
    has_options: bool,
}

impl OptionNames {
    /// For a program that has no options. Messages then suggest none.
    pub const NONE: Self = Self { has_options: false, ..Self::new("", " ", "") };

    /// A name is the prefix, the option's words with the separator between them, and the suffix.
    pub const fn new(prefix: &'static str, separator: &'static str, suffix: &'static str) -> Self {
        Self { prefix, separator, suffix, has_options: true }
    }

    /// The name of the option that these words describe.
    pub fn of(self, words: &str) -> String {
        [self.prefix, &words.replace(' ', self.separator), self.suffix].concat()
    }

    /// The end of a message that suggests an option, from its semicolon; empty if there are none.
    pub(crate) fn advice(self, text: impl std::fmt::Display) -> String {
        if self.has_options { format!("; {text}") } else { String::new() }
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
