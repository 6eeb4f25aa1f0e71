//! The figures and captions of a report, as people read them.

use super::{Race, Report, Standing, Status};
use sudoku_solve::Goal;

/// A number in three significant digits, with `k` for thousands and `M` for millions.
pub(super) fn amount(number: f64) -> String {
    match number {
        999_500.0.. => three_digits(number / 1e6) + "M",
        999.5.. => three_digits(number / 1e3) + "k",
        _ => three_digits(number),
    }
}

pub(super) fn ratio(number: f64) -> String {
    three_digits(number) + "x"
}

pub(super) fn time(seconds: f64) -> String {
    match seconds {
        0.9995.. => three_digits(seconds) + " s",
        0.000_999_5.. => three_digits(seconds * 1e3) + " ms",
        _ => three_digits(seconds * 1e6) + " µs",
    }
}

fn three_digits(number: f64) -> String {
    let decimals = usize::from(number < 99.95) + usize::from(number < 9.995);
    format!("{number:.decimals$}")
}

pub(super) fn heading(race: &Race) -> String {
    let goal = if race.goal == Goal::Prove { "proving uniqueness" } else { "finding one solution" };
    let puzzles = match (race.puzzles, race.records - race.malformed.min(race.records)) {
        (1, 1) => "1 puzzle".to_owned(),
        (raced, sound) if raced == sound => format!("{raced} puzzles"),
        (raced, sound) => format!("{raced} puzzles drawn from {sound}"),
    };
    format!("{}: {puzzles}, {goal}", race.corpus)
}

pub(super) fn planted(race: &Race) -> Option<String> {
    let (multiple, unsolvable) = (race.planted_multiple, race.planted_unsolvable);
    (multiple > 0).then(|| {
        format!("Checked, untimed, on planted puzzles: {multiple} with several solutions and {unsolvable} with none")
    })
}

/// What is special about a result; nothing if it is complete.
pub(super) fn status(race: &Race, result: &Standing) -> Option<String> {
    match result.status {
        Status::Complete => None,
        Status::Partial => Some(format!("partial: {} of {}", result.finished, race.puzzles)),
        status => Some(status.name().to_owned()),
    }
}

pub(super) fn method(report: &Report) -> String {
    let Report { machine, rounds, budget_seconds, shuffled, seed, xdoku, .. } = report;
    let (cpu, set) = (&machine.cpu, &machine.instruction_set);
    let order = if *shuffled { &format!("shuffled with seed {seed}") } else { "not shuffled" };
    let rounds = if *rounds == 1 { "one round" } else { &format!("median of {rounds} rounds") };
    format!("xdoku {xdoku} on {cpu} ({set}); {rounds} of at most {budget_seconds} s, {order}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_keep_three_digits_where_rounding_changes_their_unit() {
        let amounts = [0.0, 9.996, 99.96, 999.4, 999.6, 12_345.0, 999_600.0].map(amount);
        assert_eq!(amounts, ["0.00", "10.0", "100", "999", "1.00k", "12.3k", "1.00M"]);
        assert_eq!(
            [4.2e-7, 0.000_999_6, 0.25, 61.0].map(time),
            ["0.42 µs", "1.00 ms", "250 ms", "61.0 s"]
        );
    }
}
