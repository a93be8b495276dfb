use linda_core::ErrorCode;
use linda_vfs::{Code, MemoryTree, VfsPath, WriteMode};
use serde_json::json;

use crate::fakes::{Fake, call};

/// Nested and neighbouring mounts must look like one filesystem, however a path is spelled.
#[test]
fn random_writes_across_mounts_read_back_as_one_tree() {
    const NAMES: [&str; 5] = ["docs", "docs-archive", "a", ".", "b/.."];
    for seed in 0..100 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (_, engine) = Fake::start(json!({})).unwrap();
        let mut expected = MemoryTree::default();
        for (id, prefix) in (1..).zip(["/m", "/m/docs", "/m/docs/a/a", "/m/docs-archive"]) {
            call(&engine, "mount", json!({ "id": id, "path": prefix, "kind": "memory" })).unwrap();
            expected.mkdir(&VfsPath::parse(prefix).unwrap()).unwrap();
        }
        for step in 0..40 {
            let text = (0..rng.usize(0..4))
                .fold("m".to_owned(), |path, _| format!("{path}/{}", NAMES[rng.usize(..NAMES.len())]));
            let (path, content) = (VfsPath::parse(&text).unwrap(), step.to_string());
            let run = |op| call(&engine, "vfs", json!({ "op": op, "path": text, "content": content }));
            assert_eq!(
                run("write").is_ok(),
                expected.write(&path, &content, WriteMode::Replace).is_ok(),
                "{seed} {text}"
            );
            assert_eq!(run("read").ok(), expected.read(&path).ok().map(|text| json!(text)), "{seed} {text}");

            let parent = path.parent().filter(|parent| !parent.is_root()).unwrap_or(path);
            let listed = call(&engine, "vfs", json!({ "op": "ls", "path": parent.as_str() })).ok().map(|entries| {
                let mut names: Vec<String> =
                    entries.as_array().unwrap().iter().map(|entry| entry["name"].as_str().unwrap().into()).collect();
                names.sort();
                names
            });
            assert_eq!(
                listed,
                expected.ls(&parent).ok().map(|entries| entries.into_iter().map(|entry| entry.name).collect())
            );
        }
    }
}

/// A write to the page skips the router unless something is mounted over it.
#[test]
fn a_read_only_mount_over_the_page_stops_writes_until_it_is_removed() {
    let (fake, engine) = Fake::start(json!({})).unwrap();
    let write = || {
        call(&engine, "vfs", json!({ "op": "write", "path": "/page/form/values.json", "content": { "name": "Ada" } }))
    };
    call(&engine, "mount", json!({ "id": 1, "path": "/page", "kind": "page", "readOnly": true })).unwrap();
    assert_eq!((write().unwrap_err().code, fake.writes.borrow().len()), (ErrorCode::Vfs(Code::ReadOnly), 0));
    call(&engine, "remove", json!({ "id": 1 })).unwrap();
    assert_eq!(write().unwrap()["fields"]["name"]["status"], "filled");
}

#[test]
fn a_reset_empties_the_notes_and_leaves_the_owners_mounts() {
    let (_, engine) = Fake::start(json!({})).unwrap();
    call(&engine, "mount", json!({ "id": 1, "path": "/host/own", "kind": "memory" })).unwrap();
    let paths = ["/scratchpad/a", "/conversation/memory/a", "/host/own/a"];
    for path in paths {
        call(&engine, "vfs", json!({ "op": "write", "path": path, "content": "x" })).unwrap();
    }
    call(&engine, "reset", json!({})).unwrap();
    assert_eq!(
        paths.map(|path| call(&engine, "vfs", json!({ "op": "read", "path": path })).is_ok()),
        [false, false, true]
    );
}
