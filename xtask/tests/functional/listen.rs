//! `new --listen`, against a client of our own on loopback.

use crate::import::task;
use crate::scratch::{Ran, Scratch};
use serde_json::json;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Stdio};

struct Listening {
    xtask: Child,
    address: SocketAddr,
}

impl Listening {
    fn start(scratch: &Scratch, arguments: &[&str]) -> Self {
        let mut xtask = scratch
            .command(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(xtask.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address: SocketAddr =
            line.split(' ').nth(2).unwrap().trim_end_matches('.').parse().unwrap();
        assert!(address.ip().is_loopback());
        Self { xtask, address }
    }

    /// Returns the status code.
    fn send(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut start = [0; 12];
        stream.read_exact(&mut start).unwrap();
        String::from_utf8_lossy(&start[9..]).into()
    }

    fn post(&self, origin: &str, body: &str) -> String {
        self.send(&format!(
            "POST / HTTP/1.1\r\nOrigin: {origin}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }

    fn finish(self) -> Ran {
        self.xtask.wait_with_output().unwrap().into()
    }
}

const EXTENSION: &str = "moz-extension://1234";

#[test]
fn bad_requests_are_refused_and_the_first_good_task_is_taken() {
    let scratch = Scratch::new();
    let listening = Listening::start(&scratch, &["new", "--listen"]);
    let _silent = TcpStream::connect(listening.address).unwrap();
    let page = task("From a page").to_string();
    assert_eq!(
        [listening.post("https://example.com", &page), listening.post("null", &page)],
        ["403"; 2]
    );
    assert_eq!(listening.post(EXTENSION, "name=x"), "400");
    assert_eq!(listening.send("POST / HTTP/1.1\r\nContent-Length: 16777217\r\n\r\n"), "413");
    assert_eq!(listening.send("POST / HTTP/1.1\r\n\r\n"), "411");
    assert_eq!(listening.send("GET / HTTP/1.1\r\n\r\n"), "405");
    assert_eq!(listening.post(EXTENSION, &task("A. Heard").to_string()), "200");
    listening
        .finish()
        .expect(0, &["Added a-heard, with 1 case", "the web page https://example.com"]);
    assert!(!scratch.has("crates/from-a-page"));
}

#[test]
fn a_contest_is_taken_whole() {
    let scratch = Scratch::new();
    let listening = Listening::start(&scratch, &["new", "round", "--listen"]);
    for (title, id) in
        [("A. One", "this"), ("Stranger", "that"), ("B. Two", "this"), ("B. Two", "this")]
    {
        assert!(!scratch.has("crates/round-a-one"));
        let mut task = task(title);
        task["batch"] = json!({ "id": id, "size": 3 });
        assert_eq!(listening.post(EXTENSION, &task.to_string()), "200");
    }
    listening.finish().expect(
        0,
        &["Added round-a-one,", "Added round-b-two,", "Added round-b-two-2,", "ignored Stranger"],
    );
}
