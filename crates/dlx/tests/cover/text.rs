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
fn the_costs_in_an_option_add_up() {
    assert_eq!(rewritten(b"a b\na |2 b |40\nb |0\n"), "a b\na b |42\nb\n");
}

#[test]
fn words_with_different_bytes_above_127_stay_different() {
    assert_eq!(rewritten(b"caf\xe9 | x\ncaf\xe9 x:\xa1\n"), "café | x\ncafé x:¡\n");
    assert_eq!(
        rewritten(b"\xe9 2|\xc3\xa9 \x85\n\xc3\xa9 \x85\n"),
        "é 2|\\xc3\\xa9 \\x85\n\\xc3\\xa9 \\x85\n"
    );
}

#[test]
fn a_matrix_is_read_however_it_was_saved() {
    for input in [
        "1 0 1\n0 1 0\n",
        "101\r\n\r\n010",
        "1,0,1,\n0, 1, 0\n",
        "1;0;1\n0;1;0\n0;0;0\n",
        "1\t0\t1\n0\t1\t0\n",
        "[[1 0 1]\n [0 1 0]]",
        "[[1, 0, 1], [0, 1, 0]]",
        "[\n [\n  1,\n  0,\n  1\n ],\n [\n  0,\n  1,\n  0\n ]\n]\n",
        "[[1 0\n  1]\n [0 1\n  0]]",
        "# 1 2 3\n1 0 1\n0 1 0\n",
        "# a small example of it\n1 0 1\n0 1 0\n",
        "name,1,2,3\nA,1,0,1\nB,0,1,0\n",
        "[\n  [true, false, true],\n  [False, True, False]\n]\n",
        "1.000000000000000000e+00 0.0 1.\n0. 1.0 0.000000000000000000e+00\n",
        "1E+00,0E+00,1\n0,1e0,0\n",
        ",1,2,3\nA,1,0,1\nB,0,1,0\n",
        "\"1\",\"2\",\"3\"\n1,0,1\n0,1,0\n",
    ] {
        assert_eq!(rewritten(input.as_bytes()), "1 2 3\n1 3\n2\n", "{input}");
    }
    assert_eq!(rewritten(b"1 0\n1 1\n"), "1 2\n1\n1 2\n");
}

#[test]
fn a_text_in_both_forms_is_knuths_with_a_warning() {
    let warnings = |input: &str| text::read(input.as_bytes()).unwrap().warnings;
    assert_eq!(
        (rewritten(b"1 0\n0 1\n"), warnings("1 0\n0 1\n")),
        ("1 0\n0 1\n".into(), vec![Warning::MayBeMatrix])
    );
    assert_eq!([warnings("0 1\n0\n1\n"), warnings("0,0 0,1\n0,0 0,1\n")], [[], []]);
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
        (b"a\na |-3", r#"line 2: "|-3" is not a cost"#),
        (b"a\na |1.5", r#"line 2: "|1.5" is not a cost"#),
        (b"a\na | 3", r#"line 2: "|" is not a cost"#),
        (b"a\na|3", r#"line 2: "a|3" is not a cost"#),
        (b"a\na |18446744073709551615 |1", "line 2: the option costs more than the limit"),
        (b"1 0 0\n\n0 1", "line 3: this row of the matrix has 2 columns, and the first line has 3"),
        (b"1,0,0\n0,2,1", r#"line 2: the matrix has "2", which is neither 0 nor 1"#),
        (b"[[1, 0, 0],\n [0, 1", "line 2: the last row of the matrix has no closing bracket"),
        (b"1 0 2\n0 1 1\n", r#"line 1: the matrix has "2", which is neither 0 nor 1"#),
        (b"NaN,1,0\n0,1,1", r#"line 1: the matrix has "NaN", which is neither 0 nor 1"#),
        (b"1 0 2\n2 1 1\n", r#"line 2: an option names "1" twice"#),
        (b"1,0,0\n0,,1", r#"line 2: the matrix has "", which is neither 0 nor 1"#),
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
