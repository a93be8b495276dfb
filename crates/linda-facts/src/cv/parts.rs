//! The names in the first lines of an entry: a title, an employer, a place.

use linda_guided::document::degree;
use linda_text::address::{is_region, is_street};
use linda_text::fold::{fold, has_any};
use linda_text::regions;

use super::entries::is_prose;
use super::period;
use crate::layout::Line;
use crate::names::{is_firm, is_job, is_organisation};
use crate::places::{is_country, is_town, locality};
use crate::sentence::{contacts, cuts, sentence_end};
use crate::words::{
    self, ARRANGEMENT, AT, DATE_NOTE, DISCIPLINE, DURATION, ENTRY_LABEL, LEGAL_FORM, MULTI_CAMPUS, ONGOING, REMARK,
    SCHOOL, SUBJECT_OF,
};

/// What parts a name from the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joint {
    /// It starts a line or a cell, or is in other type.
    Start,
    Dash,
    Comma,
    Bracket,
    /// "At", "bei", "chez".
    At,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    No,
    /// A region or a country follows it, as one may follow a town or a firm.
    Maybe,
    Yes,
}

pub struct Part<'a> {
    pub text: String,
    pub line: &'a Line,
    pub joint: Joint,
    /// What its label, or its column's, says that it is: a label of `ENTRY_LABEL`.
    pub label: &'a str,
    pub place: Place,
}

/// In one cell. Past that it is a list.
const MOST_NAMES: usize = 12;
const MARKS: [(&str, Joint); 14] = [
    (" ~ ", Joint::Dash),
    ("|", Joint::Start),
    (": ", Joint::Dash),
    (" - ", Joint::Dash),
    (" –", Joint::Dash),
    ("– ", Joint::Dash),
    ("—", Joint::Dash),
    (" / ", Joint::Dash),
    ("; ", Joint::Dash),
    (", ", Joint::Comma),
    ("(", Joint::Bracket),
    ("（", Joint::Bracket),
    (")", Joint::Dash),
    ("）", Joint::Dash),
];

/// `header` is the top row of the table that the line may be in.
pub fn of<'a>(line: &'a Line, header: Option<&'a Line>) -> Vec<Part<'a>> {
    let label_of = |text: &'a str| words::label_of(text.trim_end_matches(':'), ENTRY_LABEL);
    let mut parts: Vec<Part> = Vec::new();
    let row_label = line.cells.first().filter(|_| line.cells.len() == 2).and_then(|cell| label_of(cell));
    for (index, cell) in line.cells.iter().enumerate().skip(usize::from(row_label.is_some())) {
        let column = header.filter(|_| line.is_row).and_then(|header| label_of(header.cells.get(index)?));
        let (label, text) = match cell.split_once([':', '：']) {
            Some((label, value)) if let Some(label) = label_of(label) => (label, value),
            // "Technologies: Rust, SQL" names neither a job nor a firm.
            Some((label, _)) if super::is_section_name(label) || words::is_all(label, &[REMARK]) => continue,
            _ => (row_label.or(column).unwrap_or_default(), cell.as_str()),
        };
        let first = parts.len();
        for (joint, text) in pieces(&without_period(text), &line.emphases) {
            let label = if parts.len() == first { label } else { "" };
            match parts.last_mut() {
                Some(last) if joint == Joint::Comma && continues(&last.text, &text) => last.text.extend([", ", &text]),
                _ => parts.push(Part { text, line, joint, label, place: Place::No }),
            }
        }
    }
    parts.retain(|part| !matches!(part.label, "dates" | "start" | "end"));
    mark_places(&mut parts);
    parts.into_iter().flat_map(split_town).collect()
}

/// "Acme in Salem, OR" is a name and a town.
fn split_town(part: Part) -> Vec<Part> {
    let may_be_place = part.place == Place::Maybe && degree::level(&part.text).is_none();
    match part.text.rsplit_once(" in ").filter(|(name, town)| is_town(town) || (may_be_place && !is_job(name))) {
        Some((name, town)) => vec![
            Part { text: name.to_owned(), place: Place::No, ..part },
            Part { text: town.to_owned(), joint: Joint::Comma, label: "", place: Place::Yes, ..part },
        ],
        None => vec![part],
    }
}

