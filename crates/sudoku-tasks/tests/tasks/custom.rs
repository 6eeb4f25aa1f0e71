//! A task from outside the crate gets its rows' rules, a cache, and every row's place.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use sudoku_tasks::{Answer, Context, Field, Outcome, Row, Task, Value};

use crate::{EMPTY, PUZZLE, puzzle, workers};

/// The number of units in each row's rules.
#[derive(Default)]
struct Units {
    counted: AtomicUsize,
}

impl Task for Units {
    type Output = usize;

    fn answer(&self, _: &Row<'_>, context: &mut Context<'_>) -> Answer<usize> {
        let units = context.cached(|rules| {
            self.counted.fetch_add(1, SeqCst);
            rules.units().len()
        });
        Answer::new(Outcome::Read, Some(*units))
    }

    fn fields(&self) -> Vec<Field<usize>> {
        vec![Field::Integer("units", |answer| Some(answer.output? as u128))]
    }
}

#[test]
fn mixed_rows_keep_their_order_and_share_what_their_rules_share() {
    let record = format!(r#"{{"puzzle": "{EMPTY}", "rules": {{"diagonals": true}}}}"#);
    let [small, usual, diagonal] = [EMPTY, PUZZLE, &record].map(puzzle);
    let mut rows = [&small, &usual, &diagonal, &small, &diagonal].map(|p| Row::new(Ok(p))).to_vec();
    rows.insert(1, Row::new(Err(&"it is torn")));
    rows[1].place = Some(("in.txt", 7));

    let task = Units::default();
    let answers = workers(1).answer_all(&task, &rows);
    let units: Vec<_> = answers.iter().map(|answer| answer.output).collect();
    assert_eq!(units, [Some(12), None, Some(27), Some(14), Some(12), Some(14)]);
    assert_eq!(task.counted.load(SeqCst), 3);

    assert_eq!(answers[1].outcome, Outcome::Malformed);
    assert_eq!(answers[1].error.as_deref(), Some("in.txt:7: it is torn"));
    assert_eq!((&answers[0].rules, &answers[3].rules), (&None, &diagonal.rules));
    assert_eq!(task.fields()[0].value(&answers[2]), Some(Value::Integer(27)));
}
