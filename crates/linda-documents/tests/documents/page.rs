use linda_documents::page::{Field, FieldKind, Page, Run};

/// Ten-point text whose letters are five wide.
fn run(x: f32, y: f32, text: &str) -> Run {
    Run { text: text.to_owned(), x, y, width: text.chars().count() as f32 * 5.0, size: 10.0, font: 0, turns: 0 }
}

fn column(x: f32, top: f32, step: f32, lines: &[&str]) -> Vec<Run> {
    lines.iter().enumerate().map(|(row, text)| run(x, top + row as f32 * step, text)).collect()
}

fn row_by_row(mut runs: Vec<Run>) -> Vec<Run> {
    runs.sort_by(|a, b| a.y.total_cmp(&b.y));
    runs
}

fn page_of(runs: Vec<Run>) -> Page {
    let mut page = Page::default();
    runs.into_iter().for_each(|run| page.add_run(run));
    page
}

/// Its lines that are not blank, between slashes.
fn lines_of(runs: Vec<Run>) -> String {
    page_of(runs).text().lines().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("/")
}

const LEFT: [&str; 3] =
    ["The left column starts here and", "runs down the page for a while", "until it comes to its last line."];
const RIGHT: [&str; 3] =
    ["The right column takes it up and", "goes on in the very same manner", "before it too comes to an end."];

#[test]
fn columns_of_prose_are_read_in_turn_in_whatever_order_they_were_drawn() {
    let title = run(150.0, 70.0, "A title that spans both of the columns");
    let runs = [column(220.0, 100.0, 12.0, &RIGHT), vec![title.clone()], column(50.0, 100.0, 12.0, &LEFT)].concat();
    let expected = [title.text, LEFT.join("/"), RIGHT.join("/")].join("/");
    assert_eq!(lines_of(row_by_row(runs.clone())), expected);
    assert_eq!(lines_of(runs), expected);
}

#[test]
fn a_short_line_above_or_below_columns_is_no_part_of_them() {
    let columns = [column(50.0, 100.0, 12.0, &LEFT), column(220.0, 100.0, 12.0, &RIGHT)].concat();
    let both = [LEFT, RIGHT].concat().join("/");
    assert_eq!(lines_of([columns.clone(), vec![run(50.0, 150.0, "The end")]].concat()), format!("{both}/The end"));
    assert_eq!(lines_of([vec![run(300.0, 70.0, "7 March")], columns].concat()), format!("7 March/{both}"));
}

#[test]
fn three_columns_are_read_in_turn() {
    let runs =
        [column(50.0, 100.0, 12.0, &LEFT), column(220.0, 100.0, 12.0, &RIGHT), column(390.0, 100.0, 12.0, &LEFT)];
    assert_eq!(lines_of(row_by_row(runs.concat())), [LEFT, RIGHT, LEFT].concat().join("/"));
}

#[test]
fn a_sidebar_stays_apart_from_the_main_column() {
    let side = ["Contact", "p@example.com", "020 7946 0000", "London", "Skills", "Rust"];
    let main = ["Experience", "Engineer at Acme", "Built things", "Intern at Initech", "Fixed things", "Education"];
    let expected = [side, main].concat().join("/");
    assert_eq!(lines_of([column(50.0, 100.0, 14.0, &side), column(220.0, 100.0, 14.0, &main)].concat()), expected);
    assert_eq!(
        lines_of(row_by_row([column(50.0, 100.0, 12.0, &side), column(220.0, 106.0, 16.0, &main)].concat())),
        expected
    );
}

#[test]
fn columns_that_were_drawn_line_by_line_are_told_by_their_words() {
    for (left, right) in [
        (["Leeds", "UK", "SKILLS", "Rust"], ["Acme", "EDUCATION", "BSc", "2016"]),
        (["Name: A", "Born: B", "City: C", "Tel: D"], ["Job: E", "At: F", "From: G", "To: H"]),
    ] {
        let runs = row_by_row([column(50.0, 100.0, 14.0, &left), column(220.0, 100.0, 14.0, &right)].concat());
        assert_eq!(lines_of(runs), [left, right].concat().join("/"));
    }
}

#[test]
fn a_table_of_wrapped_sentences_is_not_two_columns() {
    let row = |top| [column(50.0, top, 12.0, &LEFT), column(220.0, top, 12.0, &RIGHT)].concat();
    let text = lines_of([row(100.0), row(140.0), row(180.0), row(220.0), row(260.0)].concat());
    assert!(text.find(RIGHT[2]) < text.rfind(LEFT[0]), "{text}");
}

