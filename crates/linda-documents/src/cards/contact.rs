//! vCard 2.1, 3.0 and 4.0.

use std::collections::BTreeMap;

use super::property::{Property, properties};
use super::{add_line, label_of, readable_time};
use crate::Decode;

/// The labels of each property's parts, in the order in which they are shown. Others follow under their own names.
const LABELS: [(&str, &[&str]); 15] = [
    ("FN", &["Full name"]),
    ("N", &["Last name", "First name", "Middle name", "Name prefix", "Name suffix"]),
    ("NICKNAME", &["Nickname"]),
    ("ORG", &["Company", "Department", "Team"]),
    ("TITLE", &["Job title"]),
    ("ROLE", &["Role"]),
    ("EMAIL", &["Email"]),
    ("TEL", &["Phone"]),
    ("ADR", &["PO box", "Address line 2", "Street", "City", "State", "Postcode", "Country"]),
    ("LABEL", &["Address"]),
    ("URL", &["Website"]),
    ("BDAY", &["Birthday"]),
    ("ANNIVERSARY", &["Anniversary"]),
    ("GENDER", &["Gender", "Gender identity"]),
    ("NOTE", &["Note"]),
];

/// What programs keep for themselves.
const UNSHOWN: [&str; 14] = [
    "BEGIN",
    "END",
    "VERSION",
    "PRODID",
    "REV",
    "UID",
    "PHOTO",
    "LOGO",
    "SOUND",
    "KEY",
    "CLASS",
    "MAILER",
    "PROFILE",
    "CLIENTPIDMAP",
];
const SHOWN_EXTENSIONS: [&str; 6] =
    ["X-SOCIALPROFILE", "X-SKYPE", "X-TWITTER", "X-GENDER", "X-ANNIVERSARY", "X-MAIDENNAME"];

/// A label is repeated on each line of its group.
const MAX_LABEL_CHARS: usize = 60;

pub(crate) fn contacts(text: &str, decode: Decode) -> String {
    let all = properties(text, decode);
    let cards: Vec<String> =
        all.split(|property| property.name == "BEGIN").map(contact).filter(|card| !card.is_empty()).collect();
    if cards.len() == 1 {
        return cards.concat();
    }
    let numbered: Vec<String> = (1..).zip(cards).map(|(number, card)| format!("## Contact {number}\n{card}")).collect();
    numbered.join("\n")
}

fn contact(card: &[Property]) -> String {
    let place =
        |property: &Property| LABELS.iter().position(|(name, _)| *name == property.name).unwrap_or(LABELS.len());
    let own_labels = card.iter().filter(|property| property.name == "X-ABLABEL" && !property.group.is_empty());
    let own_labels: BTreeMap<&str, String> = own_labels.map(|label| (label.group.as_str(), own_label(label))).collect();
    let mut shown: Vec<&Property> = card.iter().filter(|property| is_shown(property)).collect();
    shown.sort_by_cached_key(|property| (place(property), preference(property)));
    let mut text = String::new();
    for property in shown {
        let kind = kind(property, own_labels.get(property.group.as_str()));
        let mut add = |label: &str, value: &str| add_line(&mut text, &[label, &kind].concat(), value);
        match (property.name.as_str(), LABELS.get(place(property))) {
            ("TEL", _) => {
                add(if property.is("fax") { "Fax" } else { "Phone" }, property.text().trim_start_matches("tel:"))
            }
            ("BDAY" | "ANNIVERSARY", Some((_, [label]))) => add(label, &date(property)),
            (_, Some((_, [label]))) => add(label, &property.text()),
            (name, Some((_, labels))) => {
                let parts = property.parts();
                labels
                    .iter()
                    .zip(&parts)
                    .for_each(|(label, part)| add(label, if name == "GENDER" { gender(part) } else { part }));
                if parts.iter().all(String::is_empty) {
                    add("Address", property.parameter("LABEL").unwrap_or_default());
                }
            }
            (name, None) => add(&label_of(name), &property.text()),
        }
    }
    text
}

fn is_shown(property: &Property) -> bool {
    let name = property.name.as_str();
    !property.is_binary() && !UNSHOWN.contains(&name) && (!name.starts_with("X-") || SHOWN_EXTENSIONS.contains(&name))
}

/// Lowest for what the person prefers.
fn preference(property: &Property) -> u8 {
    property.parameter("PREF").and_then(|rank| rank.parse().ok()).unwrap_or(if property.is("pref") {
        1
    } else {
        u8::MAX
    })
}

/// Apple writes its own as `_$!<Work>!$_`.
fn own_label(property: &Property) -> String {
    let label = property.text().trim_matches(['_', '$', '!', '<', '>']).replace([':', '\n'], " ").to_lowercase();
    label.chars().take(MAX_LABEL_CHARS).collect()
}

/// Such as ` (work, mobile)`.
fn kind(property: &Property, own_label: Option<&String>) -> String {
    let words = [("home", "home"), ("work", "work"), ("cell", "mobile"), ("pager", "pager")];
    let kind = own_label.cloned().unwrap_or_else(|| {
        words.iter().filter(|(word, _)| property.is(word)).map(|(_, shown)| *shown).collect::<Vec<_>>().join(", ")
    });
    if kind.is_empty() { kind } else { format!(" ({kind})") }
}

/// Apple writes a placeholder for a year that is not known. `--` is the standard's mark for that.
fn date(property: &Property) -> String {
    let time = readable_time(&property.text());
    let date = time
        .split_once(' ')
        .filter(|(date, _)| date.len() == 10 && date.contains('-'))
        .map_or(time.as_str(), |(date, _)| date);
    match property.parameter("X-APPLE-OMIT-YEAR").and_then(|year| date.strip_prefix(year)) {
        Some(rest) => format!("-{rest}"),
        None => date.to_owned(),
    }
}

fn gender(code: &str) -> &str {
    match code {
        "F" => "Female",
        "M" => "Male",
        "O" => "Other",
        "N" | "U" => "",
        _ => code,
    }
}
