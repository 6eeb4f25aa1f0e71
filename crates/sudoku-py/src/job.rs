//! Doing a task on some rows.

use itertools::Itertools;
use sudoku_logic::Explainer;
use sudoku_model::text::Alphabet;
use sudoku_model::{Board, Clash, Flaw, Rules, SideMismatch, Symmetries};
use sudoku_solve::{Budget, Count, Goal, Refusal, Solver, Stop, Verdict};

use crate::rows::{Entry, Fault, Read};
use crate::setting::Setting;
use crate::sheet::{Outcome, Sheet};
use crate::task::Task;
use crate::watch::Watch;

/// One thread's work on some rows.
pub struct Job<'a> {
    pub task: Task,
    pub setting: &'a Setting,
    pub watch: &'a Watch,
    /// The number of values to write a board as, if not as text.
    pub width: Option<usize>,
    pub sheet: Sheet,
}

impl Job<'_> {
    /// An audit takes a label for each row.
    pub fn run(mut self, rows: &[Read], labels: &[Read]) -> Sheet {
        self.sheet.first.bytes.reserve(rows.len() * 81);
        let side = |row: &Read| row.as_ref().ok().map(|entry| entry.board.side());
        let rules = rows
            .iter()
            .filter_map(side)
            .dedup()
            .unique()
            .map(|side| (side, self.setting.rules.rules(side)))
            .collect_vec();
        let mut tools = Vec::new();
        for (side, rules) in rules {
            let boards = rows
                .iter()
                .flatten()
                .map(|entry| &entry.board)
                .filter(|board| board.side() == side);
            tools.push((
                side,
                rules
                    .map(|rules| self.tool(rules, &boards.collect_vec()))
                    .map_err(|cause| cause.to_string()),
            ));
        }
        for (index, row) in rows.iter().enumerate() {
            let tool =
                tools.iter_mut().find(|(own, _)| Some(*own) == side(row)).map(|(_, tool)| tool);
            match (row, tool) {
                (Ok(entry), Some(Ok(tool))) => self.answer(entry, tool, labels.get(index)),
                (_, Some(Err(cause))) => self.refuse(Outcome::Malformed, cause, labels.get(index)),
                (Err(Fault::Malformed(cause)), _) => {
                    self.refuse(Outcome::Malformed, cause, labels.get(index))
                }
                _ => self.refuse(Outcome::Malformed, "the puzzle is missing", labels.get(index)),
            }
        }
        self.sheet.doubt = rows
            .iter()
            .enumerate()
            .find_map(|(index, row)| Some((index, row.as_ref().ok()?.doubt?)));
        self.sheet
    }

    /// Does at once what is quicker for many boards together.
    fn tool(&self, rules: Rules, boards: &[&Board]) -> Tool {
        let solver = || Solver::new(&rules, self.setting.strategy);
        match self.task {
            Task::Solve(_) | Task::Audit => {
                let (mut solver, goal) =
                    (solver(), if let Task::Solve(goal) = self.task { goal } else { Goal::Prove });
                let solve =
                    |boards: &[&Board], budget: Budget<'_>| solver.solve_all(boards, goal, budget);
                Tool::Verdicts(
                    self.together(boards, solve, |verdict| matches!(verdict, Verdict::Unknown(_))),
                    rules,
                )
            }
            Task::Count(limit) => {
                let mut solver = solver();
                let count =
                    |boards: &[&Board], budget: Budget<'_>| solver.count_all(boards, limit, budget);
                Tool::Counts(self.together(boards, count, Result::is_err), rules)
            }
            Task::Validate => Tool::Rules(rules),
            Task::Canon { .. } => Tool::Symmetries(Symmetries::of(&rules)),
            Task::Rate => {
                Tool::Explainer(Box::new(Explainer::with_strategy(&rules, self.setting.strategy)))
            }
        }
    }

    /// The boards share one timeout, and each that misses it gets its own.
    fn together<T>(
        &self,
        boards: &[&Board],
        mut search: impl FnMut(&[&Board], Budget<'_>) -> Result<Vec<T>, SideMismatch>,
        is_late: impl Fn(&T) -> bool,
    ) -> std::vec::IntoIter<T> {
        let mut search = |boards: &[&Board]| {
            fitting(self.watch.within(self.setting.timeout, |budget| search(boards, budget)))
        };
        let mut answers = search(boards);
        if boards.len() > 1 && self.setting.timeout.is_some() {
            let late = answers.iter_mut().zip(boards).filter(|(answer, _)| is_late(answer));
            late.for_each(|(answer, board)| *answer = search(&[board]).swap_remove(0));
        }
        answers.into_iter()
    }

    fn answer(&mut self, entry: &Entry, tool: &mut Tool, label: Option<&Read>) {
        let Entry { board, alphabet, .. } = entry;
        match tool {
            Tool::Verdicts(verdicts, rules) => {
                let verdict = verdicts.next().expect("each board has a verdict");
                self.sheet.first.add_board(verdict.solution(), alphabet, self.width);
                match (label, &verdict) {
                    (Some(label), _) => {
                        let (state, fault) = judge_label(label, Some((board, rules)));
                        self.sheet.second.add(state);
                        if let (
                            Some(fault),
                            Verdict::Unique(_) | Verdict::Multiple(..) | Verdict::Unsolvable,
                        ) = (fault, &verdict)
                        {
                            self.sheet.outcomes.push(Outcome::of(&verdict) as u8);
                            return self.sheet.errors.add(&fault);
                        }
                    }
                    (None, Verdict::Multiple(_, other)) => {
                        self.sheet.second.add_board(Some(other), alphabet, None)
                    }
                    (None, _) => self.sheet.second.add(""),
                }
                let clashes =
                    if let Verdict::Invalid(clashes) = &verdict { &clashes[..] } else { &[] };
                self.conclude(Outcome::of(&verdict), clashes, alphabet);
            }
            Tool::Counts(counts, rules) => match counts.next().expect("each board has a count") {
                Ok(count @ (Count::Exactly(number) | Count::AtLeast(number))) => {
                    self.add_number(number as f64, matches!(count, Count::Exactly(_)));
                    let clashes =
                        if number == 0 { fitting(rules.clashes(board)) } else { Vec::new() };
                    let outcome = match count {
                        Count::Exactly(0) if clashes.is_empty() => Outcome::Unsolvable,
                        Count::Exactly(0) => Outcome::Invalid,
                        Count::Exactly(1) => Outcome::Unique,
                        Count::AtLeast(1) => Outcome::Solved,
                        _ => Outcome::Multiple,
                    };
                    self.conclude(outcome, &clashes, alphabet);
                }
                Err(_) => self.refuse(Outcome::Unknown, TIMED_OUT, None),
            },
            Tool::Rules(rules) => {
                let clashes = fitting(rules.clashes(board));
                self.conclude(
                    if clashes.is_empty() { Outcome::Valid } else { Outcome::Invalid },
                    &clashes,
                    alphabet,
                );
            }
            Tool::Symmetries(_) if self.watch.requested() => {
                self.refuse(Outcome::Unknown, TIMED_OUT, None)
            }
            Tool::Symmetries(symmetries) => {
                let alphabet = if let Task::Canon { is_standard: true } = self.task {
                    &Alphabet::STANDARD
                } else {
                    alphabet
                };
                self.sheet.first.add_board(
                    Some(&fitting(symmetries.canonical(board))),
                    alphabet,
                    self.width,
                );
                self.conclude(Outcome::Read, &[], alphabet);
            }
            Tool::Explainer(explainer) => match self
                .watch
                .within(self.setting.timeout, |budget| explainer.rate(board, budget))
            {
                Ok(difficulty) => {
                    self.sheet
                        .first
                        .add(difficulty.technique.map_or("", |technique| technique.name()));
                    self.sheet.second.add(difficulty.rating.grade().name());
                    self.add_number(difficulty.rating.value(), difficulty.rating.is_lower_bound());
                    self.conclude(Outcome::Unique, &[], alphabet);
                }
                Err(Refusal::Improper(verdict)) => {
                    let clashes =
                        if let Verdict::Invalid(clashes) = &*verdict { &clashes[..] } else { &[] };
                    self.refuse(Outcome::of(&verdict), &describe(clashes, alphabet), None);
                }
                Err(_) => self.refuse(Outcome::Unknown, TIMED_OUT, None),
            },
        }
    }

    fn add_number(&mut self, number: f64, flag: bool) {
        self.sheet.numbers.push(number);
        self.sheet.flags.push(flag);
    }

    fn conclude(&mut self, outcome: Outcome, clashes: &[Clash], alphabet: &Alphabet) {
        self.sheet.outcomes.push(outcome as u8);
        match (outcome, clashes) {
            (Outcome::Unknown, _) => self.sheet.errors.add(TIMED_OUT),
            (_, []) => self.sheet.errors.add(""),
            _ => self.sheet.errors.add(&describe(clashes, alphabet)),
        }
    }

    /// Adds a row that has no answer.
    fn refuse(&mut self, outcome: Outcome, cause: &str, label: Option<&Read>) {
        let has_boards = matches!(self.task, Task::Solve(_) | Task::Audit | Task::Canon { .. });
        if has_boards || matches!(self.task, Task::Rate) {
            self.sheet.first.add_board(
                None,
                &Alphabet::STANDARD,
                self.width.filter(|_| has_boards),
            );
        }
        if matches!(self.task, Task::Solve(_) | Task::Audit | Task::Rate) {
            self.sheet.second.add(label.map_or("", |label| judge_label(label, None).0));
        }
        if matches!(self.task, Task::Count(_) | Task::Rate) {
            self.add_number(f64::NAN, false);
        }
        self.sheet.outcomes.push(outcome as u8);
        self.sheet.errors.add(cause);
    }
}

