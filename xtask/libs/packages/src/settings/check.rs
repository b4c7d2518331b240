//! Refuses settings that can only be mistakes, and names the key at fault.
//!
//! It must refuse nothing that a real judge might ask for, since a manifest that opened once has to
//! open in every later release.

use super::{RefereeSetting, Settings};
use anyhow::{Result, ensure};
use bytewise::CompareMode;
use judge::Protocol;
use std::ops::{Range, RangeInclusive};

/// The values that `time-limit-ms` may have.
pub const TIME_LIMITS_MS: RangeInclusive<u64> = 1..=600_000;

/// The values that `memory-limit-mib` may have.
pub const MEMORY_LIMITS_MIB: RangeInclusive<u64> = 1..=16_384;

pub(crate) const OUTPUT_LIMITS_MIB: RangeInclusive<u64> = 1..=4096;
pub(crate) const SOURCE_LIMITS_KIB: RangeInclusive<u64> = 1..=1 << 20;
pub(crate) const PASS_COUNTS: RangeInclusive<u64> = 1..=10_000;

/// A lower memory limit is allowed but hardly usable: an empty Rust program takes half of this.
pub const SMALLEST_USABLE_MIB: u64 = 4;

/// The values that an absolute tolerance may have. The bound catches `1e6` where `1e-6` was meant,
/// which would pass nearly anything.
pub(crate) const ABSOLUTE_TOLERANCES: Range<f64> = 0.0..1e4;

/// The values that a relative tolerance may have. At 1, an output of 0 would pass for any answer.
pub(crate) const RELATIVE_TOLERANCES: Range<f64> = 0.0..1.0;

impl Settings {
    /// Refuses a value that is out of range, and keys that do not go together.
    pub fn check(&self) -> Result<()> {
        check_limit("time-limit-ms", self.time_limit_ms, TIME_LIMITS_MS)?;
        check_limit("memory-limit-mib", self.memory_limit_mib, MEMORY_LIMITS_MIB)?;
        for &ms in self.group_time_limits_ms.values() {
            check_limit("group-time-limits-ms", ms, TIME_LIMITS_MS)?;
        }
        for (key, value, allowed) in [
            ("output-limit-mib", self.output_limit_mib, OUTPUT_LIMITS_MIB),
            ("source-limit-kib", self.source_limit_kib, SOURCE_LIMITS_KIB),
            ("validation-time-ms", self.validation_time_ms, TIME_LIMITS_MS),
            ("validation-memory-mib", self.validation_memory_mib, MEMORY_LIMITS_MIB),
            ("passes", self.passes, PASS_COUNTS),
        ] {
            if let Some(value) = value {
                check_limit(key, value, allowed)?;
            }
        }
        let has_no_reason = self.skip.as_ref().is_some_and(|reason| reason.trim().is_empty());
        ensure!(!has_no_reason, "`skip` needs a reason, such as \"not solved yet\"");
        self.check_tolerances()?;
        self.check_named_files()?;
        self.check_referees()
    }

    fn check_tolerances(&self) -> Result<()> {
        let tolerances = [
            ("float-tolerance", self.float_tolerance, RELATIVE_TOLERANCES),
            ("absolute-tolerance", self.absolute_tolerance, ABSOLUTE_TOLERANCES),
            ("relative-tolerance", self.relative_tolerance, RELATIVE_TOLERANCES),
        ];
        for (key, value, allowed) in tolerances {
            let Some(value) = value else { continue };
            ensure!(
                allowed.contains(&value),
                "`{key}` must be at least {} and below {}, not {value}",
                allowed.start,
                allowed.end
            );
            ensure!(
                self.compare != CompareMode::Lines,
                "`{key}` does not go with compare = \"lines\""
            );
        }
        if self.float_tolerance.is_some() {
            ensure!(
                self.compare == CompareMode::Tokens,
                "`float-tolerance` needs compare = \"tokens\""
            );
            ensure!(
                self.absolute_tolerance.is_none() && self.relative_tolerance.is_none(),
                "`float-tolerance` does not go with `absolute-tolerance` or `relative-tolerance`"
            );
        }
        Ok(())
    }

    fn check_named_files(&self) -> Result<()> {
        for (key, name) in [("input-file", &self.input_file), ("output-file", &self.output_file)] {
            let Some(name) = name else { continue };
            ensure!(
                is_file_name(name),
                "`{key}` must be a file's name with no folder, not {name:?}"
            );
            ensure!(self.interactor.is_none(), "`{key}` does not go with an `interactor`");
            ensure!(
                self.input_file != self.output_file,
                "`input-file` and `output-file` must differ"
            );
        }
        Ok(())
    }

    fn check_referees(&self) -> Result<()> {
        let writes_outfile =
            self.interactor.as_ref().and_then(RefereeSetting::protocol) == Some(Protocol::Testlib);
        ensure!(
            self.checker.is_empty() || self.interactor.is_none() || writes_outfile,
            "`checker` has nothing to read: of interactors, only a testlib program writes an OUTFILE"
        );
        let passes = self.passes.unwrap_or(1);
        ensure!(
            passes == 1 || writes_outfile || self.has_referee_in(Protocol::Kattis),
            "`passes` needs a Kattis referee or a testlib interactor, to write the next pass's input"
        );
        if let Some(count) = self.interactive_passes {
            ensure!(
                writes_outfile && count > 0 && (passes - 1..=passes).contains(&count),
                "`interactive-passes` needs a testlib interactor, and only the last pass can do without it"
            );
        }
        Ok(())
    }
}

fn check_limit(key: &str, value: u64, allowed: RangeInclusive<u64>) -> Result<()> {
    ensure!(
        allowed.contains(&value),
        "`{key}` must be from {} to {}, not {value}",
        allowed.start(),
        allowed.end()
    );
    Ok(())
}

/// Whether `name` names a file inside a folder, on every system. `-` does not, since it stands for
/// a standard stream.
pub fn is_file_name(name: &str) -> bool {
    let is_only_dots = name.chars().all(|character| character == '.');
    let is_forbidden =
        |character: char| character.is_control() || r#"/\:*?"<>|"#.contains(character);
    !is_only_dots && name != "-" && !name.contains(is_forbidden)
}
