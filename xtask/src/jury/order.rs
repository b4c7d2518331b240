//! Our side of a jury's `serve`, by which it makes inputs. `crates/jury-kit/src/serve.rs` describes that.

use std::io::{self, BufRead, Read};

/// The line that starts a part is far shorter than this.
const MAX_HEADING_BYTES: u64 = 64;

/// A request for one input.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub choices: Choices<'a>,
    pub wants_record: bool,
    pub wants_answer: bool,
}

/// Where the generator is to take its random choices from.
#[derive(Clone, Copy)]
pub enum Choices<'a> {
    /// `scale` goes from 0, for tiny sizes, to 100.
    Growing {
        seed: u64,
        scale: usize,
    },
    Largest {
        seed: u64,
    },
    Replay(&'a [u64]),
}

/// What a jury has made for an order. A part that was not wanted is empty.
#[derive(Default)]
pub struct Delivery {
    pub input: Vec<u8>,
    pub record: Vec<u8>,
    pub answer: Vec<u8>,
}

impl Order<'_> {
    pub(super) fn to_line(self) -> String {
        let choices = match self.choices {
            Choices::Growing { seed, scale } => format!("growing {seed} {scale}"),
            Choices::Largest { seed } => format!("largest {seed}"),
            Choices::Replay(offsets) => {
                let words: Vec<String> = offsets.iter().map(u64::to_string).collect();
                format!("replay {}", words.join(" "))
            }
        };
        format!("{} {} {choices}\n", self.wants_record, self.wants_answer)
    }
}

impl Delivery {
    /// Reads a jury's reply. If that breaks off, or the jury has printed anything else, the parts that
    /// came before are kept.
    pub(super) fn read_from(&mut self, reply: &mut impl BufRead) -> io::Result<()> {
        self.input = read_part(reply)?;
        self.record = read_part(reply)?;
        self.answer = read_part(reply)?;
        Ok(())
    }
}

fn read_part(reply: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut heading = String::new();
    reply.take(MAX_HEADING_BYTES).read_line(&mut heading)?;
    let length = heading.strip_prefix("part ").and_then(|rest| rest.trim_end().parse().ok());
    let length: u64 = length.ok_or(io::ErrorKind::InvalidData)?;

    let mut part = Vec::new();
    if reply.take(length).read_to_end(&mut part)? as u64 != length {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(part)
}
