//! The advisory locks that make changes atomic across processes.
//!
//! A change holds its own paths exclusively, and all their parents shared. So changes to different files run side by
//! side, and one that touches a directory waits for all below it.

use std::collections::BTreeMap;

use linda_vfs::VfsPath;

/// Keys in rising order, so that no two changes wait for each other, and whether each is exclusive.
pub fn for_paths(namespace: &str, paths: &[&VfsPath]) -> (Vec<i64>, Vec<bool>) {
    let mut locks = BTreeMap::new();
    for (depth, place) in paths.iter().flat_map(|path| path.ancestors().enumerate()) {
        *locks.entry(key(namespace, &place)).or_insert(false) |= depth == 0;
    }
    locks.into_iter().unzip()
}

/// Servers of different versions share a database, so this must never change.
fn key(namespace: &str, path: &VfsPath) -> i64 {
    let digest = ring::digest::digest(&ring::digest::SHA256, format!("{namespace}\0{path}").as_bytes());
    i64::from_be_bytes(digest.as_ref().first_chunk().copied().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_exclusive_even_if_it_is_also_a_parent() {
        let [root, a, b] = ["/", "/a", "/a/b"].map(|path| VfsPath::parse(path).unwrap());
        let (keys, exclusive) = for_paths("s", &[&a, &b]);
        assert!(keys.is_sorted());
        let locks: BTreeMap<i64, bool> = keys.into_iter().zip(exclusive).collect();
        assert_eq!(locks, BTreeMap::from([(key("s", &root), false), (key("s", &a), true), (key("s", &b), true)]));
    }
}
