//! What one line of an outside solver's output says, whichever puzzle it is about.

use itertools::Itertools;
use sudoku_model::Board;

/// What is said of a puzzle's solutions. Where several things are said, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Finding {
    Unique,
    Multiple,
    Unsolvable,
    GaveUp,
}

#[derive(Debug, Default)]
pub(super) struct Statement {
    /// Solutions, unfinished grids and repeats of the puzzle.
    pub boards: Vec<Board>,
    pub finding: Option<Finding>,
    /// Whether it counts the solutions, as a line after the solution may.
    pub is_count: bool,
    pub guesses: Option<u64>,
    pub nodes: Option<u64>,
    /// Whether some of the line was not understood, and so might change its meaning.
    pub is_doubtful: bool,
}

enum Token<'a> {
    Board(Board),
    Number(u64),
    Word(&'a str),
    /// `:` or `=`.
    Colon,
}

/// Words that a verdict or a field may be wrapped in.
const FILLERS: &str = "a are error exactly exists found grid has is null number of only other \
    puzzle result solution solved status the there this to verdict was";

impl Statement {
    /// Reads a line. Only boards with one of these sides are taken for boards.
    pub fn read(line: &str, sides: &[usize]) -> Self {
        let line = line.to_ascii_lowercase().replace("(s)", "s");
        let tokens = tokens(&line, sides);
        let (mut statement, mut rest) = (Self::default(), &tokens[..]);
        while !rest.is_empty() {
            rest = &rest[statement.take_phrase(rest)..];
        }
        // A tally such as "solved 95, 0 invalid" is no answer.
        let verdicts = ["unique", "multiple", "unsolvable", "invalid", "unknown", "no solution"];
        let start = line.split(' ').skip_while(|word| is_filler(word)).take(2).join(" ");
        let starts_with_verdict = verdicts.iter().any(|verdict| start.starts_with(verdict));
        if statement.boards.is_empty() && statement.is_doubtful && !starts_with_verdict {
            (statement.finding, statement.is_count) = (None, false);
        }
        statement
    }

    /// Whether it has a board or a verdict.
    pub fn is_answer(&self) -> bool {
        !self.boards.is_empty() || self.finding.is_some()
    }

    /// Notes what the first tokens mean, and returns how many they are.
    fn take_phrase(&mut self, tokens: &[Token<'_>]) -> usize {
        use Token::{Board, Colon, Number, Word};
        let has_board = |tokens: &[Token<'_>]| tokens.iter().any(|token| matches!(token, Board(_)));
        let (length, count, finding) = match *tokens {
            [Board(ref board), Colon, Number(count), ref rest @ ..]
                if !board.is_full() || has_board(rest) =>
            {
                self.boards.push(board.clone());
                (3, Some(count), None)
            }
            [Board(ref board), ..] => {
                self.boards.push(board.clone());
                (1, None, None)
            }
            [Word("solution"), Word("count"), Colon, Number(count), ..] => (4, Some(count), None),
            [Word("unique"), Colon, Word("no"), ..] => (3, Some(2), None),
            [Word(name), Colon, Number(value), ..] => (3, self.take_field(name, value), None),
            [Word("more"), Word("than"), Number(1), ..] => (3, Some(2), None),
            [Word("no" | "not" | "non"), Word("unique"), ..] => (2, Some(2), None),
            [Word("no"), Word("solutions"), ..] => (2, Some(0), None),
            [Word("no"), Word("solution"), ..]
            | [Word("not"), Word("possible" | "solvable" | "found"), ..] => {
                (2, None, Some(Finding::Unsolvable))
            }
            [Number(1), Word("solution"), ..] => (2, Some(1), None),
            [Number(value), Word(name @ ("solutions" | "guesses" | "nodes")), ref rest @ ..]
                if !matches!(rest, [Colon, ..]) =>
            {
                (2, self.take_field(name, value), None)
            }
            [Word(name @ ("solutions" | "guesses" | "nodes")), Number(value), ..] => {
                (2, self.take_field(name, value), None)
            }
            [Word("unique"), ..] => (1, Some(1), None),
            [Word("multiple" | "several" | "ambiguous"), ..] => (1, Some(2), None),
            [Word("unsolvable" | "invalid" | "impossible"), ..] => {
                (1, None, Some(Finding::Unsolvable))
            }
            [Word("unknown"), ..] => (1, None, Some(Finding::GaveUp)),
            [Word("solutions"), ..] if self.is_count => (1, None, None),
            [Word(word), ..] if is_filler(word) => (1, None, None),
            [Colon, ..] => (1, None, None),
            _ => {
                self.is_doubtful = true;
                (1, None, None)
            }
        };
        let counted = count.map(|count| match count {
            0 => Finding::Unsolvable,
            1 => Finding::Unique,
            _ => Finding::Multiple,
        });
        self.is_count |= count.is_some();
        self.finding = self.finding.max(finding).max(counted);
        length
    }

    /// Notes a named number, and returns the number of solutions if it gives that.
    fn take_field(&mut self, name: &str, value: u64) -> Option<u64> {
        match (name, value) {
            ("solutions", _) => return Some(value),
            ("unique", 1) => return Some(1),
            ("unique", 0) | ("multiple", 1..) => return Some(2),
            ("unsolvable" | "invalid", 1) => return Some(0),
            ("guesses", _) => self.guesses = Some(value),
            ("nodes", _) => self.nodes = Some(value),
            ("line" | "clues", _) | ("multiple" | "unsolvable" | "invalid", 0) => {}
            _ => self.is_doubtful = true,
        }
        None
    }
}

fn is_filler(word: &str) -> bool {
    FILLERS.split(' ').contains(&word)
}

fn tokens<'a>(line: &'a str, sides: &[usize]) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    let board = |word| read_board(word).filter(|board| sides.contains(&board.side()));
    for part in line.split([':', '=']) {
        for word in part.split(|c: char| c.is_whitespace() || ";\"'{}[]()|!".contains(c)) {
            // A board above 35x35 has commas within it.
            if let Some(board) = board(word) {
                tokens.push(Token::Board(board));
                continue;
            }
            for word in word.split(',') {
                match board(word) {
                    Some(board) => tokens.push(Token::Board(board)),
                    None => tokens.extend(word.split('_').filter_map(read_word)),
                }
            }
        }
        tokens.push(Token::Colon);
    }
    tokens.pop();
    tokens
}

