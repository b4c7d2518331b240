//! A jury's command line. `check` and `interact` follow testlib's protocol.

use crate::jury::Filter;
use crate::{Draw, Jury, Rejection, Ruling, Solver};
use clap::{ArgMatches, Command, arg, value_parser};
use io_util::{Output, Scanner};
use std::fs::File;
use std::io;
use std::path::PathBuf;

const WRONG: i32 = 1;
const FAULT: i32 = 3;
const NO_SUCH_ROLE: i32 = 4;

impl Jury {
    /// A jury's whole `main`: plays the role that the command line names.
    ///
    /// It exits 1 on a wrong answer, 3 on a fault of its own, and 4 if it lacks the role.
    pub fn run(self) {
        let matches = command().get_matches();
        let (role, args) = matches.subcommand().expect("clap requires a subcommand");
        let (code, message) = match self.play(role, args) {
            Some(Ok(())) => return,
            Some(Err(Rejection::Wrong(reason))) => (WRONG, reason),
            Some(Err(Rejection::Fault(reason))) => (FAULT, reason),
            None => (NO_SUCH_ROLE, format!("this jury cannot {role}: add that role in its main")),
        };
        eprintln!("{message}");
        std::process::exit(code)
    }

    fn play(&self, role: &str, args: &ArgMatches) -> Option<Ruling> {
        match role {
            "generate" => self.generator.map(|generate| {
                let mut draw = draws(args)?;
                write(io::stdout().lock(), |input| generate(&mut draw, input))?;
                args.get_one::<PathBuf>("record").map_or(Ok(()), |path| {
                    write(File::create(path).map_err(io_util::Error::from)?, |file| {
                        draw.record(file)
                    })
                })
            }),
            "answer" => self.answer.map(|answer| filter(answer, args)),
            "explain" => self.explain.map(|explain| filter(explain, args)),
            "check" => self.checker.map(|check| {
                let mut solver = Solver::new(open(args, "OUTPUT")?);
                check(&mut open(args, "INPUT")?, &mut solver, &mut open(args, "ANSWER")?)?;
                solver.scan(Scanner::expect_end)
            }),
            _ => self.interactor.map(|interact| {
                let mut solver = Solver::new(Scanner::new(io::stdin().lock()));
                interact(&mut open(args, "INPUT")?, &mut solver)
            }),
        }
    }
}

fn command() -> Command {
    let path = |arg: clap::Arg| arg.value_parser(value_parser!(PathBuf));
    Command::new("jury")
        .about("The side of a problem that knows its rules")
        .after_help("Example: cargo run --example join-k-jury -- answer case.in")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([
            Command::new("generate")
                .about("Print a random legal input")
                .after_help("Example: jury generate --seed 7 --scale 30")
                .args([
                    arg!(--seed <N>).value_parser(value_parser!(u64)).default_value("0"),
                    arg!(--scale <N> "From 0 (tiny) to 100 (full size)")
                        .value_parser(value_parser!(u32))
                        .default_value("100"),
                    path(arg!(--replay <FILE> "Take the draws from FILE")),
                    path(arg!(--record <FILE> "Write the draws to FILE")),
                ]),
            Command::new("answer")
                .about("Answer an input by the rules")
                .after_help("Example: jury answer case.in")
                .arg(path(arg!([INPUT]))),
            Command::new("explain")
                .about("Show why the answer is right")
                .after_help("Example: jury explain case.in")
                .arg(path(arg!([INPUT]))),
            Command::new("check")
                .about("Rule on a solver's output")
                .after_help("Example: jury check case.in output.txt case.ans")
                .args([arg!(<INPUT>), arg!(<OUTPUT>), arg!(<ANSWER>)].map(path)),
            Command::new("interact")
                .about("Play against a solver on the standard streams")
                .after_help("Example: jury interact case.in")
                .args([arg!(<INPUT>), arg!([OUTFILE]), arg!([ANSWER])].map(path)),
        ])
}

fn draws(args: &ArgMatches) -> Ruling<Draw> {
    if !args.contains_id("replay") {
        let defaults = "both have defaults";
        let (seed, scale) = args.get_one("seed").zip(args.get_one("scale")).expect(defaults);
        return Ok(Draw::seeded(*seed, *scale));
    }
    let (mut file, mut offsets) = (open(args, "replay")?, Vec::new());
    while !file.at_end()? {
        offsets.push(file.read()?);
    }
    Ok(Draw::replay(offsets))
}

fn filter(role: Filter, args: &ArgMatches) -> Ruling {
    let mut input = open(args, "INPUT")?;
    write(io::stdout().lock(), |output| role(&mut input, output))
}

/// The file that the argument `name` gives, or else standard input.
fn open(args: &ArgMatches, name: &str) -> Ruling<Scanner<'static>> {
    let Some(path) = args.get_one::<PathBuf>(name) else {
        return Ok(Scanner::new(io::stdin().lock()));
    };
    let cannot_open = |error| Rejection::Fault(format!("cannot open {}: {error}", path.display()));
    File::open(path).map(Scanner::new).map_err(cannot_open)
}

fn write(sink: impl io::Write, body: impl FnOnce(&mut Output) -> io_util::Result<()>) -> Ruling {
    let mut output = Output::new(sink);
    body(&mut output)?;
    Ok(output.flush()?)
}
