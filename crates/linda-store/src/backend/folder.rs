//! A local folder, which may be in a git work tree.
//!
//! Every access goes through a `cap_std` handle, which cannot leave the folder whatever the path or the links on the
//! way. On top of that no link is followed at all, since one could lead into `.git`.

use std::io::{self, ErrorKind, Read as _, Write as _};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use async_trait::async_trait;
use cap_std::fs::{Dir, OpenOptions};
use linda_vfs::{Code, Entry, EntryKind, VfsError, VfsPath, VfsResult};
use tokio::task::block_in_place;

use super::rules::{self, Found, Move, Write};
use super::{Backend, Git, Stat, marked_name, parents, with_slash};
use crate::caller::Namespace;
use crate::limits;
use crate::search::Scan;

/// Starts the names of files that are being written or removed.
const TEMPORARY: &str = ".linda-store-";
const NAME_BYTES: usize = 255;

pub struct Folder {
    root: Dir,
    location: PathBuf,
    git: Option<Git>,
    /// Writers of this process queue here, and so leave the threads free.
    writer: tokio::sync::Mutex<()>,
}

impl Folder {
    pub fn open(location: &Path, git: Option<Git>) -> io::Result<Self> {
        let root = Dir::open_ambient_dir(location, cap_std::ambient_authority())?;
        Ok(Self { root, location: location.into(), git, writer: tokio::sync::Mutex::default() })
    }

    /// One change at a time, among all servers of this folder.
    async fn change<T>(&self, work: impl FnOnce() -> VfsResult<T>) -> VfsResult<T> {
        let _turn = self.writer.lock().await;
        block_in_place(|| {
            let lock = std::fs::File::open(&self.location).and_then(|folder| folder.lock().map(|()| folder));
            let _lock = lock.map_err(failure(&VfsPath::root()))?;
            work()
        })
    }

    fn find(&self, path: &VfsPath) -> VfsResult<Found> {
        if path.segments().any(is_reserved) {
            return Err(Code::Denied.with(format!("The names .git and {TEMPORARY}* are reserved")).at(path));
        }
        if path.segments().any(|name| name.len() > NAME_BYTES) {
            return Err(Code::Invalid.with(format!("A name in a folder has at most {NAME_BYTES} bytes")).at(path));
        }
        let mut found = Found::Dir;
        for place in parents(path).iter().chain([path]).skip(1) {
            if found != Found::Dir {
                return Ok(Found::UnderFile);
            }
            found = match self.root.symlink_metadata(relative(place)) {
                Ok(facts) if facts.is_dir() => Found::Dir,
                Ok(facts) if facts.is_file() => Found::File { bytes: facts.len() },
                Ok(_) => return Err(Code::Denied.with("Links and special files are not opened").at(place)),
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Found::Nothing),
                Err(error) => return Err(failure(path)(error)),
            };
        }
        Ok(found)
    }

    fn bytes(&self, path: &VfsPath) -> VfsResult<Vec<u8>> {
        let mut bytes = Vec::new();
        let file = self.root.open(relative(path)).map_err(failure(path))?;
        file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failure(path))?;
        Found::File { bytes: bytes.len() as u64 }.allow_read(path).map(|()| bytes)
    }

    /// Leaves out what no path could reach.
    fn entries(&self, directory: &VfsPath) -> VfsResult<Vec<Entry>> {
        let visible = |entry: cap_std::fs::DirEntry| {
            let name = entry.file_name().into_string().ok();
            let name = name.filter(|name| !is_reserved(name) && !name.contains(|c| c < ' '))?;
            let kind = entry.file_type().ok().filter(|kind| kind.is_dir() || kind.is_file())?;
            Some(Entry { name, kind: if kind.is_dir() { EntryKind::Dir } else { EntryKind::File } })
        };
        let listing = self.root.read_dir(relative(directory)).map_err(failure(directory))?;
        listing.filter_map(|entry| entry.map(visible).transpose()).collect::<Result<_, _>>().map_err(failure(directory))
    }

    fn children(&self, directory: &VfsPath) -> VfsResult<Vec<(VfsPath, EntryKind)>> {
        let mut entries = self.entries(directory)?;
        entries.sort_by_cached_key(marked_name);
        let prefix = with_slash(directory);
        let child = |entry: Entry| Some((VfsPath::parse(&format!("{prefix}{}", entry.name)).ok()?, entry.kind));
        Ok(entries.into_iter().filter_map(child).collect())
    }

    /// Calls `visit` with `path` and all that is below it, and counts them.
    fn count(&self, path: &VfsPath, kind: EntryKind, visit: &impl Fn(&VfsPath) -> VfsResult<()>) -> VfsResult<u64> {
        visit(path)?;
        let children = if kind == EntryKind::Dir { self.children(path)? } else { Vec::new() };
        children.iter().try_fold(1, |sum, (child, kind)| Ok(sum + self.count(child, *kind, visit)?))
    }

    /// Passes over what cannot be read, or is not text.
    fn walk(&self, directory: &VfsPath, scan: &mut Scan) -> VfsResult<ControlFlow<()>> {
        for (path, kind) in self.children(directory).unwrap_or_default() {
            let flow = match kind {
                EntryKind::Dir if scan.wants_below(&path)? => self.walk(&path, scan)?,
                EntryKind::File if !scan.needs_content() => scan.offer(path.as_str(), "")?,
                EntryKind::File if scan.wants(path.as_str()) => {
                    let text = self.bytes(&path).and_then(|bytes| rules::text(bytes, &path));
                    scan.offer(path.as_str(), &text.unwrap_or_default())?
                }
                _ => ControlFlow::Continue(()),
            };
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Runs the steps of one change and commits it. If anything fails, the steps so far are taken back.
    fn apply(
        &self,
        subject: &str,
        paths: &[&VfsPath],
        work: impl FnOnce(&mut Steps) -> io::Result<()>,
    ) -> VfsResult<()> {
        let mut steps = Steps { root: &self.root, done: Vec::new() };
        let root = VfsPath::root();
        let worked = work(&mut steps).and_then(|()| steps.flush()).map_err(failure(paths.last().unwrap_or(&&root)));
        let outcome = worked.and_then(|()| self.git.as_ref().map_or(Ok(()), |git| git.commit(subject, paths)));
        match &outcome {
            Ok(()) => steps.finish(),
            Err(_) => {
                steps.undo();
                self.git.iter().for_each(|git| git.unstage(paths));
            }
        }
        outcome
    }
}

/// What a change has done so far.
struct Steps<'a> {
    root: &'a Dir,
    done: Vec<Step>,
}

