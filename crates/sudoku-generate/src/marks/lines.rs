//! Thermometers and arrows. No two share a cell or cross, and none turns by more than a right angle.

use itertools::{Itertools, iproduct};
use sudoku_model::{ConstraintKind, SeededRng};

use super::Marks;

/// How much of the board the lines of one variant cover, if it is alone and there is room.
const COVER_PERCENT: usize = 55;

/// A line is the longest of this many random walks from its first cell.
const WALKS: usize = 12;

const SHORTEST: usize = 3;
const LONGEST: usize = 7;

impl Marks<'_> {
    pub(super) fn draw_thermometers(&mut self, rng: &mut SeededRng) {
        let digits = self.digits;
        let rises = |line: &[usize], next: usize| digits[next] > digits[line[line.len() - 1]];
        self.draw_lines(ConstraintKind::Thermo, rises, |_| true, rng);
    }

    pub(super) fn draw_arrows(&mut self, rng: &mut SeededRng) {
        let digits = self.digits;
        let rest =
            |line: &[usize]| digits[line[0]] - line[1..].iter().map(|&it| digits[it]).sum::<u8>();
        self.draw_lines(
            ConstraintKind::Arrow,
            |line, next| digits[next] <= rest(line),
            |line| rest(line) == 0,
            rng,
        );
    }

    /// Draws the longest lines first.
    fn draw_lines(
        &mut self,
        kind: ConstraintKind,
        may_follow: impl Fn(&[usize], usize) -> bool,
        is_whole: impl Fn(&[usize]) -> bool,
        rng: &mut SeededRng,
    ) {
        let mut wanted = self.digits.len() * COVER_PERCENT * self.percent / 10_000;
        for (least, first) in
            iproduct!([SHORTEST + 2, SHORTEST + 1, SHORTEST], self.shuffled_cells(rng))
        {
            if wanted == 0 || self.is_on_line(first) {
                continue;
            }
            let walks = (0..WALKS).map(|_| self.walk(first, &may_follow, rng));
            if let Some(line) =
                walks.filter(|it| it.len() >= least && is_whole(it)).max_by_key(Vec::len)
            {
                wanted = wanted.saturating_sub(line.len());
                self.others.push(self.constraint(kind, &line));
                self.lines.push(line);
            }
        }
    }

    fn walk(
        &self,
        first: usize,
        may_follow: impl Fn(&[usize], usize) -> bool,
        rng: &mut SeededRng,
    ) -> Vec<usize> {
        let (side, mut line, mut last_step) = (self.side as isize, vec![first], (0, 0));
        while line.len() < LONGEST {
            let last = line[line.len() - 1];
            let ahead = iproduct!(-1..=1, -1..=1)
                .filter(|step| step.0 * last_step.0 + step.1 * last_step.1 >= 0);
            let open = ahead.filter_map(|step| {
                let (row, column) = (last as isize / side + step.0, last as isize % side + step.1);
                let next = [row, column]
                    .iter()
                    .all(|it| (0..side).contains(it))
                    .then(|| (row * side + column) as usize)?;
                let is_free =
                    !line.contains(&next) && may_follow(&line, next) && !self.is_on_line(next);
                (is_free && !self.crosses(&line, [last, next])).then_some((next, step))
            });
            let Some((next, step)) = rng.pick(open) else { break };
            line.push(next);
            last_step = step;
        }
        line
    }

    fn is_on_line(&self, cell: usize) -> bool {
        self.lines.iter().any(|line| line.contains(&cell))
    }

    /// Whether a step has the same midpoint as one of its own line or of another.
    fn crosses(&self, own: &[usize], step: [usize; 2]) -> bool {
        let middle =
            |[a, b]: [usize; 2]| (a / self.side + b / self.side, a % self.side + b % self.side);
        let lines = self.lines.iter().map(Vec::as_slice).chain([own]);
        lines
            .flat_map(|line| line.iter().copied().array_windows())
            .any(|other| middle(other) == middle(step))
    }
}
