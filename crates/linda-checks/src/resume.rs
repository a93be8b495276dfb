//! A CV as JSON Resume (jsonresume.org): tidying its dates, and spreading it over a form.

use linda_form::date::{Date, month_named};
use linda_form::text::{clip, fold, has_any, quote, words};
use linda_form::{Field, Kind, regions};
use linda_guided::Role;
use serde::Serialize;
use serde_json::{Value, json};

use crate::form::{Action, Form, Writes, list, offered, says, shown, text};
use crate::rows::{Cell, History, Piece, Row};

const ONGOING: &str =
    "present|current*|now|today|ongoing|heute|aktuell|actuel*|aujourdhui|actualidad|presente|atual*|現在|الآن";
/// Low enough for the chat to mark the value "please check".
const GUESSED: f64 = 0.5;

#[derive(Debug, Serialize)]
pub struct Tidied {
    pub resume: Value,
    pub problems: Vec<String>,
}

/// `2019`, `2019-03` or `2019-03-15`, from any spelling that can mean only that.
pub(crate) fn iso(text: &str) -> Option<String> {
    if let Some(date) = Date::from_iso(text).or_else(|| Date::read_unambiguous(text)) {
        return Some(date.to_iso());
    }
    let words = words(text);
    let (year, month) = match *words.split(' ').collect::<Vec<_>>() {
        [year] => (year, None),
        [year, month] | [year, "年", month, "月"] if year.parse::<u32>().is_ok() && year.len() == 4 => {
            (year, Some(month))
        }
        [month, year] => (year, Some(month)),
        _ => return None,
    };
    let year = year.parse::<u32>().ok().filter(|year| (1900..2200).contains(year))?;
    let Some(month) = month else { return Some(year.to_string()) };
    let month = month_named(month).or(month.parse().ok()).filter(|month| (1..=12).contains(month))?;
    Some(format!("{year}-{month:02}"))
}

/// Drops what is empty, and puts dates as the schema wants them. A job that goes on has no `endDate`.
pub fn tidy(mut resume: Value) -> Tidied {
    let mut problems = Vec::new();
    prune(&mut resume);
    for (key, section) in resume.as_object_mut().into_iter().flatten() {
        for (index, entry) in section.as_array_mut().into_iter().flatten().enumerate() {
            let Some(dates) = entry.as_object_mut() else { continue };
            for name in ["startDate", "endDate", "date", "releaseDate"] {
                let Some(given) = dates.get(name).map(|date| date.as_str().map_or(date.to_string(), str::to_owned))
                else {
                    continue;
                };
                match iso(&given) {
                    Some(date) => drop(dates.insert(name.into(), date.into())),
                    None if name == "endDate" && has_any(&fold(&given), ONGOING) => drop(dates.shift_remove(name)),
                    None => problems.push(format!(
                        "{key}[{index}].{name} is {}; write 2019-03-15, 2019-03 or 2019",
                        quote(&clip(&given, 40))
                    )),
                }
            }
            let (start, end) = (text(entry, "startDate"), text(entry, "endDate"));
            if iso(start).is_some() && iso(end).is_some() && end < start && !start.starts_with(end) {
                problems.push(format!("{key}[{index}] ends ({end}) before it starts ({start})"));
            }
        }
    }
    Tidied { resume, problems }
}

fn prune(value: &mut Value) {
    let is_kept = |value: &mut Value| {
        prune(value);
        !value.is_null() && value.as_str().is_none_or(|text| !text.trim().is_empty())
    };
    match value {
        Value::Object(keys) => keys.retain(|_, value| is_kept(value)),
        Value::Array(items) => items.retain_mut(is_kept),
        _ => {}
    }
}

#[derive(Debug, Default, Serialize)]
pub struct Filling {
    pub writes: Writes,
    /// Each history that has more entries than the form has rows.
    pub short: Vec<Shortfall>,
    /// Fields that want more of a date than the CV states.
    pub vague: Vec<String>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Shortfall {
    pub history: &'static str,
    pub rows: usize,
    pub entries: usize,
    /// The action that adds a row.
    pub add: Option<String>,
}

pub fn fill(resume: &Value, form: &Form, actions: &[Action]) -> Filling {
    let mut filling = Filling::default();
    let mut in_rows = Vec::new();
    for history in History::BOTH {
        let (rows, mut entries) = (history.rows(form), list(resume, history.key()).iter().collect::<Vec<_>>());
        in_rows.extend(rows.iter().flatten().map(|(_, field)| &field.name));
        let total = entries.len();
        // A row that the visitor began is theirs. It takes only the entry that it already names.
        let (begun, free): (Vec<&Row>, Vec<&Row>) = rows
            .iter()
            .partition(|row| row.iter().any(|(cell, field)| matches!(cell, Cell::Text(_)) && field.edited_by_user));
        for row in begun {
            if let Some(at) = entries.iter().position(|entry| is_about(row, entry)) {
                filling.row(row, entries.remove(at));
            }
        }
        free.iter().zip(&entries).for_each(|(row, entry)| filling.row(row, entry));
        let add = history.add_button(form, actions).map(|action| action.id.clone());
        if entries.len() > free.len() && (add.is_some() || !rows.is_empty()) {
            filling.short.push(Shortfall {
                history: history.key(),
                rows: total - (entries.len() - free.len()),
                entries: total,
                add,
            });
        }
    }
    let mut seen = Vec::new();
    for field in form.fields.iter().filter(|field| !in_rows.contains(&&field.name)) {
        let section = words(field.section.as_deref().unwrap_or_default());
        let is_anothers =
            has_any(&section, "refer*|emergency|contact person") || says(field, "refer*|emergency|desired|applying");
        // A second email or name is somebody else's.
        if let Some(value) =
            basic(resume, field).filter(|value| !is_anothers && !value.is_empty() && !seen.contains(value))
        {
            filling.write(field, value.as_str().into());
            seen.push(value);
        }
    }
    filling
}

fn is_about(row: &Row, entry: &Value) -> bool {
    row.iter().all(|(cell, field)| match cell {
        Cell::Text(key @ ("name" | "position" | "institution" | "studyType")) if field.edited_by_user => {
            fold(text(entry, key)).contains(&fold(&shown(field)))
        }
        _ => true,
    })
}

impl Filling {
    fn write(&mut self, field: &Field, value: Value) {
        if value != "" && !(field.disabled || field.private || field.consent || field.edited_by_user) {
            self.writes.insert(field.name.clone(), value);
        }
    }

