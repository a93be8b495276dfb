//! The embedded database. Processes on one machine may share its file.

use std::fs::{DirBuilder, OpenOptions};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use async_trait::async_trait;
use linda_vfs::{Code, Entry, VfsError, VfsPath, VfsResult};
use rusqlite::types::FromSql;
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, TransactionBehavior, params};
use tokio::task::block_in_place;

use super::rules::{Found, Move, Write};
use super::{Backend, DATABASE_GUARANTEES, Database, Stat, bounds_below, parents};
use crate::caller::Namespace;
use crate::search::Scan;
use crate::settings::variable;
use crate::{Fatal, limits};

const FORMAT: i64 = 1;
const IDLE_CONNECTIONS: usize = 4;

/// A directory's `bytes` is null. `content` comes last, so that the other columns are read without it.
const SCHEMA: &str = "
    CREATE TABLE vfs_sessions (
        id TEXT PRIMARY KEY,
        is_persistent INTEGER NOT NULL,
        created_at INTEGER NOT NULL DEFAULT (unixepoch())
    ) STRICT;
    CREATE TABLE vfs_nodes (
        session_id TEXT NOT NULL REFERENCES vfs_sessions ON DELETE CASCADE,
        path TEXT NOT NULL,
        parent TEXT NOT NULL,
        bytes INTEGER,
        updated_at INTEGER NOT NULL DEFAULT (unixepoch()),
        content TEXT,
        UNIQUE (session_id, path)
    ) STRICT;
    CREATE INDEX vfs_nodes_by_parent ON vfs_nodes (session_id, parent);";

pub struct Sqlite {
    file: PathBuf,
    idle: Mutex<Vec<Connection>>,
    /// Writers of this process queue here, since SQLite makes them poll.
    writer: tokio::sync::Mutex<()>,
}

pub fn default_file() -> Result<PathBuf, Fatal> {
    let data =
        variable("XDG_DATA_HOME").map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(".local/share")));
    Ok(data.ok_or("There is no home folder to keep the files in. Set DATABASE_URL.")?.join("linda-store/store.db"))
}

impl Sqlite {
    pub fn open(file: PathBuf) -> Result<Self, Fatal> {
        let file = std::path::absolute(file).map_err(|_| "DATABASE_URL names no file. Write sqlite:PATH.")?;
        let database = Self { file, idle: Mutex::default(), writer: tokio::sync::Mutex::default() };
        let file = database.file.display();
        database.prepare().map_err(|error| format!("Cannot open {file}: {error}. DATABASE_URL can name another."))?;
        tracing::info!("Keeping files in the SQLite database {file}");
        Ok(database)
    }