enum Step {
    Created(PathBuf),
    Renamed {
        from: PathBuf,
        to: PathBuf,
    },
    /// What was at `from` is kept at `to` until the change stands.
    SetAside {
        from: PathBuf,
        to: PathBuf,
    },
}

impl Steps<'_> {
    fn make_dirs(&mut self, directories: &[VfsPath]) -> io::Result<()> {
        for directory in directories.iter().map(relative).filter(|directory| !self.root.is_dir(directory)) {
            self.root.create_dir(directory)?;
            self.done.push(Step::Created(directory.into()));
        }
        Ok(())
    }

    /// Readers see the old file or the new one, never a part.
    fn put(&mut self, path: &Path, bytes: &[u8], keeps_old: bool) -> io::Result<()> {
        let old = self.root.metadata(path).ok();
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(ErrorKind::PermissionDenied.into());
        }
        let draft = beside(path);
        let mut file = self.root.open_with(&draft, OpenOptions::new().write(true).create_new(true))?;
        self.done.push(Step::Created(draft.clone()));
        if let Some(old) = &old {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        if old.is_some() && keeps_old {
            let copy = beside(path);
            self.root.copy(path, self.root, &copy)?;
            self.done.push(Step::SetAside { from: path.into(), to: copy });
        }
        self.root.rename(&draft, self.root, path)?;
        self.done.extend(old.is_none().then(|| Step::Created(path.into())));
        Ok(())
    }

    fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        self.root.rename(from, self.root, to)?;
        self.done.push(Step::Renamed { from: from.into(), to: to.into() });
        Ok(())
    }

    /// A directory goes all at once.
    fn remove(&mut self, path: &Path) -> io::Result<()> {
        let hidden = beside(path);
        self.root.rename(path, self.root, &hidden)?;
        self.done.push(Step::SetAside { from: path.into(), to: hidden });
        Ok(())
    }

    /// A new name survives a power cut only once its directory is on disk.
    fn flush(&self) -> io::Result<()> {
        let touched = self.done.iter().flat_map(|step| match step {
            Step::Created(path) => [path, path],
            Step::Renamed { from, to } | Step::SetAside { from, to } => [from, to],
        });
        let directories: std::collections::BTreeSet<&Path> = touched.filter_map(|path| path.parent()).collect();
        directories.into_iter().try_for_each(|directory| self.root.open(Path::new(".").join(directory))?.sync_all())
    }

    fn finish(self) {
        for step in &self.done {
            if let Step::SetAside { to, .. } = step {
                warn_of(self.root.remove_file(to).or_else(|_| self.root.remove_dir_all(to)), to);
            }
        }
    }

    fn undo(self) {
        for step in self.done.iter().rev() {
            match step {
                Step::Created(path) => {
                    warn_of(self.root.remove_dir(path).or_else(|_| self.root.remove_file(path)), path)
                }
                Step::Renamed { from, to } | Step::SetAside { from, to } => {
                    warn_of(self.root.rename(to, self.root, from), to);
                }
            }
        }
    }
}

fn warn_of(outcome: io::Result<()>, path: &Path) {
    if let Some(error) = outcome.err().filter(|error| error.kind() != ErrorKind::NotFound) {
        tracing::warn!("Could not clear {path:?} away: {error}");
    }
}

