//! The one program that the judge's tests run. It plays the solver, the referees and the launcher,
//! so that the tests need no compiler and no shell.
//!
//! Each argument is one step of a script: a verb, and what it acts on. This is an interactor that
//! sends `4` and wants `8`:
//!
//! ```text
//! xtask-judge-test-program "say 4" "expect 8" --
//! ```
//!
//! The arguments after `--` are those that the judge adds. A path in a step may name them as `$1`,
//! `$2` and so on, and the path `-` is a standard stream. The verbs are listed in
//! [`Script::perform`].

use sandbox::{Cancel, Executable, Launcher, Limits, Sandbox, Stdin};
use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{self, Command, ExitCode};
use std::time::Duration;
use std::{env, mem, thread};

const MIB: usize = 1 << 20;

/// The stack that a program gets under the `on-terminal` step.
const TERMINAL_STACK_KIB: u64 = 64 << 10;

fn main() -> ExitCode {
    if let Some(code) = sandbox::serve_if_launcher() {
        return code;
    }
    let mut words = env::args().skip(1);
    let steps: Vec<String> = words.by_ref().take_while(|word| word != "--").collect();
    let mut script = Script { arguments: words.collect(), reject_code: 1 };

    for (index, step) in steps.iter().enumerate() {
        // These two play the part of xtask, and have the remaining steps run as a program.
        let remaining = &steps[index + 1..];
        match step.as_str() {
            "in-sandbox" => return run_as_caller(remaining, Place::Sandbox),
            "on-terminal" => return run_as_caller(remaining, Place::Terminal),
            _ => script.perform(step).unwrap(),
        }
    }
    ExitCode::SUCCESS
}

struct Script {
    /// The arguments that the judge has added.
    arguments: Vec<String>,
    /// The exit code with which a failed `expect` step ends the program.
    reject_code: i32,
}

impl Script {
    fn perform(&mut self, step: &str) -> io::Result<()> {
        let (verb, rest) = split_first_word(step);
        // Some verbs take two operands, of which only the second may hold spaces.
        let (first, second) = split_first_word(rest);
        match verb {
            // Writing.
            "say" => self.write("-", format!("{rest}\n").as_bytes())?,
            "print" => self.write("-", rest.as_bytes())?,
            "eprint" => eprint!("{rest}"),
            "write" => self.write(first, second.as_bytes())?,
            "copy" => self.write(second, &self.read(first)?)?,
            "echo-line" => self.perform(&format!("say {}", read_line()?.unwrap_or_default()))?,
            "remove" => fs::remove_file(self.expand(rest))?,
            "flood" => self.flood(rest)?,

            // Reading, and ruling on what was read.
            "read-line" => assert!(read_line()?.is_some(), "the input has ended"),
            "read-all" => drop(self.read("-")?),
            "reject-with" => self.reject_code = number(rest),
            "expect" => self.require(read_line()?.as_deref() == Some(rest), rest),
            "expect-file" => self.require(self.read(first)? == second.as_bytes(), second),
            "expect-same" => self.require(self.read(first)? == self.read(second)?, "the same"),
            "expect-unset" => self.require(env::var_os(rest).is_none(), "no such variable"),
            "expect-argument" => self.require(self.expand(first) == second, second),

            // Taking time and memory.
            "spin" => spin(),
            "spin-ms" => spin_until(Duration::from_millis(number(rest)))?,
            "sleep" => thread::sleep(Duration::MAX),
            "sleep-ms" => thread::sleep(Duration::from_millis(number(rest))),
            "touch-mib" => mem::forget(black_box(vec![1_u8; number::<usize>(rest) * MIB])),
            "reserve-mib" => {
                mem::forget(black_box(Vec::<u8>::with_capacity(number::<usize>(rest) * MIB)));
            }
            "recurse" => recurse(number(rest)),

            // Ending.
            "exit" => process::exit(number(rest)),
            "panic" => panic!("{rest}"),
            "abort" => process::abort(),

            // Other processes.
            "hold" => hold(&self.expand(rest))?,
            "child" => start_child(Command::new(env::current_exe()?), &self.expand(rest))?,
            "child-in-new-session" => {
                let mut setsid = Command::new("setsid");
                setsid.arg(env::current_exe()?);
                start_child(setsid, &self.expand(rest))?;
            }

            // Steps that control another step.
            "forever" => loop {
                self.perform(rest)?;
            },
            "repeat" => {
                for _ in 0..number::<u32>(first) {
                    self.perform(second)?;
                }
            }
            "first-run-only" => {
                if File::create_new("has-run").is_ok() {
                    self.perform(rest)?;
                }
            }
            _ => panic!("there is no step {verb:?}"),
        }
        Ok(())
    }

