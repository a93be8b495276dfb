//! The kinds of word in `words.txt`.

use std::sync::OnceLock;

use linda_text::{Language, Term, Text};

/// What a CV calls itself.
pub const CV_TITLE: Term = Term("cv-title");
/// The name of a CV's section, labelled with its kind.
pub const HEADING: Term = Term("heading");
/// What a heading may hold beside that name: "Relevant".
pub const HEADING_FILLER: Term = Term("heading-filler");
pub const SKILLS: Term = Term("skills");
pub const SPOKEN_LANGUAGES: Term = Term("spoken-languages");
/// A word of a job title that is never a surname.
pub const JOB: Term = Term("job");
/// Any other word of a job title: "Cook".
pub const TRADE: Term = Term("trade");
/// A word that is a title only at the end of a longer one, since it is also a surname or a thing: "Bank Teller".
pub const TRADE_LAST: Term = Term("trade-last");
/// What starts a job title, whatever follows: "Senior".
pub const SENIORITY: Term = Term("seniority");
/// What ends a title, and starts what is said of its holder: "Designer with ten years of practice".
pub const PITCH: Term = Term("pitch");
pub const FREELANCE: Term = Term("freelance");
/// Time between two jobs: "Parental leave".
pub const BREAK: Term = Term("break");
/// How or where a job is done: "Part-time", "Remote".
pub const ARRANGEMENT: Term = Term("arrangement");
/// A word of an organisation's name, which a job title may have too: "Software".
pub const ORGANISATION: Term = Term("organisation");
/// What ends an organisation's name, and never a job title.
pub const FIRM: Term = Term("firm");
pub const LEGAL_FORM: Term = Term("legal-form");
pub const SCHOOL: Term = Term("school");
/// A kind of school, which is no school's whole name.
pub const SCHOOL_KIND: Term = Term("school-kind");
/// A school for children, or what it awards.
pub const SCHOOLING: Term = Term("schooling");
/// A stay at a university that leads to no degree there.
pub const SHORT_COURSE: Term = Term("short-course");
/// A part of a university: "School of".
pub const FACULTY: Term = Term("faculty");
/// What ends the name of a part of a firm.
pub const UNIT: Term = Term("unit");
/// What ends the name of a part of a university, and may end a firm's.
pub const RESEARCH_UNIT: Term = Term("research-unit");
/// A domain under which anyone can have a site of their own.
pub const HOSTING: Term = Term("hosting");
/// A university whose name is not whole without its town.
pub const MULTI_CAMPUS: Term = Term("multi-campus");
/// What stands between a job title and its employer.
pub const AT: Term = Term("at");
/// A word of what is studied, and of no name of a school that has no other sign of being one.
pub const DISCIPLINE: Term = Term("discipline");
/// What stands between a degree and its subject.
pub const SUBJECT_OF: Term = Term("subject-of");
pub const GRADE: Term = Term("grade");
/// The label of one part of a job or a course, labelled with that part.
pub const ENTRY_LABEL: Term = Term("entry-label");
/// The label of anything else in an entry: "Duties".
pub const REMARK: Term = Term("remark");
/// The end of a period that has none yet: "Present".
pub const ONGOING: Term = Term("ongoing");
pub const SINCE: Term = Term("since");
pub const FROM: Term = Term("from");
pub const UNTIL: Term = Term("until");
pub const SEASON: Term = Term("season");
/// What may stand beside a date: "Expected".
pub const DATE_NOTE: Term = Term("date-note");
/// A unit of the length of a job.
pub const DURATION: Term = Term("duration");
/// What starts a sentence about a job, and does not end in "-ed".
pub const DEED: Term = Term("deed");
/// What starts a job that is told as a sentence.
pub const WORKED: Term = Term("worked");
/// A Japanese CV has one line for joining a firm or a school, and one for leaving it.
pub const JOINED: Term = Term("joined");
pub const LEFT: Term = Term("left");
/// A word of the titles and headings that stand where a name could.
pub const NOT_NAME: Term = Term("not-name");
pub const DEPARTMENT: Term = Term("department");
/// A word of a region that the tables of addresses do not hold.
pub const REGION: Term = Term("region");
/// A country's name in another language than English and its own.
pub const COUNTRY: Term = Term("country");
/// A family name of a country where it may stand first.
pub const FAMILY_FIRST: Term = Term("family-first");
/// What starts a family name, and has a capital: "Mac".
pub const FAMILY_PREFIX: Term = Term("family-prefix");
/// What makes the middle of three Spanish or Portuguese names a given name.
pub const SECOND_GIVEN_NAME: Term = Term("second-given-name");

/// `source` as tokens, looked up in `words.txt`.
pub fn look_up(source: &str) -> Text<'_> {
    static WORDS: OnceLock<Language> = OnceLock::new();
    Text::new(source, WORDS.get_or_init(|| Language::parse("", include_str!("../data/words.txt"))))
}

/// Whether `source` holds a phrase of any of these kinds.
pub fn has(source: &str, terms: &[Term]) -> bool {
    let text = look_up(source);
    terms.iter().any(|term| text.has(0..text.len(), *term))
}

/// Whether `source` is nothing but phrases of these kinds.
pub fn is_all(source: &str, terms: &[Term]) -> bool {
    let text = look_up(source);
    !text.is_empty() && (0..text.len()).all(|at| terms.iter().any(|term| text.is_within(at, *term)))
}

/// Whether `source` ends with a phrase of that kind.
pub fn ends_with(source: &str, term: Term) -> bool {
    let text = look_up(source);
    text.find_before(text.len(), term).is_some()
}

/// The label of the one phrase of that kind that `source` is.
pub fn label_of(source: &str, term: Term) -> Option<&str> {
    let text = look_up(source);
    text.find(0, term).filter(|found| found.end == text.len()).map(|found| found.label())
}
