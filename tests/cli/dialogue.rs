//! Writing to the binary's pipe and waiting for its answers.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::run::{command, fixtures, piped};
use crate::{PUZZLES, SOLUTIONS};

struct Dialogue {
    child: Child,
    answers: Receiver<String>,
}

impl Dialogue {
    fn start(arguments: &str) -> Self {
        let mut command = command(&fixtures(), arguments);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (out, (sender, answers)) = (child.stdout.take().unwrap(), mpsc::channel());
        let mut lines = BufReader::new(out).lines().map_while(Result::ok);
        std::thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
        Self { child, answers }
    }

    fn write(&mut self, text: &str) {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// The limit only keeps a failure from hanging.
    fn read(&self) -> String {
        self.answers.recv_timeout(Duration::from_secs(60)).expect("an answer")
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

#[test]
fn each_line_is_answered_before_the_next_is_written() {
    let forms = ["{}\n", "{}\r\n", "{\"id\": 1, \"puzzle\": \"{}\"}\n", "# A comment\n\n{}\n"];
    for (form, threads) in forms.into_iter().flat_map(|form| [(form, 1), (form, 3)]) {
        for command in ["solve", "solve --format jsonl", "validate", "count", "rate", "canon"] {
            let mut dialogue = Dialogue::start(&format!("{command} --threads {threads}"));
            let lines = PUZZLES.map(|puzzle| form.replace("{}", puzzle));
            let answers = lines.clone().map(|line| {
                dialogue.write(&line);
                dialogue.read()
            });
            assert_eq!(piped(command, lines.concat()).lines(), answers, "{command} on {form:?}");
        }
    }
}

#[test]
fn a_damaged_line_is_answered_too_and_the_dialogue_goes_on() {
    let mut dialogue = Dialogue::start("solve");
    let damaged = [PUZZLES[0], &PUZZLES[0][1..], PUZZLES[1]].map(|line| {
        dialogue.write(&format!("{line}\n"));
        dialogue.read()
    });
    assert!(damaged[1].starts_with("malformed") && damaged[1].contains("80 cells"), "{damaged:?}");
    assert_eq!([&damaged[0], &damaged[2]], SOLUTIONS);
}

#[test]
fn finished_records_do_not_wait_for_a_puzzle_that_never_ends() {
    for threads in [1, 2] {
        let mut dialogue =
            Dialogue::start(&format!("count --limit 1000000000000000 --threads {threads}"));
        dialogue.write(&(format!("{}\n", PUZZLES[0]).repeat(20) + &".".repeat(81) + "\n"));
        assert_eq!([(); 20].map(|()| dialogue.read()), ["1"; 20]);
    }
}

#[test]
fn columns_are_chosen_by_the_same_rows_however_slowly_they_come() {
    // Only the later rows show that `b` holds the labels.
    let row = |label| format!("{{\"puzzle\": \"{}\", \"b\": \"{label}\"}}\n", PUZZLES[0]);
    let (first, rest) = (row(""), row(SOLUTIONS[0]).repeat(3));
    let mut dialogue = Dialogue::start("augment --seed 1");
    dialogue.write(&first);
    std::thread::sleep(Duration::from_millis(200));
    dialogue.write(&rest);
    dialogue.child.stdin.take();
    let whole = piped("augment --seed 1", first + &rest);
    assert!(whole.err.contains("read labels from \"b\""), "{whole:?}");
    assert_eq!(whole.lines(), [(); 4].map(|()| dialogue.read()));
}