    /// A path with `$1` and its like replaced.
    fn expand(&self, path: &str) -> String {
        let mut path = path.to_owned();
        for (index, argument) in self.arguments.iter().enumerate() {
            path = path.replace(&format!("${}", index + 1), argument);
        }
        path
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        if path != "-" {
            return fs::read(self.expand(path));
        }
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        if path != "-" {
            return fs::write(self.expand(path), bytes);
        }
        io::stdout().write_all(bytes)?;
        io::stdout().flush()
    }

    /// Writes without end to `stdout`, to `stderr` or to a file.
    fn flood(&self, target: &str) -> io::Result<()> {
        let mut stream: Box<dyn Write> = match target {
            "stdout" => Box::new(io::stdout()),
            "stderr" => Box::new(io::stderr()),
            path => Box::new(File::create(self.expand(path))?),
        };
        let line = format!("{}\n", "x".repeat(MIB));
        loop {
            stream.write_all(line.as_bytes())?;
        }
    }

    fn require(&self, is_right: bool, wanted: &str) {
        if !is_right {
            eprintln!("wanted {wanted}");
            process::exit(self.reject_code);
        }
    }
}

fn split_first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

fn number<T: std::str::FromStr>(text: &str) -> T {
    text.parse().unwrap_or_else(|_| panic!("{text:?} is not a number"))
}

/// The next line without its line break, or `None` at the end of the input.
fn read_line() -> io::Result<Option<String>> {
    io::stdin().lines().next().transpose()
}

fn spin() {
    loop {
        std::hint::spin_loop();
    }
}

/// Computes until this process has used `cpu_time`, however busy the machine is. It needs Linux.
fn spin_until(cpu_time: Duration) -> io::Result<()> {
    const TICK: Duration = Duration::from_millis(10);
    loop {
        // Fields 14 and 15 are the user time and the system time. Field 2, the name, has no space.
        let stat = fs::read_to_string("/proc/self/stat")?;
        let ticks: u32 = stat.split(' ').skip(13).take(2).map(number::<u32>).sum();
        if TICK * ticks >= cpu_time {
            return Ok(());
        }
    }
}

/// Takes at least 64 bytes of stack for each level.
fn recurse(depth: u64) {
    let frame = [depth; 8];
    if depth > 0 {
        recurse(depth - 1);
    }
    black_box(&frame);
}

/// Locks a file for as long as this process lives, by which a test can tell whether it does. The
/// file appears only once it is locked.
fn hold(path: &str) -> io::Result<()> {
    let draft = format!("{path}.draft");
    let file = File::create(&draft)?;
    file.lock()?;
    fs::rename(draft, path)?;
    mem::forget(file);
    Ok(())
}

/// Leaves a child running, which shares our streams and holds the file at `path`.
fn start_child(mut command: Command, path: &str) -> io::Result<()> {
    command.args([&format!("hold {path}"), "sleep"]).spawn()?;
    while !Path::new(path).exists() {
        thread::sleep(Duration::from_millis(1));
    }
    Ok(())
}

/// Where a caller has its program run.
enum Place {
    Sandbox,
    Terminal,
}

/// Runs `steps` through a sandbox in the current folder, and prints how they ended.
fn run_as_caller(steps: &[String], place: Place) -> ExitCode {
    let this_program = env::current_exe().unwrap();
    let launcher = Launcher::new(&this_program);
    let mut sandbox = Sandbox::start_in(&launcher, ".", &Cancel::default()).unwrap();

    let program = Executable::new(this_program.to_str().unwrap()).args(steps);
    let mut job = sandbox.job("solver", program, Limits::NONE);
    let run = match place {
        Place::Sandbox => sandbox.run(&job),
        Place::Terminal => {
            job.stdin = Stdin::Inherited;
            job.limits.memory_kib = TERMINAL_STACK_KIB;
            sandbox.run_on_terminal(&job)
        }
    };
    println!("{:?}", run.unwrap().termination);
    ExitCode::SUCCESS
}
