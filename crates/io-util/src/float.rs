//! Real numbers.

use crate::{Readable, Result, Scanner};

macro_rules! floats {
    ($($type:ty)*) => {$(
        impl Readable for $type {
            fn read(input: &mut Scanner) -> Result<Self> {
                let found = input.number(|text| text.parse().ok().filter(|&x| Self::is_finite(x)))?;
                let (value, length) = found.ok_or_else(|| input.unexpected("a finite number"))?;
                input.window.advance(length);
                Ok(value)
            }
        }
    )*};
}
floats!(f32 f64);
