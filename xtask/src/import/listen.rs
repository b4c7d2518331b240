//! Takes a task or a contest from the Competitive Companion browser extension.

use super::companion::{self, Task};
use super::{Draft, LARGEST_BYTES};
use anyhow::{Context, Result, anyhow};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// The extension posts to each of these.
const PORTS: [u16; 7] = [27121, 10045, 10043, 10042, 6174, 4244, 1327];
const EXTENSION_ORIGINS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];
const LONGEST_HEAD: u64 = 64 << 10;

/// How long the rest of a request, or the next task of a contest, is waited for.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Listener(TcpListener);

/// An HTTP status line, and the reason for it.
struct Refusal(&'static str, String);

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self("400 Bad Request", error.to_string())
    }
}

impl Listener {
    pub fn bind() -> Result<Self> {
        let addresses = PORTS.map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port)));
        let listener = TcpListener::bind(&addresses[..]);
        listener.map(Self).with_context(|| format!("cannot listen on any of the ports {PORTS:?}"))
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }

    /// Waits for one whole batch. `report` hears of each task, and of each request that is refused.
    pub fn receive(self, report: impl Fn(String)) -> Result<Vec<Draft>> {
        let (sender, arrivals) = mpsc::channel();
        // A thread for each connection, because browsers open spare ones and say nothing on them.
        thread::spawn(move || {
            for stream in self.0.incoming().flatten() {
                let sender = sender.clone();
                thread::spawn(move || {
                    await_request(&stream).map(|arrival| sender.send((stream, arrival)).is_ok())
                });
            }
        });

        let mut tasks: Vec<Task> = Vec::new();
        loop {
            let size =
                tasks.first().and_then(|task| task.batch.as_ref()).map_or(1, |batch| batch.size);
            if tasks.len() >= size {
                return Ok(tasks.into_iter().map(|task| task.draft).collect());
            }
            let patience = if tasks.is_empty() { Duration::MAX } else { PATIENCE };
            let (stream, arrival) = arrivals.recv_timeout(patience).map_err(|_| {
                anyhow!("only {} of {size} tasks arrived, so none was added", tasks.len())
            })?;
            // Here and now: so that no task overtakes one that was answered, and because the
            // extension gives up after half a second.
            reply(&stream, arrival.as_ref().map_or_else(|refusal| refusal.0, |_| "200 OK"));
            match arrival {
                Ok(task) if tasks.first().is_some_and(|first| first.batch != task.batch) => {
                    report(format!(
                        "ignored {}: it is not part of this contest",
                        task.draft.settings.title
                    ));
                }
                Ok(task) => {
                    report(format!("received {}", task.draft.settings.title));
                    tasks.push(task);
                }
                Err(Refusal(_, reason)) => report(format!("refused a request: {reason}")),
            }
        }
    }
}

/// `None` if the connection stays silent.
fn await_request(stream: &TcpStream) -> Option<Result<Task, Refusal>> {
    stream.set_read_timeout(Some(PATIENCE)).ok()?;
    stream.peek(&mut [0]).ok().filter(|&length| length > 0)?;
    Some(read_task(BufReader::new(stream)))
}

fn reply(mut stream: &TcpStream, status: &str) {
    _ = stream.write_all(
        format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n").as_bytes(),
    );
}

fn read_task(mut stream: impl BufRead) -> Result<Task, Refusal> {
    let refuse = |status, reason: &str| Refusal(status, reason.into());
    let (mut head, mut start) = (Vec::new(), (&mut stream).take(LONGEST_HEAD));
    while !head.ends_with(b"\r\n\r\n")
        && !head.ends_with(b"\n\n")
        && start.read_until(b'\n', &mut head)? > 0
    {}
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    if request.parse(&head)?.is_partial() {
        return Err(refuse("400 Bad Request", "its head is cut short or too long"));
    }
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value))
    };

    // Any web page can post to loopback, but the browser then says which one did.
    if let Some(origin) = header("origin")
        .filter(|origin| !EXTENSION_ORIGINS.iter().any(|known| origin.starts_with(known)))
    {
        return Err(refuse("403 Forbidden", &format!("it came from the web page {origin}")));
    }
    if request.method != Some("POST") {
        return Err(refuse("405 Method Not Allowed", "it is not a POST"));
    }
    let length: u64 = header("content-length")
        .ok_or(refuse("411 Length Required", "it gives no length"))?
        .parse()?;
    if length > LARGEST_BYTES {
        return Err(refuse("413 Content Too Large", "it is larger than 16 MiB"));
    }
    companion::parse(&io::read_to_string(stream.take(length))?)
        .map_err(|error| refuse("400 Bad Request", &error.to_string()))
}
