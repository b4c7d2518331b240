//! Follows the manual's pages as a reader would.
//!
//! A block under a line that ends in "`PATH`:" is written to that file, or applied to it if it is a
//! `diff`. A `console` block is run, and must print what it shows, where `...` stands for anything.

use crate::scratch::{Scratch, repository};

/// Returns how many commands were run.
fn follow(page: &str, scratch: &Scratch) -> usize {
    let page = std::fs::read_to_string(repository().join(page)).unwrap();
    let mut commands = 0;
    for [prose, block] in page.split("```").collect::<Vec<_>>().as_chunks().0 {
        let (language, body) = block.split_once('\n').unwrap();
        let path = prose.trim_end().strip_suffix("`:").and_then(|start| start.rsplit('`').next());
        match (language, path) {
            ("console", _) => {
                commands +=
                    body.split("$ cargo xtask ").skip(1).map(|step| run(step, scratch)).count()
            }
            ("diff", Some(path)) => {
                let without = |mark| {
                    body.lines()
                        .filter(|line| !line.starts_with(mark))
                        .map(|line| &line[1..])
                        .collect::<Vec<_>>()
                        .join("\n")
                };
                scratch.edit(path, &without('+'), &without('-'));
            }
            (_, Some(path)) => _ = scratch.write(path, body),
            (_, None) => {}
        }
    }
    commands
}

fn run(step: &str, scratch: &Scratch) {
    let (arguments, shown) = step.split_once('\n').unwrap();
    let ran = scratch.xtask(arguments);
    let printed = ran.stdout + &ran.stderr;
    assert!(matches!(ran.code, Some(0 | 1)) && !printed.contains("warning"), "{printed}");
    let mut rest = printed.as_str();
    for piece in shown.split("...").map(str::trim) {
        rest = rest
            .split_once(piece)
            .unwrap_or_else(|| panic!("`{arguments}` did not print {piece:?}:\n{printed}"))
            .1;
    }
}

#[test]
fn the_tutorial() {
    assert_eq!(follow("docs/tutorial.md", &Scratch::new()), 8);
}

#[test]
fn checkers_and_interactors() {
    assert_eq!(follow("docs/referees.md", &Scratch::new()), 8);
}

#[test]
fn every_help_has_an_example() {
    let scratch = Scratch::new();
    let help = scratch.xtask("--help").expect(0, &["Example"]).stdout;
    let commands = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = commands.filter(|&command| command != "help").collect();
    assert_eq!(commands.len(), 9);
    for command in commands {
        scratch
            .xtask(&format!("{command} --help"))
            .expect(0, &["Example", &format!("cargo xtask {command} ")]);
    }
}
