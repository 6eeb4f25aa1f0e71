//! Running an outside solver once, within a time and a limit on its output.

use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::puzzle_file::PuzzleFile;
use super::stopwatch::{Clock, Stopwatch, Times};

/// How much of its standard error is kept, to explain a failure.
const STDERR_BYTES: usize = 4096;

pub(super) struct Finished {
    /// `None` if it was ended: for taking too long, or for printing too much.
    pub status: Option<ExitStatus>,
    pub times: Times,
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
    puzzles: &PuzzleFile,
    time: Duration,
    max_bytes: usize,
) -> io::Result<Finished> {
    let (mut command, (events, received)) = (command(words, puzzles)?, mpsc::channel());
    let started = Stopwatch::start(Clock::Children);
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
    let (wall, status) = (started.elapsed(), child.try_wait()?.filter(|_| open == 0));
    let unwaited =
        if status.is_none() { end_with_descendants(&mut child)? } else { Duration::ZERO };
    let times = Times { wall, cpu: started.times().cpu.map(|cpu| cpu + unwaited) };
    Ok(Finished { status, times, output, stderr })
}

/// Whether the command is given the file's path, and not the file as its standard input.
pub(super) fn takes_path(words: &[String]) -> bool {
    words[1..].iter().any(|word| word.contains("{}"))
}

fn command(words: &[String], puzzles: &PuzzleFile) -> io::Result<Command> {
    let path = puzzles.path.to_string_lossy();
    let mut command = Command::new(&words[0]);
    command.args(words[1..].iter().map(|word| word.replace("{}", &path)));
    match takes_path(words) {
        true => command.stdin(Stdio::null()),
        false => command.stdin(puzzles.file.try_clone()?),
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

/// A solver behind a script would otherwise run on, and slow whoever is timed next. Returns the CPU
/// time of the descendants, which no one waits for.
fn end_with_descendants(child: &mut Child) -> io::Result<Duration> {
    let mut system = System::new();
    let details = ProcessRefreshKind::nothing().without_tasks().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
    let (mut parents, mut cpu) = (vec![Pid::from_u32(child.id())], Duration::ZERO);
    child.kill()?;
    while let Some(parent) = parents.pop() {
        let processes = system.processes().values();
        for process in processes.filter(|process| process.parent() == Some(parent)) {
            process.kill();
            cpu += Duration::from_millis(process.accumulated_cpu_time());
            parents.push(process.pid());
        }
    }
    child.wait().map(|_| cpu)
}
