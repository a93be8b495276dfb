//! Which part of an entry is the school, which the degree, and which its subject.

use linda_guided::document::degree::{self, Level};
use linda_text::fold::{fold, has_any};

use super::entries::Entry;
use super::parts::{Joint, Part, Place, is_in_list};
use super::period;
use crate::names::{is_job, is_proper};
use crate::sentence::cuts;
use crate::words::{self, DEPARTMENT, DISCIPLINE, FACULTY, GRADE, JOB, SCHOOL, SCHOOL_KIND, SUBJECT_OF, UNIT};

/// Positions among an entry's parts.
pub struct Course<'a> {
    entry: &'a Entry<'a>,
    pub degree: Option<usize>,
    pub institution: Option<usize>,
    pub area: Option<usize>,
    /// The degree without its subject.
    pub kind: &'a str,
    /// The subject, where it is written as part of the degree.
    own_area: &'a str,
}

impl<'a> Course<'a> {
    pub fn of(entry: &'a Entry<'a>) -> Self {
        let mut course = Self { entry, degree: None, institution: None, area: None, kind: "", own_area: "" };
        // "Engineering Degree (Master's level)" only compares.
        let is_own = |_, part: &Part| is_degree(part) && !part.text.ends_with(" level");
        course.degree = course.labelled("degree").or_else(|| course.find(is_own));
        (course.kind, course.own_area) = course.part(course.degree).map_or(("", ""), |part| split_degree(&part.text));
        course.institution = course
            .labelled("institution")
            .or_else(|| course.find(|at, part| course.is_whole_school(at, part)))
            .or_else(|| course.find(|at, part| course.is_school(at, part)))
            .or_else(|| course.find(|_, part| part.joint == Joint::At))
            .or_else(|| course.find(|at, part| course.may_be_school(at, part)));
        course.area = course.labelled("area").or_else(|| course.find(|at, part| course.is_area(at, part)));
        course
    }

    pub fn subject(&self) -> &'a str {
        // "Bachelor of Computing, Computer Science".
        let is_closer = |area: &Part| self.kind.ends_with(self.own_area) && area.joint == Joint::Comma;
        let area = self.part(self.area).filter(|area| {
            self.own_area.is_empty()
                || (area.label == "area" && self.own_area.starts_with(char::is_lowercase))
                || is_closer(area)
        });
        let subject = area.map_or(self.own_area, |area| split_subject(&area.text));
        let subject = without_quotes(subject.strip_prefix("Studium ").unwrap_or(subject));
        // "Graduação em Instituto Federal" names where, and not what.
        if words::look_up(subject).is(0, SCHOOL) { "" } else { subject }
    }

    /// Whether two rows of a table have run together, and the entry's one year is that of the other school.
    pub fn is_year_anothers(&self) -> bool {
        let is_dated = |part: &Part| period::find(&part.line.text).is_some();
        self.entry.period.start.is_empty()
            && self.part(self.institution).is_some_and(|own| !is_dated(own))
            && self.find(|at, other| self.is_whole_school(at, other) && is_dated(other)).is_some()
    }

    fn part(&self, at: Option<usize>) -> Option<&'a Part<'a>> {
        self.entry.parts.get(at?)
    }

    fn find(&self, test: impl Fn(usize, &Part) -> bool) -> Option<usize> {
        self.entry.parts.iter().enumerate().position(|(at, part)| test(at, part))
    }

    fn labelled(&self, label: &str) -> Option<usize> {
        self.find(|_, part| part.label == label)
    }

    fn is_school(&self, at: usize, part: &Part) -> bool {
        Some(at) != self.degree && words::has(&part.text, &[SCHOOL]) && !words::is_all(&part.text, &[SCHOOL_KIND])
    }

    fn is_whole_school(&self, at: usize, part: &Part) -> bool {
        // An "Analista Universitario" is a graduate.
        let starts_as_job = words::look_up(&part.text).is(0, JOB);
        self.is_school(at, part) && !words::has(&part.text, &[FACULTY]) && !starts_as_job
    }

    /// Whether nothing says what it is.
    fn is_free(&self, at: usize, part: &Part) -> bool {
        ![self.degree, self.institution].contains(&Some(at))
            && part.place != Place::Yes
            && part.label.is_empty()
            && !words::has(&part.text, &[GRADE])
            && !words::is_all(&part.text, &[SCHOOL_KIND])
    }

    fn is_beside_degree(&self, at: usize, part: &Part) -> bool {
        let degree = self.part(self.degree.filter(|degree| *degree < at && at <= degree + 2));
        degree.is_some_and(|degree| degree.line.number == part.line.number) && part.joint != Joint::At
    }

    /// The name right after a bare "BSc" is its subject, unless it is an acronym.
    fn follows_bare_degree(&self, at: usize, part: &Part) -> bool {
        let is_acronym = part.text.split(' ').any(|word| word.len() > 2 && !word.contains(char::is_lowercase));
        self.own_area.is_empty() && self.degree == at.checked_sub(1) && self.is_beside_degree(at, part) && !is_acronym
    }

    /// For a school whose name has no word such as "university".
    fn may_be_school(&self, at: usize, part: &Part) -> bool {
        let Some(degree) = self.part(self.degree) else { return false };
        let is_beside = self.is_beside_degree(at, part);
        self.is_free(at, part)
            && !is_degree(part)
            && is_proper(&part.text)
            && !part.line.text.contains(&format!("{}:", part.text))
            // "Web Design & Development" is what was studied.
            && !words::has(&part.text, &[DEPARTMENT, DISCIPLINE])
            && part.joint != Joint::Bracket
            // After a comma on a line of its own stands a town.
            && (is_beside || (part.joint != Joint::Comma && !is_in_list(part, &self.entry.parts)))
            && !self.follows_bare_degree(at, part)
            && (!part.line.is_bullet || (degree.line.is_bullet && degree.line.number.abs_diff(part.line.number) <= 1))
    }

    fn is_area(&self, at: usize, part: &Part) -> bool {
        let Some(anchor) = self.part(self.degree.or(self.institution)) else { return false };
        let is_item = self.entry.parts.first().is_some_and(|first| first.line.is_bullet);
        let is_near = anchor.line.number.abs_diff(part.line.number) <= 2 && (!part.line.is_bullet || is_item);
        let is_by_place = self.follows_bare_degree(at, part)
            && part.joint == Joint::Comma
            && part.place == Place::No
            && self.institution.is_some()
            && is_proper(&part.text)
            && !self.is_school(at, part);
        self.is_free(at, part) && is_near && (is_by_place || is_subject(&part.text))
    }
}

