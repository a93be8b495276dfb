//! A CV's courses, and which of them a form asks for.

use linda_guided::document::degree::{self, Level};
use linda_text::fold::{fold, has_any};
use serde::Serialize;

use super::course::{Course, is_professional, without_status};
use super::entries::Entry;
use super::parts::{self, Place};
use super::period::Period;
use crate::names::is_job;
use crate::words::{self, SCHOOL, SCHOOLING, SHORT_COURSE};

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

impl Study {
    /// Takes the school from the entry right below, if a date or a gap has cut one course in two. Gives whether it did.
    fn take_school(&mut self, below: &Self) -> bool {
        let is_rest = self.institution.is_empty()
            && below.degree.is_empty()
            && below.institution_line <= self.degree_line + 2
            && below.is_higher;
        if is_rest {
            (self.institution, self.institution_line) = (below.institution.clone(), below.institution_line);
            if self.end_date.is_empty() {
                self.end_date.clone_from(&below.end_date);
            }
            if self.start_date.is_empty() {
                self.start_date.clone_from(&below.start_date);
            }
        }
        is_rest
    }
}

/// The courses that could be read, and how many there are in all.
pub fn read(entries: &[Entry]) -> (Vec<Study>, usize) {
    let all = entries.iter().map(|entry| (entry, study(entry)));
    let mut all: Vec<_> = all.filter(|(entry, study)| study.is_some() || entry.period != Period::default()).collect();
    all.dedup_by(|(below, school), (above, course)| {
        let is_joined = course.as_mut().zip(school.as_ref()).is_some_and(|(course, school)| course.take_school(school));
        if is_joined && above.period == Period::default() {
            *above = below;
        }
        is_joined
    });
    // Beside a degree with no dates, the others' dates say nothing of which is the latest.
    let is_undated = |(entry, study): &(&Entry, Option<Study>)| {
        entry.period == Period::default()
            && study.as_ref().is_some_and(|study| degree::level(&study.degree).is_some_and(is_academic))
    };
    let is_by_date = !all.iter().any(is_undated);
    let ranks = all.iter().map(|(entry, study)| rank(entry, study.as_ref(), is_by_date)).enumerate();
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
    let is_student = |text: &str| {
        has_any(&fold(text), "student|studentin|studium|etudiant*|estudiante|estudante") && !text.contains(' ')
    };
    has(|text| words::has(text, &[SCHOOL])) && (has(is_student) || (has(degree::starts) && !has(is_job)))
}

fn study(entry: &Entry) -> Option<Study> {
    let course = Course::of(entry);
    let part = |at: Option<usize>| entry.parts.get(at?);
    let text = |at| part(at).map_or("", |part| part.text.as_str());
    let line = |at| part(at).map_or(0, |part| part.line.number);
    let (institution, degree) = (course.institution, course.degree);
    (institution.is_some() || degree.is_some()).then(|| Study {
        institution: text(institution).to_owned(),
        study_type: course.kind.to_owned(),
        area: course.subject().to_owned(),
        location: parts::location(&entry.parts, &[institution, degree, course.area]),
        start_date: entry.period.start.clone(),
        end_date: if course.is_year_anothers() { String::new() } else { entry.period.end.clone() },
        degree: without_status(text(degree)).to_owned(),
        is_latest: false,
        is_higher: is_higher(text(institution), text(degree), entry),
        institution_line: line(institution),
        degree_line: line(degree),
    })
}

/// The greatest is the course that a form asks for: a university's, the last to end, the highest.
fn rank<'a>(entry: &'a Entry, study: Option<&Study>, is_by_date: bool) -> impl Ord + Copy + use<'a> {
    let level = |text: &str| degree::level(text).filter(|level| is_academic(*level));
    let own_level = study.and_then(|study| level(&study.degree));
    // A degree that could not be read still keeps an earlier one from being the latest.
    let names_degree = || entry.lines.iter().any(|line| level(&line.text).is_some());
    let is_higher = study.map_or_else(names_degree, |study| study.is_higher);
    // An "institute" may only give short courses.
    let is_sure = is_higher && study.is_none_or(|study| !study.degree.is_empty() || is_university(&study.institution));
    // A university gives short courses too, so one that names no degree has to be long, or not over.
    let least_years = if study.is_some_and(|study| study.degree.is_empty() && !study.area.is_empty()) { 1 } else { 2 };
    let is_degree = study.is_none_or(|study| own_level.is_some() || is_professional(&study.degree))
        || entry.period.is_ongoing()
        || entry.period.years() >= least_years;
    let (is_ongoing, year) = entry.period.recency();
    (
        is_higher,
        is_sure,
        is_sure && is_degree,
        is_ongoing || entry.says_ongoing(),
        year.filter(|_| is_by_date),
        own_level,
    )
}

/// Whether it speaks of a university or of its degrees.
pub fn names_higher(text: &str) -> bool {
    is_university(text) || degree::level(text).is_some_and(is_academic)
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
    let is_short = degree.is_empty()
        && entry.period.years() < 2
        && entry.parts.iter().any(|part| words::has(&part.text, &[SHORT_COURSE]));
    let is_schooling = is_short || entry.parts.iter().any(|part| words::has(&part.text, &[SCHOOLING]));
    match degree::level(degree) {
        Some(level) if is_academic(level) => !words::has(institution, &[SCHOOLING]),
        Some(Level::School) => false,
        Some(_) if is_professional(degree) => !is_schooling,
        _ => !is_schooling && (is_university(institution) || has_any(&fold(institution), "college|institut*")),
    }
}
