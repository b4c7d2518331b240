//! Single moments of a round.

use super::{PROBLEMS, World};
use crate::verify::FileKind;
use crate::watch::state::effect::Effect;
use crate::watch::state::event::{Cause, Event, Key};
use crate::watch::state::keys::is_paste;
use crate::watch::view::board::last_lines;
use packages::BrowserTask;

#[test]
fn a_save_goes_first_and_what_it_cut_short_follows() {
    let mut world = World::new();
    world.save("a");
    world.save("b");
    assert_eq!(world.running(), "Judge b");
    // The end of the job that was given up must not pass for the end of this one.
    world.end_job(0, true);
    assert_eq!(world.running(), "Judge b");
    world.end_running_job(true);
    assert_eq!(world.running(), "Bundle(Green) b, Judge a");
}

#[test]
fn no_verdict_waits_for_a_bundle() {
    let mut world = World::new();
    world.save("a");
    world.end_running_job(true);
    assert_eq!(world.running(), "Bundle(Green) a");
    world.save("b");
    assert_eq!(world.running(), "Judge b");
    world.end_running_job(false);
    assert_eq!(world.running(), "Bundle(Green) a");
    world.end_all_jobs(true);
    assert_eq!(world.kind_of_file("a"), Some(FileKind::Green));
    assert_eq!(world.kind_of_file("b"), Some(FileKind::Unchecked));
}

#[test]
fn the_problem_that_was_saved_last_is_copied_once_it_passes() {
    let mut world = World::new();
    world.save("a");
    world.end_all_jobs(true);
    world.change(&[("a", Cause::Elsewhere), ("b", Cause::Saved)]);
    world.press("c");
    assert!(world.copied.is_empty());
    world.end_all_jobs(true);
    assert_eq!(world.copied, ["b 1"]);
}

#[test]
fn a_copy_that_was_waiting_gives_way_to_a_later_one() {
    let mut world = World::new();
    world.save("a");
    world.end_all_jobs(true);
    world.save("b");
    world.press("c");
    world.send(Event::Key(Key::Up));
    world.press("c");
    world.end_all_jobs(true);
    assert_eq!(world.copied, ["a 1"]);
    assert!(world.remarks.contains(&"b was not copied.".to_owned()));
}

#[test]
fn a_save_between_two_presses_confirms_nothing() {
    let mut world = World::new();
    world.save("a");
    world.end_all_jobs(false);
    world.press("c");
    world.save("a");
    world.end_all_jobs(false);
    world.press("cd");
    assert!(world.copied.is_empty() && world.others.is_empty());
    world.press("d");
    assert!(matches!(&world.others[..], [Effect::DropCase { case, .. }] if case == "1"));
}

#[test]
fn stress_is_cut_short_by_a_save_and_not_by_its_own_case() {
    let mut world = World::new();
    world.save("a");
    world.press("S");
    world.end_running_job(true);
    world.end_running_job(true);
    world.change(&[("a", Cause::Cases)]);
    assert_eq!(world.running(), "Stress(Largest) a");
    world.save("b");
    world.end_running_job(true);
    assert_eq!(world.running(), "Bundle(Green) b, Judge a");
    assert!(world.round.rows["a"].stress_report[0].headline.contains("cut short"));
}

#[test]
fn a_typed_case_stays_in_the_form_until_it_is_saved_and_an_interactive_one_has_no_answer() {
    let mut world = World::new();
    world.save("talk");
    world.press("t1\r\n2");
    world.send(Event::Key(Key::EndOfInput));
    assert!(
        matches!(&world.others[..], [Effect::SaveCase { input, answer: None, .. }] if input == "1\n2\n")
    );
    world.send(Event::Message("the disk is full".into()));
    assert_eq!(world.round.form.as_ref().unwrap().input, "1\n2");
    world.send(Event::CaseSaved(None));
    assert!(world.round.form.is_none());
}

#[test]
fn tasks_wait_for_a_broken_manifest_and_are_named_on_the_way_out() {
    let mut task = BrowserTask {
        problem: Default::default(),
        samples: Vec::new(),
        group: String::new(),
        batch: None,
    };
    task.problem.settings.title = "A. Sum".into();
    let mut world = World::new();
    world.send(Event::WorkspaceRead(Err("broken".into())));
    world.send(Event::TasksSent(vec![task]));
    assert!(world.others.is_empty());
    assert!(last_lines(&world.round)[0].starts_with("A. Sum was not added"));
    world.read_workspace(&PROBLEMS);
    assert!(matches!(&world.others[..], [Effect::AddTasks(tasks)] if tasks.len() == 1));
}

#[test]
fn keys_that_arrive_at_once_are_a_paste() {
    let keys = |text: &str| Vec::from_iter(text.chars().map(Key::Character));
    for text in ["use std::io;", "u\r", "ccc"] {
        assert!(is_paste(&keys(text)), "{text}");
    }
    assert!(!is_paste(&keys("c")) && !is_paste(&keys("cc")) && !is_paste(&[Key::Down; 9]));
}
