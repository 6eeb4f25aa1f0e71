//! A lower bound on a subproblem's cost, near that of its linear programme.
//!
//! Give each item a *price*, and call an option's cost less its items' prices its *reduced cost*. A
//! solution then costs its options' reduced costs, plus each item's price for each cover. So it costs
//! at least all negative reduced costs together, plus each price for as few covers as the item needs,
//! or for as many as it has room for if the price is negative. Colours are left out.
//!
//! That holds for any prices. Good ones are sought in floating point by Barahona and Anbil's volume
//! algorithm, and the bound is then computed from them in integers, so no rounding can lose a solution.

use super::subproblem::{Fits, Live, Subproblem};
use crate::budget::Work;
use crate::{Budget, Interrupted, OptionId, Problem};

/// The integers have this many bits below the point.
pub(super) const FRACTION_BITS: u32 = 20;

/// Beyond this, the prices of a problem of the largest size might not add up within 128 bits.
const MAX_PRICE: f64 = (1_u128 << 72) as f64;

/// The share of the way to its target that the first step tries to go, and the share at which the
/// prices count as settled.
const FIRST_PACE: f64 = 0.1;
const LEAST_PACE: f64 = 1e-4;

/// A subproblem's live options and the items that constrain them, numbered afresh.
#[derive(Default)]
pub(super) struct Relaxation {
    rows: Vec<Row>,
    /// By item.
    row_of: Vec<u32>,
    /// The rows of each option, one option after another, and where each option's end.
    entries: Vec<u32>,
    ends: Vec<u32>,
    costs: Vec<f64>,
    /// The prices that are being tried, the options that they take, and how often those cover each row.
    prices: Vec<f64>,
    taken: Vec<u32>,
    covers: Vec<f64>,
}

struct Row {
    item: usize,
    need: f64,
    room: f64,
    /// A price outside these could only weaken the bound.
    lowest: f64,
    highest: f64,
    /// Its price in the best bound so far.
    best: f64,
    /// How much of it the live options' amounts cover.
    covered: f64,
}

impl Row {
    /// How the bound grows with the price, going by the amounts.
    fn slope(&self) -> f64 {
        let (least, most) = (self.need - self.covered, self.room - self.covered);
        if self.best > 0.0 {
            least
        } else if self.best < 0.0 {
            most
        } else {
            least.max(0.0).min(most)
        }
    }
}

impl Relaxation {
    /// Improves the node's prices for at most so many spans, or until they show that its live options
    /// would cost more than is `spare`. Its options must have been counted. Returns the work done.
    pub fn find_prices(
        &mut self,
        problem: &Problem,
        node: &mut Subproblem,
        spare: Option<u128>,
        spans: u64,
        budget: Budget<'_>,
    ) -> Result<Work, Interrupted> {
        self.load(problem, node);
        let rounds = self.ascend(
            &mut node.live,
            spare.map_or(f64::INFINITY, |spare| spare as f64),
            spans,
            budget,
        )?;
        self.rows.iter().for_each(|row| node.items[row.item].price = row.best);
        Ok((rounds + 12) * (self.entries.len() + 4 * self.rows.len()) as Work)
    }

    fn load(&mut self, problem: &Problem, node: &Subproblem) {
        let Self { rows, row_of, entries, ends, costs, .. } = self;
        rows.clear();
        row_of.clear();
        for (index, item) in node.items.iter().enumerate() {
            let (may_lack, may_overflow) = (item.need > 0, item.options > item.room);
            row_of.push(if may_lack || may_overflow { rows.len() as u32 } else { u32::MAX });
            if may_lack || may_overflow {
                let lowest = if may_overflow { -MAX_PRICE } else { 0.0 };
                let highest = if may_lack { MAX_PRICE } else { 0.0 };
                let (need, room) = (item.need.into(), item.room.min(item.options).into());
                let best = item.price.clamp(lowest, highest);
                rows.push(Row { item: index, need, room, lowest, highest, best, covered: 0.0 });
            }
        }
        entries.clear();
        ends.clear();
        costs.clear();
        for live in &node.live {
            let option = OptionId::new(live.option as usize);
            problem.for_each_uncoloured(option, |item| {
                if let Some(row) = rows.get_mut(row_of[item.index()] as usize) {
                    row.covered += f64::from(live.amount);
                    entries.push(row_of[item.index()]);
                }
            });
            ends.push(entries.len() as u32);
            costs.push(problem.cost(option) as f64);
        }
    }

