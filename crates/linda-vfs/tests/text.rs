//! Globs, line matching and front matter.

use linda_vfs::lines::{self, Literal, Matcher};
use linda_vfs::{Code, FrontMatter, Glob, VfsPath};

#[test]
fn globs_match_whole_paths() {
    let cases = [
        ("*.ts", "/a.ts", true),
        ("*.ts", "/src/a.ts", false),
        ("/**/*.ts", "/top.ts", true),
        ("src/**", "/src/a/b.ts", true),
        ("**/b/**/c", "/a/b/b/x/c", true),
        ("/?.md", "/é.md", true),
        ("/[!a].md", "/a.md", false),
        ("/[a-c-].md", "/-.md", true),
        ("/[a-c].md", "/b.md", true),
        ("/{a,b/{c,d}}.md", "/b/d.md", true),
        ("/{a,b}.md", "/c.md", false),
        ("!*.ts", "/a.md", true),
        ("**/*", "/.git/config", false),
        ("/.*", "/.env", true),
        (r"/user\[email\].json", "/user[email].json", true),
    ];
    for (pattern, path, expected) in cases {
        assert_eq!(Glob::new(pattern).unwrap().matches(&VfsPath::parse(path).unwrap()), expected, "{pattern} {path}");
    }
}

#[test]
fn bad_globs_are_refused() {
    for pattern in ["/[a", "/{a,b", &"{a,b}".repeat(9), &"a".repeat(501)] {
        assert_eq!(Glob::new(pattern).unwrap_err().code, Code::Invalid, "{pattern}");
    }
}

#[test]
fn a_walk_never_passes_over_a_match() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut text =
        |pieces: &[&str]| (0..rng.usize(1..8)).map(|_| pieces[rng.usize(..pieces.len())]).collect::<String>();
    let mut matched = 0;
    for _ in 0..30_000 {
        let pattern = text(&["/", "a", "b", "*", "/**/", "?", "[", "]", "{", ",", "}", "!", "\\", "é"]);
        let path = VfsPath::parse(&text(&["/", "a", "b", "é"])).unwrap();
        if let Some(glob) = Glob::new(&pattern).ok().filter(|glob| glob.matches(&path)) {
            matched += 1;
            assert!(path.ancestors().skip(1).all(|parent| glob.may_match_below(&parent)), "{pattern} {path}");
        }
    }
    assert!(matched > 500);
}

#[test]
fn plain_patterns_need_no_engine() {
    let found = Literal::new(r"acme\.io").unwrap().matching_lines("acme.io\r\nacmexio\nat acme.io", 10);
    assert_eq!(lines::numbered("acme.io\r\nacmexio\nat acme.io", &found), [(1, "acme.io"), (3, "at acme.io")]);
    assert!(["a.b", "^a", r"\d", "a|b", "a\\"].iter().all(|pattern| Literal::new(pattern).is_none()));
}

#[test]
fn windows_count_lines() {
    assert_eq!(lines::window("a\nb\nc", 1, Some(1)), "b\n");
    assert_eq!(lines::window("a\nb\nc", 2, None), "c");
    assert_eq!(lines::window("a\n", 5, Some(2)), "");
}

#[test]
fn front_matter_reads_the_same_however_it_was_saved() {
    let expected = FrontMatter { name: "crm".into(), description: "Customers: by id".into() };
    for text in [
        "---\nname: crm\ndescription: \"Customers: by id\"\n---\nBody",
        "\u{feff}---\r\nname: crm # short\r\ndescription: 'Customers: by id'\r\n---\r\n",
        "\n--- \rdescription: >-\r  Customers:\r  by id\rname : crm\r---",
        "---\nmetadata:\n  name: other\nname: crm\ndescription: Customers:\n  by id\n---",
    ] {
        assert_eq!(FrontMatter::parse(text).as_ref(), Some(&expected), "{text:?}");
    }
    assert_eq!(FrontMatter::parse("# No head"), None);
    assert_eq!(FrontMatter::parse("---\nname: never closed"), None);
}

#[test]
fn slices_are_whole_lines_and_add_up_to_the_text() {
    for text in [String::new(), "é\n".repeat(100_000), "é".repeat(200_000) + "\nend"] {
        let slices: Vec<&str> = lines::slices(&text).collect();
        assert_eq!(slices.concat(), text);
        assert_eq!(slices.len() > 1, !text.is_empty());
        assert!(slices.iter().rev().skip(1).all(|slice| slice.ends_with('\n')));
    }
}
