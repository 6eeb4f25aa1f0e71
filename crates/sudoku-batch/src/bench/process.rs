//! Running an outside solver once, within a time and a limit on its output.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// How much of its standard error is kept, to explain a failure.
const STDERR_BYTES: usize = 4096;

pub(super) struct Finished {
    /// `None` if it was ended: for taking too long, or for printing too much.
    pub status: Option<ExitStatus>,
    pub elapsed: Duration,
    pub output: Vec<u8>,
    pub stderr: Vec<u8>,
}

enum Event {
    Output(Vec<u8>),
    Stderr(Vec<u8>),
    Closed,
}

/// Runs a command on a file of puzzles. It is ended if it prints more than `max_bytes`.
pub(super) fn run(
    words: &[String],
    puzzles: &Path,
    time: Duration,
    max_bytes: usize,
) -> io::Result<Finished> {
    let (mut command, (events, received)) = (command(words, puzzles)?, mpsc::channel());
    let started = Instant::now();
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    forward(child.stdout.take(), events.clone(), Event::Output);
    forward(child.stderr.take(), events, Event::Stderr);
    let (mut output, mut stderr, mut open) = (Vec::new(), Vec::new(), 2);
    while open > 0 && output.len() <= max_bytes && started.elapsed() < time {
        match received.recv_timeout(time.saturating_sub(started.elapsed())) {
            Ok(Event::Output(bytes)) => output.extend(bytes),
            Ok(Event::Stderr(bytes)) => {
                stderr.extend(bytes);
                stderr.drain(..stderr.len().saturating_sub(STDERR_BYTES));
            }
            Ok(Event::Closed) => open -= 1,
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
    Ok(Finished { status, elapsed, output, stderr })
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

/// Forwards a pipe's output as events, from a thread that ends when the pipe or the channel closes.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    events: Sender<Event>,
    event: fn(Vec<u8>) -> Event,
) {
    std::thread::spawn(move || {
        let (mut pipe, mut buffer) = (pipe?, vec![0; 1 << 16]);
        while let Ok(read @ 1..) = pipe.read(&mut buffer) {
            events.send(event(buffer[..read].to_vec())).ok()?;
        }
        events.send(Event::Closed).ok()
    });
}

/// A solver behind a script would otherwise run on, and slow whoever is timed next.
fn end_with_descendants(child: &mut Child) -> io::Result<()> {
    let mut system = System::new();
    let details = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
    let mut parents = vec![Pid::from_u32(child.id())];
    child.kill()?;
    while let Some(parent) = parents.pop() {
        let processes = system.processes().values();
        for process in processes.filter(|process| process.parent() == Some(parent)) {
            process.kill();
            parents.push(process.pid());
        }
    }
    child.wait().map(drop)
}
