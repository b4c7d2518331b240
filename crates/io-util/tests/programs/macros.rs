//! Small solvers that use the macros. The variable SOLVER chooses one, and `suite/macros.rs` runs it.

use io_util::prelude::*;
use io_util::{Output, Printable, Readable, Result, Scanner};
use std::fmt::{self, Debug, Display};
use std::str::FromStr;
use std::thread;

/// A type that has only `FromStr` and `Display`, and whose name takes several tokens.
#[derive(Debug)]
struct Mint<const M: u32>(u32);

impl<const M: u32> FromStr for Mint<M> {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        text.parse().map(|value: u32| Self(value % M)).map_err(drop)
    }
}

impl<const M: u32> Display for Mint<M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}m", self.0)
    }
}

/// A type that has only `Readable` and `Printable`.
struct Point(i32, i32);

impl Readable for Point {
    fn read(input: &mut Scanner) -> Result<Self> {
        Ok(Self(input.read()?, input.read()?))
    }
}

impl Printable for Point {
    fn print(&self, output: &mut Output) -> Result<()> {
        write!(output, "<{},{}>", self.0, self.1)
    }
}

/// A type that uses the macros while they use it.
struct Reentrant;

impl Readable for Reentrant {
    fn read(_: &mut Scanner) -> Result<Self> {
        read!(u8);
        Ok(Self)
    }
}

impl Display for Reentrant {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        out!("inner");
        Ok(())
    }
}

/// A type that puts a stream of its own in place of the shared one.
struct Swapper;

impl Readable for Swapper {
    fn read(input: &mut Scanner) -> Result<Self> {
        *input = Scanner::from("7");
        Ok(Self)
    }
}

impl Printable for Swapper {
    fn print(&self, output: &mut Output) -> Result<()> {
        *output = Output::new(Vec::new());
        Ok(())
    }
}

fn main() {
    match std::env::var("SOLVER").unwrap().as_str() {
        "kinds" => buffered(kinds),
        "syntax" => buffered(syntax),
        "values" => buffered(values),
        "anywhere" => buffered(anywhere),
        "threads" => buffered(threads),
        "sums" => buffered(sums),
        "files" => buffered_files("sums.in", "sums.out", sums),
        "late files" => {
            out!(1);
            buffered_files("-", "-", sums)
        }
        "doubler" => buffered(|| {
            while !at_end() {
                out!(2 * read!(i64));
            }
        }),
        "unbuffered" => {
            buffered(|| buffered(|| out!(1)));
            println!("2");
            out!(3);
            println!("4");
            out!(5);
            std::process::exit(0)
        }
        "panic" => buffered(|| {
            out!("kept");
            panic!("on purpose")
        }),
        "exit" => buffered(|| {
            out!("kept");
            exit(7)
        }),
        "own type" => out!(read!([Mint<7>])),
        "read in read" => _ = read!(Reentrant),
        "out in out" => buffered(|| {
            out!("kept");
            out!(Reentrant)
        }),
        "swapped input" => out!(read!((Swapper, u8)).1, read!(u8)),
        "swapped output" => {
            out!(Swapper);
            out!(1)
        }
        "macro in run" => io_util::run(|_, output| output.line(read!(u8))),
        "out in run" => io_util::run(|_, _| Ok(out!(1))),
        "run after macro" => {
            read!(u8);
            io_util::run(|input, output| output.line(input.count()?))
        }
        other => panic!("there is no solver {other}"),
    }
}

/// Reads a number that says what comes next, and prints that, until the input is bad.
fn kinds() {
    fn show(value: impl Debug) {
        out!(format!("{value:?}"));
    }
    loop {
        match read!(u8) {
            0 => show(read!(i64)),
            1 => show(read!(u8)),
            2 => show(read!(f64)),
            3 => show(read!(char)),
            4 => show(read!(String)),
            5 => show(read!(Usize1)),
            6 => show(read!(Isize1)),
            7 => show(read!(Chars)),
            8 => show(read!(Bytes)),
            9 => show(read!(i64, String)),
            10 => show(read!((Usize1, i128))),
            11 => show(read!([[i32; 2]; 2])),
            _ => show(read!([(String, u64)])),
        }
    }
}

fn syntax() {
    type Pair = (u8, u8);
    input! {}
    input!(n: u64, _: String);
    input! {
        mut a: [i32; n - 1],
        (x, mut y): (io_util::marker::Usize1, Mint<7>),
        mixed: (Mint<5>, [u8; 2], (Usize1,),),
        jagged: [[Usize1]; 2],
        empty: [[u8; 0]; 2],
        mut mints: [Mint<3>; read!(usize)],
        counted: [Mint<3>],
        points: [Point; 1],
        pair: Pair,
        flag: bool
    }
    input! { mut last: u8, _step: Usize1 }
    last += 1;
    a.push(last.into());
    y.0 += 1;
    mints.reverse();
    out!(format!("{a:?} {x} {y} {mixed:?} {jagged:?} {empty:?}"));
    out!(mints, counted, points, pair, flag);
}

fn values() {
    fn by_bound<T: Display>(value: T) {
        out!(value);
    }
    let mut mints = vec![Mint::<7>(1), Mint(2)];
    let mut numbers = vec![3, 4];
    out!(1, "a", 'b', 0.5, -0.0, (5, "c"), [6, 7], true,);
    out!(Mint::<7>(1), Point(1, 2), std::net::Ipv4Addr::LOCALHOST, format_args!("{:02}", 3));
    out!(mints, &mints, mints[1..], &mints[..1], [false]);
    out!(&mut mints, &mut numbers[..]);
    out!(numbers.iter().rev(), (0..2).map(|n| (n, n)), mints.iter());
    out!(numbers.pop().unwrap(), numbers.len());
    out!(Text(b"ab"), Text(&['é', 'c'][..]), Text(vec![vec!['d'], vec!['e']]));
    out!(Lines(&[(1, 2), (3, 4)]), YesNo(true), YESNO(false), Fixed(1.0, 1));
    out!(format!("{} {:>3} {}", Text(b"ab"), YesNo(false), Fixed(-0.0, 0)));
    out!(Lines(&mints));
    by_bound(8);
    match numbers.len() {
        0 => out!("none"),
        _ => out!(),
    }
}

fn anywhere() {
    fn visit(depth: usize) -> usize {
        if depth > 0 {
            out!(depth, visit(depth - 1));
        }
        read!(usize)
    }
    visit(2);
    let mut order = [0, 1];
    order.sort_by_cached_key(|_| read!(u8));
    out!(order);
    out!((0..2).map(|_| visit(1)));
    thread::spawn(|| out!(read!(u8))).join().unwrap();
    out!(read!(u8));
}

fn threads() {
    let count = read!(usize);
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                buffered(|| {
                    for _ in 0..count / 4 {
                        out!(read!((u32, u32)));
                    }
                })
            });
        }
    });
}

fn sums() {
    for _ in 0..read!(usize) {
        input! { terms: [i64] }
        out!(terms.iter().sum::<i64>());
    }
}
