//! Opens the files that a judge or an argument names. A file that cannot be opened ends the process.

use crate::error::escape;
use crate::failure::{fail, IO_ERROR};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

/// The file at `path`, or standard input for `-`.
pub fn source(path: impl AsRef<Path>) -> Box<dyn Read + Send> {
    let path = path.as_ref();
    if path.as_os_str() == "-" {
        return Box::new(io::stdin());
    }
    let why = match File::open(path) {
        // Unix opens a folder without complaint, and fails only at the first read.
        Ok(_) if path.is_dir() => "it is a folder".to_owned(),
        Ok(file) => return Box::new(file),
        Err(error) => error.to_string(),
    };
    let name = escape(path.to_string_lossy().as_bytes());
    fail(IO_ERROR, format_args!("cannot read {name}: {why}"));
}

/// A new file at `path`, or standard output for `-`.
pub fn sink(path: &str) -> Box<dyn Write + Send> {
    if path == "-" {
        return Box::new(io::stdout());
    }
    match File::create(path) {
        Ok(file) => Box::new(file),
        Err(error) => fail(IO_ERROR, format_args!("cannot write {path}: {error}")),
    }
}
