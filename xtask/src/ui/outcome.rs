//! What every command shares with its caller: the form of its results, and how it came out.

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum OutputFormat {
    Human,
    Json,
}

/// How a command came out that ran to its end. One that could not is an `Err`.
pub enum Exit {
    Success,
    SolutionFailed,
    /// The user has pressed Ctrl-C on the board, where that is a key and no signal.
    Interrupted,
}

impl Exit {
    pub fn success_if(all_passed: bool) -> Self {
        if all_passed { Self::Success } else { Self::SolutionFailed }
    }
}
