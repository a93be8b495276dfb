//! Which part of an entry is the school, which the degree, and which its subject.

use linda_guided::document::degree::{self, Level};
use linda_text::fold::{fold, has_any};
use serde::Serialize;

use super::entries::Entry;
use super::parts::{self, Joint, Part, Place, is_in_list};
use super::period::Period;
use crate::names::{is_job, is_proper};
use crate::words::{self, DEPARTMENT, DISCIPLINE, FACULTY, GRADE, SCHOOL, SCHOOLING, SUBJECT_OF};

/// A part that the CV does not give is empty.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Study {
    pub institution: String,
    pub study_type: String,
    pub area: String,
    pub location: String,
    pub start_date: String,
    pub end_date: String,
    /// The type and its subject, where they are written as one.
    #[serde(skip)]
    pub(super) degree: String,
    #[serde(skip)]
    pub(super) is_latest: bool,
    /// It is at a university or its like, and is no schooling and no short course.
    #[serde(skip)]
    pub(super) is_higher: bool,
    #[serde(skip)]
    pub(super) institution_line: usize,
    #[serde(skip)]
    pub(super) degree_line: usize,
}

/// The courses that could be read, and how many there are in all.
pub fn read(entries: &[Entry]) -> (Vec<Study>, usize) {
    let all = entries.iter().map(|entry| (entry, study(entry)));
    let all: Vec<_> = all.filter(|(entry, study)| study.is_some() || entry.period != Period::default()).collect();
    let ranks = all.iter().map(|(entry, study)| rank(entry, study.as_ref())).enumerate();
    let (latest, seen) = (ranks.rev().max_by_key(|(_, rank)| *rank).map(|(at, _)| at), all.len());
    let mut studies: Vec<Study> = Vec::new();
    for (at, (_, study)) in all.into_iter().enumerate() {
        let Some(mut study) = study else { continue };
        // A second degree under one university's name.
        if let Some(above) =
            studies.last().filter(|above| study.institution.is_empty() && above.institution_line < above.degree_line)
        {
            (study.institution, study.institution_line) = (above.institution.clone(), above.institution_line);
        }
        studies.push(Study { is_latest: latest == Some(at), ..study });
    }
    (studies, seen)
}

/// Whether it names a degree and a school, and no job.
pub fn is_course(entry: &Entry) -> bool {
    let has = |test: fn(&str) -> bool| entry.parts.iter().any(|part| part.place != Place::Yes && test(&part.text));
    has(degree::starts) && has(|text| words::has(text, &[SCHOOL])) && !has(is_job)
}

fn study(entry: &Entry) -> Option<Study> {
    let parts = entry.parts.as_slice();
    let find = |test: &dyn Fn(usize, &Part) -> bool| parts.iter().enumerate().position(|(at, part)| test(at, part));
    let labelled = |label| find(&|_, part| part.label == label);
    let is_degree = |part: &Part| {
        part.place != Place::Yes
            && degree::level(&part.text).is_some()
            && part.label.is_empty()
            && (!words::has(&part.text, &[SCHOOL]) || degree::starts(&part.text))
    };
    let degree = labelled("degree").or_else(|| find(&|_, part| is_degree(part)));
    let is_school = |at, part: &Part| Some(at) != degree && words::has(&part.text, &[SCHOOL]);
    let is_free = |at, part: &Part| {
        Some(at) != degree
            && part.place != Place::Yes
            && part.label.is_empty()
            && !words::has(&part.text, &[GRADE])
            && !is_degree(part)
    };
    let (kind, own_area) = degree.and_then(|at| parts.get(at)).map_or(("", ""), |part| split_degree(&part.text));
    let is_beside_degree = |at: usize, part: &Part| {
        let degree = degree.and_then(|degree| parts.get(degree).filter(|_| degree < at && at <= degree + 2));
        degree.is_some_and(|degree| degree.line.number == part.line.number) && part.joint != Joint::At
    };
    let is_acronym =
        |part: &Part| part.text.split(' ').any(|word| word.len() > 2 && !word.contains(char::is_lowercase));
    let institution = labelled("institution")
        .or_else(|| find(&|at, part| is_school(at, part) && !words::has(&part.text, &[FACULTY])))
        .or_else(|| find(&is_school))
        .or_else(|| find(&|_, part| part.joint == Joint::At))
        .or_else(|| {
            // The name right after a bare "BSc" is its subject.
            let is_subject = |at, part: &Part| {
                own_area.is_empty()
                    && degree == usize::checked_sub(at, 1)
                    && is_beside_degree(at, part)
                    && !is_acronym(part)
            };
            find(&|at, part| {
                degree.is_some()
                    && is_free(at, part)
                    && is_proper(&part.text)
                    // "Web Design & Development" is what was studied.
                    && !words::has(&part.text, &[DEPARTMENT, DISCIPLINE])
                    && part.joint != Joint::Bracket
                    // After a comma on a line of its own stands a town.
                    && (part.joint != Joint::Comma || is_beside_degree(at, part))
                    && !is_subject(at, part)
                    && (is_beside_degree(at, part) || !is_in_list(part, parts))
                    && (!part.line.is_bullet
                        || degree.and_then(|at| parts.get(at)).is_some_and(|degree| {
                            degree.line.is_bullet && degree.line.number.abs_diff(part.line.number) <= 1
                        }))
            })
        });
    let is_area = |at, part: &Part| {
        is_free(at, part) && Some(at) != institution && !is_school(at, part) && part.place == Place::No
    };
    let area = labelled("area").or_else(|| match degree {
        Some(_) => find(&|at, part| {
            own_area.is_empty()
                && is_area(at, part)
                && is_beside_degree(at, part)
                && institution.is_none_or(|school| !(degree < Some(school) && school < at))
        }),
        // "Computer Science, University of Leeds".
        None => find(&|at, part| {
            is_area(at, part)
                && institution == Some(at + 1)
                && parts.get(at + 1).is_some_and(|school| school.joint != Joint::Start)
        }),
    });
    let part = |at: Option<usize>| parts.get(at?);
    let text = |at| part(at).map(|part| part.text.clone()).unwrap_or_default();
    (institution.is_some() || degree.is_some()).then(|| Study {
        institution: text(institution),
        study_type: kind.to_owned(),
        area: if own_area.is_empty() { text(area) } else { own_area.to_owned() },
        location: parts::location(parts, &[institution, degree, area]),
        start_date: entry.period.start.clone(),
        end_date: entry.period.end.clone(),
        degree: without_status(&text(degree)).to_owned(),
        is_latest: false,
        is_higher: is_higher(&text(institution), &text(degree), entry),
        institution_line: part(institution).map_or(0, |part| part.line.number),
        degree_line: part(degree).map_or(0, |part| part.line.number),
    })
}

