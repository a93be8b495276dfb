//! Contact details with no labels: the head of a CV, a letterhead, a signature.

use std::ops::Range;

use linda_guided::Role;
use linda_guided::document::{Kind, Source, Subject, Whose};
use linda_text::address::is_city;
use linda_text::fold::{fold, has_any, squash};
use linda_text::name::capitalize;
use linda_text::{Pause, only, regions};

use crate::address::{self, Address, Piece};
use crate::facts::Facts;
use crate::layout::Line;
use crate::links::is_profile;
use crate::names::{self, is_borne_out, is_firm, is_job, is_organisation, is_proper, without_cv_title};
use crate::sections::Zone;
use crate::sentence::{Words, contacts};
use crate::words::{self, LEGAL_FORM};
use crate::{letter, pairs};

pub const LONGEST_CARD: usize = 14;

/// The name that the line starts with.
pub fn name_in(line: &Line, is_alone_enough: bool) -> Option<String> {
    let cell = line.cells.first().filter(|_| !line.is_nameless)?;
    // "Sam Okoro: Data Analyst", "Sam Okoro CV: short version".
    let is_subtitled = |(head, tail): &(&str, &str)| {
        is_job(tail) || without_cv_title(head).contains(' ') && without_cv_title(head) != *head
    };
    let name = without_cv_title(
        cell.split_once(": ").filter(|_| line.is_marked).filter(is_subtitled).map_or(cell, |(head, _)| head),
    );
    let is_one_word = is_alone_enough && !name.contains([' ', ':']) && is_proper(name);
    // A heading may be in lower case for its looks.
    if line.level == Some(1) && !name.contains(char::is_uppercase) && names::starts_with_given_name(name) {
        return names::person(&capitalize(name), false);
    }
    names::person(name, is_one_word)
}

/// Where the author's details are, in a document that is no letter and no CV.
pub fn of_author(lines: &[Line]) -> Vec<Range<usize>> {
    let own = lines.iter().take(80).filter(|line| line.whose.is_visitor() && line.text.len() < 300);
    let addresses: Vec<String> = own
        .flat_map(|line| contacts(&line.text))
        .filter(|spot| spot.role == Role::Email || (spot.role == Role::Url && is_profile(&spot.value)))
        .map(|spot| spot.value)
        .collect();
    let name_at = |at: usize| {
        // "For questions, ask the landlord:".
        let introduces = |above: &Line| above.text.ends_with(':') && !Whose::of(&above.text, false).is_visitor();
        let line = lines.get(at).filter(|line| line.whose.is_visitor() && !line.is_bullet)?;
        name_in(line, false).filter(|_| !lines.get(at.wrapping_sub(1)).is_some_and(introduces))
    };
    let is_borne =
        |at: &usize| name_at(*at).is_some_and(|name| addresses.iter().any(|address| is_borne_out(&name, address)));
    let is_before_job = |at: &usize| {
        name_at(*at).is_some()
            && (lines.get(at + 1).is_some_and(|next| is_job(&next.text) && !pairs::is_pair(next))
                || lines.get(*at).and_then(|line| line.cells.get(1)).is_some_and(|cell| is_job(cell)))
    };
    let is_list = lines.iter().take(3).any(|line| line.is_top_row) || (0..LONGEST_CARD).filter(is_borne).count() > 1;
    // A short note may end in a signature with no closing.
    let signed = (0..lines.len()).filter(|at| lines.len() <= LONGEST_CARD && is_before_job(at));
    // Any text may end in a name, and an address that spells it.
    let is_spelled = |at: &usize| {
        let email = lines.get(at + 1).and_then(|next| contacts(&next.text).into_iter().next());
        name_at(*at).zip(email).is_some_and(|(name, email)| is_borne_out(&name, &email.value))
    };
    let closing = lines.len().checked_sub(2).filter(|at| addresses.len() == 1 && is_spelled(at));
    let closing =
        closing.filter(|at| lines.get(at.wrapping_sub(1)).is_some_and(|above| above.text.ends_with(['.', '!'])));
    // A page that someone heads with their name, and writes in the first person.
    let is_about_self = |at: &usize| {
        lines.get(*at).is_some_and(|line| line.is_marked)
            && name_at(*at).is_some_and(|name| names::starts_with_given_name(&name))
            && lines.iter().skip(1).take(2).any(|line| line.says("i am a|im a|i am an|im an"))
    };
    let start = (0..3)
        .find(is_borne)
        .or(Some(0).filter(is_about_self))
        .or_else(|| only(signed))
        .or(closing)
        .filter(|_| !is_list);
    let is_short = lines.len() <= LONGEST_CARD + 2;
    let mut cards: Vec<Range<usize>> = start.map(|start| start..end_of(lines, start, is_short)).into_iter().collect();
    if start.is_none() && !lines.iter().any(|line| line.says("name") || line.zone == Zone::Contact) {
        // A bill or a statement has one block for the envelope's window.
        let is_window = |at: &usize| {
            lines.get(*at).is_some_and(|line| line.follows_gap)
                && name_at(*at).is_some()
                && letter::street_at(lines, at + 1)
        };
        let window = only((1..lines.len().min(25)).filter(is_window));
        cards.extend(window.map(|start| start..end_of(lines, start, false)));
    }
    cards
}

