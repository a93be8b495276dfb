//! Whose a link, a school, a signature or a column is. All the documents are model-written.

use linda_facts::{Hints, read};
use linda_guided::Role;
use linda_guided::document::Subject;

fn first(text: &str, subject: &Subject) -> String {
    let file = read(text, Hints::default());
    let mut own = file.documents[0].all.iter().filter(|fact| fact.source.whose.is_visitor());
    own.find(|fact| fact.subject == *subject).map(|fact| fact.value.clone()).unwrap_or_default()
}

pub fn role(text: &str, role: Role) -> String {
    first(text, &Subject::Role(role))
}

pub const JOB: &str = "Experience\nChef, Noma, 2019 - 2020";

#[test]
fn a_page_on_a_network_is_no_website_and_a_hosted_site_is_no_profile() {
    let cv = format!("Ada Finch\nhttps://x.com/af | https://medium.com/@af | https://af7.github.io/cv\n\n{JOB}");
    assert_eq!(role(&cv, Role::Url), "https://af7.github.io/cv");
    assert_eq!(first(&cv, &Subject::named("github")), "");
    assert_eq!(first(&cv, &Subject::named("twitter")), "https://x.com/af");
}

#[test]
fn a_page_on_a_bare_domain_is_no_website_and_a_project_is_no_profile() {
    let cv = format!(
        "Ada Finch\nhttps://chat.example/id4411\nWebsite: https://github.com/af/site\nhttps://github.com/af\n\n{JOB}"
    );
    assert_eq!(role(&cv, Role::Url), "");
    assert_eq!(first(&cv, &Subject::named("github")), "https://github.com/af");
}

#[test]
fn a_link_with_no_caption_is_the_authors_if_it_has_their_name_or_is_the_only_profile() {
    let cv = |end: &str| format!("Ada Finch\n\n{JOB}\n{end}");
    let github = |end| first(&cv(end), &Subject::named("github"));
    assert_eq!(github("[gh]: https://github.com/zq9"), "https://github.com/zq9");
    assert_eq!(github("Link: https://github.com/zq9\nLink: https://github.com/noma"), "");
    assert_eq!(github("- Wrote for https://github.com/noma"), "");
    assert_eq!(
        role(&cv("Link: https://noma.dk\nLink: https://www.adafinch.dev"), Role::Url),
        "https://www.adafinch.dev"
    );
}

#[test]
fn the_university_is_that_of_the_latest_degree_and_never_a_school() {
    for (education, university) in [
        ("Certificate in Baking, Udemy, 2023\nBA History, Keele University, 2015", "Keele University"),
        ("BA History, Keele University\nMA History, Durham University", "Durham University"),
        ("Web Design, Pixel Institute, 2023\nBA History, Keele University, 2015", "Keele University"),
        ("High School Diploma, Elm Grove Academy, 2015", ""),
        ("Diploma, Elm Grove Secondary School, 2015", ""),
    ] {
        let cv = format!("Ada Finch\n\n{JOB}\n\nEducation\n{education}");
        assert_eq!(first(&cv, &Subject::named("university")), university, "{education}");
    }
}

#[test]
fn an_earlier_mail_in_any_language_is_not_the_senders() {
    for quote in [
        "Am 03.02.2025 um 10:12 schrieb Tom Berg <tom@shop.example>:",
        "Le 3 févr. 2025 à 10:12, Tom Berg a écrit :",
        "El lun, 3 feb 2025 a las 10:12, Tom Berg escribió:",
        "Em seg., 3 de fev. de 2025 às 10:12, Tom Berg escreveu:",
        "-----Ursprüngliche Nachricht-----",
        "De : Tom Berg <tom@shop.example>",
    ] {
        let mail = format!(
            "Bonjour,\n\nVoici le devis.\n\nBien à vous,\nLise Garnier\nlise@brume.example\n\n{quote}\nCordialement,\nTom Berg"
        );
        assert_eq!(
            [Role::FullName, Role::Email].map(|wanted| role(&mail, wanted)),
            ["Lise Garnier", "lise@brume.example"]
        );
    }
}

#[test]
fn a_spanish_middle_name_is_told_from_a_first_surname() {
    for (name, email, family) in [("Ana Nerea Soto", "asoto", "Soto"), ("Ana Prieto Soto", "aprieto", "Prieto Soto")] {
        let cv = format!(
            "{name}\n{email}@example.es\n\nExperiencia laboral\nVendedora en la tienda de mi familia, desde 2019"
        );
        assert_eq!(role(&cv, Role::LastName), family);
    }
}

