//! The symmetries that keep a set of rules, and the canonical form of a board under them.

mod classic;
mod exhaustive;
mod full_grid;
mod group;
mod layout;
mod lines;
mod minlex;
mod motion;
mod rng;
mod transform;

use dlx::Budget;

use crate::{Board, Rules, Shape, SideMismatch, Unit, UnitName};
use group::Group;
pub use rng::SeededRng;
pub use transform::Symmetry;

/// The symmetries that keep a set of [`Rules`]: each maps units to units, and so maps a puzzle to
/// an *isomorph*, which has as many solutions and needs the same reasoning.
///
/// The symbols may be relabelled in any way, unless a constraint looks at their values. How the cells may move depends on the rules:
///
/// | Rules | Moves | On 9x9 |
/// |---|---|---|
/// | Boxes | Reordering bands, stacks and the lines within each; transposing, if the boxes are square or the board is a Latin square | 3,359,232 |
/// | Boxes and one diagonal | Those of the above that keep the diagonal | 2,592 |
/// | Boxes and both diagonals | Those that keep or exchange the diagonals | 96 |
/// | A jigsaw, or extra regions | The rotations and reflections that map units to units | 1 to 8 |
/// | Constraints | Those that also map the constraints to themselves | 1 to 8 |
///
/// ```
/// use sudoku_model::{Board, Rules, Shape, Symmetries};
///
/// let symmetries = Symmetries::of(&Rules::new(Shape::new(2, 2)?));
/// let puzzle: Board = "12.. ..1. .3.. ...4".parse()?;
/// let isomorph = symmetries.random(7, 0).apply(&puzzle)?;
/// assert_eq!(symmetries.canonical(&isomorph)?, symmetries.canonical(&puzzle)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Symmetries {
    group: Group,
    method: Method,
    relabels: bool,
    limitation: Option<&'static str>,
}

/// A board's [canonical form](Symmetries::canonical), and how symmetric the board is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Minlex {
    /// The form.
    pub board: Board,
    /// The moves of the cells that give the board back after some relabelling. Not to move counts too.
    pub automorphisms: u64,
}

/// How the canonical form is found.
#[derive(Clone, Debug)]
enum Method {
    Minlex(Shape),
    Exhaustive(Group),
}

impl Symmetries {
    /// The symmetries that keep these rules.
    pub fn of(rules: &Rules) -> Self {
        let (group, is_small) = (Group::of(rules), rules.side() <= minlex::MAX_SIDE);
        let relabels = rules.primitives().iter().all(|it| it.ignores_labels(rules.side()));
        let method = match rules.shape() {
            Some(shape) if is_small && rules.is_plain() => Method::Minlex(shape),
            _ => Method::Exhaustive(if is_small { group.clone() } else { Group::rigid(rules) }),
        };
        let is_diagonal = |unit: &Unit| matches!(unit.name(), UnitName::Diagonal(_));
        let is_regular = rules.shape().is_some() && rules.extra_units().iter().all(is_diagonal);
        let limitation = match (is_regular, is_small) {
            _ if !relabels => Some(
                "with constraints on values, only the rotations and reflections that keep the rules are used",
            ),
            _ if !rules.constraints().is_empty() => Some(
                "with constraints, only relabelling and the rotations and reflections that keep the rules are used",
            ),
            (false, _) => Some(
                "with regions, only relabelling and the rotations and reflections that keep the regions are used",
            ),
            (_, false) => Some(
                "above 9x9, only relabelling and the rotations and reflections that keep the rules are used",
            ),
            _ => None,
        };
        Self { group, method, relabels, limitation }
    }

    /// The board's *minlex* form: of all its images, the least when read row by row with 0 for a
    /// blank. It need not be solvable, or even keep the rules.
    ///
    /// Boards with the same form are isomorphs. Isomorphs have the same form, unless there is a
    /// [limitation](Self::limitation). A board with candidates is its own form.
    ///
    /// # Errors
    /// The board is of another size than the rules.
    pub fn canonical(&self, board: &Board) -> Result<Board, SideMismatch> {
        Ok(self.canonical_within(board, Budget::UNLIMITED)?.expect("nothing stops the search"))
    }

    /// Like [`Self::canonical`], or `None` if the budget runs out. A full Latin square takes seconds.
    ///
    /// # Errors
    /// The board is of another size than the rules.
    pub fn canonical_within(
        &self,
        board: &Board,
        budget: Budget<'_>,
    ) -> Result<Option<Board>, SideMismatch> {
        Ok(self.minlex(board, budget)?.map(|minlex| minlex.board))
    }

    /// Like [`Self::canonical_within`], with the number of automorphisms among the symmetries that it uses.
    ///
    /// # Errors
    /// The board is of another size than the rules.
    pub fn minlex(
        &self,
        board: &Board,
        budget: Budget<'_>,
    ) -> Result<Option<Minlex>, SideMismatch> {
        SideMismatch::check(board, self.group.side())?;
        Ok(match &self.method {
            _ if board.has_candidates() => Some(Minlex { board: board.clone(), automorphisms: 1 }),
            _ if budget.is_stopped() => None,
            Method::Minlex(shape) => (*shape == Shape::CLASSIC)
                .then(|| full_grid::least_image(board))
                .flatten()
                .or_else(|| minlex::least_image(*shape, board, budget)),
            Method::Exhaustive(group) => {
                exhaustive::least_image(group, self.relabels, board, budget)
            }
        })
    }

    /// Which symmetries [`Self::canonical`] uses, in words, if the rules may have more.
    pub fn limitation(&self) -> Option<&'static str> {
        self.limitation
    }

    /// One of the symmetries, each as likely as any other. It depends only on the rules, `seed` and
    /// `index`, on every platform, so threads can share out the indices of one seed in any way.
    pub fn random(&self, seed: u64, index: u64) -> Symmetry {
        let mut rng = SeededRng::new(seed, index);
        Symmetry::new(self.group.random(&mut rng), self.relabels.then_some(&mut rng))
    }
}
