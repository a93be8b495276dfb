use linda_documents::{Kind, Refusal, identify};

use crate::{read, try_read};

const TABLE: &str =
    "| Name | City | Paid |\n| --- | --- | --- |\n| Patel, Priya | Köln | 1,50 |\n| Sam \"Ace\" Lee | | 2 |\n";

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    for saved in [
        "Name,City,Paid\n\"Patel, Priya\",Köln,\"1,50\"\n\"Sam \"\"Ace\"\" Lee\",,2\n",
        "Name;City;Paid\r\nPatel, Priya;Köln;1,50\r\nSam \"Ace\" Lee;;2",
        "Name\tCity\tPaid\rPatel, Priya\tKöln\t1,50\rSam \"Ace\" Lee\t\t2\r",
        "Name|City|Paid\nPatel, Priya|Köln|1,50\nSam \"Ace\" Lee||2\n",
        "Name;City;Paid\nPatel, Priya\0;Köln;1,50\nSam \"Ace\" Lee;;2\n\0\0\0\0",
        "\u{feff}sep=;\nName;City;Paid\nPatel, Priya;Köln;1,50\nSam \"Ace\" Lee;;=\"2\"\n",
        ";;;;\n;Name;City;Paid;\n\n;\"Patel,\nPriya\"; Köln ;1,50;\n;Sam \"Ace\" Lee;;2;\n;;;;\n",
    ] {
        for name in ["people.csv", "people.txt", "people.xls", "people"] {
            assert_eq!(read(saved, name), TABLE, "{saved:?} as {name}");
        }
    }
}

#[test]
fn title_rows_stand_above_the_table() {
    let rows = "Name;City;Paid\nPatel, Priya;Köln;1,50\nSam \"Ace\" Lee;;2\n";
    for title in ["Members, May\n", "Members, May;;\n;;\n", "\n\nMembers, May\n\n"] {
        for name in ["a.csv", "a.txt"] {
            assert_eq!(read(&[title, rows].concat(), name), format!("Members, May\n\n{TABLE}"), "{title:?} as {name}");
        }
    }
}

#[test]
fn uneven_rows_and_bars_lose_nothing() {
    assert_eq!(read("a,b\n1\n2,x|y,3\n", "a.csv"), "| a | b | |\n| --- | --- | --- |\n| 1 | | |\n| 2 | x\\|y | 3 |\n");
    assert_eq!(read(",Total\nMay,3\n", "a.csv"), "| | Total |\n| --- | --- |\n| May | 3 |\n");
}

#[test]
fn other_text_stays_as_it_is() {
    for text in [
        "Dear Sam,\nThanks, and goodbye.\nYours, Priya\n",
        "Hello,\nRegards,\n",
        "Name: Patel,Priya\nCity: Köln,Germany\n",
        "Name:\tPriya\nCity:\tKöln\n",
        "| a | b |\n|---|---|\n| 1 | 2 |\n",
        "\tIndented\n\tlines\n",
        "{\"a\":1,\"b\":2}\n{\"a\":3,\"b\":4}\n",
        "[draft] {not JSON}\n",
        "Files start with %PDF-1.7, <html> or BEGIN:VCARD.\n",
    ] {
        assert_eq!(identify(text.as_bytes()), Ok(Kind::Text));
        assert_eq!(read(text, "a.txt"), text);
    }
    assert_eq!(read("Name: Priya\nCity: Köln\n", "wrong.csv"), "Name: Priya\nCity: Köln\n");
    assert_eq!(read("<p>Logo</p>\n\n# Title\n", "README.md"), "<p>Logo</p>\n\n# Title\n");
}

