//! All that the bundler is told. It asks cargo nothing itself, so that the bundle is made from the
//! very build that its caller has tested.

use crate::judge_profile::JudgeProfile;
use camino::Utf8Path;
use cargo_metadata::semver::Version;
use cargo_metadata::{Artifact, BuildScript, Metadata, Package, Target};
use sandbox::{Cancel, Launcher};

/// A solver that cargo has built, and the judge for which to bundle it.
#[derive(Clone, Copy, Debug)]
pub struct BundleRequest<'a> {
    /// The workspace with its dependencies resolved for this machine's target.
    pub graph: &'a Metadata,
    /// The solver's package.
    pub package: &'a Package,
    /// The solver's binary in that package.
    pub target: &'a Target,
    /// Everything that cargo made when it built the solver. The artifacts say which features were
    /// on, and hold the compiled crates that the judge provides.
    pub artifacts: &'a [Artifact],
    /// What the build scripts said in that build.
    pub build_scripts: &'a [BuildScript],
    /// Whether that build was optimised, and had no checks and no flags but the judge's.
    pub is_built_as_on_judge: bool,
    pub profile: &'a JudgeProfile,
    /// A comment of one line, with its `//`, that stands between the solver and its libraries.
    pub marker: &'a str,
    /// The compiler that cargo used, as a name or a path.
    pub rustc: &'a str,
    /// What that compiler prints for `-vV`.
    pub rustc_version: &'a str,
    /// The release that this names.
    pub rustc_release: &'a Version,
    /// A folder that belongs to the bundler. It may be deleted at any time between two bundles.
    pub cache_folder: &'a Utf8Path,
    pub launcher: &'a Launcher,
    pub cancel: &'a Cancel,
}
