//! Any bytes through every reader: no panic, records in order, and each board reads back equal.
#![no_main]

use sudoku_model::Board;
use sudoku_model::text::{Layout, ReadOptions, read_all};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length picks a layout to force, so that any sample file serves as a seed.
    let mut forced = ReadOptions::default();
    forced.layout = Some(Layout::ALL[bytes.len() % Layout::ALL.len()]);
    forced.column = bytes.len().is_multiple_of(7).then(|| "puzzle".to_owned());
    forced.alphabet = "0-F".parse().ok().filter(|_| bytes.len().is_multiple_of(5));
    forced.blanks = if bytes.len().is_multiple_of(11) { "#x " } else { "" }.to_owned();
    for options in [ReadOptions::default(), forced] {
        let Ok(records) = read_all(bytes, &options) else { continue };
        assert!(records.is_sorted_by_key(|record| record.line));
        for record in records {
            match record.puzzle {
                Ok(puzzle) => {
                    assert_eq!(puzzle.board.to_string().parse::<Board>(), Ok(puzzle.board))
                }
                Err(malformed) => assert!(!malformed.to_string().contains(char::is_control)),
            }
        }
    }
});
