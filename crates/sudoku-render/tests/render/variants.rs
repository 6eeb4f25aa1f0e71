//! The marks of variant rules, and their sentences.

use itertools::Itertools;
use sudoku_model::text::read_one;
use sudoku_render::{Booklet, Entry};

use crate::read_pdf::Pdf;
use crate::read_svg;

fn entry(items: &str) -> Entry {
    let puzzle = read_one(&format!(".Shape~6x6{items}"), &Default::default()).unwrap();
    Entry::new(puzzle.board, puzzle.rules.unwrap().rules(6).unwrap()).unwrap()
}

fn words(items: &str) -> String {
    read_svg::texts(&entry(items).to_svg()).join(" ")
}

#[test]
fn a_cage_is_one_dashed_outline_with_its_sum() {
    let svg = entry(".Cage~7~R1C1~R1C2~R2C1.Cage~11~R5C5~R6C5").to_svg();
    let dashed = read_svg::all("path", &svg)
        .into_iter()
        .filter(|it| it.attributes.contains_key("stroke-dasharray"));
    // An L has six corners, and a domino four.
    assert_eq!(dashed.map(|it| it.attributes["d"].matches('L').count()).collect_vec(), [6, 4]);
    assert_eq!(
        read_svg::texts(&svg).join(" "),
        "7 11 Digits in a dashed cage differ, and add up to the number in its corner."
    );
}

#[test]
fn each_rule_gets_one_sentence() {
    let text = words(".Thermo~R1C1~R1C2.Thermo~R3C1~R3C2.WhiteDot~R5C1~R5C2.AntiKing");
    let expected = "Digits on a thermometer rise from its bulb. Digits on either side of a white dot differ by 1. \
                    Digits a king’s move apart differ.";
    assert_eq!(text, expected);
}

#[test]
fn lines_of_several_rules_have_letters_for_a_page_with_no_colour() {
    assert!(words(".Renban~R1C1~R1C2").starts_with("Digits on a purple line are"));
    let text = words(".Renban~R1C1~R1C2.Whisper~3~R3C1~R3C2.Whisper~4~R5C1~R5C2");
    assert!(text.starts_with("A B C Digits on a purple line (A)"), "{text}");
    assert!(
        text.contains("(B) differ from one to the next by 3")
            && text.contains("(C) differ from one to the next by 4")
    );
}

#[test]
fn a_rule_that_would_be_misread_as_a_picture_has_its_cells_named() {
    assert_eq!(words(".Cage~7~R1C1~R3C3"), "Digits in r1c1 r3c3 differ, and add up to 7.");
    assert_eq!(words(".Thermo~R1C1~R1C3"), "Digits in r1c1 r1c3 rise from the first.");
}

#[test]
fn clues_outside_the_grid_stay_in_the_picture_and_apart() {
    let svg = entry(".Sandwich~5~R1.XSum~R1~9~7.Skyscraper~C6~2~3.LittleKiller~9~R6C4").to_svg();
    let width = read_svg::elements(&svg)[0].number("width");
    let clues = read_svg::all("text", &svg).into_iter().filter(|it| it.text.len() == 1);
    let places = clues.map(|it| (it.number("x"), it.number("y"))).collect_vec();
    assert!(
        places.len() == 6 && places.iter().all(|&(x, y)| x.min(y) > 10.0 && x.max(y) < width),
        "{places:?}"
    );
    assert!(places.iter().array_combinations().all(|[a, b]| (a.0 - b.0).hypot(a.1 - b.1) > 20.0));
}

#[test]
fn a_book_mixes_rules_and_has_fewer_to_a_page() {
    let entries = [".Cage~7~R1C1~R1C2", ".Arrow~R1C1~R1C2~R1C3"].repeat(3).into_iter().map(entry);
    let booklet = Booklet::new(entries);
    assert_eq!(booklet.page_count(), 1);
    for (name, size) in [("A5", "[0 0 419.528 595.276]"), ("6x9", "[0 0 432 648]")] {
        let bytes = booklet.clone().with_paper(name.parse().unwrap()).to_pdf();
        let pdf = Pdf::new(&bytes);
        assert_eq!(pdf.values("/MediaBox "), [size; 3]);
        assert!(
            ["dashed cage", "along an arrow"]
                .iter()
                .all(|it| pdf.pages()[0].join(" ").contains(it))
        );
    }
}
