//! Chains: suppose that a candidate is true or false, and follow what must then be so.
//!
//! A true candidate makes its *rivals* false: the others in its cell, and those of its symbol in its
//! units. A candidate is true once all the other options of some choice are false. A chain is rated
//! by its kind and by its *nodes*, the number of such statements in it.

mod describe;
pub(crate) mod forcing;
mod graph;
mod inference;
mod nested;
mod patterns;
pub(crate) mod simple;

pub(crate) use graph::Graph;
pub(crate) use inference::Strength;
pub(crate) use nested::NestedSearch;
pub(crate) use simple::Links;

/// The rating of a chain whose kind starts at `base`. It gains a tenth for each of 4, 6, 8, 12, 16,
/// 24 ... that its nodes less 2 exceed: the powers of two, and the numbers halfway between them.
fn rating(base: u8, nodes: usize) -> u8 {
    match nodes.saturating_sub(3) {
        ..4 => base,
        passed => {
            let power = passed.ilog2();
            base + (2 * power - 3) as u8 + (passed >> (power - 1) & 1) as u8
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn length_adds_a_tenth_for_each_threshold_that_it_exceeds() {
        let nodes = [4, 6, 7, 8, 9, 10, 11, 14, 15, 18, 19, 26, 27, 34, 35, 50, 51, 98, 99];
        let added = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 9, 10];
        assert_eq!(nodes.map(|nodes| super::rating(0, nodes)), added);
    }
}
