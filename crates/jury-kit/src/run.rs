//! Plays the role that the command line names.

use crate::serve::serve;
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
            "generate" => {
                let generate = given(self.generator, "generator");
                write(|input| generate(&mut draws(args), input))
            }
            "serve" => serve(given(self.generator, "generator"), |input, output| {
                given(self.answer, "answer")(input, output)
            }),
            "answer" | "explain" => {
                let filter = given(if role == "answer" { self.answer } else { self.explain }, role);
                let mut input = open(args, "INPUT")?;
                write(|output| filter(&mut input, output))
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
}

fn given<F>(role: Option<F>, method: &str) -> F {
    let missing = format!("the jury lacks a role: add `.{method}(...)` to the `Jury` in its main");
    role.unwrap_or_else(|| exit(NO_SUCH_ROLE, &missing))
}

fn exit(code: i32, message: &str) -> ! {
    eprintln!("{message}");
    std::process::exit(code)
}

fn draws(args: &ArgMatches) -> Draw {
    let (seed, scale) =
        args.get_one("seed").zip(args.get_one("scale")).expect("both have defaults");
    if args.get_flag("largest") { Draw::largest(*seed) } else { Draw::seeded(*seed, *scale) }
}

/// The file that the argument `name` gives, or else standard input.
fn open(args: &ArgMatches, name: &str) -> Ruling<Scanner<'static>> {
    let Some(path) = args.get_one::<PathBuf>(name) else { return Ok(Scanner::new(io::stdin())) };
    match File::open(path) {
        Ok(file) => Ok(Scanner::new(file)),
        Err(error) => Err(Rejection::Fault(format!("cannot open {}: {error}", path.display()))),
    }
}

fn write(body: impl FnOnce(&mut Output) -> io_util::Result<()>) -> Ruling {
    let mut output = Output::new(io::stdout());
    body(&mut output)?;
    Ok(output.flush()?)
}
