//! Several searchers on one problem, with a result that does not depend on threads.
//!
//! A search starts alone, and the team doubles as it proves hard. Members work in rounds of a fixed
//! amount of work and swap their short clauses in between. Nothing that one does reaches another
//! within a round, so it makes no difference whether they take it together or in turn.

use super::clauses::FOREVER;
use super::literal::Var;
use super::searcher::{Halt, Searcher};
use crate::incidence::Incidence;
use crate::{Budget, Interrupted, Stats};

/// A member's work in a round: some tens of milliseconds.
const ROUND: u64 = 200_000;
/// The leader's conflicts at which the team grows to two, four and eight.
const GROWTH: [u64; 3] = [30_000, 300_000, 1_500_000];

pub(super) struct Team {
    members: Vec<Searcher>,
    /// The conflicts that are spent before the team grows.
    growth: &'static [u64],
}

impl Team {
    pub fn new(leader: Searcher) -> Self {
        // One proof cannot follow the deletions of several searchers.
        Self { growth: if leader.proof.is_kept { &[] } else { &GROWTH }, members: vec![leader] }
    }

    pub fn leader(&self) -> &Searcher {
        &self.members[0]
    }

    /// The leader's decisions, by which a budget goes, and its conflicts.
    pub fn stats(&self) -> Stats {
        let Searcher { decisions, conflicts, .. } = *self.leader();
        Stats { nodes: decisions, guesses: decisions, updates: conflicts }
    }

    pub fn next_solution(
        &mut self,
        incidence: &Incidence,
        budget: Budget<'_>,
        in_parallel: &dyn Fn() -> bool,
    ) -> Result<Option<Vec<Var>>, Interrupted> {
        loop {
            let halts = self.round(incidence, budget, in_parallel);
            let solution = match halts.iter().position(|&halt| halt != Ok(Halt::Paused)) {
                Some(first) if halts[first]? == Halt::NoMore => return Ok(None),
                Some(first) => Some(self.take_solution(first, incidence)),
                None => None,
            };
            self.swap_clauses(incidence);
            if solution.is_some() {
                return Ok(solution);
            }
            if self.growth.first().is_some_and(|&conflicts| self.leader().conflicts >= conflicts) {
                self.double(incidence);
            }
        }
    }

    fn round(
        &mut self,
        incidence: &Incidence,
        budget: Budget<'_>,
        in_parallel: &dyn Fn() -> bool,
    ) -> Vec<Result<Halt, Interrupted>> {
        let run = |member: &mut Searcher| member.run(incidence, member.work + ROUND, budget);
        if self.members.len() > 1 && in_parallel() {
            #[cfg(feature = "rayon")]
            {
                use rayon::prelude::*;
                return self.members.par_iter_mut().map(run).collect();
            }
        }
        self.members.iter_mut().map(run).collect()
    }

    fn take_solution(&mut self, finder: usize, incidence: &Incidence) -> Vec<Var> {
        let solution = self.members[finder].chosen();
        let clause = self.members[finder].block_solution(incidence);
        for (_, other) in self.members.iter_mut().enumerate().filter(|&(index, _)| index != finder)
        {
            other.adopt(&clause, FOREVER, incidence);
        }
        solution
    }

    fn swap_clauses(&mut self, incidence: &Incidence) {
        for sender in 0..self.members.len() {
            let clauses =
                self.members[sender].outbox.as_mut().map(std::mem::take).unwrap_or_default();
            for (_, member) in
                self.members.iter_mut().enumerate().filter(|&(index, _)| index != sender)
            {
                clauses.iter().for_each(|clause| member.adopt(clause, member.now(), incidence));
            }
        }
    }

    fn double(&mut self, incidence: &Incidence) {
        self.growth = &self.growth[1..];
        for index in 0..self.members.len() {
            self.members[index].outbox = Some(Vec::new());
            self.members.push(self.members[index].fork(incidence, self.members.len() as u64));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::order::Heuristics;
    use crate::{Count, Links, Problem};

    /// Langford pairs: the two copies of each number `k` have `k` places between them.
    fn langford(n: usize) -> Problem {
        let mut problem = Problem::new();
        let items: Vec<_> = (0..3 * n).map(|_| problem.add_primary()).collect();
        for (k, first) in (1..=n).flat_map(|k| (0..2 * n - k - 1).map(move |first| (k, first))) {
            problem.add_option([items[2 * n + k - 1], items[first], items[first + k + 1]]).unwrap();
        }
        problem
    }

    #[test]
    fn a_team_finds_every_solution_in_one_order_together_or_in_turn() {
        for n in [8, 9] {
            let (problem, budget) = (langford(n), Budget::UNLIMITED);
            let incidence = Incidence::new(&problem).with_rivals();
            let [in_turn, together] = [false, true].map(|in_parallel| {
                let mut team = Team::new(Searcher::new(&incidence, Heuristics::Tuned, false));
                (0..2).for_each(|_| team.double(&incidence));
                let next = || team.next_solution(&incidence, budget, &|| in_parallel).unwrap();
                std::iter::from_fn(next).collect::<Vec<_>>()
            });
            assert_eq!(in_turn, together);
            let distinct = std::collections::BTreeSet::from_iter(&in_turn).len();
            assert_eq!(distinct, in_turn.len());
            assert_eq!(
                Links::new(&problem).search(budget).count_up_to(1000),
                Ok(Count::Exactly(distinct as u128))
            );
        }
    }
}
