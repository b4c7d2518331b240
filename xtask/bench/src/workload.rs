//! What is timed: each workload's name, and each dataset's program, peers and input.
//!
//! Inputs come from a fixed seed, so that two runs can be compared.

use crate::entry::Contender;
use crate::peer::Peer;
use crate::spawning::JudgingCommand;
use fastrand::Rng;

/// Something that the user can ask to have timed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Workload {
    /// One of our programs against its peers.
    Race(Dataset),
    /// What a command adds to the cost of starting a solver.
    Judging(JudgingCommand),
    /// How long a user waits for a bundle.
    Bundle,
}

/// A kind of large input, and with it the program that reads it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dataset {
    ManyAplusb,
    Sum,
    SumSmall,
    Arrays,
    Queries,
    Grids,
    JoinK,
    JoinKLarge,
    CoinGames,
    CoinGamesHuge,
    RbsGame,
}

/// Our program for a dataset, by its name.
#[derive(Clone, Copy)]
pub enum Ours {
    /// One in `programs/` that reads with `Scanner::rows`, which parses many integers at once.
    Rows(&'static str),
    /// One in `programs/` that uses the macros.
    Macros(&'static str),
    /// One of the workspace's solvers.
    Solver(&'static str),
}

/// A second input, which shows how our time grows with the size of the problem.
pub struct GrowthInput {
    /// The row of the table that it gets.
    pub contender: Contender,
    pub text: String,
}

impl Workload {
    pub const ALL: [Self; 14] = [
        Self::Race(Dataset::ManyAplusb),
        Self::Race(Dataset::Sum),
        Self::Race(Dataset::SumSmall),
        Self::Race(Dataset::Arrays),
        Self::Race(Dataset::Queries),
        Self::Race(Dataset::Grids),
        Self::Race(Dataset::JoinK),
        Self::Race(Dataset::JoinKLarge),
        Self::Race(Dataset::CoinGames),
        Self::Race(Dataset::CoinGamesHuge),
        Self::Race(Dataset::RbsGame),
        Self::Judging(JudgingCommand::Verify),
        Self::Judging(JudgingCommand::Stress),
        Self::Bundle,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Race(dataset) => dataset.name(),
            Self::Judging(JudgingCommand::Verify) => "verify",
            Self::Judging(JudgingCommand::Stress) => "stress",
            Self::Bundle => "bundle",
        }
    }

    /// A line about it, for `--help`.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Race(Dataset::ManyAplusb) => "Pairs of integers up to 10^18",
            Self::Race(Dataset::Sum) => "Random signed 32-bit integers",
            Self::Race(Dataset::SumSmall) => "Signed integers of up to three digits",
            Self::Race(Dataset::Arrays) => "The macros, on arrays of 10,000 integers up to 10^9",
            Self::Race(Dataset::Queries) => "The macros, with one input! for each query",
            Self::Race(Dataset::Grids) => "The macros, on grids of 300 x 300 characters",
            Self::Race(Dataset::JoinK) => "Boards of 50 x 50",
            Self::Race(Dataset::JoinKLarge) => "Boards of 4096 x 4096, against boards of 400 x 400",
            Self::Race(Dataset::CoinGames) => "Circles of 100 coins",
            Self::Race(Dataset::CoinGamesHuge) => "One huge circle",
            Self::Race(Dataset::RbsGame) => "Games within the judge's bounds",
            Self::Judging(_) => {
                "10,000 inputs of a + b, against a loop that only starts the solver"
            }
            Self::Bundle => "From a save to the proved file, against a release rebuild",
        }
    }
}

impl Ours {
    /// The same program in another of io-util's ways: its row, and its name in `programs/`.
    pub fn twin(self) -> Option<(Contender, String)> {
        match self {
            Self::Rows(name) => Some((Contender::OursWithPlainRead, format!("{name}-read"))),
            Self::Macros(name) => Some((Contender::OursOnScanner, format!("{name}-scanner"))),
            Self::Solver(_) => None,
        }
    }

    pub fn peers(self) -> &'static [Peer] {
        match self {
            Self::Rows(_) => &[
                Peer::Wc,
                Peer::UncheckedCpp,
                Peer::VectorCpp,
                Peer::Proconio,
                Peer::IdiomaticRust,
                Peer::CppCin,
            ],
            Self::Macros(_) => &[Peer::Wc, Peer::ProconioTwin],
            Self::Solver(_) => &[Peer::Wc, Peer::CppCin],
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
            Self::Arrays => "arrays",
            Self::Queries => "queries",
            Self::Grids => "grids",
            Self::JoinK => "join-k",
            Self::JoinKLarge => "join-k-large",
            Self::CoinGames => "coin-games",
            Self::CoinGamesHuge => "coin-games-huge",
            Self::RbsGame => "rbs-game",
        }
    }

    pub fn ours(self) -> Ours {
        match self {
            Self::ManyAplusb => Ours::Rows("many-aplusb"),
            Self::Sum | Self::SumSmall => Ours::Rows("sum"),
            Self::Arrays | Self::Queries | Self::Grids => Ours::Macros(self.name()),
            Self::JoinK | Self::JoinKLarge => Ours::Solver("join-k"),
            Self::CoinGames | Self::CoinGamesHuge => Ours::Solver("coin-games"),
            Self::RbsGame => Ours::Solver("rbs-game"),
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
            Self::Arrays => array(10_000, random),
            Self::Queries => {
                let kind = random.u8(1..=2);
                let cell = random.u32(1..=100_000);
                format!("{kind} {cell} {}\n", random.u32(..=1_000_000_000))
            }
            Self::Grids => maze(300, random),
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

fn array(length: usize, random: &mut Rng) -> String {
    let values: Vec<_> = (0..length).map(|_| random.u32(..=1_000_000_000).to_string()).collect();
    format!("{length}\n{}\n", values.join(" "))
}

fn maze(size: usize, random: &mut Rng) -> String {
    let mut text = format!("{size} {size}\n");
    for _ in 0..size {
        text.extend((0..size).map(|_| either(['.', '#'], random)));
        text.push('\n');
    }
    text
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
