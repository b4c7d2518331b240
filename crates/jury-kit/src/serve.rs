//! Makes one input after another for `cargo xtask stress`, which would otherwise spend most of its time
//! on starting the jury.
//!
//! A request is one line on stdin. Its first two words say whether the record of the draws and the
//! answer are wanted, and the rest says where the draws come from:
//!
//! ```text
//! false true growing SEED SCALE
//! false false largest SEED
//! true true replay OFFSET OFFSET ...
//! ```
//!
//! The reply has three parts: the input, the record and the answer. Each is a line `part LENGTH` and
//! that many bytes. A part that was not wanted is empty.

use crate::{Draw, Rejection, Ruling};
use io_util::{Output, Result, Scanner};
use std::io::{self, Write};

/// Answers requests until stdin ends.
pub fn serve(
    generate: impl Fn(&mut Draw, &mut Output) -> Result<()>,
    answer: impl Fn(&mut Scanner, &mut Output) -> Result<()>,
) -> Ruling {
    let mut line = String::new();
    while io::stdin().read_line(&mut line).map_err(fault)? > 0 {
        let mut request = Scanner::new(line.as_bytes());
        let wants_record = request.read::<String>()? == "true";
        let wants_answer = request.read::<String>()? == "true";
        let mut draw = requested_draw(&mut request)?;
        if wants_record {
            draw.start_recording();
        }

        // The input goes out before it is answered, in case that panics.
        let input = collect(|input| generate(&mut draw, input))?;
        let record = collect(|output| draw.record().map_or(Ok(()), |record| record.write(output)))?;
        send(&[&input, &record])?;
        if wants_answer {
            send(&[&collect(|output| answer(&mut Scanner::new(&input[..]), output))?])?;
        } else {
            send(&[b""])?;
        }
        drop(request);
        line.clear();
    }
    Ok(())
}

fn requested_draw(request: &mut Scanner) -> Result<Draw> {
    match request.read::<String>()?.as_str() {
        "growing" => Ok(Draw::seeded(request.read()?, request.read()?)),
        "largest" => Ok(Draw::largest(request.read()?)),
        _ => {
            let mut offsets = Vec::new();
            while !request.at_end()? {
                offsets.push(request.read()?);
            }
            Ok(Draw::replay(offsets))
        }
    }
}

/// All that `write` writes.
fn collect(write: impl FnOnce(&mut Output) -> Result<()>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut output = Output::new(&mut bytes);
    write(&mut output)?;
    output.flush()?;
    drop(output);
    Ok(bytes)
}

/// The parts go out in one write, since each write wakes the reader.
fn send(parts: &[&[u8]]) -> Ruling {
    let mut reply = Vec::new();
    for part in parts {
        reply.extend(format!("part {}\n", part.len()).as_bytes());
        reply.extend(*part);
    }
    io::stdout().write_all(&reply).map_err(fault)?;
    io::stdout().flush().map_err(fault)
}

fn fault(error: io::Error) -> Rejection {
    Rejection::Fault(error.to_string())
}
