//! Matching the lines that an outside solver prints to its puzzles.
//!
//! A line such as `multiple` may be a whole answer, or may count the solutions after a line that
//! shows one. The output is read both ways, and the reading that fits the puzzles better is taken.

use std::ops::Range;

use itertools::Itertools;
use sudoku_model::Board;
use sudoku_solve::Goal;

use super::checker::Claim;
use super::statement::{Finding, Statement};
use super::workload::Case;
use crate::error::printable;

/// What a solver says of one puzzle.
pub(super) struct Answer {
    /// `None` if it gave up.
    pub claim: Option<Claim>,
    pub guesses: Option<u64>,
    pub nodes: Option<u64>,
    /// A line that was not understood, and may be why the claim seems false.
    pub doubt: Option<String>,
}

struct Line<'a> {
    number: usize,
    text: &'a str,
    said: Statement,
}

/// A solver's output, divided into answers.
pub(super) struct Answers<'a> {
    lines: Vec<Line<'a>>,
    /// The lines of each answer, up to the next.
    spans: Vec<Range<usize>>,
    cases: &'a [Case],
    /// Whether the solver was ended, and so may have had more to say of its last puzzle.
    is_cut: bool,
}

impl<'a> Answers<'a> {
    pub fn read(output: &'a str, cases: &'a [Case], is_cut: bool) -> Self {
        let lines = read_lines(output, cases, is_cut);
        let [alone, joined] = [false, true].map(|joins| divide(&lines, cases, joins));
        let says_unique = lines.iter().any(|line| line.said.finding == Some(Finding::Unique));
        let misfits = |spans: &[Range<usize>]| {
            let misfits = spans.iter().zip(cases).filter(|&(span, case)| {
                // A solver that calls some solutions unique says something of each.
                let may_go_on = is_cut && span.end == lines.len();
                let lines = &lines[span.clone()];
                let lacks_finding = says_unique && !may_go_on && finding(lines).is_none();
                let lacks_solution =
                    finding(lines) == Some(Finding::Unique) && !boards(lines).any(Board::is_full);
                lacks_finding || lacks_solution || !boards(lines).all(|board| fits(board, case))
            });
            let is_miscounted = spans.len() > cases.len() || (spans.len() < cases.len() && !is_cut);
            (misfits.count(), is_miscounted)
        };
        let spans = match misfits(&alone).cmp(&misfits(&joined)) {
            std::cmp::Ordering::Less => alone,
            std::cmp::Ordering::Equal if !is_cut => alone,
            // Nothing tells the readings apart, so only what both say is certain.
            std::cmp::Ordering::Equal => {
                alone.into_iter().zip(joined).take_while(|(a, b)| a == b).map(|(a, _)| a).collect()
            }
            std::cmp::Ordering::Greater => {
                let lacks_count = |span: &Range<usize>| finding(&lines[span.clone()]).is_none();
                let mut joined = joined;
                joined.pop_if(|last| is_cut && lacks_count(last));
                joined
            }
        };
        Self { lines, spans, cases, is_cut }
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// The answer to each case, as far as there are any.
    pub fn iter(&self, goal: Goal) -> impl Iterator<Item = Answer> {
        self.spans.iter().zip(self.cases).map(move |(span, case)| {
            // The count of its solutions might have come next.
            let is_open = self.is_cut && span.end == self.lines.len();
            answer(&self.lines[span.clone()], &case.board, if is_open { Goal::First } else { goal })
        })
    }

    /// A line that is not understood and may stand for a missing answer: one between the last grid
    /// that fits its puzzle and the first that does not.
    pub fn unread_answer(&self) -> Option<String> {
        let (mut start, mut end) = (0, self.lines.len());
        for (span, case) in self.spans.iter().zip(self.cases) {
            match boards(&self.lines[span.clone()]).next().map(|board| fits(board, case)) {
                Some(true) => start = span.start,
                Some(false) => {
                    end = span.start;
                    break;
                }
                None => {}
            }
        }
        let is_short = self.len() < self.cases.len() && !self.is_cut;
        let is_shifted =
            is_short || self.len() > self.cases.len() || (self.is_cut && end < self.lines.len());
        let unread = self.lines[start..end].iter().filter(|line| !line.said.is_answer());
        let suspects = unread.filter(|line| line.said.is_doubtful || line.text.is_empty());
        suspects.min_by_key(|line| line.text.is_empty()).filter(|_| is_shifted).map(Line::doubt)
    }
}

impl Line<'_> {
    fn doubt(&self) -> String {
        // Long enough for two 9x9 boards and some words. The end of a line tells more than its boards.
        const SHOWN: usize = 240;
        let hidden = self.text.chars().count().saturating_sub(SHOWN);
        let text = printable(&self.text.chars().skip(hidden).collect::<String>());
        let dots = if hidden > 0 { "…" } else { "" };
        format!("line {} of its output cannot be understood: \"{dots}{text}\"", self.number)
    }
}