fn table(columns: &[(&str, &str)]) -> String {
    let (names, values): (Vec<&str>, Vec<&str>) = columns.iter().copied().unzip();
    format!("| {} |\n|{}\n| {} |", names.join(" | "), " --- |".repeat(names.len()), values.join(" | "))
}

#[test]
fn thunderbirds_columns_are_read_by_their_place_in_any_language() {
    let mut columns = [("Kolom", ""); 37];
    for (at, name) in [(13, "Adres 2"), (19, "Adres 2"), (27, "Web 1"), (28, "Web 2")] {
        columns[at].0 = name;
    }
    for (column, name) in columns[32..].iter_mut().zip(["Extra 1", "Extra 2", "Extra 3", "Extra 4"]) {
        column.0 = name;
    }
    for (at, value) in [(0, "Greta"), (1, "Holm"), (4, "g@holm.example"), (14, "Kiel"), (26, "Holm AG")] {
        columns[at].1 = value;
    }
    let found = [Role::LastName, Role::Email, Role::City, Role::Company].map(|wanted| role(&table(&columns), wanted));
    assert_eq!(found, ["Holm", "g@holm.example", "Kiel", "Holm AG"]);
}

#[test]
fn the_columns_after_an_assistants_name_are_still_the_contacts() {
    let export = table(&[
        ("First Name", "Ivy"),
        ("Last Name", "Stone"),
        ("Assistant's Name", "Tom Ray"),
        ("E-mail Address", "ivy@example.com"),
    ]);
    assert_eq!(role(&export, Role::Email), "ivy@example.com");
}

#[test]
fn the_town_is_the_name_before_a_region_and_is_left_open_between_two_unknown_names() {
    let city = |place: &str| role(&format!("Ada Finch\n{place}\n\n{JOB}"), Role::City);
    assert_eq!(city("Fulda, Hessen, Germany"), "Fulda");
    assert_eq!(city("Oberrode, Hosenfeld, Germany"), "");
    assert_eq!(city("Campinas, São Paulo"), "Campinas");
    assert_eq!(city("Cotovia, São Paulo"), "");
}

#[test]
fn the_next_network_in_a_list_is_no_handle() {
    assert_eq!(first("Name: Ada Finch\nGitHub\nSubstack", &Subject::named("github")), "");
    assert_eq!(first("Name: Ada Finch\nGitHub: zq9", &Subject::named("github")), "zq9");
}

#[test]
fn a_value_is_neither_less_nor_more_than_what_is_asked_for() {
    assert_eq!(role(&format!("Ada F.\n\n{JOB}"), Role::LastName), "");
    assert_eq!(role("Name: Ada Finch\nJob title: Baker at Noma", Role::Job), "Baker");
    let cv = format!("Ada Finch\nGitHub: zq9\n\n{JOB}\nLink: https://github.com/zq9");
    assert_eq!(first(&cv, &Subject::named("github")), "https://github.com/zq9");
}

#[test]
fn a_signature_is_found_below_a_marked_quote_and_above_a_lists_footer() {
    let mail = "From: Lise Garnier <lise@brume.example>\nSubject: Re: plans\n\nOn 3 May 2025, Tom Berg wrote:\n\
        > Tom Berg\n> Buyer at Shop Ltd\n\nAgreed.\n\n-- \nLise Garnier\nSurveyor at Brume\n--\n\
        To unsubscribe, see\nhttps://lists.example.org";
    assert_eq!([Role::Job, Role::Company, Role::Url].map(|wanted| role(mail, wanted)), ["Surveyor", "Brume", ""]);
    let unmarked = mail.replace("Lise Garnier\nSurveyor", "Regards,\nTom Berg\nBuyer");
    assert_eq!([Role::FullName, Role::Job].map(|wanted| role(&unmarked, wanted)), ["Lise Garnier", ""]);
}

#[test]
fn a_first_name_is_enough_above_a_job_title() {
    assert_eq!(role("Hello,\n\nSee below.\n\nRegards,\nEllis\nBuyer\nNoma Ltd", Role::Company), "Noma Ltd");
}

