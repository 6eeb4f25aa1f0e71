//! What the routes say of puzzles.

use serde_json::{Value, json};

use crate::client::{Client, puzzle};
use crate::{PUZZLE, SOLUTION};

const EMPTY: &str = ".... .... .... ....";
const TWO_WAYS: &str = "..34 3412 ..43 4321";
const UNSOLVABLE: &str = "12.. ..3. .... ...3";
const HARD: &str =
    ".6...3....1827......59.87...23.....54.1...6.85.....14...46.23......8956....1...9.";

fn ask(route: &str, text: &str) -> Value {
    Client::new().ask(route, json!({ "puzzle": puzzle(text) }))
}

fn parsed<T: serde::de::DeserializeOwned>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}

#[test]
fn solve_gives_each_verdict() {
    let reply = |verdict, count, solution: &Value, clashes: Value| {
        json!({
            "verdict": verdict, "count": count, "capped": false,
            "solution": solution, "clashes": clashes,
        })
    };
    assert_eq!(ask("solve", PUZZLE), reply("unique", 1, &puzzle(SOLUTION)["cells"], json!([])));
    assert_eq!(ask("solve", UNSOLVABLE), reply("unsolvable", 0, &Value::Null, json!([])));
    let clashes = json!([{ "cells": [0, 5], "description": "r1c1 r2c2 (1 in box 1)" }]);
    assert_eq!(ask("solve", "1... .1.. .... ...."), reply("invalid", 0, &Value::Null, clashes));
    assert_eq!(ask("solve", TWO_WAYS)["verdict"], "multiple");
}

#[test]
fn solve_finds_the_published_counts_up_to_its_limit() {
    let client = Client::new();
    for (shape, diagonals, limit, count, capped) in [
        ([2, 2], false, 1000, 288, false),
        ([2, 2], true, 1000, 48, false),
        ([1, 4], false, 1000, 576, false),
        ([2, 2], false, 100, 100, true),
    ] {
        let empty = json!({ "box": shape, "diagonals": diagonals, "cells": vec![0; 16] });
        let reply = client.ask("solve", json!({ "puzzle": empty, "limit": limit }));
        assert_eq!((&reply["count"], &reply["capped"]), (&json!(count), &json!(capped)));
    }
}

#[test]
fn prospects_name_what_each_cell_can_hold() {
    let reply = ask("prospects", TWO_WAYS);
    let possible = json!([
        [1, 2],
        [1, 2],
        [3],
        [4],
        [3],
        [4],
        [1],
        [2],
        [1, 2],
        [1, 2],
        [4],
        [3],
        [4],
        [3],
        [2],
        [1]
    ]);
    assert_eq!(reply["possible"], possible);
    assert_eq!(reply["undecided"], json!(vec![[0; 0]; 16]));
    assert!(matches!(parsed(&reply["clue"]), (0 | 1 | 8 | 9, 1 | 2)));
    assert_eq!(ask("prospects", PUZZLE)["clue"], Value::Null);
}

#[test]
fn rate_and_redundant_see_through_a_nearly_full_board() {
    let text = ".234 3412 2143 4321";
    let rating =
        json!({ "rating": 1.0, "lower_bound": false, "grade": "easy", "technique": "last cell" });
    assert_eq!(ask("rate", text), rating);
    assert_eq!(ask("redundant", text), json!({ "cells": Vec::from_iter(1..16) }));
    // No 4x4 puzzle has fewer than four clues.
    assert_eq!(ask("redundant", "1... ..2. .3.. ...4"), json!({ "cells": [] }));
}

#[test]
fn the_steps_replay_to_the_solution_and_use_up_every_candidate() {
    let reply = ask("explain", HARD);
    let mut cells: Vec<u8> = parsed(&puzzle(HARD)["cells"]);
    let mut candidates: Vec<Vec<u8>> = parsed(&reply["candidates"]);
    for step in reply["steps"].as_array().unwrap() {
        for (cell, symbol) in parsed::<Vec<(usize, u8)>>(&step["removes"]) {
            assert!(candidates[cell].contains(&symbol));
            candidates[cell].retain(|&other| other != symbol);
        }
        if let Some((cell, symbol)) = parsed::<Option<(usize, u8)>>(&step["places"]) {
            cells[cell] = symbol;
        }
    }
    assert_eq!(reply["complete"], true);
    assert_eq!(json!(cells), ask("solve", HARD)["solution"]);
    assert!(candidates.iter().all(Vec::is_empty));
}

