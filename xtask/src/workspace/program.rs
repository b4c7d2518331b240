//! Something that can be built and then run.

use cargo_metadata::{Package, Target};
use std::sync::Arc;

/// A binary or an example, in a profile.
#[derive(Clone)]
pub struct Program {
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
        Self { package: Arc::clone(package), target: target.clone(), profile: Profile::Release }
    }

    pub fn in_profile(&self, profile: Profile) -> Self {
        Self { profile, ..self.clone() }
    }

    pub fn name(&self) -> &str {
        &self.target.name
    }
}
