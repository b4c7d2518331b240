//! Something that can be built and then run. This only names it; `build/` makes the executable.

use bundler::JudgeProfile;
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{Package, Target};
use judge::{Judgement, Protocol};
use std::sync::Arc;
use std::time::Duration;

/// A run that takes the judge's build longer than this may take an unoptimised one seconds.
const LONG_RUN: Duration = Duration::from_millis(50);

/// A solver, a jury, a referee, a generator or a brute force.
#[derive(Clone, Debug)]
pub enum Program {
    Cargo(Box<CargoProgram>),
    /// A source file that cargo does not know, or a folder of them.
    Foreign(ForeignProgram),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ForeignProgram {
    pub source: Utf8PathBuf,
    /// What a `.py` file is written in, unless its first line says.
    pub usual_python: Python,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Python {
    Two,
    Three,
}

/// A package's binary or example, and how it is to be built.
#[derive(Clone, Debug)]
pub struct CargoProgram {
    pub package: Arc<Package>,
    pub target: Target,
    pub profile: BuildProfile,
    /// The online judge whose flags it gets, along with all its libraries. With none, it gets the
    /// flags that a plain `cargo build` would.
    pub judge: Option<Arc<JudgeProfile>>,
}

/// One of the ways in which cargo builds a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BuildProfile {
    /// Optimised and unchecked, as an online judge builds.
    Release,
    /// Optimised, with overflow checks: a jury that wrapped in silence would give false answers.
    Jury,
    /// Unoptimised, with overflow checks and debug assertions.
    Quick,
    /// Optimised, with the checks of `Quick`.
    Checked,
}

impl BuildProfile {
    /// The profile with every check in which a failure is soonest built and run again.
    pub fn to_diagnose(failure: &Judgement) -> Self {
        let is_long = failure.usage().is_some_and(|usage| usage.time() > LONG_RUN);
        if is_long { Self::Checked } else { Self::Quick }
    }
}

/// A profile as cargo knows it.
///
/// We give its settings on the command line. So no manifest has to declare it, and an upgrade that
/// changes one needs no edit to the user's files.
#[derive(Clone, Copy)]
pub struct CargoProfile {
    /// This is also the name of its folder in `target/`.
    pub name: &'static str,
    pub settings: &'static [&'static str],
}

const RELEASE: CargoProfile = CargoProfile { name: "release", settings: &[] };

/// A judge's build is `release` under another name.
///
/// Cargo gives a program one path in each profile, whatever its flags. In `release`, a plain
/// `cargo build --release` could put its own build there between the end of ours and its pinning.
const JUDGED: CargoProfile = CargoProfile { name: "judged", settings: &["inherits='release'"] };

const JURY: CargoProfile =
    CargoProfile { name: "jury", settings: &["inherits='release'", "overflow-checks=true"] };

const CHECKED: CargoProfile = CargoProfile {
    name: "checked",
    settings: &[
        "inherits='release'",
        "debug='line-tables-only'",
        "overflow-checks=true",
        "debug-assertions=true",
    ],
};

const QUICK: CargoProfile = CargoProfile {
    name: "quick",
    settings: &[
        "inherits='dev'",
        "debug='line-tables-only'",
        "overflow-checks=true",
        "debug-assertions=true",
        // `dev` turns these off for dependencies, so that xtask is quicker to build.
        "package.'*'.debug-assertions=true",
    ],
};

impl CargoProgram {
    pub fn cargo_profile(&self) -> CargoProfile {
        match self.profile {
            BuildProfile::Release if self.judge.is_some() => JUDGED,
            BuildProfile::Release => RELEASE,
            BuildProfile::Jury => JURY,
            BuildProfile::Quick => QUICK,
            BuildProfile::Checked => CHECKED,
        }
    }

