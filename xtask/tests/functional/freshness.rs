//! What is judged is what is on disk, whatever its date and whenever it got there.

use crate::harness::{Scratch, doubling};

#[test]
fn an_older_file_that_is_moved_over_the_solver_is_judged() {
    let solver = "crates/moved/src/main.rs";
    let scratch = Scratch::new();
    scratch.problem("moved", "", &doubling());
    scratch.case("moved/a", "1\n", "2\n");
    assert_eq!(scratch.verdicts(), "AC");
    scratch.swap(solver, "2 * n", "3 * n");
    assert_eq!(scratch.verdicts(), "WA");

    // A plain `cargo build` of another text comes between, and then the judged text returns.
    scratch.edit(solver, "3 * n", "2 * n");
    let mut cargo = scratch.command_for(env!("CARGO"));
    cargo.args(["build", "--release"]);
    scratch.finish(cargo).expect(0, &["Compiling"]);
    scratch.swap(solver, "2 * n", "3 * n");
    assert_eq!(scratch.verdicts(), "WA");
}

#[test]
fn an_older_file_is_judged_wherever_cargo_starts_the_paths_in_its_dep_info() {
    let scratch = Scratch::new();
    scratch.write(".cargo/config.toml", "build.dep-info-basedir = 'crates'");
    scratch.problem("based", "", &doubling());
    scratch.case("based/a", "1\n", "2\n");
    assert_eq!(scratch.verdicts(), "AC");
    scratch.swap("crates/based/src/main.rs", "2 * n", "3 * n");
    assert_eq!(scratch.verdicts(), "WA");
}

#[test]
fn an_older_module_or_included_file_in_a_library_is_judged() {
    let module = "crates/aged/src/part.rs";
    let data = "crates/aged/src/my data.txt";
    let scratch = Scratch::new();
    scratch.library("aged", "pub mod part;");
    scratch.write(module, r#"pub const DIGITS: &str = concat!(7, include_str!("my data.txt"));"#);
    scratch.write(data, "1");
    for name in ["first", "second"] {
        scratch.problem(name, "", r#"println!("{}", aged::part::DIGITS)"#);
        scratch.depend(name, "aged", &[]);
        scratch.case(&format!("{name}/a"), "", "71");
    }
    scratch.xtask("verify first --accept").expect(0, &[]);

    // This solver is built for the first time, and only its library is stale.
    scratch.swap(module, "7", "8");
    scratch.xtask("verify second").expect(1, &["found '81'"]);
    scratch.swap(data, "1", "2");
    scratch.xtask("verify second").expect(1, &["found '82'"]);
    scratch.xtask("verify first").expect(1, &["found '82'"]);
}

#[test]
fn an_older_wrong_solution_or_brute_force_is_judged() {
    let scratch = Scratch::new();
    let helpers = "generator = { source = 'gen.rs' }\nbrute-force = { source = 'brute.rs' }";
    scratch.problem("elder", helpers, &doubling());
    scratch.example("elder", "gen", "gen.rs", r#"println!("1")"#);
    scratch.example("elder", "brute", "brute.rs", r#"println!("2")"#);
    scratch.example("elder", "one", "wrong/one.rs", r#"println!("1")"#);
    scratch.case("elder/a", "1\n", "2\n");
    scratch.xtask("verify --accept").expect(0, &[]);
    scratch.xtask("stress elder --runs 1").expect(0, &[]);

    scratch.swap("crates/elder/wrong/one.rs", "1", "2");
    scratch.xtask("verify").expect(1, &["not rejected"]);
    scratch.swap("crates/elder/brute.rs", "2", "3");
    scratch.xtask("stress elder --runs 1").expect(1, &["contradicts the fixture a"]);
}

#[test]
fn an_older_input_of_a_build_script_is_judged() {
    let build_script = r#"fn main() {
        println!("cargo::rerun-if-changed=number.txt");
        let generated = std::env::var("OUT_DIR").unwrap() + "/number.rs";
        std::fs::write(generated, std::fs::read("number.txt").unwrap()).unwrap();
    }"#;
    let body = r#"println!("{}", include!(concat!(env!("OUT_DIR"), "/number.rs")))"#;
    let scratch = Scratch::new();
    scratch.problem("generated", "", body);
    scratch.write("crates/generated/build.rs", build_script);
    scratch.write("crates/generated/number.txt", "1");
    scratch.case("generated/a", "", "1\n");
    assert_eq!(scratch.verdicts(), "AC");
    scratch.swap("crates/generated/number.txt", "1", "2");
    assert_eq!(scratch.verdicts(), "WA");
}

/// In each of these, a file is replaced after the compiler has read it and before cargo has ended.
#[cfg(unix)]
mod during_the_build {
    use crate::harness::Scratch;

    const RIGHT_MODULE: &str = "pub const N: u8 = 1;";
    const WRONG_MODULE: &str = "pub const N: u8 = 2;";

    /// Has cargo call rustc through a script. Once rustc has compiled `crate_name`, that script
    /// moves an older, wrong module over the right one at `path`.
    fn assert_the_new_module_is_judged(scratch: &Scratch, crate_name: &str, path: &str) {
        scratch.write(path, RIGHT_MODULE);
        scratch.write("older.rs", WRONG_MODULE);
        scratch.backdate("older.rs");
        let older = scratch.path("older.rs");
        let module = scratch.path(path);
        let script = format!(
            r#""$@" || exit
            if [ "$CARGO_CRATE_NAME" = {crate_name} ] && [ "$3" = {crate_name} ] && [ -e {older:?} ]
            then mv {older:?} {module:?}
            fi"#
        );
        scratch.write_script("wrapper", &script);
        scratch.case("swapped/a", "", "1\n");

        let wrapper = scratch.path("wrapper");
        for _ in 0..2 {
            let verified = scratch.xtask_with("RUSTC_WRAPPER", wrapper.to_str().unwrap(), "verify");
            assert_eq!(scratch.read(path), WRONG_MODULE);
            verified.expect(1, &["WA swapped a", "found '2'"]);
        }
    }

    fn with_a_solver_that_declares(module: &str) -> Scratch {
        let scratch = Scratch::new();
        scratch.problem("swapped", "", "");
        let solver = format!(r#"{module} fn main() {{ println!("{{}}", m::N) }}"#);
        scratch.write("crates/swapped/src/main.rs", solver);
        scratch
    }

    #[test]
    fn a_module_of_the_solver_is_swapped() {
        let scratch = with_a_solver_that_declares("mod m;");
        assert_the_new_module_is_judged(&scratch, "swapped", "crates/swapped/src/m.rs");
    }

    #[test]
    fn a_module_of_a_library_is_swapped() {
        let scratch = with_a_solver_that_declares("use algo::m;");
        scratch.library("algo", "pub mod m;");
        scratch.depend("swapped", "algo", &[]);
        assert_the_new_module_is_judged(&scratch, "algo", "crates/algo/src/m.rs");
    }

    #[test]
    fn a_file_that_no_build_has_read_before_is_swapped() {
        let scratch = with_a_solver_that_declares(r#"#[path = "../../../common/m.rs"] mod m;"#);
        assert_the_new_module_is_judged(&scratch, "swapped", "common/m.rs");
    }
}
