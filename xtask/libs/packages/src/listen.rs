//! Takes tasks from the Competitive Companion browser extension, which posts each to a local port.
//!
//! It must listen on loopback alone, and must refuse what a web page posts there, because a task
//! ends up as files in the user's workspace.

use crate::BrowserTask;
use crate::disk::MAX_TEXT_BYTES;
use anyhow::{Context, Result};
use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// The ports that the extension posts every task to.
pub const COMPANION_PORTS: [u16; 7] = [27121, 10045, 10043, 10042, 6174, 4244, 1327];

/// How the `Origin` of a request from a browser's extension starts.
const EXTENSION_ORIGINS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

const MAX_HEAD_BYTES: u64 = 64 << 10;
const MAX_HEADERS: usize = 64;

/// How long a connection may stay silent before it is closed.
const READ_TIMEOUT: Duration = Duration::from_secs(60);

/// A program on this machine answers at once. Windows takes seconds to admit that none does.
const PROBE_TIMEOUT: Duration = Duration::from_millis(100);

/// A port on which tasks are taken, until the process ends.
#[derive(Debug)]
pub struct Listener {
    pub address: SocketAddr,
    /// The requests, in the order in which they were answered.
    pub requests: Receiver<Request>,
}

/// What a request turned out to be.
#[derive(Debug)]
pub enum Request {
    Task(Box<BrowserTask>),
    Refused(Refusal),
}

/// Why a request was refused.
#[derive(Debug, PartialEq)]
pub enum Refusal {
    /// It is not valid HTTP, it broke off, or its body is no task.
    Malformed {
        cause: String,
    },
    FromWebPage {
        origin: String,
    },
    NotPost,
    NoLength,
    TooLarge,
}

impl Refusal {
    fn malformed(cause: impl ToString) -> Self {
        Self::Malformed { cause: cause.to_string() }
    }

    fn http_status(&self) -> &'static str {
        match self {
            Self::Malformed { .. } => "400 Bad Request",
            Self::FromWebPage { .. } => "403 Forbidden",
            Self::NotPost => "405 Method Not Allowed",
            Self::NoLength => "411 Length Required",
            Self::TooLarge => "413 Content Too Large",
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Malformed { cause } => write!(f, "{cause}"),
            Self::FromWebPage { origin } => write!(f, "it came from the web page {origin}"),
            Self::NotPost => write!(f, "it is not a POST"),
            Self::NoLength => write!(f, "it gives no length"),
            Self::TooLarge => write!(f, "it is larger than {} MiB", MAX_TEXT_BYTES >> 20),
        }
    }
}

/// Where requests are put, in the order of their answers.
struct Queue {
    sender: Sender<Request>,
    /// How many tasks of each unfinished batch have arrived, by its id.
    arrivals: HashMap<String, usize>,
}

/// Listens on 127.0.0.1, at the first of `ports` that is free. Port 0 stands for any free port.
pub fn listen(ports: &[u16]) -> Result<Listener> {
    let mut free_ports = ports.iter().filter(|&&port| port == 0 || !is_answered(port));
    let socket = free_ports.find_map(|&port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).ok());
    let socket = socket.with_context(|| format!("cannot listen on any of the ports {ports:?}"))?;
    let address = socket.local_addr()?;
    log::debug!("listening on {address}");

    let (sender, requests) = mpsc::channel();
    let queue = Arc::new(Mutex::new(Queue { sender, arrivals: HashMap::new() }));
    thread::spawn(move || {
        // Each connection gets a thread, because browsers open spare ones and say nothing on them.
        for connection in socket.incoming().flatten() {
            let queue = Arc::clone(&queue);
            thread::spawn(move || serve(&connection, &queue));
        }
    });
    Ok(Listener { address, requests })
}

