//! What [`Output::print`] can write.

use crate::{Output, Result, decimal};

/// A type that can be written to the output.
///
/// Numbers, text and `char` are printable already. So are tuples, arrays, slices and vectors,
/// with a space between their parts.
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
pub trait Printable {
    /// Writes the value, and nothing after it.
    fn print(&self, output: &mut Output) -> Result<()>;
}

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
printable!(char, f32, f64: |value, output| write!(output, "{value}"));
printable!(u8, u16, u32, u64, usize: |n, output| decimal::print(output, false, *n as _));
printable!(i8, i16, i32, i64, isize: |n, output| decimal::print(output, *n < 0, n.unsigned_abs() as _));
printable!(u128: |n, output| decimal::print_wide(output, false, *n));
printable!(i128: |n, output| decimal::print_wide(output, *n < 0, n.unsigned_abs()));

impl<T: Printable + ?Sized> Printable for &T {
    #[inline(always)]
    fn print(&self, output: &mut Output) -> Result<()> {
        T::print(self, output)
    }
}

macro_rules! sequences {
    ($($type:ty $(where $length:ident)?),*) => {$(
        impl<T: Printable $(, const $length: usize)?> Printable for $type {
            fn print(&self, output: &mut Output) -> Result<()> {
                output.separated(self, " ")
            }
        }
    )*};
}
sequences!([T], Vec<T>, [T; N] where N);

macro_rules! tuples {
    ($(($($part:ident $index:tt)*))*) => {$(
        impl<A: Printable, $($part: Printable),*> Printable for (A, $($part),*) {
            fn print(&self, output: &mut Output) -> Result<()> {
                output.print(&self.0)?;
                $(output.print(" ").and_then(|()| output.print(&self.$index))?;)*
                Ok(())
            }
        }
    )*};
}
tuples!((B 1) (B 1 C 2) (B 1 C 2 D 3) (B 1 C 2 D 3 E 4) (B 1 C 2 D 3 E 4 F 5));
