//! The steps of one change to a folder, which can be taken back until it is finished.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind, Write as _};
use std::path::{Path, PathBuf};

use cap_std::fs::{Dir, OpenOptions};

/// Starts the names of files that are being written or removed.
pub const TEMPORARY: &str = ".linda-store-";

/// What a change has done so far.
pub struct Steps<'a> {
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

impl<'a> Steps<'a> {
    pub fn new(root: &'a Dir) -> Self {
        Self { root, done: Vec::new() }
    }

    pub fn make_dirs<'p>(&mut self, directories: impl Iterator<Item = &'p Path>) -> io::Result<()> {
        for directory in directories.filter(|directory| !self.root.is_dir(directory)) {
            self.root.create_dir(directory)?;
            self.done.push(Step::Created(directory.into()));
        }
        Ok(())
    }

    /// Readers see the old file or the new one, never a part. `keeps_old` lets [`undo`](Self::undo) bring the old one back.
    pub fn put(&mut self, path: &Path, bytes: &[u8], keeps_old: bool) -> io::Result<()> {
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

    pub fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        self.root.rename(from, self.root, to)?;
        self.done.push(Step::Renamed { from: from.into(), to: to.into() });
        Ok(())
    }

    /// A directory goes all at once.
    pub fn remove(&mut self, path: &Path) -> io::Result<()> {
        let hidden = beside(path);
        self.root.rename(path, self.root, &hidden)?;
        self.done.push(Step::SetAside { from: path.into(), to: hidden });
        Ok(())
    }

    /// A new name survives a power cut only once its directory is on disk.
    pub fn flush(&self) -> io::Result<()> {
        let touched = self.done.iter().flat_map(|step| match step {
            Step::Created(path) => [path, path],
            Step::Renamed { from, to } | Step::SetAside { from, to } => [from, to],
        });
        let directories: BTreeSet<&Path> = touched.filter_map(|path| path.parent()).collect();
        directories.into_iter().try_for_each(|directory| self.root.open(Path::new(".").join(directory))?.sync_all())
    }

    pub fn finish(self) {
        for step in &self.done {
            if let Step::SetAside { to, .. } = step {
                warn_of(self.root.remove_file(to).or_else(|_| self.root.remove_dir_all(to)), to);
            }
        }
    }

    pub fn undo(self) {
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

fn beside(path: &Path) -> PathBuf {
    path.with_file_name(format!("{TEMPORARY}{}", uuid::Uuid::new_v4().simple()))
}
