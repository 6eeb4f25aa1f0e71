//! Knuth's format, read and written.

use std::io::{BufReader, Read, repeat};

use dlx::Model;
use dlx::text::{self, Fault, Warning, WriteError};
use itertools::Itertools;

use crate::problems::fixture_path;

/// Reads a byte at a time, so that every line ending is split between buffers.
fn rewritten(input: &[u8]) -> String {
    let document = text::read(BufReader::with_capacity(1, input)).unwrap();
    let mut out = Vec::new();
    text::write(&document.model, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn files_are_written_back_as_they_were_read() {
    for name in ["queens12.dlx", "debruijn3_3.dlx", "domqueens8.dlx", "no3line8.dlx"] {
        let original = std::fs::read_to_string(fixture_path(name)).unwrap();
        let (_title, body) = original.split_once('\n').unwrap();
        assert_eq!(rewritten(original.as_bytes()), body);
    }
}

#[test]
fn every_spelling_of_a_problem_is_read_alike() {
    for input in [
        &b"a 2|b | x\na x:red\nb"[..],
        b"\xef\xbb\xbf| title\r\n\r\na 2:2|b |x\r\na x:red\r\nb\r\n",
        b"\xef\xbb\xbf1|a\t2|b | x\r  | caf\xe9\r a  x:red \rb\r",
    ] {
        assert_eq!(rewritten(input), "a 2|b | x\na x:red\nb\n");
    }
    assert_eq!(rewritten("größe |\ngröße\ngröße\n".as_bytes()), "größe\ngröße\ngröße\n");
}

#[test]
fn an_option_with_no_primary_item_is_dropped_with_a_warning() {
    let document = text::read(&b"a | x\r\n\r\nx:1\r\na\r\n"[..]).unwrap();
    assert_eq!(document.warnings, [Warning::NoPrimaryItem { line: 3 }]);
    assert_eq!(document.model.labels(&[dlx::OptionId::new(0)]).collect_vec(), [&4]);
    assert!(document.model.problem().is_plain());
}

#[test]
fn an_error_gives_its_line_and_cause() {
    for (input, start) in [
        (&b""[..], "line 1: no items"),
        (b"| a b\n", "line 2: no items"),
        (b"\na | x | y", "line 2: a second `|`"),
        (b"a ||x", "line 1: a second `|`"),
        (b"a | x|y", "line 1: a second `|`"),
        (b"a b | a", r#"line 1: item "a" is declared twice"#),
        (b"a\ra\rb", r#"line 3: an option names "b", which is not"#),
        (b"a\na \x1b[2J", r#"line 2: an option names "\u{1b}[2J""#),
        (b"a\na a a a", r#"line 2: an option names "a" twice"#),
        (b"a | x\na x:1 x:1", r#"line 2: an option names "x" twice"#),
        (b"a\na:1", r#"line 2: an option colours "a""#),
        (b"a | x\na x:", r#"line 2: "x:" has an empty name"#),
        (b"a | x\na :1", r#"line 2: ":1" has an empty name"#),
        (b"2|", r#"line 1: "2|" has an empty name"#),
        (b"a| x", r#"line 1: "a|" has malformed bounds"#),
        (b"1:|a", r#"line 1: "1:|a" has malformed bounds"#),
        (b"+1|a", r#"line 1: "+1|a" has malformed bounds"#),
        (b"1:2:3|a", r#"line 1: "1:2:3|a" has malformed bounds"#),
        (b"4294967296|a", r#"line 1: "4294967296|a" has malformed bounds"#),
        (b"3:2|a", r#"line 1: item "a" needs an upper bound"#),
        (b"0|a", r#"line 1: item "a" needs an upper bound"#),
        (b"a | 2|x", r#"line 1: "2|x" gives bounds to a secondary item"#),
        (b"a:1:2", r#"line 1: "a:1:2" has its bounds as miniexact writes them"#),
        (b"a | x:red", r#"line 1: item "x:red" has `:` or `|`"#),
        (b"a\0b", r#"line 1: "a\0b" is not a name"#),
        (b"a | x\na x:\x07", r#"line 2: "\u{7}" is not a name"#),
        (b"\xff\xfea\0", "line 1: this is not UTF-8"),
    ] {
        let message = text::read(input).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let fault = |input: &mut dyn Read| text::read(BufReader::new(input)).unwrap_err().fault;
    assert!(matches!(fault(&mut repeat(b'a')), Fault::LineTooLong));
    let long_name = fault(&mut repeat(b'a').take(text::MAX_NAME as u64 + 1));
    assert!(matches!(long_name, Fault::BadName(quoted) if quoted.len() < 50));
}

#[test]
fn a_model_that_would_be_misread_is_not_written() {
    let refusal = |primary: &[&'static str]| {
        let (mut model, mut out) = (Model::<_, (), char>::default(), Vec::new());
        primary.iter().for_each(|&name| model.add_primary(name).unwrap());
        let error = text::write(&model, &mut out).unwrap_err();
        assert!(out.is_empty());
        error
    };
    assert!(matches!(refusal(&[]), WriteError::NoPrimaryItem));
    for name in ["", "two words", "2|a", "a:b", "a\nb"] {
        assert!(matches!(refusal(&["fine", name]), WriteError::BadName(bad) if bad == name));
    }
}
