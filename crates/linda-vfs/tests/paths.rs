//! Paths and routing, by example and by seeded property.

use fastrand::Rng;
use linda_vfs::{Code, MountTable, VfsPath};

#[cfg(test)]
fn path(text: &str) -> VfsPath {
    VfsPath::parse(text).unwrap()
}

#[cfg(test)]
fn random_text(rng: &mut Rng) -> String {
    const PIECES: [&str; 12] = ["/", "/", "/", "a", "b", "docs", "docs-archive", ".", "..", "é", "😀", " "];
    (0..rng.usize(0..10)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect()
}

#[test]
fn normalises_other_spellings() {
    for (text, normal) in
        [("", "/"), ("a/b/", "/a/b"), ("//a/./b//", "/a/b"), ("/../../a", "/a"), ("/a/b/../c", "/a/c")]
    {
        assert_eq!(path(text).as_str(), normal);
    }
}

#[test]
fn refuses_paths_past_the_limits() {
    assert!(VfsPath::parse(&"/a".repeat(50)).is_ok());
    for text in ["/a".repeat(51), "é".repeat(4097), "/a\0".into(), "/a\n".into()] {
        assert_eq!(VfsPath::parse(&text).unwrap_err().code, Code::Invalid);
    }
}

#[test]
fn refuses_what_would_climb_out_of_a_url() {
    for text in ["/a\\b", "/%2e%2e/x", "/a%2Fb", "/a%5cb", "/%252E", "/a/.. ", "/a\u{7f}", "/a\u{85}"] {
        assert_eq!(VfsPath::parse_url_safe(text).unwrap_err().code, Code::Invalid, "{text}");
    }
    assert!(VfsPath::parse_url_safe("/100%/a%20b/user[email].json").is_ok());
}

#[test]
fn a_child_is_exactly_one_segment() {
    assert_eq!(path("/a").child("b"), Some(path("/a/b")));
    for name in ["", ".", "..", "b/c", "../a", "%2e"] {
        assert_eq!(path("/x/a").child(name), None, "{name}");
    }
}

#[test]
fn normalising_is_idempotent_and_leaves_no_dots() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20_000 {
        let once = path(&random_text(&mut rng));
        assert_eq!(path(once.as_str()), once);
        assert!(once.segments().all(|segment| segment != "." && segment != ".."));
        assert_eq!(once.ancestors().count(), once.segments().count() + 1);
    }
}

#[test]
fn routing_agrees_with_comparing_segments() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..5_000 {
        let prefixes: Vec<VfsPath> = (0..rng.usize(0..6)).map(|_| path(&random_text(&mut rng))).collect();
        let mut table = MountTable::default();
        prefixes.iter().enumerate().for_each(|(index, prefix)| table.insert(prefix.clone(), index));
        let start = prefixes.first().map_or("", VfsPath::as_str);
        let wanted = path(&format!("{start}{}", random_text(&mut rng)));

        let segments = |path: &VfsPath| path.segments().map(str::to_owned).collect::<Vec<_>>();
        let holders =
            prefixes.iter().enumerate().filter(|(_, prefix)| segments(&wanted).starts_with(&segments(prefix)));
        let expected = holders.max_by_key(|(index, prefix)| (segments(prefix).len(), *index)).map(|(index, _)| index);

        let routed = table.route(&wanted);
        assert_eq!(routed.as_ref().map(|(_, index, _)| **index), expected);
        if let Some((prefix, _, rest)) = routed {
            assert_eq!(prefix.concat(&rest), wanted);
        }
    }
}

#[test]
fn a_removed_mount_uncovers_the_one_before() {
    let mut table = MountTable::default();
    table.insert(path("/docs"), "old");
    table.insert(path("/docs"), "new");
    table.insert(path("/host/a/b"), "deep");
    assert_eq!(table.iter().map(|(_, name)| *name).collect::<Vec<_>>(), ["new", "deep"]);
    assert_eq!(table.children(&VfsPath::root()), ["docs", "host"]);
    assert!(table.route(&path("/docs-archive")).is_none());
    table.remove(|name| *name == "new");
    assert_eq!(*table.route(&path("/docs/x")).unwrap().1, "old");
}
