//! Follows the manual's pages as a reader would.
//!
//! A block under a line that ends in "`PATH`:" is written to that file, or applied to it if it is a
//! `diff`. A `console` block is run, and must print what it shows, where `...` stands for anything.

use crate::harness::{Scratch, repository};

const PROMPT: &str = "$ cargo xtask ";

/// Follows a page, and returns how many commands it has run.
fn follow(page: &str, scratch: &Scratch) -> usize {
    let page = std::fs::read_to_string(repository().join(page)).unwrap();
    // Between the fences, prose and blocks take turns.
    let parts: Vec<&str> = page.split("```").collect();

    let mut command_count = 0;
    for [prose, block] in parts.as_chunks().0 {
        let (language, body) = block.split_once('\n').unwrap();
        if language == "console" {
            for step in body.split(PROMPT).skip(1) {
                run_step(scratch, step);
                command_count += 1;
            }
        } else if let Some(path) = path_at_the_end_of(prose) {
            if language == "diff" {
                scratch.edit(path, &side_of_diff(body, '-'), &side_of_diff(body, '+'));
            } else {
                scratch.write(path, body);
            }
        }
    }
    command_count
}

fn path_at_the_end_of(prose: &str) -> Option<&str> {
    let (_, path) = prose.trim_end().strip_suffix("`:")?.rsplit_once('`')?;
    Some(path)
}

/// The text before a diff if `mark` is `-`, and the text after it if `mark` is `+`.
fn side_of_diff(diff: &str, mark: char) -> String {
    let lines: Vec<&str> = diff.lines().filter_map(|line| line.strip_prefix([mark, ' '])).collect();
    lines.join("\n")
}

/// A step is a line of arguments, and below it what the page says that they print.
fn run_step(scratch: &Scratch, step: &str) {
    let (arguments, shown) = step.split_once('\n').unwrap();
    let finished = scratch.xtask(arguments);
    let printed = finished.stdout + &finished.stderr;
    assert!(matches!(finished.code, Some(0 | 1)), "`{arguments}` failed:\n{printed}");
    assert!(!printed.contains("warning"), "`{arguments}` warned:\n{printed}");

    let mut rest = printed.as_str();
    for piece in shown.split("...").map(str::trim) {
        let Some((_, after)) = rest.split_once(piece) else {
            panic!("`{arguments}` did not print {piece:?}:\n{printed}");
        };
        rest = after;
    }
}

#[test]
fn the_tutorial_prints_what_it_shows_and_its_bundle_takes_at_most_20_kib() {
    let scratch = Scratch::with_libraries();
    assert_eq!(follow("docs/tutorial.md", &scratch), 8);

    // Its solver reads a list and prints a number, and must not pay for the rest of io-util.
    let bundle = scratch.read("submit.rs");
    assert!(bundle.len() <= 20 * 1024, "it has {} bytes", bundle.len());
}

#[test]
fn the_cheat_sheets_programs_compile_cleanly_and_do_what_it_says() {
    let page = std::fs::read_to_string(repository().join("docs/cheat-sheet.md")).unwrap();
    let mut blocks = page.split("```").filter_map(|block| block.strip_prefix("rust\n"));
    let scratch = Scratch::with_libraries();
    scratch.problem("cheat", "", "");
    scratch.jury("cheat", "");
    scratch.write("crates/cheat/src/main.rs", blocks.next().unwrap());
    scratch.write("crates/cheat/jury/main.rs", blocks.next().unwrap());

    let input = "2 0.5 +  1 2  1 7  1 2  ab  #. ..  1 2 3 4\nNew York\n3";
    let ran = scratch.xtask_fed("run cheat", input).expect(0, &[]);
    let expected = "2 + 1 2 3 0 1 New York\n8\nCase #2: 0.500000000\nab\n1 2\n3 4\nYes YES\n";
    assert_eq!(ran.stdout, expected);
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);

    scratch.solver("cheat", "use io_util::prelude::*; input! { n: usize, _: (i8, char, Chars), a: [i64; n] } out!(a.iter().sum::<i64>())");
    scratch.xtask("stress cheat --runs 10").expect(0, &["Passed: 10 inputs"]);

    // A jury's streams are not always the standard ones, so the macros must not reach for those.
    scratch.edit("crates/cheat/jury/main.rs", "draw.size(2..=8)", "io_util::read!(usize)");
    scratch.xtask("stress cheat --runs 1").expect(1, &["macros do not mix with `run` or a jury"]);
}

#[test]
fn the_page_on_referees_prints_what_it_shows() {
    assert_eq!(follow("docs/referees.md", &Scratch::with_libraries()), 8);
}

#[test]
fn the_page_on_stress_prints_what_it_shows() {
    assert_eq!(follow("docs/stress.md", &Scratch::with_libraries()), 4);
}

#[test]
fn each_generator_on_the_page_on_stress_runs() {
    let page = std::fs::read_to_string(repository().join("docs/stress.md")).unwrap();
    let blocks = page.split("```").filter_map(|block| block.strip_prefix("rust\nfn generate"));

    // A variable chooses among them, so that one build of the jury serves for all.
    let mut source = "use io_util::{Output, Result};\nuse jury_kit::Draw;\n".to_owned();
    let mut names = Vec::new();
    for (index, rest) in blocks.enumerate() {
        source += &format!("fn generate_{index}{rest}");
        names.push(format!("generate_{index}"));
    }
    assert_eq!(names.len(), 8);
    let chosen = r#"std::env::var("SHAPE").unwrap().parse::<usize>().unwrap()"#;

    let scratch = Scratch::with_libraries();
    scratch.problem("shapes", "", "");
    scratch.jury("shapes", &format!(".generator([{}][{chosen}])", names.join(", ")));
    let jury = "crates/shapes/jury/main.rs";
    scratch.write(jury, source + &scratch.read(jury));
    for index in 0..names.len() {
        for (options, summary) in [("--runs 40", "Ran: 40"), ("--largest --runs 1", "Ran: 1")] {
            let arguments = format!("stress shapes --seed 1 {options}");
            let finished = scratch.xtask_with("SHAPE", &index.to_string(), &arguments);
            assert!(!finished.expect(0, &[summary]).stderr.contains("same input"));
        }
    }
}

#[test]
fn every_help_has_an_example() {
    let scratch = Scratch::new();
    let help = scratch.xtask("--help").expect(0, &["Example"]).stdout;
    let (_, list) = help.split_once("Commands:\n").unwrap();

    let mut command_count = 0;
    for line in list.lines() {
        let Some(command) = line.split_whitespace().next() else { break };
        if command != "help" {
            let example = format!("cargo xtask {command} ");
            scratch.xtask(&format!("help {command}")).expect(0, &["Example", &example]);
            command_count += 1;
        }
    }
    assert_eq!(command_count, 11);
}
