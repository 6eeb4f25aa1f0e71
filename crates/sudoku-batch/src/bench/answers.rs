//! Reading what an outside solver prints.

use itertools::Itertools;
use sudoku_model::Board;
use sudoku_model::text::Alphabet;
use sudoku_solve::Goal;

use super::checker::Claim;

/// What one line of output says of a puzzle.
#[derive(Debug, PartialEq)]
pub(super) enum Answer {
    Claim(Claim),
    GaveUp,
}

/// The answer on a line, if it has one: headers, counts and empty lines have none.
///
/// The line may repeat the puzzle. A number between colons after it is the number of solutions.
pub(super) fn read_answer(line: &str, puzzle: &Board, goal: Goal) -> Option<Answer> {
    let has_commas_within = Alphabet::STANDARD.line(puzzle).contains(',');
    let ends_word =
        |c: char| c.is_whitespace() || ":;\"".contains(c) || (c == ',' && !has_commas_within);
    let words = line.split(ends_word).filter(|word| !word.is_empty()).collect_vec();
    let mut boards = words.iter().filter_map(|word| read_board(word, puzzle.side())).collect_vec();
    let repeats_puzzle = boards.first() == Some(puzzle) && (boards.len() > 1 || !puzzle.is_full());
    boards.drain(..usize::from(repeats_puzzle));

    // A line with no board, such as a closing tally, is an answer only if it starts with a verdict.
    let relevant = if boards.is_empty() && !repeats_puzzle { words.get(..1)? } else { &words[..] };
    let says =
        |any: &[&str]| relevant.iter().any(|word| any.iter().any(|a| a.eq_ignore_ascii_case(word)));
    let count = line.split(':').nth(1).filter(|_| repeats_puzzle);
    let count = count.filter(|count| count.len() < puzzle.values().len());
    let count = count.and_then(|count| count.trim().parse::<u64>().ok());
    let has_none = line.trim_start().to_ascii_lowercase().starts_with("no solution");
    Some(Answer::Claim(if says(&["unknown"]) {
        return Some(Answer::GaveUp);
    } else if says(&["unsolvable", "invalid"]) || has_none || count == Some(0) {
        Claim::none()
    } else if says(&["multiple"]) || count > Some(1) || boards.len() > 1 {
        Claim::multiple(boards)
    } else if boards.is_empty() && (says(&["unique"]) || count == Some(1)) {
        Claim { number: 1..=1, solutions: boards }
    } else {
        // A puzzle that is only repeated stands as its own solution, and is found wrong as such.
        Claim::solution(boards.pop().or_else(|| repeats_puzzle.then(|| puzzle.clone()))?, goal)
    }))
}

/// A board in the spelling that the puzzles were given in.
fn read_board(word: &str, side: usize) -> Option<Board> {
    let number = |cell: &str| if cell == "." { Some(0) } else { cell.parse().ok() };
    let digit = |c: char| if c == '.' { Some(0) } else { Some(c.to_digit(36)? as u8) };
    let values: Option<Vec<u8>> = match word.contains(',') {
        true => word.split(',').map(number).collect(),
        false => word.chars().map(digit).collect(),
    };
    Board::from_values(&values?).ok().filter(|board| board.side() == side)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PUZZLE: &str = "1.3..4..2..3..2.";
    const GRID: &str = "1234341221434321";

    #[test]
    fn the_usual_ways_to_answer_are_understood() {
        let (puzzle, grid): (Board, Board) = (PUZZLE.parse().unwrap(), GRID.parse().unwrap());
        let claim = |claim| Some(Answer::Claim(claim));
        let solved = || claim(Claim::solution(grid.clone(), Goal::Prove));
        for (line, expected) in [
            (GRID.to_owned(), solved()),
            (format!("{PUZZLE},{GRID}"), solved()),
            (format!("{}:1:{GRID}", PUZZLE.replace('.', "0")), solved()),
            (format!("unique {GRID} 17"), solved()),
            (format!("{PUZZLE}:2:"), claim(Claim::multiple(vec![]))),
            (format!("{PUZZLE}:0:"), claim(Claim::none())),
            (format!("Multiple {GRID}"), claim(Claim::multiple(vec![grid.clone()]))),
            ("invalid r1c1 r1c2 (1 in row 1)".to_owned(), claim(Claim::none())),
            ("unknown".to_owned(), Some(Answer::GaveUp)),
            (PUZZLE.to_owned(), claim(Claim::solution(puzzle.clone(), Goal::Prove))),
            (format!("7,{PUZZLE},unique,{GRID},,"), solved()),
            (
                format!(
                    r#"{{"line":7,"puzzle":"{PUZZLE}","verdict":"unique","solution":"{GRID}"}}"#
                ),
                solved(),
            ),
            (format!("{PUZZLE} {GRID} 0"), solved()),
            (format!("{PUZZLE}:1"), claim(Claim { number: 1..=1, solutions: vec![] })),
            ("No solution.".to_owned(), claim(Claim::none())),
            ("solved 95, 0 invalid, 0 multiple".to_owned(), None),
            ("1000".to_owned(), None),
            ("puzzle,solution".to_owned(), None),
            (String::new(), None),
        ] {
            assert_eq!(read_answer(&line, &puzzle, Goal::Prove), expected, "{line}");
        }
    }
}
