//! A row on each line.

use itertools::Itertools;

use crate::{A, B, assert_starts, read, rows};

/// Three grids, A B A, each drawn by `draw` from its rows; B after `damage` to its rows.
fn three(draw: impl Fn(Vec<String>) -> String, damage: impl Fn(&mut Vec<String>)) -> Vec<String> {
    let mut damaged = rows(B);
    damage(&mut damaged);
    let records = read(&[rows(A), damaged, rows(A)].map(draw).concat());
    records.iter().map(|record| record.split_once(": ").unwrap().1.to_owned()).collect()
}

fn banded(rows: &[String], between: &str) -> String {
    [&rows[..3], &rows[3..rows.len() - 3], &rows[rows.len() - 3..]].map(<[_]>::concat).join(between)
}

#[test]
fn a_damaged_grid_never_shifts_or_swallows_the_next() {
    let drawings: [fn(Vec<String>) -> String; 6] = [
        |rows| format!("Grid 07\n{}", rows.concat()),
        |rows| format!("1007\n{}", rows.concat()),
        |rows| rows.concat() + "\n",
        |rows| banded(&rows, "\n") + "\n",
        |rows| banded(&rows, "---+---+---\n") + "\n",
        |rows| format!("+-----+\n{}+-----+\n", banded(&rows, "+-----+\n")),
    ];
    for (style, draw) in drawings.into_iter().enumerate() {
        assert_eq!(three(draw, |_| {}), ["A", "B", "A"], "{style}");
        let with = |damage: fn(&mut Vec<String>)| {
            let [first, damaged, last] =
                three(draw, damage).try_into().unwrap_or_else(|r| panic!("{style}: {r:?}"));
            assert_eq!([first, last], ["A", "A"], "{style}");
            damaged
        };
        assert_eq!(with(|rows| _ = rows.remove(4)), "the grid has 8 rows, expected 9");
        assert_eq!(
            with(|rows| rows.insert(4, rows[4].clone())),
            "the grid has 10 rows, expected 9"
        );
        assert_eq!(with(|rows| _ = rows[4].remove(0)), "row 5 of the grid has 8 cells, expected 9");
        assert!(with(|rows| rows[4].replace_range(..1, "?")).starts_with("r5c1 holds '?'"));
    }
}

#[test]
fn grids_with_nothing_between_them_are_told_apart_by_their_clashes() {
    assert_eq!(three(|rows| rows.concat(), |_| {}), ["A", "B", "A"]);
    assert_eq!(
        three(|rows| rows.concat(), |rows| _ = rows.remove(0)),
        ["A", "the grid has 8 rows, expected 9", "A"]
    );
}

#[test]
fn grids_whose_bounds_cannot_be_told_are_refused() {
    let sparse = "1........\n".to_owned() + &".........\n".repeat(16);
    assert_starts(read(&sparse), &["1: a grid near here has a missing", "10: a grid near here"]);
}

#[test]
fn a_row_of_garbage_makes_one_malformed_grid() {
    let records = three(|rows| rows.concat() + "\n", |rows| rows[4] = "unreadable\n".into());
    assert_eq!(records, ["A", "the grid has 8 rows, expected 9", "A"]);
}

