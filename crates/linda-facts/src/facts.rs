//! Collecting a document's facts.

use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use linda_guided::Role;
use linda_guided::document::{Document, Fact, Kind, Meaning, Source, Subject, is_in};
use linda_text::fold::has_any;
use linda_text::{Context, Date, Day, Language, Languages, Precision, Text, Value, likely_languages, only, spans};

use crate::layout::Line;
use crate::links;

const MOST_FACTS: usize = 400;
/// Enough lines to tell a document's language.
const SAMPLE_LINES: usize = 60;
const FREE_MAIL: &str =
    "gmail|googlemail|yahoo|hotmail|outlook|live|icloud|me|aol|proton|protonmail|gmx|web|mail|fastmail";

fn languages() -> &'static Languages {
    static ALL: OnceLock<Languages> = OnceLock::new();
    ALL.get_or_init(Languages::all)
}

/// Whether the address is at a service that anyone can join, and so no employer's.
pub fn is_free_mail(email: &str) -> bool {
    let host = email.split_once('@').and_then(|(_, host)| host.split('.').next()).unwrap_or_default();
    is_in(&host.to_ascii_lowercase(), FREE_MAIL)
}

/// A document while it is read.
pub struct Facts {
    pub document: Document,
    pub language: &'static str,
}

impl Deref for Facts {
    type Target = Document;

    fn deref(&self) -> &Document {
        &self.document
    }
}

impl DerefMut for Facts {
    fn deref_mut(&mut self) -> &mut Document {
        &mut self.document
    }
}

impl From<&Line> for Source {
    fn from(line: &Line) -> Self {
        Self { line: line.number, whose: line.whose, kind: line.kind }
    }
}

impl Facts {
    pub fn new(lines: &[Line], has_child: bool) -> Self {
        let sample: Vec<&str> = lines.iter().take(SAMPLE_LINES).map(|line| line.text.as_str()).collect();
        let sample = sample.join("\n");
        let code = languages().read(&sample).language().code().to_owned();
        let language = languages().iter().map(Language::code).find(|known| *known == code);
        // A name such as "de la Cruz" is no sign of Spanish.
        let language = language.filter(|code| likely_languages(&sample).contains(code)).unwrap_or("en");
        Self { document: Document { has_child, ..Document::default() }, language }
    }

    pub fn meaning(&self, label: &str) -> Meaning {
        Meaning::of(label, self.has_child)
    }

    pub fn add(&mut self, role: Role, value: &str, source: Source) {
        self.push(Subject::Role(role), value, source);
    }

    pub fn push(&mut self, subject: Subject, value: &str, mut source: Source) {
        if subject == Subject::Role(Role::Email) && is_free_mail(value) {
            source.kind = Kind::Home;
        }
        // A profile on a network is not someone's website.
        let subject =
            if subject == Subject::Role(Role::Url) { links::network(value).unwrap_or(subject) } else { subject };
        if !value.is_empty() && self.all.len() < MOST_FACTS {
            self.all.push(Fact { subject, value: value.to_owned(), source, label: None });
        }
    }

    /// The date in `value` as ISO, where the document's language gives its month's name or the order of its parts.
    pub fn date_in(&self, value: &str) -> Option<String> {
        let has_year = value.split(|c: char| !c.is_ascii_digit()).any(|run| run.len() == 4) || value.contains('年');
        // A few labels say too little of the language to settle 03/04/1989, unless it is plainly not English.
        let language = languages().iter().find(|language| language.code() == self.language && self.language != "en");
        let text = match language {
            Some(language) => Text::new(value, language),
            None if value.contains(char::is_alphabetic) && !has_any(value, "*/*") => languages().read(value),
            None => return None,
        };
        only(spans(&text, &Context::on(Date::EPOCH)).into_iter().filter_map(|span| match span.value {
            Value::Date(Day { date, rival: None, precision: Precision::Year }) if has_year => Some(date.to_iso()),
            _ => None,
        }))
    }
}
