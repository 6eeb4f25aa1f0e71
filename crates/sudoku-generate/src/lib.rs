//! Seeded generation and minimising of Sudoku puzzles with one solution.
