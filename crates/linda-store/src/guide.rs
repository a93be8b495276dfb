//! `/VFS.md`, which tells an agent what is mounted and what it can rely on.

use linda_vfs::{MountTable, VfsPath};

use crate::caller::Caller;
use crate::limits;
use crate::workspace::{Mount, Reach};

/// Names no location or credential: it is for callers, not operators.
pub fn render(mounts: &MountTable<Mount>, caller: &Caller) -> String {
    let mut mounts: Vec<_> = mounts.iter().collect();
    mounts.sort_by_key(|(prefix, _)| *prefix);
    let cell = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', r"\|");
    let row = |(prefix, mount): &(&VfsPath, &Mount)| {
        let access = if mount.is_writable_by(caller, prefix) { "read, write" } else { "read" };
        let audience = if mount.reach == Reach::Caller { "your session, or the `store` you name" } else { "everyone" };
        let (path, description) = (cell(prefix.as_str()), cell(&mount.description));
        format!("| `{path}` | {description} | {access} | {audience} | {} |\n", mount.backend.guarantees())
    };
    let rows: String = mounts.iter().map(row).collect();
    let megabytes = limits::CONTENT_BYTES >> 20;
    format!(
        "---
name: store
description: Text files that outlive this conversation
---

# Layout

| Path | Holds | You may | Belongs to | Consistency |
|---|---|---|---|---|
{rows}
# Rules

- A path belongs to the longest of these that it starts with, by whole names.
- `mv` from one mount to another fails with `EXDEV`. Read, write, then remove.
- No call spans a transaction across mounts, and a search is no snapshot of them.
- To edit a file that others may edit, `read` it with `with_version`, and `write` it with `if_version`. On
  `ECONFLICT`, read it again.
- A call takes up to {megabytes} MiB of content.
"
    )
}