fn is_degree(part: &Part) -> bool {
    part.place != Place::Yes
        && degree::level(&part.text).is_some()
        && part.label.is_empty()
        && (!words::has(&part.text, &[SCHOOL]) || degree::starts(&part.text))
}

/// Whether it reads as what someone studied, and as no school, grade or job.
fn is_subject(text: &str) -> bool {
    words::has(text, &[DISCIPLINE])
        && !words::has(text, &[SCHOOL, FACULTY, GRADE, UNIT])
        && !is_job(text)
        && degree::level(text).is_none_or(|level| level == Level::Other)
        && text.split(' ').count() <= 7
}

/// A university's degree whose level differs between countries.
pub fn is_professional(degree: &str) -> bool {
    has_any(
        &fold(degree),
        "*ingenieur*|ingenieria|ingeniero|ingeniera|tecnicatura|engenharia|engineer degree|engineering degree|*studiengang|staatsexamen|laurea|jd|md",
    )
}

/// A "Ph.D. student" studies for a Ph.D., and "with Merit" or "Second Class" is a grade.
pub fn without_status(degree: &str) -> &str {
    let degree = degree.strip_prefix("Pursuing ").unwrap_or(degree);
    let graded = degree.rsplit_once(" with ").filter(|(_, grade)| words::has(grade, &[GRADE]));
    let degree = graded.map_or(degree, |(degree, _)| degree);
    let degree = [" First Class", " Second Class"]
        .iter()
        .find_map(|class| degree.split_once(class))
        .map_or(degree, |(degree, _)| degree);
    let cut =
        degree.rsplit_once(' ').filter(|(_, last)| ["student", "candidate"].contains(&last.to_lowercase().as_str()));
    cut.map_or(degree, |(degree, _)| degree)
}

/// Quotes hold the subject in `der Fachrichtung „Informatik“`, and a thesis in `Informatics "On Sorting"`.
fn without_quotes(subject: &str) -> &str {
    let Some((lead, quoted)) = subject.split_once(['„', '«', '“', '"']) else { return subject };
    if words::has(lead, &[DISCIPLINE]) { lead } else { quoted.trim_end_matches(['“', '»', '”', '"']) }.trim()
}

/// "Major in History", "Bachelors in History".
fn split_subject(text: &str) -> &str {
    text.split_once(" in ").filter(|(head, _)| !words::has(head, &[DISCIPLINE])).map_or(text, |(_, subject)| subject)
}

/// "Bachelor of Arts in History" and "BSc Physics" as the degree and its subject.
fn split_degree(text: &str) -> (&str, &str) {
    let text = without_status(text);
    let by_word = cuts(text).find_map(|(kind, rest)| {
        let (word, area) = rest.split_once(' ')?;
        (words::is_all(word, &[SUBJECT_OF]) && degree::level(&format!("{kind} {word}")).is_some())
            .then_some((kind, area))
    });
    if let Some(halves) = by_word {
        return halves;
    }
    let by_name = cuts(text).rfind(|(kind, _)| degree::is_whole_name(kind)).filter(|_| !degree::is_whole_name(text));
    let Some((kind, rest)) = by_name else { return (text, "") };
    // "Engenharia Química" names both.
    if is_professional(kind) && words::is_all(kind, &[DISCIPLINE]) {
        return (text, text);
    }
    if is_professional(text) && !is_professional(kind) && rest.starts_with(char::is_lowercase) {
        return (text, "");
    }
    let rest = ["Hons ", "Honours "].iter().find_map(|grade| rest.strip_prefix(grade)).unwrap_or(rest);
    let area = ["of ", "de ", "der ", "d'"].iter().find_map(|word| rest.strip_prefix(word)).unwrap_or(rest);
    let is_area = !words::has(area, &[GRADE]) && (area.starts_with(char::is_uppercase) || is_subject(area));
    // A "Bachelor of Nursing" is not just a "Bachelor".
    (if rest.starts_with("of ") { text } else { kind }, if is_area { area } else { "" })
}
