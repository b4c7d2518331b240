//! Which build scripts a bundle can do without.

use crate::workspace::{Workspace, plain_judge};
use xtask_bundler::Proof;

#[test]
fn a_script_may_set_cfgs_and_one_that_does_more_is_refused_only_if_it_is_needed() {
    let main = r#"use algo::*; fn main() { let mut list = vec![]; list.push(width()); print!("{}", list[0]) }"#;
    let workspace = Workspace::new("algo.path = 'algo'", main);
    let manifest = "edition = '2024'
        [dependencies]\ngenerated.path = '../generated'\nnative.path = '../native'";
    let library = r#"pub use generated::made; pub use native::linked;
        #[cfg(all(has_width, width = "64"))] pub fn width() -> u8 { 64 }
        #[cfg(not(has_width))] pub fn width() -> u8 { 0 }"#;
    workspace.add_library("algo", manifest, library);
    let script =
        r#"fn main() { println!("cargo:rustc-cfg=has_width\ncargo:rustc-cfg=width=\"64\"") }"#;
    workspace.write("algo/build.rs", script);

    let includes = r#"include!(concat!(env!("OUT_DIR"), "/made.rs"));"#;
    workspace.add_library("generated", "edition = '2024'", includes);
    let script = r#"fn main() {
        std::fs::write(std::env::var("OUT_DIR").unwrap() + "/made.rs", "pub fn made() {}").unwrap()
    }"#;
    workspace.write("generated/build.rs", script);

    // The solver shares this crate's code for growing a list, and the bundle has no such crate.
    workspace.add_library(
        "native",
        "edition = '2024'",
        "pub fn linked() { Vec::new().push(0_u8) }",
    );
    let system_library = if cfg!(windows) { "kernel32" } else { "m" };
    let script = format!("fn main() {{ println!(\"cargo:rustc-link-lib={system_library}\") }}");
    workspace.write("native/build.rs", &script);

    let bundle = workspace.bundle();
    assert_eq!(bundle.finding.proof, Proof::Proved);
    assert_eq!(workspace.printed_by(&bundle), "64");

    for (call, reason) in [
        ("made()", "generated cannot be bundled"),
        ("linked()", "native has a build script that links native code"),
    ] {
        workspace.write("src/main.rs", &format!("use algo::*; fn main() {{ {call}; }}"));
        let error = workspace.try_bundle(&plain_judge()).unwrap_err().to_string();
        assert!(error.starts_with(reason), "{error}");
    }

    // A crate that comes with default features may never have been wanted.
    workspace.add_library("algo", &format!("{manifest}\n[features]\ndefault = []"), library);
    workspace.write("src/main.rs", "use algo::*; fn main() { made(); }");
    let error = workspace.try_bundle(&plain_judge()).unwrap_err().to_string();
    assert!(error.contains("try algo with `default-features = false`"), "{error}");

    // Whoever takes the way forward must not get the refusal again from the cache.
    workspace.write("generated/src/lib.rs", "pub fn made() {}");
    assert_eq!(workspace.bundle().finding.proof, Proof::Proved);
}