/// The lines under "Contact", "Bill to" or "References".
pub fn under_headings(lines: &[Line]) -> Vec<Range<usize>> {
    let headings = lines.iter().enumerate().filter(|(_, line)| line.is_heading && line.zone == Zone::Contact).take(20);
    headings
        .map(|(at, line)| at + 1..end_of(lines, at + 1, line.whose.is_visitor() && line.kind == Kind::Any))
        .collect()
}

/// The contact details that open a CV's "About" or "Profile".
pub fn in_profile(lines: &[Line]) -> Option<Range<usize>> {
    let start = lines.iter().position(|line| line.is_heading && line.zone == Zone::Profile)? + 1;
    let length =
        lines.iter().skip(start).take(LONGEST_CARD).take_while(|line| !line.is_heading && line.word_count() < 8);
    let last = (start..start + length.count()).rfind(|at| lines.get(*at).is_some_and(has_contact))?;
    Some(start..last + 1)
}

/// A card runs up to a heading or a sentence.
pub fn end_of(lines: &[Line], start: usize, spans_gaps: bool) -> usize {
    let ends = |line: &Line| {
        let is_sentence = line.cells.iter().any(|cell| cell.split(' ').count() > 14)
            || line.says("i am|i have|this email|this message|sent from|ps|p s|enc|encl|enclosure|enclosures|cc");
        (line.is_heading && line.zone != Zone::Unknown)
            || is_sentence
            || lines.get(start).is_some_and(|top| top.whose != line.whose)
            || (pairs::is_pair(line) && line.says("name"))
            || (line.follows_gap && !spans_gaps)
    };
    let most = lines.len().min(start + LONGEST_CARD);
    (start + 1..most).find(|at| lines.get(*at).is_some_and(ends)).unwrap_or(most)
}

/// Whether the line holds an email address, a phone number or a link.
pub fn has_contact(line: &Line) -> bool {
    !contacts(&line.text).is_empty()
}

