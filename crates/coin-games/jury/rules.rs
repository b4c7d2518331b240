//! The game, move by move.

use std::collections::HashMap;

/// The most coins whose whole game tree is searched.
const SEARCHED: usize = 14;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Coin {
    Up,
    Down,
}

pub type Circle = Vec<Coin>;

/// The places of the coins that may be taken.
pub fn moves(circle: &[Coin]) -> impl DoubleEndedIterator<Item = usize> {
    (0..circle.len()).filter(|&place| circle[place] == Coin::Up)
}

/// Flips both neighbours of a coin, and takes it away.
pub fn take(circle: &[Coin], place: usize) -> Circle {
    let mut circle = circle.to_vec();
    let count = circle.len();
    for neighbour in [(place + count - 1) % count, (place + 1) % count] {
        circle[neighbour] = if circle[neighbour] == Coin::Up { Coin::Down } else { Coin::Up };
    }
    circle.remove(place);
    circle
}

#[derive(Default)]
pub struct Referee {
    known: HashMap<Circle, bool>,
}

impl Referee {
    /// Whether the player to move wins.
    ///
    /// A large circle has too many games to search. Two are played, one from each end, down to a
    /// size that can be searched, and the jury answers only if they agree.
    pub fn mover_wins(&mut self, circle: &[Coin]) -> bool {
        let from_the_left = self.play(circle, |circle| moves(circle).next());
        let from_the_right = self.play(circle, |circle| moves(circle).next_back());
        assert_eq!(from_the_left, from_the_right, "the winner depends on the moves");
        from_the_left
    }

    fn play(&mut self, circle: &[Coin], choose: fn(&[Coin]) -> Option<usize>) -> bool {
        if circle.len() <= SEARCHED {
            return self.search(circle);
        }
        let mut circle = circle.to_vec();
        let mut same_mover = true;
        while circle.len() > SEARCHED / 2
            && let Some(place) = choose(&circle)
        {
            circle = take(&circle, place);
            same_mover = !same_mover;
        }
        self.search(&circle) == same_mover
    }

    fn search(&mut self, circle: &[Coin]) -> bool {
        if let Some(&wins) = self.known.get(circle) {
            return wins;
        }
        let wins = moves(circle).any(|place| !self.search(&take(circle, place)));
        self.known.insert(circle.to_vec(), wins);
        wins
    }
}
