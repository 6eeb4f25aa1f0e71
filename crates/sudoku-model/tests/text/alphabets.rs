//! Which symbols a text uses, and whether 0 is one of them.

use sudoku_model::text::{Alphabet, AlphabetError, Doubt, Puzzle, ReadOptions, read_all};

/// A board of this side that starts with `start`, and is otherwise made of `filler`.
fn board(side: usize, start: &str, filler: char) -> String {
    start.chars().chain(std::iter::repeat(filler)).take(side * side).collect()
}

fn last_puzzle(text: &str, alphabet: Option<&str>) -> Result<Puzzle, String> {
    let mut options = ReadOptions::default();
    options.alphabet = alphabet.map(|alphabet| alphabet.parse().unwrap());
    read_all(text.as_bytes(), &options)
        .unwrap()
        .pop()
        .unwrap()
        .puzzle
        .map_err(|cause| cause.to_string())
}

fn first_values(text: &str, alphabet: Option<&str>) -> ([u8; 3], Option<Doubt>) {
    let puzzle = last_puzzle(text, alphabet).unwrap();
    (*puzzle.board.values().first_chunk().unwrap(), puzzle.doubt)
}

#[test]
fn the_alphabet_follows_from_the_symbols_and_blanks() {
    assert_eq!(first_values(&board(16, "1g0", '0'), None), ([1, 16, 0], None));
    assert_eq!(first_values(&board(16, "1f0", '.'), None), ([2, 16, 1], None));
    assert_eq!(first_values(&board(16, "aP.", '.'), None), ([1, 16, 0], None));
    assert_eq!(first_values(&board(9, "AI.", '.'), None), ([1, 9, 0], None));
    assert_eq!(first_values(&board(9, "190", '.'), None), ([1, 9, 0], None));
    assert_eq!(first_values(&format!("0 15 . {}", ". ".repeat(253)), None), ([1, 16, 0], None));
    assert_eq!(first_values(&format!("0 15 1 {}", "0 ".repeat(253)), None), ([0, 15, 1], None));
}

#[test]
fn a_zero_that_could_be_either_is_never_read_in_silence() {
    assert_eq!(first_values(&board(16, "1F0", '0'), None), ([1, 15, 0], Some(Doubt::ZeroAsBlank)));
    let full = "0123456789ABCDEF".repeat(16);
    assert_eq!(first_values(&full, None), ([1, 2, 3], Some(Doubt::ZeroAsSymbol)));
    for text in [board(9, "018", '.'), board(16, "0G", '.')] {
        assert!(last_puzzle(&text, None).unwrap_err().contains("the alphabet option"), "{text}");
    }
}

#[test]
fn the_other_puzzles_of_a_file_or_the_user_can_settle_it() {
    let full = "0123456789ABCDEF".repeat(16);
    assert_eq!(first_values(&format!("{}\n{full}", board(16, "0F", '.')), None), ([1, 2, 3], None));
    assert_eq!(first_values(&full, Some("1-9A-G")), ([0, 1, 2], None));
    assert_eq!(first_values(&board(9, "018", '.'), Some("0-8")), ([1, 2, 9], None));
    assert_eq!(first_values(&board(9, "msu", '.'), Some("SUDOKTERM")), ([9, 1, 2], None));
}

#[test]
fn an_8x8_that_may_be_a_shortened_9x9_is_doubted() {
    let text = format!("{0}\n{0}\n{1}", crate::A, board(8, "12", '0'));
    assert_eq!(first_values(&text, None), ([1, 2, 0], Some(Doubt::Shortened)));
}

#[test]
fn an_alphabet_parses_from_its_symbols_and_ranges() {
    let parse = |text: &str| text.parse::<Alphabet>().map(|alphabet| alphabet.to_string());
    assert_eq!(parse("0-f").unwrap(), "0123456789ABCDEF");
    assert_eq!(parse("1-9A-C").unwrap(), "123456789ABC");
    assert_eq!(parse("0-15").unwrap(), "0-15");
    assert_eq!(parse("abca"), Err(AlphabetError::Repeated('A')));
    for text in ["", "9-1", "1-", "=+", "é"] {
        assert_eq!(parse(text), Err(AlphabetError::Syntax), "{text}");
    }
}

#[test]
fn a_second_puzzle_in_a_record_is_pointed_out() {
    for text in ["{A} {B}", r#"{"puzzle": "{A}", "attempt": "{B}"}"#] {
        assert_eq!(first_values(&crate::fill(text), None), ([0, 0, 3], Some(Doubt::SecondPuzzle)));
    }
    assert_eq!(first_values(&crate::fill("{A} {FULL}"), None), ([0, 0, 3], None));
}

#[test]
fn punctuation_can_be_a_symbol() {
    let puzzle = last_puzzle(&board(4, "#*?+", '.'), Some("#*?+")).unwrap();
    assert_eq!(puzzle.board.values()[..5], [1, 2, 3, 4, 0]);
    assert_eq!(puzzle.alphabet.line(&puzzle.board), board(4, "#*?+", '.'));
    assert_eq!(first_values(&board(36, "?Z1", '.'), Some("1-9A-Z?")), ([36, 35, 1], None));
}

#[test]
fn a_large_board_in_capitals_reads_as_it_does_in_small_letters() {
    let symbols = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    for side in 10..=30 {
        let cell =
            |at: usize| if at.is_multiple_of(3) { "." } else { &symbols[at * 7 / 5 % side..][..1] };
        let line: String = (0..side * side).map(cell).collect();
        for line in [line.replace('.', "0"), line.replace('1', "Z"), line.replace('2', "0"), line] {
            let boards = |text: &str| {
                let records = sudoku_model::text::read_all(text.as_bytes(), &Default::default());
                records.ok().map(|all| all.into_iter().map(|it| it.puzzle.ok()).collect::<Vec<_>>())
            };
            assert_eq!(boards(&line), boards(&line.to_lowercase()), "{line}");
        }
    }
}
