//! `tree`, `ls`, `read` and `grep`: results as short text, and slips accepted where they can mean one thing.

use linda_vfs::{Code, Entry, EntryKind, VfsError, VfsPath, VfsResult, lines};
use serde_json::Value;

use super::{Answer, MAX_RESULT_CHARS};
use crate::Engine;
use crate::json::{self, Lenient, to_lines, to_text};
use crate::workspace::{Caller, Node};

/// A longer line is read in pieces, so that `offset` can reach all of it.
const MAX_LINE_BYTES: usize = 4_000;

pub(super) fn first_of<'a>(args: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().find_map(|key| args.get(key))
}

pub(crate) fn path_in(args: &Value) -> Option<&str> {
    first_of(args, &["path", "file_path", "file", "filename"]).and_then(Value::as_str)
}

impl Engine {
    pub(crate) async fn run_reading_tool(&self, tool: &str, args: &Value, caller: &Caller) -> Answer {
        let path = path_in(args);
        if tool == "read" && path.is_none() {
            return Err(r#"read needs a path, such as {"path": "/page/form/outline.md"}."#.into());
        }
        self.page.look();
        let result = async {
            let path = VfsPath::parse_url_safe(path.unwrap_or("/"))?;
            match tool {
                "read" => self.read(&path, args, caller).await,
                "grep" => self.grep(&path, args, caller).await,
                _ => self.list(&path, tool == "ls", args, caller).await,
            }
        };
        result.await.map_err(|error| self.explain(error))
    }

    /// A broken mount is the owner's to mend, so they hear of it too.
    pub(super) fn explain(&self, error: VfsError) -> String {
        if matches!(error.code, Code::Io | Code::TimedOut) {
            self.world.report(&error.clone().into());
        }
        error.to_string()
    }

    async fn list(&self, path: &VfsPath, is_flat: bool, args: &Value, caller: &Caller) -> VfsResult<String> {
        let root = if is_flat {
            Node { children: Some(self.workspace().list(path, caller).await?), ..Node::new(Entry::dir("")) }
        } else {
            self.workspace().tree(path, args.count("depth").unwrap_or(2), caller).await?
        };
        let mut text = String::new();
        render(&root, 0, &mut text);
        let guide = self.workspace().nearest_doc(path, caller).await.filter(|doc| doc.as_str() != "/VFS.md");
        let text = if text.is_empty() {
            "(empty)\n".into()
        } else if is_flat {
            self.one_page(&text, args).await
        } else {
            text
        };
        Ok(guide.map(|doc| format!("Explained in {doc}\n")).unwrap_or_default() + &text)
    }

    async fn read(&self, path: &VfsPath, args: &Value, caller: &Caller) -> VfsResult<String> {
        let mut text = self.workspace().read(path, caller).await?;
        if let selector @ [_, ..] = args.text("select").as_bytes() {
            let invalid = |message: &str| Code::Invalid.with(message).at(path);
            let whole: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))
                .map_err(|_| invalid("select needs a JSON file"))?;
            let part = json::select(&whole, &String::from_utf8_lossy(selector));
            text = to_lines(part.ok_or_else(|| invalid("Nothing is at that select; read it without one"))?);
        }
        Ok(self.one_page(&text, args).await)
    }

    /// The lines that `offset` and `limit` ask for, as far as they fit in a result.
    async fn one_page(&self, text: &str, args: &Value) -> String {
        let offset = args.count("offset").unwrap_or(0);
        let mut end = offset.saturating_add(args.count("limit").filter(|limit| *limit > 0).unwrap_or(usize::MAX));
        let (mut shown, mut room, mut total) = (String::new(), MAX_RESULT_CHARS, 0);
        for slice in lines::slices(text) {
            for line in slice.split_inclusive('\n').flat_map(wrapped) {
                if (offset..end).contains(&total) {
                    match room.checked_sub(line.chars().count() + 1) {
                        Some(left) => {
                            shown.extend((!shown.is_empty() && !shown.ends_with('\n')).then_some('\n'));
                            shown += line;
                            room = left;
                        }
                        None => end = total,
                    }
                }
                total += 1;
            }
            self.world.ports.clock.breathe().await;
        }
        match total {
            0 => "(empty file)".into(),
            _ if shown.is_empty() => format!("(the file has {total} lines)"),
            _ if end < total => {
                let shown = shown.strip_suffix('\n').unwrap_or(&shown);
                format!("{shown}\n[Lines {}-{end} of {total}. Go on with offset {end}, or use grep.]", offset + 1)
            }
            _ => shown,
        }
    }

    async fn grep(&self, path: &VfsPath, args: &Value, caller: &Caller) -> VfsResult<String> {
        let pattern = first_of(args, &["pattern", "query"]).map(to_text).unwrap_or_default();
        let found = self.workspace().grep(&pattern, path, caller).await?;
        let hits: Vec<String> =
            found.items.iter().map(|hit| format!("{}:{}: {}", hit.path, hit.line, hit.text)).collect();
        let hits = if hits.is_empty() {
            vec!["No match. Case matters, unless the pattern starts with (?i).".into()]
        } else {
            hits
        };
        Ok([found.stopped, hits].concat().join("\n"))
    }
}

fn render(node: &Node, depth: usize, out: &mut String) {
    let indent = "  ".repeat(depth);
    for child in node.children.iter().flatten() {
        let slash = if child.entry.kind == EntryKind::Dir { "/" } else { "" };
        let description = child.description.as_ref().map(|text| format!(" - {text}")).unwrap_or_default();
        out.push_str(&format!("{indent}{}{slash}{description}\n", child.entry.name));
        render(child, depth + 1, out);
    }
    out.extend(node.stopped.as_ref().map(|reason| format!("{indent}[{reason}]\n")));
}

/// The line, in pieces if it is long.
fn wrapped(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let is_short = line.len() <= MAX_LINE_BYTES + 1;
        let (piece, rest) =
            line.split_at_checked(if is_short { line.len() } else { line.floor_char_boundary(MAX_LINE_BYTES) })?;
        line = rest;
        Some(piece).filter(|piece| !piece.is_empty())
    })
}
