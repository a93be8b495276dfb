//! The mounts that are not the page.

mod handler;
mod memory;
mod owner;
mod root;
mod snapshot;
mod value;
pub(crate) mod views;

pub(crate) use handler::HandlerMount;
pub(crate) use memory::MemoryMount;
pub(crate) use owner::OwnerCode;
pub(crate) use root::RootMount;
pub(crate) use snapshot::{Files, SnapshotMount};
pub(crate) use value::ValueMount;