#[test]
fn a_grid_is_read_however_it_is_drawn() {
    let draw = |row: &dyn Fn(usize, Vec<String>) -> String| {
        let cells = |row: &String| row.trim().chars().map(String::from).collect_vec();
        rows(A)
            .iter()
            .map(cells)
            .enumerate()
            .map(|(index, cells)| row(index, cells) + "\n")
            .join("")
    };
    let boxed =
        |cells: Vec<String>, bar: &str| cells.chunks(3).map(|part| part.join(" ")).join(bar);
    let rule =
        |index: usize, rule: &str| if index % 3 == 2 { format!("\n{rule}") } else { String::new() };
    let drawings = [
        draw(&|i, cells| {
            format!("│ {} │{}", boxed(cells, " │ "), rule(i, "├───────┼───────┼───────┤"))
        }),
        draw(&|i, cells| boxed(cells, " | ") + &rule(i, "- - - - - - - - - - -")),
        draw(&|i, cells| cells.concat() + &rule(i, "---------")),
        draw(&|_, cells| cells.join(" ").replace('.', "-")),
        draw(&|_, cells| cells.join(",").replace('.', "")),
        draw(&|_, cells| format!(",{},", cells.join(",")).replace('.', "")),
        draw(&|_, cells| cells.join("\t").replace('.', "0") + "\t"),
        draw(&|_, cells| format!("[{}],", cells.join(", ")).replace('.', "0")),
        draw(&|i, cells| {
            format!("{}[{}]", if i == 0 { "[" } else { " " }, cells.join(" ")).replace('.', "0")
        }),
        draw(&|_, cells| format!("> {}\n", cells.join("\u{a0}"))),
        "    1 2 3   4 5 6   7 8 9\n".to_owned()
            + &draw(&|i, cells| format!("r{} | {} |", i + 1, boxed(cells, " | "))),
        ",1,2,3,4,5,6,7,8,9\n".to_owned()
            + &draw(&|i, cells| format!("{},{}", i + 1, cells.join(",").replace('.', ""))),
        ",0,1,2,3,4,5,6,7,8\n".to_owned()
            + &draw(&|i, cells| format!("{i},{}", cells.join(",").replace('.', ""))),
        draw(&|i, cells| format!("{0} {1} {0}", char::from(b'A' + i as u8), cells.join(" "))),
        "C1 C2 C3 C4 C5 C6 C7 C8 C9\n".to_owned()
            + &draw(&|i, cells| format!("R{} {}", i + 1, boxed(cells, " | "))),
        draw(&|i, cells| format!("Row {}: {}", i + 1, cells.join(" "))),
        draw(&|i, cells| format!("| **{}** | {} |", i + 1, cells.join(" | "))),
        draw(&|_, cells| cells.join(" ").replace('.', "NaN")),
        draw(&|_, cells| format!("[{}],", cells.join(", ")).replace('.', "None")),
        draw(&|_, cells| cells.iter().map(|it| it.replace('.', "0") + ".000000e+00").join(" ")),
        format!(
            "array([{}], dtype=uint8)",
            A.replace('.', "0")
                .chars()
                .chunks(22)
                .into_iter()
                .map(|mut it| it.join(", "))
                .join(",\n  ")
        ),
        rows(A).concat() + "\nI004\nE03002\n",
        "0,1,2,3,4,5,6,7,8\n".to_owned() + &draw(&|_, cells| cells.join(",").replace('.', "0")),
        "| | | | | | | | | |\n|-|-|-|-|-|-|-|-|-|\n".to_owned()
            + &draw(&|_, cells| format!("| {} |", cells.join(" | ")).replace('.', " ")),
        format!(
            "Can anyone solve this? I tried 3 times.\n[code]\n{}[/code]\nED=2.3/1.2\n",
            rows(A).concat()
        ),
        format!("2024-12-25\n{}2.3\n", rows(A).concat()),
        format!("[code]{}[/code]", rows(A).concat().trim()).replace('.', "·"),
        draw(&|_, cells| format!("│ {} │", cells.join(" │ ")).replace('.', " ")),
        ",,,,,,,,,\n".to_owned()
            + &draw(&|_, cells| format!(",{}", cells.join(",")).replace('.', "")),
        "board = [".to_owned()
            + &draw(&|_, cells| format!("[{}],", cells.join(", ")).replace('.', "0")),
        draw(&|_, cells| {
            format!(" [{}.]", cells.join(". ").replace("..", "0.")).replace("..]", "0.]")
        }),
    ];
    for drawing in drawings {
        let records = read(&drawing);
        assert!(records.len() == 1 && records[0].ends_with(": A"), "{drawing}{records:?}");
    }
}

#[test]
fn lines_and_grids_of_several_sizes_may_be_mixed() {
    let small = "1.3..4..2..3..2.";
    let text =
        format!("{{B}}\n{}\n{}\n{small}\n{}\n", rows(A).concat(), rows(small).concat(), &B[1..]);
    let expected = [
        "1: B",
        "2: A",
        &format!("12: {small}"),
        &format!("17: {small}"),
        "18: 80 cells, expected 81",
    ];
    assert_eq!(read(&text), expected);
}

