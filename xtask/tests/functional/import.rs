//! `new --from` and `verify --fixtures`, for what only the real command can show. The readers of
//! each format have their tests in the `packages` library.

use crate::harness::{ECHO, Scratch, browser, doubling, has_tool};
use serde_json::json;
use std::fs;

/// Writes a Kattis package with one case.
fn write_package(scratch: &Scratch, folder: &str, problem_yaml: &str, input: &str, answer: &str) {
    scratch.write(format!("{folder}/problem.yaml"), problem_yaml);
    scratch.write(format!("{folder}/data/secret/1.in"), input);
    scratch.write(format!("{folder}/data/secret/1.ans"), answer);
}

#[test]
fn a_title_stays_text_in_every_file() {
    let scratch = Scratch::with_libraries();
    let title = "Say \"hi\" \\ {{name}}\n[lib]\n*/ `x` <b> \u{202E}\u{1}\r'''";
    scratch.write("task.json", browser::task(title).to_string());
    scratch.xtask("new quoted --from task.json").expect(0, &["1 case"]);

    assert_eq!(scratch.read("fixtures/quoted/sample-1.in"), " 1 \r\n\n");
    let settings = json!({
        "title": title,
        "url": "https://example.com/1/A",
        "contest": "round-1",
        "label": "a",
        "time-limit-ms": 20_000,
        "memory-limit-mib": 64,
        "require-snapshots": false,
    });
    assert_eq!(scratch.stored_settings("quoted"), settings);
    let heading =
        r#"# Say "hi" \\ {{name}} \[lib\] \*/ \`x\` \<b\> \\u{202e}\\u{1} ''' (`quoted`)"#;
    assert_eq!(scratch.read("crates/quoted/README.md").lines().next(), Some(heading));

    let long_title_with_nul = format!("a\0b{}", "é".repeat(200_000));
    scratch.write("task.json", browser::task(&long_title_with_nul).to_string());
    scratch.xtask("new title-long --from task.json").expect(0, &[]);

    // Once it reads a number, a solver refuses this input, so each AC shows that a crate has compiled.
    for problem in ["quoted", "title-long"] {
        scratch.edit(&format!("crates/{problem}/src/main.rs"), "input! {}", "read!(u8);");
        scratch.write(format!("fixtures/{problem}/invalid/word.in"), "x\n");
    }
    assert_eq!(scratch.xtask("verify --case word").expect(0, &["Passed: 2 AC"]).stderr, "");
}

#[test]
fn a_task_is_named_for_its_title_and_not_added_twice() {
    let scratch = Scratch::with_libraries();
    let mut task = browser::task("Б. Сумма");
    scratch.write("task.json", task.to_string());
    let mut report = scratch.xtask("new --from task.json").report();
    report += &scratch.xtask("new --from task.json").report();

    task["url"] = json!("https://example.com/2/B");
    scratch.write("task.json", task.to_string());
    report += &scratch.xtask("new --from task.json").report();
    insta::assert_snapshot!(report);
}

