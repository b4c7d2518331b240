//! Owns the terminal while the board is on it.
//!
//! The terminal must be given back as it was, however the round ends: by `q`, an error, a panic or a
//! signal. A shell that is left in raw mode shows nothing of what is typed.

use crate::watch::view::board::Size;
use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

const PANIC_CODE: i32 = 101;

/// A terminal that does not know its size is taken to be the smallest that we support.
const SMALLEST: Size = Size { width: 80, height: 24 };

/// Whether the board is on the terminal. A panic has no other way to find out.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Whether one of the user's programs has the terminal, so that Ctrl-C is meant for that.
static IS_LENT: AtomicBool = AtomicBool::new(false);

/// Dropping this gives the terminal back.
pub struct Screen {
    /// What each line shows now, so that only those that change are written again.
    lines: Vec<String>,
}

impl Screen {
    /// Takes the terminal. Returns `None` if there is none whose keys we may read. Otherwise a signal
    /// calls `on_signal`, unless it is meant for one of the user's programs.
    pub fn take(on_signal: impl Fn() + Send + 'static) -> Option<Self> {
        let is_dumb = std::env::var_os("TERM").is_some_and(|kind| kind == "dumb");
        let has_terminal = io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb;
        if !has_terminal || !sandbox::platform::is_in_foreground() {
            return None;
        }
        let screen = Self { lines: Vec::new() };
        enter().ok()?;
        let handled = ctrlc::set_handler(move || {
            if !IS_LENT.load(Ordering::SeqCst) {
                on_signal();
            }
        });
        if let Err(error) = handled {
            log::debug!("a signal will not restore the terminal: {error}");
        }
        Some(screen)
    }

    pub fn size() -> Size {
        match terminal::size() {
            Ok((width @ 1.., height @ 1..)) => Size { width: width.into(), height: height.into() },
            _ => SMALLEST,
        }
    }

    /// Shows the lines, unless the terminal is lent.
    pub fn show(&mut self, lines: Vec<String>) -> io::Result<()> {
        if !IS_TAKEN.load(Ordering::SeqCst) {
            return Ok(());
        }
        if lines == self.lines {
            return Ok(());
        }
        // The marks around it keep the terminal from showing half a frame.
        let mut frame = Vec::new();
        queue!(frame, terminal::BeginSynchronizedUpdate)?;
        for (number, line) in (0..).zip(&lines) {
            if self.lines.get(usize::from(number)) != Some(line) {
                queue!(
                    frame,
                    cursor::MoveTo(0, number),
                    Clear(ClearType::CurrentLine),
                    Print(line)
                )?;
            }
        }
        queue!(frame, terminal::EndSynchronizedUpdate)?;
        self.lines = lines;
        let mut stdout = io::stdout().lock();
        stdout.write_all(&frame)?;
        stdout.flush()
    }

    /// Has the next frame drawn in full, as it must be once the terminal has changed its size.
    pub fn forget(&mut self) {
        self.lines.clear();
    }

    /// Gives the terminal to another program, until [`Screen::take_back`].
    pub fn lend(&mut self) {
        IS_LENT.store(true, Ordering::SeqCst);
        give_back();
    }

    pub fn take_back(&mut self) -> io::Result<()> {
        self.forget();
        let entered = enter();
        IS_LENT.store(false, Ordering::SeqCst);
        entered
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
    // An old Windows console cannot mark what is pasted, and works without.
    _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// A failure here means that the terminal is gone, and then there is nothing to restore.
fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        _ = execute!(io::stdout(), DisableBracketedPaste);
        _ = execute!(io::stdout(), cursor::Show, LeaveAlternateScreen);
        _ = terminal::disable_raw_mode();
    }
}

/// Has a panic on any thread give the terminal back, and end the process.
pub fn exit_on_panic() {
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        give_back();
        print_panic(panic);
        // The other threads would otherwise go on, with no screen to show anything on.
        std::process::exit(PANIC_CODE);
    }));
}