    /// The bound that the prices being tried give.
    fn evaluate(&mut self) -> f64 {
        let Self { rows, entries, ends, costs, prices, taken, covers, .. } = self;
        let paid = |(row, &price): (&Row, &f64)| (price * row.need).min(price * row.room);
        let mut bound: f64 = rows.iter().zip(&*prices).map(paid).sum();
        taken.clear();
        covers.clear();
        covers.resize(rows.len(), 0.0);
        let mut start = 0;
        for (option, (&end, &cost)) in (0..).zip(ends.iter().zip(&*costs)) {
            let own = &entries[std::mem::replace(&mut start, end as usize)..end as usize];
            let reduced = own.iter().fold(cost, |cost, &row| cost - prices[row as usize]);
            if reduced < 0.0 {
                bound += reduced;
                taken.push(option);
                own.iter().for_each(|&row| covers[row as usize] += 1.0);
            }
        }
        bound
    }

    /// Moves the prices towards a bound above `spare`, and returns the rounds that it took.
    fn ascend(
        &mut self,
        live: &mut [Live],
        spare: f64,
        spans: u64,
        budget: Budget<'_>,
    ) -> Result<u64, Interrupted> {
        // The amounts are a running mean over a span of rounds. A larger problem needs a longer one,
        // since a change of price takes longer to cross it.
        let span = (self.rows.len() as u64 * 9 / 4).isqrt().max(8);
        let mean_cost = self.costs.iter().sum::<f64>() / self.costs.len().max(1) as f64;
        self.prices.clear();
        self.prices.extend(self.rows.iter().map(|row| row.best));
        let (mut best, mut pace, mut rounds, mut failures) = (self.evaluate(), FIRST_PACE, 0, 0);
        while rounds < spans * span && pace > LEAST_PACE && best <= spare + 0.01 {
            if rounds % 16 == 0 || self.entries.len() > 1 << 16 {
                budget.check_stop()?;
            }
            rounds += 1;
            let squared_slope = self.blend_in(live, (span as f64).recip());
            if squared_slope < 1e-6 {
                break;
            }
            // Polyak's step, to a little above the bound that would end the node if that is near.
            let target = (best + best.abs() / 10.0 + mean_cost).min(spare + 1.0 + mean_cost / 50.0);
            let step = pace * (target - best) / squared_slope;
            for (price, row) in self.prices.iter_mut().zip(&self.rows) {
                *price = (row.best + step * row.slope()).clamp(row.lowest, row.highest);
            }
            let bound = self.evaluate();
            if bound > best {
                (best, failures, pace) = (bound, 0, (pace * 1.1).min(2.0));
                self.rows.iter_mut().zip(&self.prices).for_each(|(row, &price)| row.best = price);
            } else {
                failures += 1;
                pace *= if failures % span == 0 { 0.66 } else { 1.0 };
            }
        }
        Ok(rounds)
    }

    /// Gives the options that were taken last this weight in the amounts, and returns the sum of the
    /// squares of the rows' slopes.
    fn blend_in(&mut self, live: &mut [Live], weight: f64) -> f64 {
        // A floor keeps the amounts away from the slow, subnormal floats.
        live.iter_mut().for_each(|it| it.amount = it.amount.max(1e-9) * (1.0 - weight as f32));
        self.taken.iter().for_each(|&at| live[at as usize].amount += weight as f32);
        let blend = |(row, covers): (&mut Row, &f64)| {
            row.covered += weight * (covers + 1e-12 - row.covered);
            row.slope() * row.slope()
        };
        self.rows.iter_mut().zip(&self.covers).map(blend).sum()
    }

    /// The bound that the best prices give, and the reduced cost of each live option.
    pub fn exact_bound(&self, problem: &Problem, node: &Subproblem) -> (i128, Vec<i128>) {
        let scale = f64::from(1 << FRACTION_BITS);
        let prices: Vec<i128> = self.rows.iter().map(|row| (row.best * scale) as i128).collect();
        let paid = |(row, &price): (&Row, &i128)| {
            price * i128::from(if price > 0 { row.need } else { row.room } as u32)
        };
        let mut start = 0;
        let reduced = node.live.iter().zip(&self.ends).map(|(live, &end)| {
            let own = &self.entries[std::mem::replace(&mut start, end as usize)..end as usize];
            let cost =
                i128::from(problem.cost(OptionId::new(live.option as usize))) << FRACTION_BITS;
            own.iter().fold(cost, |cost, &row| cost - prices[row as usize])
        });
        let reduced: Vec<i128> = reduced.collect();
        let bound = self.rows.iter().zip(&prices).map(paid).sum::<i128>()
            + reduced.iter().map(|&it| it.min(0)).sum::<i128>();
        (bound, reduced)
    }

    /// Excludes each option with which the live options would cost more than is `spare`.
    pub fn exclude_dear(&self, problem: &Problem, node: &mut Subproblem, spare: u128) -> Fits {
        let (bound, reduced) = self.exact_bound(problem, node);
        let gap = ((spare as i128) << FRACTION_BITS) - bound;
        let mut reduced = reduced.into_iter();
        node.live.retain(|_| reduced.next().is_some_and(|reduced| reduced <= gap));
        if gap < 0 { Fits::No } else { Fits::Maybe }
    }
}
