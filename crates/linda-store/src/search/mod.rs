//! `glob` and `grep`. Back ends only narrow down the files, so every one of them gives the same answers.

mod needles;
mod paths;
mod pattern;

use std::ops::ControlFlow;
use std::time::Instant;

use linda_vfs::{Code, Segment, VfsPath, VfsResult, lines};

pub use self::needles::Needle;
pub use self::paths::Paths;
pub use self::pattern::Pattern;
use crate::limits;
use crate::page::{Item, Page};

pub struct Search {
    pub paths: Paths,
    /// `None` for `glob`.
    pub pattern: Option<Pattern>,
    pub after: Option<Hit>,
    pub limit: usize,
    pub deadline: Instant,
}

/// A line that matches, or a file (as line 0).
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hit {
    pub path: String,
    pub number: u32,
    pub line: String,
}

impl Hit {
    pub fn from_cursor(cursor: &str) -> VfsResult<Self> {
        let parts = cursor.split_once(':').filter(|(_, path)| !path.contains('\0'));
        let hit = parts.and_then(|(number, path)| Some((number.parse().ok()?, path)));
        let (number, path) = hit.ok_or_else(|| Code::Invalid.with("cursor must be the next_cursor of an answer"))?;
        Ok(Self { path: path.into(), number, line: String::new() })
    }
}

impl Item for Hit {
    fn bytes(&self) -> usize {
        self.path.len() + self.line.len()
    }

    fn cursor(&self) -> String {
        format!("{}:{}", self.number, self.path)
    }
}

/// A search of one mount. Its back end deals in paths relative to the mount.
pub struct Scan<'a> {
    search: &'a Search,
    mount: &'a VfsPath,
    /// Mounts inside this one, which hide what it has there.
    nested: Vec<&'a VfsPath>,
    directory: VfsPath,
    pub hits: Page<Hit>,
}

impl<'a> Scan<'a> {
    /// `None` if nothing in the mount can match.
    pub fn new(search: &'a Search, mount: &'a VfsPath, nested: Vec<&'a VfsPath>) -> Option<Self> {
        let wanted = search.paths.directory();
        let directory = wanted.strip_prefix(mount).or_else(|| mount.starts_with(wanted).then(VfsPath::root))?;
        let is_hidden = nested.iter().any(|inner| wanted.starts_with(inner));
        (!is_hidden).then(|| Self { search, mount, nested, directory, hits: Page::new(search.limit) })
    }

    /// Everything that can match is below this.
    pub fn directory(&self) -> &VfsPath {
        &self.directory
    }

    /// Where a scan that would start at `low` may start, given the cursor.
    pub fn first_path<'b>(&self, low: &'b str) -> &'b str
    where
        'a: 'b,
    {
        let prefix = self.mount.as_str().trim_end_matches('/');
        let cursor = self.search.after.as_ref().and_then(|after| after.path.strip_prefix(prefix));
        cursor.map_or(low, |cursor| cursor.max(low))
    }

    pub fn needs_content(&self) -> bool {
        self.search.pattern.is_some()
    }

    /// A matching path has one of these shapes. Empty where that is not known.
    pub fn path_shapes(&self) -> &'a [Vec<Segment>] {
        if self.mount.is_root() { self.search.paths.shapes() } else { &[] }
    }

    /// A matching file holds a needle from each of these lists.
    pub fn needles(&self) -> &'a [Vec<Needle>] {
        self.search.pattern.as_ref().map_or(&[], Pattern::needles)
    }

    /// Whether a walk needs to enter a directory.
    pub fn wants_below(&self, directory: &VfsPath) -> VfsResult<bool> {
        self.check_time()?;
        Ok(self.outside(directory.as_str()).is_some_and(|path| {
            !self.nested.iter().any(|inner| path.starts_with(inner)) && self.search.paths.may_match_below(&path)
        }))
    }

    /// Whether a file is worth fetching.
    pub fn wants(&self, path: &str) -> bool {
        self.outside(path).is_some_and(|path| self.is_wanted(&path))
    }

    pub fn offer(&mut self, path: &str, content: &str) -> VfsResult<ControlFlow<()>> {
        self.check_time()?;
        let Some(path) = self.outside(path).filter(|path| self.is_wanted(path)) else {
            return Ok(ControlFlow::Continue(()));
        };
        let search = self.search;
        let seen = search.after.as_ref().filter(|after| after.path == path.as_str()).map(|after| after.number);
        let mut take = |(number, line): (u32, &str)| {
            Some(number) <= seen || self.hits.push(Hit { path: path.to_string(), number, line: line.into() })
        };
        let mut outcome = Ok(false);
        let has_room = match &search.pattern {
            None => take((0, "")),
            Some(pattern) => {
                let test = |line: &str| {
                    if outcome.is_ok() {
                        outcome = pattern.matches(line, search.deadline);
                    }
                    outcome == Ok(true)
                };
                lines::matching_with_cr(content, test).all(take)
            }
        };
        outcome.map(|_| if has_room { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    }

    /// The path as the caller knows it, if a caller could name it at all.
    fn outside(&self, path: &str) -> Option<VfsPath> {
        if self.mount.is_root() { VfsPath::parse(path) } else { VfsPath::parse(&format!("{}{path}", self.mount)) }.ok()
    }

    fn is_wanted(&self, path: &VfsPath) -> bool {
        self.search.after.as_ref().is_none_or(|after| after.path.as_str() <= path.as_str())
            && !self.nested.iter().any(|inner| path.starts_with(inner) || inner.starts_with(path))
            && self.search.paths.matches(path)
    }

    fn check_time(&self) -> VfsResult<()> {
        check_time(self.search.deadline)
    }
}

fn check_time(deadline: Instant) -> VfsResult<()> {
    if Instant::now() < deadline {
        return Ok(());
    }
    let seconds = limits::CALL_TIME.as_secs();
    Err(Code::TimedOut.with(format!("The search took over {seconds} s. Give a narrower path or a simpler pattern")))
}

fn check_pattern(text: &str) -> VfsResult<()> {
    if text.contains('\0') || text.chars().nth(limits::PATTERN_CHARS).is_some() {
        return Err(
            Code::Invalid.with(format!("A pattern has at most {} characters, and no NUL", limits::PATTERN_CHARS))
        );
    }
    Ok(())
}