/// The greatest is the course that a form asks for: a university's, the last to end, the highest.
fn rank<'a>(entry: &'a Entry, study: Option<&Study>) -> impl Ord + Copy + use<'a> {
    let level = |text: &str| degree::level(text).filter(|level| is_academic(*level));
    // A degree that could not be read still keeps an earlier one from being the latest.
    let names_degree = || entry.lines.iter().any(|line| level(&line.text).is_some());
    let is_higher = study.map_or_else(names_degree, |study| study.is_higher);
    // An "institute" may only give short courses.
    let is_sure = is_higher && study.is_none_or(|study| !study.degree.is_empty() || is_university(&study.institution));
    (is_higher, is_sure, entry.period.recency(), study.and_then(|study| level(&study.degree)))
}

fn is_university(institution: &str) -> bool {
    has_any(
        &fold(institution),
        "*universi*|polytechnic|*hochschule|faculdade|ecole dingenieur*|ecole superieure|ecole nationale|*大学*",
    )
}

fn is_academic(level: Level) -> bool {
    (Level::Associate..=Level::Doctor).contains(&level)
}

fn is_higher(institution: &str, degree: &str, entry: &Entry) -> bool {
    let is_schooling = entry.parts.iter().any(|part| words::has(&part.text, &[SCHOOLING]));
    match degree::level(degree) {
        Some(level) if is_academic(level) => !words::has(institution, &[SCHOOLING]),
        Some(Level::School) => false,
        Some(_) => !is_schooling && words::has(institution, &[SCHOOL]),
        None => !is_schooling && (is_university(institution) || has_any(&fold(institution), "college|institut*")),
    }
}

/// A "Ph.D. student" studies for a Ph.D., and "with Merit" is a grade.
fn without_status(degree: &str) -> &str {
    let graded = degree.rsplit_once(" with ").filter(|(_, grade)| words::has(grade, &[GRADE]));
    let degree = graded.map_or(degree, |(degree, _)| degree);
    let degree = degree.strip_prefix("Pursuing ").unwrap_or(degree);
    let cut =
        degree.rsplit_once(' ').filter(|(_, last)| ["student", "candidate"].contains(&last.to_lowercase().as_str()));
    cut.map_or(degree, |(degree, _)| degree)
}

/// "Bachelor of Arts in History" and "BSc Physics" as the degree and its subject.
fn split_degree(text: &str) -> (&str, &str) {
    let text = without_status(text);
    let cuts = || text.match_indices(' ').filter_map(|(at, _)| Some((text.get(..at)?, text.get(at + 1..)?)));
    let by_word = cuts().find_map(|(kind, rest)| {
        let (word, area) = rest.split_once(' ')?;
        (words::is_all(word, &[SUBJECT_OF]) && degree::level(&format!("{kind} {word}")).is_some())
            .then_some((kind, area))
    });
    let by_name =
        || cuts().rev().find(|(kind, _)| degree::is_whole_name(kind)).filter(|_| !degree::is_whole_name(text));
    let (kind, area) = by_word.or_else(by_name).unwrap_or((text, ""));
    (kind, ["of ", "de ", "der ", "d'"].iter().find_map(|word| area.strip_prefix(word)).unwrap_or(area))
}
