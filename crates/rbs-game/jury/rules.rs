//! The game, solved backwards one bracket at a time.

#[derive(Clone, Copy, PartialEq)]
pub enum Player {
    Alice,
    Bob,
}

pub struct Game {
    pub turns: usize,
    pub a: usize,
    pub b: usize,
}

/// Whether Alice can force a win, by brackets written and balance. Past a row's end she cannot.
pub struct Outcomes(Vec<Vec<bool>>);

impl Game {
    /// Who plays each turn, and how many brackets.
    pub fn schedule(&self) -> impl Iterator<Item = (Player, usize)> {
        [(Player::Alice, self.a), (Player::Bob, self.b)].into_iter().cycle().take(self.turns)
    }

    pub fn search(&self) -> Outcomes {
        let writers: Vec<Player> =
            self.schedule().flat_map(|(who, count)| vec![who; count]).collect();
        // A finished string is regular at balance 0 alone.
        let mut rows = vec![vec![true]];
        for &writer in writers.iter().rev() {
            // Padded with losses, `)` leads to `next[balance]` and `(` to `next[balance + 2]`.
            let next = [&[false], rows[rows.len() - 1].as_slice(), &[false; 2]].concat();
            let choices = next.iter().zip(&next[2..]);
            rows.push(match writer {
                Player::Alice => choices.map(|(close, open)| close | open).collect(),
                Player::Bob => choices.map(|(close, open)| close & open).collect(),
            });
        }
        rows.reverse();
        Outcomes(rows)
    }
}

impl Outcomes {
    pub fn alice_wins(&self, written: usize, balance: i64) -> bool {
        usize::try_from(balance).is_ok_and(|balance| self.0[written].get(balance) == Some(&true))
    }
}
