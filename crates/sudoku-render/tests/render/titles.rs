//! A title stays text, whatever it contains.

use proptest::prelude::*;
use sudoku_render::Booklet;

use crate::entries::{blank, boxes};
use crate::read_pdf::Pdf;
use crate::read_svg;

fn titled(title: &str) -> Booklet {
    Booklet::new([]).with_title(title)
}

#[test]
fn markup_and_foreign_scripts_come_back_as_they_went_in() {
    let titles = [
        "</svg><script>",
        "&amp; & ]]> <!-- \"'",
        r") Tj (a\) \n \",
        "Café Ελληνικά Судоку",
        "数独 스도쿠 😀🧩",
    ];
    for title in titles {
        let (svg, pdf) = (titled(title).to_svg(), Pdf::new(&titled(title).to_pdf()));
        assert_eq!(read_svg::texts(&svg), [title]);
        assert_eq!(read_svg::all("title", &svg)[0].text, title);
        assert_eq!(pdf.pages(), [[title, "1"]]);
        assert_eq!(pdf.title(), title);
    }
}

#[test]
fn control_characters_become_spaces() {
    let booklet = titled("\0one\r\n\ttwo\u{1b}\u{85}\u{ffff}three ");
    assert_eq!(read_svg::texts(&booklet.to_svg()), ["one two three"]);
    assert_eq!(Pdf::new(&booklet.to_pdf()).title(), "one two three");
}

#[test]
fn a_long_title_loses_nothing() {
    for (title, joint) in [(["word"; 400].join(" "), " "), ("W".repeat(20_000), "")] {
        assert_eq!(read_svg::texts(&titled(&title).to_svg()).join(joint), title);
        let page = Pdf::new(&titled(&title).to_pdf()).pages().remove(0);
        assert_eq!(page[..page.len() - 1].join(joint), title);
    }
}

#[test]
fn hebrew_is_drawn_from_right_to_left() {
    assert_eq!(Pdf::new(&titled("אב (גד) 12").to_pdf()).pages()[0][0], "12 (דג) בא");
}

#[test]
fn the_characters_that_cannot_be_drawn_are_reported_once() {
    let booklet = Booklet::new([blank(boxes(4)).with_caption("难 数")]).with_title("é 数独数 Ж س");
    assert_eq!(booklet.missing_characters(), ['数', '独', 'س', '难']);
    assert_eq!(titled("Café Ελληνικά Судоку ★").missing_characters(), []);
}

#[test]
fn a_title_may_have_more_kinds_of_character_than_a_font_has_codes() {
    let title: String = ('\u{20000}'..'\u{31000}').collect();
    let booklet = Booklet::new([blank(boxes(4))]).with_title(&title);
    assert_eq!(Pdf::new(&booklet.to_pdf()).title(), title);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn any_title_and_caption_make_well_formed_files(
        text in prop::collection::vec(any::<char>(), 0..200).prop_map(String::from_iter),
    ) {
        let booklet = Booklet::new([blank(boxes(4)).with_caption(&text)]).with_title(&text);
        for element in read_svg::elements(&booklet.to_svg()) {
            prop_assert!(["svg", "title", "rect", "path", "text"].contains(&&*element.name));
        }
        prop_assert_eq!(Pdf::new(&booklet.to_pdf()).pages().len(), 1);
    }
}
