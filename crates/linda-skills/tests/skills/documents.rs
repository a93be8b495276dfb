use linda_skills::identity::{self, age};
use linda_skills::mrz::{self, Format, Zone, check_digit};
use linda_skills::names::{Agreement, compare};
use serde_json::json;

use crate::support::*;

// The specimens of ICAO Doc 9303, parts 4 to 6, and the long numbers of part 11, appendix D.
pub const TD3: &str = "P<UTOERIKSSON<<ANNA<MARIA<<<<<<<<<<<<<<<<<<<\nL898902C36UTO7408122F1204159ZE184226B<<<<<10";
const TD2: &str = "I<UTOERIKSSON<<ANNA<MARIA<<<<<<<<<<<\nD231458907UTO7408122F1204159<<<<<<<6";
const TD1: &str = "I<UTOD231458907<<<<<<<<<<<<<<<\n7408122F1204159UTO<<<<<<<<<<<6\nERIKSSON<<ANNA<MARIA<<<<<<<<<<";
const LONG_TD1: &str = "I<UTOD23145890<7349<<<<<<<<<<<\n3407127M9507122UTO<<<<<<<<<<<2\nSTEVENSON<<PETER<JOHN<<<<<<<<<";
const LONG_TD2: &str = "I<UTOSTEVENSON<<PETER<JOHN<<<<<<<<<<\nD23145890<UTO3407127M95071227349<<<8";

fn read(text: &str) -> Option<Zone> {
    mrz::find(text, day("2011-06-01"))
}

#[test]
fn the_standards_check_digits() {
    assert_eq!(["520727", "AB2134<<<"].map(check_digit), ['3', '5']);
}

#[test]
fn the_standards_specimens_are_read() {
    for (text, format, code, number) in [
        (TD3, Format::Td3, "P", "L898902C3"),
        (TD2, Format::Td2, "I", "D23145890"),
        (TD1, Format::Td1, "I", "D23145890"),
    ] {
        let expected = Zone {
            format,
            code: code.into(),
            issuer: "UTO".into(),
            nationality: "UTO".into(),
            number: number.into(),
            surname: "ERIKSSON".into(),
            given_names: "ANNA MARIA".into(),
            is_name_cut: false,
            birth: Some(day("1974-08-12")),
            expiry: Some(day("2012-04-15")),
            is_permanent: false,
            bad_digits: vec![],
        };
        assert_eq!(read(text), Some(expected));
    }
}

#[test]
fn a_long_number_goes_on_in_the_optional_data() {
    for zone in [LONG_TD1, LONG_TD2].map(|text| read(text).unwrap()) {
        assert_eq!((zone.number.as_str(), zone.bad_digits.len()), ("D23145890734", 0));
        assert_eq!((zone.birth, zone.expiry), (Some(day("1934-07-12")), Some(day("1995-07-12"))));
    }
}

#[test]
fn other_spellings_give_the_same_zone() {
    for text in [TD1, TD2, TD3] {
        for other in [
            text.to_lowercase(),
            text.replace('\n', "\r\n"),
            text.replace('\n', ""),
            format!("Here it is: {}. Thanks!", text.replace('\n', " ")),
            format!("PASSPORT\nSurname <see below>\n\n```\n{text}\n```"),
            text.replace('<', "&lt;"),
            text.replace("<<", "«"),
            text.replace("<<", "< <"),
            text.replace("<<<<<", "<<<<"),
            text.replace("7408122F120", "74O8I22F12O").replace("ERIKSSON", "ERIKSS0N"),
        ] {
            assert_eq!(read(&other), read(text), "{other}");
        }
    }
}

#[test]
fn what_is_no_zone_is_not_read() {
    for text in ["", "a < b << c", &TD3[..44], &TD3[45..], &TD3[..70], &TD3.replace("P<", "V<")] {
        assert_eq!(read(text), None, "{text}");
    }
}

#[test]
fn any_one_wrong_digit_is_caught() {
    for text in [TD1, TD2, TD3, LONG_TD1, LONG_TD2] {
        for (at, digit) in text.char_indices().filter(|(_, c)| c.is_ascii_digit()) {
            for other in ('0'..='9').filter(|other| *other != digit) {
                let mut changed = text.to_owned();
                changed.replace_range(at..=at, &other.to_string());
                assert!(!read(&changed).unwrap().bad_digits.is_empty(), "{changed}");
            }
        }
    }
    assert_eq!(read(&TD3.replace("120415", "320415")).unwrap().bad_digits, ["expiryDate", "composite"]);
}

#[test]
fn an_unknown_birthday_is_allowed() {
    let zone = read(&TD2.replace("7408122", &format!("74<<<<{}", check_digit("74<<<<")))).unwrap();
    assert_eq!((zone.birth, zone.bad_digits.contains(&"birthDate")), (None, false));
}

#[test]
fn a_year_of_age_is_complete_on_the_birthday() {
    let ages = ["2026-02-28", "2026-03-01", "2028-02-29"].map(|today| age(day("2008-02-29"), day(today)));
    assert_eq!(ages, [17, 18, 20]);
}

