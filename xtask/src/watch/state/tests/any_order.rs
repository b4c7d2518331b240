//! The round keeps its three promises in random orders of saves, tasks, keys, results and cancellations.

use super::{PROBLEMS, World};
use crate::scaffold::WaitingCase;
use crate::watch::state::effect::Effect;
use crate::watch::state::event::{Cause, Entrance, Event, Key, Outcome};
use crate::watch::state::row::{File, Stage};
use fastrand::Rng;

const ROUNDS: u64 = 1000;
const EVENTS_PER_ROUND: usize = 60;

/// A `c` that has had no answer yet, with how much had been copied and said before it.
struct AskedCopy {
    problem: String,
    copies: usize,
    remarks: usize,
}

#[test]
fn no_order_of_events_offers_an_old_file_loses_a_save_or_drops_a_copy() {
    for seed in 0..ROUNDS {
        let rng = &mut Rng::with_seed(seed);
        let mut world = World::new();
        let mut asked = Vec::new();
        for _ in 0..EVENTS_PER_ROUND {
            play_one_event(&mut world, rng, &mut asked);
            for (problem, row) in &world.round.rows {
                let offered = row.ready_file().map(|file| file.source.to_string());
                assert_eq!(offered.as_ref(), world.files.get(problem), "seed {seed}");
                assert!(offered.is_none_or(|text| text == world.text_of(problem)), "seed {seed}");
            }
        }

        world.read_workspace(&PROBLEMS);
        world.end_all_jobs(true);
        for (problem, row) in &world.round.rows {
            let is_at_rest = row.stage != Stage::Unjudged && !matches!(row.file, File::Coming(_));
            assert!(is_at_rest && row.unanswered.is_empty(), "{problem}, with seed {seed}");
        }
        for AskedCopy { problem, copies, remarks } in asked {
            let is_about_it = |text: &&String| text.split(' ').any(|word| word == problem);
            let was_copied = world.copied[copies..].iter().any(|text| is_about_it(&text));
            let mut answers = world.remarks[remarks..].iter().filter(is_about_it);
            let was_refused = answers.any(|text| text.contains(" no"));
            assert!(was_copied || was_refused, "{problem}, with seed {seed}");
        }
    }
}

fn play_one_event(world: &mut World, rng: &mut Rng, asked: &mut Vec<AskedCopy>) {
    let problem = rng.choice(PROBLEMS).unwrap();
    match rng.u8(..20) {
        0..=2 => {
            let causes = [Cause::Saved, Cause::SavedAgain, Cause::Cases];
            world.change(&[(problem, rng.choice(causes).unwrap())]);
        }
        3 => world.change(&PROBLEMS.map(|problem| (problem, Cause::Elsewhere))),
        4 => world.send(Event::Joined(problem.to_owned(), Entrance::Resent)),
        5..=6 => {
            if let Some(problem) = world.round.selected.clone() {
                asked.push(AskedCopy {
                    problem,
                    copies: world.copied.len(),
                    remarks: world.remarks.len(),
                });
            }
            world.press("c");
        }
        7 => world.press(rng.choice(["u", "uu", "r", "s", "S", "dd", "o"]).unwrap()),
        8 => world.send(Event::Key(rng.choice([Key::Up, Key::Down]).unwrap())),
        9 if rng.bool() => {
            world.press("x");
            // Its file is no longer the round's to look after.
            if let Some(Effect::Forget(problem)) = world.others.pop() {
                world.files.remove(&problem);
            }
        }
        9 => {
            world.press("t1");
            world.send(Event::CaseSaved(Some(WaitingCase {
                name: "typed".into(),
                input: "".into(),
            })));
        }
        10 => match rng.u8(..4) {
            0 => world.send(Event::WorkspaceRead(Err("broken".into()))),
            1 => world.read_workspace(&PROBLEMS[1..]),
            _ => world.read_workspace(&PROBLEMS),
        },
        _ if world.jobs.is_empty() => {}
        11 => {
            let (job, _) = world.jobs.remove(rng.usize(..world.jobs.len()));
            world.send(Event::Finished(job.id, Outcome::Failed("the disk is full".into())));
        }
        12..=13 => world.end_job(rng.usize(..world.jobs.len()), rng.bool()),
        _ => world.end_running_job(rng.u8(..4) > 0),
    }
}
