//! Wrappers that print a value in one of the usual forms of an answer.
//!
//! They are capitalised types, and not functions, so that a solver's own `text` or `lines` does not
//! hide them.

use crate::{Output, Printable, Result};
use std::collections::VecDeque;
use std::fmt::{self, Display, Formatter};

/// Prints characters or bytes as a word, and a grid of them as one word on each line.
///
/// ```
/// use io_util::prelude::*;
///
/// # io_util::check_example("abc\n#.\n.#", "bc\n#.\n.#\n", || {
/// input! { word: Chars, grid: [Bytes; 2] }
/// out!(Text(&word[1..]));
/// out!(Text(&grid));
/// # });
/// ```
#[derive(Debug)]
pub struct Text<T>(pub T);

impl<T: Letters> Printable for Text<T> {
    fn print(&self, output: &mut Output) -> Result<()> {
        let mut text = Vec::new();
        self.0.append_to(&mut text);
        output.bytes(&text)
    }
}

impl<T: Letters> Display for Text<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut text = Vec::new();
        self.0.append_to(&mut text);
        let text = String::from_utf8_lossy(&text);
        f.pad(&text)
    }
}

/// What [`Text`] prints: a `char`, a `u8`, or a slice, an array or a `Vec` of those, at any depth.
#[diagnostic::on_unimplemented(message = "`Text` prints characters and bytes, and not a `{Self}`")]
pub trait Letters {
    /// What stands between two of these in a list.
    const SEPARATOR: &'static [u8];

    /// Appends the UTF-8 of characters, and bytes as they are.
    fn append_to(&self, text: &mut Vec<u8>);
}

impl Letters for u8 {
    const SEPARATOR: &'static [u8] = b"";

    #[inline]
    fn append_to(&self, text: &mut Vec<u8>) {
        text.push(*self);
    }
}

impl Letters for char {
    const SEPARATOR: &'static [u8] = b"";

    #[inline]
    fn append_to(&self, text: &mut Vec<u8>) {
        if self.is_ascii() {
            text.push(*self as u8);
        } else {
            text.extend_from_slice(self.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
}

impl<T: Letters + ?Sized> Letters for &T {
    const SEPARATOR: &'static [u8] = T::SEPARATOR;

    fn append_to(&self, text: &mut Vec<u8>) {
        T::append_to(self, text);
    }
}

/// Implements `Letters` for lists of `T`. `where N` declares an array's length.
macro_rules! lists {
    ($($type:ty $(where $length:ident)?),*) => {$(
        impl<T: Letters $(, const $length: usize)?> Letters for $type {
            const SEPARATOR: &'static [u8] = b"\n";

            fn append_to(&self, text: &mut Vec<u8>) {
                for (index, item) in self.iter().enumerate() {
                    if index > 0 {
                        text.extend_from_slice(T::SEPARATOR);
                    }
                    item.append_to(text);
                }
            }
        }
    )*};
}
lists!([T], &mut [T], Vec<T>, &mut Vec<T>, [T; N] where N, VecDeque<T>);

/// Prints a real number with so many places (at most 65,535) after the point.
///
/// A number that rounds to zero has no minus sign.
///
/// ```
/// use io_util::prelude::*;
///
/// # io_util::check_example("", "0.6667 0.00\n", || {
/// out!(Fixed(2.0 / 3.0, 4), Fixed(-0.001, 2));
/// # });
/// ```
#[derive(Debug)]
pub struct Fixed(pub f64, pub usize);

impl Display for Fixed {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self(mut real, places) = *self;
        // Only the digits can tell, since no `f64` is exactly the point at which rounding turns.
        let is_zero = |text: String| text.bytes().all(|byte| b"-0.".contains(&byte));
        if real.is_sign_negative() && real > -1.0 && is_zero(format!("{real:.places$}")) {
            real = 0.0;
        }
        write!(f, "{real:.places$}")
    }
}

impl Printable for Fixed {
    fn print(&self, output: &mut Output) -> Result<()> {
        write!(output, "{self}")
    }
}

/// Prints each item of a slice or a `Vec` on a line of its own, such as the rows of a matrix.
///
/// With no items, `out!` prints one empty line.
///
/// ```
/// use io_util::prelude::*;
///
/// # io_util::check_example("1 2 3 4", "1 2\n3 4\n", || {
/// let matrix = read!([[i64; 2]; 2]);
/// out!(Lines(&matrix));
/// # });
/// ```
#[derive(Debug)]
pub struct Lines<'a, T>(pub &'a [T]);

impl<T: Printable> Printable for Lines<'_, T> {
    fn print(&self, output: &mut Output) -> Result<()> {
        output.separated(self.0, "\n")
    }
}

impl<T: Display> Display for Lines<'_, T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for (index, item) in self.0.iter().enumerate() {
            if index > 0 {
                f.write_str("\n")?;
            }
            item.fmt(f)?;
        }
        Ok(())
    }
}

/// Prints `Yes` or `No`, as AtCoder spells them.
///
/// ```
/// use io_util::prelude::*;
///
/// # io_util::check_example("", "Yes No\n", || {
/// out!(YesNo(1 < 2), YesNo(2 < 1));
/// # });
/// ```
#[derive(Debug)]
pub struct YesNo(pub bool);

/// Prints `YES` or `NO`, as Codeforces spells them.
///
/// ```
/// use io_util::prelude::*;
///
/// # io_util::check_example("", "YES NO\n", || {
/// out!(YESNO(1 < 2), YESNO(2 < 1));
/// # });
/// ```
#[derive(Debug)]
pub struct YESNO(pub bool);

/// Implements `Printable` and `Display` for a wrapper of a `bool`.
macro_rules! spelt {
    ($type:ty: $yes:literal, $no:literal) => {
        impl Printable for $type {
            #[inline]
            fn print(&self, output: &mut Output) -> Result<()> {
                output.print(if self.0 { $yes } else { $no })
            }
        }

        impl Display for $type {
            fn fmt(&self, f: &mut Formatter) -> fmt::Result {
                f.pad(if self.0 { $yes } else { $no })
            }
        }
    };
}
spelt!(YesNo: "Yes", "No");
spelt!(YESNO: "YES", "NO");
