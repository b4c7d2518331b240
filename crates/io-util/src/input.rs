//! `input!` and `read!`.
//!
//! A macro first turns a type into a [`Reader`]. For `[(Usize1, i64); m]` that is about this:
//!
//! ```text
//! let (first, second) = (Kind::<Usize1>(None).single(), Kind::<i64>(None).single());
//! Reader::of(|input| Ok((first.0(input)?, second.0(input)?))).repeated(0..m)
//! ```
//!
//! Only then does [`Reader::run`] lock the scanner. So a whole array takes the lock once, and a
//! length may be any expression, even one that reads.

use crate::marker::{Bytes, Chars, Isize1, Line, Usize1};
use crate::shared::{or_exit, with_input};
use crate::{Error, Readable, Result, Scanner};
use std::io;
use std::marker::PhantomData;
use std::ops::Deref;

/// Declares variables, and reads them from standard input.
///
/// ```
/// use io_util::prelude::*;
///
/// # io_util::check_example("3\n1 2\n2 3\ncat\n2 10 20", "0 1 1 2 hat 10 20\n", || {
/// input! {
///     n: usize,
///     edges: [(Usize1, Usize1); n - 1],
///     mut word: Chars,
///     queries: [i64],
/// }
/// word[0] = 'h';
/// out!(edges, Text(&word), queries);
/// # });
/// ```
///
/// | Type | What is read |
/// |---|---|
/// | `i64`, `f64`, `String`, `char` and any other [`Readable`] | One value. A `char` is the next one that is not blank. |
/// | your own `FromStr` type | One word, which it parses |
/// | a [marker](crate::marker), such as `Usize1` or `Chars` | A plain value, such as a `usize` or a `Vec<char>` |
/// | `(A, B)` | A tuple |
/// | `[T; n]` | A `Vec` of `n` values. As in `vec!`, `n` is worked out once, before any is read. |
/// | `[T]` | A count, and then a `Vec` of that many values |
///
/// A name may also be `mut name`, `_`, or a pattern such as `(x, y)`.
///
/// Bad input ends the process with exit code 2, and a message such as this:
///
/// ```text
/// error: line 2, column 3: expected an integer, found 'six' (reading `edges`)
/// ```
#[macro_export]
macro_rules! input {
    () => {};
    // Most queries are a few plain types. Those have no lengths to work out, so they share one lock.
    ($($($name:ident)+: $kind:ident),+ $(,)?) => {
        let ($($($name)+,)+) = $crate::with_input(::std::io::stdin, |input| {
            ($($crate::reader!($kind).read(input, stringify!($($name)+)),)+)
        });
    };
    // In `mut name`, `$first` is the `mut`.
    ($first:tt $($name:ident)?: $kind:tt $(, $($rest:tt)*)?) => {
        let $first $($name)? = $crate::reader!($kind).run(stringify!($first $($name)?));
        $crate::input!($($($rest)*)?);
    };
    // A type of several tokens, such as `Mint<7>`, comes out of a match as a single one.
    ($first:tt $($name:ident)?: $kind:ty $(, $($rest:tt)*)?) => {
        $crate::input!($first $($name)?: $kind $(, $($rest)*)?)
    };
}

/// Reads one value from standard input. The types are those of [`input!`](crate::input), and several give a tuple.
///
/// ```
/// use io_util::prelude::*;
///
/// # io_util::check_example("3\n5 6 7\n2", "6\n", || {
/// let values = read!([i64]);
/// out!(values[read!(Usize1)]);
/// # });
/// ```
#[macro_export]
macro_rules! read {
    ($first:tt, $($rest:tt)+) => { $crate::read!(($first, $($rest)+)) };
    ($($kind:tt)+) => { $crate::reader!($($kind)+).run("") };
}

/// The reader of a type.
#[doc(hidden)]
#[macro_export]
macro_rules! reader {
    // A tuple's parts get their readers one by one. Each `part` is a variable of its own, since
    // each comes from another expansion.
    (@[$($part:ident)*]) => { $crate::Reader::of(move |input| Ok(($($part.0(input)?,)*))) };
    (@[$($done:ident)*] $kind:tt $(, $($rest:tt)*)?) => {{
        let part = $crate::reader!($kind);
        $crate::reader!(@[$($done)* part] $($($rest)*)?)
    }};
    (@$done:tt $kind:ty $(, $($rest:tt)*)?) => { $crate::reader!(@$done $kind $(, $($rest)*)?) };
    (($($parts:tt)*)) => { $crate::reader!(@[] $($parts)*) };
    ([$kind:tt]) => { $crate::reader!($kind).counted() };
    ([$kind:tt; $count:expr]) => { $crate::reader!($kind).repeated(0..$count) };
    ([$kind:ty $(; $count:expr)?]) => { $crate::reader!([$kind $(; $count)?]) };
    ($kind:ty) => { $crate::Kind::<$kind>(None).single() };
}

