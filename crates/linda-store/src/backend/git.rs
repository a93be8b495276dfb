//! A commit for each change to a folder, through the `git` program.

use std::ffi::OsStr;
use std::io::Write as _;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use linda_vfs::{Code, VfsPath, VfsResult};

use super::steps::TEMPORARY;

/// Hooks and the file monitor are programs, which may be in the very tree that agents write to. So may files that look
/// like a bare repository, whose config could name more.
const CONFIG: [&str; 5] = [
    "core.hooksPath=/dev/null",
    "core.fsmonitor=false",
    "safe.bareRepository=explicit",
    "commit.gpgSign=false",
    "core.fsync=added",
];
/// Set when the server was itself started by git. They would point it at another repository.
const INHERITED: [&str; 4] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"];

pub struct Git {
    folder: PathBuf,
    /// Found once, so that nothing written later can pass for the repository.
    repository: Vec<(&'static str, PathBuf)>,
    name: String,
    email: String,
}

impl Git {
    /// `author` is `Name <email>`.
    pub fn open(folder: &Path, author: Option<&str>) -> Result<Self, String> {
        let author = author.unwrap_or("linda-store <linda-store@localhost>");
        let parts = author.trim().strip_suffix('>').and_then(|author| author.split_once('<'));
        let (name, email) = parts.filter(|(name, _)| !name.is_empty()).ok_or("Write author as \"Name <email>\"")?;
        let mut git =
            Self { folder: folder.into(), repository: Vec::new(), name: name.trim().into(), email: email.into() };
        let found = git.run(&["rev-parse", "--absolute-git-dir", "--show-toplevel"], b"");
        let found =
            found.map_err(|error| format!("{error}. It needs git, and a folder in which git init has been run"))?;
        let places = found.split(|byte| *byte == b'\n').map(|place| OsStr::from_bytes(place).into());
        git.repository = ["GIT_DIR", "GIT_WORK_TREE"].into_iter().zip(places).collect();
        Ok(git)
    }

    /// Commits what has changed at and below `paths`, and leaves whatever else is staged as it is.
    pub fn commit(&self, verb: &str, paths: &[&VfsPath]) -> VfsResult<()> {
        if paths.is_empty() {
            return Ok(());
        }
        let names = relative(paths);
        let message = format!("{verb} {}", names.join(" to "));
        let leftovers = format!("--exclude={TEMPORARY}*");
        let run = |words: &[&str]| self.run(&[words, &["--"], &names].concat(), b"");
        let commit = || {
            let files = run(&["ls-files", "-z", "--cached", "--others", "--exclude-standard", &leftovers])?;
            self.run(&["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], &files)?;
            let changed = run(&["diff", "--cached", "--name-only", "--no-renames", "--relative", "-z"])?;
            if changed.is_empty() {
                return Ok(Vec::new());
            }
            self.run(
                &["commit", "-q", "-m", &message, "--only", "--pathspec-from-file=-", "--pathspec-file-nul"],
                &changed,
            )
        };
        commit().map(drop).map_err(|error: String| {
            // Git's words name paths of this machine, which are not the caller's business.
            tracing::error!("Could not commit in {:?}: {error}", self.folder);
            Code::Io.with("Git could not commit, so nothing was changed. The server's log says why")
        })
    }

    /// After a commit that failed.
    pub fn unstage(&self, paths: &[&VfsPath]) {
        if !paths.is_empty() {
            // If the index is what made the commit fail, nothing was staged.
            drop(self.run(&[vec!["reset", "-q", "--"], relative(paths)].concat(), b""));
        }
    }

    fn run(&self, words: &[&str], input: &[u8]) -> Result<Vec<u8>, String> {
        let mut command = Command::new("git");
        command.arg("--literal-pathspecs").args(CONFIG.iter().flat_map(|setting| ["-c", setting])).args(words);
        command.envs(["GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME"].map(|key| (key, &self.name)));
        command.envs(["GIT_AUTHOR_EMAIL", "GIT_COMMITTER_EMAIL"].map(|key| (key, &self.email)));
        for key in INHERITED {
            command.env_remove(key);
        }
        command.envs(self.repository.iter().cloned());
        command.current_dir(&self.folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let cannot_run = |error| format!("Cannot run git: {error}");
        let mut child = command.spawn().map_err(cannot_run)?;
        let stdin = child.stdin.take();
        // Git may fill its output before it has read all its input. If it stops reading, its status says why.
        let output = std::thread::scope(|scope| {
            scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
            child.wait_with_output()
        });
        let output = output.map_err(cannot_run)?;
        if output.status.success() {
            Ok(output.stdout)
        } else {
            Err(String::from_utf8_lossy(&output.stderr).trim().into())
        }
    }
}

fn relative<'a>(paths: &[&'a VfsPath]) -> Vec<&'a str> {
    paths.iter().map(|path| path.as_str().trim_start_matches('/')).collect()
}
