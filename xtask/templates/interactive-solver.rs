//! # {{title}}

use io_util::{Output, Result, Scanner, Word};

fn main() {
    io_util::run(solve)
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
    let size = input.count()?;
    let mut ask = |question: usize| -> Result<Word> {
        output.send(("?", question))?;
        input.read()
    };
    let reply = ask(size)?;
    todo!("go on from {reply}")
}
