//! A jury's command line. `check` and `interact` follow testlib's protocol.

use clap::{Arg, Command, arg, value_parser};
use std::path::PathBuf;

pub fn command() -> Command {
    let path = |arg: Arg| arg.value_parser(value_parser!(PathBuf));
    let role = |name: &'static str, about: &'static str, example: &str| {
        Command::new(name).about(about).after_help(format!("Example: jury {name} {example}"))
    };
    let generate = role("generate", "Print a random legal input", "--seed 7 --scale 30").args([
        arg!(--seed <N>).value_parser(value_parser!(u64)).default_value("0"),
        arg!(--scale <N> "From 0 (tiny) to 100")
            .value_parser(value_parser!(u32))
            .default_value("100"),
        arg!(--largest "Draw every size at its top"),
    ]);
    Command::new("jury")
        .about("The side of a problem that knows its rules")
        .after_help("Example: cargo run --example join-k-jury -- answer case.in")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([
            generate,
            Command::new("serve").about("Make inputs and answers for `cargo xtask stress`"),
            role("answer", "Answer an input by the rules", "case.in").arg(path(arg!([INPUT]))),
            role("explain", "Show why the answer is right", "case.in").arg(path(arg!([INPUT]))),
            role("check", "Rule on a solver's output", "case.in output.txt case.ans")
                .args([arg!(<INPUT>), arg!(<OUTPUT>), arg!(<ANSWER>)].map(path)),
            role("interact", "Play against a solver on the standard streams", "case.in")
                .args([arg!(<INPUT>), arg!([OUTFILE]), arg!([ANSWER])].map(path)),
        ])
}
