//! Decides which job runs next.
//!
//! The problem that was saved last goes first, since the user is waiting for it. An unchecked bundle
//! goes last, and nothing waits for it to end: it must never delay a verdict.

use super::job::Work;
use sandbox::Cancel;
use std::collections::VecDeque;

/// Some work for one problem.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    pub problem: String,
    pub work: Work,
}

#[derive(Default)]
pub struct Queue {
    /// The next turn is the first.
    waiting: VecDeque<Turn>,
    running: Option<Running>,
    /// How many turns have been started.
    count: u64,
}

/// A turn that has been started.
#[derive(Clone)]
pub struct Running {
    pub turn: Turn,
    pub cancel: Cancel,
    number: u64,
}

impl Queue {
    /// The turn that is running, unless it has been cancelled.
    pub fn running(&self) -> Option<&Turn> {
        let running = self.running.as_ref()?;
        (!running.cancel.is_cancelled()).then_some(&running.turn)
    }

    /// Whether a problem is being judged, or is waiting for that.
    pub fn is_judging(&self, problem: &str) -> bool {
        let mut turns = self.waiting.iter().chain(self.running());
        turns.any(|turn| turn.problem == problem && turn.work == Work::Judge)
    }

    /// Has a turn start as soon as can be. What was running gets another turn after it.
    pub fn interrupt_with(&mut self, turn: Turn) {
        self.interrupt();
        self.put_next(turn);
    }

    /// Has a turn start when the one that is running has ended.
    pub fn put_next(&mut self, turn: Turn) {
        if turn.work == Work::Judge {
            // Whatever was to be made of the old solver is of no use now.
            let is_outdated = |work: &Work| matches!(work, Work::Judge | Work::UncheckedBundle);
            self.waiting.retain(|other| other.problem != turn.problem || !is_outdated(&other.work));
        }
        self.waiting.push_front(turn);
    }

    pub fn put_last(&mut self, turn: Turn) {
        self.waiting.push_back(turn);
    }

    pub fn remove_problem(&mut self, problem: &str) {
        if self.running().is_some_and(|turn| turn.problem == problem) {
            self.interrupt();
        }
        self.waiting.retain(|turn| turn.problem != problem);
    }

    /// Starts the next turn, if nothing is running and one is waiting.
    pub fn start_next(&mut self) -> Option<Running> {
        if self.running.is_some() {
            return None;
        }
        let turn = self.waiting.pop_front()?;
        self.count += 1;
        self.running = Some(Running { turn, cancel: Cancel::default(), number: self.count });
        self.running.clone()
    }

    pub fn finish(&mut self, finished: &Running) {
        self.running.take_if(|running| running.number == finished.number);
    }

    fn interrupt(&mut self) {
        let Some(Running { turn, cancel, .. }) = self.running.clone() else { return };
        if cancel.is_cancelled() {
            return;
        }
        match turn.work {
            // It is brief, and the case's own files would interrupt it each time.
            Work::AnswerCase(_) => return,
            Work::Stress => {}
            Work::Judge => self.waiting.push_front(turn),
            Work::UncheckedBundle => {
                self.running = None;
                self.waiting.push_back(turn);
            }
        }
        cancel.cancel();
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        if let Some(running) = &self.running {
            running.cancel.cancel();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Queue, Turn, Work};

    fn turn(problem: &str, work: Work) -> Turn {
        Turn { problem: problem.to_owned(), work }
    }

    #[test]
    fn a_save_goes_first_and_what_it_cut_short_follows() {
        let mut queue = Queue::default();
        queue.interrupt_with(turn("a", Work::Judge));
        let first = queue.start_next().unwrap();
        queue.interrupt_with(turn("b", Work::Judge));
        assert!(first.cancel.is_cancelled() && queue.start_next().is_none());

        queue.finish(&first);
        let second = queue.start_next().unwrap();
        assert_eq!(second.turn, turn("b", Work::Judge));
        queue.finish(&second);
        assert_eq!(queue.start_next().unwrap().turn, turn("a", Work::Judge));
    }

    #[test]
    fn no_verdict_waits_for_an_unchecked_bundle() {
        let mut queue = Queue::default();
        queue.put_last(turn("a", Work::UncheckedBundle));
        let bundling = queue.start_next().unwrap();
        queue.interrupt_with(turn("b", Work::Judge));
        let judging = queue.start_next().unwrap();
        assert_eq!(judging.turn, turn("b", Work::Judge));

        // The end of the one that was given up must not pass for the end of this one.
        queue.finish(&bundling);
        assert!(queue.start_next().is_none());
        queue.finish(&judging);
        assert_eq!(queue.start_next().unwrap().turn, turn("a", Work::UncheckedBundle));
    }
}
