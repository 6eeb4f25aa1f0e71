//! The image of a 9x9 board under a symmetry, found with a vector for each line.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use super::layout::{Layout, Order};

/// The values in this layout and with these labels; `None` unless the board is 9x9.
#[inline]
pub(super) fn image(layout: &Layout, labels: &Order, values: &[u8]) -> Option<[u8; 81]> {
    let values = values.try_into().ok()?;
    Some(dispatch!(Level::new(), simd => image_with(simd, layout, labels, values)))
}

#[inline(always)]
fn image_with<S: Simd>(simd: S, layout: &Layout, labels: &Order, values: &[u8; 81]) -> [u8; 81] {
    let (columns, labels) = (vector(simd, &layout.columns[..9]), vector(simd, &labels[..10]));
    // A line's lanes after the ninth hold anything, and the next line overwrites them in the image.
    // The last line is loaded with the seven cells before it, since the board ends there.
    let mut lines = [u8x16::from_slice(simd, &values[65..]).slide::<7>(0); 16];
    for row in 0..8 {
        lines[row] = u8x16::from_slice(simd, &values[9 * row..][..16]);
    }
    if layout.transposed {
        lines = interleaved(interleaved(interleaved(interleaved(lines))));
    }
    let (lines, mut image) = (&lines[..9], [0; 72 + 16]);
    for (place, &row) in layout.rows[..9].iter().enumerate() {
        let line = labels.swizzle_dyn(lines[usize::from(row)].swizzle_dyn(columns));
        line.store_slice(&mut image[9 * place..][..16]);
    }
    array::from_fn(|cell| image[cell])
}

/// Up to 16 bytes, and then zeros.
#[inline(always)]
fn vector<S: Simd>(simd: S, bytes: &[u8]) -> u8x16<S> {
    let mut padded = [0; 16];
    padded[..bytes.len()].copy_from_slice(bytes);
    u8x16::simd_from(simd, padded)
}

/// Interleaves the first eight lines with the others. Doing so four times transposes them.
#[inline(always)]
fn interleaved<S: Simd>(lines: [u8x16<S>; 16]) -> [u8x16<S>; 16] {
    let mut mixed = lines;
    for at in 0..8 {
        (mixed[2 * at], mixed[2 * at + 1]) = lines[at].interleave(lines[at + 8]);
    }
    mixed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::symmetry::group::Group;
    use crate::symmetry::layout::identity;
    use crate::{Rules, SeededRng, Shape};

    #[test]
    fn each_cell_gets_the_label_of_its_source_with_any_instructions() {
        let group = Group::of(&Rules::new(Shape::CLASSIC));
        for stream in 0..200 {
            let (mut rng, mut labels) = (SeededRng::new(1, stream), identity(10));
            let (layout, values) =
                (group.random(&mut rng), array::from_fn(|_| rng.below(10) as u8));
            rng.shuffle(&mut labels);
            let expected: Vec<u8> =
                layout.sources().map(|source| labels[usize::from(values[source])]).collect();
            for level in [Level::baseline(), Level::new()] {
                let image = dispatch!(level, simd => image_with(simd, &layout, &labels, &values));
                assert_eq!(image[..], expected, "{layout:?}");
            }
        }
    }
}
