//! Prints random calls, one JSON object a line, each with the answer that Linda's in-memory mount gives.
//! `tests/store` replays them on every back end. Usage: `model_script SEED COUNT`.

use fastrand::Rng;
use linda_vfs::{Code, EntryKind, Glob, MemoryTree, VfsPath, VfsResult, WriteMode};
use serde_json::{Value, json};

/// Few, so that calls collide. They sort around `/`, or mean something to `LIKE`.
const NAMES: [&str; 7] = ["a", "a.b", "a0", "a_", "%", "é", ".d"];
const TEXTS: [&str; 5] = ["", "needle\n", "hay\nneedles", "é😀\r\n", "\n100% hay_\n"];
const GLOBS: [&str; 8] = ["**", "*", "/a/**/*", "**/a?", "*/*/*", "!**/a", "{a,%}/*", "**/.d/*"];
const PATTERNS: [&str; 5] = ["needle", "hay", "😀", "0% h", "y_"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let numbers: Vec<u64> = std::env::args().skip(1).map(|word| word.parse()).collect::<Result<_, _>>()?;
    let [seed, count] = numbers[..] else { return Err("Usage: model_script SEED COUNT".into()) };
    let mut model = Model { tree: MemoryTree::default(), random: Rng::with_seed(seed) };
    for _ in 0..count {
        let (tool, arguments, outcome) = model.step()?;
        let answer = outcome.unwrap_or_else(|error| error.code.name().into());
        println!("{}", json!({ "tool": tool, "arguments": arguments, "answer": answer }));
    }
    Ok(())
}

struct Model {
    tree: MemoryTree,
    random: Rng,
}

impl Model {
    fn step(&mut self) -> VfsResult<(&'static str, Value, VfsResult<Value>)> {
        let (path, other) = (self.path()?, self.path()?);
        let (at, text) = (path.as_str(), self.pick(&TEXTS));
        let tool = self.pick(&[
            "write", "write", "write", "append", "append", "mkdir", "rm", "mv", "mv", "read", "stat", "ls", "glob",
            "grep",
        ]);
        let mut arguments = json!({ "path": at });
        let outcome = match tool {
            "write" | "append" => {
                arguments = json!({ "path": at, "content": text });
                let (mode, answer) = match tool {
                    "append" => (WriteMode::Append, json!({ "path": at, "appended_bytes": text.len() })),
                    _ => {
                        let has_parents = path.segments().count() > 1;
                        (WriteMode::Replace, json!({ "path": at, "size": text.len(), "has_parents": has_parents }))
                    }
                };
                self.tree.write(&path, text, mode).map(|()| answer)
            }
            "mkdir" => {
                let existed = self.tree.ls(&path).is_ok();
                self.tree.mkdir(&path).map(|()| json!({ "path": at, "already_existed": existed }))
            }
            "rm" => self.existing(&path).and_then(|()| {
                let deleted = self.subtree(&path).len();
                self.tree.rm(&path).map(|()| json!({ "path": at, "deleted": deleted }))
            }),
            "mv" => {
                arguments = json!({ "source": at, "destination": other.as_str() });
                let is_into_itself = other != path && other.starts_with(&path);
                let source = if is_into_itself { Ok(()) } else { self.existing(&path) };
                source.and_then(|()| self.tree.mv(&path, &other)).map(|()| arguments.clone())
            }
            "read" => self
                .existing(&path)
                .and_then(|()| self.tree.read(&path))
                .map(|content| json!({ "content": content, "size": content.len() })),
            "stat" => Ok(match (self.tree.read(&path), self.tree.ls(&path)) {
                (Ok(content), _) => json!({ "exists": true, "type": "file", "size": content.len() }),
                (_, Ok(entries)) => json!({ "exists": true, "type": "directory", "children": entries.len() }),
                _ => json!({ "exists": false }),
            }),
            "ls" => self.existing(&path).and_then(|()| self.tree.ls(&path)).map(|entries| {
                let kind = |kind| if kind == EntryKind::Dir { "directory" } else { "file" };
                let entries = entries.iter().map(|entry| json!({ "name": entry.name, "type": kind(entry.kind) }));
                json!({ "entries": entries.collect::<Vec<_>>() })
            }),
            "glob" => {
                let pattern = self.pick(&GLOBS);
                arguments = json!({ "pattern": pattern });
                let glob = Glob::new(pattern)?;
                let files: Vec<String> =
                    self.files().filter(|(path, _)| glob.matches(path)).map(|(path, _)| path.to_string()).collect();
                Ok(json!({ "files": files, "count": files.len() }))
            }
            _ => {
                let pattern = self.pick(&PATTERNS);
                arguments = json!({ "pattern": pattern });
                let mut matches = Vec::new();
                for (path, content) in self.files() {
                    let lines = (1..).zip(content.split('\n')).filter(|(_, line)| line.contains(pattern));
                    matches
                        .extend(lines.map(|(n, line)| json!({ "path": path.as_str(), "lineNumber": n, "line": line })));
                }
                Ok(json!({ "matches": matches, "count": matches.len() }))
            }
        };
        Ok((tool, arguments, outcome))
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        self.random.choice(choices).copied().unwrap_or_default()
    }

    /// Something that exists, with up to two more names after it.
    fn path(&mut self) -> VfsResult<VfsPath> {
        let known = self.subtree(&VfsPath::root()).into_iter().filter(|path| path.segments().count() < 4);
        let start = self.random.choice(known.collect::<Vec<_>>()).unwrap_or_else(VfsPath::root);
        let more = self.random.choice([0, 0, 1, 1, 2]).unwrap_or(0).max(usize::from(start.is_root()));
        let names: Vec<&str> = (0..more).map(|_| self.pick(&NAMES)).collect();
        VfsPath::parse(&format!("{start}/{}", names.join("/")))
    }

    /// The store calls a path beneath a file missing, where the in-memory mount says `ENOTDIR`.
    fn existing(&self, path: &VfsPath) -> VfsResult<()> {
        if self.tree.read(path).is_ok() || self.tree.ls(path).is_ok() { Ok(()) } else { Err(Code::NotFound.at(path)) }
    }

    fn subtree(&self, path: &VfsPath) -> Vec<VfsPath> {
        let entries = self.tree.ls(path).unwrap_or_default();
        let children = entries.iter().filter_map(|entry| VfsPath::parse(&format!("{path}/{}", entry.name)).ok());
        let mut paths: Vec<VfsPath> = children.flat_map(|child| self.subtree(&child)).chain([path.clone()]).collect();
        paths.sort();
        paths
    }

    fn files(&self) -> impl Iterator<Item = (VfsPath, &str)> {
        self.subtree(&VfsPath::root()).into_iter().filter_map(|path| Some((path.clone(), self.tree.read(&path).ok()?)))
    }
}
