//! Lets `?` follow `str::parse` in a solver.

use crate::error::{Cause, Error};
use std::char::ParseCharError;
use std::num::{ParseFloatError, ParseIntError};

macro_rules! parse_errors {
    ($($type:ty)*) => {$(
        impl From<$type> for Error {
            fn from(error: $type) -> Self {
                Self(Box::new(Cause::Text(error.to_string())))
            }
        }
    )*};
}
parse_errors!(ParseIntError ParseFloatError ParseCharError);
