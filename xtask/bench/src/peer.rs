//! The programs that ours are timed against. Their sources are in `peers/`.

use crate::repository::{Repository, stdout_of};
use anyhow::Result;
use sandbox::Executable;
use std::process::Command;

const PROCONIO: &str = "proconio = { version = '0.6', features = ['derive'] }";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Peer {
    /// `wc -l`, for the cost of merely reading the input.
    Wc,
    /// A contestant's fast C++ reader, which checks nothing.
    UncheckedCpp,
    /// io-util's own method in C++, with no checks.
    VectorCpp,
    CppCin,
    /// proconio with every trick for speed.
    Proconio,
    /// Our program with the macros, in proconio's `input!` and `#[fastout]`.
    ProconioTwin,
    /// Rust's standard library, as it is commonly used.
    IdiomaticRust,
}

impl Peer {
    /// Builds it for a dataset of this name, which our `program` of that name reads.
    pub fn build(
        self,
        repository: &Repository,
        program: &str,
        dataset: &str,
    ) -> Result<Executable> {
        let executable = match self {
            Self::Wc => {
                // There is nothing to build, but it may not be installed.
                stdout_of(Command::new("wc").arg(repository.root.join("Cargo.toml")))?;
                return Ok(Executable::new("wc").arg("-l"));
            }
            Self::UncheckedCpp => repository.cpp_peer("unchecked")?,
            Self::VectorCpp => repository.cpp_peer("vector")?,
            Self::CppCin => repository.cpp_peer("cin")?,
            Self::Proconio => repository.rust_peer("proconio", PROCONIO)?,
            Self::ProconioTwin => repository.rust_peer(&format!("{program}-proconio"), PROCONIO)?,
            Self::IdiomaticRust => repository.rust_peer("idiomatic", "")?,
        };
        // Most sources serve several datasets, and are told which one this is.
        Ok(executable.args([program, dataset]))
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Wc => "wc -l",
            Self::UncheckedCpp => "unchecked C++",
            Self::VectorCpp => "unchecked AVX2 C++",
            Self::CppCin => "C++ cin",
            Self::Proconio => "proconio",
            Self::ProconioTwin => "proconio with fastout",
            Self::IdiomaticRust => "idiomatic Rust",
        }
    }
}