/// A function that reads one value.
#[doc(hidden)]
pub struct Reader<F>(pub F);

impl<T, F: Fn(&mut Scanner) -> Result<T>> Reader<F> {
    /// Unlike the bare constructor, this tells the compiler the types of a closure.
    pub fn of(read: F) -> Self {
        Self(read)
    }

    /// Reads the value, or ends the process. `name` is the variable's, if there is one.
    #[inline(always)]
    pub fn read(self, input: &mut Scanner, name: &str) -> T {
        or_exit(self.0(input), name)
    }

    /// The same, from the shared scanner.
    pub fn run(self, name: &str) -> T {
        with_input(io::stdin, |input| self.read(input, name))
    }

    /// The reader of `[T; n]`. `times` is `0..n`, so that `n` may be of any integer type.
    pub fn repeated(
        self,
        times: impl Iterator + Clone,
    ) -> Reader<impl Fn(&mut Scanner) -> Result<Vec<T>>> {
        Reader::of(move |input| read_many(input, times.clone(), &self.0))
    }

    /// The reader of `[T]`.
    pub fn counted(self) -> Reader<impl Fn(&mut Scanner) -> Result<Vec<T>>> {
        Reader::of(move |input| {
            let count = input.count()?;
            read_many(input, 0..count, &self.0)
        })
    }
}

fn read_many<T>(
    input: &mut Scanner,
    times: impl Iterator,
    read: impl Fn(&mut Scanner) -> Result<T>,
) -> Result<Vec<T>> {
    // The count comes from the input and may be false, so it is believed only this far.
    const MAX_RESERVED: usize = 1 << 16;

    let mut values = Vec::with_capacity(times.size_hint().0.min(MAX_RESERVED));
    for _ in times {
        values.push(read(input)?);
    }
    Ok(values)
}

/// `Kind::<T>(None).single()` is the reader of a single `T`.
///
/// Many types are both `Readable` and `FromStr`, so no one trait could serve both. But if none of
/// these methods fits, the compiler goes on through `Deref` to that of [`Parsed`].
#[doc(hidden)]
pub struct Kind<T>(pub Option<T>);

impl<T: Readable> Kind<T> {
    pub fn single(&self) -> Reader<impl Fn(&mut Scanner) -> Result<T>> {
        Reader(T::read)
    }
}

impl Kind<Usize1> {
    pub fn single(&self) -> Reader<impl Fn(&mut Scanner) -> Result<usize>> {
        Reader::of(
            #[inline(always)]
            |input| input.read_in(1..).map(|index: usize| index - 1),
        )
    }
}

impl Kind<Isize1> {
    pub fn single(&self) -> Reader<impl Fn(&mut Scanner) -> Result<isize>> {
        Reader::of(
            #[inline(always)]
            |input| input.read_in(isize::MIN + 1..).map(|index| index - 1),
        )
    }
}

impl Kind<Chars> {
    pub fn single(&self) -> Reader<impl Fn(&mut Scanner) -> Result<Vec<char>>> {
        Reader(Vec::<char>::read)
    }
}

impl Kind<Bytes> {
    pub fn single(&self) -> Reader<impl Fn(&mut Scanner) -> Result<Vec<u8>>> {
        Reader::of(|input| input.word())
    }
}

impl Kind<Line> {
    pub fn single(&self) -> Reader<impl Fn(&mut Scanner) -> Result<String>> {
        Reader::of(|input| input.required_line())
    }
}

impl<T> Deref for Kind<T> {
    type Target = Parsed<T>;

    fn deref(&self) -> &Parsed<T> {
        &Parsed(PhantomData)
    }
}

/// Any other type than those of [`Kind`].
pub struct Parsed<T>(PhantomData<T>);

impl<T> Parsed<T> {
    /// The bound is on the method, so that the compiler chooses it even for a type that cannot be
    /// read, and then gives the message of [`Parse`].
    pub fn single(&self) -> Reader<fn(&mut Scanner) -> Result<T>>
    where
        T: Parse,
    {
        Reader(|input| {
            let word: String = input.read()?;
            let Some(value) = T::parse(&word) else {
                let expected = "a word that `from_str` accepts";
                return Err(Error::expected(input.position(), expected, word.as_bytes()));
            };
            Ok(value)
        })
    }
}

/// `FromStr`, under a name that can carry a message.
#[diagnostic::on_unimplemented(
    message = "io-util cannot read a `{Self}`",
    label = "this is neither `Readable` nor `FromStr`",
    note = "for a `Vec` write `[T; n]` or `[T]`, and for a word `Chars`, `Bytes` or `String`"
)]
pub trait Parse: Sized {
    fn parse(word: &str) -> Option<Self>;
}

#[diagnostic::do_not_recommend]
impl<T: std::str::FromStr> Parse for T {
    fn parse(word: &str) -> Option<Self> {
        word.parse().ok()
    }
}
