//! How likely each kind of move is, and how that changes as the walk goes on.
//!
//! The figures were fitted by trial to boards from 36x36 to 81x81. They use only the
//! arithmetic that rounds alike on every processor.

/// The number of missing items that the temperature is steered towards. A walk with few is stuck, and one
/// with many does harm faster than it mends it. The best number depends on the board, so the target falls
/// from the first of these to the second, again and again.
const TARGETS: [f32; 2] = [24.0, 10.0];
/// The adjustments that one such fall takes.
const PERIOD: u32 = 1 << 14;
/// How much of the temperature one adjustment may add. It must be slow, or the walk swings between frozen
/// and melted.
const RATE: f32 = 0.0001;

/// The odds of each move against making none.
#[derive(Clone)]
pub(super) struct Odds {
    temperature: f32,
    /// The adjustments since the target was highest.
    phase: u32,
}

impl Odds {
    pub fn new() -> Self {
        Self { temperature: 1.0, phase: 0 }
    }

    /// Follows the mean number of missing items.
    pub fn adjust(&mut self, missing: f32) {
        self.phase = (self.phase + 1) % PERIOD;
        let target = TARGETS[0] - (TARGETS[0] - TARGETS[1]) * self.phase as f32 / PERIOD as f32;
        let excess = (missing / target - 1.0).min(40.0);
        self.temperature = (self.temperature * (1.0 - RATE * excess)).clamp(0.1, 10.0);
    }

    /// For all of an item's usual moves together. Such a move mends that item alone, and takes the cell's old
    /// symbol from each of its units.
    #[inline(always)]
    pub fn of_usual_moves(&self) -> f32 {
        0.08 * self.temperature * self.temperature
    }

    /// For a move that makes `change` more items missing, of a cell with this many `clashes`.
    #[inline(always)]
    pub fn of_move(&self, change: isize, clashes: usize, is_undoing: bool) -> f32 {
        let no_change = if clashes > 1 { 300.0 } else { 2.3 };
        let by_change =
            [14_400.0, 300.0, no_change, 2.0 * self.temperature, self.of_usual_moves() / 8.0];
        let odds = by_change[(change.clamp(-2, 2) + 2) as usize];
        if is_undoing & (change != 0) { odds / 100.0 } else { odds }
    }
}
