//! Exact cover with colours: fills a square so that its rows and columns are eight different words.
//!
//! A square is a secondary item and its letter is the colour, so a word across and a word down may
//! cross only where they agree.
//!
//! `cargo run --release --example word_squares`

use dlx::{Budget, Model, Solver};
use itertools::Itertools;

const SIDE: usize = 4;
const WORDS: &str = "able acid aloe area aria bare base card care cart case dart dear earn east \
    ewes idea iron lack lane lime mere mine nerd near neat oral cone knee bake rare rear rose \
    sale seat slam tear test tile tree twin year eats sees item tame atom stem liar leek limb cork";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Item {
    Across(usize),
    Down(usize),
    Square(usize, usize),
    Word(&'static str),
}

fn main() -> anyhow::Result<()> {
    let mut model = Model::default();
    for k in 0..SIDE {
        model.add_primary(Item::Across(k))?;
        model.add_primary(Item::Down(k))?;
    }
    for (row, column) in (0..SIDE).cartesian_product(0..SIDE) {
        model.add_secondary(Item::Square(row, column))?;
    }
    for word in WORDS.split_whitespace() {
        // With no colour, this item lets the word be used at most once.
        model.add_secondary(Item::Word(word))?;
        for k in 0..SIDE {
            let letters = word.chars().map(Some).enumerate();
            let across = letters.clone().map(|(at, letter)| (Item::Square(k, at), letter));
            let down = letters.map(|(at, letter)| (Item::Square(at, k), letter));
            let uses = |slot| [(slot, None), (Item::Word(word), None)];
            model.add_coloured_option(Some((k, word)), across.chain(uses(Item::Across(k))))?;
            model.add_coloured_option(None, down.chain(uses(Item::Down(k))))?;
        }
    }

    for solution in Solver::new(model.problem()).search(Budget::UNLIMITED) {
        for (_, word) in model.labels(&solution?).flatten().sorted() {
            println!("{}", word.to_uppercase().chars().join(" "));
        }
        println!();
    }
    Ok(())
}
