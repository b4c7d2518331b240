//! A live round, against the real binary. Each step waits for a line, and none for a time.
#![cfg(target_os = "linux")]

use crate::import::task;
use crate::scratch::{Scratch, eventually};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

struct Watching {
    xtask: Child,
    lines: Receiver<Value>,
    port: u16,
}

impl Watching {
    fn start(scratch: &Scratch) -> Self {
        let mut command = scratch.command(&["watch", "--format", "json"]);
        let mut xtask = command.stdout(Stdio::piped()).process_group(0).spawn().unwrap();
        let (stdout, (sender, lines)) =
            (BufReader::new(xtask.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            stdout
                .lines()
                .try_for_each(|line| sender.send(serde_json::from_str(&line.unwrap()).unwrap()))
        });
        let mut watching = Self { xtask, lines, port: 0 };
        watching.port =
            watching.until(json!({ "kind": "listening" }))["port"].as_u64().unwrap() as u16;
        watching
    }

    /// The next line that has these fields.
    #[track_caller]
    fn until(&self, wanted: Value) -> Value {
        loop {
            let line = self
                .lines
                .recv_timeout(Duration::from_secs(200))
                .unwrap_or_else(|_| panic!("no {wanted}"));
            if wanted.as_object().unwrap().iter().all(|(key, value)| line[key] == *value) {
                return line;
            }
        }
    }

    fn post(&self, label: &str) {
        let mut task = task(&format!("{label}. Twice"));
        task["url"] = format!("https://codeforces.com/contest/2000/problem/{label}").into();
        task["tests"] =
            json!([{ "input": "1\n", "output": "2\n" }, { "input": "3\n", "output": "6\n" }]);
        task["batch"] = json!({ "id": "never complete", "size": 9 });
        let (mut stream, body) =
            (std::net::TcpStream::connect(("127.0.0.1", self.port)).unwrap(), task.to_string());
        write!(stream, "POST / HTTP/1.1\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        stream.read_exact(&mut [0; 12]).unwrap();
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        _ = self.xtask.kill().and_then(|()| self.xtask.wait());
    }
}

/// By renaming, as many editors do.
fn save(scratch: &Scratch, problem: &str, answer: &str) {
    let source = format!(
        "fn main() {{ let n: u8 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap(); println!(\"{{}}\", {answer}) }}"
    );
    let folder = scratch.root.join(format!("crates/{problem}/src"));
    std::fs::write(folder.join(".main.rs.tmp"), source).unwrap();
    std::fs::rename(folder.join(".main.rs.tmp"), folder.join("main.rs")).unwrap();
}

#[test]
fn a_round_is_played() {
    let scratch = Scratch::new();
    let mut watching = Watching::start(&scratch);
    for label in ["A", "A", "B"] {
        watching.post(label);
    }
    let added = [(); 2].map(|()| watching.until(json!({ "kind": "added" }))["problem"].clone());
    assert_eq!(added, ["cf2000-a", "cf2000-b"]);

    save(&scratch, "cf2000-a", "n + 1");
    for build in ["quick", "judge"] {
        watching.until(json!({ "build": build, "case": "sample-2", "verdict": "WA" }));
    }
    save(&scratch, "cf2000-a", "2 * n");
    assert_eq!(watching.until(json!({ "build": "quick" }))["case"], "sample-2");
    let bundle = watching.until(json!({ "kind": "bundle", "problem": "cf2000-a" }));
    let path = bundle["path"].as_str().unwrap();
    assert!(path.ends_with("target/submit/cf2000-a.rs") && scratch.read(path).contains("2 * n"));

    let started = scratch.root.join("started");
    let endless = format!(
        "{{ std::fs::write({started:?}, std::process::id().to_string()).unwrap(); std::thread::park(); n }}"
    );
    let await_solver = || {
        eventually("the solver starts", || {
            scratch.has("started") && !scratch.read("started").is_empty()
        });
        format!("/proc/{}", scratch.read("started"))
    };
    save(&scratch, "cf2000-a", &endless);
    let solver = await_solver();
    assert!(!scratch.has(path));
    save(&scratch, "cf2000-b", "n + n");
    watching.until(json!({ "kind": "bundle", "problem": "cf2000-b" }));
    assert!(!scratch.has(&solver));

    std::fs::remove_file(&started).unwrap();
    let solver = await_solver();
    Command::new("sh")
        .args(["-c", &format!("kill -s INT -- -{}", watching.xtask.id())])
        .status()
        .unwrap();
    assert_eq!(watching.xtask.wait().unwrap().code(), None);
    eventually("all is cleaned up", || !scratch.has(&solver) && scratch.temporary_files() == 0);
}

#[test]
fn a_library_or_a_case_is_a_save_too_and_a_broken_manifest_is_survived() {
    let scratch = Scratch::new();
    scratch.library("heeded_lib", "", "pub const N: u8 = 1;");
    scratch
        .problem("heeded", "", "println!(\"{}\", heeded_lib::N)")
        .case("heeded/a", "", "2")
        .depend("heeded", "heeded_lib", "");
    let watching = Watching::start(&scratch);
    scratch.edit("crates/heeded_lib/src/lib.rs", "1", "2");
    watching.until(json!({ "kind": "bundle" }));
    scratch.edit("crates/heeded/Cargo.toml", "[dependencies]", "[dependencies");
    eventually("the bundle goes", || !scratch.has("target/submit/heeded.rs"));
    scratch.write("fixtures/heeded/a.ans", "3").edit(
        "crates/heeded/Cargo.toml",
        "[dependencies\n",
        "[dependencies]\n",
    );
    watching.until(json!({ "build": "judge", "verdict": "WA" }));
}
