//! A lower bound on a subproblem's cost, near that of its linear programme.
//!
//! Give each item a *price*, and call an option's cost less its items' prices its *reduced cost*. A
//! solution then costs its options' reduced costs, plus each item's price for each cover. So it costs
//! at least all negative reduced costs together, plus each price for as few covers as the item needs,
//! or for as many as it has room for if the price is negative. Colours are left out.
//!
//! That holds for any prices. Good ones are [sought](super::pdhg) in floating point, and the bound is
//! then computed from them in integers, so no rounding can lose a solution.

use super::pdhg::{Column, Programme, Row};
use super::subproblem::{Fits, Subproblem};
use crate::budget::Work;
use crate::{Budget, Interrupted, OptionId, Problem};

/// The integers have this many bits below the point.
pub(super) const FRACTION_BITS: u32 = 20;

/// Beyond this, the prices of a problem of the largest size might not add up within 128 bits.
const MAX_PRICE: f64 = (1_u128 << 72) as f64;

/// A subproblem's live options and the items that constrain them, numbered afresh.
#[derive(Default)]
pub(super) struct Relaxation {
    programme: Programme,
    /// By item; past the last row if it has none.
    row_of: Vec<u32>,
}

impl Relaxation {
    /// Improves the node's prices with so much `patience`, or until they show that its live options
    /// would cost more than is `spare`. Its options must have been counted. Returns the work done.
    pub fn find_prices(
        &mut self,
        problem: &Problem,
        node: &mut Subproblem,
        spare: Option<u128>,
        patience: u64,
        budget: Budget<'_>,
    ) -> Result<Work, Interrupted> {
        self.load(problem, node);
        let programme = &mut self.programme;
        // A change of price takes longer to cross a larger problem.
        let rounds = patience * (programme.rows.len() as u64).isqrt().max(6);
        let enough = spare.map_or(f64::INFINITY, |spare| spare as f64 + 0.01);
        let rounds = programme.solve(&mut node.price_scale, rounds, enough, budget)?;
        for (item, &row) in node.items.iter_mut().zip(&self.row_of) {
            item.price = programme.rows.get(row as usize).map_or(0.0, |row| row.best_price);
        }
        node.live
            .iter_mut()
            .zip(&programme.columns)
            .for_each(|(live, it)| live.amount = it.amount as f32);
        Ok((rounds + 8)
            * (programme.entries.len() + 3 * programme.columns.len() + 4 * programme.rows.len())
                as Work)
    }

    fn load(&mut self, problem: &Problem, node: &Subproblem) {
        let Self { programme: Programme { rows, columns, entries, .. }, row_of } = self;
        rows.clear();
        row_of.clear();
        for item in &node.items {
            let constrains = item.need > 0 || item.options > item.room;
            row_of.push(if constrains { rows.len() as u32 } else { u32::MAX });
            let covers = item.need..=item.room.min(item.options);
            rows.extend(constrains.then(|| Row::new(covers, item.options, item.price)));
        }
        columns.clear();
        entries.clear();
        for live in &node.live {
            let (option, start) = (OptionId::new(live.option as usize), entries.len());
            problem.for_each_uncoloured(option, |item| {
                entries.extend(Some(row_of[item.index()]).filter(|&row| row != u32::MAX));
            });
            columns.push(Column::new(
                problem.cost(option) as f64,
                start..entries.len(),
                live.amount.into(),
            ));
        }
    }

    /// The bound that the best prices give, and the reduced cost of each live option.
    pub fn exact_bound(&self, problem: &Problem, node: &Subproblem) -> (i128, Vec<i128>) {
        let Programme { rows, columns, entries, .. } = &self.programme;
        let scaled = |row: &Row| {
            (row.best_price.clamp(-MAX_PRICE, MAX_PRICE) * f64::from(1 << FRACTION_BITS)) as i128
        };
        let prices: Vec<i128> = rows.iter().map(scaled).collect();
        let reduced = node.live.iter().zip(columns).map(|(live, column)| {
            let cost =
                i128::from(problem.cost(OptionId::new(live.option as usize))) << FRACTION_BITS;
            column.rows(entries).iter().fold(cost, |cost, &row| cost - prices[row as usize])
        });
        let reduced: Vec<i128> = reduced.collect();
        let paid = |(row, &price): (&Row, &i128)| {
            price * i128::from(if price > 0 { row.need } else { row.room } as u32)
        };
        let paid: i128 = rows.iter().zip(&prices).map(paid).sum();
        (paid + reduced.iter().map(|&it| it.min(0)).sum::<i128>(), reduced)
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
