//! What holds for every board and every input.

use std::io::Read;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use sudoku_model::text::{Alphabet, Layout, ReadOptions, read_all};
use sudoku_model::{Board, Shape};

/// A board with no clash, from nearly empty to full. It holds its last symbol and its first, which
/// is what shows an alphabet to count from 1.
fn board() -> impl Strategy<Value = Board> {
    let of_side = |side: usize| {
        let symbols = Just((1..=side as u8).collect_vec()).prop_shuffle();
        (symbols, prop::collection::vec(any::<u8>(), side * side), any::<u8>())
    };
    let fill = |(symbols, draws, threshold): (Vec<u8>, Vec<u8>, u8)| {
        let (side, shape) = (symbols.len(), Shape::for_side(symbols.len()).unwrap());
        let value = |(cell, &draw): (usize, &u8)| {
            let (row, column) = (cell / side, cell % side);
            let value = symbols
                [(row % shape.rows() * shape.columns() + row / shape.rows() + column) % side];
            let is_kept = draw >= threshold || row == 0 && [1, side].contains(&value.into());
            value * u8::from(is_kept)
        };
        Board::from_values(&draws.iter().enumerate().map(value).collect_vec()).unwrap()
    };
    select(&[4, 6, 8, 9, 9, 9, 10, 12, 16, 16, 25, 30, 36, 49][..])
        .prop_flat_map(of_side)
        .prop_map(fill)
}

const LAYOUTS: usize = 12;

/// Three copies of a board in one of the layouts.
fn write(board: &Board, layout: usize, alphabet: Alphabet, blank: &str) -> String {
    let (side, shape) = (board.side(), Shape::for_side(board.side()).unwrap());
    let line = alphabet.line(board).replace('.', blank);
    let rows = board.values().chunks(side).collect_vec();
    let spell =
        |&value: &u8| sudoku_model::Symbol::new(value).map_or(blank.into(), |s| alphabet.spell(s));
    let grid =
        |between: &str| rows.iter().map(|row| row.iter().map(spell).join(between) + "\n").join("");
    match layout {
        0 => format!("{line}\n").repeat(3),
        1 => format!("# A comment\n{}", format!("{line} # note\n\n").repeat(3)),
        2 => format!("id,puzzle\n{}", format!("1,\"{line}\"\n").repeat(3)),
        3 => format!("Puzzle\tnote\n{}", format!("{line}\tsome, text\n").repeat(3)),
        4 => alphabet.grid(board, Some(shape)).repeat(3),
        5 => format!("Grid 01\n{}", grid(" ")).repeat(3),
        6 => format!("{}\n", grid(",")).repeat(3),
        7 => format!("id;grid\n{}", format!("1;\"{}\"\n", grid(" ")).repeat(3)),
        8 => format!("{rows:?}\n").repeat(3),
        9 => format!("{:#?}", [&rows; 3])
            .replace(",\n]", "\n]")
            .replace(",\n    ]", "]")
            .replace(",\n        ]", "]"),
        10 => format!("{{\"id\": 1, \"puzzle\": \"{line}\"}}\n").repeat(3),
        _ => format!("<games>{}</games>", format!("<game data=\"{line}\"/>\n").repeat(3)),
    }
}

/// A source that gives a few bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

/// What a reading comes to, for comparing two of them.
fn outcome(source: impl Read, options: &ReadOptions) -> Result<Vec<String>, String> {
    let records = read_all(source, options).map_err(|error| error.to_string())?;
    Ok(records.iter().map(|record| format!("{}: {:?}", record.line, record.puzzle)).collect())
}

fn alphabet() -> impl Strategy<Value = Alphabet> {
    select(vec![Alphabet::STANDARD, Alphabet::NUMBERS])
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_board_in_any_layout_reads_back_equal(
        board in board(),
        layout in 0..LAYOUTS,
        alphabet in alphabet(),
        blank in select(&[".", "0", "_", "*"][..]),
        ending in select(&["\n", "\r\n", "\r"][..]),
        lower_case: bool,
    ) {
        let alphabet = if board.side() > 35 { Alphabet::NUMBERS } else { alphabet };
        let text = write(&board, layout, alphabet, blank).replace('\n', ending);
        let text = if lower_case { text.to_lowercase() } else { text };
        let records = read_all(text.as_bytes(), &ReadOptions::default()).unwrap();
        let boards = records.into_iter().map(|record| record.puzzle.map(|p| p.board).map_err(|e| e.to_string()));
        prop_assert_eq!(boards.collect_vec(), vec![Ok(board); 3], "{}", text);
    }

    #[test]
    fn arbitrary_bytes_give_records_in_order_or_an_error(
        bytes in prop::collection::vec(prop_oneof![any::<u8>(), select(&b"0123456789.....,,;\t\n\n\r\" |#[]{}:<>/Aa-"[..])], 0..600),
        layout in prop::option::of(select(Layout::ALL)),
    ) {
        let mut options = ReadOptions::default();
        options.layout = layout;
        match read_all(&bytes[..], &options) {
            Ok(records) => prop_assert!(records.is_sorted_by_key(|record| record.line)),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }

    #[test]
    fn damaged_text_reads_the_same_however_it_arrives(
        board in board().prop_filter("small", |board| board.side() <= 12),
        layout in 0..LAYOUTS,
        copies in select(&[1, 40, 120][..]),
        damage in prop::collection::vec((any::<prop::sample::Index>(), select(&b"\"\n\r,1x[}<\xff"[..])), 0..4),
        step in 1..200_usize,
    ) {
        let mut bytes = write(&board, layout, Alphabet::STANDARD, ".").repeat(copies).replace('\n', "\r\n").into_bytes();
        damage.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
        let options = ReadOptions::default();
        prop_assert_eq!(outcome(Trickle(&bytes, step), &options), outcome(&bytes[..], &options));
    }
}