#[test]
fn an_interactive_task_gets_a_jury_and_what_it_loses_is_said() {
    let scratch = Scratch::with_libraries();
    let mut task = browser::task("Talkative");
    task["interactive"] = json!(true);
    task["timeLimit"] = json!(0);
    scratch.write("task.json", task.to_string());
    insta::assert_snapshot!(scratch.xtask("new --from task.json").report());
    assert_eq!(scratch.stored_settings("talkative")["interactor"], "jury");
    assert!(scratch.has("crates/talkative/jury/main.rs"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_memory_limit_that_nothing_can_meet_is_explained() {
    let scratch = Scratch::with_libraries();
    let mut task = browser::task("Cramped");
    task["memoryLimit"] = json!(1);
    scratch.write("task.json", task.to_string());
    scratch.xtask("new --from task.json").expect(0, &["the memory limit is 1 MiB"]);
    scratch.solver("cramped", "");
    scratch.xtask("verify").expect(1, &["MLE", "an empty Rust program takes about 2 MiB"]);
}

#[test]
fn the_template_and_an_import_may_set_the_same_key() {
    let scratch = Scratch::with_libraries();
    let with_own_keys = "{{settings}}\nignore-case = true\nmemory-limit-mib = 512";
    let template = ".config/xtask/templates/manifest.toml";
    scratch.copy_from_repository("xtask/templates/manifest.toml", template);
    scratch.edit(template, "{{settings}}", with_own_keys);
    write_package(&scratch, "lenient", "name: Lenient\nlimits: {memory: 100}", "1", "1");
    write_package(&scratch, "strict", "name: Strict\nvalidator_flags: case_sensitive", "1", "1");

    // What a package says wins over the template, and the template wins over a default.
    scratch.xtask("new --from lenient").expect(0, &[]);
    assert_eq!(scratch.stored_settings("lenient")["ignore-case"], true);
    assert_eq!(scratch.stored_settings("lenient")["memory-limit-mib"], 100);
    scratch.xtask("new --from strict").expect(0, &["2000 ms (only a default), 512 MiB"]);
    assert_ne!(scratch.stored_settings("strict")["ignore-case"], true);
    assert_eq!(scratch.stored_settings("strict")["memory-limit-mib"], 512);
}

#[test]
fn a_zipped_package_lends_its_validator_and_becomes_a_crate_that_needs_it_no_more() {
    if !has_tool("python3") {
        return;
    }
    // The validator accepts any multiple of its argument. So an echo of 4 passes, though the answer
    // is 2, and an echo of 3 fails, though the answer is 3.
    let scratch = Scratch::with_libraries();
    let problem_yaml = "name: Even\nvalidation: custom\nvalidator_flags: 2\nlimits: {memory: 100}";
    write_package(&scratch, "p", problem_yaml, "4", "2");
    scratch.write("p/data/secret/2.in", "3");
    scratch.write("p/data/secret/2.ans", "3");
    scratch.write("p/output_validators/even/codes.py", "AC = 42\nWA = 43");
    scratch.write(
        "p/output_validators/even/main.py",
        "import codes, sys\nsys.exit(codes.WA if int(input()) % int(sys.argv[4]) else codes.AC)",
    );
    let mut zip = scratch.command_for("python3");
    zip.args(["-m", "zipfile", "-c", "p.zip", "p"]);
    scratch.finish(zip).expect(0, &[]);
    fs::remove_dir_all(scratch.path("p")).unwrap();

    scratch.problem("lent", "", ECHO);
    let mut report = scratch.xtask("verify lent --fixtures p.zip").report();
    report += &scratch.xtask("new --from p.zip").report();
    scratch.remove("p.zip");
    scratch.solver("even", ECHO);
    report += &scratch.xtask("verify even").report();
    insta::assert_snapshot!(report);
    assert_eq!(scratch.temporary_files(), 0);
}

#[test]
fn a_round_becomes_a_crate_for_each_package_or_else_nothing() {
    let scratch = Scratch::with_libraries();
    write_package(&scratch, "round/a", "name: First", "a", "");
    write_package(&scratch, "round/b", "name: Second", "b", "");
    scratch.write("round/c/problem.yaml", "name: Empty");
    scratch.write("round/d.zip", "PK\x03\x04, and then it is cut short");
    scratch.write("cut.json", "{\n\"name\": ");

    let before = scratch.listing();
    for (path, cause) in
        [("round", "in d.zip"), ("cut.json", "line 2"), ("nowhere", "cannot import nowhere")]
    {
        scratch.xtask(&format!("new --from {path}")).expect(2, &[cause]);
        assert_eq!(scratch.listing(), before);
        assert_eq!(scratch.temporary_files(), 0);
    }

    scratch.remove("round/d.zip");
    insta::assert_snapshot!(scratch.xtask("new --from round").report());
    assert_eq!(scratch.read("fixtures/first/secret/1.in"), "a");
    assert_eq!(scratch.read("fixtures/second/secret/1.in"), "b");
    scratch.xtask("verify first --fixtures round").expect(2, &["several packages"]);
}

#[test]
fn cases_under_other_judges_names_are_judged_and_an_archive_beside_them_fails() {
    let scratch = Scratch::new();
    scratch.problem("double", "", &doubling());
    scratch.write("mixed/1.in", "1");
    scratch.write("mixed/1.ans", "2");
    for (input, answer) in
        [("in/03.rand", "out/03.rand"), ("I.2", "O.2"), ("3.i", "3.o"), ("t.in.1a", "t.out.1a")]
    {
        scratch.write(format!("mixed/{input}"), "1");
        scratch.write(format!("mixed/{answer}"), "3");
    }
    scratch.write("mixed/secret.zip", "");
    let report = ["Failed: 1 AC, 4 WA", "secret.zip may hold cases"];
    scratch.xtask("verify double --fixtures mixed").expect(1, &report);
}

#[test]
fn an_absurd_tolerance_in_a_test_group_is_refused() {
    let scratch = Scratch::with_libraries();
    scratch.problem("lax", "", ECHO);
    scratch.case("lax/1", "999", "1.5");
    scratch.write("fixtures/lax/test_group.yaml", "output_validator_args: [float_tolerance, 1e6]");
    let error = ["test_group.yaml: `float_tolerance` must be at least 0 and below 1"];
    scratch.xtask("verify").expect(2, &error);
    scratch.xtask("verify lax --fixtures fixtures/lax").expect(2, &error);
    scratch.xtask("bundle lax").expect(2, &error);
    scratch.xtask("new lax-copy --from fixtures/lax").expect(2, &error);
}

#[test]
fn a_packages_tolerance_covers_integers_and_a_manifests_says_how_it_could() {
    let scratch = Scratch::new();
    let problem_yaml = "validator_flags: float_tolerance 1e-6";
    write_package(&scratch, "p", problem_yaml, "4512218859390349", "4512218859390350");
    scratch.problem("large", "float-tolerance = 1e-6", ECHO);
    scratch.xtask("verify large --fixtures p").expect(0, &["1 AC"]);

    scratch.case("large/1", "4512218859390349", "4512218859390350");
    let report = ["WA large 1", "set absolute-tolerance and relative-tolerance"];
    scratch.xtask("verify").expect(1, &report);
}