#[test]
fn names_are_compared_as_documents_spell_them() {
    use Agreement::*;
    for (written, printed, expected) in [
        ("Anna Maria Eriksson", "ERIKSSON<<ANNA<MARIA", Match),
        ("Eriksson, Dr. Anna-Maria", "ERIKSSON<<ANNA<MARIA", Match),
        ("Anna Eriksson", "ERIKSSON<<ANNA<MARIA", Partial),
        ("Anna M. Eriksson", "ERIKSSON<<ANNA<MARIA", Partial),
        ("Anna Sofia Eriksson", "ERIKSSON<<ANNA<MARIA", Mismatch),
        ("Anna Maria", "ERIKSSON<<ANNA<MARIA", Mismatch),
        ("Anna Maria Ericsson", "ERIKSSON<<ANNA<MARIA", Mismatch),
        ("Eriksson", "ERIKSSON<<ANNA<MARIA", Mismatch),
        ("Jürgen Groß", "GROSS<<JUERGEN", Match),
        ("Ju\u{308}rgen Groß", "GROSS<<JUERGEN", Match),
        ("Jürgen Groß", "GROSS<<JURGEN", Match),
        ("Térèsa Cañón", "CANXXON<<TERESA", Match),
        ("Søren Ågård", "AAGAARD<<SOEREN", Match),
        ("Enya O’Connor", "OCONNOR<<ENYA", Match),
        ("Martin Vandermuellen", "VAN<DER<MUELLEN<<MARTIN", Match),
        ("Martin van", "VAN<DER<MUELLEN<<MARTIN", Mismatch),
        ("Юлия Щербакова", "SHCHERBAKOVA<<IULIIA", Match),
        ("Юрій Згурський", "ZGHURSKYI<<YURII", Match),
        ("Євгенія Їжакевич", "YIZHAKEVYCH<<YEVHENIIA", Match),
        ("Мар’яна Яковенко", "YAKOVENKO<<MARIANA", Match),
        ("Христо Щерев", "SHTEREV<<HRISTO", Match),
        ("Мария Първанова-Янкова", "PARVANOVA<YANKOVA<<MARIA", Match),
        ("Юлия Йорданова", "YORDANOVA<<YULIA", Match),
        ("Юлия Йорданова", "YORDANOVA<<MARIA", Mismatch),
        ("Arkfreith", "ARKFREITH", Match),
        ("Chayapa Dejthamrong Krasuang Nilavadhanananda", "NILAVADHANANANDA<<CHAYAPA<DEJTHAMRONG<K", Match),
        ("山田 太郎", "YAMADA<<TARO", NotCompared),
        ("", "YAMADA<<TARO", NotCompared),
    ] {
        let zone = read(&format!("P<UTO{printed:<<39}{}", &TD3[44..])).unwrap();
        assert_eq!(compare(written, &zone), expected, "{written} and {printed}");
    }
}

#[test]
fn a_document_may_have_no_expiry() {
    let form = form(&[holding("name", "Full name", "Anna Maria Eriksson")]);
    for expiry in ["<<<<<<<", "<<<<<<0", "0000000", "9901018", "9912315"] {
        let (number, birth) = ("D231458907", "7408122");
        let digit = check_digit(&format!("{number}{birth}{expiry}<<<<<<<"));
        let text = format!("I<UTOERIKSSON<<ANNA<MARIA<<<<<<<<<<<\n{number}UTO{birth}F{expiry}<<<<<<<{digit}");
        let report = identity::check(&read(&text).unwrap(), &form, day("2027-01-15")).report;
        assert_eq!((report.problems, report.expiry_date), (vec![], None), "{expiry}");
    }
}

#[test]
fn a_document_is_good_through_its_last_day() {
    let form = form(&[holding("name", "Full name", "Anna Maria Eriksson")]);
    let problems = |today| identity::check(&read(TD3).unwrap(), &form, day(today)).report.problems;
    assert_eq!((problems("2012-04-15"), problems("2012-04-16")), (vec![], vec!["expired"]));
}

#[test]
fn the_form_is_compared_and_only_its_empty_fields_are_filled() {
    let check = |text: &str, last: &str, born: &str| {
        let fields = [
            holding("first", "First name", "Anna"),
            holding("last", "Last name", last),
            holding("dob", "Date of birth", born),
            input("passport", "Passport number"),
            input("until", "Passport expiry date"),
            with(input("exp", "Expiry"), "autocomplete", "cc-exp"),
        ];
        identity::check(&read(text).unwrap(), &form(&fields), day("2011-06-01"))
    };
    let good = check(TD3, "Eriksson", "12/08/1974");
    assert!(good.report.consistent && good.report.age == Some(36));
    assert_eq!(json!(good.writes), json!({ "passport": "L898902C3", "until": "2012-04-15" }));
    assert_eq!(check(TD3, "Eriksson", "1975-08-12").report.problems, ["birth-date-mismatch"]);
    for (bad, problem) in
        [(check(TD3, "Berg", ""), "name-mismatch"), (check(&TD3.replace("L8", "L7"), "Eriksson", ""), "check-digits")]
    {
        assert_eq!((bad.report.problems, bad.writes.len()), (vec![problem], 0));
    }
}