    fn prepare(&self) -> Result<(), Fatal> {
        if !self.file.exists() {
            DirBuilder::new().recursive(true).mode(0o700).create(self.file.parent().unwrap_or(&self.file))?;
            OpenOptions::new().append(true).create(true).mode(0o600).open(&self.file)?;
        }
        let mut connection = self.connect()?;
        let setup = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        match setup.pragma_query_value(None, "user_version", |row| row.get(0))? {
            0 => setup.execute_batch(&format!("{SCHEMA} PRAGMA user_version = {FORMAT};"))?,
            FORMAT => {}
            _ => return Err("another program, or a newer linda-store, wrote it".into()),
        }
        setup.commit()?;
        // When processes start together, this one statement can fail as busy without waiting.
        let deadline = std::time::Instant::now() + limits::CALL_TIME;
        while let Err(error) = connection.pragma_update(None, "journal_mode", "WAL") {
            if !is_busy(&error) || std::time::Instant::now() > deadline {
                return Err(error.into());
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        self.release(connection);
        Ok(())
    }

    fn connect(&self) -> rusqlite::Result<Connection> {
        let connection = Connection::open(&self.file)?;
        connection.busy_timeout(limits::CALL_TIME)?;
        connection.set_prepared_statement_cache_capacity(32);
        connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;")?;
        Ok(connection)
    }

    fn release(&self, connection: Connection) {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        if idle.len() < IDLE_CONNECTIONS {
            idle.push(connection);
        }
    }

    fn transaction<T>(&self, kind: TransactionBehavior, work: impl FnOnce(Sql) -> VfsResult<T>) -> VfsResult<T> {
        block_in_place(|| {
            let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
            let mut connection = idle.map_or_else(|| self.connect(), Ok).map_err(failure)?;
            let outcome = connection.transaction_with_behavior(kind).map_err(failure).and_then(|transaction| {
                let value = work(Sql(&transaction))?;
                transaction.commit().map_err(failure)?;
                Ok(value)
            });
            self.release(connection);
            outcome
        })
    }

    async fn change<T>(&self, space: &Namespace, work: impl FnOnce(Tree) -> VfsResult<T>) -> VfsResult<T> {
        let _turn = self.writer.lock().await;
        self.transaction(TransactionBehavior::Immediate, |sql| {
            if !sql.opens(space)? {
                let is_store = space.persistent().unwrap_or(false);
                sql.run("INSERT INTO vfs_sessions (id, is_persistent) VALUES (?, ?)", (space.id(), is_store))?;
                sql.run("INSERT INTO vfs_nodes (session_id, path, parent) VALUES (?, '/', '')", [space.id()])?;
            }
            work(Tree { sql, id: space.id() })
        })
    }

    async fn look<T>(&self, space: &Namespace, mut work: impl FnMut(Tree) -> VfsResult<T>) -> VfsResult<T> {
        loop {
            let if_open = |sql: Sql| sql.opens(space)?.then(|| work(Tree { sql, id: space.id() })).transpose();
            if let Some(value) = self.transaction(TransactionBehavior::Deferred, if_open)? {
                return Ok(value);
            }
            self.change(space, |_| Ok(())).await?;
        }
    }
}

#[derive(Clone, Copy)]
struct Sql<'a>(&'a Connection);

impl Sql<'_> {
    fn run(self, sql: &str, values: impl Params) -> VfsResult<u64> {
        let changed = self.0.prepare_cached(sql).and_then(|mut statement| statement.execute(values));
        changed.map(|rows| rows as u64).map_err(failure)
    }

    fn value<T: FromSql>(self, sql: &str, values: impl Params) -> VfsResult<Option<T>> {
        let mut statement = self.0.prepare_cached(sql).map_err(failure)?;
        statement.query_row(values, |row| row.get(0)).optional().map_err(failure)
    }

    fn rows<T>(
        self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> VfsResult<Vec<T>> {
        self.0.prepare_cached(sql).and_then(|mut rows| rows.query_map(values, read)?.collect()).map_err(failure)
    }

    /// Whether the namespace exists.
    fn opens(self, space: &Namespace) -> VfsResult<bool> {
        let is_persistent = self.value("SELECT is_persistent FROM vfs_sessions WHERE id = ?", [space.id()])?;
        is_persistent.map_or(Ok(false), |is_persistent| space.admit(is_persistent).map(|()| true))
    }
}

/// One namespace, inside a transaction.
struct Tree<'a> {
    sql: Sql<'a>,
    id: &'a str,
}

impl Tree<'_> {
    fn find(&self, path: &VfsPath) -> VfsResult<Found> {
        for (depth, place) in path.ancestors().enumerate() {
            let sql = "SELECT bytes FROM vfs_nodes WHERE session_id = ? AND path = ?";
            let Some(bytes) = self.sql.value::<Option<i64>>(sql, [self.id, place.as_str()])? else { continue };
            return Ok(match (depth, bytes) {
                (0, Some(bytes)) => Found::File { bytes: bytes.unsigned_abs() },
                (0, None) => Found::Dir,
                (_, Some(_)) => Found::UnderFile,
                (_, None) => Found::Nothing,
            });
        }
        Ok(Found::Nothing)
    }

    fn content(&self, path: &VfsPath) -> VfsResult<Option<String>> {
        self.sql.value("SELECT content FROM vfs_nodes WHERE session_id = ? AND path = ?", [self.id, path.as_str()])
    }

    fn make_dirs(&self, directories: &[VfsPath]) -> VfsResult<()> {
        let sql = "INSERT INTO vfs_nodes (session_id, path, parent) VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
        let make = |path: &VfsPath| self.sql.run(sql, [self.id, path.as_str(), parent_of(path.as_str())]).map(drop);
        directories.iter().filter(|path| !path.is_root()).try_for_each(make)
    }
}

