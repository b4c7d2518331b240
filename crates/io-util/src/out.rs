//! `out!`.
//!
//! A value may be both `Printable` and `Display`, so no one trait could serve both. The macro calls
//! a method through six references instead. The compiler takes one off at a time until an `impl`
//! fits, so the `impl` with the most references wins.

use crate::shared::{or_exit, with_output};
use crate::{Output, Printable, Result};
use std::{fmt, io};

/// Prints one line, with spaces between the values.
///
/// ```
/// use io_util::prelude::*;
///
/// # io_util::check_example("", "Case #1: 3 1 2\n4 2 3\ntrue 0.67\n\n", || {
/// let order = vec![3, 1, 2];
/// out!(format!("Case #{}:", 1), order);
/// out!(order.iter().map(|index| index + 1));
/// out!(order.len() > 2, Fixed(2.0 / 3.0, 2));
/// out!();
/// # });
/// ```
///
/// A value is anything [`Printable`] or `Display`, or a slice, a `Vec` or a cloneable iterator of
/// either. It is only borrowed. [`Text`](crate::Text), [`Fixed`](crate::Fixed),
/// [`Lines`](crate::Lines), [`YesNo`](crate::YesNo) and [`YESNO`](crate::YESNO) give other forms.
///
/// The line is written at once, except inside [`buffered`](crate::buffered).
#[macro_export]
macro_rules! out {
    ($($value:expr),* $(,)?) => {{
        #[allow(unused)]
        use $crate::Choose as _;
        $crate::print_line(&[$(&(&&&&&&$crate::Value(&$value)).printable()),*]);
    }};
}

/// Prints the values of one `out!`, which have all been worked out before the output is locked.
#[inline]
pub fn print_line(values: &[&dyn Printable]) {
    let printed = with_output(io::stdout, |output, depth| {
        for (index, value) in values.iter().enumerate() {
            if index > 0 {
                output.bytes(b" ")?;
            }
            value.print(output)?;
        }
        output.bytes(b"\n")?;
        if *depth == 0 {
            output.flush()?;
        }
        Ok(())
    });
    or_exit(printed, "");
}

/// One value of an `out!`.
#[doc(hidden)]
pub struct Value<'a, T: ?Sized>(pub &'a T);

/// One way to print a [`Value`]. `Item` only lets an `impl` name the type of a slice's items.
#[doc(hidden)]
pub trait Choose<Item = ()> {
    type Chosen;

    fn printable(self) -> Self::Chosen;
}

impl<'a, T: Printable + ?Sized> Choose for &&&&&&Value<'a, T> {
    type Chosen = &'a T;

    fn printable(self) -> &'a T {
        self.0
    }
}

impl<'a, T: fmt::Display + ?Sized> Choose for &&&&&Value<'a, T> {
    type Chosen = Displayed<&'a T>;

    fn printable(self) -> Self::Chosen {
        Displayed(self.0)
    }
}

// An iterator is run before the output is locked, since its closures may use the macros.
impl<T: Iterator + Clone> Choose for &&&&Value<'_, T>
where
    T::Item: Printable,
{
    type Chosen = Vec<T::Item>;

    fn printable(self) -> Self::Chosen {
        self.0.clone().collect()
    }
}

impl<T: Iterator + Clone> Choose for &&&Value<'_, T>
where
    T::Item: fmt::Display,
{
    type Chosen = Vec<Displayed<T::Item>>;

    fn printable(self) -> Self::Chosen {
        self.0.clone().map(Displayed).collect()
    }
}

impl<'a, T: AsRef<[Item]> + ?Sized, Item: fmt::Display + 'a> Choose<Item> for &&Value<'a, T> {
    type Chosen = Vec<Displayed<&'a Item>>;

    fn printable(self) -> Self::Chosen {
        self.0.as_ref().iter().map(Displayed).collect()
    }
}

impl<T: ?Sized> Value<'_, T> {
    /// What the compiler chooses last. Its bound never holds, and gives the message of [`Refused`].
    pub fn printable(&self) -> &str
    where
        T: Refused,
    {
        ""
    }
}

#[diagnostic::on_unimplemented(
    message = "`out!` cannot print a `{Self}`",
    label = "this is neither `Printable` nor `Display`, nor a list of either",
    note = "for an `Option` choose what `None` prints; collect an iterator that is not `Clone`, or is inside `Text`"
)]
pub trait Refused {}

/// Prints a value by its `Display`.
pub struct Displayed<T>(T);

impl<T: fmt::Display> Printable for Displayed<T> {
    fn print(&self, output: &mut Output) -> Result<()> {
        write!(output, "{}", self.0)
    }
}
