//! The ranges that bound an integer.

use std::ops::{self, RangeBounds};

/// Any range of `T`, for [`read_in`](crate::Scanner::read_in).
///
/// A range of references would also be a `RangeBounds<T>`, which would leave `T` ambiguous.
pub trait Bounds<T>: RangeBounds<T> {}

impl<T> Bounds<T> for ops::Range<T> {}
impl<T> Bounds<T> for ops::RangeFrom<T> {}
impl<T> Bounds<T> for ops::RangeFull {}
impl<T> Bounds<T> for ops::RangeInclusive<T> {}
impl<T> Bounds<T> for ops::RangeTo<T> {}
impl<T> Bounds<T> for ops::RangeToInclusive<T> {}
