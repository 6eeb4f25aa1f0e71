//! A report as a chart: for each race, a bar for each result, the fastest on top.

use std::error::Error;

use itertools::Itertools;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::format::{amount, heading, method, ratio, status};
use super::{Race, Report, Standing, Status};

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn Error>>;

const MARGIN: i32 = 16;
const ROW: i32 = 24;
const LONGEST_BAR: i32 = 400;
/// Room for the figures after the longest bar.
const FIGURES: i32 = 260;
/// About how wide a character is. The viewer chooses the font, so it cannot be measured.
const CHARACTER: i32 = 8;

const INK: RGBColor = RGBColor(0x1f, 0x29, 0x37);
const FAINT: RGBColor = RGBColor(0x5b, 0x64, 0x72);
const STRATEGY: RGBColor = RGBColor(0x25, 0x63, 0xeb);
const EXTERNAL: RGBColor = RGBColor(0xd9, 0x77, 0x06);
const FAULT: RGBColor = RGBColor(0xb9, 0x1c, 0x1c);

pub(super) fn svg(report: &Report) -> String {
    let width_of = |text: String| text.chars().count() as i32 * CHARACTER;
    let labels =
        report.races.iter().flat_map(|race| race.results.iter().map(|result| label(race, result)));
    let axis = MARGIN + labels.map(width_of).max().unwrap_or(0) + CHARACTER;
    let captions =
        report.races.iter().map(heading).map(width_of).chain([width_of(method(report)) * 3 / 4]);
    let width = captions
        .fold(axis + LONGEST_BAR + FIGURES, |width, caption| width.max(caption + 2 * MARGIN));
    let rows: usize = report.races.iter().map(|race| race.results.len() + 2).sum();
    let mut svg = String::new();
    let canvas = SVGBackend::with_string(
        &mut svg,
        (width as u32, ((rows as i32 + 2) * ROW + MARGIN) as u32),
    );
    draw(report, canvas.into_drawing_area(), axis).expect("drawing into a string cannot fail");
    svg
}

fn draw(report: &Report, canvas: Canvas<'_>, axis: i32) -> Drawn {
    canvas.fill(&WHITE)?;
    let mut y = ROW;
    for race in &report.races {
        canvas.draw_text(
            &heading(race),
            &style(17, FontStyle::Bold, &INK, HPos::Left),
            (MARGIN, y),
        )?;
        let fastest = race
            .results
            .iter()
            .flat_map(|result| &result.rounds)
            .fold(f64::MIN_POSITIVE, |a, &b| a.max(b));
        for result in &race.results {
            y += ROW;
            draw_result(&canvas, race, result, (axis, y), fastest)?;
        }
        y += 2 * ROW;
    }
    let key = "Puzzles a second: longer is faster. Whiskers span the rounds. Each corpus has its own scale.";
    for (line, y) in [(key, y - ROW / 4), (&method(report), y + ROW / 2)] {
        canvas.draw_text(line, &style(14, FontStyle::Normal, &FAINT, HPos::Left), (MARGIN, y))?;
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
    canvas.draw_text(
        &label(race, result),
        &style(16, FontStyle::Normal, &INK, HPos::Right),
        (axis - CHARACTER, y),
    )?;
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
        words.extend(
            result.ratio_to_best.filter(|&times| times > 1.0).map(|times| ratio(times) + " slower"),
        );
    }
    words.extend(result.change.map(|change| format!("{:+.0}% on the baseline", change * 100.0)));
    words.extend(Some(status(race, result)).filter(|status| !status.is_empty()));
    let colour = if result.status.is_finding() { &FAULT } else { &INK };
    Ok(canvas.draw_text(
        &words.join(", "),
        &style(15, FontStyle::Normal, colour, HPos::Left),
        (end + CHARACTER, y),
    )?)
}

/// A result's name, with its threads unless the whole race ran on one.
fn label(race: &Race, result: &Standing) -> String {
    match result.threads.filter(|_| race.results.iter().any(|other| other.threads > Some(1))) {
        None => result.strategy.clone(),
        Some(1) => format!("{}, 1 thread", result.strategy),
        Some(threads) => format!("{}, {threads} threads", result.strategy),
    }
}

fn style(
    size: i32,
    weight: FontStyle,
    colour: &'static RGBColor,
    side: HPos,
) -> TextStyle<'static> {
    ("sans-serif", size, weight).into_font().color(colour).pos(Pos::new(side, VPos::Center))
}
