//! Which files are paired as an input and its answer, and which are not.

use crate::folder::Folder;
use insta::assert_snapshot;

/// The schemes of the field: an input, its answer, and the name of their case.
const SCHEMES: [[&str; 3]; 27] = [
    ["1.in", "1.ans", "1"],
    ["1.in", "1.out", "1"],
    ["1.in", "1.a", "1"],
    ["T.INP", "T.OUT", "T"],
    ["04", "04.a", "04"],
    ["5.input", "5.output", "5"],
    ["input2.txt", "output2.txt", "input2"],
    ["SampleInput.txt", "SampleOutput.txt", "SampleInput"],
    ["s.in.6", "s.out.6", "s.in.6"],
    ["in/3.txt", "out/3.txt", "in/3"],
    ["in/a.in", "out/a.out", "in/a"],
    ["in/all_in.txt", "out/all_in.txt", "in/all_in"],
    ["out/é.in", "out/é.sol", "out/é"],
    ["Input/INPUT07.txt", "Output/OUTPUT07.txt", "Input/INPUT07"],
    ["in/03.rand", "out/03.rand", "in/03.rand"],
    ["in/1.2.max", "out/1.2.max", "in/1.2.max"],
    ["t/input/input1.hand", "t/output/output1.hand", "t/input/input1.hand"],
    ["t.in.1a", "t.out.1a", "t.in.1a"],
    ["t.dummy.in.10ab", "t.dummy.out.10ab", "t.dummy.in.10ab"],
    ["I.2", "O.2", "I.2"],
    ["i.2b", "o.2b", "i.2b"],
    ["3.i", "3.o", "3"],
    ["3.I", "3.O", "3"],
    ["i4.txt", "o4.txt", "i4"],
    ["i/5.txt", "o/5.txt", "i/5"],
    ["task.i1", "task.o1", "task.i1"],
    ["task.i1i", "task.o1i", "task.i1i"],
];

#[test]
fn each_scheme_of_the_field_makes_a_case() {
    for [input, answer, name] in SCHEMES {
        let folder = Folder::with_empty(&format!("{input} {answer}"));
        assert_eq!(folder.cases(), format!("{name}: {input}, {answer}"));
    }
}

