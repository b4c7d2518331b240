//! One game, a line a move.

use super::rules::{Circle, Coin, Referee, moves, take};
use io_util::{Output, Result};
use jury_kit::Paint;

const WIDEST: usize = 40;
const PLAYERS: [&str; 2] = ["Alice", "Bob"];

pub fn draw(
    case: usize,
    mut circle: Circle,
    referee: &mut Referee,
    output: &mut Output,
) -> Result<()> {
    let verdict = if referee.mover_wins(&circle) { "YES, Alice wins" } else { "NO, Bob wins" };
    output.line(Paint::Bold.on(format!("Case {case}: {verdict}")))?;
    if circle.len() > WIDEST {
        return writeln!(output, "  too large to draw: more than {WIDEST} coins\n");
    }
    for player in PLAYERS.iter().cycle() {
        let winning = moves(&circle).find(|&place| !referee.mover_wins(&take(&circle, place)));
        let choice = winning.or(moves(&circle).next());
        let count = moves(&circle).count();
        let coins = coins(&circle, choice);
        let Some(place) = choice else {
            writeln!(output, "  {count:>2} up  {player:<5} is stuck {coins}\n")?;
            break;
        };
        writeln!(output, "  {count:>2} up  {player:<5} takes    {coins}")?;
        circle = take(&circle, place);
    }
    Ok(())
}

fn coins(circle: &[Coin], taken: Option<usize>) -> String {
    let coin = |(place, coin): (usize, &Coin)| match coin {
        _ if taken == Some(place) => Paint::Yellow.on("[U]"),
        Coin::Up => Paint::Green.on('U'),
        Coin::Down => Paint::Dim.on('D'),
    };
    match circle {
        [] => "(no coins)".into(),
        _ => circle.iter().enumerate().map(coin).collect(),
    }
}