    /// What its judge adds to the compiler's arguments. Returns `None` if it is built for no judge.
    pub fn judge_flags(&self) -> Option<Vec<String>> {
        let judge = self.judge.as_ref()?;
        let as_flag = |cfg: &str| format!("--cfg={cfg}");
        let mut flags = vec![as_flag(bundler::JUDGED_BUILD_CFG)];
        if matches!(self.profile, BuildProfile::Quick | BuildProfile::Checked) {
            // Such a build must compile the same code. Any other flag might slow the compiler, or turn
            // off the checks that it is there for.
            flags.push(as_flag(bundler::QUICK_BUILD_CFG));
            flags.extend(judge.cfgs().iter().map(|cfg| as_flag(cfg)));
        } else {
            flags.extend(without_lto(&judge.flags));
        }
        Some(flags)
    }
}

impl Program {
    /// A target of a package, in the release profile and for no judge.
    pub fn cargo(package: &Arc<Package>, target: &Target) -> Self {
        Self::Cargo(Box::new(CargoProgram {
            package: Arc::clone(package),
            target: target.clone(),
            profile: BuildProfile::Release,
            judge: None,
        }))
    }

    /// A program that cargo does not know. If it is a referee, it has a protocol.
    pub fn foreign(source: Utf8PathBuf, protocol: Option<Protocol>) -> Self {
        // In Google's archive, a script for Python 3 ends in `.py3`.
        let usual_python = match protocol {
            Some(Protocol::Google | Protocol::GoogleStatus) => Python::Two,
            _ => Python::Three,
        };
        Self::Foreign(ForeignProgram { source, usual_python })
    }

    /// The same program in another profile. A foreign program has only one way to be built.
    pub fn in_profile(&self, profile: BuildProfile) -> Self {
        let mut program = self.clone();
        if let Self::Cargo(program) = &mut program {
            program.profile = profile;
        }
        program
    }

    /// The same program with a judge's flags.
    pub fn for_judge(&self, judge: &Arc<JudgeProfile>) -> Self {
        let mut program = self.clone();
        if let Self::Cargo(program) = &mut program {
            program.judge = Some(Arc::clone(judge));
        }
        program
    }

    /// The same program without its judge's flags, so that code under `cfg(not(ONLINE_JUDGE))` runs.
    pub fn without_judge(&self) -> Self {
        let mut program = self.clone();
        if let Self::Cargo(program) = &mut program {
            program.judge = None;
        }
        program
    }

    pub fn as_cargo(&self) -> Option<&CargoProgram> {
        match self {
            Self::Cargo(program) => Some(program),
            Self::Foreign(_) => None,
        }
    }

    /// The target's name, or the name of a foreign program's file or folder.
    pub fn name(&self) -> &str {
        match self {
            Self::Cargo(program) => &program.target.name,
            Self::Foreign(program) => program.source.file_name().unwrap_or_default(),
        }
    }

    /// The file with its `main`, or a foreign program's folder.
    pub fn source(&self) -> &Utf8Path {
        match self {
            Self::Cargo(program) => &program.target.src_path,
            Self::Foreign(program) => &program.source,
        }
    }
}

/// Leaves out `-C lto`, which rustc refuses beside cargo's own flags. It changes no program's meaning.
fn without_lto(flags: &[String]) -> Vec<String> {
    let is_lto = |option: &str| option == "lto" || option.starts_with("lto=");
    let mut kept: Vec<String> = Vec::new();
    for flag in flags {
        if is_lto(flag) && kept.last().is_some_and(|last| last == "-C") {
            kept.pop();
        } else if !flag.strip_prefix("-C").is_some_and(is_lto) {
            kept.push(flag.clone());
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    #[test]
    fn lto_is_left_out_in_either_spelling() {
        let flags =
            ["-C", "lto", "-C", "panic=abort", "-Clto=fat", "--cfg", "lto"].map(String::from);
        assert_eq!(super::without_lto(&flags), ["-C", "panic=abort", "--cfg", "lto"]);
    }
}
