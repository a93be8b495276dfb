//! iCalendar. Times keep the zone that they were written in.

use super::property::{Property, properties};
use super::{add_line, label_of, readable_time};
use crate::Decode;

const ENTRIES: [(&str, &str); 4] =
    [("VEVENT", "Event"), ("VTODO", "Task"), ("VJOURNAL", "Note"), ("VFREEBUSY", "Busy times")];

pub(crate) fn calendar(source: &str, decode: Decode) -> String {
    let mut text = String::new();
    // The open components. Alarms and zone rules have properties of the same names as events.
    let mut open: Vec<Option<&str>> = Vec::new();
    for property in properties(source, decode) {
        match property.name.as_str() {
            "BEGIN" => {
                let component = property.text();
                let heading =
                    ENTRIES.iter().find(|(name, _)| component.eq_ignore_ascii_case(name)).map(|entry| entry.1);
                if let Some(heading) = heading {
                    text.extend([if text.is_empty() { "## " } else { "\n## " }, heading, "\n"]);
                }
                open.push(heading);
            }
            "END" => drop(open.pop()),
            "X-WR-CALNAME" => add_line(&mut text, "Calendar", &property.text()),
            _ if open.last().is_some_and(Option::is_some) => add_property(&mut text, &property),
            _ => {}
        }
    }
    text
}

fn add_property(text: &mut String, property: &Property) {
    let name = property.name.as_str();
    let (label, value) = match name {
        "DTSTART" => ("Start".into(), times(property)),
        // An event of whole days ends before this one begins.
        "DTEND" if !property.text().contains('T') => ("Ends before".into(), times(property)),
        "DTEND" => ("End".into(), times(property)),
        "DUE" | "COMPLETED" => (label_of(name), times(property)),
        "RDATE" => ("Also on".into(), times(property)),
        "EXDATE" => ("Except on".into(), times(property)),
        "RECURRENCE-ID" => ("In place of".into(), times(property)),
        "RRULE" => ("Repeats".into(), property.text()),
        "URL" => ("Link".into(), property.text()),
        "ORGANIZER" | "ATTENDEE" => (label_of(name), person(property)),
        "SUMMARY" | "LOCATION" | "DESCRIPTION" | "STATUS" | "DURATION" | "CATEGORIES" | "COMMENT" | "CONTACT"
        | "FREEBUSY" => (label_of(name), property.text()),
        _ => return,
    };
    add_line(text, &label, &value);
}

fn times(property: &Property) -> String {
    let times = property.text().split(',').map(readable_time).collect::<Vec<_>>().join(", ");
    property.parameter("TZID").map_or_else(|| times.clone(), |zone| format!("{times} ({zone})"))
}

fn person(property: &Property) -> String {
    let value = property.text();
    let address = value
        .split_once(':')
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("mailto"))
        .map_or(value.as_str(), |(_, address)| address);
    match property.parameter("CN").filter(|name| *name != address) {
        Some(name) => format!("{name} <{address}>"),
        None => address.to_owned(),
    }
}
