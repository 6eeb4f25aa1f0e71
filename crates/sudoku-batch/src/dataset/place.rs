//! Where a row is, in few bytes.

use crate::Input;

/// An input's number in 20 bits, and a line in 36. Places sort in input order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place([u8; 7]);

impl Place {
    const LINE_BITS: u32 = 36;

    pub fn new(input: usize, line: u64) -> Self {
        let [_, bytes @ ..] = ((input as u64) << Self::LINE_BITS
            | line.min((1 << Self::LINE_BITS) - 1))
        .to_be_bytes();
        Self(bytes)
    }

    fn number(self) -> u64 {
        self.0.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
    }

    pub fn input(self) -> usize {
        (self.number() >> Self::LINE_BITS) as usize
    }

    /// As `FILE:LINE`.
    pub fn name(self, inputs: &[Input]) -> String {
        format!("{}:{}", inputs[self.input()].name(), self.number() % (1 << Self::LINE_BITS))
    }
}