fn parent_of(path: &str) -> &str {
    path.rsplit_once('/').map(|(parent, _)| parent).filter(|parent| !parent.is_empty()).unwrap_or("/")
}

#[async_trait]
impl Backend for Sqlite {
    async fn read(&self, space: &Namespace, path: &VfsPath) -> VfsResult<String> {
        self.look(space, |tree| {
            tree.find(path)?.allow_read(path)?;
            Ok(tree.content(path)?.unwrap_or_default())
        })
        .await
    }

    async fn stat(&self, space: &Namespace, path: &VfsPath) -> VfsResult<Option<Stat>> {
        self.look(space, |tree| match tree.find(path)? {
            Found::File { bytes } => Ok(Some(Stat::File { bytes })),
            Found::Dir => {
                let sql = "SELECT count(*) FROM vfs_nodes WHERE session_id = ? AND parent = ?";
                let children = tree.sql.value::<i64>(sql, [tree.id, path.as_str()])?;
                Ok(children.map(|children| Stat::Dir { children: children.unsigned_abs() }))
            }
            Found::Nothing | Found::UnderFile => Ok(None),
        })
        .await
    }

    async fn ls(&self, space: &Namespace, path: &VfsPath) -> VfsResult<Vec<Entry>> {
        self.look(space, |tree| {
            tree.find(path)?.allow_ls(path)?;
            let sql = "SELECT path, bytes IS NULL FROM vfs_nodes WHERE session_id = ? AND parent = ?";
            tree.sql.rows(sql, [tree.id, path.as_str()], |row| {
                let name = row.get_ref(0)?.as_str()?.rsplit('/').next().unwrap_or_default();
                Ok(if row.get(1)? { Entry::dir(name) } else { Entry::file(name) })
            })
        })
        .await
    }

    async fn write(&self, space: &Namespace, write: &Write<'_>) -> VfsResult<()> {
        self.change(space, |tree| {
            let found = tree.find(&write.path)?;
            write.allow(found)?;
            if write.if_version.is_some() {
                write.allow_over(tree.content(&write.path)?.as_deref().map(str::as_bytes))?;
            }
            if found == Found::Nothing {
                tree.make_dirs(&parents(&write.path))?;
            }
            let sql = "
                INSERT INTO vfs_nodes (session_id, path, parent, bytes, content) VALUES (?1, ?2, ?3, octet_length(?4), ?4)
                ON CONFLICT DO UPDATE SET
                    bytes = iif(?5, bytes, 0) + excluded.bytes,
                    content = iif(?5, content || ?4, ?4),
                    updated_at = unixepoch()";
            let path = write.path.as_str();
            tree.sql.run(sql, params![tree.id, path, parent_of(path), write.content, write.appends()]).map(drop)
        })
        .await
    }

    async fn mkdir(&self, space: &Namespace, path: &VfsPath) -> VfsResult<bool> {
        self.change(space, |tree| {
            let existed = tree.find(path)?.allow_mkdir(path)?;
            tree.make_dirs(&path.ancestors().collect::<Vec<_>>())?;
            Ok(existed)
        })
        .await
    }

    async fn rm(&self, space: &Namespace, path: &VfsPath) -> VfsResult<u64> {
        self.change(space, |tree| {
            tree.find(path)?.existing(path)?;
            let (low, high) = bounds_below(path);
            let below = "DELETE FROM vfs_nodes WHERE session_id = ? AND path > ? AND path < ?";
            let itself = "DELETE FROM vfs_nodes WHERE session_id = ? AND path = ?";
            Ok(tree.sql.run(below, [tree.id, &low, &high])? + tree.sql.run(itself, [tree.id, path.as_str()])?)
        })
        .await
    }

