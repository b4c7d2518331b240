//! Many integers at once.

use crate::batch::{self, Batch};
use crate::window::array;
use crate::{Integer, Result, Scanner};
use std::ops::RangeInclusive;

/// Fewer integers than this do not repay setting up a batch.
const FEW: usize = 32;

struct Width<const N: usize>;

impl<const N: usize> Width<N> {
    const FITS: () = assert!(0 < N && N <= batch::SIZE, "a row holds from 1 to 256 integers");
}

impl Scanner<'_> {
    /// Hands `count` rows of `N` integers within `range` to `each`, in constant memory.
    ///
    /// `N` is from 1 to 256. This is the fastest way to read integers, as it parses them in batches;
    /// that adds about 11 KB to a bundle.
    ///
    /// ```
    /// let mut areas = Vec::new();
    /// io_util::Scanner::from("2 3\n4 5\n").rows(2, 1..=9, |[width, height]| {
    ///     areas.push(width * height);
    ///     Ok(())
    /// })?;
    /// assert_eq!(areas, [6, 20]);
    /// # Ok::<(), io_util::Error>(())
    /// ```
    #[inline]
    pub fn rows<T: Integer, const N: usize>(
        &mut self,
        mut count: usize,
        range: RangeInclusive<T>,
        mut each: impl FnMut([T; N]) -> Result<()>,
    ) -> Result<()> {
        let () = Width::<N>::FITS;
        let mut batch = (count > FEW / N).then(|| Box::new(Batch::new()));
        while count > 0 {
            // The last row is read the usual way, which leaves `position` at its last token.
            let most = (count - 1).min(batch::SIZE / N) * N;
            let parsed =
                batch.as_mut().map_or(0, |batch| batch.parse(&self.window, most, &range) / N);
            let batch = batch.as_deref().filter(|_| parsed > 0);
            let mut single = [*range.start(); N];
            match batch {
                Some(batch) => batch.commit(&mut self.window, parsed * N),
                None => {
                    for value in &mut single {
                        *value = self.read_in(range.clone())?;
                    }
                }
            }
            // `each` is called in one place only, so that it is inlined.
            for index in 0..parsed.max(1) {
                each(
                    batch.map_or(single, |batch| array(&batch.values[index * N..]).map(T::narrow)),
                )?;
            }
            count -= parsed.max(1);
        }
        Ok(())
    }
}
