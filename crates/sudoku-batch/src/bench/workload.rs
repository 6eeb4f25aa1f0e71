//! The puzzles of a race: a corpus, sampled and shuffled.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sudoku_model::text::{Alphabet, Puzzle};
use sudoku_model::{Board, RuleOptions, Rules, Symmetries};

use super::{Bench, same_side};
use crate::input::Blocks;
use crate::{Error, Input};

/// How many puzzles of a larger corpus are raced on, unless the user says otherwise.
const DEFAULT_SAMPLE: usize = 50_000;

/// Puzzles with the same rules are brought together within windows of this many. Contenders can
/// then work in bulk, and one that gets only part of the way has still met a fair sample.
const WINDOW: usize = 1024;

#[derive(Default)]
pub(super) struct Workload {
    pub name: String,
    /// Each set of rules, and those of them that came with its puzzles.
    rules: Arc<[(Rules, Option<Arc<RuleOptions>>)]>,
    pub cases: Vec<Case>,
    /// The corpus's records, malformed or not.
    pub records: u64,
    pub malformed: u64,
    first_fault: Option<String>,
}

#[derive(Clone)]
pub(super) struct Case {
    pub board: Board,
    /// Tells sets of rules apart; see [`Workload::rules_of`].
    pub rules: usize,
    /// Where the corpus has the puzzle, as it was before the shuffle.
    pub line: u64,
    /// All its solutions, if it was planted.
    pub planted: Option<Vec<Board>>,
}

impl Workload {
    pub fn read(bench: &Bench, input: &Input) -> Result<Self, Error> {
        let mut workload = Self { name: input.name().to_owned(), ..Self::default() };
        let mut rng = ChaCha8Rng::seed_from_u64(bench.seed);
        let sample = workload.sample(bench, input, &mut rng)?;
        workload.assign_rules(bench, sample);
        if workload.cases.is_empty() {
            return Err(match workload.first_fault {
                Some(fault) => Error::Bench(format!("found no sound puzzle to race on; {fault}")),
                None => Error::NoPuzzle(workload.name),
            });
        }
        workload.arrange(bench, &mut rng);
        Ok(workload)
    }

    /// Draws puzzles evenly from a corpus of any length, and returns them in its order.
    fn sample(
        &mut self,
        bench: &Bench,
        input: &Input,
        rng: &mut ChaCha8Rng,
    ) -> Result<Vec<(u64, Puzzle)>, Error> {
        input.size()?;
        let (size, mut sample) = (bench.puzzles.map_or(DEFAULT_SAMPLE, usize::from), Vec::new());
        let options = bench.rules.constrain(&bench.read)?;
        for next in Blocks::new(std::slice::from_ref(input), options, &[]) {
            for record in next?.block.iter().flat_map(|block| block.records()) {
                self.records += 1;
                match record.puzzle {
                    Err(cause) => self.leave_out(record.line, &cause),
                    Ok(puzzle) if sample.len() < size => sample.push((record.line, puzzle)),
                    Ok(puzzle) => {
                        let place = rng.random_range(0..self.records - self.malformed);
                        if place < size as u64 {
                            sample[place as usize] = (record.line, puzzle);
                        }
                    }
                }
            }
        }
        sample.sort_by_key(|&(line, _)| line);
        Ok(sample)
    }

    fn assign_rules(&mut self, bench: &Bench, sample: Vec<(u64, Puzzle)>) {
        let (mut known, mut all_rules) = (HashMap::new(), Vec::new());
        for (line, Puzzle { board, rules: own, .. }) in sample {
            let place = known.entry((board.side(), own.clone())).or_insert_with(|| {
                let stated = own.iter().fold(bench.rules.clone(), |all, own| all.with(own));
                stated.rules(board.side()).map(|rules| {
                    all_rules.push((rules, own));
                    all_rules.len() - 1
                })
            });
            match place {
                Ok(rules) => self.cases.push(Case { board, rules: *rules, line, planted: None }),
                Err(cause) => self.leave_out(line, cause),
            }
        }
        self.rules = all_rules.into();
    }

    fn arrange(&mut self, bench: &Bench, rng: &mut ChaCha8Rng) {
        let wanted = bench.puzzles.map_or(self.cases.len(), usize::from);
        if bench.shuffle {
            self.cases.shuffle(rng);
        }
        self.cases = self.cases.iter().cycle().take(wanted).cloned().collect();
        if bench.shuffle {
            let groups = self.rules.iter().map(|(rules, _)| Symmetries::of(rules)).collect_vec();
            for (index, case) in (0..).zip(&mut self.cases) {
                case.board =
                    same_side(groups[case.rules].random(bench.seed, index).apply(&case.board));
            }
            self.cases.chunks_mut(WINDOW).for_each(|cases| cases.sort_by_key(|case| case.rules));
        }
    }

    fn leave_out(&mut self, line: u64, cause: &dyn std::fmt::Display) {
        self.malformed += 1;
        self.first_fault.get_or_insert_with(|| format!("{}:{line}: {cause}", self.name));
    }

    /// Other cases under the same rules, which an outside solver is given in the same layout.
    pub fn with_cases(&self, cases: Vec<Case>) -> Self {
        Self { name: self.name.clone(), rules: self.rules.clone(), cases, ..Self::default() }
    }

    pub fn warning(&self) -> Option<String> {
        let (fault, count) = (self.first_fault.as_ref()?, self.malformed);
        Some(format!("{fault} (malformed records are left out: {count} in all)"))
    }

    pub fn all_rules(&self) -> impl Iterator<Item = &Rules> {
        self.rules.iter().map(|(rules, _)| rules)
    }

    pub fn rules_of(&self, case: &Case) -> &Rules {
        &self.rules[case.rules].0
    }

    /// Cuts the cases into batches of at most `size` that each have one set of rules.
    pub fn batches(&self, size: usize) -> Vec<Range<usize>> {
        let alike = self.cases.chunk_by(|a, b| a.rules == b.rules);
        let ends = alike.flat_map(|cases| cases.chunks(size)).scan(0, |end, batch| {
            *end += batch.len();
            Some(*end)
        });
        std::iter::once(0).chain(ends).tuple_windows().map(|(start, end)| start..end).collect()
    }

    /// The cells of every unit of all the rules, and their constraints, to tell them from other rules.
    pub fn units(&self) -> Vec<u8> {
        let cells = self.all_rules().flat_map(Rules::units).flat_map(|unit| unit.cells());
        let constraints =
            self.all_rules().flat_map(Rules::constraints).flat_map(serde_json::to_vec);
        cells.flat_map(|cell| [cell.row, cell.column]).chain(constraints.flatten()).collect()
    }

    /// The puzzles one a line; as a table if they came with regions or other rules.
    pub fn text(&self) -> Vec<u8> {
        let own = || self.rules.iter().flat_map(|(_, own)| own);
        let is_more_than_regions = |own: &Arc<RuleOptions>| {
            let mut rest = RuleOptions::clone(own);
            rest.regions = None;
            rest != RuleOptions::default()
        };
        let has_more = own().any(is_more_than_regions);
        let header = if has_more { "puzzle\tregions\trules\n" } else { "puzzle\tregions\n" };
        let mut text = Vec::from(if own().next().is_some() { header } else { "" });
        for case in &self.cases {
            Alphabet::STANDARD.write_line(&case.board, &mut text);
            if let Some(own) = &self.rules[case.rules].1 {
                text.extend(format!("\t{}", own.regions.iter().format("")).bytes());
                text.extend(if has_more { format!("\t{own}") } else { String::new() }.bytes());
            }
            text.push(b'\n');
        }
        text
    }
}
