//! Where files are kept.

mod folder;
mod git;
mod postgres;
pub mod rules;
mod s3;
mod sqlite;
mod steps;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use linda_vfs::{Entry, EntryKind, VfsPath, VfsResult};

pub use self::folder::Folder;
pub use self::git::Git;
use self::rules::{Move, Write};
pub use self::s3::{Bucket, BucketSettings};
use crate::Fatal;
use crate::caller::Namespace;
use crate::search::Scan;
use crate::settings::DatabaseSettings;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stat {
    File { bytes: u64 },
    Dir { children: u64 },
}

/// Paths are relative to the mount, and only `read`, `stat` and `ls` are given its root. A change is durable before its
/// call returns. Only a database has namespaces: the others show everyone the same files.
#[async_trait]
pub trait Backend: Send + Sync {
    async fn read(&self, space: &Namespace, path: &VfsPath) -> VfsResult<String>;

    async fn stat(&self, space: &Namespace, path: &VfsPath) -> VfsResult<Option<Stat>>;

    /// In any order.
    async fn ls(&self, space: &Namespace, path: &VfsPath) -> VfsResult<Vec<Entry>>;

    async fn write(&self, space: &Namespace, write: &Write<'_>) -> VfsResult<()>;

    /// Whether it was there already.
    async fn mkdir(&self, space: &Namespace, path: &VfsPath) -> VfsResult<bool>;

    /// How many files and directories went.
    async fn rm(&self, space: &Namespace, path: &VfsPath) -> VfsResult<u64>;

    async fn mv(&self, space: &Namespace, step: &Move) -> VfsResult<()>;

    /// Offers files to `scan` in the byte order of their paths, until it has enough.
    async fn scan(&self, space: &Namespace, scan: &mut Scan<'_>) -> VfsResult<()>;

    /// What an agent can rely on here, for `/VFS.md`.
    fn guarantees(&self) -> &'static str;
}

#[async_trait]
pub trait Database: Backend {
    /// The names of all stores, in any order.
    async fn stores(&self, asker: &Namespace) -> VfsResult<Vec<String>>;

    /// Deletes the sessions in which nothing was written for that long, and counts them.
    async fn expire_sessions(&self, idle: Duration, dry_run: bool) -> Result<u64, Fatal>;

    async fn ping(&self) -> VfsResult<()>;
}

const DATABASE_GUARANTEES: &str = "Every change is atomic, and everyone who shares it sees it at once.";

pub async fn open_database(settings: &DatabaseSettings) -> Result<Arc<dyn Database>, Fatal> {
    let Some(url) = settings.url.as_deref().map(str::trim) else {
        return Ok(Arc::new(sqlite::Sqlite::open(sqlite::default_file()?)?));
    };
    Ok(match url.strip_prefix("sqlite://").or_else(|| url.strip_prefix("sqlite:")) {
        Some(file) => Arc::new(sqlite::Sqlite::open(file.into())?),
        None => Arc::new(postgres::Postgres::open(url, settings).await?),
    })
}

/// What the paths below `directory` start with.
fn with_slash(directory: &VfsPath) -> String {
    format!("{}/", directory.as_str().trim_end_matches('/'))
}

/// In byte order, the paths below `directory` lie strictly between these two: `0` follows `/`.
fn bounds_below(directory: &VfsPath) -> (String, String) {
    (with_slash(directory), format!("{}0", directory.as_str().trim_end_matches('/')))
}

/// The directories that lead to `path`, from the root down.
fn parents(path: &VfsPath) -> Vec<VfsPath> {
    let mut parents: Vec<VfsPath> = path.ancestors().skip(1).collect();
    parents.reverse();
    parents
}

/// With a slash after a directory's. These sort as the paths in and below a listing do.
pub fn marked_name(entry: &Entry) -> String {
    format!("{}{}", entry.name, if entry.kind == EntryKind::Dir { "/" } else { "" })
}