pub fn read(lines: &[Line], facts: &mut Facts) {
    let Some(top) = lines.first() else { return };
    let mut source = Source::from(top);
    let name = name_in(top, top.zone != Zone::Contact && lines.len() == 1).filter(|name| {
        facts.first(Role::FullName, top.whose).is_none_or(|known| names::is_same_person(name, &known.value))
    });
    let mut pieces: Vec<Piece> = Vec::new();
    let mut contact_cells: Vec<(&str, &Line)> = Vec::new();
    let mut localities: Vec<Address> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        // The value of the label above it has been read.
        if lines.get(at.wrapping_sub(1)).is_some_and(pairs::is_lone_label) {
            continue;
        }
        if is_elsewhere(line, facts) {
            continue;
        }
        if !pairs::is_pair(line) || line.cells.len() > 2 {
            localities.extend(line.cells.iter().filter_map(|cell| Address::locality(place_in(cell), line.number)));
        }
        for cell in line.cells.iter().flat_map(|cell| split_cell(cell)) {
            if !contacts(cell).is_empty() {
                contact_cells.push((cell, line));
                let is_plain = |(piece, _): &Piece| !piece.contains(':') && contacts(piece).is_empty();
                pieces.extend(address::pieces(cell, line.number).into_iter().filter(is_plain));
            } else if !(cell.contains(':') || (cell.len() > 2 && pairs::is_label(cell))) {
                pieces.extend(address::pieces(cell, line.number));
            }
        }
    }
    if let Some(name) = &name {
        facts.add(Role::FullName, name, source);
        // The name, and the letters after it.
        let is_name = |(piece, line): &Piece| {
            *line == top.number && (is_borne_out(name, piece) || (squash(piece).len() <= 5 && !is_job(piece)))
        };
        pieces.drain(..pieces.iter().take_while(|piece| is_name(piece)).count());
    }
    if let Some(known) = facts.first(Role::FullName, top.whose) {
        pieces.retain(|(piece, _)| squash(piece) != squash(&known.value));
    }
    // "Mumbai | Delhi | Singapore".
    let is_office_list = pieces.iter().filter(|(piece, _)| is_city(piece)).count() > 1
        && !pieces.iter().any(|(piece, _)| piece.contains(|c: char| c.is_ascii_digit()));
    let found = (0..pieces.len()).filter(|_| !is_office_list).find_map(|at| {
        let rest = pieces.get(at..)?;
        let address = Address::read(rest, false)?;
        // What stands before a town, and is none itself, may be the firm.
        let is_one_line =
            rest.first().zip(rest.get(2)).is_some_and(|(first, third)| first.1 == third.1 && !is_organisation(first.0));
        let starts_there = address.has(Role::Street)
            || (is_one_line && facts.is_cv)
            || rest.get(1..).and_then(|rest| Address::read(rest, false)).is_none_or(|shorter| !shorter.has(Role::City));
        starts_there.then_some((at, address))
    });
    let before = pieces.get(..found.as_ref().map_or(pieces.len(), |(at, _)| *at)).unwrap_or_default();
    // A signature may give only a first name.
    let is_signed = || name_in(top, true).is_some() && lines.get(1).is_some_and(|next| is_job(&next.text));
    let below_name = if name.is_none() && is_signed() { before.get(1..) } else { name.as_ref().map(|_| before) };
    if let Some(pieces) = below_name
        && work(pieces, &contact_cells, source, facts)
    {
        source.kind = source.kind.or(Kind::Work);
    }
    let found = found.map(|(_, address)| address).filter(|address| {
        !(address.may_be_employer_after(before.last()) || (facts.is_cv && address.may_be_state_of(before.last())))
    });
    // "Deloitte, UK" has the shape of a place too.
    let locality = localities.into_iter().min_by_key(|place| !place.has_known_town()).filter(|_| !is_office_list);
    match found {
        Some(address) if address.has(Role::Street) || address.has(Role::Postcode) => address.add_to(facts, source),
        _ => locality.or(found).into_iter().for_each(|address| address.add_to(facts, source)),
    }
    for (cell, line) in contact_cells {
        add_contacts(cell, Source { line: line.number, ..source }, facts);
    }
}

/// Whether its place is where someone was born, or would like to work.
fn is_elsewhere(line: &Line, facts: &Facts) -> bool {
    let first = line.cells.first().map_or("", String::as_str);
    let is_birth = |label: &str| {
        let subject = facts.meaning(label).subject;
        subject == Subject::Role(Role::Birth) || subject == Subject::named("birthplace")
    };
    let is_dated = line.cells.len() == 2 && facts.date_in(first).is_some();
    let is_wished = has_any(&fold(first), "preferred|desired|relocate|relocation");
    (is_birth(first) || first.split(' ').next().is_some_and(is_birth) || is_dated || is_wished) && !has_contact(line)
}

/// Without "Based in", or an icon that has come out of a PDF as a letter.
fn place_in(cell: &str) -> &str {
    let cell = cell.strip_prefix("Based in ").unwrap_or(cell);
    cell.split_once(' ').filter(|(icon, _)| icon.chars().count() == 1).map_or(cell, |(_, rest)| rest)
}

/// What a dash or "based in" sets apart. A hyphen does so only before a country: "Giza - Egypt".
fn split_cell(cell: &str) -> impl Iterator<Item = &str> {
    let before_country = cell.rsplit_once(" - ").filter(|(_, last)| last.len() > 3 && regions::is_country(last));
    let halves = before_country.map_or_else(|| vec![cell], |(place, country)| vec![place, country]);
    halves
        .into_iter()
        .flat_map(|part| part.split(" – "))
        .flat_map(|part| part.split(" — "))
        .flat_map(|part| part.split(" based in "))
}

