//! The mounts as one tree, as one caller sees it.

use std::cmp::Ordering;
use std::sync::{Arc, LazyLock};

use icu_collator::{Collator, CollatorBorrowed};
use linda_vfs::{Code, DOC_NAME, Entry, EntryKind, MountTable, VfsError, VfsPath, VfsResult, WriteMode};

use crate::backend::rules::{Found, Move, Write};
use crate::backend::{Backend, Database, Stat};
use crate::caller::{Caller, Namespace};
use crate::guide;
use crate::page::{Item, Page};
use crate::search::{Hit, Scan, Search};

pub struct Mount {
    pub backend: Arc<dyn Backend>,
    pub reach: Reach,
    pub read_only: bool,
    pub description: String,
}

/// Whose files a mount shows.
#[derive(PartialEq)]
pub enum Reach {
    /// The caller's session, or the store that the call names.
    Caller,
    /// Always this store.
    Store(Namespace),
    /// It has no namespaces.
    Everyone,
}

impl Mount {
    pub fn is_writable_by(&self, caller: &Caller, prefix: &VfsPath) -> bool {
        !self.read_only && caller.may_change(prefix, self.reach != Reach::Caller)
    }
}

pub struct Workspace {
    pub mounts: MountTable<Mount>,
    pub databases: Vec<Arc<dyn Database>>,
    /// Whether `/VFS.md` is generated.
    pub has_guide: bool,
}

impl Workspace {
    pub fn view<'a>(&'a self, caller: &'a Caller, store: Option<&str>) -> VfsResult<View<'a>> {
        let guide = VfsPath::root().child(DOC_NAME).filter(|_| self.has_guide);
        Ok(View { mounts: &self.mounts, caller, space: caller.namespace(store)?, guide })
    }

    pub async fn stores(&self, caller: &Caller) -> VfsResult<Vec<String>> {
        let mut names = Vec::new();
        for database in &self.databases {
            names.extend(database.stores(&caller.home).await?.into_iter().filter(|name| caller.may_use_store(name)));
        }
        names.sort();
        names.dedup();
        Ok(names)
    }

    pub async fn ping(&self) -> VfsResult<()> {
        futures_util::future::try_join_all(self.databases.iter().map(|database| database.ping())).await.map(drop)
    }
}

pub struct View<'a> {
    mounts: &'a MountTable<Mount>,
    caller: &'a Caller,
    space: Namespace,
    /// The path of the generated `/VFS.md`.
    guide: Option<VfsPath>,
}

/// Where a path leads.
struct Target<'a> {
    prefix: &'a VfsPath,
    mount: &'a Mount,
    space: &'a Namespace,
    path: VfsPath,
}

impl Target<'_> {
    fn outward<T>(&self, outcome: VfsResult<T>) -> VfsResult<T> {
        outcome.map_err(|error| error.under(self.prefix))
    }
}

