//! Solving a linear programme of 0s and 1s roughly, by the primal-dual hybrid gradient method.
//!
//! Each round takes more of the columns whose reduced cost is negative, and raises the price of each
//! row that they cover too little. The steps are Pock and Chambolle's, and the restarts towards an
//! anchor are those of Lu and Yang's reflected Halpern iteration. It needs no matrix but the given one,
//! so it suits any size, and can go on from the solution of a node's parent.

use std::ops::{Range, RangeInclusive};

use crate::{Budget, Interrupted};

/// It restarts when its steps have shrunk to this share of the first since the last restart, or when
/// that was this share of all its rounds ago; but not within so many rounds.
const RESTART_STEP: f64 = 0.2;
const RESTART_ROUNDS: f64 = 0.36;
const SHORTEST_RUN: u32 = 48;

/// The least cost of taking from 0 to 1 of each column, so that each row is covered within its bounds.
#[derive(Default)]
pub(super) struct Programme {
    pub rows: Vec<Row>,
    pub columns: Vec<Column>,
    /// The rows of each column, one column after another.
    pub entries: Vec<u32>,
    /// By row, apart from the rest since the inner loop reads them in no order.
    prices: Vec<f64>,
    covers: Vec<f64>,
}

pub(super) struct Row {
    pub need: f64,
    pub room: f64,
    /// In the best bound so far.
    pub best_price: f64,
    step: f64,
    /// Its price after the latest step, and at the latest restart.
    stepped: f64,
    anchor: f64,
}

pub(super) struct Column {
    cost: f64,
    entries: Range<u32>,
    step: f64,
    /// How much of it is taken after the latest step, before the next, and at the latest restart.
    pub amount: f64,
    current: f64,
    anchor: f64,
}

impl Row {
    pub fn new(covers: RangeInclusive<u32>, columns: u32, price: f64) -> Self {
        let (need, room, step) =
            ((*covers.start()).into(), (*covers.end()).into(), f64::from(columns.max(1)).recip());
        Self { need, room, best_price: price, step, stepped: price, anchor: price }
    }
}

impl Column {
    pub fn new(cost: f64, entries: Range<usize>, amount: f64) -> Self {
        let (step, entries) =
            ((entries.len().max(1) as f64).recip(), entries.start as u32..entries.end as u32);
        Self { cost, entries, step, amount, current: amount, anchor: amount }
    }

    #[inline(always)]
    pub fn rows<'a>(&self, entries: &'a [u32]) -> &'a [u32] {
        &entries[self.entries.start as usize..self.entries.end as usize]
    }
}

/// What a round found of the point that it began at.
struct Round {
    bound: f64,
    /// The squared length of its step, in a norm that weighs amounts and prices alike.
    step: f64,
}

impl Programme {
    /// Goes on for so many rounds, and as many again for as long as that brings the bound much nearer to
    /// what is `enough`. `scale` is about how far prices move for each unit of an amount, and is adjusted.
    /// Returns the rounds that it took.
    pub fn solve(
        &mut self,
        scale: &mut f64,
        rounds: u64,
        enough: f64,
        budget: Budget<'_>,
    ) -> Result<u64, Interrupted> {
        self.prices.clear();
        self.prices.extend(self.rows.iter().map(|row| row.best_price));
        let (mut best, mut gap, mut first_step, mut since_restart) = (f64::MIN, 0.0, 0.0, 0);
        for round in 1_u64.. {
            if round % 16 == 1 || self.entries.len() > 1 << 16 {
                budget.check_stop()?;
            }
            since_restart += 1;
            let pull = f64::from(since_restart + 1).recip();
            let Round { bound, step } = self.round(*scale, pull, best);
            best = best.max(bound);
            if round == 1 && enough.is_finite() && enough > best {
                // Steps of this size could close the gap within the rounds that a node gets.
                *scale = 3.0 * (enough + 1.0 - best) / (self.rows.len().max(1) as f64).sqrt();
            }
            (gap, first_step) = (
                if round == 1 { enough - best } else { gap },
                if since_restart == 1 { step } else { first_step },
            );
            if best > enough || step < 1e-8 * *scale {
                return Ok(round);
            } else if round % rounds == 0 {
                if enough - best >= 0.75 * std::mem::replace(&mut gap, enough - best) {
                    return Ok(round);
                }
            } else if since_restart > SHORTEST_RUN
                && (step < RESTART_STEP * RESTART_STEP * first_step
                    || f64::from(since_restart) > RESTART_ROUNDS * round as f64)
            {
                self.restart(scale);
                since_restart = 0;
            }
        }
        unreachable!("the gap cannot shrink for ever")
    }

    /// Steps, goes as far again, and is pulled back towards the anchor. Keeps the prices that it began
    /// with if their bound is above the `best`.
    fn round(&mut self, scale: f64, pull: f64, best: f64) -> Round {
        let Self { rows, columns, entries, prices, covers } = self;
        covers.clear();
        covers.resize(rows.len(), 0.0);
        let paid = |(row, &price): (&Row, &f64)| (price * row.need).min(price * row.room);
        let (mut bound, mut moved, inverse) =
            (rows.iter().zip(&*prices).map(paid).sum::<f64>(), 0.0, scale.recip());
        for column in columns {
            let own = column.rows(entries);
            let reduced = own.iter().fold(column.cost, |cost, &row| cost - prices[row as usize]);
            // Most columns are dear and stay at 0.
            if reduced >= 0.0
                && column.current <= 0.0
                && column.anchor == 0.0
                && column.current == column.amount
            {
                continue;
            }
            bound += reduced.min(0.0);
            column.amount = (column.current - column.step * inverse * reduced).clamp(0.0, 1.0);
            let (change, reflected) =
                (column.amount - column.current, 2.0 * column.amount - column.current);
            own.iter().for_each(|&row| covers[row as usize] += reflected);
            moved += change * change * own.len() as f64;
            column.current = reflected + pull * (column.anchor - reflected);
        }
        let mut step = scale * moved;
        for ((row, price), &covers) in rows.iter_mut().zip(prices).zip(&*covers) {
            row.best_price = if bound > best { *price } else { row.best_price };
            let towards = |wanted: f64| *price + row.step * scale * (wanted - covers);
            row.stepped = towards(row.need).max(0.0) + towards(row.room).min(0.0);
            let (change, reflected) = (row.stepped - *price, 2.0 * row.stepped - *price);
            step += change * change / row.step * inverse;
            *price = reflected + pull * (row.anchor - reflected);
        }
        Round { bound, step }
    }

    /// Makes the latest step the anchor, and moves the scale towards how far prices and amounts have come.
    fn restart(&mut self, scale: &mut f64) {
        let (mut by_amounts, mut by_prices) = (0.0, 0.0);
        for column in &mut self.columns {
            by_amounts +=
                (column.amount - column.anchor) * (column.amount - column.anchor) / column.step;
            (column.current, column.anchor) = (column.amount, column.amount);
        }
        for (row, price) in self.rows.iter_mut().zip(&mut self.prices) {
            by_prices += (row.stepped - row.anchor) * (row.stepped - row.anchor) / row.step;
            (*price, row.anchor) = (row.stepped, row.stepped);
        }
        if by_amounts > 1e-18 && by_prices > 1e-18 {
            *scale = (*scale * (by_prices / by_amounts).sqrt()).sqrt().clamp(1e-3, 1e24);
        }
    }
}