/// Takes the job title and the firm that follow a name. Gives whether there is a firm.
fn work(pieces: &[Piece], contact_cells: &[(&str, &Line)], source: Source, facts: &mut Facts) -> bool {
    let hosts: String = contact_cells
        .iter()
        .flat_map(|(cell, _)| contacts(cell))
        .map(|spot| spot.value)
        .chain(facts.first(Role::Email, source.whose).map(|email| email.value.clone()))
        .map(|address| squash(address.rsplit('@').next().unwrap_or_default()))
        .collect();
    let is_in_host =
        |name: &str| fold(name).split(' ').next().is_some_and(|first| first.len() > 2 && hosts.contains(first));
    let mut job: Option<(String, usize)> = None;
    let mut firm: Option<(String, usize)> = None;
    let mut others: Vec<Piece> = Vec::new();
    let has_host_name = pieces.iter().take(5).any(|(piece, _)| is_in_host(piece));
    // "Dipl.-Ingenieur" is a degree.
    for &(piece, line) in pieces.iter().take(5).filter(|(piece, _)| !piece.starts_with("Dipl.")) {
        let (title, employer) = piece
            .split_once(" at ")
            .or_else(|| piece.split_once(" @ "))
            .or_else(|| piece.split_once(" - "))
            .unwrap_or((piece, ""));
        match &mut firm {
            Some((name, _)) if words::is_all(piece, &[LEGAL_FORM]) => *name = name.clone() + ", " + piece,
            None if job.is_none() && is_job(title) && !is_firm(title) => {
                let is_department = names::is_department(employer);
                job = Some((if is_department { piece } else { title }.to_owned(), line));
                firm = (is_proper(employer) && !is_department).then(|| (employer.to_owned(), line));
            }
            _ if job.is_none() && is_job(piece) && !is_firm(piece) => job = Some((piece.to_owned(), line)),
            None if is_proper(piece)
                && !facts.is_cv
                && (!is_job(piece) || is_organisation(piece.rsplit(' ').next().unwrap_or_default()))
                && (is_in_host(piece)
                    || (!has_host_name
                        && is_organisation(piece)
                        && !has_any(&fold(piece), "department|office|services|school of"))) =>
            {
                firm = Some((piece.to_owned(), line))
            }
            _ if let Some((title, _)) =
                job.as_mut().filter(|(title, at)| *at == line && names::goes_on(title, piece)) =>
            {
                *title = title.clone() + ", " + piece
            }
            _ if is_proper(piece) => others.push((piece, line)),
            _ => {}
        }
    }
    // The one line between a title and the address is the firm. Beside the title it may as well be a department.
    if let ([(name, line)], Some((_, job_line)), None, false) = (others.as_slice(), &job, &firm, facts.is_cv)
        && line > job_line
    {
        firm = Some(((*name).to_owned(), *line));
    }
    for (role, found) in [(Role::Job, &job), (Role::Company, &firm)] {
        if let Some((value, line)) = found {
            facts.add(role, value, Source { line: *line, ..source });
        }
    }
    firm.is_some() && !facts.is_cv
}

/// Takes the email addresses, numbers and links of a cell, each with the word before or after it: "M 07…", "… (fax)".
pub fn add_contacts(cell: &str, source: Source, facts: &mut Facts) {
    if cell.split_once(':').is_some_and(|(label, _)| !facts.meaning(label).whose.is_visitor()) {
        return;
    }
    let text = Words::new(cell);
    let mut from = 0;
    for spot in contacts(cell) {
        let has_aside = text.gap(spot.words.end).ends_with('(') && !text.has_digit(spot.words.end);
        let lead = text.folded(
            (from..=spot.words.start).rfind(|at| text.pause_before(*at) == Pause::Comma).unwrap_or(from)
                ..spot.words.start,
        );
        let label = if has_aside { lead + " " + text.key(spot.words.end) } else { lead };
        let is_anothers =
            source.whose.is_visitor() && !Whose::of(&text.folded(from..spot.words.start), false).is_visitor();
        from = spot.words.end + usize::from(has_aside);
        let meaning = facts.meaning(&label);
        // An icon's name may have come out as a letter or a word.
        let is_known = label.trim().is_empty()
            || (facts.is_cv
                && spot.role == Role::Phone
                && (!label.trim().contains(' ') || spot.value.starts_with('+'))
                && (label.trim() == "number" || !has_any(&label, "fax|id|no|number|isbn|doi|orcid")))
            || (spot.role == Role::Url && has_any(&label, "personal|blog"))
            || meaning.subject.role().is_some()
            || meaning.subject.is_site()
            || meaning.kind != Kind::Any;
        if (is_known || spot.role == Role::Email)
            && meaning.whose.is_visitor()
            && !is_anothers
            && !has_any(&label, "f|main|switchboard|number company|company number|company no")
        {
            let kind = if has_any(&label, "m|c") { Kind::Mobile } else { meaning.kind.or(source.kind) };
            facts.add(spot.role, &spot.value, Source { kind, ..source });
        }
    }
}