#[test]
fn a_hint_ends_at_the_first_placement_and_uses_the_puzzles_symbols() {
    let mut lettered = puzzle("1.3. .4.. 2..3 ..2.");
    lettered["symbols"] = json!("WXYZ");
    let reply = Client::new().ask("explain", json!({ "puzzle": lettered, "hint": true }));
    let [step] = &reply["steps"].as_array().unwrap()[..] else { panic!("{reply}") };
    assert_eq!(step["places"], json!([1, 2]));
    assert_eq!(step["reason"], "In box 1, only r1c2 can hold X.");
}

#[test]
fn routes_that_need_one_solution_say_how_many_there_are() {
    let client = Client::new();
    for (text, cause) in [(EMPTY, "has several"), (UNSOLVABLE, "has none")] {
        for route in ["rate", "redundant", "explain"] {
            let reply = client.post(route, json!({ "puzzle": puzzle(text) }));
            reply.assert_error(422, "not-unique", cause);
        }
        let reply = client.post("pdf", json!({ "puzzle": puzzle(text), "solution": true }));
        reply.assert_error(422, "not-unique", cause);
    }
}

#[test]
fn generate_keeps_to_the_order_and_the_seed() {
    let client = Client::new();
    let generate = |seed| {
        let order = json!({
            "box": [3, 3], "diagonals": true, "difficulty": "medium", "symmetry": "rotate180", "seed": seed,
        });
        client.ask("generate", order)
    };
    let made = generate(7);
    let cells: Vec<u8> = parsed(&made["puzzle"]["cells"]);
    assert!(cells.iter().zip(cells.iter().rev()).all(|(&a, &b)| (a == 0) == (b == 0)));
    assert_eq!(made["puzzle"]["diagonals"], true);
    assert_eq!(client.ask("rate", made.clone())["grade"], "medium");
    assert_eq!(made, generate(7));
    assert_ne!(made, generate(8));
}

#[test]
fn generate_says_why_it_cannot() {
    let order = |grade| json!({ "box": [2, 2], "difficulty": grade, "seed": 1 });
    let client = Client::new();
    client.post("generate", order("diabolical")).assert_error(422, "not-generated", "diabolical");
    client.post("generate", order("gentle")).assert_error(400, "bad-field", "difficulty: ");
}

#[test]
fn the_pdf_has_the_paper_and_the_pages_that_were_asked_for() {
    let client = Client::new();
    let plain = client.post("pdf", json!({ "puzzle": puzzle(PUZZLE) }));
    assert!(plain.head.contains("content-type: application/pdf"));
    assert!(plain.body.starts_with("%PDF") && plain.body.contains("/Count 1"));
    let fields = json!({ "puzzle": puzzle(PUZZLE), "solution": true, "paper": "letter" });
    let answered = client.post("pdf", fields).body;
    assert!(answered.contains("/Count 2") && answered.contains("[0 0 612 792]"));
}

#[test]
fn the_routes_take_every_rule_and_give_it_back() {
    let client = Client::new();
    let empty = |rules: &Value| json!({ "box": [2, 2], "cells": vec![0; 16], "rules": rules });
    for (rules, count) in [
        (json!({ "diagonal": "anti" }), 48),
        (json!({ "windoku": true }), 168),
        (json!({ "extra_regions": [".....aa..aa....."] }), 168),
    ] {
        let solved = client.ask("solve", json!({ "puzzle": empty(&rules), "limit": 1000 }));
        assert_eq!(solved["count"], count);
        let made = client.ask("generate", json!({ "box": [2, 2], "rules": rules, "seed": 1 }));
        assert_eq!(made["puzzle"]["rules"], rules);
        assert_eq!(client.ask("solve", made)["verdict"], "unique");
        let record = json!({ "puzzle": ".".repeat(16), "rules": rules }).to_string();
        let read = client.ask("read", json!({ "text": record }));
        assert_eq!((&read["puzzle"]["rules"], &read["has_rules"]), (&rules, &json!(true)));
    }
    let unknown = client.post("solve", json!({ "puzzle": empty(&json!({ "killer": [] })) }));
    assert!(unknown.status == 400 && unknown.body.contains("killer"), "{}", unknown.body);
}