#[test]
fn tables_labels_and_dates_in_a_margin_are_read_across() {
    let (labels, values) = (["Surname", "Given name", "Born"], ["Patel", "Priya", "7 March 1990"]);
    let form = [column(50.0, 100.0, 14.0, &labels), column(220.0, 101.0, 14.0, &values)].concat();
    assert_eq!(lines_of(row_by_row(form.clone())), "Surname | Patel/Given name | Priya/Born | 7 March 1990");
    assert_eq!(lines_of(form), "Surname | Patel/Given name | Priya/Born | 7 March 1990");
    let colons = [column(50.0, 100.0, 14.0, &["Line 1:", "Line 2:", "Line 3:"]), column(220.0, 100.0, 14.0, &values)];
    assert_eq!(lines_of(colons.concat()), "Line 1: Patel/Line 2: Priya/Line 3: 7 March 1990");
    let jobs = [
        column(50.0, 100.0, 14.0, &["Lead", "at A", "Senior", "at B", "Junior"]),
        column(400.0, 100.0, 28.0, &["2024", "2021", "2019"]),
    ];
    assert_eq!(lines_of(jobs.concat()), "Lead | 2024/at A/Senior | 2021/at B/Junior | 2019");
}

#[test]
fn pieces_of_a_line_are_joined_as_they_look() {
    assert_eq!(lines_of(vec![run(50.0, 100.0, "450"), Run { size: 7.0, ..run(65.0, 96.5, "2") }]), "450^2");
    let spaced = |last| lines_of(vec![run(50.0, 100.0, "one"), run(85.0, 100.0, "two"), run(last, 100.0, "three")]);
    assert_eq!([spaced(120.0), spaced(130.0)], ["one two three", "one | two | three"]);
    let gapped = |text: &str| lines_of(vec![run(50.0, 100.0, &text.replace('_', "\u{c}"))]);
    assert_eq!([gapped("A_n_n L_e_e"), gapped("I_am_a_cat"), gapped("1_2_3")], ["Ann Lee", "I am a cat", "1 2 3"]);
    let small = Run { size: 7.0, ..run(55.0, 96.5, "st") };
    assert_eq!(lines_of(vec![run(50.0, 100.0, "1"), small, run(68.0, 100.0, "Ma"), run(78.0, 100.0, "y")]), "1st May");
    assert_eq!(
        lines_of(vec![
            run(50.0, 100.0, "Bold"),
            run(50.3, 100.0, "Bold"),
            run(74.0, 100.0, "l"),
            run(79.0, 100.0, "l")
        ]),
        "Bold ll"
    );
    assert_eq!(lines_of(vec![run(50.0, 100.0, "•"), run(80.0, 100.0, "Jos´e don´t \u{f0e0}")]), "• Jose\u{301} don´t");
}

#[test]
fn an_accent_that_is_drawn_by_itself_goes_onto_the_letter_that_it_overlaps() {
    let runs = vec![
        run(50.0, 100.0, "Formac"),
        run(75.0, 100.0, "¸ ˜"),
        run(85.0, 100.0, "ao Syst`"),
        run(120.0, 100.0, "eme"),
    ];
    assert_eq!(lines_of(runs), "Formac\u{327}a\u{303}o Syste\u{300}me");
    assert_eq!(
        lines_of(vec![run(51.0, 98.0, "´"), run(50.0, 100.0, "Etude `a `echo`")]),
        "E\u{301}tude a\u{300} `echo`"
    );
}

#[test]
fn a_short_line_in_large_type_is_a_heading() {
    let large = |y, size, text| Run { size, ..run(50.0, y, text) };
    let runs =
        [vec![large(40.0, 24.0, "Ada Finch"), large(80.0, 14.0, "Work")], column(50.0, 100.0, 12.0, &LEFT)].concat();
    assert_eq!(lines_of(runs), format!("# Ada Finch/## Work/{}", LEFT.join("/")));
}

#[test]
fn a_bold_title_that_is_too_long_for_its_column_is_one_line() {
    let text = |title: [&str; 2]| {
        let bold = column(50.0, 64.0, 12.0, &title).into_iter().map(|run| Run { font: 1, ..run });
        lines_of(bold.chain(column(50.0, 100.0, 12.0, &[LEFT, RIGHT].concat())).collect())
    };
    assert!(
        text(["Master of Applied Marine", "Geochemistry"]).starts_with("Master of Applied Marine Geochemistry/The")
    );
    assert!(text(["Diver", "Finch Marine"]).starts_with("Diver/Finch Marine/The"));
}

#[test]
fn a_centred_head_is_no_column_beside_what_is_below_it() {
    let head = column(250.0, 50.0, 12.0, &["Ada Finch", "ada@example.org"]);
    let entry = column(50.0, 80.0, 12.0, &["Education", "Elm College", "BA History"]);
    let runs = [head, entry, vec![run(400.0, 92.0, "2019 - 2022")]].concat();
    assert_eq!(lines_of(runs), "Ada Finch/ada@example.org/Education/Elm College | 2019 - 2022/BA History");
}

#[test]
fn right_to_left_lines_start_at_the_right() {
    let line = vec![run(50.0, 100.0, "שלום"), run(73.0, 100.0, "AB"), run(86.0, 100.0, "12"), run(99.0, 100.0, "עולם")];
    assert_eq!(lines_of(line), "עולם AB 12 שלום");
}

