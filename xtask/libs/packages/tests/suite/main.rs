//! The readers, from a folder that is written out of text to a text that describes the result.

mod describe;
mod folder;

mod cargo_compete;
mod companion;
mod copied_packages;
mod damage;
mod fixtures;
mod google;
mod kattis;
mod kattis_features;
mod library_checker;
mod listen;
mod naming_schemes;
mod polygon;
mod programs;
mod rounds;
mod settings;
mod tolerances;
#[cfg(unix)]
mod unreadable;
mod validator_args;
mod zips;
