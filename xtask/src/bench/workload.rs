//! The inputs, and what we aim for on each.

use super::peer::Peer;
use anyhow::Result;
use camino::Utf8Path;
use fastrand::Rng;
use std::fmt::Write as _;
use std::io::Write;

#[derive(Clone, Copy, PartialEq)]
pub enum Workload {
    ManyAplusb,
    Sum,
    SumSmall,
    JoinK,
    JoinKLarge,
    CoinGames,
    CoinGamesHuge,
    RbsGame,
    Verify,
}

/// A bound on our time.
#[derive(Clone, Copy)]
pub enum Goal {
    /// At most this many times the other's.
    Within(f64),
    /// At least this many times faster than the other.
    Faster(f64),
    /// The other takes at most this many times ours.
    Costs(f64),
}

impl Workload {
    /// Each with its name and what it is, in the order above.
    pub const ALL: [(Self, &str, &str); 9] = [
        (Self::ManyAplusb, "many-aplusb", "Pairs of integers up to 10^18"),
        (Self::Sum, "sum", "Random signed 32-bit integers"),
        (Self::SumSmall, "sum-small", "Signed integers of up to three digits"),
        (Self::JoinK, "join-k", "Boards of 50 x 50"),
        (Self::JoinKLarge, "join-k-large", "Boards of 4096 x 4096, against boards of 400 x 400"),
        (Self::CoinGames, "coin-games", "Circles of 100 coins"),
        (Self::CoinGamesHuge, "coin-games-huge", "One huge circle"),
        (Self::RbsGame, "rbs-game", "Games within the judge's bounds"),
        (Self::Verify, "verify", "1,000 tiny cases, against a bare loop that starts the solver"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The package and the target that solve it.
    pub fn program(self) -> (&'static str, &'static str) {
        match self {
            Self::ManyAplusb => ("io-util", "many-aplusb"),
            Self::Sum | Self::SumSmall => ("io-util", "sum"),
            Self::JoinK | Self::JoinKLarge => ("join-k", "join-k"),
            Self::CoinGames | Self::CoinGamesHuge | Self::Verify => ("coin-games", "coin-games"),
            Self::RbsGame => ("rbs-game", "rbs-game"),
        }
    }

    /// The same with plain `read` in place of `rows`, where that differs.
    pub fn plain_program(self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::ManyAplusb => Some(("io-util", "many-aplusb-read")),
            Self::Sum | Self::SumSmall => Some(("io-util", "sum-read")),
            _ => None,
        }
    }

    pub fn peers(self) -> Vec<(Peer, Option<Goal>)> {
        let integers = |proconio| {
            let unchecked = Some(Goal::Within(1.1));
            vec![
                (Peer::Wc, None),
                (Peer::Unchecked, unchecked),
                (Peer::Vector, unchecked),
                (Peer::Proconio, Some(Goal::Faster(proconio))),
                (Peer::Idiomatic, None),
                (Peer::Cin, None),
            ]
        };
        let game = |wc| vec![(Peer::Wc, Some(Goal::Within(wc))), (Peer::Cin, None)];
        match self {
            Self::ManyAplusb => integers(6.0),
            Self::Sum | Self::SumSmall => integers(5.0),
            Self::JoinK => game(2.0),
            Self::CoinGames => game(1.6),
            Self::CoinGamesHuge => game(1.2),
            Self::RbsGame => game(7.0),
            Self::JoinKLarge => vec![(Peer::Wc, None), (Peer::Cin, None)],
            Self::Verify => Vec::new(),
        }
    }

    /// About `bytes` of input, the same on every run.
    pub fn input(self, bytes: usize) -> String {
        let mut random = Rng::with_seed(1);
        match self {
            Self::ManyAplusb => cases(bytes, |text| {
                _ = writeln!(text, "{} {}", random.u64(..=E18), random.u64(..=E18))
            }),
            Self::Sum => cases(bytes, |text| _ = writeln!(text, "{}", random.i32(..))),
            Self::SumSmall => cases(bytes, |text| _ = writeln!(text, "{}", random.i32(-999..=999))),
            Self::JoinK => cases(bytes, |text| board(text, 50, &mut random)),
            Self::JoinKLarge => cases(bytes, |text| board(text, 4096, &mut random)),
            Self::CoinGames | Self::Verify => cases(bytes, |text| circle(text, 100, &mut random)),
            Self::CoinGamesHuge => cases(bytes, |text| circle(text, bytes, &mut random)),
            Self::RbsGame => cases(bytes, |text| {
                _ = writeln!(
                    text,
                    "{} {} {}",
                    2 * random.u8(..25) + 1,
                    random.u8(1..=50),
                    random.u8(1..=50)
                )
            }),
        }
    }

    /// The yardstick of [`Workload::JoinKLarge`].
    pub fn medium_boards(bytes: usize) -> String {
        let mut random = Rng::with_seed(1);
        cases(bytes, |text| board(text, 400, &mut random))
    }
}

const E18: u64 = 1_000_000_000_000_000_000;

fn cases(bytes: usize, mut case: impl FnMut(&mut String)) -> String {
    let (mut text, mut count) = (String::new(), 0);
    while text.len() < bytes {
        case(&mut text);
        count += 1;
    }
    format!("{count}\n{text}")
}

/// Columns of any height, with any K.
fn board(text: &mut String, size: usize, random: &mut Rng) {
    _ = writeln!(text, "{size} {}", random.usize(3..=size));
    let heights: Vec<_> = (0..size).map(|_| random.usize(..=size)).collect();
    for level in (0..size).rev() {
        text.extend(heights.iter().map(|&height| {
            if level < height { ['R', 'B'][usize::from(random.bool())] } else { '.' }
        }));
        text.push('\n');
    }
}

fn circle(text: &mut String, coins: usize, random: &mut Rng) {
    _ = writeln!(text, "{coins}");
    text.extend((0..coins).map(|_| ['U', 'D'][usize::from(random.bool())]));
    text.push('\n');
}

pub fn save(path: &Utf8Path, text: &str) -> Result<()> {
    let mut file = fs_err::File::create(path)?;
    file.write_all(text.as_bytes())?;
    // Or the kernel would write it out while programs are being timed.
    Ok(file.sync_all()?)
}
