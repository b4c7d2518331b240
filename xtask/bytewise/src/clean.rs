//! A fixture as a person saved it, turned into the file that a judge would hold.
//!
//! Solvers, checkers and comparisons all see UTF-8 with LF, with no byte order mark, with plain
//! spaces for no-break ones, and with a last line break.

use crate::{all_chunks, open};
use camino::Utf8Path;
use fs_err::File;
use std::io::{self, BufRead, BufWriter, Write};

const RESPELLINGS: [(&str, &str); 4] =
    [("\u{A0}", " "), ("\u{2007}", " "), ("\u{202F}", " "), ("\u{FEFF}", "")];

/// Whether [`clean`] would plainly change nothing.
pub fn is_clean(path: &Utf8Path) -> io::Result<bool> {
    let mut last = b'\n';
    let plain = all_chunks(path, |chunk| {
        last = chunk[chunk.len() - 1];
        chunk.is_ascii() && !chunk.contains(&b'\r')
    })?;
    Ok(plain && last == b'\n')
}

pub fn clean(path: &Utf8Path, copy: &Utf8Path) -> io::Result<()> {
    rewrite(open(path)?, BufWriter::new(File::create(copy)?))
}

/// How to read a unit, if `start` is the byte order mark of UTF-16.
pub fn utf16_order(start: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match start {
        [0xFF, 0xFE, ..] => Some(u16::from_le_bytes),
        [0xFE, 0xFF, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

fn rewrite(mut source: impl BufRead, sink: impl Write) -> io::Result<()> {
    let unit = utf16_order(source.fill_buf()?);
    let mut failure = Ok(());
    let mut bytes =
        source.bytes().map_while(|byte| byte.map_err(|error| failure = Err(error)).ok());
    match unit {
        None => tidy(bytes, sink)?,
        Some(unit) => {
            let units = std::iter::from_fn(|| {
                let first = bytes.next()?;
                Some(bytes.next().map_or(0xFFFD, |second| unit([first, second])))
            });
            let chars = char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER));
            tidy(chars.flat_map(utf8), sink)?;
        }
    }
    failure
}

fn utf8(c: char) -> impl Iterator<Item = u8> {
    let mut bytes = [0; 4];
    c.encode_utf8(&mut bytes);
    bytes.into_iter().take(c.len_utf8())
}

fn tidy(bytes: impl Iterator<Item = u8>, mut sink: impl Write) -> io::Result<()> {
    let (mut held, mut previous) = (Vec::new(), 0);
    for byte in bytes {
        match (std::mem::replace(&mut previous, byte), byte) {
            (b'\r', b'\n') => {}
            (_, b'\r') => held.push(b'\n'),
            _ => held.push(byte),
        }
        if !byte.is_ascii()
            && let Some((from, to)) =
                RESPELLINGS.iter().find(|(from, _)| held.ends_with(from.as_bytes()))
        {
            held.splice(held.len() - from.len().., to.bytes());
        }
        // The last few bytes stay, as they may begin something to respell.
        if held.len() > 4096 {
            sink.write_all(held.drain(..4090).as_slice())?;
        }
    }
    if held.last().is_some_and(|&last| last != b'\n') {
        held.push(b'\n');
    }
    sink.write_all(&held)?;
    sink.flush()
}

#[cfg(test)]
mod tests {
    fn cleaned(bytes: &[u8]) -> Vec<u8> {
        let mut clean = Vec::new();
        super::rewrite(bytes, &mut clean).unwrap();
        clean
    }

    #[test]
    fn every_way_of_saving_gives_the_same_file() {
        let clean = "é 😀\n\n1 2\n".repeat(1000);
        for newline in ["\n", "\r\n", "\r"] {
            let saved = format!(
                "\u{FEFF}{}",
                clean.trim_end().replace('\n', newline).replace(' ', "\u{202F}")
            );
            let utf16 = |bytes: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(bytes).collect();
            for bytes in
                [saved.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
            {
                assert!(cleaned(&bytes) == clean.as_bytes());
            }
        }
    }

    #[test]
    fn other_bytes_are_kept() {
        assert_eq!(cleaned(b"\xE9 \t\xA0\n"), b"\xE9 \t\xA0\n");
        assert_eq!(cleaned(b"\xEF\xBB\xBF"), b"");
        assert_eq!(cleaned(b"\xFF\xFE1\x002"), "1\u{FFFD}\n".as_bytes());
    }
}
