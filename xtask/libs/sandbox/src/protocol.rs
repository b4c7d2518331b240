//! What a caller and its launcher say to each other, one line of JSON at a time.
//!
//! The launcher speaks first, with the path of the folder that it has made. After that, it sends
//! one [`Reply`] for each request to run something. Both ends are the same binary, so nothing here
//! has to stay the same between releases.

use crate::{Interaction, Job, Stdin};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};

/// Starts a launcher that serves requests. The next argument is where to make its folder.
pub const SERVE_FLAG: &str = "--serve-as-launcher";

/// Each of these starts a launcher that runs one job on its own stdin and stdout. The next argument
/// is the folder that holds the three files below.
pub const TERMINAL_FLAG: &str = "--launch-on-terminal";
pub const RESIDENT_FLAG: &str = "--launch-resident";

// The standard streams are then the program's, so the two ends talk through files.
pub const SINGLE_JOB_FILE: &str = "single.job";
pub const SINGLE_REPLY_FILE: &str = "single.reply";
pub const SINGLE_LEASH_FILE: &str = "single.leash";

/// The leash of a launcher that serves requests.
pub const LEASH_FILE: &str = "launcher.leash";

/// The error that either end gives for work that was cancelled.
pub const CANCELLED: &str = "the work was cancelled";

#[derive(Serialize, Deserialize)]
pub enum Request {
    Run(Box<Job>),
    /// Run the last job again, on this input. For a tiny case, sending a whole job takes a tenth of the time.
    RunAgain(Stdin),
    Interact(Box<Interaction>),
}

/// A result, or the message of the launcher's error.
pub type Reply<T> = Result<T, String>;

pub fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_string(message)?;
    line.push('\n');
    pipe.write_all(line.as_bytes())?;
    pipe.flush()
}
