//! Transposing eight vectors, block by block. Moves between blocks would cost several times as much.

use fearless_simd::{prelude::*, u16x8};

use super::sets::Sets;

/// The elements in a 16-byte block.
const BLOCK: usize = 8;

/// Transposes the 8x8 matrix that the vectors have in each of their blocks.
#[inline(always)]
pub(super) fn transposed<S: Simd, V: Sets<S>>(vectors: [V; BLOCK]) -> [V; BLOCK] {
    shuffled(shuffled(shuffled(vectors)))
}

/// A perfect shuffle moves the top bit of an element's position to the bottom, so three of them
/// swap a row's number with a column's.
#[inline(always)]
fn shuffled<S: Simd, V: Sets<S>>([a, b, c, d, e, f, g, h]: [V; BLOCK]) -> [V; BLOCK] {
    let ((a, e), (b, f), (c, g), (d, h)) = (zip(a, e), zip(b, f), zip(c, g), zip(d, h));
    [a, e, b, f, c, g, d, h]
}

/// Interleaves two vectors within each block.
#[inline(always)]
fn zip<S: Simd, V: Sets<S>>(mut a: V, mut b: V) -> (V, V) {
    let simd = a.token();
    match (simd.level(), V::LEN) {
        #[cfg(target_arch = "x86_64")]
        (fearless_simd::Level::Avx512(simd), 32) => {
            wide::zip_32(simd, a.as_mut_slice(), b.as_mut_slice())
        }
        #[cfg(target_arch = "x86_64")]
        (fearless_simd::Level::Avx2(simd), 16) => {
            wide::zip_16(simd, a.as_mut_slice(), b.as_mut_slice())
        }
        _ => {
            for (a, b) in a.as_mut_slice().chunks_mut(BLOCK).zip(b.as_mut_slice().chunks_mut(BLOCK))
            {
                let (low, high) = u16x8::from_slice(simd, a).interleave(u16x8::from_slice(simd, b));
                low.store_slice(a);
                high.store_slice(b);
            }
        }
    }
    (a, b)
}

/// x86 zips all the blocks of a vector in one instruction, which has no portable name.
#[cfg(target_arch = "x86_64")]
mod wide {
    use std::arch::x86_64::{
        _mm256_unpackhi_epi16, _mm256_unpacklo_epi16, _mm512_unpackhi_epi16, _mm512_unpacklo_epi16,
    };

    use fearless_simd::{kernel, prelude::*, u16x16, u16x32};

    kernel!(
        #[inline(always)]
        pub fn zip_16(simd: Avx2, a: &mut [u16], b: &mut [u16]) {
            let (x, y) = (u16x16::from_slice(simd, a).into(), u16x16::from_slice(simd, b).into());
            u16x16::simd_from(simd, _mm256_unpacklo_epi16(x, y)).store_slice(a);
            u16x16::simd_from(simd, _mm256_unpackhi_epi16(x, y)).store_slice(b);
        }
    );

    kernel!(
        #[inline(always)]
        pub fn zip_32(simd: Avx512, a: &mut [u16], b: &mut [u16]) {
            let (x, y) = (u16x32::from_slice(simd, a).into(), u16x32::from_slice(simd, b).into());
            u16x32::simd_from(simd, _mm512_unpacklo_epi16(x, y)).store_slice(a);
            u16x32::simd_from(simd, _mm512_unpackhi_epi16(x, y)).store_slice(b);
        }
    );
}
