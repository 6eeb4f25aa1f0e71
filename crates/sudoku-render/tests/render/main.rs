//! What the crate writes, read back as a viewer would read it.

mod boards;
mod booklets;
mod entries;
mod read_pdf;
mod read_svg;
mod titles;
mod variants;