fn read_word(word: &str) -> Option<Token<'_>> {
    Some(match word.trim_end_matches('.') {
        "" => return None,
        "false" => Token::Number(0),
        "true" | "one" => Token::Number(1),
        "non-unique" | "nonunique" => Token::Word("multiple"),
        word => word.parse().map_or(Token::Word(word), Token::Number),
    })
}

/// A board in the spelling that the puzzles were given in.
fn read_board(word: &str) -> Option<Board> {
    let number = |cell: &str| if cell == "." { Some(0) } else { cell.parse().ok() };
    let digit = |c: char| if c == '.' { Some(0) } else { Some(c.to_digit(36)? as u8) };
    let values: Option<Vec<u8>> = match word.contains(',') {
        true => word.split(',').map(number).collect(),
        false => word.chars().map(digit).collect(),
    };
    Board::from_values(&values?).ok()
}

#[cfg(test)]
mod tests {
    use super::Finding::*;
    use super::*;

    fn read(line: &str) -> Statement {
        let line = line.replace("PUZZLE", "1.3..4..2..3..2.").replace("GRID", "1234341221434321");
        Statement::read(&line, &[4])
    }

    #[test]
    fn the_usual_ways_to_answer_are_understood() {
        for (line, boards, finding) in [
            ("GRID", 1, None),
            ("PUZZLE,GRID", 2, None),
            ("1030040020030020:1:GRID", 2, Some(Unique)),
            ("PUZZLE:2:", 1, Some(Multiple)),
            ("PUZZLE:0:", 1, Some(Unsolvable)),
            ("Multiple GRID", 1, Some(Multiple)),
            ("GRID (not unique)", 1, Some(Multiple)),
            (
                r#"{"line":7,"puzzle":"PUZZLE","verdict":"unique","solution":"GRID"}"#,
                2,
                Some(Unique),
            ),
            (r#"{"solution": "GRID", "unique": false}"#, 1, Some(Multiple)),
            ("GRID solution_count=1", 1, Some(Unique)),
            ("The solution to the puzzle is unique.", 0, Some(Unique)),
            ("There are 872 solutions to the puzzle.", 0, Some(Multiple)),
            ("more than one solution", 0, Some(Multiple)),
            ("0 solution(s) found", 0, Some(Unsolvable)),
            ("Puzzle is not possible.", 0, Some(Unsolvable)),
            ("No solution.", 0, Some(Unsolvable)),
            ("unknown", 0, Some(GaveUp)),
            ("puzzle,solution", 0, None),
        ] {
            let said = read(line);
            let found = (said.boards.len(), said.finding, said.is_doubtful);
            assert_eq!(found, (boards, finding, false), "{line}");
        }
    }

    #[test]
    fn unknown_words_make_a_line_doubtful_and_a_tally_no_answer() {
        for (line, finding) in [
            ("unique GRID 17", Some(Unique)),
            ("invalid r1c1 r1c2 (1 in row 1)", Some(Unsolvable)),
            ("Puzzle has no solution.,0,31,Easy,", Some(Unsolvable)),
            ("PUZZLE GRID 0", None),
            ("GRID mehrdeutig", None),
            ("solved 95, 0 invalid, 0 multiple", None),
            ("1000", None),
        ] {
            assert_eq!((read(line).finding, read(line).is_doubtful), (finding, true), "{line}");
        }
    }

    #[test]
    fn guesses_and_nodes_are_read_before_or_after_their_names() {
        for line in [
            "GRID time=9 guesses=3 nodes=17",
            "GRID 3 guesses, 17 nodes",
            "GRID guesses 3 nodes 17",
            "Number of Guesses: 3; Nodes: 17",
        ] {
            assert_eq!((read(line).guesses, read(line).nodes), (Some(3), Some(17)), "{line}");
        }
    }
}