#[test]
fn a_link_that_a_column_broke_is_whole_and_a_finished_address_stays_as_it_is() {
    let cv = format!("Ada Finch\nwww.linkedin.com/in/ada-\nfinch-4b1 (LinkedIn)\nzq9.dev (Personal)\n\n{JOB}");
    assert_eq!(first(&cv, &Subject::named("linkedin")), "www.linkedin.com/in/ada-finch-4b1");
    assert_eq!(role(&cv, Role::Url), "zq9.dev");
    for written in ["ada@finch.com\nzq9.dev", "ada@finch.com\nor by post", "ada@finch.co\nm", "ada@fin\nch.com"] {
        assert_eq!(role(&format!("Ada Finch\n{written}\n\n{JOB}"), Role::Email), "ada@finch.com", "{written}");
    }
}

#[test]
fn a_templates_labels_and_placeholders_are_no_name() {
    for text in ["Name | <Surname(s)>, <First name(s)>\nAddress | <Street>", "Name: <Ihr Name (ganz)>"] {
        assert_eq!([Role::FirstName, Role::LastName].map(|wanted| role(text, wanted)), ["", ""], "{text}");
    }
}

#[test]
fn a_short_name_under_a_mail_gives_way_to_the_senders() {
    let mail = "From: Benedikt Roth <b@roth.example>\nSubject: Plans\n\nI agree.\n\nRegards,\nBen";
    assert_eq!(role(mail, Role::FullName), "Benedikt Roth");
}

#[test]
fn an_address_with_the_middle_name_alone_leaves_the_family_name_open() {
    let family = |email: &str| role(&format!("Name: Ines Salgado de Vries\nEmail: {email}"), Role::LastName);
    assert_eq!([family("isalgado@example.org"), family("devries@example.org")], ["", "de Vries"]);
}

#[test]
fn a_known_town_is_found_with_its_region_and_country_however_they_are_set_apart() {
    for (place, parts) in [
        ("Curitiba/PR", ["Curitiba", "PR", ""]),
        ("Moratalla (Murcia), España · Remoto", ["Moratalla", "Murcia", "España"]),
        ("Sfax, Tunisie", ["Sfax", "", "Tunisie"]),
        ("Gdynia/Remote", ["Gdynia", "", ""]),
        ("Ontario, Canada", ["", "Ontario", "Canada"]),
        ("Born in Gdynia, 23/12/1988", ["", "", ""]),
        ("26 years", ["", "", ""]),
    ] {
        let cv = format!("Ada Finch\n{place}\nada@example.org\n\n{JOB}");
        assert_eq!([Role::City, Role::State, Role::Country].map(|part| role(&cv, part)), parts, "{place}");
        assert_eq!(role(&cv, Role::Street), "", "{place}");
    }
}

#[test]
fn a_name_needs_some_sign_that_it_is_a_persons() {
    let rows = "\nSize: 40 mm".repeat(25);
    for text in [
        format!("Name: Brass hinge{rows}"),
        format!("Name: Zephyr{rows}"),
        "Name: Bug report\nAbout: A fault".to_owned(),
    ] {
        assert_eq!(role(&text, Role::FirstName), "", "{text}");
    }
    assert_eq!(role("Name: Zephyr Oyelaran", Role::FirstName), "Zephyr");
    assert_eq!(role(&format!("Name: Zephyr Oyelaran\nPhone: 07700 900123{rows}"), Role::FirstName), "Zephyr");
}

#[test]
fn a_signature_that_has_nothing_of_the_senders_name_is_not_theirs() {
    let mail = |end| format!("From: Ivy Marsh <ivy@example.com>\nSubject: Hello\n\nHi,\n\nSee below.\n\n{end}");
    assert_eq!(role(&mail("Tom Reed\nSales Manager"), Role::FirstName), "Ivy");
    assert_eq!(role(&mail("Tom Reed\nSales Manager"), Role::Job), "");
    assert_eq!(role(&mail("Ivy Marsh\nExample\nSales Manager"), Role::Company), "Example");
}

#[test]
fn a_title_ends_where_the_pitch_starts_and_a_wish_is_none() {
    let title = |line: &str| role(&format!("Ada Finch\n{line}\nada@example.org\n\n{JOB}"), Role::Job);
    assert_eq!(title("Web developer with five years of practice"), "Web developer");
    assert_eq!(title("Aspiring Data Analyst"), "");
}

#[test]
fn the_university_is_that_of_the_degree_and_not_of_a_later_short_course() {
    let fact = |studies: &str, name| first(&format!("Ada Finch\n\nEducation\n{studies}"), &Subject::named(name));
    let studies = "Elm University, Climate Leadership, 2022\nBCom, Oak University, 2012 - 2015";
    assert_eq!(["university", "graduation"].map(|name| fact(studies, name)), ["Oak University", "2015"]);
    assert_eq!(fact("2015 Elm College, Exchange semester", "university"), "");
    assert_eq!(fact("2015 - 2018 Ausbildung zur Uhrmacherin, Gewerbeschule Ost", "university"), "");
    assert_eq!(fact("BCA (Pursuing)\nOak University | 2023 - 2026", "major"), "");
}