fn read_lines<'a>(output: &'a str, cases: &[Case], is_cut: bool) -> Vec<Line<'a>> {
    let sides = cases.iter().map(|case| case.board.side()).unique().collect_vec();
    let (mut header, mut lines) = (Vec::new(), Vec::new());
    // A solver that was cut short may have been in the middle of a line.
    let whole = output.split_inclusive('\n').filter(|line| !is_cut || line.ends_with('\n'));
    for (number, text) in (1..).zip(whole.map(str::trim)) {
        let fields = text.split([',', '\t']).map(str::trim);
        if number == 1 && fields.clone().any(|name| name.eq_ignore_ascii_case("solution")) {
            header = fields.collect();
            continue;
        }
        // Under a header a number is read with its column's name. A quoted field may hold commas.
        let said = if header.is_empty() || text.contains('"') {
            Statement::read(text, &sides)
        } else {
            let named = fields.enumerate().map(|(column, field)| match header.get(column) {
                Some(name) if field.parse::<u64>().is_ok() => format!("{name}:{field}"),
                _ => field.to_owned(),
            });
            Statement::read(&named.collect_vec().join(" "), &sides)
        };
        lines.push(Line { number, text, said });
    }
    // A lone count after as many answers as puzzles, such as "200 solutions found", is a tally.
    let mut said = lines.iter_mut().map(|line| &mut line.said).filter(|said| said.is_answer());
    let is_bare_count = |said: &Statement| said.is_count && said.boards.is_empty();
    if let Some(last) = said.next_back().filter(|last| is_bare_count(last))
        && said.try_fold(0, |answers, said| (!is_bare_count(said)).then_some(answers + 1))
            == Some(cases.len().max(2))
    {
        *last = Statement { is_doubtful: true, ..Statement::default() };
    }
    lines
}

