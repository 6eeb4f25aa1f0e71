//! Numbering and compressing a PDF's objects.

use miniz_oxide::deflate::{CompressionLevel, compress_to_vec_zlib};
use pdf_writer::{Filter, Pdf, Ref, Stream};

/// A file being written.
pub(super) struct Objects {
    pub pdf: Pdf,
    next: Ref,
}

impl Objects {
    pub fn new() -> Self {
        Self { pdf: Pdf::new(), next: Ref::new(1) }
    }

    /// Numbers for objects that are yet to be written.
    pub fn reserve<const N: usize>(&mut self) -> [Ref; N] {
        std::array::from_fn(|_| self.next.bump())
    }

    /// Writes a stream, and lets `describe` add to its dictionary.
    pub fn compressed(&mut self, id: Ref, data: &[u8], describe: impl FnOnce(&mut Stream)) {
        let deflated = compress_to_vec_zlib(data, CompressionLevel::DefaultLevel as u8);
        describe(self.pdf.stream(id, &deflated).filter(Filter::FlateDecode));
    }
}
