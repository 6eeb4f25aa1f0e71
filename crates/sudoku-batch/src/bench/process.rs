//! Running an outside solver once, within a time and a limit on its output.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// How much of its standard error is kept, to explain a failure.
const COMPLAINT_BYTES: usize = 4096;

pub(super) struct Finished {
    /// `None` if it was ended: for taking too long, or for printing too much.
    pub status: Option<ExitStatus>,
    pub elapsed: Duration,
    pub output: Vec<u8>,
    pub complaint: Vec<u8>,
}

enum Event {
    Output(Vec<u8>),
    EndOfOutput,
    Complaint(Vec<u8>),
    EndOfComplaint,
}

/// Runs a command on a file of puzzles. It is ended if it prints more than `most_bytes`.
pub(super) fn run(
    words: &[String],
    puzzles: &Path,
    time: Duration,
    most_bytes: usize,
) -> io::Result<Finished> {
    let (mut command, (events, heard)) = (command(words, puzzles)?, mpsc::channel());
    let started = Instant::now();
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    listen(child.stdout.take(), events.clone(), Event::Output, Event::EndOfOutput);
    listen(child.stderr.take(), events, Event::Complaint, Event::EndOfComplaint);
    let (mut output, mut complaint, mut open) = (Vec::new(), Vec::new(), 2);
    while open > 0 && output.len() <= most_bytes && started.elapsed() < time {
        match heard.recv_timeout(time.saturating_sub(started.elapsed())) {
            Ok(Event::Output(bytes)) => output.extend(bytes),
            Ok(Event::Complaint(bytes)) => {
                complaint.extend(bytes);
                complaint.drain(..complaint.len().saturating_sub(COMPLAINT_BYTES));
            }
            Ok(Event::EndOfOutput | Event::EndOfComplaint) => open -= 1,
            Err(_) => break,
        }
    }
    // A process closes its streams a moment before its exit can be seen.
    while open == 0 && child.try_wait()?.is_none() && started.elapsed() < time {
        std::thread::sleep(Duration::from_micros(20));
    }
    let (elapsed, status) = (started.elapsed(), child.try_wait()?.filter(|_| open == 0));
    if status.is_none() {
        end_with_descendants(&mut child)?;
    }
    Ok(Finished { status, elapsed, output, complaint })
}

fn command(words: &[String], puzzles: &Path) -> io::Result<Command> {
    let path = puzzles.to_string_lossy();
    let mut command = Command::new(&words[0]);
    command.args(words[1..].iter().map(|word| word.replace("{}", &path)));
    match words[1..].iter().any(|word| word.contains("{}")) {
        true => command.stdin(Stdio::null()),
        false => command.stdin(File::open(puzzles)?),
    };
    Ok(command)
}

/// Passes on what comes down a pipe, from a thread that ends with the pipe or with the listener.
fn listen(
    pipe: Option<impl Read + Send + 'static>,
    events: Sender<Event>,
    event: fn(Vec<u8>) -> Event,
    end: Event,
) {
    std::thread::spawn(move || {
        let (mut pipe, mut buffer) = (pipe?, vec![0; 1 << 16]);
        while let Ok(read @ 1..) = pipe.read(&mut buffer) {
            events.send(event(buffer[..read].to_vec())).ok()?;
        }
        events.send(end).ok()
    });
}

/// A solver behind a script would otherwise run on, and slow whoever is timed next.
fn end_with_descendants(child: &mut Child) -> io::Result<()> {
    let mut system = System::new();
    system.refresh_processes_specifics(
        ProcessesToUpdate::All,
        true,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    let mut parents = vec![Pid::from_u32(child.id())];
    child.kill()?;
    while let Some(parent) = parents.pop() {
        for process in
            system.processes().values().filter(|process| process.parent() == Some(parent))
        {
            process.kill();
            parents.push(process.pid());
        }
    }
    child.wait().map(drop)
}
