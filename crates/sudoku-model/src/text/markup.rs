//! Taking LaTeX, HTML, Markdown's bold and JSON's escapes out of a text, so that its boards are plain.

/// Commands whose first argument, like the command itself, is no part of the text.
const WITH_SETTING: [&str; 8] =
    ["begin", "end", "color", "textcolor", "cellcolor", "cline", "hspace", "vspace"];

/// The longest HTML tag or LaTeX setting that is recognised. It keeps the time linear.
const LONGEST: usize = 120;

/// The text with a line for each row of an array or a table, and commas between the cells.
pub(super) fn plain(text: &str) -> String {
    let (mut plain, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(at) = rest.find(['\\', '&', '<', '*', '$', '{', '}']) {
        plain += &rest[..at];
        let (first, after) = rest[at..].split_at(1);
        let replacement;
        (replacement, rest) = match first {
            "\\" => command(after),
            "<" => tag(after).unwrap_or(("<", after)),
            "&" => (",", after),
            "*" => after.strip_prefix('*').map_or(("*", after), |after| ("", after)),
            _ => ("", after),
        };
        plain += replacement;
    }
    plain + rest
}

/// What stands for the command at the start of a text, after its backslash, and the rest of the text.
fn command(text: &str) -> (&'static str, &str) {
    let (name, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    match name {
        "" => match rest.strip_prefix('\\') {
            Some(rest) => (
                "\n",
                without_group(rest, "[", ']')
                    .filter(|_| rest.starts_with("[") && has_unit(rest))
                    .unwrap_or(rest),
            ),
            None => (" ", rest.strip_prefix([',', ';', ':', '!']).unwrap_or(rest)),
        },
        "n" | "cr" | "newline" => ("\n", rest),
        "cdot" => (".", rest),
        "begin" | "end" => {
            let after = without_group(rest, "{", '}').unwrap_or(rest);
            let has_columns =
                name == "begin" && ["{array}", "{tabular}"].iter().any(|it| rest.starts_with(it));
            ("\n", without_group(after, "{", '}').filter(|_| has_columns).unwrap_or(after))
        }
        _ if WITH_SETTING.contains(&name) => ("", without_group(rest, "{", '}').unwrap_or(rest)),
        _ => (" ", rest),
    }
}

/// Whether a text starts with a length such as `[2pt]`, and not with a row in brackets.
fn has_unit(text: &str) -> bool {
    text.bytes().take(10).take_while(|&byte| byte != b']').any(|byte| byte.is_ascii_lowercase())
}

fn without_group<'a>(text: &'a str, open: &str, close: char) -> Option<&'a str> {
    let rest = text.strip_prefix(open)?;
    let (at, _) = rest.char_indices().take(LONGEST).find(|&(_, character)| character == close)?;
    Some(&rest[at + 1..])
}

/// Like [`command`], for a tag after its `<`.
fn tag(text: &str) -> Option<(&'static str, &str)> {
    let name = text.strip_prefix('/').unwrap_or(text);
    let name = &name[..name.bytes().take_while(u8::is_ascii_alphabetic).count()];
    let replacement = match &*name.to_ascii_lowercase() {
        "tr" | "br" | "table" | "thead" | "tbody" | "p" | "pre" => "\n",
        "td" | "th" => " ",
        "b" | "i" | "em" | "strong" | "span" | "code" => "",
        _ => return None,
    };
    Some((replacement, without_group(text, "", '>')?))
}
