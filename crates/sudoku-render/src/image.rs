//! Layouts for one image, which is as large as its contents need.

use crate::canvas::{Anchor, Point, Rect, Style};
use crate::figure::{Frame, Section};
use crate::note::note;
use crate::paragraph::Paragraph;
use crate::svg::Svg;
use crate::{Entry, board};

const MARGIN: f32 = 32.0;
const GAP: f32 = 32.0;
const HEADING: Style = Style::bold(26.0);
const NOTE: Style = Style::regular(12.5).anchored(Anchor::Start);
const LABEL_SIZE: f32 = 16.0;

/// One board, and nothing else unless it has constraints to explain.
pub(crate) fn of_entry(entry: &Entry) -> String {
    // Enough white to set the frame off from a dark page.
    const EDGE: f32 = 4.0;
    let (mut svg, width) = (Svg::default(), board_width(entry));
    let square = Rect::square(Point { x: EDGE, y: EDGE }, width);
    board::draw(&mut svg, square, entry, entry.solution.as_ref());
    let text = if entry.rules.constraints().is_empty() { String::new() } else { note(entry) };
    let (text, gap) =
        (Paragraph::new(&text, NOTE, width), if text.is_empty() { 0.0 } else { 2.0 * EDGE });
    text.draw(&mut svg, Point { x: EDGE, y: EDGE + width + gap });
    svg.finish(width + 2.0 * EDGE, width + 2.0 * EDGE + gap + text.height().ceil(), &entry.caption)
}

/// The sections one under another, each in about as many rows as columns.
pub(crate) fn of_sections(title: &str, sections: &[Section]) -> String {
    let most = sections.iter().map(|section| section.figures.len()).max().unwrap_or(0);
    let columns = most.saturating_sub(1).isqrt() + 1;
    let figures = sections.iter().flat_map(|section| &section.figures);
    let board = figures.map(|figure| board_width(figure.entry)).fold(280.0, f32::max);
    let width = columns as f32 * (board + GAP) - GAP;

    let (mut svg, mut y) = (Svg::default(), MARGIN);
    for Section { heading, figures, .. } in sections {
        if !heading.is_empty() {
            let heading = Paragraph::heading(heading, HEADING, width);
            heading.draw(&mut svg, Point { x: MARGIN, y });
            y += heading.height().ceil() + GAP / 2.0;
        }
        for row in figures.chunks(columns) {
            let frame = Frame::new(board, f32::INFINITY, LABEL_SIZE, row);
            for (column, figure) in row.iter().enumerate() {
                let x = MARGIN + column as f32 * (board + GAP);
                figure.draw(&mut svg, Point { x, y }, frame);
            }
            y += frame.height().ceil() + GAP;
        }
    }
    svg.finish(width + 2.0 * MARGIN, y, title)
}

/// A width that is legible on a screen, in whole pixels for each cell.
fn board_width(entry: &Entry) -> f32 {
    let side = entry.puzzle.side();
    let for_symbols =
        if entry.rules.constraints().is_empty() { (480 / side).clamp(28, 40) } else { 52 };
    let for_marks = if entry.puzzle.has_candidates() { 16 * side.isqrt() } else { 0 };
    (side * for_symbols.max(for_marks)) as f32
}
