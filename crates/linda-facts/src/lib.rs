//! What a document states, read from its text with no form in mind. `linda-guided` finds the fields for it.
//!
//! `layout` cuts the text into lines, and `sections` and `letter` say whose each line is. `pairs`, `cv`, `card` and
//! `prose` then collect the facts.
//!
//! ```
//! let cv = "Sam Okoro\nsam@okoro.example\n\nExperience\nHead of Data, Finch Ltd, 2021 - Present";
//! let resume = linda_facts::resume(cv).unwrap();
//! assert_eq!((resume.work[0].position.as_str(), resume.work[0].name.as_str()), ("Head of Data", "Finch Ltd"));
//! ```

mod address;
mod card;
mod contact_table;
mod cv;
mod facts;
mod json_resume;
mod layout;
mod letter;
mod links;
mod markup;
mod name_parts;
mod names;
mod pairs;
mod places;
mod prose;
mod sections;
mod sentence;
mod strays;
mod tidy;
mod words;

use std::ops::Range;

use linda_guided::Role;
use linda_guided::document::{Document, FileFacts, Subject, Whose, is_about_child};

pub use self::cv::{Job, Resume, Study};
use self::facts::Facts;
use self::layout::Line;
use self::sections::Zone;

/// The rules for a message would take a longer text's every date and number for an answer.
const LONGEST_MESSAGE_CHARS: usize = 2_000;

/// A longer text is seldom just someone's details.
const LONGEST_NOTE_LINES: usize = 20;

/// What is known of a file beside its text.
#[derive(Clone, Copy, Default)]
pub struct Hints<'a> {
    /// The text in the largest type on its first page. It counts only where the file's text still holds it.
    pub headline: &'a str,
    /// The form is about someone's child, so a "student" is not the visitor.
    pub is_about_child: bool,
}

/// The facts of each document in a file's text.
pub fn read(text: &str, hints: Hints) -> FileFacts {
    let (parts, is_cut) = layout::documents(text);
    let mut file = FileFacts { is_cut, ..FileFacts::default() };
    for lines in parts {
        match contact_table::contacts(&lines) {
            Some(contacts) => {
                let is_listed = contacts.len() > 1;
                let read = |lines| Document { is_listed, ..document(lines, hints) };
                file.documents.extend(contacts.into_iter().map(read));
            }
            None => file.documents.push(document(lines, hints)),
        }
    }
    file.contacts = text
        .lines()
        .filter(|line| line.starts_with("## Contact "))
        .filter(|line| line.ends_with(char::is_numeric))
        .count();
    file
}

/// The jobs, courses and skills of the first CV in a file's text.
pub fn resume(text: &str) -> Option<Resume> {
    layout::documents(text).0.into_iter().find_map(|mut lines| {
        sections::mark(&mut lines, false);
        cv::mark_footer(&mut lines, None);
        Some(Resume::read(&lines)).filter(|resume| resume.seen.work + resume.seen.education > 0)
    })
}

/// The surest source comes first, since a field takes the first fact that fits it.
fn document(mut lines: Vec<Line>, hints: Hints) -> Document {
    layout::join_headline(&mut lines, hints.headline);
    let has_child = hints.is_about_child || lines.iter().any(|line| is_about_child(&line.folded));
    let mut facts = Facts::new(&lines, has_child);
    sections::mark(&mut lines, has_child);
    // A CV may open with "Hello" and end with "Thanks", and quote its own job descriptions.
    let is_surely_cv = cv::has_dated_history(&lines);
    let letter = if is_surely_cv { None } else { letter::mark(&mut lines, &facts) };
    facts.is_cv = is_surely_cv || (letter.is_none() && sections::is_cv(&lines));
    if letter.is_none() && !is_surely_cv && sections::is_advertisement(&lines) {
        return Document::default();
    }
    let is_personal = is_surely_cv || letter.is_some();
    let cards = match letter {
        Some(cards) => cards,
        None if facts.is_cv => cv::cards(&mut lines, hints.headline),
        None => card::of_author(&lines),
    };
    let author = cards.iter().find_map(|card| card::name_in(lines.get(card.start)?, !facts.is_cv));
    pairs::read(&mut lines, author.as_deref(), &mut facts);
    if facts.is_cv {
        cv::add_facts(&lines, &mut facts);
    }
    if !facts.is_cv {
        facts.document.message = message(&lines, &cards);
    }
    for range in cards.into_iter().chain(card::under_headings(&lines)) {
        card::read(lines.get(range).unwrap_or_default(), &mut facts);
    }
    let is_prose = |line: &&Line| line.whose.is_visitor() && matches!(line.zone, Zone::Body | Zone::Profile);
    prose::read(&lines.iter().filter(is_prose).collect::<Vec<_>>(), &mut facts);
    strays::read(&lines, &mut facts);
    name_parts::complete(&lines, &mut facts);
    if !is_personal {
        tidy::drop_doubtful_name(&mut facts, lines.len() <= LONGEST_NOTE_LINES);
    }
    tidy::apply(&mut facts);
    settle_location(&mut facts);
    facts.document
}

/// The visitor's lines, without the contact details of a signature, whose labels only `card` knows.
fn message(lines: &[Line], cards: &[Range<usize>]) -> String {
    let is_said = |(at, line): &(usize, &Line)| {
        let is_detail = cards.iter().any(|card| card.contains(at)) && card::has_contact(line);
        line.whose.is_visitor() && !line.is_heading && !is_detail
    };
    let said: Vec<&str> = lines.iter().enumerate().filter(is_said).map(|(_, line)| line.text.as_str()).collect();
    Some(said.join("\n")).filter(|said| said.chars().nth(LONGEST_MESSAGE_CHARS).is_none()).unwrap_or_default()
}

fn settle_location(facts: &mut Facts) {
    let is_unnamed = |role: &Role| facts.first(*role, Whose::Visitor).is_none();
    // With nobody named, it is where a meeting or a job is.
    if !facts.is_cv && [Role::FirstName, Role::LastName, Role::Email].iter().all(is_unnamed) {
        facts.all.retain(|fact| fact.subject != Subject::named("location"));
    } else if let Some((town, source)) =
        facts.first(Role::City, Whose::Visitor).map(|town| (town.value.clone(), town.source))
    {
        facts.push(Subject::named("location"), &town, source);
    }
}
