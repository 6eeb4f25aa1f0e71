//! The names of the techniques.

use std::fmt;

/// A kind of reasoning, with its place on the scale. A jigsaw's region or an extra region counts as
/// a box, and a diagonal as a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// 1.0: a unit has one blank cell.
    LastCell,
    /// 1.2 in a box, 1.5 in a line: a symbol has one place in a unit.
    HiddenSingle,
    /// 1.7: pointing that at once leaves a hidden single in a box.
    DirectPointing,
    /// 1.9: claiming that at once leaves a hidden single in a line.
    DirectClaiming,
    /// 2.0: a hidden pair that at once leaves a hidden single in its unit.
    DirectHiddenPair,
    /// 2.3: a cell has one candidate.
    NakedSingle,
    /// 2.5: a hidden triple that at once leaves a hidden single in its unit.
    DirectHiddenTriple,
    /// 2.6: a symbol's places in a box all lie in another unit too.
    Pointing,
    /// 2.8: a symbol's places in a line all lie in another unit too.
    Claiming,
    /// 3.0: two cells of a unit have two candidates between them.
    NakedPair,
    /// 3.2: a symbol's places in two lines lie in two crossing lines.
    XWing,
    /// 3.4: two symbols have two places between them in a unit.
    HiddenPair,
    /// 3.6: like a naked pair, with three.
    NakedTriple,
    /// 3.8: like an X-wing, with three.
    Swordfish,
    /// 4.0: like a hidden pair, with three.
    HiddenTriple,
    /// 4.2: either candidate of a cell puts the same symbol in one of two others.
    XyWing,
    /// 4.4: like an XY-wing, where the first cell may hold that symbol itself.
    XyzWing,
    /// 4.5 to 4.8: four cells must not be left with two symbols that could be swapped.
    UniqueRectangle,
    /// 4.6 to 5.3: like a unique rectangle, with six cells or more.
    UniqueLoop,
    /// 5.0: like a naked pair, with four.
    NakedQuad,
    /// 5.2: like an X-wing, with four.
    Jellyfish,
    /// 5.4: like a hidden pair, with four.
    HiddenQuad,
    /// 5.6 to 6.0: the board must not be left with two ways for every choice.
    BivalueUniversalGrave,
    /// 6.2: every filling of two cells that uses a candidate empties a third cell.
    AlignedPairExclusion,
    /// From 6.5: a closed chain in one symbol.
    XCycle,
    /// From 6.5: a closed chain of cells with two candidates.
    YCycle,
    /// From 6.6: a chain in one symbol that refutes its own start.
    ForcingXChain,
    /// From 7.0: any other closed chain.
    MixedCycle,
    /// From 7.0: any other chain that refutes its own start.
    ForcingChain,
    /// 7.5: like aligned pair exclusion, with three.
    AlignedTripleExclusion,
    /// From 7.5: an assumption leads to a contradiction within its own symbol.
    Nishio,
    /// From 8.0: chains from each candidate of a cell agree.
    CellForcingChains,
    /// From 8.0: chains from each place of a symbol in a unit agree.
    RegionForcingChains,
    /// From 8.5: forcing chains in which a link may rest on several earlier ones.
    DynamicChains,
    /// From 9.0: dynamic chains that also use pointing, claiming, pairs and X-wings.
    DynamicChainsWithPatterns,
    /// A complete search rules out all but one candidate of a cell. Its rating is a lower bound.
    CaseSplit,
    /// From 9.5: dynamic chains in which a link may rest on a forcing chain of its own.
    NestedChains,
    /// From 10.0: likewise on cell or region forcing chains.
    NestedMultipleChains,
    /// From 10.5: likewise on a dynamic chain.
    NestedDynamicChains,
}

impl Technique {
    /// The name that the technique displays as.
    pub const fn name(self) -> &'static str {
        match self {
            Self::LastCell => "last cell",
            Self::HiddenSingle => "hidden single",
            Self::DirectPointing => "direct pointing",
            Self::DirectClaiming => "direct claiming",
            Self::DirectHiddenPair => "direct hidden pair",
            Self::NakedSingle => "naked single",
            Self::DirectHiddenTriple => "direct hidden triple",
            Self::Pointing => "pointing",
            Self::Claiming => "claiming",
            Self::NakedPair => "naked pair",
            Self::XWing => "X-wing",
            Self::HiddenPair => "hidden pair",
            Self::NakedTriple => "naked triple",
            Self::Swordfish => "swordfish",
            Self::HiddenTriple => "hidden triple",
            Self::XyWing => "XY-wing",
            Self::XyzWing => "XYZ-wing",
            Self::UniqueRectangle => "unique rectangle",
            Self::UniqueLoop => "unique loop",
            Self::NakedQuad => "naked quad",
            Self::Jellyfish => "jellyfish",
            Self::HiddenQuad => "hidden quad",
            Self::BivalueUniversalGrave => "bivalue universal grave",
            Self::AlignedPairExclusion => "aligned pair exclusion",
            Self::XCycle => "X-cycle",
            Self::YCycle => "Y-cycle",
            Self::ForcingXChain => "forcing X-chain",
            Self::MixedCycle => "mixed cycle",
            Self::ForcingChain => "forcing chain",
            Self::AlignedTripleExclusion => "aligned triple exclusion",
            Self::Nishio => "Nishio",
            Self::CellForcingChains => "cell forcing chains",
            Self::RegionForcingChains => "region forcing chains",
            Self::DynamicChains => "dynamic chains",
            Self::DynamicChainsWithPatterns => "dynamic chains with patterns",
            Self::CaseSplit => "case split",
            Self::NestedChains => "nested forcing chains",
            Self::NestedMultipleChains => "nested multiple chains",
            Self::NestedDynamicChains => "nested dynamic chains",
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