#[test]
fn a_bar_within_a_tables_cell_does_not_move_the_columns() {
    let table = "| First Name | Headline | Last Name |\n| --- | --- | --- |\n| Ivy | Founder \\| Adviser | Marsh |";
    assert_eq!(role(table, Role::LastName), "Marsh");
}

#[test]
fn a_name_is_not_lost_to_a_town_that_is_spelled_like_it() {
    for name in ["Brad Ford", "Morgan Hill"] {
        let cv = format!("{name}\nAustin, TX\n\n{JOB}");
        assert_eq!([Role::FullName, Role::City].map(|part| role(&cv, part)), [name, "Austin"]);
    }
}

#[test]
fn an_employer_an_addressee_or_a_third_party_is_not_the_author() {
    for text in [
        "Contact\njd@grantthornton.example\n\nExperience\nGrant Thornton\nAuditor, 2019 - 2022",
        "Peter Hughes\nAcme Ltd\npeter.hughes@acme.example\n\nDear Mr Hughes,\n\nI would like to apply.",
        "The flat is free from May.\nFor questions, ask the landlord:\n\nPeter Hughes\npeter.hughes@lettings.example",
        "Hi,\n\nWe arrive at six.\nThanks, the booking should be under\nOliver Grant",
        "Name: {{ first }} Cooper",
    ] {
        assert_eq!([Role::FirstName, Role::LastName].map(|part| role(text, part)), ["", ""], "{text}");
    }
    let pub_job = "Ann Lee\n\nExperience\nWaiter, The Red Lion, 2021 - Present\n5 Market Street, York YO1 7HH\nleeds@redlion.example\n01904 496012\n\nEducation";
    assert_eq!([Role::Email, Role::Street].map(|part| role(pub_job, part)), ["", ""]);
}

#[test]
fn a_firm_whose_name_ends_as_a_title_does_is_still_the_employer() {
    let cv = "Ada Finch\n\nExperience\nBoat Trader | Software Engineer | 2020 - Present";
    assert_eq!([Role::Job, Role::Company].map(|part| role(cv, part)), ["Software Engineer", "Boat Trader"]);
}

#[test]
fn markup_in_a_json_resumes_value_is_left_out() {
    for name in ["<b>Ada</b> Finch", "**Ada Finch**"] {
        assert_eq!(role(&format!(r#"{{"basics": {{"name": "{name}"}}}}"#), Role::FullName), "Ada Finch");
    }
}

#[test]
fn a_title_is_whole_and_is_the_last_of_its_promotions() {
    let title = |job: &str| role(&format!("Ada Finch\n\nExperience\n{job}"), Role::Job);
    assert_eq!(title("Analyst ➔ Lead Analyst\nNoma Ltd, 2019 - present"), "Lead Analyst");
    assert_eq!(title("Stellvertr. Abteilungsleiter\nNoma GmbH, 2019 - heute"), "Stellvertr. Abteilungsleiter");
    assert_eq!(title("Analyst \\hfill 2019 - present\nNoma Ltd"), "Analyst");
}

#[test]
fn a_subject_is_given_without_the_words_that_lead_to_it() {
    for (course, subject) in [
        ("Diplom in der Fachrichtung „Maschinenbau“, Universität Kassel, 2015", "Maschinenbau"),
        ("MSc in Informatics \"On Sorting\", Keele University, 2015", "Informatics"),
        ("BSc Applied Physics, Keele University, 2015", "Applied Physics"),
        ("Master of Engineering and Technology, Keele University, 2015", ""),
    ] {
        let cv = format!("Ada Finch\n\n{JOB}\n\nEducation\n{course}");
        assert_eq!(first(&cv, &Subject::named("major")), subject, "{course}");
    }
}

#[test]
fn a_word_that_is_spelled_as_a_degree_is_none() {
    let degree = |course: &str| {
        first(&format!("Ada Finch\n\n{JOB}\n\nEducation\nKeele University\n{course}"), &Subject::named("degree"))
    };
    assert_eq!(degree("Med School 2015 - 2019"), "");
    assert_eq!(degree("MEd 2015 - 2019"), "MEd");
    assert_eq!(degree("MArch Architecture, 2019"), "MArch Architecture");
}
