//! The picture of one board.

use itertools::Itertools;
use sudoku_model::text::Alphabet;
use sudoku_model::{Board, Diagonal, Regions, Rules, Symbol, SymbolSet};
use sudoku_render::{Booklet, Entry};

use crate::entries::{answered, blank, boxes, counting, regions, small, small_solved};
use crate::read_svg::{self, Element};

/// A picture, measured in cells.
struct Picture {
    elements: Vec<Element>,
    side: usize,
}

impl Picture {
    fn of(entry: &Entry, side: usize) -> Self {
        Self { elements: read_svg::elements(&entry.to_svg()), side }
    }

    fn in_cells(&self, pixels: f32) -> f32 {
        let [left, _, right, _] = self.thickest().shapes().next().unwrap();
        (pixels - left) / (right - left) * self.side as f32
    }

    fn thickest(&self) -> &Element {
        let strokes = self.elements.iter().filter(|e| e.attributes.contains_key("stroke"));
        strokes
            .max_by(|a, b| a.number("stroke-width").total_cmp(&b.number("stroke-width")))
            .unwrap()
    }

    fn shapes(&self, path: &Element) -> Vec<[usize; 4]> {
        path.shapes().map(|shape| shape.map(|at| self.in_cells(at).round() as usize)).collect()
    }

    /// The thick lines: `_` under a cell and `|` beside it.
    fn borders(&self) -> Vec<String> {
        let mut rows = vec![vec![' '; 2 * self.side + 1]; self.side + 1];
        for [x1, y1, x2, y2] in self.shapes(self.thickest()) {
            (x1.min(x2)..x1.max(x2)).for_each(|x| rows[y1][2 * x + 1] = '_');
            (y1.min(y2)..y1.max(y2)).for_each(|y| rows[y + 1][2 * x1] = '|');
        }
        rows.iter().map(String::from_iter).collect()
    }

    fn all_shapes(&self, is_wanted: impl Fn(&Element) -> bool) -> Vec<[usize; 4]> {
        let paths = self.elements.iter().filter(|e| e.name == "path" && is_wanted(e));
        paths.flat_map(|path| self.shapes(path)).collect()
    }

    /// The text in each cell, with `.` for none and a space between rows.
    fn cells(&self, is_wanted: impl Fn(&Element) -> bool) -> String {
        let mut rows = vec![vec![String::new(); self.side]; self.side];
        for text in self.elements.iter().filter(|e| e.name == "text" && is_wanted(e)) {
            let [row, column] = ["y", "x"].map(|axis| self.in_cells(text.number(axis)) as usize);
            rows[row][column] += &text.text;
        }
        let row =
            |row: &Vec<String>| row.iter().map(|c| if c.is_empty() { "." } else { c }).join("");
        rows.iter().map(row).join(" ")
    }
}

fn note(entry: Entry) -> String {
    let svg = Booklet::new([entry]).with_title("Title").to_svg();
    let is_note = |text: &Element| text.has("text-anchor", "start") && text.text.len() > 3;
    read_svg::all("text", &svg).into_iter().filter(is_note).map(|text| text.text).join(" ")
}

#[test]
fn thick_borders_run_round_boxes_of_two_rows_by_three_columns() {
    let expected = [
        " _ _ _ _ _ _ ",
        "|     |     |",
        "|_ _ _|_ _ _|",
        "|     |     |",
        "|_ _ _|_ _ _|",
        "|     |     |",
        "|_ _ _|_ _ _|",
    ];
    assert_eq!(Picture::of(&blank(boxes(6)), 6).borders(), expected);
}

#[test]
fn thick_borders_run_round_jigsaw_regions() {
    let entry = blank(Rules::jigsaw(&regions("aaab acbb ccdb cddd")).unwrap());
    #[rustfmt::skip]
    let expected = [
        " _ _ _ _ ",
        "|  _ _| |",
        "|_| |_  |",
        "|  _| |_|",
        "|_|_ _ _|",
    ];
    assert_eq!(Picture::of(&entry, 4).borders(), expected);
    assert_eq!(note(entry), "Each outlined region holds every symbol once.");
}

#[test]
fn a_latin_square_has_no_thick_line_but_its_frame() {
    let entry = blank(Rules::new(sudoku_model::Shape::new(1, 5).unwrap()));
    assert_eq!(Picture::of(&entry, 5).thickest().shapes().count(), 4);
}

#[test]
fn only_the_diagonals_in_the_rules_are_marked() {
    let slanted = |rules| {
        let lines = Picture::of(&blank(rules), 9).all_shapes(|_| true);
        lines.into_iter().filter(|[x1, y1, x2, y2]| x1 != x2 && y1 != y2).collect_vec()
    };
    assert!(slanted(boxes(9)).is_empty());
    assert_eq!(slanted(boxes(9).with_diagonal(Diagonal::Anti)), [[9, 0, 0, 9]]);
    assert_eq!(slanted(boxes(9).with_diagonals()), [[0, 0, 9, 9], [9, 0, 0, 9]]);
}

