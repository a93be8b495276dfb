//! When a call is refused, and in which words. A back end finds the facts, and these decide.

use linda_vfs::{Code, EntryKind, MAX_PATH_CHARS, MAX_SEGMENTS, VfsError, VfsPath, VfsResult, WriteMode};

use crate::limits;

/// The version of a file that does not exist.
pub const NO_FILE: &str = "none";

/// The first 128 bits of the content's SHA-256, in hex. It is the same on every back end and needs no column.
pub fn version(content: &[u8]) -> String {
    let digest = ring::digest::digest(&ring::digest::SHA256, content);
    digest.as_ref().iter().take(16).map(|byte| format!("{byte:02x}")).collect()
}

/// What is at a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Found {
    Nothing,
    /// Nothing, and nothing can be: one of its parents is a file.
    UnderFile,
    File {
        bytes: u64,
    },
    Dir,
}

impl Found {
    pub fn kind(self) -> Option<EntryKind> {
        match self {
            Self::File { .. } => Some(EntryKind::File),
            Self::Dir => Some(EntryKind::Dir),
            Self::Nothing | Self::UnderFile => None,
        }
    }

    pub fn allow_read(self, path: &VfsPath) -> VfsResult<()> {
        match self {
            Self::File { bytes } if bytes > limits::FILE_BYTES as u64 => Err(too_big(path)),
            Self::File { .. } => Ok(()),
            Self::Dir => Err(Code::IsDirectory.at(path)),
            Self::Nothing | Self::UnderFile => Err(Code::NotFound.with("No such file").at(path)),
        }
    }

    pub fn allow_ls(self, path: &VfsPath) -> VfsResult<()> {
        match self.existing(path)? {
            EntryKind::Dir => Ok(()),
            EntryKind::File => Err(Code::NotDirectory.at(path)),
        }
    }

    /// Whether the directory is there already.
    pub fn allow_mkdir(self, path: &VfsPath) -> VfsResult<bool> {
        match self {
            Self::File { .. } => Err(Code::Exists.with("A file has that name").at(path)),
            Self::UnderFile => Err(under_file(path)),
            Self::Dir | Self::Nothing => Ok(self == Self::Dir),
        }
    }

    pub fn existing(self, path: &VfsPath) -> VfsResult<EntryKind> {
        self.kind().ok_or_else(|| Code::NotFound.at(path))
    }
}

pub struct Write<'a> {
    pub path: VfsPath,
    pub content: &'a str,
    pub mode: WriteMode,
    pub if_version: Option<&'a str>,
}

impl Write<'_> {
    pub fn appends(&self) -> bool {
        self.mode == WriteMode::Append
    }

    /// The largest file to which this may be done.
    pub fn room(&self) -> i64 {
        if self.appends() { limits::FILE_BYTES.saturating_sub(self.content.len()) as i64 } else { i64::MAX }
    }

    pub fn allow(&self, found: Found) -> VfsResult<()> {
        match found {
            Found::Dir => Err(Code::IsDirectory.at(&self.path)),
            Found::UnderFile => Err(under_file(&self.path)),
            Found::File { bytes } if bytes > self.room() as u64 => Err(too_big(&self.path)),
            Found::File { .. } | Found::Nothing => Ok(()),
        }
    }

    /// `content` is the file's, or `None` where there is no file.
    pub fn allow_over(&self, content: Option<&[u8]>) -> VfsResult<()> {
        let is_stale = |wanted: &str| content.map_or(NO_FILE.into(), version) != wanted;
        if self.if_version.is_some_and(is_stale) { Err(self.conflict()) } else { Ok(()) }
    }

    pub fn conflict(&self) -> VfsError {
        let message = match self.if_version {
            Some(NO_FILE) => "The file exists already. Read it, and write with its version",
            _ => "The file has changed since that version. Read it again, and write with its new version",
        };
        Code::Conflict.with(message).at(&self.path)
    }

    /// The whole file after this write.
    pub fn applied_to(&self, old: Option<&[u8]>) -> Vec<u8> {
        [old.filter(|_| self.appends()).unwrap_or_default(), self.content.as_bytes()].concat()
    }
}

pub struct Move {
    pub from: VfsPath,
    pub to: VfsPath,
    /// How many characters and segments a path may have beyond those of the destination.
    pub spare_chars: usize,
    pub spare_segments: usize,
}

impl Move {
    /// `destination` is `to` as the caller sees it, with its mount's prefix.
    pub fn new(from: VfsPath, to: VfsPath, destination: &VfsPath) -> Self {
        let spare_chars = MAX_PATH_CHARS.saturating_sub(destination.as_str().chars().count());
        Self { from, to, spare_chars, spare_segments: MAX_SEGMENTS.saturating_sub(destination.segments().count()) }
    }

    pub fn allow(&self, source: Found, destination: Found) -> VfsResult<()> {
        source.existing(&self.from)?;
        match destination {
            Found::Nothing => Ok(()),
            Found::UnderFile => Err(under_file(&self.to)),
            Found::File { .. } | Found::Dir => Err(Code::Exists.at(&self.to)),
        }
    }

    /// Where `path`, which is the source or lies below it, will be.
    pub fn carry(&self, path: &str) -> VfsResult<String> {
        let rest = path.strip_prefix(self.from.as_str()).unwrap_or_default();
        if rest.chars().count() > self.spare_chars || rest.matches('/').count() > self.spare_segments {
            return Err(self.too_deep());
        }
        Ok(format!("{}{rest}", self.to))
    }

    pub fn too_deep(&self) -> VfsError {
        let limit = format!("{MAX_SEGMENTS} segments or {MAX_PATH_CHARS} characters");
        Code::Invalid.with(format!("The move would give a path more than {limit}")).at(&self.to)
    }
}

/// The content of a file that other programs may have written.
pub fn text(bytes: Vec<u8>, path: &VfsPath) -> VfsResult<String> {
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    text.ok_or_else(|| Code::Invalid.with("The file is not UTF-8 text").at(path))
}

fn under_file(path: &VfsPath) -> VfsError {
    Code::NotDirectory.with("One of its parents is a file").at(path)
}

fn too_big(path: &VfsPath) -> VfsError {
    Code::TooBig.with(format!("A file has at most {} bytes", limits::FILE_BYTES)).at(path)
}