    fn row(&mut self, row: &Row, entry: &Value) {
        for (cell, field) in row {
            let value = match *cell {
                Cell::Current => (!text(entry, "startDate").is_empty() && text(entry, "endDate").is_empty()).into(),
                Cell::Text("summary") => {
                    let highlights =
                        list(entry, "highlights").iter().filter_map(Value::as_str).map(|line| format!("- {line}"));
                    let lines: Vec<String> =
                        [text(entry, "summary").to_owned()].into_iter().chain(highlights).collect();
                    lines.join("\n").trim().into()
                }
                Cell::Text(key) => text(entry, key).into(),
                Cell::Date(key, _) if text(entry, key).is_empty() => continue,
                Cell::Date(key, piece) => date(text(entry, key), piece, field).unwrap_or_else(|| {
                    self.vague.push(field.name.clone());
                    "".into()
                }),
            };
            self.write(field, value);
        }
    }
}

/// `None` where the field wants a month and the CV has only the year.
fn date(date: &str, piece: Piece, field: &Field) -> Option<Value> {
    let wants_day =
        field.kind == Kind::Date || has_any(&fold(field.placeholder.as_deref().unwrap_or_default()), "dd|tt|jj");
    Some(match piece {
        Piece::Year => date.get(..4)?.into(),
        Piece::Month => offered(field, &[date.get(5..7)?]).into(),
        Piece::Whole if wants_day && date.len() < 10 => {
            json!({ "value": format!("{}-01", date.get(..7)?), "confidence": GUESSED })
        }
        Piece::Whole if field.kind == Kind::Month => date.get(..7)?.into(),
        Piece::Whole => date.into(),
    })
}

/// The value for a field that stands in no row.
fn basic(resume: &Value, field: &Field) -> Option<String> {
    let basics = resume.get("basics").unwrap_or_default();
    let place = basics.get("location").unwrap_or_default();
    let latest = list(resume, "work").iter().find(|job| text(job, "endDate").is_empty()).unwrap_or_default();
    let names = |key: &str, name: &str| {
        let each = list(resume, key).iter().flat_map(|item| match list(item, "keywords") {
            [] => vec![text(item, name)],
            keywords => keywords.iter().filter_map(Value::as_str).collect(),
        });
        field.kind.is_free_text().then(|| each.collect::<Vec<_>>().join(", "))
    };
    if let Some(profile) = list(basics, "profiles")
        .iter()
        .find(|profile| says(field, &fold(text(profile, "network"))) || says(field, &words(text(profile, "network"))))
    {
        return Some(text(profile, "url").to_owned()).filter(|_| field.kind.is_free_text());
    }
    let (given, family) = given_and_family(text(basics, "name"));
    let value = match Role::of(field) {
        _ if field.kind == Kind::File
            || field.kind == Kind::Checkbox
            || says(field, "linked in|linkedin|git hub|github|twitter") =>
        {
            return None;
        }
        _ if says(field, "skills|kenntnisse|competences|habilidades") => return names("skills", "name"),
        _ if says(field, "languages|sprachen|langues|idiomas") => return names("languages", "language"),
        _ if field.kind.is_free_text() && says(field, "summary|about you|about yourself|bio") => {
            text(basics, "summary")
        }
        Role::FullName => text(basics, "name"),
        Role::FirstName => given,
        Role::LastName => family,
        Role::Email => text(basics, "email"),
        Role::Phone => text(basics, "phone"),
        Role::Url => text(basics, "url"),
        Role::Company => text(latest, "name"),
        // On an application, a bare "Position" is the one applied for.
        Role::Job if says(field, "current") => text(latest, "position"),
        Role::Street => text(place, "address"),
        Role::City => text(place, "city"),
        Role::State => text(place, "region"),
        Role::Postcode => text(place, "postalCode"),
        Role::Country => {
            let code = text(place, "countryCode");
            regions::names(code).into_iter().find(|name| regions::is_country(name))?
        }
        _ => return None,
    };
    Some(value.to_owned())
}

/// The family name is the last word, with any "van" or "de la" before it.
fn given_and_family(name: &str) -> (&str, &str) {
    let is_particle = |rest: &str| {
        has_any(
            &fold(rest.split(' ').next().unwrap_or_default()),
            "van|von|de|del|della|di|da|dos|du|la|le|al|el|bin|ter",
        )
    };
    let mut cuts = name.match_indices(' ').filter_map(|(at, _)| Some((name.get(..at)?, name.get(at + 1..)?)));
    cuts.clone().find(|(_, rest)| is_particle(rest)).or(cuts.next_back()).unwrap_or((name, ""))
}
