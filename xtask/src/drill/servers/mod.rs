//! Servers that a drill starts for itself, in arrangements that `zaseki up` does not offer.

pub mod cassandra;
pub mod certificates;
pub mod faketime;
pub mod installation;
pub mod lb;
pub mod mailpit;
pub mod network;
pub mod postgres;
mod process;
pub mod valkey;

pub use process::{Process, free_port, output_of};
