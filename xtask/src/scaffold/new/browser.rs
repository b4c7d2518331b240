//! Waits for what one click in the browser sends: a task, or all the tasks of a contest.
//!
//! A contest is added whole or not at all, so that it is never half there without a word.

use crate::scaffold::import;
use anyhow::{Result, bail};
use packages::{BrowserTask, Refusal, Request};
use std::net::SocketAddr;
use std::time::Duration;

/// How long the next task of a contest is waited for. The first is waited for without end.
const NEXT_TASK_TIMEOUT: Duration = Duration::from_secs(60);

/// What happens while tasks are waited for.
pub enum ListenEvent<'a> {
    Listening(SocketAddr),
    Received {
        title: &'a str,
    },
    /// A task has come from another click than the first one did.
    Ignored {
        title: &'a str,
    },
    Refused(&'a Refusal),
}

pub fn receive_batch(on_event: &dyn Fn(ListenEvent)) -> Result<Vec<BrowserTask>> {
    let listener = import::listen(None)?;
    on_event(ListenEvent::Listening(listener.address));

    let mut tasks: Vec<BrowserTask> = Vec::new();
    let mut expected = 1;
    while tasks.len() < expected {
        let timeout = if tasks.is_empty() { Duration::MAX } else { NEXT_TASK_TIMEOUT };
        let task = match listener.requests.recv_timeout(timeout) {
            Ok(Request::Task(task)) => *task,
            Ok(Request::Refused(refusal)) => {
                on_event(ListenEvent::Refused(&refusal));
                continue;
            }
            Err(_) => bail!("only {} of {expected} tasks arrived, so none was added", tasks.len()),
        };
        let title = &task.problem.settings.title;
        if tasks.first().is_some_and(|first| batch_id(first) != batch_id(&task)) {
            on_event(ListenEvent::Ignored { title });
            continue;
        }
        on_event(ListenEvent::Received { title });
        expected = task.batch.as_ref().map_or(1, |batch| batch.size);
        tasks.push(task);
    }
    Ok(tasks)
}

fn batch_id(task: &BrowserTask) -> Option<&str> {
    Some(&task.batch.as_ref()?.id)
}
