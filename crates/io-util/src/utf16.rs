//! UTF-16, which PowerShell's `>` writes, turned into UTF-8 as it streams.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};

pub(crate) struct Utf16<R> {
    source: BufReader<R>,
    unit: fn([u8; 2]) -> u16,
    decoded: VecDeque<u8>,
}

impl<R: Read> Utf16<R> {
    pub fn new(source: R, unit: fn([u8; 2]) -> u16) -> Self {
        Self { source: BufReader::new(source), unit, decoded: VecDeque::new() }
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Waits for one character at most.
        while self.decoded.is_empty() || self.source.buffer().len() >= 4 {
            let mut bytes = (&mut self.source).bytes();
            let mut failure = Ok(());
            let mut byte = || bytes.next()?.map_err(|error| failure = Err(error)).ok();
            let units = std::iter::from_fn(|| {
                let first = byte()?;
                Some(byte().map_or(0xFFFD, |second| (self.unit)([first, second])))
            });
            let next = char::decode_utf16(units).next();
            failure?;
            let Some(next) = next else { break };
            let next = next.unwrap_or(char::REPLACEMENT_CHARACTER);
            self.decoded.extend(next.encode_utf8(&mut [0; 4]).bytes());
        }
        self.decoded.read(buffer)
    }
}
