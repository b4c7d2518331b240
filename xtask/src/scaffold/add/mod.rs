//! `add`: a case or another program, for a problem that exists.

pub mod case;
pub mod command;
pub mod program;
pub mod setting;
