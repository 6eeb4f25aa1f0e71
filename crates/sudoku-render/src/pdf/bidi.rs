//! The order in which a line's characters are drawn, which a PDF leaves to its writer.

use std::borrow::Cow;

use unicode_bidi::ParagraphBidiInfo;

/// The characters from left to right, with runs of a right-to-left script turned round.
pub(super) fn visual_order(line: &str) -> Cow<'_, str> {
    if line.is_ascii() {
        return line.into();
    }
    let (levels, runs) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
    let mut ordered = String::with_capacity(line.len());
    for run in runs {
        if levels[run.start].is_rtl() {
            ordered.extend(line[run].chars().rev().map(mirrored));
        } else {
            ordered.push_str(&line[run]);
        }
    }
    ordered.into()
}

/// A bracket opens towards what it encloses, whichever way the text runs.
fn mirrored(character: char) -> char {
    const PAIRS: [[char; 2]; 5] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>'], ['«', '»']];
    match PAIRS.into_iter().find(|pair| pair.contains(&character)) {
        Some([open, close]) if character == open => close,
        Some([open, _]) => open,
        None => character,
    }
}
