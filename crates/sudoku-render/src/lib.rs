//! Printable Sudoku puzzles, as SVG and as PDF booklets.
