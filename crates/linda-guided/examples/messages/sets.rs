//! Each set's form, and what counts as right in it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use linda_form::Field;
use linda_text::date::month_named;
use linda_text::fold::{fold, squash};
use linda_text::{Date, Languages, Time};
use serde_json::Value;

use crate::Result;
use crate::visit::{Visit, form};

pub const NAMES: [&str; 5] = ["dialogues", "bookings", "hotels", "dates", "spoken"];

const BOOKING: &str =
    "date date Date\ntime time Time\npeople number Guests\nfirst_name text First name\nlast_name text Last name";
const HOTEL: &str = "date_from date Check-in\ndate_to date Check-out\ntime time Time\nadults number Adults\nkids number Children\n\
    rooms number Rooms\nperson_name text Name";

#[derive(Default)]
pub struct Score {
    pub stated: usize,
    pub written: usize,
    pub right: usize,
    /// Of the values that count as wrong, the ends of a stay whose labels cannot both be right.
    pub mislabelled: usize,
}

/// A message, what was written for it, and a test of the value for each field that it states.
struct Case<'a> {
    set: String,
    written: Vec<(String, String)>,
    stated: Vec<(&'a str, Test<'a>)>,
}

type Test<'a> = Box<dyn Fn(&str) -> bool + 'a>;

fn text<'a>(value: &'a Value, pointer: &str) -> &'a str {
    value.pointer(pointer).and_then(Value::as_str).unwrap_or_default()
}

fn entries<'a>(value: &'a Value, key: &str) -> impl Iterator<Item = (&'a str, &'a Value)> {
    value.get(key).and_then(Value::as_object).into_iter().flatten().map(|(key, value)| (key.as_str(), value))
}

pub fn score(
    name: &str,
    data: &Path,
    load: &dyn Fn(&str) -> Result<Languages>,
    is_shown: bool,
) -> Result<BTreeMap<String, Score>> {
    let services: Value = serde_json::from_str(&fs::read_to_string(data.join("dialogues-forms.json"))?)?;
    let (mut scores, mut loaded) = (BTreeMap::<String, Score>::new(), BTreeMap::new());
    for line in fs::read_to_string(data.join(format!("{name}.jsonl")))?.lines() {
        let row: Value = serde_json::from_str(line)?;
        let code = row.get("lang").and_then(Value::as_str).unwrap_or("en").to_owned();
        if !loaded.contains_key(&code) {
            loaded.insert(code.clone(), load(&code)?);
        }
        let languages = loaded.get(&code).ok_or("no language")?;
        let send = |fields: &[Field], locale: &str, now: &str, asked: Option<&str>| {
            let today = now.get(..10).and_then(Date::from_iso).unwrap_or(Date::EPOCH);
            Visit { fields, languages, locale, today, now: now.get(11..19).and_then(Time::read) }
                .send(text(&row, "/text"), asked)
        };
        let asked = row.pointer("/asked/0").and_then(Value::as_str);
        let case = match name {
            "dialogues" => {
                dialogue(&row, send(&service_form(&services, text(&row, "/service")), "en-US", "2019-03-01", asked))
            }
            "bookings" => booking(&row, send(&form(BOOKING), "en-GB", "2018-08-01 09:00:00", asked)),
            "hotels" => hotel(&row, send(&form(HOTEL), "en-GB", "2022-03-15 09:00:00", None)),
            "dates" => {
                let kind = text(&row, "/kind").replace("datetime", "datetime-local");
                date(&row, &code, send(&form(&format!("when {kind} When")), &code, text(&row, "/now"), Some("when")))
            }
            _ => {
                let fields = form("postcode text Postcode\ndob date Date of birth");
                spoken(&row, send(&fields, "en-GB", "2022-01-01", Some(text(&row, "/asked"))))
            }
        };
        let is_right =
            |(field, value): &&(String, String)| case.stated.iter().any(|(own, test)| own == field && test(value));
        let right = case.written.iter().filter(is_right).count();
        if is_shown && (right < case.written.len() || right < case.stated.len()) {
            println!("{} {:?} {line}", if right < case.written.len() { "wrong" } else { "missed" }, case.written);
        }
        let score = scores.entry(case.set).or_default();
        score.stated += case.stated.len();
        score.written += case.written.len();
        score.right += right;
        if name == "hotels" && is_stay_mislabelled(&row) {
            let wrong = case.written.iter().filter(|written| !is_right(written));
            score.mislabelled += wrong.filter(|(field, _)| field.starts_with("date_")).count();
        }
    }
    Ok(scores)
}

/// The set describes its fields and gives no captions. A field's caption here is its name in words.
fn service_form(services: &Value, service: &str) -> Vec<Field> {
    let line = |(name, field): (&str, &Value)| {
        let options: Vec<&str> =
            field.get("options").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str).collect();
        let label = name.trim_start_matches("has_").trim_start_matches("is_").replace('_', " ");
        let kind = match () {
            () if options.contains(&"True") => return format!("{name} checkbox {label}\n"),
            () if !options.is_empty() => "select",
            () if name.ends_with("date") => "date",
            () if name.ends_with("time") => "time",
            () if ["amount", "days", "length", "rating"].iter().any(|ending| name.ends_with(ending)) => "number",
            () => "text",
        };
        format!("{name} {kind} {label} = {}\n", options.join("/"))
    };
    form(&entries(services, service).map(line).collect::<String>())
}

