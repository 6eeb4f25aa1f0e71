//! The options in a heap by activity, as in MiniSat.

use super::literal::Var;

const ABSENT: u32 = u32::MAX;

/// It holds at least every option that is open.
#[derive(Clone, Debug)]
pub(super) struct Heap {
    activities: Vec<f32>,
    /// What a bump adds. Letting it grow makes all earlier bumps decay.
    increment: f32,
    heap: Vec<Var>,
    /// By option: where it is in the heap.
    positions: Vec<u32>,
}

impl Heap {
    pub fn new(activities: Vec<f32>) -> Self {
        let mut heap: Vec<Var> = (0..activities.len() as Var).collect();
        heap.sort_by(|&a, &b| activities[b as usize].total_cmp(&activities[a as usize]));
        let mut positions = vec![ABSENT; heap.len()];
        (0..).zip(&heap).for_each(|(position, &var)| positions[var as usize] = position);
        Self { activities, increment: 1.0, heap, positions }
    }

    pub fn activity(&self, var: Var) -> f32 {
        self.activities[var as usize]
    }

    #[inline(always)]
    pub fn bump(&mut self, var: Var) {
        self.activities[var as usize] += self.increment;
        if self.positions[var as usize] != ABSENT {
            self.sift_up(self.positions[var as usize] as usize, var);
        }
    }

    pub fn decay(&mut self, factor: f32) {
        self.increment /= factor;
        if self.increment > 1e30 {
            self.activities.iter_mut().for_each(|activity| *activity *= 1e-30);
            self.increment *= 1e-30;
        }
    }

    #[inline(always)]
    pub fn reopen(&mut self, var: Var) {
        if self.positions[var as usize] == ABSENT {
            self.heap.push(var);
            self.sift_up(self.heap.len() - 1, var);
        }
    }

    /// The most active option that `is_open`. Those above it leave the heap.
    pub fn best(&mut self, is_open: impl Fn(Var) -> bool) -> Option<Var> {
        loop {
            let top = *self.heap.first()?;
            if is_open(top) {
                return Some(top);
            }
            let last = self.heap.pop()?;
            if last != top {
                self.sift_down(last);
            }
            self.positions[top as usize] = ABSENT;
        }
    }

    #[inline(always)]
    fn sift_up(&mut self, mut position: usize, var: Var) {
        while position > 0 && self.activity(self.heap[(position - 1) / 2]) < self.activity(var) {
            self.place(position, self.heap[(position - 1) / 2]);
            position = (position - 1) / 2;
        }
        self.place(position, var);
    }

    fn sift_down(&mut self, var: Var) {
        let mut position = 0;
        while let Some(&left) = self.heap.get(2 * position + 1) {
            let right = self.heap.get(2 * position + 2).copied().unwrap_or(left);
            let child = 2 * position + 1 + usize::from(self.activity(right) > self.activity(left));
            if self.activity(self.heap[child]) <= self.activity(var) {
                break;
            }
            self.place(position, self.heap[child]);
            position = child;
        }
        self.place(position, var);
    }

    #[inline(always)]
    fn place(&mut self, position: usize, var: Var) {
        self.heap[position] = var;
        self.positions[var as usize] = position as u32;
    }
}
