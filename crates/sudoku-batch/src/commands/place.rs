//! Where a row is, in few bytes.

use serde::{Deserialize, Serialize};

use crate::Input;

/// An input's number in 20 bits, and a line in 36. Places sort in input order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
pub(super) struct Place([u8; 7]);

impl Place {
    const LINE_BITS: u32 = 36;

    pub fn new(input: usize, line: u64) -> Self {
        Self::from((input as u64) << Self::LINE_BITS | line.min((1 << Self::LINE_BITS) - 1))
    }

    pub fn input(self) -> usize {
        (u64::from(self) >> Self::LINE_BITS) as usize
    }

    /// As `FILE:LINE`.
    pub fn name(self, inputs: &[Input]) -> String {
        format!("{}:{}", inputs[self.input()].name(), u64::from(self) % (1 << Self::LINE_BITS))
    }
}

impl From<u64> for Place {
    fn from(number: u64) -> Self {
        let [_, bytes @ ..] = number.to_be_bytes();
        Self(bytes)
    }
}

impl From<Place> for u64 {
    fn from(Place(bytes): Place) -> Self {
        bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
    }
}
