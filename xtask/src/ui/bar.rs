//! The progress bar on stderr. There is one for the whole process, because every line that is printed has to
//! get past it.

use super::text::escape_line;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

/// Work that ends sooner than this gets no bar, which would only flicker.
const DELAY: Duration = Duration::from_millis(400);

const REDRAW_INTERVAL: Duration = Duration::from_millis(200);

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub fn start_bar(activity: &str, steps: usize) {
    let style = ProgressStyle::with_template("{msg} {bar:30} {pos}/{len} {elapsed}");
    let bar = ProgressBar::with_draw_target(Some(steps as u64), ProgressDrawTarget::hidden())
        .with_message(escape_line(activity))
        .with_style(style.expect("the template is valid"));
    clear_bar();
    *lock_bar() = Some(bar.clone());

    thread::spawn(move || {
        thread::sleep(DELAY);
        if !bar.is_finished() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(REDRAW_INTERVAL);
        }
    });
}

pub fn advance_bar() {
    if let Some(bar) = &*lock_bar() {
        bar.inc(1);
    }
}

/// Takes the bar off the screen for good.
pub fn clear_bar() {
    if let Some(bar) = lock_bar().take() {
        bar.finish_and_clear();
    }
}

/// Prints something while the bar is off the screen.
pub fn with_bar_hidden<T>(print: impl FnOnce() -> T) -> T {
    match &*lock_bar() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

fn lock_bar() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().expect("printing does not panic")
}
