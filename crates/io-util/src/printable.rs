//! What [`Output::print`] can write.
//!
//! There is no `impl` for everything that has `Display`: it would rule out the fast ones for
//! integers, and those for tuples and lists. `bool` and `Option` have none, as each problem spells
//! them its own way.

use crate::{decimal, Output, Result};
use std::collections::{BTreeSet, HashSet, VecDeque};

/// A type that can be written to the output.
///
/// Numbers, text and `char` are printable already. So are tuples of up to twelve, arrays,
/// slices, vectors, deques and sets, with a space between their parts. Bytes are numbers here: for
/// text, use [`Text`](crate::Text).
///
/// ```
/// use io_util::{Output, Printable, Result};
///
/// struct Point(i32, i32);
///
/// impl Printable for Point {
///     fn print(&self, output: &mut Output) -> Result<()> {
///         output.print((self.0, self.1))
///     }
/// }
///
/// assert_eq!(io_util::run_in_memory(|_, output| output.line(Point(1, -2)), "")?, "1 -2\n");
/// # Ok::<(), io_util::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "io-util cannot print a `{Self}` as it is",
    note = "for an iterator use `output.spaced(..)` or `output.lines(..)`",
    note = "for a `bool` use `output.yes_no(..)`, and for an `Option` `output.line_or(.., -1)`",
    note = "for anything with `Display` use `output.display(..)`"
)]
pub trait Printable {
    /// Writes the value, and nothing after it.
    fn print(&self, output: &mut Output) -> Result<()>;
}

/// Implements `Printable` for each of the types, with one body that is written like a closure.
macro_rules! printable {
    ($($type:ty),*: |$value:ident, $output:ident| $body:expr) => {$(
        impl Printable for $type {
            #[inline(always)]
            fn print(&self, $output: &mut Output) -> Result<()> {
                let $value = self;
                $body
            }
        }
    )*};
}
printable!(str, String: |text, output| output.bytes(text.as_bytes()));
printable!(char: |letter, output| output.bytes(letter.encode_utf8(&mut [0; 4]).as_bytes()));
// Adding zero turns -0 into 0, and changes no other number.
printable!(f32, f64: |real, output| write!(output, "{}", real + 0.0));
printable!(u8, u16, u32, u64, usize: |n, output| decimal::append(output, false, *n as _));
printable!(i8, i16, i32, i64, isize: |n, output| decimal::append(output, *n < 0, n.unsigned_abs() as _));
printable!(u128: |n, output| decimal::append_wide(output, false, *n));
printable!(i128: |n, output| decimal::append_wide(output, *n < 0, n.unsigned_abs()));

impl<T: Printable + ?Sized> Printable for &T {
    #[inline(always)]
    fn print(&self, output: &mut Output) -> Result<()> {
        T::print(self, output)
    }
}

impl<T: Printable + ?Sized> Printable for &mut T {
    fn print(&self, output: &mut Output) -> Result<()> {
        T::print(self, output)
    }
}

/// Implements `Printable` for collections of `T`. `where N` declares an array's length.
macro_rules! sequences {
    ($($type:ty $(where $length:ident)?),*) => {$(
        impl<T: Printable $(, const $length: usize)?> Printable for $type {
            fn print(&self, output: &mut Output) -> Result<()> {
                output.separated(self, " ")
            }
        }
    )*};
}
sequences!([T], Vec<T>, [T; N] where N, VecDeque<T>, BTreeSet<T>, HashSet<T>);

/// Implements `Printable` for the tuple of all these types, and then again without the first, down
/// to pairs. Each type's name also serves as the variable for its part.
macro_rules! tuples {
    ($last:ident) => {};
    ($first:ident $($part:ident)+) => {
        impl<$first: Printable, $($part: Printable),+> Printable for ($first, $($part),+) {
            #[allow(non_snake_case)]
            fn print(&self, output: &mut Output) -> Result<()> {
                let (first, $($part),+) = self;
                output.print(first)?;
                $(output.print(" ")?; output.print($part)?;)+
                Ok(())
            }
        }
        tuples!($($part)+);
    };
}
tuples!(A B C D E F G H I J K L);
