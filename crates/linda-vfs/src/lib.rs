//! The parts of a virtual filesystem that need no I/O: paths, errors, globs, line matching, the mount table and
//! `VFS.md`. Everything here is synchronous.

mod doc;
mod entry;
mod error;
mod glob;
pub mod lines;
mod memory;
mod path;
mod table;

pub use doc::{DOC_NAME, FrontMatter};
pub use entry::{Entry, EntryKind, WriteMode};
pub use error::{Code, VfsError, VfsResult};
pub use glob::{Glob, Segment, Token};
pub use memory::MemoryTree;
pub use path::{MAX_PATH_CHARS, MAX_SEGMENTS, VfsPath};
pub use table::MountTable;