fn without_period(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some((_, bytes)) = period::find(&text) {
        text.replace_range(bytes, "|");
    }
    text
}

/// "Acme, Inc.", "Politics, Philosophy and Economics" and "University of California, Berkeley" are one name each.
fn continues(name: &str, next: &str) -> bool {
    let is_state = next.len() == 2 && regions::is_state(next);
    (words::is_all(next, &[LEGAL_FORM]) && !is_state)
        || (words::is_all(name, &[DISCIPLINE]) && words::look_up(next).is(0, DISCIPLINE) && next.contains(" and "))
        || (words::is_all(name, &[MULTI_CAMPUS])
            && !is_state
            && !regions::is_country(next)
            && degree::level(next).is_none())
}

fn pieces(text: &str, emphases: &[String]) -> Vec<(Joint, String)> {
    let mut text = text.to_owned();
    for span in emphases.iter().filter(|span| span.len() > 2) {
        // A change of type parts two names as a bar does, unless a word joins them.
        if let Some(start) = text.find(span.as_str()) {
            let (before, after) =
                (text.get(..start).unwrap_or_default(), text.get(start + span.len()..).unwrap_or_default());
            let is_apart = |word: Option<&str>| word.is_some_and(|word| word.starts_with(char::is_uppercase));
            let bar = |word| if is_apart(word) { "|" } else { "" };
            let last = before
                .strip_suffix(' ')
                .and_then(|before| before.rsplit(' ').next())
                .filter(|word| word.ends_with(char::is_alphabetic));
            text = [
                before,
                bar(last),
                span,
                bar(after.strip_prefix(' ').and_then(|after| after.split(' ').next())),
                after,
            ]
            .concat();
        }
    }
    let (mut pieces, mut rest, mut joint) = (Vec::new(), text.as_str(), Joint::Start);
    loop {
        let next = MARKS
            .iter()
            .filter_map(|(mark, joint)| Some((rest.find(mark)?, mark.len(), *joint)))
            .chain(sentence_end(rest).map(|at| (at, 2, Joint::Dash)))
            .min_by_key(|found| found.0);
        let piece = rest.get(..next.map_or(rest.len(), |found| found.0)).unwrap_or_default();
        let (name, employer) = split_at_employer(trim(piece));
        for (joint, piece) in [(joint, name), (Joint::At, employer)] {
            if is_name(piece) {
                pieces.push((joint, piece.to_owned()));
            } else if is_prose(piece) {
                return pieces;
            }
        }
        let Some((at, length, after)) = next.filter(|_| pieces.len() < MOST_NAMES) else { return pieces };
        // A date leaves no name, and what follows it takes its place.
        let is_closing = rest.get(at..).is_some_and(|mark| mark.starts_with([')', '）']));
        let keeps_joint = joint == Joint::Start && after != Joint::Bracket || joint == Joint::Bracket && !is_closing;
        joint = if name.is_empty() && keeps_joint { joint } else { after };
        rest = rest.get(at + length..).unwrap_or_default();
    }
}

fn trim(piece: &str) -> &str {
    let piece = [" http", " GPA"]
        .iter()
        .find_map(|mark| piece.split_once(mark))
        .map_or(piece, |(name, _)| name)
        .trim_matches([' ', ',', ':', ';', '-', '–', '—', '~', '～', '"', '“', '”', '[', ']', '{', '}', '/']);
    let last = piece.rsplit(' ').next().unwrap_or_default();
    let is_abbreviated = last.len() <= 4 || last.matches('.').count() > 1 || words::is_all(last, &[LEGAL_FORM]);
    if is_abbreviated { piece } else { piece.trim_end_matches('.') }
}

