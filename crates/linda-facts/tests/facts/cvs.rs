//! CVs in many layouts and six languages. All are model-written, after the layouts of published ones.
//!
//! `cvs.txt` holds `#cv TITLE` and its text, then `#states` and all that is to be read of it: the author's details, and a
//! line for each job and course.

use linda_facts::{Hints, read, resume};
use linda_guided::Role;
use linda_guided::document::Whose;

const DETAILS: [(&str, Role); 8] = [
    ("first", Role::FirstName),
    ("last", Role::LastName),
    ("email", Role::Email),
    ("phone", Role::Phone),
    ("street", Role::Street),
    ("postcode", Role::Postcode),
    ("city", Role::City),
    ("born", Role::Birth),
];

fn details(text: &str, headline: &str) -> String {
    let file = read(text, Hints { headline, ..Hints::default() });
    let detail =
        |(name, role): &(&str, Role)| Some(format!("{name}={}", file.documents[0].first(*role, Whose::Visitor)?.value));
    DETAILS.iter().filter_map(detail).collect::<Vec<_>>().join("; ")
}

fn histories(text: &str) -> Vec<String> {
    let resume = resume(text).unwrap_or_default();
    let jobs = resume.work.iter().map(|job| {
        let mark = if job.is_guessed { "job?" } else { "job" };
        format!("{mark} {}|{}|{}|{}", job.position, job.name, job.start_date, job.end_date)
    });
    let studies = resume.education.iter().map(|study| {
        format!(
            "study {}|{}|{}|{}|{}",
            study.institution, study.study_type, study.area, study.start_date, study.end_date
        )
    });
    let unread = resume.seen.work + resume.seen.education - resume.work.len() - resume.education.len();
    jobs.chain(studies).chain((unread > 0).then(|| format!("unread {unread}"))).collect()
}

pub fn cases() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    include_str!("cvs.txt").split("#cv ").skip(1).map(|case| {
        let (title, rest) = case.split_once('\n').unwrap();
        let (text, stated) = rest.split_once("#states\n").unwrap();
        (title, text, stated.trim())
    })
}

