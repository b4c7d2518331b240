//! Something that can be built and then run.

use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{Package, Target};
use std::sync::Arc;

#[derive(Clone)]
pub enum Program {
    Cargo(Box<Unit>),
    /// A source file that cargo does not know, or a folder of them.
    Foreign(Utf8PathBuf),
}

/// A binary or an example, in a profile.
#[derive(Clone)]
pub struct Unit {
    pub package: Arc<Package>,
    pub target: Target,
    pub profile: Profile,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Profile {
    /// As a judge builds.
    Release,
    /// The same, with overflow checks.
    Jury,
    /// Unoptimised, with overflow checks and debug assertions.
    Quick,
}

impl Profile {
    pub fn name(self) -> &'static str {
        match self {
            Self::Release => "release",
            Self::Jury => "jury",
            Self::Quick => "quick",
        }
    }
}

impl Program {
    pub(super) fn new(package: &Arc<Package>, target: &Target) -> Self {
        Self::Cargo(Box::new(Unit {
            package: Arc::clone(package),
            target: target.clone(),
            profile: Profile::Release,
        }))
    }

    pub fn in_profile(&self, profile: Profile) -> Self {
        match self {
            Self::Cargo(unit) => Self::Cargo(Box::new(Unit { profile, ..Unit::clone(unit) })),
            foreign => foreign.clone(),
        }
    }

    pub fn unit(&self) -> Option<&Unit> {
        if let Self::Cargo(unit) = self { Some(unit) } else { None }
    }

    pub fn name(&self) -> &str {
        self.unit().map_or(self.source().file_name().unwrap_or_default(), |unit| &unit.target.name)
    }

    pub fn source(&self) -> &Utf8Path {
        match self {
            Self::Cargo(unit) => &unit.target.src_path,
            Self::Foreign(source) => source,
        }
    }
}
