//! Plays the role that the command line names.

use crate::{Draw, Jury, Rejection, Ruling, Solver, command_line};
use clap::ArgMatches;
use io_util::{Output, Scanner};
use std::fs::File;
use std::io;
use std::path::PathBuf;

const WRONG: i32 = 1;
const FAULT: i32 = 3;
const NO_SUCH_ROLE: i32 = 4;

impl Jury {
    /// A jury's whole `main`.
    ///
    /// It exits 1 on a wrong answer, 3 on a fault of its own, and 4 if it lacks the role asked for.
    pub fn run(self) {
        // A role is handed its own streams, which are not always the standard ones.
        io_util::declare_style(false);
        let matches = command_line::command().get_matches();
        let (role, args) = matches.subcommand().expect("clap requires a subcommand");
        match self.play(role, args) {
            Ok(()) => {}
            Err(Rejection::Wrong(reason)) => exit(WRONG, &reason),
            Err(Rejection::Fault(reason)) => exit(FAULT, &reason),
        }
    }

    fn play(&self, role: &str, args: &ArgMatches) -> Ruling {
        match role {
            "generate" => self.generate(args),
            "answer" | "explain" => {
                let filter = given(if role == "answer" { self.answer } else { self.explain }, role);
                let mut input = open(args, "INPUT")?;
                write(io::stdout(), |output| filter(&mut input, output))
            }
            "check" => {
                let check = given(self.checker, "checker");
                let mut solver = Solver::new(open(args, "OUTPUT")?);
                check(&mut open(args, "INPUT")?, &mut solver, &mut open(args, "ANSWER")?)?;
                solver.scan(Scanner::expect_end)
            }
            _ => {
                let interact = given(self.interactor, "interactor");
                interact(&mut open(args, "INPUT")?, &mut Solver::new(Scanner::new(io::stdin())))
            }
        }
    }

    /// Answering here saves a process an input. The input is printed first, in case that panics.
    fn generate(&self, args: &ArgMatches) -> Ruling {
        let generate = given(self.generator, "generator");
        let mut draw = draws(args)?;
        if args.contains_id("record") {
            draw.start_recording();
        }
        let mut input = Vec::new();
        write(&mut input, |input| generate(&mut draw, input))?;
        write(io::stdout(), |output| output.bytes(&input))?;
        if let Some(path) = args.get_one("input") {
            write(file(path, File::create)?, |copy| copy.bytes(&input))?;
        }
        if let (Some(path), Some(record)) = (args.get_one("record"), draw.record()) {
            write(file(path, File::create)?, |output| record.write(output))?;
        }
        if let Some(path) = args.get_one("answer") {
            let answer = given(self.answer, "answer");
            write(file(path, File::create)?, |output| {
                answer(&mut Scanner::new(&input[..]), output)
            })?;
        }
        Ok(())
    }
}

fn given<F>(role: Option<F>, method: &str) -> F {
    let missing = format!("the jury lacks a role: add `.{method}(...)` to the `Jury` in its main");
    role.unwrap_or_else(|| exit(NO_SUCH_ROLE, &missing))
}

fn exit(code: i32, message: &str) -> ! {
    eprintln!("{message}");
    std::process::exit(code)
}

fn draws(args: &ArgMatches) -> Ruling<Draw> {
    if !args.contains_id("replay") {
        let (seed, scale) =
            args.get_one("seed").zip(args.get_one("scale")).expect("both have defaults");
        let is_largest = args.get_flag("largest");
        return Ok(if is_largest { Draw::largest(*seed) } else { Draw::seeded(*seed, *scale) });
    }
    let mut file = open(args, "replay")?;
    let mut offsets = Vec::new();
    while !file.at_end()? {
        offsets.push(file.read()?);
    }
    Ok(Draw::replay(offsets))
}

/// The file that the argument `name` gives, or else standard input.
fn open(args: &ArgMatches, name: &str) -> Ruling<Scanner<'static>> {
    match args.get_one(name) {
        Some(path) => file(path, File::open).map(Scanner::new),
        None => Ok(Scanner::new(io::stdin())),
    }
}

fn file(path: &PathBuf, open: fn(PathBuf) -> io::Result<File>) -> Ruling<File> {
    open(path.into())
        .map_err(|error| Rejection::Fault(format!("cannot open {}: {error}", path.display())))
}

fn write(sink: impl io::Write, body: impl FnOnce(&mut Output) -> io_util::Result<()>) -> Ruling {
    let mut output = Output::new(sink);
    body(&mut output)?;
    Ok(output.flush()?)
}