/// Divides lines into answers. With `joins`, a verdict may belong to the lines before it.
fn divide(lines: &[Line<'_>], cases: &[Case], joins: bool) -> Vec<Range<usize>> {
    let mut starts: Vec<usize> = Vec::new();
    let (mut has_solution, mut has_count, mut found) = (false, false, None);
    for (index, Line { said, .. }) in lines.iter().enumerate().filter(|(_, l)| l.said.is_answer()) {
        let awaits_solution = !has_solution && found <= Some(Finding::Unique);
        let fits_case = |board, case: usize| cases.get(case).is_some_and(|case| fits(board, case));
        let continues = starts.len().checked_sub(1).is_some_and(|case| match said.boards.first() {
            Some(board) => {
                let is_awaited = awaits_solution && board.is_full();
                let is_other = !fits_case(board, case + 1) && said.finding.is_none();
                (is_awaited || is_other) && fits_case(board, case)
            }
            None => joins && !has_count && (said.is_count || (!has_solution && found.is_none())),
        });
        if !continues {
            starts.push(index);
            (has_solution, has_count, found) = (false, false, None);
        }
        has_solution |= said.boards.iter().any(Board::is_full);
        (has_count, found) = (has_count || said.is_count, found.max(said.finding));
    }
    starts.into_iter().chain([lines.len()]).tuple_windows().map(|(start, end)| start..end).collect()
}

fn answer(lines: &[Line<'_>], puzzle: &Board, goal: Goal) -> Answer {
    let mut solutions = boards(lines).filter(|board| board.is_full()).cloned().collect_vec();
    if solutions.len() > 1 && solutions[0] == *puzzle {
        solutions.remove(0);
    }
    let finding = finding(lines);
    let contradicts_solution = |line: &&Line<'_>| {
        let is_apart = line.said.boards.is_empty() && !solutions.is_empty();
        is_apart && line.said.finding == Some(Finding::Unsolvable)
    };
    let doubtful = lines.iter().find(|line| line.said.is_doubtful || contradicts_solution(line));
    let doubt = doubtful.map(Line::doubt);
    let claim = match (finding, solutions.len()) {
        (Some(Finding::GaveUp), _) => None,
        // Many solvers print a puzzle that they cannot solve as far as they got with it.
        (Some(Finding::Unsolvable), _) | (None, 0) => Some(Claim::none()),
        (Some(Finding::Multiple), _) | (_, 2..) => Some(Claim::multiple(solutions)),
        (Some(Finding::Unique), 0) => Some(Claim { number: 1..=1, solutions }),
        _ => solutions.pop().map(|solution| Claim::solution(solution, goal)),
    };
    let guesses = lines.iter().find_map(|line| line.said.guesses);
    Answer { claim, guesses, nodes: lines.iter().find_map(|line| line.said.nodes), doubt }
}

fn boards<'a>(lines: &'a [Line<'_>]) -> impl Iterator<Item = &'a Board> {
    lines.iter().flat_map(|line| &line.said.boards)
}

fn finding(lines: &[Line<'_>]) -> Option<Finding> {
    lines.iter().filter_map(|line| line.said.finding).max()
}

/// Whether a board keeps a case's givens and candidates.
fn fits(board: &Board, case: &Case) -> bool {
    let mut cells = board.candidates().zip(case.board.candidates());
    board.side() == case.board.side() && cells.all(|(held, allowed)| (held - allowed).is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Puzzles with one solution (`A`), with two (`B` and `C`), with none, with none and with one (`D`).
    const PUZZLES: [&str; 5] = [
        "1.3..4..2..3..2.",
        "..3434..........",
        "12....3.........",
        "12.....3........",
        "4321..........34",
    ];
    const GRIDS: [(&str, &str); 4] = [
        ("$A", "1234341221434321"),
        ("$B", "2134341212434321"),
        ("$C", "2134342112434312"),
        ("$D", "4321214334121234"),
    ];

    /// The numbers of solutions that are claimed, and the line that may stand for an answer.
    fn read(lines: &str, is_cut: bool) -> (String, Option<String>) {
        let mut output = lines.replace('/', "\n") + "\n";
        GRIDS.iter().for_each(|(name, grid)| output = output.replace(name, grid));
        (0..5).for_each(|n| output = output.replace(&format!("${n}"), PUZZLES[n]));
        let case =
            |text: &str| Case { board: text.parse().unwrap(), rules: 0, line: 0, planted: None };
        let cases = PUZZLES.map(case);
        let answers = Answers::read(&output, &cases, is_cut);
        let number = |answer: Answer| match answer.claim.unwrap().number.into_inner() {
            (least, most) if least == most => least.to_string(),
            (least, _) => format!("{least}+"),
        };
        (answers.iter(Goal::Prove).map(number).join(" "), answers.unread_answer())
    }

    #[test]
    fn an_answer_may_take_one_line_or_several() {
        for lines in [
            "$A/multiple/unsolvable/unsolvable/$D",
            "My solver 1.0/$A/$B $C/$2/$3/$D/3 solutions found",
            "$A/$B/$C/no solution/no solution/$D",
            "unique/$A/multiple/$B/unsolvable/unsolvable/unique/$D",
            "$A/1 solution/$B/872 solutions/no solution/no solutions/Puzzle is not possible./$D/unique",
            "$0/$A/unique/Time: 1 ms/$1/$B/multiple/$2/no solution/$3/no solution/$4/$D/unique",
            "Solution,Solution Count,/$A,1,/$B,143,/Puzzle has no solution.,0,/invalid,/$D,1,",
        ] {
            assert_eq!(read(lines, false), ("1 2 0 0 1".to_owned(), None), "{lines}");
        }
    }

    #[test]
    fn a_solver_that_is_cut_short_is_not_held_to_a_count_that_it_never_printed() {
        assert_eq!(read("$A/unique/$B", true).0, "1");
        assert_eq!(read("$A/$B", true).0, "1 1+");
        assert_eq!(read("$A/$B/2 solutions", true).0, "1");
    }

    #[test]
    fn the_line_that_stands_for_a_missing_answer_is_named() {
        for (lines, shown) in [
            ("banner/$A/multiple/unlösbar/unlösbar/$D", "line 4 of its output"),
            ("$A/multiple///$D", "line 3 of its output"),
            ("1234/3412/2143/4321", "\"1234\""),
        ] {
            assert!(read(lines, false).1.unwrap().contains(shown), "{lines}");
        }
        assert_eq!(read("banner/$A/multiple", false).1, None);
    }
}
