//! What [`Scanner::read`] can read.

use crate::{Result, Scanner};

/// A type that can be read from the input.
///
/// Integers (checked for sign and overflow), finite floats, `char` (the next one that is not
/// blank), `String` (a word), [`Index`], arrays, and tuples of up to six are readable already.
/// A number may take up to 4096 characters.
///
/// ```
/// use io_util::{Readable, Result, Scanner};
///
/// struct Point { x: i32, y: i32 }
///
/// impl Readable for Point {
///     fn read(input: &mut Scanner) -> Result<Self> {
///         Ok(Point { x: input.read()?, y: input.read()? })
///     }
/// }
///
/// let points: Vec<Point> = Scanner::from("1 2\n3 4").vec(2)?;
/// assert_eq!((points[1].x, points[1].y), (3, 4));
/// # Ok::<(), io_util::Error>(())
/// ```
pub trait Readable: Sized {
    /// Reads one value.
    fn read(input: &mut Scanner) -> Result<Self>;

    /// What [`Scanner::vec`] calls. Override it only for speed.
    fn read_many(input: &mut Scanner, count: usize) -> Result<Vec<Self>> {
        let mut values = Vec::new();
        for _ in 0..count {
            values.push(input.read()?);
        }
        Ok(values)
    }
}

/// An index that the input counts from 1, held counted from 0.
///
/// ```
/// use io_util::{Index, Scanner};
/// let (Index(from), Index(to)) = Scanner::from("1 3").read()?;
/// assert_eq!((from, to), (0, 2));
/// # Ok::<(), io_util::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Index(pub usize);

impl Readable for Index {
    #[inline]
    fn read(input: &mut Scanner) -> Result<Self> {
        input.index(usize::MAX).map(Self)
    }
}

impl<T: Readable, const N: usize> Readable for [T; N] {
    fn read(input: &mut Scanner) -> Result<Self> {
        let mut values = [const { None }; N];
        for value in &mut values {
            *value = Some(input.read()?);
        }
        Ok(values.map(Option::unwrap))
    }
}

macro_rules! tuples {
    ($(($($part:ident)*))*) => {$(
        impl<$($part: Readable),*> Readable for ($($part,)*) {
            #[inline(always)]
            fn read(input: &mut Scanner) -> Result<Self> {
                Ok(($($part::read(input)?,)*))
            }
        }
    )*};
}
tuples!((A B) (A B C) (A B C D) (A B C D E) (A B C D E F));