/// Some filesystems ignore case, trailing dots and invisible characters in names.
fn is_reserved(name: &str) -> bool {
    let is_invisible = |c: &char| matches!(c, '\u{200c}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{206a}'..='\u{206f}' | '\u{feff}');
    let plain: String = name.chars().filter(|c| !is_invisible(c)).map(|c| c.to_ascii_lowercase()).collect();
    plain.trim_end_matches(['.', ' ']) == ".git" || plain.starts_with(TEMPORARY)
}

fn relative(path: &VfsPath) -> &Path {
    Path::new(if path.is_root() { "." } else { path.as_str().trim_start_matches('/') })
}

fn beside(path: &Path) -> PathBuf {
    path.with_file_name(format!("{TEMPORARY}{}", uuid::Uuid::new_v4().simple()))
}

/// Says nothing of where the folder is on this machine.
fn failure(path: &VfsPath) -> impl Fn(io::Error) -> VfsError {
    move |error| match error.kind() {
        ErrorKind::NotFound => Code::NotFound.at(path),
        ErrorKind::NotADirectory => Code::NotDirectory.at(path),
        ErrorKind::IsADirectory => Code::IsDirectory.at(path),
        ErrorKind::PermissionDenied => Code::Denied.with("The folder's permissions do not allow it").at(path),
        ErrorKind::ReadOnlyFilesystem => Code::ReadOnly.at(path),
        ErrorKind::CrossesDevices => Code::CrossMount.with("The two are on different disks").at(path),
        ErrorKind::InvalidFilename => Code::Invalid.with("The path is too long for a folder").at(path),
        _ => Code::Io.with(error.to_string()).at(path),
    }
}

#[async_trait]
impl Backend for Folder {
    async fn read(&self, _: &Namespace, path: &VfsPath) -> VfsResult<String> {
        block_in_place(|| {
            self.find(path)?.allow_read(path)?;
            rules::text(self.bytes(path)?, path)
        })
    }

    async fn stat(&self, _: &Namespace, path: &VfsPath) -> VfsResult<Option<Stat>> {
        block_in_place(|| match self.find(path)? {
            Found::File { bytes } => Ok(Some(Stat::File { bytes })),
            Found::Dir => Ok(Some(Stat::Dir { children: self.entries(path)?.len() as u64 })),
            Found::Nothing | Found::UnderFile => Ok(None),
        })
    }

    async fn ls(&self, _: &Namespace, path: &VfsPath) -> VfsResult<Vec<Entry>> {
        block_in_place(|| self.find(path)?.allow_ls(path).and_then(|()| self.entries(path)))
    }

    async fn write(&self, _: &Namespace, write: &Write<'_>) -> VfsResult<()> {
        self.change(|| {
            let path = &write.path;
            let found = self.find(path)?;
            write.allow(found)?;
            let needs_old = found != Found::Nothing && (write.appends() || write.if_version.is_some());
            let old = needs_old.then(|| self.bytes(path)).transpose()?;
            write.allow_over(old.as_deref())?;
            self.apply(if write.appends() { "Append to" } else { "Write" }, &[path], |steps| {
                steps.make_dirs(&parents(path))?;
                steps.put(relative(path), &write.applied_to(old.as_deref()), self.git.is_some())
            })
        })
        .await
    }

    async fn mkdir(&self, _: &Namespace, path: &VfsPath) -> VfsResult<bool> {
        self.change(|| {
            let existed = self.find(path)?.allow_mkdir(path)?;
            // Git has no record of a directory, so there is no path to commit.
            self.apply("", &[], |steps| steps.make_dirs(&[parents(path), vec![path.clone()]].concat()))?;
            Ok(existed)
        })
        .await
    }

    async fn rm(&self, _: &Namespace, path: &VfsPath) -> VfsResult<u64> {
        self.change(|| {
            let count = self.count(path, self.find(path)?.existing(path)?, &|_| Ok(()))?;
            self.apply("Remove", &[path], |steps| steps.remove(relative(path))).map(|()| count)
        })
        .await
    }

    async fn mv(&self, _: &Namespace, step: &Move) -> VfsResult<()> {
        self.change(|| {
            let Move { from, to, .. } = step;
            let source = self.find(from)?;
            step.allow(source, self.find(to)?)?;
            self.count(from, source.existing(from)?, &|path| step.carry(path.as_str()).map(drop))?;
            self.apply("Move", &[from, to], |steps| {
                steps.make_dirs(&parents(to))?;
                steps.rename(relative(from), relative(to))
            })
        })
        .await
    }

    async fn scan(&self, _: &Namespace, scan: &mut Scan<'_>) -> VfsResult<()> {
        let directory = scan.directory().clone();
        block_in_place(|| match self.find(&directory) {
            Ok(Found::Dir) => self.walk(&directory, scan).map(drop),
            _ => Ok(()),
        })
    }

    fn guarantees(&self) -> &'static str {
        match self.git {
            Some(_) => {
                "Every change is atomic, and is a git commit unless git ignores the path. Other programs may change \
                 files at any time. Links and `.git` are hidden, and only UTF-8 text can be read."
            }
            None => {
                "Every change is atomic. Other programs may change files at any time. Links are hidden, and only \
                 UTF-8 text can be read."
            }
        }
    }
}
