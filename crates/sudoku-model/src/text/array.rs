//! Arrays as NumPy, PyTorch and Python print them.

use itertools::Itertools;

use super::marks::{Marks, is_space};

/// A line without the code around its lists: `board = np.array(` before, or `, dtype=uint8)` after.
pub(super) fn without_code(line: &str) -> &str {
    let is_code = |before: &str| {
        before.len() <= 40
            && before.trim_start().starts_with(char::is_alphabetic)
            && before.trim_end().ends_with(['=', '('])
    };
    let start = line.find('[').filter(|&start| is_code(&line[..start])).unwrap_or(0);
    let is_arguments = |after: &str| {
        after.starts_with(", ") && after.contains('=') && after.trim_end().ends_with(')')
    };
    let end =
        line.rfind(']').map(|end| end + 1).filter(|&end| end > start && is_arguments(&line[end..]));
    &line[start..end.unwrap_or(line.len())]
}

/// What a text is, if it is a list whose middle has been left out: `[0 0 3 ... 6 0 0]`.
pub(super) fn shortened(text: &str) -> Option<&'static str> {
    let is_list = text.trim_start().starts_with('[') && text.contains(']');
    let (before, _) = text.split_once(" ...").filter(|_| is_list)?;
    let is_numbers = !before.contains("..")
        && before
            .split([' ', ','])
            .filter(|it| !it.is_empty())
            .all(|it| it.contains(['[', '0']) || it.len() < 3);
    (is_numbers && before.contains(|c: char| c.is_ascii_digit()))
        .then_some("an array that was printed with \"...\" for most of its numbers")
}

/// The lines of one list of numbers, which was too long to print on one.
#[derive(Debug, Default)]
pub(super) struct Wrapped {
    lines: Vec<(u64, String)>,
    bytes: usize,
}

impl Wrapped {
    /// Whether a line goes on with the list that is held.
    pub fn continues_with(&self, line: &str) -> bool {
        self.lines.last().is_some_and(|(_, last)| !last.contains(']'))
            && self.bytes < Marks::MAX_BYTES
            && numbers_in(line.split(']').next().unwrap_or(line)).is_some()
    }

    /// Holds a line if it opens a list and leaves it open, or if some are held already.
    pub fn hold(&mut self, number: u64, line: &str) -> bool {
        let opens =
            || line.rsplit_once('[').and_then(|(_, rest)| numbers_in(rest)).is_some_and(|n| n > 1);
        let is_held = !self.lines.is_empty() || (opens() && !line.contains(']'));
        if is_held {
            self.lines.push((number, line.to_owned()));
            self.bytes += line.len();
        }
        is_held
    }

    /// The lines, and whether they have been joined into one. Wrapping fills all but the last alike.
    pub fn take(&mut self) -> (Vec<(u64, String)>, bool) {
        let lines = std::mem::take(self).lines;
        let count = |(_, line): &(u64, String)| numbers_in(line.rsplit('[').next().unwrap_or(line));
        match &lines[..] {
            [filled @ .., (_, last)]
                if last.contains(']') && filled.iter().map(count).all_equal() =>
            {
                (vec![(lines[0].0, lines.iter().map(|(_, line)| line).join(" "))], true)
            }
            _ => (lines, false),
        }
    }
}

/// How many numbers a text has, if it has some and nothing else.
fn numbers_in(text: &str) -> Option<usize> {
    let words =
        text.split(|c| is_space(c) || c == ',').filter(|word| !word.is_empty()).collect_vec();
    let is_number =
        |word: &&str| word.parse::<f64>().is_ok() && (word.len() <= 4 || word.contains('e'));
    (!words.is_empty() && words.iter().all(is_number)).then_some(words.len())
}