/// "Engineer at Acme", but not "University of Illinois at Chicago" or "Ingénieur en informatique".
fn split_at_employer(piece: &str) -> (&str, &str) {
    // "Current MSc Physics" has the word in the margin where the others have dates.
    let is_undated = |(first, rest): &(&str, &str)| {
        words::is_all(first, &[ONGOING, DATE_NOTE]) && rest.starts_with(char::is_uppercase) && degree::starts(rest)
    };
    let piece = piece.split_once(' ').filter(is_undated).map_or(piece, |(_, course)| course);
    // What follows the bracket in "Master of Science (MSc) in Physics".
    let piece = piece.strip_prefix("in ").filter(|subject| words::has(subject, &[DISCIPLINE])).unwrap_or(piece);
    let piece = ["As a ", "As an "].iter().find_map(|start| piece.strip_prefix(start)).unwrap_or(piece);
    if let Some(employer) = piece.strip_prefix("at ").or(piece.strip_prefix('@')) {
        return ("", employer.trim());
    }
    let found = cuts(piece).filter_map(|(before, rest)| {
        let (word, after) = rest.split_once(' ')?;
        let is_school = words::has(before, &[SCHOOL]) && !is_job(before) && degree::level(before).is_none();
        let is_from_school = matches!(word, "from" | "à" | "an" | "pela" | "pelo" | "por")
            && (degree::starts(before) || words::ends_with(before, DISCIPLINE) || after.starts_with("der "))
            && words::has(after, &[SCHOOL]);
        let is_of_firm =
            word == "of" && has_any(&fold(before), "founder|cofounder|owner|member|ceo|cto") && is_firm(after);
        let is_sure = matches!(word, "at" | "@" | "bei" | "chez") || is_from_school || is_of_firm;
        let is_likely = words::is_all(word, &[AT])
            && is_job(before)
            && after.starts_with(char::is_uppercase)
            && !words::look_up(after).is(0, DISCIPLINE)
            && degree::level(before).is_none();
        let after = ["the ", "der ", "dem ", "la ", "l'", "l’"]
            .iter()
            .find_map(|article| after.strip_prefix(article))
            .unwrap_or(after);
        ((is_sure || is_likely) && !is_school).then_some((is_sure, before, after))
    });
    let found: Vec<_> = found.collect();
    let cut = found.iter().find(|(is_sure, ..)| *is_sure).or(found.last());
    let cut = cut.map(|(_, before, after)| (*before, *after));
    cut.or_else(|| piece.split_once(" @")).or_else(|| split_at_type(piece)).unwrap_or((piece, ""))
}

/// A title or a degree that only its type sets off from the firm or the school after it: "HEAD CHEF Olmo Ltd".
fn split_at_type(piece: &str) -> Option<(&str, &str)> {
    // "PhD Keele University". In a longer name, the subject may come first.
    let is_school = |name: &str| {
        words::has(name, &[SCHOOL])
            && !words::has(name, &[DISCIPLINE])
            && (name.split(' ').count() == 2 || words::look_up(name).is(0, SCHOOL))
    };
    if let Some(halves) = piece.split_once(' ').filter(|(kind, name)| degree::is_whole_name(kind) && is_school(name)) {
        return Some(halves);
    }
    // "Keele University M.Sc. Physics".
    let is_degree = |name: &str| {
        name.split(' ').next().is_some_and(|first| {
            first.len() > 2 && first.len() < 7 && degree::is_whole_name(first) && !first.ends_with("er")
        })
    };
    if let Some(halves) = cuts(piece).find(|(school, name)| is_degree(name) && words::has(school, &[SCHOOL])) {
        return Some(halves);
    }
    // "BSc Computer Engineering University of Leeds".
    let has_degree = degree::starts(piece);
    let mut halves = cuts(piece).filter(|_| has_degree);
    let is_whole_school = |name: &str| {
        words::has(name, &[SCHOOL])
            && name.contains(' ')
            && name.starts_with(char::is_uppercase)
            && !words::look_up(name).is(0, DISCIPLINE)
    };
    let goes_on = |name: &str| words::look_up(name).is(0, SUBJECT_OF) || name.starts_with("AND ");
    if let Some(halves) =
        halves.find(|(course, name)| words::ends_with(course, DISCIPLINE) && is_whole_school(name) && !goes_on(name))
    {
        return Some(halves);
    }
    cuts(piece).skip(1).find(|(title, name)| {
        let (first, last) = (name.split(' ').next().unwrap_or_default(), title.rsplit(' ').next().unwrap_or_default());
        let is_own_name = first.starts_with(char::is_uppercase) && !is_organisation(first) && !is_job(first);
        let is_school = || has_degree && first.contains(char::is_lowercase) && words::has(name, &[SCHOOL]);
        !title.contains(char::is_lowercase)
            && last.len() > 3
            && first.len() > 2
            && ((is_own_name && is_job(last) && is_firm(name)) || is_school())
    })
}