#[test]
fn each_cv_gives_what_it_states() {
    let faults: Vec<String> = cases()
        .filter_map(|(title, text, stated)| {
            let found = [vec![details(text, "")], histories(text)].concat().join("\n");
            (found.trim() != stated).then(|| format!("{title}\nfound:\n{found}\nstated:\n{stated}\n"))
        })
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn line_ends_and_blank_lines_make_no_difference() {
    for (title, text, _) in
        cases().filter(|(_, text, _)| !text.contains("\n|") && !text.contains("\n==") && !text.starts_with("---"))
    {
        let spaced = text.lines().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\r\n\r\n");
        assert_eq!(details(&spaced, ""), details(text, ""), "{title}");
    }
}

#[test]
fn the_largest_text_is_the_name_only_where_the_text_still_has_it() {
    let cv = "CONTACT\nhello@studio.example\n\nSKILLS\nAdobe Illustrator\nMotion Graphics\n\nNoor Haddad\n\nEXPERIENCE\nDesigner, Fable, 2020 - 2022";
    assert_eq!(details(cv, ""), "email=hello@studio.example");
    assert_eq!(details(cv, "Noor Haddad"), "first=Noor; last=Haddad; email=hello@studio.example");
    assert_eq!(details(&cv.replace("Noor Haddad", "████"), "Noor Haddad"), "email=hello@studio.example");
}

#[test]
fn a_label_for_a_name_is_read_with_the_one_beside_it() {
    for (text, name) in [
        ("Name: Weber\nVorname: Jonas", "first=Jonas; last=Weber"),
        ("Nom : Marie Dupont", "first=Marie; last=Dupont"),
        ("Nom : Le Goff\nPrénom : Yann", "first=Yann; last=Le Goff"),
        ("Nombre: Ana Ruiz", "first=Ana; last=Ruiz"),
        ("Nombre: Ana María\nApellidos: Ruiz Soler", "first=Ana María; last=Ruiz Soler"),
    ] {
        assert_eq!(details(text, ""), name, "{text}");
    }
}

#[test]
fn a_job_has_its_summary_and_bullets() {
    let job =
        &resume("Experience\nChef, Noma, 2019 - 2020\nRan the pass.\n• Led a team that\nwon twice").unwrap().work[0];
    assert_eq!(
        (job.summary.as_str(), job.highlights.join("/").as_str()),
        ("Ran the pass.", "Led a team that won twice")
    );
}

#[test]
fn what_is_under_no_history_is_no_job() {
    for text in ["Senior Engineer, Acme, 2019 - 2020", "Volunteer experience\nDriver, Food Bank, 2019 - 2020"] {
        assert_eq!(histories(text), [""; 0], "{text}");
    }
}

#[test]
fn skills_are_taken_from_lists_and_not_from_prose() {
    let skills = |tail: &str| resume(&format!("Experience\nChef, Noma, 2019 - 2020\n{tail}")).unwrap().skills;
    for tail in ["Skills: Pastry, Menu design", "SKILLS\n- Kitchen: Pastry; Menu design.\nInterests\nChess, Go"] {
        assert_eq!(skills(tail), ["Pastry", "Menu design"], "{tail}");
    }
    assert_eq!(skills("Skills\nI am calm under pressure, and quick."), [""; 0]);
}

#[test]
fn a_headline_on_two_lines_is_one_name() {
    let text =
        "Skills\nWelding\nRigging\n\nMaren\nHolt\nyard@holt.example\n\nExperience\nWelder, Nordverft, 2019 - 2024";
    assert_eq!(details(text, "Maren Holt"), "first=Maren; last=Holt; email=yard@holt.example");
}

#[test]
fn a_caption_a_course_of_study_and_a_states_code_are_no_values() {
    let text = "Rui Lopes\nrui@lopes.example | LinkedIn | GitHub\nLinkedIn | More Links\nCity: Londrina - PR\n\nSummary\n\
        I am a physics student at Lisbon University.\n\nEducation\nDegree | Institution\n2022 - 2026 | BSc Physics | Lisbon University";
    let file = read(text, Hints::default());
    let values: Vec<&str> = file.documents[0].all.iter().map(|fact| fact.value.as_str()).collect();
    for wrong in ["GitHub", "More Links", "physics student", "Institution"] {
        assert!(!values.contains(&wrong), "{values:?}");
    }
    assert_eq!(details(text, ""), "first=Rui; last=Lopes; email=rui@lopes.example; city=Londrina");
}

fn details_of_cv(top: &str) -> String {
    details(&format!("{top}\n\nExperience\nWelder, Nordverft, 2019 - 2024"), "")
}

#[test]
fn a_name_is_not_split_where_its_family_name_may_stand_first() {
    for name in ["Teo Jiahui", "Zhao Mingyu", "Kovalchuk Oleh", "Ana von Lich-"] {
        assert_eq!(details_of_cv(name), "", "{name}");
    }
    assert_eq!(details_of_cv("Jiahui Teo"), "first=Jiahui; last=Teo");
    assert_eq!(details_of_cv("Galkin Arseniy"), "first=Arseniy; last=Galkin");
    assert_eq!(details_of_cv("Yang Liu"), "first=Yang; last=Liu");
}

#[test]
fn a_heading_outranks_the_pages_title_and_capitalised_words_alone_are_no_name() {
    assert_eq!(
        details_of_cv("Kit Marlow's Resume\n# Katherine Marlow\nmarlow@example.org"),
        "first=Katherine; last=Marlow; email=marlow@example.org"
    );
    assert_eq!(details_of_cv("Ria D'souza CV"), "first=Ria; last=D'souza");
    assert_eq!(details_of_cv("Kit Marlow's Personal Resume"), "first=Kit; last=Marlow");
    assert_eq!(
        details(
            &format!("Quarto Lumen\n{}\nEducation\nBSc Physics, 2019 - 2022", "Set in two columns.\n".repeat(2)),
            ""
        ),
        ""
    );
}

#[test]
fn contact_details_are_found_in_a_link_after_their_country_and_before_an_icon() {
    let top = "Ada King\nLocation: Poland, Gdansk\n[+48 512 555 018](https://wa.me/48512555018) | ada@king.orgï";
    assert_eq!(details_of_cv(top), "first=Ada; last=King; email=ada@king.org; phone=+48 512 555 018; city=Gdansk");
}

#[test]
fn any_space_parts_the_words_of_a_json_resume() {
    assert_eq!(details("{\"basics\": {\"name\": \"Ada\u{a0}King\"}}", ""), "first=Ada; last=King");
}

#[test]
fn a_hyphen_after_a_label_breaks_no_word() {
    assert_eq!(details_of_cv("Ada King\nEmail-\nada@king.org"), "first=Ada; last=King; email=ada@king.org");
}
