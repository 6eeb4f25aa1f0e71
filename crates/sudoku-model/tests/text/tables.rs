//! CSV and its kin.

use itertools::Itertools;

use crate::{A, assert_starts, read, read_column, rows};

#[test]
fn the_puzzle_column_is_found_by_content_and_then_by_name() {
    for text in [
        "solution,ID,Puzzle\n{FULL},1,{A}",
        "x;y;z\n1,5;{FULL};{A}",
        "puzzle\tgrid\n17\t{A}",
        "#,puzzle\n#1,{A}",
        "\"a, b\", quizzes \n\"x,y\", {A} ",
        "puzzle,prediction\n{A},{B}",
        "puzzle,other\n{A},{B}",
        "puzzle\n{A}",
    ] {
        assert_eq!(read(text), ["2: A"], "{text}");
    }
    assert_eq!(read("{FULL},{A}\n{FULL},{B}"), ["1: A", "2: B"]);
    assert_eq!(read("id,solution\n1,{FULL}"), ["2: FULL"]);
}

#[test]
fn two_columns_of_puzzles_need_a_choice() {
    let text = "easy,hard\n{A},{B}\n";
    let error = "error: line 1: \"easy\", \"hard\" could each be the puzzle; choose one with the column option";
    assert_eq!(read(text), [error]);
    assert_eq!(read_column(text, "HARD"), ["2: B"]);
    assert_eq!(read_column("{A},{B}\n", "2"), ["1: B"]);
    assert_starts(
        read("puzzle,question\n{A},{B}\n"),
        &["error: line 1: \"puzzle\", \"question\" could"],
    );
    assert_starts(read_column(text, "medium"), &["error: line 1: there is no column \"medium\""]);
}

#[test]
fn titles_empty_rows_and_a_repeated_header_are_not_records() {
    let text = "sep=,\nSudoku,,\nExported by,Ann,\n,,\nid,puzzle,note\n1,{A},\n,,\n\nid,puzzle,note\n2,{B},x";
    assert_eq!(read(text), ["6: A", "10: B"]);
}

#[test]
fn a_quoted_field_may_span_lines() {
    assert_eq!(read("note,puzzle\n\"one\r\n\"\"two\"\"\",{A}\nx,\"{B}\"\n"), ["2: A", "4: B"]);
    assert_eq!(read("puzzle,note\n{A},\"as in\n{B},too\"\n{B},\n"), ["2: A", "4: B"]);
    let grid = rows(A).concat();
    assert_eq!(read(&format!("id,puzzle\n1,\"{grid}\"\n2,{{B}}\n")), ["2: A", "12: B"]);
}

#[test]
fn a_stray_quote_spoils_only_its_own_row() {
    let open = "2: a quote opens in this row";
    assert_starts(
        read("puzzle,note\n{A},\"oops\n{B},fine\n{A},\"fine\"\n"),
        &[open, "3: B", "4: A"],
    );
    assert_starts(read("puzzle,note\n\"{A},oops\n{B},fine\n"), &[open, "3: B"]);
    assert_eq!(read("puzzle,note\n{A},5\" wide\n{B},6\" wide\n"), ["2: A", "3: B"]);
}

#[test]
fn a_column_or_field_of_regions_makes_a_jigsaw_of_any_side() {
    let (five, stripes) = ("1".to_owned() + &".".repeat(24), "aaaaabbbbbcccccdddddeeeee");
    let text = format!(
        "regions,puzzle\n{stripes},{five}\n,{{A}}\n,{five}\n{stripes},{{A}}\n{},{five}",
        stripes.replace('e', "a")
    );
    let expected = [
        &format!("2: {five}"),
        "3: A",
        "4: 25 cells, but a 5x5 board cannot be divided into boxes",
        "5: the rules in \"regions\" cannot be read: the regions are for 5x5 boards, not 9x9",
        "6: the rules in \"regions\" cannot be read: region A, which starts at r1c1, has 10 cells",
    ];
    assert_starts(read(&text), &expected);
    for text in [text, format!(r#"{{"puzzle": "{five}", "regions": "{stripes}"}}"#)] {
        let records =
            sudoku_model::text::read_all(crate::fill(&text).as_bytes(), &Default::default())
                .unwrap();
        assert_eq!(records[0].puzzle.clone().unwrap().regions.unwrap().to_string(), stripes);
    }
}

#[test]
fn a_solution_is_never_taken_for_a_damaged_puzzle() {
    let text = "puzzle,solution\noops,{FULL}\n,{FULL}\n{FULL}\n3.008E+78,{FULL}\n{B},{FULL}";
    let expected = [
        "2: \"oops\" is not a puzzle",
        "3: the puzzle is missing",
        "4: the row has 1 field, expected 2",
        "5: a spreadsheet wrote the puzzle as a number",
        "6: B",
    ];
    assert_starts(read(text), &expected);
    assert_starts(read("quizzes,solutions\n3.008E+78,4.73618E+80\n"), &["2: a spreadsheet wrote"]);
    assert_starts(read("3,008E+78;{FULL}\n"), &["1: a spreadsheet wrote"]);
}

#[test]
fn a_damaged_puzzle_is_not_replaced_by_another_column() {
    assert_eq!(read(&format!("puzzle,attempt\n{},{{B}}\n", &A[1..])), ["2: 80 cells, expected 81"]);
}

#[test]
fn a_row_that_starts_with_a_hash_is_a_record_if_it_looks_like_one() {
    assert_starts(
        read("puzzle,solution\n{A},\n#N/A,{FULL}\n#{B},\n"),
        &["2: A", "3: \"#N/A\" is not a puzzle"],
    );
    assert_starts(
        read("id,puzzle\n#1,{A}\n#2,\n# a note, in words\n"),
        &["2: A", "3: the puzzle is missing"],
    );
}

#[test]
fn a_column_for_each_cell_is_read_in_the_order_of_the_names() {
    let names: [fn(usize) -> String; 5] = [
        |cell| cell.to_string(),
        |cell| format!("cell_{}", cell + 1),
        |cell| format!("r{}c{}", cell / 9 + 1, cell % 9 + 1),
        |cell| format!("x{}y{}", cell % 9, cell / 9),
        |cell| format!("{}{}", char::from(b'A' + cell as u8 / 9), cell % 9 + 1),
    ];
    for (name, blank) in names.into_iter().cartesian_product(["0", ""]) {
        let cells =
            A.chars().enumerate().map(|(cell, c)| (name(cell), c.to_string().replace('.', blank)));
        let (header, row): (Vec<_>, Vec<_>) = cells.sorted().unzip();
        let (header, row) = (header.join(","), row.join(","));
        let text = format!("id,{header}\n7,{row}\n8,{}\n9,{row}", row.split_once(',').unwrap().1);
        assert_eq!(
            read(&text),
            ["2: A", "3: the row has 81 fields, expected 82", "4: A"],
            "{header}"
        );
    }
}
