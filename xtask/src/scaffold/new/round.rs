//! Makes a contest of each round of packages that is imported, so that it can be verified by its name.

use super::create::NewProblem;
use crate::scaffold::name;
use crate::workspace::{ContestPlace, Workspace};
use std::collections::{HashMap, HashSet};

/// A round is named for its folder, and `prefix` takes the place of the folder that was imported. So
/// `--from 2017` gives `p2017-round-1a`, and `new jam --from 2017` gives `jam-round-1a`.
pub fn name_contests(workspace: &Workspace, prefix: Option<&str>, problems: &mut [NewProblem]) {
    // Every year has a round 1A, and a problem's name would win over a contest's.
    let mut taken: HashSet<String> = problems.iter().map(|problem| problem.name.clone()).collect();
    for package in workspace.problem_packages() {
        taken.insert(package.name.to_string());
        if prefix.is_none() {
            taken.extend(ContestPlace::all_of(package).into_iter().map(|place| place.contest));
        }
    }

    let mut contests: HashMap<Vec<String>, String> = HashMap::new();
    for NewProblem { imported, .. } in problems {
        let Some(mut folders) = imported.round.clone() else { continue };
        if let Some(prefix) = prefix {
            folders[0] = prefix.to_owned();
        }
        let contest = contests.entry(folders).or_insert_with_key(|folders| {
            files::first_free_name(&wanted_name(folders), |name| taken.insert(name.to_owned()))
        });
        imported.settings.contest = Some(contest.clone());
    }
}

/// The last folders tell rounds apart, so it is the first that go if the name is too long.
fn wanted_name(mut folders: &[String]) -> String {
    while folders.len() > 1 && folders.join("-").len() > name::MAX_LENGTH {
        folders = &folders[1..];
    }
    name::slug(&folders.join("-").replace('_', "-")).unwrap_or("round".into())
}
