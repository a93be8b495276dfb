use std::fmt;

use crate::VfsPath;

pub type VfsResult<T> = Result<T, VfsError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    NotFound,
    IsDirectory,
    NotDirectory,
    Exists,
    Invalid,
    ReadOnly,
    Denied,
    TooBig,
    CrossMount,
    Conflict,
    TimedOut,
    Io,
}

const NAMES: [(Code, &str); 12] = [
    (Code::NotFound, "ENOENT"),
    (Code::IsDirectory, "EISDIR"),
    (Code::NotDirectory, "ENOTDIR"),
    (Code::Exists, "EEXIST"),
    (Code::Invalid, "EINVAL"),
    (Code::ReadOnly, "EROFS"),
    (Code::Denied, "EACCES"),
    (Code::TooBig, "EFBIG"),
    (Code::CrossMount, "EXDEV"),
    (Code::Conflict, "ECONFLICT"),
    (Code::TimedOut, "ETIMEDOUT"),
    (Code::Io, "EIO"),
];

impl Code {
    pub fn name(self) -> &'static str {
        NAMES.iter().find(|(code, _)| *code == self).map_or("EIO", |(_, name)| name)
    }

    pub fn from_name(name: &str) -> Option<Self> {
        NAMES.iter().find(|(_, known)| *known == name).map(|(code, _)| *code)
    }

    pub fn with(self, message: impl Into<String>) -> VfsError {
        VfsError { code: self, message: message.into(), path: None }
    }

    /// The error with its usual wording, about `path`.
    pub fn at(self, path: &VfsPath) -> VfsError {
        let message = match self {
            Self::NotFound => "No such file or directory",
            Self::IsDirectory => "Is a directory",
            Self::NotDirectory => "Not a directory",
            Self::Exists => "Already exists",
            Self::ReadOnly => "Read-only",
            Self::Denied => "Not allowed",
            _ => "Failed",
        };
        self.with(message).at(path)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VfsError {
    pub code: Code,
    pub message: String,
    /// Kept apart from the message, so that a router can turn a mount's own path into the caller's.
    pub path: Option<VfsPath>,
}

impl VfsError {
    pub fn at(self, path: &VfsPath) -> Self {
        Self { path: Some(path.clone()), ..self }
    }

    /// The same error as seen from outside the mount at `prefix`.
    pub fn under(self, prefix: &VfsPath) -> Self {
        Self { path: self.path.as_ref().map(|path| prefix.concat(path)), ..self }
    }
}

impl fmt::Display for VfsError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.code.name(), self.message)?;
        self.path.as_ref().map_or(Ok(()), |path| write!(out, ": {path}"))
    }
}

impl std::error::Error for VfsError {}
