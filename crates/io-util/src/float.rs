//! Reads real numbers, through `str::parse`.
//!
//! `nan`, `inf` and numbers that overflow are refused. They parse, but no problem's input means
//! them, and they would spread through a solver's arithmetic in silence.

use crate::scanner::MAX_NUMBER;
use crate::{Readable, Result, Scanner};
use std::str::FromStr;

macro_rules! floats {
    ($($type:ty)*) => {$(
        impl Readable for $type {
            fn read(input: &mut Scanner) -> Result<Self> {
                input.real(Self::is_finite)
            }
        }
    )*};
}
floats!(f32 f64);

impl Scanner<'_> {
    fn real<T: Copy + FromStr>(&mut self, is_finite: impl Fn(T) -> bool) -> Result<T> {
        let text = match self.peek_plain_word().map(std::str::from_utf8) {
            Some(Ok(text)) if text.len() <= MAX_NUMBER => text,
            _ => self.peek_number()?,
        };
        let length = text.len();
        match text.parse() {
            Ok(value) if is_finite(value) => {
                self.window.advance(length);
                Ok(value)
            }
            _ => Err(self.unexpected("a finite number")),
        }
    }
}
