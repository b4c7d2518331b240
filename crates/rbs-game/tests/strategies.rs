//! The README's two strategies, played against every reply.

#[derive(Clone, Copy)]
struct Game {
    turns: i32,
    a: i32,
    b: i32,
}

/// The balance after `brackets`, or `None` once a prefix has closed too many.
fn write(balance: i32, brackets: &[i32]) -> Option<i32> {
    brackets
        .iter()
        .try_fold(balance, |balance, step| Some(balance + step).filter(|&next| next >= 0))
}

fn every_string(length: i32) -> Vec<Vec<i32>> {
    (0..1 << length).map(|bits| (0..length).map(|i| 2 * (bits >> i & 1) - 1).collect()).collect()
}

/// Opens first and then closes, to end at `b` or `b + 1`, or at 0 on her last turn.
fn alice(Game { turns, a, b }: Game, turn: i32, balance: i32) -> Vec<Vec<i32>> {
    let goal = if turn == turns { 0 } else { b + (balance + a + b) % 2 };
    let opened = (a + goal - balance) / 2;
    vec![(0..a).map(|i| if i < opened { 1 } else { -1 }).collect()]
}

/// Only his last turn matters: he closes all if that is too many, and else opens all.
fn bob(Game { turns, b, .. }: Game, turn: i32, balance: i32) -> Vec<Vec<i32>> {
    let step = if turn == turns - 1 && balance < b { -1 } else { 1 };
    vec![vec![step; b as usize]]
}

type Moves = fn(Game, i32, i32) -> Vec<Vec<i32>>;

/// Whether every game that the two players' moves allow ends as `regular` says.
fn always(regular: bool, game: Game, players: [Moves; 2]) -> bool {
    let mut balances = std::collections::BTreeSet::from([Some(0)]);
    for (turn, player) in (1..=game.turns).zip(players.iter().cycle()) {
        let after = |balance| match balance {
            Some(balance) => {
                player(game, turn, balance).iter().map(|m| write(balance, m)).collect()
            }
            None => vec![None],
        };
        balances = balances.into_iter().flat_map(after).collect();
    }
    balances.iter().all(|&balance| (balance == Some(0)) == regular)
}

#[test]
fn the_winners_strategy_beats_every_reply_and_the_losers_does_not() {
    let any_alice: Moves = |game, _, _| every_string(game.a);
    let any_bob: Moves = |game, _, _| every_string(game.b);
    for turns in [1, 3, 5, 7, 9] {
        for (a, b) in (1..=9).flat_map(|a| (1..=6).map(move |b| (a, b))) {
            let game = Game { turns, a, b };
            let even = (a + turns / 2 * (a + b)) % 2 == 0;
            let alice_wins = even && (turns == 1 || a >= 2 * b);
            assert_eq!(always(true, game, [alice, any_bob]), alice_wins, "{turns} {a} {b}");
            assert_eq!(always(false, game, [any_alice, bob]), !alice_wins, "{turns} {a} {b}");
        }
    }
}
