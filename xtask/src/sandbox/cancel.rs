//! Ends work from another thread.

use std::sync::{Arc, Mutex, MutexGuard};

/// Cancelling kills whatever runs in the sandboxes that were given this, and fails their calls.
#[derive(Clone, Default)]
pub struct Cancel(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    is_cancelled: bool,
    hooks: Vec<Box<dyn FnOnce() + Send>>,
}

impl Cancel {
    pub fn cancel(&self) {
        let mut state = self.state();
        state.is_cancelled = true;
        state.hooks.drain(..).for_each(|hook| hook());
    }

    /// For a part of the work: it is cancelled with the whole, or by itself.
    pub fn child(&self) -> Self {
        let child = Self::default();
        let same = child.clone();
        self.then(move || same.cancel());
        child
    }

    pub(super) fn then(&self, hook: impl FnOnce() + Send + 'static) {
        let mut state = self.state();
        if state.is_cancelled { hook() } else { state.hooks.push(Box::new(hook)) }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("no hook panics")
    }
}