impl View<'_> {
    pub async fn read(&self, path: &VfsPath) -> VfsResult<String> {
        if self.guide.as_ref() == Some(path) {
            return Ok(guide::render(self.mounts, self.caller));
        }
        match self.route(path) {
            _ if self.leads_to_mounts(path) => Err(Code::IsDirectory.at(path)),
            Some(to) => to.outward(to.mount.backend.read(to.space, &to.path).await),
            None => Found::Nothing.allow_read(path).map(|()| String::new()),
        }
    }

    pub async fn stat(&self, path: &VfsPath) -> VfsResult<Option<Stat>> {
        if self.guide.as_ref() == Some(path) {
            return Ok(Some(Stat::File { bytes: self.read(path).await?.len() as u64 }));
        }
        match self.route(path) {
            _ if self.leads_to_mounts(path) => Ok(Some(Stat::Dir { children: self.entries(path).await?.len() as u64 })),
            Some(to) => to.outward(to.mount.backend.stat(to.space, &to.path).await),
            None => Ok(None),
        }
    }

    /// `after` is the cursor of an earlier page.
    pub async fn ls(&self, path: &VfsPath, after: Option<&str>, limit: usize) -> VfsResult<Page<Entry>> {
        let mut entries = self.entries(path).await?;
        if let Some(after) = after.map(|name| name.strip_suffix('/').map_or_else(|| Entry::file(name), Entry::dir)) {
            entries.retain(|entry| listing_order(entry, &after).is_gt());
        }
        entries.sort_by(listing_order);
        Ok(Page::of(entries, limit))
    }

    pub async fn write(
        &self,
        path: &VfsPath,
        content: &str,
        mode: WriteMode,
        if_version: Option<&str>,
    ) -> VfsResult<()> {
        if path.is_root() {
            return Err(Code::Invalid.with("Cannot write to the root directory. Name a file"));
        }
        if self.is_fixed_directory(path) {
            return Err(Code::IsDirectory.at(path));
        }
        let to = self.route_change(path)?;
        let write = Write { path: to.path.clone(), content, mode, if_version };
        to.outward(to.mount.backend.write(to.space, &write).await)
    }

    pub async fn mkdir(&self, path: &VfsPath) -> VfsResult<bool> {
        if self.is_fixed_directory(path) {
            return self.stat(path).await.map(|_| true);
        }
        let to = self.route_change(path)?;
        to.outward(to.mount.backend.mkdir(to.space, &to.path).await)
    }

    pub async fn rm(&self, path: &VfsPath) -> VfsResult<u64> {
        if self.is_fixed_directory(path) {
            return Err(immovable("remove", path));
        }
        let to = self.route_change(path)?;
        to.outward(to.mount.backend.rm(to.space, &to.path).await)
    }

    pub async fn mv(&self, source: &VfsPath, destination: &VfsPath) -> VfsResult<()> {
        if destination.is_root() {
            return Err(Code::Invalid.with("Cannot move onto the root directory. Give the whole new path"));
        }
        if self.is_fixed_directory(source) {
            return Err(immovable("move", source));
        }
        if destination != source && destination.starts_with(source) {
            return Err(Code::Invalid.with("Cannot move a directory into itself").at(destination));
        }
        if self.is_fixed_directory(destination) {
            return Err(Code::Exists.at(destination));
        }
        if self.route(source).zip(self.route(destination)).is_some_and(|(from, to)| from.prefix != to.prefix) {
            let message = "Cannot move from one mount to another. Read the file, write it there, and remove it";
            return Err(Code::CrossMount.with(message).at(destination));
        }
        let (from, to) = (self.route_change(source)?, self.route_change(destination)?);
        to.outward(to.mount.backend.mv(to.space, &Move::new(from.path, to.path.clone(), destination)).await)
    }

    pub async fn search(&self, search: &Search) -> VfsResult<Page<Hit>> {
        let mut hits = Page::new(search.limit);
        let prefixes = || self.mounts.iter().map(|(prefix, _)| prefix).chain(&self.guide);
        for prefix in prefixes() {
            let nested = prefixes().filter(|inner| *inner != prefix && inner.starts_with(prefix)).collect();
            let Some(mut scan) = Scan::new(search, prefix, nested) else { continue };
            match self.route(prefix) {
                Some(to) => to.outward(to.mount.backend.scan(to.space, &mut scan).await)?,
                None => drop(scan.offer("", &self.read(prefix).await?)?),
            }
            hits = hits.merge(scan.hits);
        }
        Ok(hits)
    }

    async fn entries(&self, path: &VfsPath) -> VfsResult<Vec<Entry>> {
        if self.guide.as_ref() == Some(path) {
            return Err(Code::NotDirectory.at(path));
        }
        let own = match self.route(path) {
            Some(to) => to.outward(to.mount.backend.ls(to.space, &to.path).await),
            None => Err(Code::NotFound.at(path)),
        };
        let added = self.added_entries(path);
        let mut entries = match own {
            Err(VfsError { code: Code::NotFound | Code::NotDirectory, .. }) if !added.is_empty() => Vec::new(),
            own => own?,
        };
        entries.retain(|entry| !added.iter().any(|added| added.name == entry.name));
        entries.extend(added);
        Ok(entries)
    }

    /// What the mount table puts in a directory, over whatever is stored under those names.
    fn added_entries(&self, directory: &VfsPath) -> Vec<Entry> {
        let guide = self.guide.iter().filter(|_| directory.is_root()).map(|guide| Entry::file(guide.name()));
        self.mounts.children(directory).iter().map(|name| Entry::dir(name)).chain(guide).collect()
    }

    fn leads_to_mounts(&self, path: &VfsPath) -> bool {
        !self.added_entries(path).is_empty()
    }

    /// The root, a mount point, or a directory on the way to one.
    fn is_fixed_directory(&self, path: &VfsPath) -> bool {
        self.mounts.iter().any(|(prefix, _)| prefix.starts_with(path))
    }

    fn is_in_guide(&self, path: &VfsPath) -> bool {
        self.guide.as_ref().is_some_and(|guide| path.starts_with(guide))
    }

    fn route(&self, path: &VfsPath) -> Option<Target<'_>> {
        let (prefix, mount, path) = self.mounts.route(path).filter(|_| !self.is_in_guide(path))?;
        let space = if let Reach::Store(store) = &mount.reach { store } else { &self.space };
        Some(Target { prefix, mount, space, path })
    }

    fn route_change(&self, path: &VfsPath) -> VfsResult<Target<'_>> {
        match self.route(path) {
            None if self.is_in_guide(path) => Err(Code::ReadOnly.with("/VFS.md is generated").at(path)),
            None => Err(Code::ReadOnly.with("Nothing is mounted there. /VFS.md lists the mounts").at(path)),
            Some(to) if to.mount.read_only => Err(Code::ReadOnly.with("The mount is read-only").at(path)),
            Some(to) if !to.mount.is_writable_by(self.caller, to.prefix) => {
                Err(Code::Denied.with("This token may only read there").at(path))
            }
            Some(to) => Ok(to),
        }
    }
}

fn immovable(verb: &str, path: &VfsPath) -> VfsError {
    let what = if path.is_root() { "the root directory" } else { "a mount, or a directory that holds one" };
    Code::Invalid.with(format!("Cannot {verb} {what}")).at(path)
}

/// Directories first, then Unicode's dictionary order, whatever the database's collation.
fn listing_order(a: &Entry, b: &Entry) -> Ordering {
    static DICTIONARY: LazyLock<Option<CollatorBorrowed>> =
        LazyLock::new(|| Collator::try_new(Default::default(), Default::default()).ok());
    let is_file = |entry: &Entry| entry.kind == EntryKind::File;
    let by_dictionary = || DICTIONARY.as_ref().map_or(Ordering::Equal, |collator| collator.compare(&a.name, &b.name));
    is_file(a).cmp(&is_file(b)).then_with(by_dictionary).then_with(|| a.name.cmp(&b.name))
}

impl Item for Entry {
    fn bytes(&self) -> usize {
        self.name.len()
    }

    fn cursor(&self) -> String {
        crate::backend::marked_name(self)
    }
}