#[test]
fn json_gets_a_line_for_each_value_and_keeps_its_numbers() {
    let indented = "{\n  \"z\": \"é \\\" ,{\\\\\",\n  \"a\": [\n    12345678901234567890123,\n    1.10,\n    {},\n    []\n  ]\n}\n";
    assert_eq!(read(r#" {"z":"\u00e9 \" ,{\\","a":[12345678901234567890123,1.10,{ },[]]}"#, "a.txt"), indented);
    assert_eq!(read(indented, "a.json"), indented);
}

#[test]
fn json_may_have_comments_trailing_commas_and_a_code_fence() {
    for json in [
        "// Exported\n{ /* mine */ \"site\": \"https://a.example/*\" // home\n}",
        "{\"site\": \"https://a.example/*\",}",
        "```json\n{\"site\": \"https://a.example/*\"}\n```\n",
    ] {
        assert_eq!(read(json, "a.json"), "{\n  \"site\": \"https://a.example/*\"\n}\n", "{json}");
    }
    for text in ["```\nnot JSON\n```\n", "// 12\n13\n"] {
        assert_eq!(read(text, "a.txt"), text);
    }
}

#[test]
fn html_gives_what_it_shows() {
    let page = r#"<!-- saved --><!DOCTYPE html><title>CV</title><style>p{}</style><script>if (a<b) "</p>"</script>
        <h1>Zo&euml; <b>M</b>&#252;ller</h1><p>Line
        one<br>Line two<p hidden>Kept<div hidden><div>No</div>No</div><span style="display: none">No</span>
        <ul><li><p>Rust<li>Go</ul><dl><dt>City<dd>Köln</dl><pre>a
b</pre><table><tr><th colspan=2>Wide<th>Year<tr><td>a<td>b<td>2020</table>
        <p>Email: <input value="z@example.com"><input type=password value=secret>
        <p>Plan: <select><option>Free<option selected>Pro</select>
        <p><a href="https://example.com/zoe">Profile</a> <a href="mailto:z@example.com">Mail</a> <a href="javascript:x">X</a>"#;
    let text = "CV\n\n# Zoë Müller\nLine one\nLine two\nKept\n- Rust\n- Go\nCity | Köln\na\nb\n\n\
        | Wide | | Year |\n| --- | --- | --- |\n| a | b | 2020 |\n\n\
        Email: z@example.com\nPlan: Pro\nProfile Mail X\n\nLink: https://example.com/zoe\n";
    assert_eq!(read(page, "cv.doc"), text);
}

#[test]
fn elements_that_touch_are_one_word_only_if_they_read_as_one() {
    let page = "<p><i>May 2021</i><i>3 months</i><p><b>Anna</b><b>Roth</b><p><b>Mc</b>Leod <b>E</b>xit <b>2020</b>555";
    assert_eq!(read(page, "a.html"), "May 2021 | 3 months\nAnna Roth\nMcLeod Exit 2020555\n");
    let page = "<p><b>Java</b>Script<p><b>Elm College</b><i>Leeds, UK</i><p>Leeds or remote<a>ada@example.org</a>";
    assert_eq!(read(page, "a.html"), "JavaScript\nElm College | Leeds, UK\nLeeds or remote | ada@example.org\n");
}

#[test]
fn a_table_that_lays_out_a_page_is_read_cell_after_cell() {
    let page = "<table><tr><td><h2>Contact</h2>Köln<td><h2>Work</h2><table><tr><td>Acme<td>2020</table></table>";
    assert_eq!(read(page, "a.html"), "## Contact\nKöln\n\n## Work\n\n| Acme | 2020 |\n| --- | --- |\n");
}

#[test]
fn binary_and_endless_text_is_refused() {
    assert_eq!(try_read("MZ\0\x03", "a.txt"), Err(Refusal::Unknown));
    assert_eq!(try_read(&"z".repeat(10_000_001), "a.txt"), Err(Refusal::TooMuchText));
    // Small files whose indentation or empty cells would be huge.
    assert_eq!(try_read(&["[".repeat(9_000), "]".repeat(9_000)].concat(), "a.json"), Err(Refusal::TooMuchText));
    assert_eq!(try_read(&["a,".repeat(5_000), "\na,b".repeat(5_000)].concat(), "a.csv"), Err(Refusal::TooMuchText));
}

#[test]
fn a_terminals_colours_are_dropped_also_where_json_has_them_escaped() {
    let text = |given: &str| read(given, "a.txt");
    assert_eq!(text("City: \x1b[1;32mLyon\x1b[0m\r\n"), "City: Lyon\n");
    assert_eq!(text(r#"["\u001b[32mLyon\u001b[0m\u0000"]"#), "[\n  \"Lyon\"\n]\n");
    assert_eq!(text(r"Write \u0000 for a zero byte"), r"Write \u0000 for a zero byte");
}
