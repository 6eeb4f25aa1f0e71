//! Warnings that a race cannot tell what it is meant to.

use sudoku_model::OptionNames;
use sudoku_solve::Goal;

use super::format::time;
use super::{Race, Standing, Status};

/// The share of a round from which an outside solver's start-up spoils its figure.
const MAX_STARTUP_SHARE: f64 = 0.1;

pub(super) fn on(race: &Race, names: OptionNames) -> impl Iterator<Item = String> {
    let finished_none =
        |result: &Standing| result.status == Status::Partial && result.finished == 0;
    let unfinished = race.results.iter().any(finished_none).then(|| {
        format!("some finished no puzzle in a round; {} gives more time", names.of("budget"))
    });
    let has_ranks = race.results.iter().any(|result| result.rank.is_some());
    let unplanted = (race.goal == Goal::Prove && has_ranks && race.planted_multiple == 0).then(|| {
        "no puzzle could be planted under these rules, so a solver that proves nothing may be ranked".to_owned()
    });
    let too_small = race.results.iter().filter_map(move |result| {
        let (startup, wall) = (result.startup_seconds?, result.wall_seconds?);
        let (what, option) = match result.status {
            Status::Complete => ("the corpus is too small", "puzzles"),
            _ => ("the round is too short", "budget"),
        };
        (startup > MAX_STARTUP_SHARE * wall).then(|| {
            let (name, option) = (&result.strategy, names.of(option));
            let (startup, wall) = (time(startup), time(wall));
            format!("{what} to tell how fast {name} is, since its start-up takes {startup} and its round {wall}; raise {option}")
        })
    });
    let all = unfinished.into_iter().chain(unplanted).chain(too_small);
    all.map(|advice| format!("{}: {advice}", race.corpus))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_start_up_of_more_than_a_tenth_of_a_round_gets_a_warning() {
        let saved = r#"{"corpus": "few", "goal": "first", "records": 9, "malformed": 0, "puzzles": 9,
            "fingerprint": "", "searched": 0, "cross_checked": 0, "results": []}"#;
        let mut race: Race = serde_json::from_str(saved).unwrap();
        race.results =
            Vec::from([("slow", 0.2), ("quick", 0.05)].map(|(name, startup)| Standing {
                status: Status::Complete,
                startup_seconds: Some(startup),
                wall_seconds: Some(1.0),
                ..Standing::new(name, None)
            }));
        let [warning] = on(&race, OptionNames::default()).collect_array().unwrap();
        assert!(warning.starts_with("few: the corpus is too small to tell how fast slow is"));
    }
}
