//! Splitting an outside solver's command into words.

/// The words as a POSIX shell would split them, except that the backslashes of a Windows path are
/// kept. `None` if a quote is not closed.
pub(super) fn split(command: &str) -> Option<Vec<String>> {
    shlex::split(&escape_path_separators(command))
}

/// Doubles each backslash that is meant as itself: all those of a word that starts from a drive or a
/// server, and any other that is not followed by something to escape.
fn escape_path_separators(command: &str) -> String {
    let (mut escaped, mut chars) = (String::new(), command.char_indices());
    let (mut quote, mut is_path, mut may_start_path) = (None, false, true);
    while let Some((index, c)) = chars.next() {
        is_path |= may_start_path && starts_from_root(&command[index..]);
        escaped.push(c);
        may_start_path = false;
        match (c, quote) {
            (_, Some(open)) if c == open => quote = None,
            ('\'' | '"', None) => (quote, may_start_path) = (Some(c), true),
            ('=', None) => may_start_path = true,
            (' ' | '\t' | '\n', None) => (is_path, may_start_path) = (false, true),
            ('\\', None | Some('"')) => {
                let is_literal = is_path || command[index + 1..].chars().next().is_none_or(in_name);
                escaped.extend(if is_literal { Some('\\') } else { chars.next().map(|(_, c)| c) });
            }
            _ => {}
        }
    }
    escaped
}

/// Whether the text starts as `C:\tools` or `\\server\tools` does, with its separator not doubled.
fn starts_from_root(text: &str) -> bool {
    let after_drive = text.strip_prefix(|c: char| c.is_ascii_alphabetic());
    let after_server = text.strip_prefix(r"\\").and_then(|rest| {
        let after = rest.trim_start_matches(|c| in_name(c) || "?$".contains(c));
        (after.len() < rest.len()).then_some(after)
    });
    let after_root = after_drive.and_then(|rest| rest.strip_prefix(':')).or(after_server);
    after_root.is_some_and(|rest| rest.starts_with('\\') && !rest.starts_with(r"\\"))
}

fn in_name(c: char) -> bool {
    c.is_alphanumeric() || "._-".contains(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        for path in [
            r"C:\tools\solver.exe",
            r"c:\$work\(old)\",
            r"..\target\release\löser.exe",
            r"\\server\share\solver.exe",
            r"\\?\C:\solver.exe",
        ] {
            for command in [format!("{path} {{}}"), format!(r#""{path}" {{}}"#)] {
                assert_eq!(split(&command).unwrap(), [path, "{}"], "{command}");
            }
            assert_eq!(split(&format!("'{path}' --in={path}")).unwrap()[1], format!("--in={path}"));
        }
        let spaced = split(r#""C:\Program Files\x\" a\ b"#).unwrap();
        assert_eq!(spaced, [r"C:\Program Files\x\", "a b"]);
    }

    #[test]
    fn shell_quoting_means_what_it_does_in_a_shell() {
        for command in [
            r"./my\ solver \{\} it\'s \$HOME \\n",
            r"C:\\tools\\solver.exe \\\\server\\share",
            r#"sh -c "printf \"%s\n\" \$1" 'a\' '' "\\""#,
        ] {
            assert_eq!(split(command).unwrap(), shlex::split(command).unwrap(), "{command}");
        }
        assert_eq!(split("solver 'open"), None);
    }
}