/// Right is the value, or the words that state it, with or without a leading "the" or a state after a comma.
fn dialogue(row: &Value, written: Vec<(String, String)>) -> Case<'_> {
    let test = |labels: &Value| -> Test {
        let labels = [text(labels, "/value"), text(labels, "/said")].map(str::to_owned);
        Box::new(move |value| {
            let core = |name: &str| squash(fold(name.split(',').next().unwrap_or_default()).trim_start_matches("the "));
            labels.iter().any(|label| {
                core(label) == core(value) || label.parse::<f64>().is_ok_and(|label| value.parse() == Ok(label))
            })
        })
    };
    Case {
        set: "dialogues".into(),
        written,
        stated: entries(row, "values").map(|(field, labels)| (field, test(labels))).collect(),
    }
}

/// The numbers in a phrase, read without the code under test.
fn numbers(phrase: &str) -> Vec<u32> {
    const NAMES: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
        seventeen eighteen nineteen twenty";
    let words = linda_text::fold::words(phrase);
    words
        .split(' ')
        .filter_map(|word| {
            word.parse()
                .ok()
                .or_else(|| (0..).zip(NAMES.split(' ')).find(|(_, name)| *name == word).map(|(number, _)| number))
        })
        .collect()
}

/// This set marks words and gives no values. A value is right if its field is marked and it agrees with the numbers there.
fn booking(row: &Value, written: Vec<(String, String)>) -> Case<'_> {
    let test = |field: &str, span: &Value| -> Test {
        let (field, span) = (field.to_owned(), fold(span.as_str().unwrap_or_default()));
        let (said, has) =
            (numbers(&span), |words: &str| linda_text::fold::has_any(&linda_text::fold::words(&span), words));
        let is_relative = has("day|days|week|weeks|hour|hours|minute|minutes|mins|month|months|half|quarter|past|to");
        let (others, is_pm) = (has("me|myself|i|my|our"), has("pm|evening|afternoon"));
        Box::new(move |value| match field.as_str() {
            "people" => value.parse::<u32>().is_ok_and(|size| {
                if others { size > said.iter().sum() } else { said.is_empty() || size == said.iter().sum::<u32>() }
            }),
            "date" => {
                Date::from_iso(value).is_some_and(|date| is_relative || said.is_empty() || said.contains(&date.day))
            }
            "time" => Time::read(value).is_some_and(|time| {
                let agrees = |first: &u32| {
                    if *first > 99 {
                        first % 1200 == time.hour % 12 * 100 + time.minute
                    } else {
                        first % 12 == time.hour % 12
                    }
                };
                is_relative || (said.first().is_none_or(agrees) && (!is_pm || time.hour >= 12))
            }),
            _ => squash(value) == squash(&span),
        })
    };
    Case {
        set: "bookings".into(),
        written,
        stated: entries(row, "spans").map(|(field, span)| (field, test(field, span))).collect(),
    }
}

/// A plain date counts as the check-in, and a count of people as the adults. Periods have no value in
/// this set and bare numbers have no field, so neither counts as stated.
fn hotel(row: &Value, written: Vec<(String, String)>) -> Case<'_> {
    let has = |field: &str| entries(row, "values").any(|(own, _)| own == field);
    let stated = entries(row, "values").filter_map(|(field, labels)| {
        let field = match field {
            "date" if !has("date_from") => "date_from",
            "people" if !has("adults") => "adults",
            "time_from" if !has("time") => "time",
            "time_to" if !has("time") && !has("time_from") => "time",
            "date_from" | "date_to" | "time" | "adults" | "kids" | "rooms" | "person_name" => field,
            _ => return None,
        };
        let label = labels.get("value")?;
        let part = |key: &str| label.get(key).and_then(Value::as_u64).unwrap_or_default();
        let wanted = match field {
            "date_from" | "date_to" => format!("{:04}-{:02}-{:02}", part("year"), part("month"), part("day")),
            "time" => format!("{:02}:{:02}", part("hour"), part("minute")),
            _ => label.to_string(),
        };
        Some((field, Box::new(move |value: &str| squash(value) == squash(&wanted)) as Test))
    });
    Case { set: "hotels".into(), written, stated: stated.collect() }
}

/// The set labels each end of a stay by itself. So a guest may leave before arriving, or "10th to 16th of November"
/// may start in April.
fn is_stay_mislabelled(row: &Value) -> bool {
    let day = |end: &str| {
        let part = |key| u32::try_from(row.pointer(&format!("/values/{end}/value/{key}"))?.as_u64()?).ok();
        Date::new(part("year")?, part("month")?, part("day")?)
    };
    let Some((from, to)) = day("date_from").zip(day("date_to")) else { return false };
    let has_month = fold(text(row, "/values/date_from/said")).split(' ').any(|word| month_named(word).is_some());
    to < from || (!has_month && from.plus_months(1).is_some_and(|month_later| month_later <= to))
}

fn date<'a>(row: &'a Value, code: &str, written: Vec<(String, String)>) -> Case<'a> {
    let readings = row.get("values").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str);
    let readings: Vec<String> = readings.map(|reading| reading.replace(' ', "T")).collect();
    let test = move |value: &str| readings.iter().any(|reading| reading == value || *reading == format!("{value}:00"));
    Case { set: format!("dates {code}"), written, stated: vec![("when", Box::new(test))] }
}

fn spoken(row: &Value, written: Vec<(String, String)>) -> Case<'_> {
    let test = |value: &str| squash(value) == squash(text(row, "/value"));
    Case { set: "spoken".into(), written, stated: vec![(text(row, "/asked"), Box::new(test))] }
}