#[test]
fn turned_text_is_read_in_its_own_direction() {
    let down = |x, text| Run { turns: 1, ..run(x, 100.0, text) };
    assert_eq!(lines_of(vec![run(50.0, 100.0, "7"), down(286.0, "Second"), down(300.0, "First")]), "First/Second/7");
}

#[test]
fn a_filled_field_gets_the_caption_that_a_person_sees() {
    let mut page =
        page_of(vec![run(50.0, 100.0, "Surname:"), run(50.0, 130.0, "Town"), run(66.0, 180.0, "Newsletter")]);
    let field =
        |name: &str, value: &str, bounds| Field { name: name.into(), value: value.into(), bounds, ..Field::default() };
    page.add_field(Field { kind: FieldKind::Checkbox, ..field("c1", "Yes", [50.0, 171.0, 60.0, 181.0]) });
    page.add_run(run(66.0, 250.0, "Premium"));
    page.add_field(Field { kind: FieldKind::Radio, ..field("Plan", "2", [50.0, 241.0, 60.0, 251.0]) });
    page.add_field(field("f1", "Patel", [120.0, 88.0, 250.0, 103.0]));
    page.add_field(field("form.Suffix", "Jr", [260.0, 88.0, 300.0, 103.0]));
    page.add_field(field("f2", "Leeds\rYorkshire", [50.0, 134.0, 250.0, 160.0]));
    page.add_field(field("empty", " ", [300.0, 134.0, 350.0, 160.0]));
    page.add_field(Field { tooltip: "Tax number".into(), ..field("f3", "42", [50.0, 300.0, 90.0, 315.0]) });
    let filled =
        "\nSurname: Patel\nSuffix: Jr\nTown: Leeds\n  Yorkshire\nNewsletter: Yes\nPlan: Premium\nTax number: 42\n";
    assert!(page.text().ends_with(filled), "{}", page.text());
}

#[test]
fn a_hyphen_is_one_character_whatever_the_font_calls_it() {
    assert_eq!(lines_of(vec![run(50.0, 100.0, "555-\u{ad}\u{2010}010\u{2011}99\u{ad}99")]), "555-010-99-99");
}

#[test]
fn the_headline_is_the_largest_text_if_any_stands_out() {
    let body = column(50.0, 100.0, 12.0, &LEFT);
    let name =
        [(220.0, "Noor"), (320.0, "Haddad")].map(|(x, text)| Run { size: 24.0, width: 92.0, ..run(x, 60.0, text) });
    assert_eq!(page_of([body.clone(), name.into()].concat()).headline(), "Noor Haddad");
    assert_eq!(page_of(body).headline(), "");
}

#[test]
fn airy_columns_with_their_own_headings_stay_apart_in_any_order_of_drawing() {
    let side = ["CONTACT", "p@example.com", "020 7946 0000", "SKILLS", "Rust", "Go", "SQL"];
    let main = ["EXPERIENCE", "Engineer", "Acme", "2020 - 2022", "EDUCATION", "BSc Physics", "Leeds"];
    let runs = [column(50.0, 100.0, 24.0, &side), column(220.0, 100.0, 24.0, &main)].concat();
    assert_eq!(lines_of(row_by_row(runs)), [side, main].concat().join("/"));
}

#[test]
fn each_of_thousands_of_fields_gets_its_own_caption() {
    let rows = || (0..5_000).map(|row| (row, 20.0 + row as f32 * 14.0));
    let mut page = page_of(rows().map(|(row, y)| run(50.0, y, &format!("Item {row}"))).collect());
    for (row, y) in rows() {
        page.add_field(Field {
            value: format!("v{row}"),
            bounds: [120.0, y - 9.0, 250.0, y + 2.0],
            ..Field::default()
        });
    }
    let text = page.text();
    assert!(
        text.lines().rev().take(5_000).zip((0..5_000).rev()).all(|(line, row)| line == format!("Item {row}: v{row}"))
    );
}

#[test]
fn a_narrow_gap_parts_two_names_and_not_two_syllables() {
    assert_eq!(lines_of(vec![run(0.0, 0.0, "Jane"), run(20.8, 0.0, "Eyre")]), "Jane Eyre");
    assert_eq!(lines_of(vec![run(0.0, 0.0, "Jane"), run(20.8, 0.0, "tte")]), "Janette");
    assert_eq!(lines_of(vec![run(0.0, 0.0, "Mc"), run(10.1, 0.0, "Kay")]), "McKay");
}

#[test]
fn dates_that_are_set_right_on_lines_of_their_own_stay_with_their_entries() {
    let schools = column(50.0, 100.0, 30.0, &["Hull College", "Leeds College", "York College"]);
    let dates = column(400.0, 110.0, 30.0, &["2021 - 2025", "2019 - 2021", "2018 - 2019"]);
    let expected = "Hull College/2021 - 2025/Leeds College/2019 - 2021/York College/2018 - 2019";
    assert_eq!(lines_of([schools, dates].concat()), expected);
}