#[test]
fn windoku_has_four_shaded_windows() {
    let entry = blank(boxes(9).with_extra_regions(&Regions::windoku(9).unwrap()).unwrap());
    let picture = Picture::of(&entry, 9);
    let lines = [1, 2, 3, 5, 6, 7];
    let windows = lines.iter().cartesian_product(lines).map(|(&y, x)| [x, y, x + 1, y + 1]);
    assert_eq!(picture.all_shapes(|path| !path.has("fill", "none")), windows.collect_vec());
    assert!(read_svg::texts(&entry.to_svg()).is_empty());
    assert_eq!(note(entry), "Each shaded region holds every symbol once.");
}

#[test]
fn regions_that_run_together_or_fall_apart_are_lettered() {
    let letters = |rules| Picture::of(&blank(rules), 4).cells(|_| true);
    let extra = |layout| boxes(4).with_extra_regions(&regions(layout)).unwrap();
    assert_eq!(letters(extra("aa.. aabb ..bb ....")), "aa.. aabb ..bb ....");
    assert_eq!(letters(extra("a..a .... .... a..a")), ".... .... .... ....");
    let jigsaw = Rules::jigsaw(&regions("abba abba ccdd ccdd")).unwrap();
    assert_eq!(letters(jigsaw), "a..a a..a .... ....");
}

#[test]
fn givens_are_bold_and_answers_are_not() {
    let picture = Picture::of(&small_solved(), 4);
    assert_eq!(picture.cells(|text| text.has("font-weight", "bold")), "1... ..2. .3.. ...4");
    assert_eq!(picture.cells(|text| !text.has("font-weight", "bold")), ".243 34.1 4.12 213.");
}

#[test]
fn pencil_marks_are_small_and_in_their_cells() {
    let set = |digits: &str| digits.bytes().filter_map(|d| Symbol::new(d - b'0')).collect();
    let mut sets: Vec<SymbolSet> = vec![set("1"); 16];
    (sets[1], sets[14]) = (set("24"), set("134"));
    let entry = Entry::new(Board::from_candidates(&sets).unwrap(), boxes(4)).unwrap();
    let marks = Picture::of(&entry, 4).cells(|text| text.number("font-size") < 12.0);
    assert_eq!(marks, ".24.. .... .... ..134.");
}

#[test]
fn symbols_are_spelled_in_the_alphabet_or_as_numbers_if_it_is_short() {
    let first_row = |side, alphabet| {
        read_svg::texts(&answered(side).with_alphabet(alphabet).to_svg())[..side].join(" ")
    };
    assert_eq!(first_row(12, Alphabet::STANDARD), "1 2 3 4 5 6 7 8 9 A B C");
    assert_eq!(first_row(12, "0-11".parse().unwrap()), (0..12).join(" "));
    assert_eq!(first_row(4, "WORD".parse().unwrap()), "W O R D");
    assert_eq!(first_row(6, "WORD".parse().unwrap()), "1 2 3 4 5 6");
    assert_eq!(first_row(36, Alphabet::STANDARD), (1..=36).join(" "));
    assert_eq!(first_row(128, Alphabet::STANDARD), (1..=128).join(" "));
}

#[test]
fn a_note_lists_symbols_that_a_player_would_not_expect() {
    let listed =
        |side, alphabet: &str| note(blank(boxes(side)).with_alphabet(alphabet.parse().unwrap()));
    assert_eq!(listed(9, "1-9"), "");
    assert_eq!(listed(16, "1-16"), "");
    assert_eq!(listed(16, "0-F"), "Use 0–9, A–F.");
    assert_eq!(listed(4, "WORD"), "Use W, O, R, D.");
}

#[test]
fn a_lone_puzzle_is_a_tight_picture_that_can_share_a_web_page() {
    let svg = Booklet::new([small().with_caption("easy")]).to_svg();
    let picture = Picture { elements: read_svg::elements(&svg), side: 4 };
    for length in ["width", "height"] {
        assert!(picture.in_cells(picture.elements[0].number(length)) < 4.2);
    }
    for element in &picture.elements {
        assert!(["svg", "title", "rect", "path", "text"].contains(&&*element.name));
        assert!(["id", "class", "href"].iter().all(|&key| !element.attributes.contains_key(key)));
    }
    assert!(read_svg::all("rect", &svg)[0].has("fill", "#ffffff"));
}

#[test]
fn boards_of_the_wrong_size_are_refused() {
    assert!(Entry::new(counting(6), boxes(9)).is_err());
    assert!(small().with_solution(counting(9)).is_err());
}
