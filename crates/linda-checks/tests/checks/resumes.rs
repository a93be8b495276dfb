use linda_checks::form::Action;
use linda_checks::resume::{fill, tidy};
use serde_json::{Value, json};

use crate::support::*;

fn resume() -> Value {
    json!({
        "basics": {
            "name": "Ana Maria de la Cruz",
            "email": "ana@example.com",
            "location": { "city": "Lyon", "countryCode": "FR" },
            "profiles": [{ "network": "LinkedIn", "url": "https://linkedin.example/ana" }],
        },
        "work": [
            { "name": "Acme", "position": "Lead", "startDate": "2021-03", "highlights": ["Shipped it"] },
            { "name": "Globex", "position": "Engineer", "startDate": "2018", "endDate": "2021-02-26" },
        ],
        "education": [{ "institution": "INSA", "studyType": "MSc", "area": "Robotics", "endDate": "2018-06" }],
        "skills": [{ "name": "Languages", "keywords": ["Rust", "C"] }, { "name": "CAD" }],
    })
}

fn button(id: &str, label: &str) -> Action {
    Action { id: id.into(), label: label.into(), kind: "button".into(), disabled: false }
}

#[test]
fn dates_are_tidied_or_named() {
    let tidied =
        |start: Value, end: Value| tidy(json!({ "work": [{ "name": " ", "startDate": start, "endDate": end }] }));
    for (start, iso) in [
        ("March 2019", "2019-03"),
        ("03/2019", "2019-03"),
        ("2019.3", "2019-03"),
        ("15 Mar 2019", "2019-03-15"),
        ("2019年3月", "2019-03"),
    ] {
        assert_eq!(tidied(start.into(), "Present".into()).resume, json!({ "work": [{ "startDate": iso }] }), "{start}");
    }
    assert_eq!(tidied(2019.into(), Value::Null).resume, json!({ "work": [{ "startDate": "2019" }] }));
    assert!(tidied("2019-05".into(), "2019".into()).problems.is_empty());
    assert_eq!(tidied("2020".into(), "2019-12".into()).problems, ["work[0] ends (2019-12) before it starts (2020)"]);
    assert!(tidied("03/04/2019".into(), Value::Null).problems[0].starts_with("work[0].startDate is \"03/04/2019\""));
}

#[test]
fn rows_are_found_by_their_names() {
    let job = |n: usize| {
        [
            input(&format!("jobs[{n}].company"), "Company"),
            input(&format!("jobs[{n}].title"), "Title"),
            with(input(&format!("jobs[{n}].from"), "From"), "type", "date"),
            with(input(&format!("jobs[{n}].to"), "To"), "type", "month"),
            field(&format!("jobs[{n}].now"), "I currently work here", json!({ "type": "checkbox", "value": false })),
        ]
    };
    let filling = fill(&resume(), &form(&[job(0), job(1), job(2)].concat()), &[]);
    let expected = json!({
        "jobs[0].company": "Acme", "jobs[0].title": "Lead", "jobs[0].from": { "value": "2021-03-01", "confidence": 0.5 }, "jobs[0].now": true,
        "jobs[1].company": "Globex", "jobs[1].title": "Engineer", "jobs[1].to": "2021-02", "jobs[1].now": false,
    });
    assert_eq!(
        (json!(filling.writes), filling.vague, filling.short),
        (expected, vec!["jobs[1].from".to_owned()], vec![])
    );
}

#[test]
fn rows_are_found_by_section_or_label_and_the_rest_is_the_persons() {
    let in_work = |field| with(field, "section", "Work experience");
    let fields = [
        input("first", "First name"),
        input("last", "Last name"),
        input("mail", "Email"),
        input("li", "LinkedIn profile"),
        input("land", "Country"),
        input("wanted", "Position"),
        in_work(input("a", "Company")),
        in_work(choice("select", "b", "Start month", &["February", "March"])),
        in_work(input("c", "Start year")),
        in_work(input("d", "What were your duties?")),
        input("e", "University"),
        input("f", "Degree"),
        input("g", "Field of study"),
        input("h", "Graduation year"),
        input("skills", "Skills"),
        with(input("ref", "Email"), "section", "Reference"),
    ];
    let filling = fill(&resume(), &form(&fields), &[button("one", "Add another"), button("two", "Add another")]);
    let expected = json!({
        "first": "Ana Maria", "last": "de la Cruz", "mail": "ana@example.com", "li": "https://linkedin.example/ana", "land": "France",
        "a": "Acme", "b": "March", "c": "2021", "d": "- Shipped it", "e": "INSA", "f": "MSc", "g": "Robotics", "h": "2018", "skills": "Rust, C, CAD",
    });
    assert_eq!(json!(filling.writes), expected);
    assert_eq!(json!(filling.short), json!([{ "history": "work", "rows": 1, "entries": 2, "add": "one" }]));
}

