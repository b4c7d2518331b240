//! Real numbers.

use crate::{Readable, Result, Scanner};

macro_rules! floats {
    ($($type:ty)*) => {$(
        impl Readable for $type {
            fn read(input: &mut Scanner) -> Result<Self> {
                let value = input.number(|text| text.parse().ok().filter(|&x| Self::is_finite(x)))?;
                value.ok_or_else(|| input.unexpected("a finite number"))
            }
        }
    )*};
}
floats!(f32 f64);
