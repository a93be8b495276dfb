//! The reader of CVs. It goes by layout before words: `heading` finds the sections, `entries` cuts a history where its
//! dates and its type say, and only then do `job` and `study` ask what each part is.

mod author;
mod course;
mod details;
mod entries;
mod heading;
mod japanese;
mod job;
mod parts;
mod period;
mod roles;
mod study;
mod told;

use linda_guided::Role;
use linda_guided::document::degree::{self, Level};
use linda_guided::document::{FORMER, Source, Subject, Whose};
use serde::Serialize;

pub use self::author::cards;
pub use self::details::mark_footer;
pub use self::heading::{Headings, is_section_name};
pub use self::job::Job;
pub use self::period::{has_period, is_period, run_on_dates, stacked};
pub use self::study::Study;
pub use self::told::as_caption;
use crate::facts::Facts;
use crate::layout::Line;
use crate::sections::Zone;
use crate::words::{self, SKILLS, SPOKEN_LANGUAGES};

/// A CV's histories, with the names of JSON Resume (jsonresume.org).
#[derive(Debug, Default, Serialize)]
pub struct Resume {
    pub work: Vec<Job>,
    pub education: Vec<Study>,
    pub skills: Vec<String>,
    /// How many entries the CV has, read or not.
    pub seen: Seen,
}

#[derive(Debug, Default, Serialize)]
pub struct Seen {
    pub work: usize,
    pub education: usize,
}

/// The lines of each section of that kind.
fn sections(lines: &[Line], zone: Zone) -> impl Iterator<Item = &[Line]> {
    let all = lines.chunk_by(|line, next| !next.is_heading && line.zone == next.zone);
    all.filter_map(move |section| section.split_first().filter(|(top, _)| top.zone == zone)).map(|(_, body)| body)
}

impl Resume {
    pub(crate) fn read(lines: &[Line]) -> Self {
        let mut resume = Self { skills: skills(lines), ..Self::default() };
        if japanese::read(lines, &mut resume) {
            return resume;
        }
        let of = |zone| sections(lines, zone).flat_map(entries::split).collect::<Vec<_>>();
        // One history may hold both.
        let (courses, jobs): (Vec<_>, Vec<_>) = of(Zone::Jobs).into_iter().partition(study::is_course);
        let courses: Vec<_> = of(Zone::Studies).into_iter().chain(courses).collect();
        (resume.work, resume.seen.work) = job::read(&jobs);
        (resume.education, resume.seen.education) = study::read(&courses);
        resume
    }
}

/// Whether a job or a course has its dates, as in no letter and no advertisement.
pub fn has_dated_history(lines: &[Line]) -> bool {
    let is_dated = |line: &Line| has_period(&line.text);
    [Zone::Jobs, Zone::Studies].into_iter().any(|zone| sections(lines, zone).flatten().any(is_dated))
}

/// Adds the latest job and course, and the short sections.
pub fn add_facts(lines: &[Line], facts: &mut Facts) {
    let resume = Resume::read(lines);
    (facts.jobs_read, facts.jobs_seen) = (resume.work.len(), resume.seen.work);
    let source = |line, whose| Source { line, whose, ..Source::default() };
    if let Some(job) = resume.work.iter().find(|job| job.is_latest && !job.is_guessed) {
        let whose = if job.is_ongoing { Whose::Visitor } else { FORMER };
        // In a row its place shows that it is a title. By itself it has to read as one.
        if roles::reads_as_title(&job.position) {
            facts.add(Role::Job, &job.position, source(job.position_line, whose));
        }
        facts.add(Role::Company, &job.name, source(job.name_line, whose));
    }
    let is_schooling = |study: &Study| degree::level(&study.degree) == Some(Level::School);
    // It is the highest only if nothing else on the page could be higher.
    let names_higher = || lines.iter().any(|line| study::names_higher(&line.text));
    let latest = resume.education.iter().find(|study| study.is_latest);
    if let Some(study) = latest.filter(|study| !study.is_higher) {
        if is_schooling(study) && !names_higher() {
            facts.push(Subject::named("degree"), &study.degree, source(study.degree_line, Whose::Visitor));
        }
    } else if let Some(study) = latest {
        let any_line = if study.degree_line > 0 { study.degree_line } else { study.institution_line };
        let year = study.end_date.get(..4).unwrap_or_default();
        for (name, value, line) in [
            ("university", study.institution.as_str(), study.institution_line),
            ("degree", &study.degree, study.degree_line),
            ("degreetype", &study.study_type, study.degree_line),
            ("major", &study.area, any_line),
            ("graduation", year, any_line),
        ] {
            facts.push(Subject::named(name), value, source(line, Whose::Visitor));
        }
    }
    short_sections(lines, facts);
}

/// A few lines under "Skills" or "Languages" are the value for a field of that name.
fn short_sections(lines: &[Line], facts: &mut Facts) {
    for section in lines.chunk_by(|line, next| !next.is_heading && line.zone == next.zone) {
        let [heading, first, ..] = section else { continue };
        let items: Vec<&str> = section
            .iter()
            .skip(1)
            .filter(|line| !line.text.starts_with("Link:"))
            .flat_map(|line| &line.cells)
            .map(String::as_str)
            .collect();
        if heading.zone == Zone::Background && items.len() <= 12 && items.iter().all(|item| !item.ends_with('.')) {
            let label = match () {
                () if words::is_all(&heading.text, &[SKILLS]) => "skills",
                () if words::is_all(&heading.text, &[SPOKEN_LANGUAGES]) => "languages",
                () => &heading.text,
            };
            let subject = facts.meaning(label).subject;
            if subject.role().is_none() && !subject.is_site() {
                facts.push(subject, &items.join(", ").replace(",,", ","), first.into());
            }
        }
    }
}

/// The items of the lists under "Skills", or after "Skills:". A sentence with commas in it has none.
fn skills(lines: &[Line]) -> Vec<String> {
    let mut skills: Vec<String> = Vec::new();
    for line in lines.iter().filter(|line| !line.is_heading) {
        let (label, list) = line.text.rsplit_once(':').unwrap_or(("", &line.text));
        let is_under_heading = line.zone == Zone::Background && words::has(&line.heading, &[SKILLS]);
        let items = list.split([',', ';', '|', '、']).map(|item| item.trim().trim_end_matches('.'));
        let items: Vec<&str> = items.filter(|item| !item.is_empty()).collect();
        let is_list = (items.len() > 1 || line.is_bullet) && items.iter().all(|item| item.split(' ').count() <= 3);
        if is_list && (is_under_heading || words::is_all(label, &[SKILLS])) {
            for item in items {
                if !skills.iter().any(|known| known == item) {
                    skills.push(item.to_owned());
                }
            }
        }
    }
    skills
}
