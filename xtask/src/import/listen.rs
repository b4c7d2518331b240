//! Takes tasks from the Competitive Companion browser extension.

use super::LARGEST_BYTES;
use super::formats::companion::{self, Task};
use anyhow::{Context, Result};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// The extension posts to each of these.
const PORTS: [u16; 7] = [27121, 10045, 10043, 10042, 6174, 4244, 1327];
const EXTENSION_ORIGINS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];
const LONGEST_HEAD: u64 = 64 << 10;

/// How long the rest of a request is waited for.
const PATIENCE: Duration = Duration::from_secs(60);

/// A task, or why a request was refused.
pub type Arrival = Result<Task, String>;

/// An HTTP status line, and the reason for it.
struct Refusal(&'static str, String);

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self("400 Bad Request", error.to_string())
    }
}

/// Serves until the process ends. Returns the address, and what arrives there.
pub fn listen() -> Result<(SocketAddr, Receiver<Arrival>)> {
    let addresses = PORTS.map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port)));
    let listener = TcpListener::bind(&addresses[..])
        .with_context(|| format!("cannot listen on any of the ports {PORTS:?}"))?;
    let (address, (sender, arrivals)) = (listener.local_addr()?, mpsc::channel());
    let queue = Arc::new(Mutex::new(sender));
    // A thread for each connection, because browsers open spare ones and say nothing on them.
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let queue = Arc::clone(&queue);
            thread::spawn(move || {
                let request = await_request(&stream)?;
                // Held from the reply on, so that no task overtakes one that was answered.
                let queue = queue.lock().ok()?;
                reply(&stream, request.as_ref().map_or_else(|refusal| refusal.0, |_| "200 OK"));
                queue.send(request.map_err(|Refusal(_, reason)| reason)).ok()
            });
        }
    });
    Ok((address, arrivals))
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