    async fn mv(&self, space: &Namespace, step: &Move) -> VfsResult<()> {
        self.change(space, |tree| {
            step.allow(tree.find(&step.from)?, tree.find(&step.to)?)?;
            tree.make_dirs(&parents(&step.to))?;
            let (low, high) = bounds_below(&step.from);
            let sql = "SELECT path FROM vfs_nodes WHERE session_id = ? AND path > ? AND path < ?";
            let below: Vec<String> = tree.sql.rows(sql, [tree.id, &low, &high], |row| row.get(0))?;
            for old in below.iter().map(String::as_str).chain([step.from.as_str()]) {
                let new = step.carry(old)?;
                let sql = "UPDATE vfs_nodes SET path = ?, parent = ?, updated_at = unixepoch()
                           WHERE session_id = ? AND path = ?";
                tree.sql.run(sql, [&new, parent_of(&new), tree.id, old])?;
            }
            Ok(())
        })
        .await
    }

    async fn scan(&self, space: &Namespace, scan: &mut Scan<'_>) -> VfsResult<()> {
        self.look(space, |tree| {
            let (low, high) = bounds_below(scan.directory());
            let sql = "SELECT path, iif(?, content, '') FROM vfs_nodes
                       WHERE session_id = ? AND path >= ? AND path < ? AND bytes IS NOT NULL ORDER BY path";
            let mut statement = tree.sql.0.prepare_cached(sql).map_err(failure)?;
            let values = params![scan.needs_content(), tree.id, scan.first_path(&low), high];
            let mut rows = statement.query(values).map_err(failure)?;
            while let Some(row) = rows.next().map_err(failure)? {
                let column = |index| row.get_ref(index).and_then(|value| Ok(value.as_str()?)).map_err(failure);
                if scan.offer(column(0)?, column(1)?)?.is_break() {
                    break;
                }
            }
            Ok(())
        })
        .await
    }

    fn guarantees(&self) -> &'static str {
        DATABASE_GUARANTEES
    }
}

#[async_trait]
impl Database for Sqlite {
    async fn stores(&self, _asker: &Namespace) -> VfsResult<Vec<String>> {
        self.transaction(TransactionBehavior::Deferred, |sql| {
            sql.rows("SELECT id FROM vfs_sessions WHERE is_persistent", [], |row| row.get(0))
        })
    }

    async fn expire_sessions(&self, idle: Duration, dry_run: bool) -> Result<u64, Fatal> {
        const EXPIRED: &str = "FROM vfs_sessions WHERE NOT is_persistent AND created_at <= unixepoch() - ?1
            AND NOT EXISTS (SELECT 1 FROM vfs_nodes WHERE session_id = id AND updated_at > unixepoch() - ?1)";
        let seconds = [i64::try_from(idle.as_secs())?];
        Ok(self.transaction(TransactionBehavior::Immediate, |sql| match dry_run {
            true => Ok(sql.value(&format!("SELECT count(*) {EXPIRED}"), seconds)?.map_or(0, i64::unsigned_abs)),
            false => sql.run(&format!("DELETE {EXPIRED}"), seconds),
        })?)
    }

    async fn ping(&self) -> VfsResult<()> {
        let any_row = |sql: Sql| sql.value::<i64>("SELECT 1 FROM vfs_sessions LIMIT 1", []).map(drop);
        self.transaction(TransactionBehavior::Deferred, any_row)
    }
}

fn is_busy(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}

fn failure(error: rusqlite::Error) -> VfsError {
    if is_busy(&error) {
        return Code::TimedOut.with("Another process is holding the SQLite database. Nothing was changed: try again");
    }
    Code::Io.with(format!("The SQLite database failed: {error}"))
}
