//! What a document states.

use super::layout::Line;
use super::meaning::{Kind, Meaning, Subject, Whose};
use crate::Scene;
use crate::role::Role;
use crate::spot::{self, Spot};
use crate::text::Text;
use crate::vocabulary::is_in;

const MOST_FACTS: usize = 400;
const FREE_MAIL: &str =
    "gmail|googlemail|yahoo|hotmail|outlook|live|icloud|me|aol|proton|protonmail|gmx|web|mail|fastmail";

/// Where a fact stands, and whose it is.
#[derive(Clone, Copy)]
pub struct Source {
    pub line: usize,
    pub whose: Whose,
    pub kind: Kind,
}

impl From<&Line> for Source {
    fn from(line: &Line) -> Self {
        Self { line: line.number, whose: line.whose, kind: line.kind }
    }
}

pub struct Fact {
    pub subject: Subject,
    pub value: String,
    pub source: Source,
    pub label: Option<Label>,
}

pub struct Label {
    /// Squashed.
    pub key: String,
    /// It names a party other than the visitor.
    pub is_owned: bool,
    /// "Make" under "Vehicle" is "Vehicle make".
    pub with_heading: Subject,
}

pub struct Facts<'a> {
    pub all: Vec<Fact>,
    pub scene: &'a Scene<'a>,
    pub is_cv: bool,
    /// The document or the form is about someone's child.
    pub has_child: bool,
}

impl<'a> Facts<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        Self { all: Vec::new(), scene, is_cv: false, has_child: false }
    }

    pub fn meaning(&self, label: &str) -> Meaning {
        Meaning::of(label, self.has_child)
    }

    pub fn spots(&self, text: &str) -> Vec<Spot> {
        spot::all(&Text::new(text), self.scene)
    }

    /// The email addresses, phone numbers and links. Most lines can hold none, and are not searched.
    pub fn contacts(&self, text: &str) -> Vec<Spot> {
        let is_marked = |word: &str| word.trim_end_matches('.').contains(['@', '.']);
        let has_digits = |run: &str| run.bytes().filter(u8::is_ascii_digit).count() >= 7;
        let may_hold = text.split(' ').any(is_marked) || text.split(char::is_alphabetic).any(has_digits);
        let mut spots = if may_hold { self.spots(text) } else { Vec::new() };
        spots.retain(|spot| spot.role <= Role::Url);
        spots
    }

    pub fn add(&mut self, role: Role, value: &str, source: Source) {
        self.push(Subject::Role(role), value, source);
    }

    pub fn push(&mut self, subject: Subject, value: &str, mut source: Source) {
        let host = value.split_once('@').and_then(|(_, host)| host.split('.').next()).unwrap_or_default();
        if subject == Subject::Role(Role::Email) && is_in(&host.to_ascii_lowercase(), FREE_MAIL) {
            source.kind = Kind::Home;
        }
        // A profile on a network is not someone's website.
        let subject =
            if subject == Subject::Role(Role::Url) { Subject::site(value).unwrap_or(subject) } else { subject };
        if !value.is_empty() && self.all.len() < MOST_FACTS {
            self.all.push(Fact { subject, value: value.to_owned(), source, label: None });
        }
    }

    pub fn first(&self, role: Role, whose: Whose) -> Option<&Fact> {
        self.all.iter().find(|fact| fact.subject == Subject::Role(role) && fact.source.whose == whose)
    }
}