/// A subject may be long, and in lower case: "PhD in Fluid dynamics applied to unsteady flows".
fn is_course(piece: &str) -> bool {
    piece.starts_with(char::is_uppercase)
        && degree::starts(piece)
        && piece.split(' ').count() <= 14
        && words::has(piece, &[SUBJECT_OF])
}

fn is_name(piece: &str) -> bool {
    let is_length = piece.starts_with(char::is_numeric) && words::has(piece, &[DURATION]);
    let is_link =
        piece.contains("://") || piece.starts_with("www.") || (piece.contains('@') && !contacts(piece).is_empty());
    // An icon may come out of a PDF as a letter.
    let is_icon = piece.len() == 1 && piece.contains(char::is_lowercase);
    piece.contains(char::is_alphabetic)
        && !is_icon
        && !is_length
        && !is_link
        // A PDF does not show which row of a table is its header.
        && words::label_of(piece, ENTRY_LABEL).is_none()
        && (!is_prose(piece) || is_course(piece))
        && !piece.starts_with("GPA")
        && !words::is_all(piece, &[ONGOING, DATE_NOTE, REMARK])
        && period::find(piece).is_none_or(|(_, bytes)| bytes.len() + 2 < piece.len())
}

fn mark_places(parts: &mut [Part]) {
    let (mut is_before_area, mut is_before_town) = (false, false);
    for part in parts.iter_mut().rev() {
        // "MA" after a comma is Massachusetts, and anywhere else a degree.
        let is_code = part.text.replace('.', "").len() <= 3;
        let is_area = is_country(&part.text) || (is_region(&part.text) && (!is_code || part.joint == Joint::Comma));
        // "Analyst at Halifax" and "Halifax, Leeds" name a firm.
        let is_town = locality(&part.text).is_some() && part.joint != Joint::At && !is_before_town;
        let is_address = part.joint == Joint::Comma && is_street(&part.text, false);
        let is_known = is_area || is_town || is_address || words::is_all(&part.text, &[ARRANGEMENT]);
        part.place = match () {
            () if part.label == "location" || (is_known && part.label.is_empty()) => Place::Yes,
            () if is_before_area && part.label.is_empty() => Place::Maybe,
            () => Place::No,
        };
        is_before_area = is_area && part.joint == Joint::Comma;
        is_before_town = is_town && !is_area && part.joint == Joint::Comma;
    }
}

/// Whether its line is a list: "Rust, SQL, Kafka".
pub fn is_in_list(part: &Part, parts: &[Part]) -> bool {
    let is_item = |other: &&Part| {
        other.line.number == part.line.number && other.joint == Joint::Comma && other.place == Place::No
    };
    parts.iter().filter(is_item).count() + usize::from(part.line.text.ends_with(',')) > 1
}

/// The town, with its region and country. `used` are the parts that name something else.
pub fn location(parts: &[Part], used: &[Option<usize>]) -> String {
    let is_place = |(at, part): &(usize, &Part)| {
        part.place != Place::No && !used.contains(&Some(*at)) && !words::is_all(&part.text, &[ARRANGEMENT])
    };
    let mut places =
        parts.iter().enumerate().skip_while(|part| !is_place(part)).take_while(is_place).map(|(_, part)| part);
    let first = places.next();
    let names: Vec<&str> = first
        .into_iter()
        .chain(places.take_while(|part| part.joint == Joint::Comma))
        .map(|part| part.text.as_str())
        .collect();
    names.join(", ")
}
