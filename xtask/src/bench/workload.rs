//! What is timed: each workload's name, and each dataset's program, peers and input.
//!
//! Inputs come from a fixed seed, so that two runs can be compared. This is the one place in xtask
//! that names problems.

use super::entry::Contender;
use super::peer::Peer;
use crate::workspace::{Program, Workspace};
use anyhow::Result;
use fastrand::Rng;

/// Something that the user can ask to have timed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Workload {
    /// One of our programs against its peers.
    Race(Dataset),
    /// What `verify` adds to the cost of starting a solver.
    Verify,
    /// How long a user waits for a bundle.
    Bundle,
}

/// A kind of large input, and with it the program that reads it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dataset {
    ManyAplusb,
    Sum,
    SumSmall,
    JoinK,
    JoinKLarge,
    CoinGames,
    CoinGamesHuge,
    RbsGame,
}

/// A second input, which shows how our time grows with the size of the problem.
pub struct GrowthInput {
    /// The row of the table that it gets.
    pub contender: Contender,
    pub text: String,
}

impl Workload {
    pub const ALL: [Self; 10] = [
        Self::Race(Dataset::ManyAplusb),
        Self::Race(Dataset::Sum),
        Self::Race(Dataset::SumSmall),
        Self::Race(Dataset::JoinK),
        Self::Race(Dataset::JoinKLarge),
        Self::Race(Dataset::CoinGames),
        Self::Race(Dataset::CoinGamesHuge),
        Self::Race(Dataset::RbsGame),
        Self::Verify,
        Self::Bundle,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Race(dataset) => dataset.name(),
            Self::Verify => "verify",
            Self::Bundle => "bundle",
        }
    }
}

impl Dataset {
    /// Its name on the command line, by which the peers know it too.
    pub fn name(self) -> &'static str {
        match self {
            Self::ManyAplusb => "many-aplusb",
            Self::Sum => "sum",
            Self::SumSmall => "sum-small",
            Self::JoinK => "join-k",
            Self::JoinKLarge => "join-k-large",
            Self::CoinGames => "coin-games",
            Self::CoinGamesHuge => "coin-games-huge",
            Self::RbsGame => "rbs-game",
        }
    }

    /// Our program for it.
    pub fn program(self, workspace: &Workspace) -> Result<Program> {
        match self {
            Self::ManyAplusb => workspace.program("io-util", "many-aplusb"),
            Self::Sum | Self::SumSmall => workspace.program("io-util", "sum"),
            Self::JoinK | Self::JoinKLarge => workspace.program("join-k", "join-k"),
            Self::CoinGames | Self::CoinGamesHuge => workspace.program("coin-games", "coin-games"),
            Self::RbsGame => workspace.program("rbs-game", "rbs-game"),
        }
    }

    /// Our programs for integers call io-util's `Scanner::rows`, which parses many at once. This is
    /// their twin that takes one at a time with `Scanner::read`, as most solvers do.
    pub fn plain_read_program(self, workspace: &Workspace) -> Result<Option<Program>> {
        let name = match self {
            Self::ManyAplusb => "many-aplusb-read",
            Self::Sum | Self::SumSmall => "sum-read",
            _ => return Ok(None),
        };
        workspace.program("io-util", name).map(Some)
    }

    pub fn peers(self) -> &'static [Peer] {
        match self {
            Self::ManyAplusb | Self::Sum | Self::SumSmall => &[
                Peer::Wc,
                Peer::UncheckedCpp,
                Peer::VectorCpp,
                Peer::Proconio,
                Peer::IdiomaticRust,
                Peer::CppCin,
            ],
            _ => &[Peer::Wc, Peer::CppCin],
        }
    }

    /// About `bytes` of input.
    pub fn input(self, bytes: usize) -> String {
        many_tests(bytes, |random| match self {
            Self::ManyAplusb => {
                let largest = 10_u64.pow(18);
                format!("{} {}\n", random.u64(..=largest), random.u64(..=largest))
            }
            Self::Sum => format!("{}\n", random.i32(..)),
            Self::SumSmall => format!("{}\n", random.i32(-999..=999)),
            Self::JoinK => board(50, random),
            Self::JoinKLarge => board(4096, random),
            Self::CoinGames => circle_of_coins(100, random),
            Self::CoinGamesHuge => circle_of_coins(bytes, random),
            Self::RbsGame => {
                let odd_turns = 2 * random.u8(..25) + 1;
                format!("{odd_turns} {} {}\n", random.u8(1..=50), random.u8(1..=50))
            }
        })
    }

    /// The input to set beside [`Dataset::input`] of as many `bytes`.
    pub fn growth_input(self, bytes: usize) -> GrowthInput {
        match self {
            // A tenth of the bytes would hold less than one such board, so the boards shrink instead.
            Self::JoinKLarge => GrowthInput {
                contender: Contender::OursOnMediumBoards,
                text: many_tests(bytes, |random| board(400, random)),
            },
            _ => GrowthInput { contender: Contender::OursOnATenth, text: self.input(bytes / 10) },
        }
    }
}

/// A count of tests, and then as many as it takes to fill `bytes`.
fn many_tests(bytes: usize, test: impl Fn(&mut Rng) -> String) -> String {
    let mut random = Rng::with_seed(1);
    let mut tests = String::new();
    let mut count = 0;
    while tests.len() < bytes {
        tests += &test(&mut random);
        count += 1;
    }
    format!("{count}\n{tests}")
}

/// A board of join-k, with columns of any height and any K.
fn board(size: usize, random: &mut Rng) -> String {
    let mut text = format!("{size} {}\n", random.usize(3..=size));
    let heights: Vec<usize> = (0..size).map(|_| random.usize(..=size)).collect();
    for level in (0..size).rev() {
        for &height in &heights {
            text.push(if level < height { either(['R', 'B'], random) } else { '.' });
        }
        text.push('\n');
    }
    text
}

fn circle_of_coins(count: usize, random: &mut Rng) -> String {
    let coins: String = (0..count).map(|_| either(['U', 'D'], random)).collect();
    format!("{count}\n{coins}\n")
}

/// One of two characters, each as likely as the other.
fn either(choices: [char; 2], random: &mut Rng) -> char {
    choices[usize::from(random.bool())]
}
