//! A JSON Resume file (jsonresume.org) as the lines of a CV that labels everything.

use linda_text::fold::collapse;
use serde_json::Value;

use crate::layout::Line;
use crate::markup;

const MOST_ITEMS: usize = 20;

/// Each label, with where its value is. A value with no label is read as the top of any CV is.
const BASICS: [(&str, &str); 12] = [
    ("", "/name"),
    ("", "/label"),
    ("Full name: ", "/name"),
    ("Email: ", "/email"),
    ("Phone: ", "/phone"),
    ("Website: ", "/url"),
    ("Website: ", "/website"),
    ("Street: ", "/location/address"),
    ("City: ", "/location/city"),
    ("State: ", "/location/region"),
    ("Postcode: ", "/location/postalCode"),
    ("Country: ", "/location/countryCode"),
];

/// A list's heading, where it is, and the labels of each item's values.
type Section = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const SECTIONS: [Section; 5] = [
    ("Contact", "/basics/profiles", &[("", "/url")]),
    ("Experience", "/work", &[("Position: ", "/position"), ("Company: ", "/name"), ("Company: ", "/company")]),
    ("Education", "/education", &[("School: ", "/institution"), ("Degree: ", "/studyType"), ("Major: ", "/area")]),
    ("Skills", "/skills", &[("", "/name")]),
    ("Languages", "/languages", &[("", "/language")]),
];

/// `None` if `text` is no such file.
pub fn lines(text: &str) -> Option<Vec<Line>> {
    let resume: Value = serde_json::from_str(text).ok()?;
    let basics = resume.get("basics").filter(|basics| string(basics, "/name").is_some())?;
    let mut lines = labelled(text, basics, &BASICS);
    for (heading, pointer, labels) in SECTIONS {
        lines.push(Line { level: Some(2), is_marked: true, ..Line::new(0, vec![heading.to_owned()]) });
        for item in resume.pointer(pointer).and_then(Value::as_array).into_iter().flatten().take(MOST_ITEMS) {
            let mut entry = labelled(text, item, labels);
            entry.iter_mut().take(1).for_each(|first| first.follows_gap = true);
            let dates = match (string(item, "/startDate"), string(item, "/endDate")) {
                (Some(start), end) => Some(format!("{start} – {}", end.unwrap_or("present"))),
                (None, end) => end.map(str::to_owned),
            };
            let number = entry.last().map_or(0, |line| line.number);
            lines.extend(entry.into_iter().chain(dates.map(|dates| Line::new(number, vec![dates]))));
        }
    }
    Some(lines)
}

fn string<'a>(object: &'a Value, pointer: &str) -> Option<&'a str> {
    object.pointer(pointer)?.as_str().map(str::trim).filter(|value| (1..300).contains(&value.len()))
}

/// Each line has the number of the first one in `text` that holds its value.
fn labelled(text: &str, object: &Value, labels: &[(&str, &str)]) -> Vec<Line> {
    let line = |(label, pointer): &(&str, &str)| {
        let value = string(object, pointer)?;
        let quoted = Value::from(value).to_string();
        let number = text.lines().position(|line| line.contains(&quoted)).map_or(1, |at| at + 1);
        Some(Line::new(number, vec![format!("{label}{}", collapse(&markup::plain(value, " ").text))]))
    };
    labels.iter().filter_map(line).collect()
}
