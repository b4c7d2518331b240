//! `watch`: a live round, in which tasks arrive from the browser and each save is judged and bundled.
//!
//! | Folder | Its job |
//! |---|---|
//! | `state/` | One value holds the whole round. One function takes an event, and says what is to be done. |
//! | `edge/` | Does it: hears of saves, tasks and keys, starts jobs, and touches the disk. |
//! | `view/` | Shows that value, as a board, as plain lines or as JSON. |

pub mod command;
mod edge;
mod state;
mod view;