const TIMED_OUT: &str = "timed out";

/// What answers the boards of one size, in their order.
enum Tool {
    Verdicts(std::vec::IntoIter<Verdict>, Rules),
    Counts(std::vec::IntoIter<Result<Count, sudoku_solve::Interrupted>>, Rules),
    Rules(Rules),
    Symmetries(Symmetries),
    Explainer(Box<Explainer>),
}

/// The label's state, and why it is malformed if a puzzle shows that.
fn judge_label(label: &Read, puzzle: Option<(&Board, &Rules)>) -> (&'static str, Option<String>) {
    match (label, puzzle) {
        (Err(Fault::Missing), _) => ("absent", None),
        (_, None) => ("malformed", None),
        (Err(Fault::Malformed(cause)), _) => {
            ("malformed", Some(format!("the label cannot be read: {cause}")))
        }
        (Ok(label), Some((puzzle, rules))) => match Flaw::of(&label.board, puzzle, rules) {
            None => ("correct", None),
            Some(Flaw::Givens) => ("breaks-givens", None),
            Some(Flaw::Rules) => ("breaks-rules", None),
            Some(flaw) => ("malformed", Some(format!("the label {}", flaw.words()))),
        },
    }
}

fn describe(clashes: &[Clash], alphabet: &Alphabet) -> String {
    clashes.iter().map(|clash| clash.describe(*alphabet)).join("; ")
}

fn fitting<T>(result: Result<T, SideMismatch>) -> T {
    result.expect("the rules were chosen for the board's size")
}
