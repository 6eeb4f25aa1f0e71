//! The answer in what a language model wrote.

use itertools::Itertools;
use sudoku_model::text::{FieldReader, ReadOptions};

use crate::{A, FULL, fill};

/// A wrong grid.
const DRAFT: &str =
    "743618259862459371195372864251834796634927518987561432526143987348796125719285643";

fn answer_of_side(response: &str, side: usize) -> Option<String> {
    let reader = FieldReader::new(&ReadOptions::default(), [""]);
    reader.read_answer(response, side).ok().map(|puzzle| puzzle.board.to_string())
}

fn answer(response: &str) -> Option<String> {
    answer_of_side(&fill(response).replace("{DRAFT}", DRAFT), 9)
}

/// The rows of a board, each put into a template that has `#` for its number and `@` for its cells.
fn rows(board: &str, template: &str, between_cells: &str) -> String {
    let row = |(at, cells): (usize, &[u8])| {
        let cells = cells.iter().map(|&cell| char::from(cell)).join(between_cells);
        template.replace('#', &(at + 1).to_string()).replace('@', &cells)
    };
    board.as_bytes().chunks(9).enumerate().map(row).collect()
}

fn layouts(board: &str) -> Vec<String> {
    let band = |row: usize| if row % 3 == 2 { "\n------+-------+------\n" } else { "\n" };
    let boxed = |row: &[u8]| {
        row.chunks(3).map(|part| part.iter().map(|&it| char::from(it)).join(" ")).join(" | ")
    };
    let html = rows(board, "<tr><td>@</td></tr>", "</td><td>");
    let pretty = rows(board, "  [\n    @\n  ],\n", ",\n    ");
    vec![
        board.into(),
        format!("**{board}**"),
        format!("`{board}`."),
        rows(board, "@\n", ""),
        rows(board, "@ ", ""),
        rows(board, "@\n\n", " "),
        rows(board, "Row #: @\n", ", "),
        rows(board, "- **Row #:** @ (no repeats)\n", " "),
        rows(board, "#. @\n", " "),
        rows(board, "R#: [@]\n", ","),
        format!("  | 1 2 3 4 5 6 7 8 9\n--+---\n{}", rows(board, "# | @\n", " ")),
        format!("|   | C1 | C2 |\n|---|:--:|\n{}", rows(board, "| **R#** | @ |\n", " | ")),
        format!(
            "```\n{}```",
            board.as_bytes().chunks(9).enumerate().map(|(at, row)| boxed(row) + band(at)).join("")
        ),
        format!("┌───┬───┐\n{}└───┴───┘", rows(board, "│ @ │\n", " │ ")),
        format!(
            "$$\\begin{{array}}{{|ccc|ccc|ccc|}}\n\\hline\n{}\\end{{array}}$$",
            rows(board, "@ \\\\ \\hline\n", " & ")
        ),
        format!(
            "\\begin{{bmatrix}}{}\\end{{bmatrix}}",
            rows(board, "\\mathbf{@}\\\\[2pt]", "}&\\color{red}{")
        ),
        format!("<table>{html}</table>"),
        format!("[{}]", rows(board, "[@], ", ", ")),
        format!("[\n{pretty}]"),
        rows(board, "@\\n", " "),
    ]
}

#[test]
fn the_last_board_is_found_in_any_layout_whatever_stands_around_it() {
    for (full, draft) in layouts(FULL).into_iter().zip(layouts(DRAFT)) {
        for response in [
            full.clone(),
            format!("Here is the solution:\n{full}\nAll 9 rows hold 1-9."),
            format!(
                "The puzzle:\n{}\nFirst try:\n{draft}\nNo, better:\n{full}",
                rows(A, "@\n", " ")
            ),
            format!("Sure.\n<ANSWER>\n{full}</ANSWER>\nAn earlier try was\n{draft}"),
            format!("<answer>{draft}</answer> Wait.\n\\boxed{{{full}}}"),
            format!("Cut off: <answer>\n{full}"),
        ] {
            assert_eq!(answer(&response).as_deref(), Some(FULL), "{response}");
        }
    }
}

#[test]
fn the_place_decides_and_never_the_merit() {
    let (grid, columns) = (rows(FULL, "@\n", " "), rows(DRAFT, "Column #: @\n", " "));
    for (response, expected) in [
        ("{FULL} or rather {DRAFT}.".into(), Some(DRAFT)),
        ("<answer>{FULL}</answer> <answer>{DRAFT}</answer>".into(), Some(DRAFT)),
        (r#"{"puzzle": "{A}", "solution": "{FULL}", "check": "{DRAFT}"}"#.into(), Some(FULL)),
        (
            "<answer>{FULL}</answer> I used <answer></answer> tags, as in <answer>.".into(),
            Some(FULL),
        ),
        ("So r1c1 is \\boxed{4}, which gives {FULL}".into(), Some(FULL)),
        (format!("{grid}\n{}", rows(DRAFT, "@\n", " ")), Some(DRAFT)),
        (format!("{grid}\n{}", &rows(DRAFT, "@\n", " ")[..54]), Some(FULL)),
        (format!("{grid}To check:\n{columns}"), Some(FULL)),
        (format!("{grid}To check:\n{}", "Row: 1,2,3,4,5,6,7,8,9 ok\n".repeat(9)), Some(FULL)),
        ("{FULL} <answer>There is no solution.</answer>".into(), None),
        (format!("{FULL} Sorry: <answer>{}</answer>", &FULL[1..]), None),
        (format!("{FULL} Sorry: {}", &FULL[1..]), None),
        (format!("{FULL}\nSorry:\n{}", &grid[2..]), None),
        ("I cannot solve this one.".into(), None),
    ] {
        assert_eq!(answer(&response).as_deref(), expected, "{response}");
    }
}

#[test]
fn other_sizes_are_read_in_letters_and_in_numbers() {
    assert_eq!(
        answer_of_side("It is\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1.", 4).unwrap(),
        "1234341221434321"
    );
    let value = |cell: u32| (cell / 16 % 4 * 4 + cell / 64 + cell) % 16 + 1;
    let letter = |cell| char::from_digit(value(cell), 17).unwrap().to_ascii_uppercase();
    let line: String = (0..256).map(letter).collect();
    let grid = |cell: &dyn Fn(u32) -> String| {
        (0..16).map(|row| (0..16).map(|at| cell(16 * row + at)).join(" ")).join("\n")
    };
    for board in
        [line.clone(), grid(&|cell| letter(cell).into()), grid(&|cell| value(cell).to_string())]
    {
        let response = format!("I found a grid:\n{board}\nA check shows no clash.");
        assert_eq!(answer_of_side(&response, 16), Some(line.clone()), "{response}");
    }
}

/// With time that grew by the square, any one of these would take hours.
#[test]
fn a_megabyte_of_markers_or_rows_does_not_hide_the_answer() {
    for filler in [
        "<answer>",
        "\\boxed{",
        "\"answer\":[",
        "1 2 3 4 5 6 7 9 8\n\n",
        "<td ",
        "\\begin{",
        "1\n\n",
        "</",
        "' ",
    ] {
        let response =
            format!("{}\nSo:\n<answer>{FULL}</answer>", filler.repeat((1 << 20) / filler.len()));
        assert_eq!(answer(&response).as_deref(), Some(FULL));
        assert_ne!(answer(&response[..1 << 19]).as_deref(), Some(FULL));
    }
}
