use std::fmt;

use crate::{Code, VfsResult};

pub const MAX_PATH_CHARS: usize = 4096;
pub const MAX_SEGMENTS: usize = 50;

/// An absolute, normalised path: no `.`, `..`, empty segment or trailing slash.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct VfsPath(String);

impl VfsPath {
    pub fn root() -> Self {
        Self("/".into())
    }

    /// A leading slash is implied, and `..` stops at the root.
    pub fn parse(text: &str) -> VfsResult<Self> {
        if text.chars().nth(MAX_PATH_CHARS).is_some() {
            return Err(Code::Invalid.with(format!("A path has at most {MAX_PATH_CHARS} characters")));
        }
        if text.contains(|c| c < ' ') {
            return Err(Code::Invalid.with("A path cannot hold a control character"));
        }
        let mut segments = Vec::new();
        for segment in text.split('/') {
            match segment {
                "" | "." => {}
                ".." => drop(segments.pop()),
                name => segments.push(name),
            }
        }
        if segments.len() > MAX_SEGMENTS {
            return Err(Code::Invalid.with(format!("A path has at most {MAX_SEGMENTS} segments")));
        }
        Ok(Self(format!("/{}", segments.join("/"))))
    }

    /// Like [`parse`](Self::parse), for a path that a handler may put into a URL: there a backslash or a
    /// percent-encoded dot or slash would climb out of the mount.
    pub fn parse_url_safe(text: &str) -> VfsResult<Self> {
        let path = Self::parse(text)?;
        let is_encoded = text.split('%').skip(1).any(|after| {
            // `%252e` is `%2e` encoded once more.
            let code = after.trim_start_matches("25").get(..2).unwrap_or_default();
            ["2e", "2f", "5c"].iter().any(|known| code.eq_ignore_ascii_case(known))
        });
        // URL parsers drop trailing spaces, which would turn ".. " into "..".
        let hides_dots = path.segments().any(|segment| matches!(segment.trim(), "." | ".."));
        if is_encoded || hides_dots || text.contains(|c: char| c == '\\' || c.is_control()) {
            let message = "A path cannot hold a backslash, a control character, or an encoded or padded dot or slash";
            return Err(Code::Invalid.with(message));
        }
        Ok(path)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_root(&self) -> bool {
        self.0 == "/"
    }

    pub fn segments(&self) -> impl Iterator<Item = &str> {
        self.0.split('/').filter(|segment| !segment.is_empty())
    }

    /// The last segment; empty for the root.
    pub fn name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    pub fn parent(&self) -> Option<Self> {
        let (parent, _) = self.0.rsplit_once('/').filter(|_| !self.is_root())?;
        Some(if parent.is_empty() { Self::root() } else { Self(parent.into()) })
    }

    /// This path, then each of its parents up to the root.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(Some(self.clone()), Self::parent)
    }

    /// The child of that name, if `name` is one URL-safe segment.
    pub fn child(&self, name: &str) -> Option<Self> {
        let child = Self::parse_url_safe(&format!("{self}/{name}")).ok()?;
        (!name.is_empty() && child.name() == name).then_some(child)
    }

    /// `rest` as a path below this one.
    pub fn concat(&self, rest: &Self) -> Self {
        match (self.is_root(), rest.is_root()) {
            (true, _) => rest.clone(),
            (_, true) => self.clone(),
            _ => Self(format!("{self}{rest}")),
        }
    }

    /// What is left below `prefix`, matching whole segments: `/docs` is no prefix of `/docs-archive`.
    pub fn strip_prefix(&self, prefix: &Self) -> Option<Self> {
        self.below(prefix).map(|rest| if rest.is_empty() { Self::root() } else { Self(rest.into()) })
    }

    pub fn starts_with(&self, prefix: &Self) -> bool {
        self.below(prefix).is_some()
    }

    fn below(&self, prefix: &Self) -> Option<&str> {
        self.0.strip_prefix(prefix.0.trim_end_matches('/')).filter(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}

impl fmt::Display for VfsPath {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}
