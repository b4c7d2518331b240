//! The house rules of xtask's source, as far as the compiler does not keep them.
//!
//! They say who may print, and who may ask which system it is on.

use std::path::Path;

/// Some words, and the folders below `xtask/` whose code must not contain them.
struct Rule {
    words: &'static [&'static str],
    /// A file is bound by the rule if its path starts with one of these, and with none of `except`.
    within: &'static [&'static str],
    except: &'static [&'static str],
}

const RULES: [Rule; 4] = [
    Rule {
        words: &["print!(", "println!(", "dbg!("],
        within: &["src/", "libs/"],
        // These two files hold the sources of programs for the proof, and only those print.
        except: &["libs/bundler/src/proof/places.rs", "libs/bundler/src/proof/self_test.rs"],
    },
    Rule { words: &["clap::", "console::", "crossterm::"], within: &["libs/"], except: &[] },
    Rule {
        words: &["cfg(windows", "cfg!(windows", "cfg(unix", "cfg!(unix", "target_os", "std::os::"],
        within: &["src/", "libs/"],
        except: &["libs/sandbox/src/platform/", "libs/files/src/reading.rs"],
    },
    Rule { words: &["cargo xtask"], within: &["libs/"], except: &[] },
];

/// The forbidden words in one file. Its comments and its tests may say anything.
fn breaches(path: &str, text: &str) -> Vec<&'static str> {
    let before_tests = text.split("#[cfg(test)]").next().unwrap();
    let code_lines = before_tests.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code: String = code_lines.collect();

    let is_in = |folders: &[&str]| folders.iter().any(|folder| path.starts_with(folder));
    let mut found = Vec::new();
    for rule in &RULES {
        if is_in(rule.within) && !is_in(rule.except) {
            found.extend(rule.words.iter().filter(|word| code.contains(*word)));
        }
    }
    found
}

#[test]
fn the_source_keeps_the_rules() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut checked_files = 0;
    for entry in walkdir::WalkDir::new(root) {
        let file = entry.unwrap().into_path();
        let path = file.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
        if path.ends_with(".rs") && path.contains("src/") && !path.contains("tests") {
            let text = std::fs::read_to_string(&file).unwrap();
            assert_eq!(breaches(&path, &text), [""; 0], "in {path}");
            checked_files += 1;
        }
    }
    assert!(checked_files > 100);
}

#[test]
fn a_planted_breach_is_found() {
    for (path, code, word) in [
        ("src/run.rs", "fn f() { eprintln!() }", "println!("),
        ("libs/judge/src/lib.rs", "const A: bool = cfg!(windows);", "cfg!(windows"),
        ("libs/judge/src/lib.rs", "const A: &str = \"cargo xtask add\";", "cargo xtask"),
    ] {
        assert_eq!(breaches(path, code), [word]);
    }
}