#[test]
fn schemes_may_be_mixed_and_an_import_gives_them_all_our_names() {
    let folder = Folder::with(&[]);
    let pairs = [
        ["1.in", "1.ans"],
        ["I.2", "O.2"],
        ["3.i", "3.o"],
        ["04", "04.a"],
        ["T.INP", "T.OUT"],
        ["input5.txt", "output5.txt"],
        ["in/06.rand", "out/06.rand"],
        ["t.in.7a", "t.out.7a"],
        ["t.in.7b", "t.out.7b"],
    ];
    for [input, answer] in pairs {
        folder.write(input, input);
        folder.write(answer, answer);
    }
    assert_snapshot!(folder.imported("."), @r#"
    title = "my folder"
    url = ""
    time-limit-ms = 2000
    memory-limit-mib = 256
    only defaults: [Time, Memory]
    fixtures/04.ans: "04.a"
    fixtures/04.in: "04"
    fixtures/06.rand.ans: "out/06.rand"
    fixtures/06.rand.in: "in/06.rand"
    fixtures/1.ans: "1.ans"
    fixtures/1.in: "1.in"
    fixtures/3.ans: "3.o"
    fixtures/3.in: "3.i"
    fixtures/I.2.ans: "O.2"
    fixtures/I.2.in: "I.2"
    fixtures/T.ans: "T.OUT"
    fixtures/T.in: "T.INP"
    fixtures/input5.ans: "output5.txt"
    fixtures/input5.in: "input5.txt"
    fixtures/t.in.7a.ans: "t.out.7a"
    fixtures/t.in.7a.in: "t.in.7a"
    fixtures/t.in.7b.ans: "t.out.7b"
    fixtures/t.in.7b.in: "t.in.7b"
    "#);
}

#[test]
fn each_scheme_is_the_same_case_after_an_import_and_owns_its_snapshot() {
    for [input, answer, name] in SCHEMES {
        let folder = Folder::with_empty(&format!("{input} {answer} {name}.snap"));
        let problem = folder.import_one(".");
        assert_eq!(problem.warnings, [""; 0], "{input}");

        xtask_packages::write_files(&folder.path("copy"), &problem.fixtures, || {}).unwrap();
        let name = name.strip_prefix("in/").unwrap_or(name);
        let cases = folder.cases_in("copy", &problem.settings);
        assert_eq!(cases, format!("{name}: {name}.in, {name}.ans"));
    }
}

#[test]
fn an_answer_goes_to_its_own_input_only() {
    assert_snapshot!(Folder::with_empty("1.in 1.out 1.ans 1.2.ans").cases(), @r"
    1: 1.in, 1.ans
    1.2: 1.2.ans, NoInput in 1.2.ans
    warning: these belong to no case, and are not used: `1.out`
    ");
    assert_snapshot!(Folder::with_empty("in_x.in out_x.in out_x.ans").cases(), @r"
    in_x: in_x.in, MissingAnswer
    out_x: out_x.in, out_x.ans
    ");
    assert_snapshot!(Folder::with_empty("in_x.in out_x.in in.ans out.ans").cases(), @r"
    in_x: in_x.in, MissingAnswer
    out_x: out_x.in, MissingAnswer
    in: in.ans, NoInput in in.ans
    out: out.ans, NoInput in out.ans
    ");
    assert_snapshot!(Folder::with_empty("A.in a.ans").cases(), @r"
    A: A.in, MissingAnswer
    a: a.ans, NoInput in a.ans
    ");
    assert_snapshot!(Folder::with_empty("i1.in o1.in").cases(), @r"
    i1: i1.in, MissingAnswer
    o1: o1.in, MissingAnswer
    ");
}

#[test]
fn an_evident_pair_in_no_known_scheme_is_one_case_that_fails() {
    for [input, answer] in [
        ["test2.txt", "test2_ans.txt"],
        ["in2.txt", "exp2.txt"],
        ["case-2.txt", "Answer2.txt"],
        ["2.stdin", "2.stdout"],
        ["2.txt", "2.exp"],
        ["big.txt", "big-expected.txt"],
        ["input.txt", "result.txt"],
        ["in/2.txt", "correct/2.txt"],
        ["tests/2.txt", "tests/answers/2.txt"],
    ] {
        let cases = Folder::with_empty(&format!("{input} {answer}")).cases();
        assert!(cases.ends_with(&format!(": {input}, UnusualNames in {input}")), "{cases}");
        assert_eq!(cases.lines().count(), 1, "{cases}");
    }
}

#[test]
fn files_that_only_resemble_a_pair_are_named_and_not_judged() {
    for files in [
        "1.ans.off 1.in.off",
        "input1.txt.later output1.txt.later",
        "in/3.txt.later out/3.txt.later",
        "in/03.bak out/03.bak",
        "in/1.json out/1.json",
        "in/plan.org out/plan.org",
        "input.sage output.sage",
        "input2.sage output2.sage",
        "1.in.2024-01 1.out.2024-01",
        "main.i main.o",
        "I.txt O.txt",
        "input1.txt output2.txt",
        "big2.txt small2.txt",
        "A1.txt I1.txt O1.txt",
        "task.i1i task.o1o",
    ] {
        let names = files.replace(' ', "`, `");
        let warning = format!("warning: these belong to no case, and are not used: `{names}`");
        assert_eq!(Folder::with_empty(files).cases(), warning);
    }
}

#[test]
fn what_a_compiler_leaves_beside_a_source_is_no_case() {
    assert_snapshot!(
        Folder::with_empty("sol2.c sol2.i sol2.o").cases(),
        @"warning: these belong to no case, and are not used: `sol2.i`, `sol2.o`"
    );
}

#[test]
fn files_about_a_case_are_no_second_case() {
    assert_snapshot!(Folder::with_empty("in/3.txt out/3.txt in/3.plot out/3.plot").cases(), @r"
    in/3: in/3.txt, out/3.txt
    warning: these belong to no case, and are not used: `in/3.plot`, `out/3.plot`
    ");
}

#[test]
fn sources_and_pictures_are_never_paired() {
    let files = "input.py output.py in/1.py3 out/1.py3 in/1.png out/1.png i1.png o1.png";
    assert_eq!(Folder::with_empty(files).cases(), "");
}

#[test]
fn of_two_inputs_for_one_name_the_plainest_keeps_it() {
    assert_snapshot!(Folder::with_empty("3.i 3.o 3.in 3.ans").cases(), @r"
    3: 3.in, 3.ans
    3.i: 3.i, 3.o
    ");
}

#[test]
#[cfg(target_os = "linux")]
fn inputs_that_differ_only_in_the_case_of_their_extension_are_both_kept() {
    let folder = Folder::with(&[("1.in", "a"), ("1.ans", "b"), ("1.IN", "c"), ("1.ANS", "d")]);
    assert_snapshot!(folder.imported("."), @r#"
    title = "my folder"
    url = ""
    time-limit-ms = 2000
    memory-limit-mib = 256
    only defaults: [Time, Memory]
    fixtures/1.IN.ans: "d"
    fixtures/1.IN.in: "c"
    fixtures/1.ans: "b"
    fixtures/1.in: "a"
    "#);
}
