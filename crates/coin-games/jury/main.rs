//! The jury of Coin Games, which plays the game instead of counting coins.

mod picture;
mod rules;

use io_util::{Output, Result, Scanner};
use jury_kit::{Draw, Jury};
use rules::{Circle, Coin, Referee};

/// Playing a game out takes quadratic time.
const LARGEST: usize = 10_000;

fn main() {
    Jury::default().generator(generate).answer(answer).explain(explain).run()
}

pub fn generate(draw: &mut Draw, input: &mut Output) -> Result<()> {
    let circles = draw.list(1..=100, |draw| {
        let mix = draw.pick(&["DU", "DDDU", "DUUU"]).as_bytes();
        draw.list(1..=100, |draw| char::from(draw.pick(mix)))
    });
    input.line(circles.len())?;
    for coins in circles {
        input.line(coins.len())?;
        input.join(coins, "")?;
    }
    Ok(())
}

pub fn answer(input: &mut Scanner, output: &mut Output) -> Result<()> {
    let mut referee = Referee::default();
    for _ in 0..input.count()? {
        output.yes_no(referee.mover_wins(&read_circle(input)?))?;
    }
    Ok(())
}

fn explain(input: &mut Scanner, output: &mut Output) -> Result<()> {
    let mut referee = Referee::default();
    for case in 1..=input.count()? {
        picture::draw(case, read_circle(input)?, &mut referee, output)?;
    }
    input.expect_end()
}

fn read_circle(input: &mut Scanner) -> Result<Circle> {
    let count = input.read_in(1..=usize::MAX)?;
    if count > LARGEST {
        return Err(input.error(format!("too large to play: the jury stops at {LARGEST} coins")));
    }
    let coin = |letter: &u8| match letter.to_ascii_uppercase() {
        b'U' => Ok(Coin::Up),
        b'D' => Ok(Coin::Down),
        _ => Err(()),
    };
    let coins: Result<Circle, ()> = input.grid(1, count)?[0].iter().map(coin).collect();
    coins.map_err(|()| input.error("expected only U and D"))
}
