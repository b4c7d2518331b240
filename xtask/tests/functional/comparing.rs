//! Comparison modes, and the metadata that chooses them.

use crate::scratch::Scratch;

pub const ECHO: &str = "std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap();";

/// The text as Windows editors and shells save it.
pub fn saved_forms(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    [marked[3..].into(), marked.trim_end().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
}

#[test]
fn fixtures_as_people_save_them() {
    let scratch = Scratch::new();
    scratch.problem("saved", "compare = 'exact'", ECHO);
    for (index, form) in saved_forms("é 1\n2\n").iter().enumerate() {
        scratch.case(&format!("saved/in-{index}"), form, "é 1\n2\n");
        scratch.case(&format!("saved/ans-{index}"), "é 1\n2\n", form);
    }
    assert_eq!(scratch.verdicts(), ["AC"; 8].join(" "));
}

#[test]
fn spacing_and_case_in_each_mode() {
    let scratch = Scratch::new();
    scratch.problem("modes", "", ECHO).case("modes/4", "yes\n", "YES\n");
    for (index, output) in ["7 8\n", "7 8 \n", "\n7 8\n", "7\n8\n"].iter().enumerate() {
        scratch.case(&format!("modes/{index}"), output, "7 8\n");
    }
    for (settings, verdicts) in [
        ("ignore-case = true", "AC AC AC AC AC"),
        ("compare = 'tokens'", "AC AC AC AC WA"),
        ("compare = 'lines'", "AC AC WA WA WA"),
        ("compare = 'exact'", "AC WA WA WA WA"),
    ] {
        scratch.settings("modes", settings);
        assert_eq!(scratch.verdicts(), verdicts, "{settings}");
    }
    let ran = scratch.xtask("verify").expect(1, &["found '7 8 '", "only case differs"]);
    assert_eq!(ran.stdout.matches("only spacing differs").count(), 3);
}

#[test]
fn float_tolerance() {
    let scratch = Scratch::new();
    scratch.problem("reals", "float-tolerance = 1e-6", ECHO);
    let pairs = [("3000001", "3000000"), ("NaN", "2.5"), ("inf", "2.5"), ("2.0000001", "2")];
    for (index, (output, answer)) in pairs.iter().enumerate() {
        scratch.case(&format!("reals/{index}"), output, answer);
    }
    assert_eq!(scratch.verdicts(), "WA WA WA AC");
}

#[test]
fn absurd_metadata_is_refused_by_name() {
    let scratch = Scratch::new();
    for setting in [
        "float-tolerance = 1e9",
        "float-tolerance = -1",
        "float-tolerance = nan",
        "float-tolerance = 1e-6\ncompare = 'exact'",
        "absolute-tolerance = 1e9",
        "relative-tolerance = -1",
        "relative-tolerance = 1e-6\nfloat-tolerance = 1e-6",
        "absolute-tolerance = 1\ncompare = 'lines'",
        "float-tolerence = 1e-6",
        "time-limit-ms = 0",
        "time-limit-ms = '2s'",
        "memory-limit-mib = 262144",
        "compare = 'words'",
        "ignore-case = 'yes'",
        "checker = 'check.py'",
        "checker = { protocol = 'testlib', command = [] }",
        "checker = 'jury'\ninteractor = 'jury'",
        "interactor = { protocol = 'ejudge', command = ['x'] }",
    ] {
        let key = setting.split(' ').next().unwrap();
        scratch
            .problem("absurd", setting, "")
            .xtask("verify")
            .expect(2, &["crates/absurd/Cargo.toml", key]);
    }
    scratch
        .problem("absurd", "checker = 'jury'", "")
        .xtask("verify")
        .expect(2, &["cargo xtask add absurd jury"]);
}