#[test]
fn a_row_that_the_visitor_began_gets_only_its_own_entry() {
    let writes = |typed: &str| {
        let fields = [
            with(holding("a", "Employer", typed), "editedByUser", true),
            input("b", "Job title"),
            input("c", "Employer"),
            input("d", "Job title"),
        ];
        json!(fill(&resume(), &form(&fields), &[]).writes)
    };
    assert_eq!(writes("globex"), json!({ "b": "Engineer", "c": "Acme", "d": "Lead" }));
    assert_eq!(writes("Initech"), json!({ "c": "Acme", "d": "Lead" }));
}

#[test]
fn a_history_with_no_row_yet_is_begun_by_its_button() {
    let actions = [button("cart", "Add to basket"), button("edu", "+ Add education")];
    assert_eq!(
        json!(fill(&resume(), &form(&[]), &actions).short),
        json!([{ "history": "education", "rows": 0, "entries": 1, "add": "edu" }])
    );
}

fn histories(text: &str) -> Vec<String> {
    let cv = linda_checks::cv::read(text).unwrap_or_default();
    let entries = ["work", "education"].into_iter().flat_map(|key| cv[key].as_array().cloned().unwrap_or_default());
    let keys = ["name", "position", "institution", "studyType", "area", "startDate", "endDate"];
    entries.map(|entry| keys.iter().filter_map(|key| entry[key].as_str()).collect::<Vec<_>>().join("|")).collect()
}

#[test]
fn a_cv_in_plain_text_is_read_in_each_layout() {
    let expected = [
        "Acme Inc.|Senior Engineer|2021-03|",
        "Globex|Data Analyst|2018|2021-02",
        "University of Leeds|BSc|Physics|2015|2018",
    ];
    for text in [
        "Ada\nEXPERIENCE\nSenior Engineer, Acme, Inc., March 2021 - Present\n- Led a team\nData Analyst at Globex 2018 – 02/2021\n\
         EDUCATION\nBSc Physics, University of Leeds (2015-2018)\nSKILLS\nLead Developer, Chess Club, 2010 - 2011",
        "## Work experience\n\n**Acme Inc.** — Austin, TX\n*Senior Engineer* | Mar. 2021 to now\n\nBuilt it in 2022.\n\n\
         **Globex**\n*Data Analyst* | 2018 to 2021-02\n\n## Education\n\n2015 – 2018\nUniversity of Leeds\nBSc in Physics",
        "Employment history:\r\n03/2021 – present\tSenior Engineer\tAcme Inc.\r\n2018 – Feb 2021\tData Analyst\tGlobex\tRemote\r\n\
         Education\r\n2015 – 2018\tBSc Physics\tUniversity of Leeds",
        "Experience\nSenior Engineer, Payments    Mar 2021 – Present\nAcme Inc.\n• Led a team that\nshipped it\n\
         Data Analyst    2018 – Feb 2021\nGlobex, Germany\nEducation\nUniversity of Leeds    2015 – 2018\nBSc Physics",
    ] {
        assert_eq!(histories(text), expected, "{text}");
    }
    let cv = linda_checks::cv::read("Experience\nChef, Noma, 2019 - 2020\nRan the pass.\n• Led a team that\nwon twice")
        .unwrap();
    assert_eq!(
        (&cv["work"][0]["summary"], &cv["work"][0]["highlights"]),
        (&json!("Ran the pass."), &json!(["Led a team that won twice"]))
    );
}

#[test]
fn an_entry_that_could_be_read_two_ways_is_left_out() {
    for text in [
        "Senior Engineer, Acme, 2019 - 2020",
        "Experience\nAcme, Globex, 2019 - 2020",
        "Experience\nEngineer, Lead Partners, 2019 - 2020",
        "Experience\nEngineer, Acme, 2019",
        "Experience\nEngineer 2019 - 2020\nAcme\nAnalyst 2017 - 2019",
        "Volunteer experience\nDriver, Food Bank, 2019 - 2020",
    ] {
        assert_eq!(histories(text), [""; 0], "{text}");
    }
}

#[test]
fn skills_are_taken_from_lists_and_not_from_prose() {
    let skills = |tail: &str| {
        linda_checks::cv::read(&format!("Experience\nChef, Noma, 2019 - 2020\n{tail}")).unwrap()["skills"].clone()
    };
    let expected = json!([{ "name": "Pastry" }, { "name": "Menu design" }]);
    for tail in ["Skills: Pastry, Menu design", "SKILLS\n- Kitchen: Pastry; Menu design.\nInterests\nChess, Go"] {
        assert_eq!(skills(tail), expected, "{tail}");
    }
    assert_eq!(skills("Skills\nI am calm under pressure, and quick."), json!([]));
}
