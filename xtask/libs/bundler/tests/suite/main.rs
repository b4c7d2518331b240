//! The bundler as a whole, on small workspaces that cargo and rustc really compile.
//!
//! Each bundle costs four runs of the compiler, so one test carries many cases. What needs no
//! compiler is tested from text to text, beside each pass.

mod workspace;

mod build_scripts;
mod caching;
mod flags;
mod frozen;
mod generated;
mod io_util;
mod meaning;
#[cfg(unix)]
mod odd_compilers;
mod other_crates;
mod procedural_macros;
mod proof;
mod rare_code;
