//! The order in which a puzzle's orbits are tried.
//!
//! Up to 16x16 any order is as likely as any other. Above that, evenly spread blanks make the last
//! proofs take minutes or hours. So there the symbols are ranked at random, and clues tend to be
//! tried in order of their symbol's rank. The blanks are still all over the board, but the symbols
//! that are tried last keep many clues, and from those a search can work its way down the ranks.

use sudoku_model::SeededRng;

use crate::dig::Dig;
use crate::pattern::Orbit;

/// The largest side on which any order leads to quick proofs.
pub(crate) const LARGEST_UNIFORM: usize = 16;

/// How a dig's orbits are put in order.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    Uniform,
    /// By the highest rank among the orbit's symbols, plus up to `slack` percent of all the ranks.
    /// Less slack makes the proofs easier and the clues fewer, but some symbols rarer.
    BySymbol {
        slack: usize,
    },
}

impl Order {
    /// An order that leads to quick proofs on boards of this side.
    pub fn for_side(side: usize, slack: usize) -> Self {
        if side <= LARGEST_UNIFORM { Self::Uniform } else { Self::BySymbol { slack } }
    }

    pub fn arrange(self, dig: &mut Dig, orbits: &[Orbit], rng: &mut SeededRng) {
        rng.shuffle(&mut dig.untried);
        let Self::BySymbol { slack } = self else { return };
        let mut ranks: Vec<usize> = (0..dig.board.side()).collect();
        rng.shuffle(&mut ranks);
        let key = |orbit: &Orbit| {
            let rank =
                orbit.iter().map(|&cell| ranks[dig.symbol(cell).index()]).fold(0, usize::max);
            100 * rank + rng.below(1 + slack * ranks.len())
        };
        let keys: Vec<usize> = orbits.iter().map(key).collect();
        dig.untried.sort_by_key(|&orbit| keys[orbit]);
    }
}
