//! A bundle is the program that was judged, however its judge receives and compiles it.

use crate::workspace::{Workspace, plain_judge};
use xtask_bundler::{JudgeProfile, Misfit, Proof, Pruning};

const LIBRARY: &str = r#"
pub struct Checked;
impl Checked { pub fn name() -> &'static str { "the source that checks" } }
pub struct Quick;
impl Quick { pub fn name() -> &'static str { "quick" } }
#[cfg(debug_assertions)] pub use Checked as Source;
#[cfg(not(debug_assertions))] pub use Quick as Source;
pub fn is_small(n: u8) -> bool { n.pow(2) < 100 }
#[macro_export]
macro_rules! trace { () => { if cfg!(any(debug_assertions, atcoder)) { print!("trace ") } } }
"#;

const MAIN: &str = r#"fn main() {
    #[cfg(not(ONLINE_JUDGE))]
    print!("at home ");
    algo::trace!();
    debug_assert!(algo::is_small(3));
    print!("{} {} {}", algo::Source::name(), cfg!(ONLINE_JUDGE), cfg!(xtask_judged))
}"#;

#[test]
fn a_bundle_prints_the_same_without_optimisation_and_with_another_judges_cfgs() {
    let workspace = Workspace::with_library(MAIN, LIBRARY);
    let bundle = workspace.bundle();
    assert_eq!(bundle.finding.proof, Proof::Proved);
    assert_eq!(bundle.pruning, Pruning::Live);
    assert!(bundle.executable.is_none());
    let flags = ["--edition=2024", "--cfg=atcoder"];
    assert_eq!(workspace.printed_by_plain_rustc(&bundle.source, &flags), "quick true true");
}

#[test]
fn a_line_break_counts_as_two_bytes_towards_the_limit() {
    let workspace = Workspace::new("", &format!("fn main() {{{}}}", "\n".repeat(100)));
    let judge = JudgeProfile { source_limit_bytes: Some(200), sure: true, ..plain_judge() };
    let bundle = workspace.bundle_for(&judge);
    assert!(bundle.source.len() < 200);
    assert_eq!(bundle.misfits, [Misfit::TooLarge { limit_bytes: 200 }]);
}
