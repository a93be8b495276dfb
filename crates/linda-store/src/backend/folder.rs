//! A local folder, which may be in a git work tree.
//!
//! Every access goes through a `cap_std` handle, which cannot leave the folder whatever the path or the links on the
//! way. On top of that no link is followed at all, since one could lead into `.git`.

use std::io::{self, ErrorKind, Read as _};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use async_trait::async_trait;
use cap_std::fs::Dir;
use linda_vfs::{Code, Entry, EntryKind, VfsError, VfsPath, VfsResult};
use tokio::task::block_in_place;

use super::rules::{self, Found, Move, Write};
use super::steps::{Steps, TEMPORARY};
use super::{Backend, Git, Stat, marked_name, parents, with_slash};
use crate::caller::Namespace;
use crate::limits;
use crate::search::Scan;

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
        let mut steps = Steps::new(&self.root);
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

/// Some filesystems ignore case, trailing dots and invisible characters in names.
fn is_reserved(name: &str) -> bool {
    let is_invisible = |c: &char| matches!(c, '\u{200c}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{206a}'..='\u{206f}' | '\u{feff}');
    let plain: String = name.chars().filter(|c| !is_invisible(c)).map(|c| c.to_ascii_lowercase()).collect();
    plain.trim_end_matches(['.', ' ']) == ".git" || plain.starts_with(TEMPORARY)
}

fn relative(path: &VfsPath) -> &Path {
    Path::new(if path.is_root() { "." } else { path.as_str().trim_start_matches('/') })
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
                steps.make_dirs(parents(path).iter().map(relative))?;
                steps.put(relative(path), &write.applied_to(old.as_deref()), self.git.is_some())
            })
        })
        .await
    }

    async fn mkdir(&self, _: &Namespace, path: &VfsPath) -> VfsResult<bool> {
        self.change(|| {
            let existed = self.find(path)?.allow_mkdir(path)?;
            // Git has no record of a directory, so there is no path to commit.
            self.apply("", &[], |steps| steps.make_dirs(parents(path).iter().chain([path]).map(relative)))?;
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
                steps.make_dirs(parents(to).iter().map(relative))?;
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
