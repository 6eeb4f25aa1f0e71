//! Describing a chain in words.

use super::graph::{Claim, Graph};
use crate::Technique;
use crate::deduction::{Conclusion, Support};
use crate::position::Choice;
use crate::wording::{Words, list};

/// Why a claim follows.
#[derive(Clone, Copy)]
pub(super) enum Cause {
    Assumed,
    /// A rival is true.
    Rival,
    /// It is the last option of this choice of the graph.
    Last(u32),
    /// A pattern that includes this choice of the graph.
    Pattern(Technique, u32),
    /// The nested chain with this number, from 1.
    Nested(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub claim: Claim,
    pub cause: Cause,
}

/// Such as `r1c2 is not 3`.
pub(super) fn state(graph: &Graph, words: Words<'_>, claim: Claim) -> String {
    let (candidate, not) = (graph.candidate(claim), if claim.is_on() { "" } else { "not " });
    format!("{} is {not}{}", words.cell(candidate.cell), words.symbol(candidate.symbol))
}

/// Such as `If r1c2 is 3, then r1c5 is 7 (its last candidate) and r4c5 is not 7`. The first link is
/// the assumption. What a placement directly rules out is left out, unless it is one of the `ends`.
pub(super) fn describe(graph: &Graph, words: Words<'_>, links: &[Link], ends: &[Claim]) -> String {
    let is_shown = |link: &&Link| !matches!(link.cause, Cause::Rival) || ends.contains(&link.claim);
    let shown = links[1..].iter().filter(is_shown);
    let explain = |link: &Link| {
        let why = match link.cause {
            Cause::Assumed | Cause::Rival => String::new(),
            Cause::Nested(number) => format!(" (by chain {number})"),
            Cause::Pattern(technique, choice) => match graph.choices[choice as usize] {
                Choice::Cell(cell) => format!(" ({technique} with {})", words.cell(cell)),
                Choice::Place { unit, .. } => format!(" ({technique} in {})", words.unit(unit)),
            },
            Cause::Last(choice) => match graph.choices[choice as usize] {
                Choice::Cell(_) => " (its last candidate)".to_owned(),
                Choice::Place { unit, .. } => format!(" (the last place in {})", words.unit(unit)),
            },
        };
        state(graph, words, link.claim) + &why
    };
    let then =
        if links.len() > 1 { list(shown.map(explain), "and") } else { "that is so already".into() };
    format!("If {}, then {then}", state(graph, words, links[0].claim))
}

/// The conclusion that a claim is true.
pub(super) fn conclude(graph: &Graph, claim: Claim) -> Conclusion {
    let candidate = graph.candidate(claim);
    if claim.is_on() { Conclusion::Place(candidate) } else { Conclusion::Remove(vec![candidate]) }
}

/// A reason, and the claims that it makes.
pub(super) fn support(graph: &Graph, reason: String, claims: &[Claim]) -> Support {
    let only_false = claims.iter().filter(|&&claim| !claim.is_on() && !claims.contains(&!claim));
    let denied = only_false.map(|&claim| graph.candidate(claim)).collect();
    Support { denied, ..Support::new(reason, claims.iter().map(|&claim| graph.candidate(claim))) }
}

/// The words before what all the options of a choice lead to.
pub(super) fn in_every_case(choice: Choice, words: Words<'_>) -> String {
    match choice {
        Choice::Cell(cell) => format!("Whatever {} holds,", words.cell(cell)),
        Choice::Place { unit, symbol } => {
            format!("Wherever {} has its {},", words.unit(unit), words.symbol(symbol))
        }
    }
}
