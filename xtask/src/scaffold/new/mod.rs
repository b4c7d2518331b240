//! `new`: a problem's crate and its fixture folder, empty or imported.

pub mod browser;
pub mod command;
pub mod create;
pub mod live;
pub mod problems;
pub mod resend;
pub mod round;
pub mod task;
