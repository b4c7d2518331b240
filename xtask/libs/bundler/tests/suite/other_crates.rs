//! Libraries that contestants really use. Cargo fetches them from crates.io.

use crate::workspace::{MARKER, Workspace, plain_judge};
use cargo_metadata::semver::Version;
use xtask_bundler::{Misfit, MissingFeatures, Proof, Pruning};

#[test]
fn every_module_of_ac_library_prints_what_it_does_as_a_crate() {
    let workspace =
        Workspace::new("ac-library-rs = '=0.2.0'", include_str!("programs/ac_library.rs"));
    let bundle = workspace.bundle();
    assert_eq!(bundle.pruning, Pruning::Live);
    assert_eq!(workspace.printed_by(&bundle), workspace.printed_by_crate());
    assert!(bundle.source.contains("// ac-library-rs 0.2.0, CC0-1.0"));
}

/// Both libraries grow a `Vec<usize>`, and the bundle takes the code for that from the judge's crate.
#[test]
fn a_library_of_our_own_is_proved_beside_one_that_the_judge_provides() {
    let main = "fn main() { ac_library::Dsu::new(algo::one().len()).groups(); }";
    let workspace = Workspace::new("algo.path = 'algo'\nac-library-rs = '=0.2.0'", main);
    let library = "pub fn one() -> Vec<usize> { let mut list = Vec::new(); list.push(1); list }";
    workspace.add_library("algo", "edition = '2024'", library);
    let mut profile = plain_judge();
    profile.crates.insert("ac-library-rs".to_owned(), "0.2.0".to_owned().try_into().unwrap());
    assert_eq!(workspace.bundle_for(&profile).finding.proof, Proof::Proved);
}

#[test]
fn proconio_is_inlined_unless_the_judge_has_a_compatible_version() {
    let main = r#"use proconio::{input, source::once::OnceSource};
fn main() {
    input! { from OnceSource::from("1 1 2"), a: i64, b: [i64] }
    print!("{}", a + b[0])
}"#;
    let workspace = Workspace::new("proconio = '=0.5.0'", main);
    let mut profile = plain_judge();

    profile.crates.insert("proconio".to_owned(), "0.4".to_owned().try_into().unwrap());
    let inlined = workspace.bundle_for(&profile);
    assert_eq!(workspace.printed_by(&inlined), "3");
    assert!(inlined.source.starts_with(main) && inlined.source.contains("Copyright"));
    assert!(inlined.source.len() < 32 * 1024, "{} bytes", inlined.source.len());
    assert_eq!(inlined.finding.proof, Proof::Proved);

    let judge_version = Version::new(0, 5, 1);
    profile.crates.insert("proconio".to_owned(), judge_version.to_string().try_into().unwrap());
    let linked = workspace.bundle_for(&profile);
    assert_eq!(workspace.printed_by(&linked), "3");
    assert_eq!(linked.source, format!("{main}\n\n{MARKER}\n"));
    assert_eq!(linked.finding.proof, Proof::Proved);
    let others = workspace.with_request(&profile, xtask_bundler::other_versions).unwrap();
    assert_eq!(others[0].judge_version, judge_version);
    assert!(others[0].is_compatible && others[0].ruled_out_by.is_none());
}

#[test]
fn a_feature_that_the_judges_copy_lacks_is_named_and_so_is_what_rules_its_version_out() {
    let dependencies = "smallvec = { version = '1', features = ['drain_filter', 'const_new'] }
        algo.path = 'algo'";
    let main = "fn main() { smallvec::SmallVec::<[u8; 1]>::new(); }";
    let workspace = Workspace::new(dependencies, main);
    workspace.add_library("algo", "[dependencies]\nsmallvec = '1.15'", "");
    let mut profile = plain_judge();
    profile.crates.insert("smallvec".to_owned(), "1.14.0".to_owned().try_into().unwrap());
    // This one turns on `const_generics` too.
    profile.features.insert("smallvec".to_owned(), vec!["const_new".to_owned()]);

    let features = vec!["drain_filter".to_owned()];
    let missing = MissingFeatures { package: "smallvec".to_owned(), features };
    assert_eq!(workspace.bundle_for(&profile).misfits, [Misfit::MissingFeatures(missing)]);
    let others = workspace.with_request(&profile, xtask_bundler::other_versions).unwrap();
    assert_eq!(others[0].ruled_out_by.as_deref(), Some("algo"));
}

#[test]
fn a_published_crate_below_a_library_is_bundled_only_if_the_solver_needs_it() {
    let library = "pub fn one() -> Vec<usize> { let mut list = Vec::new(); list.push(1); list }
        pub fn small() -> usize { smallvec::SmallVec::<[u8; 2]>::from_slice(&[1, 2]).len() }
        pub fn native() -> i32 { unsafe { libc::abs(-3) } }";
    let workspace = Workspace::new("algo.path = 'algo'", "");
    let manifest = "edition = '2024'\n[dependencies]\nlibc = '0.2'\nsmallvec = '1'";
    workspace.add_library("algo", manifest, library);
    for (call, printed) in [("one()", "[1]"), ("small()", "2")] {
        workspace
            .write("src/main.rs", &format!("fn main() {{ print!(\"{{:?}}\", algo::{call}) }}"));
        let bundle = workspace.bundle();
        assert_eq!(bundle.finding.proof, Proof::Proved);
        assert_eq!(bundle.pruning, Pruning::Live);
        assert_eq!(workspace.printed_by(&bundle), printed);
    }
}

/// proconio's message for a token that it cannot parse has the name of the type.
#[test]
fn a_type_name_in_an_optimised_crate_of_the_judges_is_no_difference() {
    let library = "pub struct Mint<const M: u8>(pub u8);
        impl<const M: u8> std::str::FromStr for Mint<M> {
            type Err = ();
            fn from_str(_: &str) -> Result<Self, ()> { Ok(Self(M)) }
        }";
    let main = "fn main() { proconio::input! { a: algo::Mint<7> } print!(\"{}\", a.0) }";
    let dependencies = "algo.path = 'algo'\nproconio = '=0.5.0'
        [profile.dev.package.proconio]\nopt-level = 3\ndebug-assertions = false";
    let workspace = Workspace::new(dependencies, main);
    workspace.add_library("algo", "edition = '2024'", library);
    let mut profile = plain_judge();
    profile.crates.insert("proconio".to_owned(), "0.5.0".to_owned().try_into().unwrap());
    let bundle = workspace.bundle_for(&profile);
    assert_eq!(bundle.finding.proof, Proof::Proved);
    assert!(bundle.executable.is_some());
}

#[test]
fn num_rational_is_small_though_macros_write_most_of_it() {
    let main = r#"use num_rational::Ratio;
fn main() {
    let sum: Ratio<i64> = (1..9).map(|n| Ratio::new(1, n)).sum();
    print!("{}", (sum * 2 - Ratio::new(1, 3)).floor())
}"#;
    let dependency = "num-rational = { version = '=0.4.2', default-features = false }";
    let workspace = Workspace::new(dependency, main);
    let bundle = workspace.bundle();
    assert_eq!(workspace.printed_by(&bundle), "5");
    assert!(bundle.source.len() < 32 * 1024, "{} bytes", bundle.source.len());
}
