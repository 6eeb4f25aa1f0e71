//! Pages, and what is on each.

use itertools::Itertools;
use sudoku_render::{Booklet, Paper};

use crate::entries::{answered, blank, boxes, small, small_solved};
use crate::read_pdf::Pdf;
use crate::read_svg;

/// How many boards are on each page, for blank puzzles of these sides.
fn boards_per_page(sides: &[usize], per_page: Option<usize>) -> Vec<usize> {
    let mut booklet = Booklet::new(sides.iter().map(|&side| blank(boxes(side)).with_caption("*")));
    if let Some(per_page) = per_page {
        booklet = booklet.with_per_page(per_page).unwrap();
    }
    let pages = Pdf::new(&booklet.to_pdf()).pages();
    assert_eq!(pages.len(), booklet.page_count());
    pages.iter().map(|page| page.iter().filter(|text| *text == "*").count()).collect()
}

#[test]
fn larger_boards_come_fewer_to_a_page() {
    assert_eq!(boards_per_page(&[4; 7], None), [6, 1]);
    assert_eq!(boards_per_page(&[9; 9], None), [4, 4, 1]);
    assert_eq!(boards_per_page(&[12; 3], None), [2, 1]);
    assert_eq!(boards_per_page(&[16; 2], None), [1, 1]);
    assert_eq!(boards_per_page(&[4, 6, 9, 25, 9, 12, 4], None), [3, 1, 2, 1]);
    assert_eq!(boards_per_page(&[], None), [0]);
}

#[test]
fn a_chosen_number_for_each_page_holds_for_every_size() {
    assert_eq!(boards_per_page(&[4, 25, 9, 16, 9, 9, 9], Some(3)), [3, 3, 1]);
    for refused in [0, Booklet::MAX_PER_PAGE + 1, usize::MAX] {
        let error = Booklet::new([]).with_per_page(refused).unwrap_err();
        assert_eq!(error.to_string(), format!("a page holds from 1 to 48 puzzles, not {refused}"));
    }
}

#[test]
fn answers_follow_the_puzzles_and_keep_their_numbers() {
    let entries = [small().with_caption("easy"), small_solved().with_caption("hard")];
    let booklet = Booklet::new(entries).with_title("Book").with_per_page(1).unwrap();
    let pages = Pdf::new(&booklet.to_pdf()).pages();
    let expected = [
        "Book 1 easy 1 2 3 4 1",
        "Book 2 hard 1 2 3 4 2",
        "Answers 2 hard 1 2 4 3 3 4 2 1 4 3 1 2 2 1 3 4 3",
    ];
    assert_eq!(pages.iter().map(|page| page.join(" ")).collect_vec(), expected);
}

#[test]
fn every_page_is_the_size_of_the_paper() {
    for (name, size) in [("A4", "[0 0 595.276 841.89]"), ("letter", "[0 0 612 792]")] {
        let booklet = Booklet::new([small_solved()]).with_paper(name.parse().unwrap());
        assert_eq!(Pdf::new(&booklet.to_pdf()).values("/MediaBox "), [size; 2]);
    }
}

#[test]
fn papers_parse_from_their_names() {
    for &paper in Paper::ALL {
        assert_eq!(paper.to_string().parse(), Ok(paper));
    }
    let error = "a3".parse::<Paper>().unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"there is no paper called "a3"; choose one of a4, letter, a5, 6x9"#
    );
}

#[test]
fn one_image_holds_every_puzzle_and_answer_apart() {
    let sides = [4, 9, 16, 6, 9, 25, 9];
    let elements = read_svg::elements(&Booklet::new(sides.map(answered)).to_svg());
    let frames = elements.iter().filter(|element| element.has("stroke", "#000000"));
    let tops = frames.map(|frame| frame.shapes().next().unwrap()).collect_vec();
    assert_eq!(tops.len(), 2 * sides.len());
    for (index, &[left, top, right, _]) in tops.iter().enumerate() {
        let side = right - left;
        assert!(right < elements[0].number("width") && top + side < elements[0].number("height"));
        assert!(tops[..index].iter().all(|other| other[2] < left || other[1] + side < top));
    }
}

#[test]
fn a_thousand_puzzles_and_answers_are_small_and_the_same_every_time() {
    let booklet = Booklet::new(vec![answered(9); 1000]);
    let pdf = booklet.to_pdf();
    assert_eq!(Pdf::new(&pdf).values("/Count "), [(250 + 84).to_string()]);
    assert!(pdf.len() < 1_500_000, "{} bytes", pdf.len());
    assert!(pdf == booklet.to_pdf());
}