/// Whether another program answers on a port of this machine.
///
/// That we can bind a port does not show that it is free. The browser posts to `localhost`, which may
/// mean IPv6, and Windows and macOS let us bind beside a program that listens on every address.
fn is_answered(port: u16) -> bool {
    let addresses =
        [SocketAddr::from((Ipv4Addr::LOCALHOST, port)), (Ipv6Addr::LOCALHOST, port).into()];
    addresses.iter().any(|address| TcpStream::connect_timeout(address, PROBE_TIMEOUT).is_ok())
}

/// Reads one request, answers it, and puts it in the queue.
fn serve(mut connection: &TcpStream, queue: &Mutex<Queue>) {
    if !starts_to_speak(connection) {
        return;
    }
    let request = match receive_task(BufReader::new(connection)) {
        Ok(task) => Request::Task(Box::new(task)),
        Err(refusal) => Request::Refused(refusal),
    };
    let status = match &request {
        Request::Task(_) => "200 OK",
        Request::Refused(refusal) => refusal.http_status(),
    };
    log::debug!("answering a request with {status}");

    // The extension sends a contest's next task as soon as it has this reply. The lock is taken
    // before replying, so that the next task cannot get into the queue first.
    let Ok(mut queue) = queue.lock() else { return };
    let reply = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    // The extension waits only half a second. Its task is good even if it has hung up.
    _ = connection.write_all(reply.as_bytes());
    queue.push(request);
}

impl Queue {
    fn push(&mut self, mut request: Request) {
        if let Request::Task(task) = &mut request
            && let Some(batch) = &mut task.batch
        {
            batch.index = self.arrivals.remove(&batch.id).unwrap_or(0);
            if batch.index + 1 < batch.size {
                self.arrivals.insert(batch.id.clone(), batch.index + 1);
            }
        }
        // This fails only if nobody wants tasks any more.
        _ = self.sender.send(request);
    }
}

/// Waits for a connection's first byte. One that closes or stays silent has made no request.
fn starts_to_speak(connection: &TcpStream) -> bool {
    connection.set_read_timeout(Some(READ_TIMEOUT)).is_ok()
        && connection.peek(&mut [0]).is_ok_and(|length| length > 0)
}

fn receive_task(mut connection: impl BufRead) -> Result<BrowserTask, Refusal> {
    let head = read_head(&mut connection).map_err(Refusal::malformed)?;
    let body_length = check_head(&head)?;
    let body = io::read_to_string(connection.take(body_length)).map_err(Refusal::malformed)?;
    BrowserTask::parse(&body).map_err(Refusal::malformed)
}

/// Reads up to the empty line that ends a request's head, but no more than [`MAX_HEAD_BYTES`].
fn read_head(connection: impl BufRead) -> io::Result<Vec<u8>> {
    let mut connection = connection.take(MAX_HEAD_BYTES);
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") && !head.ends_with(b"\n\n") {
        if connection.read_until(b'\n', &mut head)? == 0 {
            break;
        }
    }
    Ok(head)
}

/// Refuses a request that the extension would not send, and returns the length of its body.
fn check_head(head: &[u8]) -> Result<u64, Refusal> {
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    if request.parse(head).map_err(Refusal::malformed)?.is_partial() {
        return Err(Refusal::malformed("its head is cut short or too long"));
    }

    // Any web page can post to loopback, but the browser then says which page it was.
    if let Some(origin) = header_value(&request, "origin")
        && !EXTENSION_ORIGINS.iter().any(|extension| origin.starts_with(extension))
    {
        return Err(Refusal::FromWebPage { origin: origin.into_owned() });
    }
    if request.method != Some("POST") {
        return Err(Refusal::NotPost);
    }
    let Some(length) = header_value(&request, "content-length") else {
        return Err(Refusal::NoLength);
    };
    let length: u64 = length.parse().map_err(Refusal::malformed)?;
    if length > MAX_TEXT_BYTES {
        return Err(Refusal::TooLarge);
    }
    Ok(length)
}

fn header_value<'a>(request: &httparse::Request<'_, 'a>, name: &str) -> Option<Cow<'a, str>> {
    let header = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(String::from_utf8_lossy(header.value))
}