#[test]
fn sixteen_small_puzzles_are_not_one_large_grid() {
    assert_eq!(read(&"1.3..4..2..3..2.\n".repeat(16)).len(), 16);
    let sparse = "1...............\n".to_owned() + &"................\n".repeat(15);
    assert_eq!(read(&sparse), [format!("1: {}", sparse.replace('\n', ""))]);
    let short = "1.3..G..A..9..C.\n".repeat(15);
    assert_eq!(read(&short), ["1: the grid has 15 rows, expected 16"]);
}

#[test]
fn a_long_file_of_grids_is_read_whole() {
    for between in ["", "\n", "Next\n"] {
        let records =
            read(&[rows(A).concat(), rows(B).concat(), String::new()].join(between).repeat(1200));
        assert!(
            records.iter().map(|record| &record[record.len() - 2..]).eq([" A", " B"].repeat(1200))
        );
    }
}

#[test]
fn empty_rows_may_part_a_spreadsheets_grids_and_be_rows_in_them() {
    let draw = |rows: Vec<String>| {
        rows.iter().map(|row| row.trim().chars().join(",").replace('.', "") + "\n").join("")
            + ",,,,,,,,\n"
    };
    assert_eq!(three(draw, |_| {}), ["A", "B", "A"]);
    assert_eq!(
        three(draw, |rows| _ = rows.remove(2)),
        ["A", "the grid has 8 rows, expected 9", "A"]
    );
    let blanked = format!("{}.........{}", &B[..36], &B[45..]);
    assert_eq!(three(draw, |rows| rows[4] = ".........".into()), ["A", &blanked, "A"]);
}

#[test]
fn a_tab_before_each_row_of_numbers_makes_no_table() {
    let row = |r: usize| format!("\t{}\n", (0..16).map(|c| (r * 4 + r / 4 + c) % 16 + 1).join(" "));
    assert_starts(read(&(0..16).map(row).join("")), &["1: 1,2,3,4,5,6,7,8,9,10,"]);
}

#[test]
fn grids_may_come_after_any_number_of_lines() {
    for grids in [1, 2000, 50_000] {
        let grid = format!("Next\n{}", rows(B).concat());
        let records = read(&format!("{}{}{{A}}", "{A}\n".repeat(1500), grid.repeat(grids)));
        let boards = records.iter().map(|record| record.split_once(": ").unwrap().1);
        assert_eq!(boards.dedup_with_count().collect_vec(), [(1500, "A"), (grids, "B"), (1, "A")]);
    }
}

#[test]
fn an_array_with_its_middle_left_out_is_one_malformed_record() {
    let text =
        format!("[{} ...\n{}]", "[0 0 3 ... 6 0 0]\n".repeat(3), " [0 0 3 ... 6 0 0]\n".repeat(3));
    assert_starts(read(&text), &["1: this is an array that was printed with"]);
}

#[test]
fn the_givens_in_a_large_grids_first_row_are_not_the_names_of_cells() {
    // Sixteen different numbers could name the cells of a 4x4 board.
    for (side, blank, separator) in [(64, "-1", "\t"), (36, "", ","), (25, ".", ";")] {
        let cell = |row: usize, column: usize| match (row, column) {
            (0, ..16) => (column * 7 % side + 1).to_string(),
            (1.., _) if column == row => side.to_string(),
            _ => blank.to_owned(),
        };
        let row =
            |row| (0..side).map(|column| cell(row, column)).collect::<Vec<_>>().join(separator);
        let text = (0..side).map(row).collect::<Vec<_>>().join("\n");
        let records = sudoku_model::text::read_all(text.as_bytes(), &Default::default()).unwrap();
        let sides = records.into_iter().map(|record| record.puzzle.map(|it| it.board.side()));
        assert_eq!(sides.collect::<Vec<_>>(), [Ok(side)]);
    }
}
