//! A solver's command line: a FILE to read, or `--help`. No judge gives a solver arguments.

use crate::error::escape;
use crate::failure::{fail, BAD_INPUT};
use crate::files;
use std::io::{self, Read, Stdin, Write};
use std::{env, process};

const USAGE: &str = "[FILE]

Solves the input in FILE, or on standard input.
Exits 0 when solved, 2 on bad input or usage, and 1 on an I/O error.";

/// The file that the command line names, or else `stdin`. Any other argument ends the process.
pub fn file_or(stdin: Stdin) -> Box<dyn Read + Send> {
    // The arguments are escaped for use in messages. A file is opened by its raw name.
    let raw: Vec<_> = env::args_os().collect();
    let args: Vec<_> = raw.iter().map(|text| escape(text.to_string_lossy().as_bytes())).collect();
    match &args[..] {
        [] | [_] => Box::new(stdin),
        [name, flag] if flag == "--help" || flag == "-h" => {
            // Unlike `println!`, this does not panic if the pipe is closed.
            _ = writeln!(io::stdout(), "Usage: {name} {USAGE}\n\nExample: {name} sample.in");
            process::exit(0)
        }
        [_, name] if !name.starts_with('-') => files::source(&raw[1]),
        [.., name] => fail(BAD_INPUT, format_args!("unexpected argument '{name}'; try --help")),
    }
}
