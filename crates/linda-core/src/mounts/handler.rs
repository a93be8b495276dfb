//! Mounts that the owner wrote. Nothing that they return is trusted to have the right shape.

use linda_vfs::{Code, Entry, EntryKind, VfsError, VfsPath, VfsResult, WriteMode};
use serde_json::Value;

use super::OwnerCode;
use crate::Task;
use crate::json::{Lenient, to_lines};
use crate::workspace::{Caller, Hit, Mount, Node, Stat};

const MAX_TREE_DEPTH: u32 = 50;

/// An object with `ls`, `read` and any of the other methods.
pub(crate) struct HandlerMount(pub OwnerCode);

impl HandlerMount {
    fn call<'a>(
        &'a self,
        method: &'static str,
        path: &'a VfsPath,
        more: Vec<Value>,
    ) -> Task<'a, VfsResult<Option<Value>>> {
        let call = self.0.call(method, [vec![path.as_str().into()], more].concat());
        Box::pin(async move { call.await.map_err(|error| error.at(path)) })
    }

    /// Why the handler gave nothing: `code` where the parent lists `path` as the `other` kind.
    async fn absence(&self, path: &VfsPath, other: EntryKind, code: Code) -> VfsError {
        let siblings = match path.parent() {
            Some(parent) => self.call("ls", &parent, Vec::new()).await.ok().flatten().unwrap_or_default(),
            None => Value::Null,
        };
        let is_other = |row: &Value| row.text("name") == path.name() && kind(row) == Some(other);
        if siblings.as_array().is_some_and(|rows| rows.iter().any(is_other)) { code } else { Code::NotFound }.at(path)
    }

    /// For the methods without which the mount is read-only.
    fn change<'a>(&'a self, method: &'static str, path: &'a VfsPath, more: Vec<Value>) -> Task<'a, VfsResult<()>> {
        Box::pin(async move { self.call(method, path, more).await?.map(drop).ok_or_else(|| Code::ReadOnly.at(path)) })
    }
}

fn kind(value: &Value) -> Option<EntryKind> {
    match value.text("type") {
        "dir" | "directory" => Some(EntryKind::Dir),
        "file" => Some(EntryKind::File),
        _ => None,
    }
}

fn entry(value: &Value) -> Option<Entry> {
    Some(Entry { name: value.at("name").as_str()?.to_owned(), kind: kind(value)? })
}

fn children(node: &Value, depth: u32) -> Option<Vec<Node>> {
    let child = |child: &Value| {
        let entry = entry(child).filter(|entry| VfsPath::root().child(&entry.name).is_some())?;
        let description = child.at("description").as_str().map(str::to_owned);
        Some(Node { description, children: children(child, depth + 1), ..Node::new(entry) })
    };
    Some(node.at("children").as_array().filter(|_| depth < MAX_TREE_DEPTH)?.iter().filter_map(child).collect())
}

impl Mount for HandlerMount {
    fn ls<'a>(&'a self, path: &'a VfsPath) -> Task<'a, VfsResult<Vec<Entry>>> {
        Box::pin(async move {
            let listing = self.call("ls", path, Vec::new()).await?.filter(|listing| !listing.is_null());
            let Some(listing) = listing else {
                return Err(self.absence(path, EntryKind::File, Code::NotDirectory).await);
            };
            let entries = listing.as_array().and_then(|rows| rows.iter().map(entry).collect());
            entries
                .ok_or_else(|| Code::Io.with(r#"The mount's ls must return [{name, type: "dir" | "file"}]"#).at(path))
        })
    }

    /// Always asks for the whole file: there is no telling whether a handler has honoured an offset.
    fn read<'a>(&'a self, path: &'a VfsPath, _: &'a Caller) -> Task<'a, VfsResult<String>> {
        Box::pin(async move {
            match self.call("read", path, Vec::new()).await? {
                Some(Value::String(text)) => Ok(text),
                None | Some(Value::Null) => Err(self.absence(path, EntryKind::Dir, Code::IsDirectory).await),
                Some(data) => Ok(to_lines(&data)),
            }
        })
    }

    fn write<'a>(
        &'a self,
        path: &'a VfsPath,
        body: &'a str,
        mode: WriteMode,
        _: &'a Caller,
    ) -> Task<'a, VfsResult<Value>> {
        let mode = if mode == WriteMode::Append { "append" } else { "replace" };
        let call = self.call("write", path, vec![body.into(), object! { "mode": mode }]);
        Box::pin(async move { call.await?.ok_or_else(|| Code::ReadOnly.at(path)) })
    }

    fn mkdir<'a>(&'a self, path: &'a VfsPath) -> Task<'a, VfsResult<()>> {
        self.change("mkdir", path, Vec::new())
    }

    fn rm<'a>(&'a self, path: &'a VfsPath) -> Task<'a, VfsResult<()>> {
        self.change("rm", path, Vec::new())
    }

    fn mv<'a>(&'a self, from: &'a VfsPath, to: &'a VfsPath) -> Task<'a, VfsResult<()>> {
        self.change("mv", from, vec![to.as_str().into()])
    }

    fn describe<'a>(&'a self, path: &'a VfsPath) -> Task<'a, Option<String>> {
        Box::pin(async move { self.call("describe", path, Vec::new()).await.ok()??.as_str().map(str::to_owned) })
    }

    fn stat<'a>(&'a self, path: &'a VfsPath) -> Task<'a, VfsResult<Option<Stat>>> {
        Box::pin(async move {
            let stat = self.call("stat", path, Vec::new()).await?.unwrap_or_default();
            Ok(kind(&stat).map(|kind| Stat { kind, size: stat.count("size") }))
        })
    }

    fn tree<'a>(&'a self, path: &'a VfsPath) -> Task<'a, VfsResult<Option<Vec<Node>>>> {
        Box::pin(async move { Ok(children(&self.call("tree", path, Vec::new()).await?.unwrap_or_default(), 0)) })
    }

    fn grep<'a>(&'a self, path: &'a VfsPath, pattern: &'a str) -> Task<'a, VfsResult<Option<Vec<Hit>>>> {
        let hit = |hit: &Value| {
            let line = u32::try_from(hit.count("line")?).ok()?;
            Some(Hit { path: VfsPath::parse_url_safe(hit.text("path")).ok()?, line, text: hit.text("text").to_owned() })
        };
        Box::pin(async move {
            let hits = self.call("grep", path, vec![pattern.into()]).await?.unwrap_or_default();
            Ok(hits.as_array().map(|hits| hits.iter().filter_map(hit).collect()))
        })
    }
}
