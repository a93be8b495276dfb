//! The mounts that are not the page.

mod handler;
mod memory;
mod root;
mod snapshot;
pub(crate) mod views;

pub(crate) use handler::{HandlerMount, OwnerCode, ValueMount};
pub(crate) use memory::MemoryMount;
pub(crate) use root::RootMount;
pub(crate) use snapshot::{Files, SnapshotMount};
