//! A report as a chart: for each race, a bar for each result, the fastest on top.

use std::error::Error;

use itertools::Itertools;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::format::{amount, heading, method, planted, ratio, status, time};
use super::{Race, Report, Standing, Status};

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn Error>>;

const MARGIN: i32 = 16;
const ROW: i32 = 24;
const LONGEST_BAR: i32 = 400;
/// Room for the figures after the longest bar.
const FIGURES: i32 = 320;
/// About how wide a character is. The viewer chooses the font, so it cannot be measured.
const CHARACTER: i32 = 8;

const INK: RGBColor = RGBColor(0x1f, 0x29, 0x37);
const FAINT: RGBColor = RGBColor(0x5b, 0x64, 0x72);
const STRATEGY: RGBColor = RGBColor(0x25, 0x63, 0xeb);
const EXTERNAL: RGBColor = RGBColor(0xd9, 0x77, 0x06);
const FAULT: RGBColor = RGBColor(0xb9, 0x1c, 0x1c);

pub(super) fn svg(report: &Report) -> String {
    let width_of = |text: String| text.chars().count() as i32 * CHARACTER;
    let (mut labels, mut captions) = (0, width_of(method(report)) * 3 / 4);
    for race in &report.races {
        labels = race.results.iter().map(|row| width_of(label(race, row))).fold(labels, i32::max);
        captions = captions.max(width_of(heading(race)));
    }
    let axis = MARGIN + labels + CHARACTER;
    let width = i32::max(axis + LONGEST_BAR + FIGURES, captions + 2 * MARGIN);
    let rows = |race: &Race| race.results.len() + 2 + usize::from(planted(race).is_some());
    let rows: usize = report.races.iter().map(rows).sum();
    let height = (rows as i32 + 2) * ROW + MARGIN;
    let mut svg = String::new();
    let canvas = SVGBackend::with_string(&mut svg, (width as u32, height as u32));
    draw(report, canvas.into_drawing_area(), axis).expect("drawing into a string cannot fail");
    svg
}

fn draw(report: &Report, canvas: Canvas<'_>, axis: i32) -> Drawn {
    canvas.fill(&WHITE)?;
    let (mut y, faint) = (ROW, style(14, FontStyle::Normal, &FAINT, HPos::Left));
    for race in &report.races {
        let bold = style(17, FontStyle::Bold, &INK, HPos::Left);
        canvas.draw_text(&heading(race), &bold, (MARGIN, y))?;
        let rounds = race.results.iter().flat_map(|result| &result.rounds);
        let fastest = rounds.fold(f64::MIN_POSITIVE, |a, &b| a.max(b));
        for result in &race.results {
            y += ROW;
            draw_result(&canvas, race, result, (axis, y), fastest)?;
        }
        if let Some(caption) = planted(race) {
            y += ROW;
            canvas.draw_text(&caption, &faint, (MARGIN, y))?;
        }
        y += 2 * ROW;
    }
    let key = "Puzzles a second: longer is faster. Whiskers span the rounds. Each corpus has its own scale.";
    for (line, y) in [(key, y - ROW / 4), (&method(report), y + ROW / 2)] {
        canvas.draw_text(line, &faint, (MARGIN, y))?;
    }
    Ok(canvas.present()?)
}

fn draw_result(
    canvas: &Canvas<'_>,
    race: &Race,
    result: &Standing,
    (axis, y): (i32, i32),
    fastest: f64,
) -> Drawn {
    let x = |speed: f64| axis + ((speed / fastest).min(1.0) * f64::from(LONGEST_BAR)).ceil() as i32;
    let label_style = style(16, FontStyle::Normal, &INK, HPos::Right);
    canvas.draw_text(&label(race, result), &label_style, (axis - CHARACTER, y))?;
    let (mut words, mut end) = (Vec::new(), axis - CHARACTER);
    if let (Some(speed), Some((worst, best))) =
        (result.puzzles_per_second, result.rounds.iter().minmax().into_option())
    {
        let colour = if result.threads.is_some() { STRATEGY } else { EXTERNAL };
        let fill = colour.mix(if result.status == Status::Partial { 0.45 } else { 1.0 }).filled();
        canvas.draw(&Rectangle::new([(axis, y - ROW / 3), (x(speed), y + ROW / 3)], fill))?;
        canvas.draw(&PathElement::new([(x(*worst), y), (x(*best), y)], INK))?;
        end = x(*best);
        words.push(amount(speed) + "/s");
        let slower = result.ratio_to_best.filter(|&times| times > 1.0);
        words.extend(slower.map(|times| ratio(times) + " slower"));
    }
    words.extend(result.startup_seconds.map(|seconds| time(seconds) + " to start"));
    words.extend(result.change.map(|change| format!("{:+.0}% on the baseline", change * 100.0)));
    words.extend(status(race, result));
    let colour = if result.status.is_finding() { &FAULT } else { &INK };
    let words_style = style(15, FontStyle::Normal, colour, HPos::Left);
    Ok(canvas.draw_text(&words.join(", "), &words_style, (end + CHARACTER, y))?)
}

/// A result's name, with its threads unless the whole race ran on one.
fn label(race: &Race, result: &Standing) -> String {
    match result.threads.filter(|_| race.results.iter().any(|other| other.threads > Some(1))) {
        None => result.strategy.clone(),
        Some(1) => format!("{}, 1 thread", result.strategy),
        Some(threads) => format!("{}, {threads} threads", result.strategy),
    }
}

fn style(size: i32, weight: FontStyle, colour: &RGBColor, side: HPos) -> TextStyle<'_> {
    ("sans-serif", size, weight).into_font().color(colour).pos(Pos::new(side, VPos::Center))
}
