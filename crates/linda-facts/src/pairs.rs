//! Values that come with a label: `Label: value`, a table's row or column, or a label on the line above.

use linda_guided::Role;
use linda_guided::document::{Kind, Label, Meaning, REFEREE, Source, Subject, Whose, is_in};
use linda_text::address::is_region;
use linda_text::fold::{digits, fold, has_any, squash};
use linda_text::name::is_honorific;
use linda_text::{only, regions};

use crate::address::{self, Address};
use crate::facts::Facts;
use crate::layout::Line;
use crate::sections::Zone;
use crate::sentence::{contacts, cuts};
use crate::{card, names};

const MOST_PAIRS: usize = 120;
const EMPTY: &str =
    "na|tbc|tbd|unknown|notprovided|notapplicable|notgiven|null|sameasabove|asabove|same|onrequest|availableonrequest";

struct Pair {
    /// The line that the label is on.
    at: usize,
    label: String,
    /// Each line of the value, with its number.
    value: Vec<(String, usize)>,
}

/// A cell's label, and the value after it.
fn split(cell: &str) -> Option<(&str, &str)> {
    let is_label =
        |label: &str| label.split(' ').count() <= 12 && label.contains(char::is_alphabetic) && !label.contains('@');
    let by_mark =
        cell.split_once([':', '：']).filter(|(_, value)| !value.starts_with("//")).or_else(|| cell.split_once(" = "));
    let by_dash = || {
        [" - ", " – ", " — "]
            .iter()
            .find_map(|dash| cell.split_once(dash))
            .filter(|(label, _)| Role::named(label).is_some())
    };
    // "Born 3 May 1990", "née le 3 mai 1990".
    let by_date = || {
        let (label, date) = cell.split_at_checked(cell.find(char::is_numeric).filter(|at| (4..20).contains(at))?)?;
        (Meaning::of(label, false).subject == Subject::Role(Role::Birth)).then_some((label, date))
    };
    let (label, value) = by_mark.or_else(by_dash).or_else(by_date).or_else(|| cell.split_once("? "))?;

    is_label(label).then(|| (label.trim().trim_end_matches('*'), value.trim()))
}

pub fn is_pair(line: &Line) -> bool {
    match line.cells.as_slice() {
        [first, _, ..] if is_label(first) => true,
        cells => cells.first().and_then(|cell| split(cell)).is_some_and(|(_, value)| !value.is_empty()),
    }
}

/// An email address or a link, which may stand where a label could.
fn is_address(cell: &str) -> bool {
    cell.contains('@') || cell.contains(".com") || (cell.contains('.') && cell.contains('/') && !cell.contains(' '))
}

/// A label whose value is on the next line.
pub fn is_lone_label(line: &Line) -> bool {
    line.cells.len() == 1
        && !line.is_heading
        && line.text.len() > 2
        && line.word_count() <= 4
        && is_label(&line.text)
        && !line.says("about|the")
}

pub fn is_label(cell: &str) -> bool {
    let is_known = |subject: Subject| subject.role().is_some() || subject.is_site();
    cell.split(' ').count() <= 5
        && !cell.contains([':', '/'])
        && !is_address(cell)
        && is_known(Meaning::of(cell, false).subject)
        && !names::is_job(cell)
}

fn collect(lines: &[Line]) -> Vec<Pair> {
    let mut pairs: Vec<Pair> = Vec::new();
    let mut at = 0;
    while let Some(line) = lines.get(at).filter(|_| pairs.len() < MOST_PAIRS) {
        let rows = lines
            .iter()
            .skip(at + 1)
            .take_while(|row| row.cells.len() > 1 && !row.follows_gap && row.cells.len() == line.cells.len())
            .count();
        let labels = line.cells.iter().take(40).filter(|cell| line.cells.len() > 1 && is_label(cell)).count();
        let is_header = line.cells.len() > 1
            && rows > 0
            && lines.get(at + 1).and_then(|row| row.cells.first()).is_none_or(|cell| Role::named(cell).is_none())
            && (labels * 2 > line.cells.len()
                || (line.is_top_row
                    && line.cells.len() > 2
                    && line
                        .cells
                        .get(1)
                        .is_some_and(|cell| is_label(cell) || (labels != 2 && line.cells.len() != 4) || labels == 0)));
        let mut add = |label: &str, value: &str, number| {
            pairs.push(Pair { at, label: label.to_owned(), value: vec![(value.to_owned(), number)] })
        };
        if is_header {
            // Of several rows, none is known to be the visitor's.
            if let Some(row) = lines.get(at + 1).filter(|_| rows == 1 || !line.is_top_row) {
                line.cells.iter().zip(&row.cells).for_each(|(label, value)| add(label, value, row.number));
            }
            at += 1 + if line.is_top_row { rows } else { 1 };
            continue;
        }
        let is_grid = (line.cells.len() == 2 || (line.cells.len() == 4 && labels > 0))
            && line
                .cells
                .iter()
                .step_by(2)
                .all(|cell| !is_address(cell) && split(cell).is_none_or(|(_, value)| value.is_empty()));

        if is_grid || is_lone_label(line) {
            line.cells.chunks(2).for_each(|pair| {
                add(
                    pair.first().map_or("", |label| label.trim_end_matches(':')),
                    pair.get(1).map_or("", String::as_str),
                    line.number,
                )
            });
        } else if let Some((label, value)) = run_in(line) {
            add(label, value, line.number);
        } else if !line.is_heading {
            line.cells
                .iter()
                .flat_map(|cell| split_all(cell))
                .for_each(|(label, value)| add(label, value, line.number));
        }
        if let Some(pair) = pairs.last_mut().filter(|pair| pair.at == at) {
            pair.value.retain(|(value, _)| !value.is_empty());

            let goes_on = |next: &&Line| {
                !next.follows_gap
                    && !next.is_heading
                    && next.cells.len() == 1
                    && !next.text.contains(':')
                    && !is_label(&next.text)
            };
            let is_street = lines.get(at + 1).is_some_and(|next| goes_on(&next))
                && Meaning::of(&pair.label, false).subject == Subject::Role(Role::Street);
            let most = if is_street { 5 } else { usize::from(pair.value.is_empty()) };
            let more = lines
                .iter()
                .skip(at + 1)
                .take_while(goes_on)
                .enumerate()
                .take_while(|(index, next)| *index < most || (next.is_indented() && !line.is_indented()));
            pair.value.extend(more.map(|(_, next)| (next.text.clone(), next.number)));
        }
        at += 1;
    }
    pairs
}

/// Under "Personal details", a label needs no colon: "Name Sam Okoro", "Date of birth May 3, 1990".
fn run_in(line: &Line) -> Option<(&str, &str)> {
    let is_bare = line.zone == Zone::Contact && !line.is_heading && line.cells.len() == 1 && !line.text.contains(':');
    cuts(&line.text).take(3).filter(|_| is_bare).find(|(label, value)| match Role::named(label) {
        Some(Role::FullName | Role::FirstName) => names::starts_with_given_name(value),
        Some(Role::Birth) => !value.starts_with(char::is_lowercase) && value.contains(char::is_numeric),
        _ => false,
    })
}

/// "City: Leeds Postcode: LS1 4AB" is two pairs.
fn split_all(cell: &str) -> Vec<(&str, &str)> {
    let mut pairs = Vec::new();
    let mut next = split(cell);
    while let Some((label, value)) = next.filter(|_| pairs.len() < 8) {
        let head = value.split_once(": ").map_or("", |(head, _)| head);
        let starts: Vec<usize> = head.rmatch_indices(' ').map(|(at, _)| at).take(3).collect();
        let is_next_label = |at: &&usize| {
            head.get(**at + 1..).is_some_and(|label| {
                label.starts_with(char::is_uppercase)
                    && (is_label(label) || label == "Fax" || label == "F" || label == "Date")
            })
        };
        let (value, rest) =
            starts.iter().rfind(is_next_label).and_then(|at| value.split_at_checked(*at)).unwrap_or((value, ""));
        pairs.push((label, value.trim_end_matches([',', ';', ' ', '/'])));
        next = split(rest.trim());
    }
    pairs
}

/// Adds the labelled values. `author` is the visitor's name, where the document's layout tells it.
pub fn read(lines: &mut [Line], author: Option<&str>, facts: &mut Facts) {
    let pairs = collect(lines);
    let is_name =
        |meaning: &Meaning| matches!(meaning.subject, Subject::Role(Role::FullName | Role::FirstName | Role::LastName));
    if author.is_none() && !facts.is_cv {
        let is_own_name = |pair: &&Pair| {
            Some(facts.meaning(&pair.label)).is_some_and(|meaning| is_name(&meaning) && meaning.whose.is_visitor())
        };
        disown_letterhead(lines, pairs.iter().take(30).find(is_own_name).map(|pair| pair.at));
    }
    let is_before_town = |street: &Pair| {
        let next = pairs.iter().find(|pair| pair.at > street.at);
        next.is_some_and(|next| {
            Role::named(&next.label) == Some(Role::City) && Kind::of(&next.label) == Kind::of(&street.label)
        })
    };
    // The party of the last name that was given, and the heading that it stood under.
    let mut current: Option<(Whose, &str)> = None;
    let mut named_under: Option<&str> = author.map(|_| "");
    for pair in &pairs {
        let Some(line) =
            lines.get(pair.at).filter(|line| !matches!(line.zone, Zone::Jobs | Zone::Studies | Zone::Background))
        else {
            continue;
        };
        let mut meaning = facts.meaning(&pair.label);
        let value = pair.value.iter().map(|(text, _)| text.as_str()).collect::<Vec<_>>().join(" ");
        if is_in(&squash(&value), EMPTY)
            || !value.contains(char::is_alphanumeric)
            || (value.starts_with('[') && value.ends_with(']'))
            || is_in(&squash(&pair.label), "date|to|from|cc|sent|link")
            || (value.contains('>') && meaning.subject.role().is_some() && contacts(&value).is_empty())
        {
            continue;
        }
        // In a list of networks, the next is not the first one's handle.
        if meaning.subject.is_site() && is_lone_label(line) && contacts(&value).is_empty() {
            continue;
        }
        if squash(&pair.label) == "name" && line.kind == Kind::Work {
            meaning.subject = Subject::Role(Role::Company);
        }
        current = current.filter(|(_, heading)| {
            *heading == line.heading
                && !(line.follows_gap && line.whose.is_visitor() && meaning.subject.role().is_none())
        });
        // A CV that names a parent or a spouse may give their work, and then goes on about its author.
        if facts.is_cv && !matches!(meaning.subject, Subject::Role(Role::Job | Role::Company)) {
            current = current
                .filter(|(whose, _)| !matches!(whose, Whose::Other(_)) || *whose == REFEREE || *whose == line.whose);
        }
        let is_apart = line.zone == Zone::Unknown
            && author.is_none()
            && named_under.is_some_and(|heading| heading != line.heading);
        let inherited = current.map_or(if is_apart { Whose::Stranger } else { line.whose }, |(whose, _)| whose);
        let mut whose = if meaning.whose.is_visitor() { inherited } else { meaning.whose };
        if let (true, Subject::Role(role)) = (is_name(&meaning), &meaning.subject) {
            // A name of its own ends what was said of the person before.
            if meaning.whose.is_visitor() && !is_apart && inherited != Whose::Stranger {
                whose = line.whose;
            }
            let known =
                facts.first(*role, whose).map(|fact| fact.value.as_str()).or(author.filter(|_| whose.is_visitor()));
            let name = names::person(&value, true).unwrap_or_default();
            // A CV's head may have a short form of the name.
            let is_fuller = |known: &str| {
                facts.is_cv
                    && author == Some(known)
                    && known.rsplit(' ').next().is_some_and(|last| name.contains(last))
                    && line.zone == Zone::Contact
                    && facts.all.is_empty()
            };
            if known.is_some_and(|known| !names::is_same_person(known, &name) && !is_fuller(known)) {
                whose = Whose::Stranger;
            }
            if !name.is_empty() {
                current = Some((whose, &line.heading));
                named_under = named_under.or(whose.is_visitor().then_some(&line.heading));
            }
        }
        let kind = if is_in(&fold(&pair.label), "m|c") { Kind::Mobile } else { meaning.kind.or(line.kind) };
        let source = Source { line: pair.value.first().map_or(line.number, |(_, number)| *number), whose, kind };
        let before = facts.all.len();
        let label = Label {
            key: squash(&pair.label),
            is_owned: !meaning.whose.is_visitor(),
            with_heading: if line.heading.is_empty() || meaning.subject.role().is_some() {
                meaning.subject.clone()
            } else {
                facts.meaning(&[line.heading.as_str(), &pair.label].join(" ")).subject
            },
        };
        match meaning.subject.role() {
            Some(Role::Street) if pair.value.len() > 1 || (is_more_than_street(&value) && !is_before_town(pair)) => {
                whole_address(&pair.value, source, facts)
            }
            _ => add(meaning.subject, &pair.label, &value, source, facts),
        }
        if let Some(fact) = facts.all.get_mut(before) {
            fact.label = Some(label);
        }
    }
}

/// What stands above the first name, and apart from it, is the letterhead of whoever issued the document.
fn disown_letterhead(lines: &mut [Line], first_name: Option<usize>) {
    let customer = lines.iter().position(|line| line.is_heading && matches!(line.kind, Kind::Billing | Kind::Shipping));
    let Some(start) = [first_name, customer].into_iter().flatten().min() else { return };
    let above = lines.get_mut(..=start).unwrap_or_default();
    let block = above.iter().rposition(|line| line.follows_gap || !is_pair(line)).unwrap_or(0);
    above
        .iter_mut()
        .take(block)
        .filter(|line| line.zone != Zone::Contact)
        .for_each(|line| line.whose = Whose::Stranger);
}

fn is_more_than_street(value: &str) -> bool {
    value.contains([',', '〒', '都', '府', '県', '道']) || address::pieces(value, 0).len() > 1
}

/// "…, Romania (Home)", or a Japanese address and how it is read.
fn without_aside(text: &str) -> &str {
    let is_aside = |aside: &str| Kind::of(aside) != Kind::Any || aside.starts_with(|c| ('ぁ'..='ん').contains(&c));
    let cut = text.rsplit_once(" (").filter(|(_, aside)| !aside.contains(' ') && is_aside(aside));
    cut.map_or(text, |(address, _)| address)
}

fn whole_address(lines: &[(String, usize)], source: Source, facts: &mut Facts) {
    // The name on the parcel comes first.
    let name = lines.split_first().and_then(|((first, _), rest)| {
        names::person(first, false).filter(|_| {
            rest.first().is_some_and(|(next, _)| next.starts_with(|c: char| c.is_ascii_digit()))
                && source.kind != Kind::Any
        })
    });
    if let Some(name) = &name {
        facts.add(Role::FullName, name, source);
    }
    let mut pieces: Vec<_> = lines
        .iter()
        .skip(usize::from(name.is_some()))
        .flat_map(|(text, number)| address::pieces(without_aside(text), *number))
        .collect();
    // "Belarus, Minsk".
    if let [(first, _), (last, _)] = pieces[..]
        && regions::is_country(first)
        && !is_region(last)
        && !regions::is_country(last)
    {
        pieces.reverse();
    }
    let locality = only(lines).and_then(|(text, number)| Address::locality(text, *number));
    if let Some(address) = locality.or_else(|| Address::read(&pieces, true)) {
        address.add_to(facts, source);
    }
}

/// Adds what `value` holds of its subject.
pub fn add(subject: Subject, label: &str, value: &str, source: Source, facts: &mut Facts) {
    let spot = |role| contacts(value).into_iter().find(|spot| spot.role == role).map(|spot| spot.value);
    let short =
        value.split(" (").flat_map(|text| text.split('（')).next().unwrap_or_default().trim_end_matches([',', ';']);
    match subject.role() {
        Some(Role::FullName) if names::is_organisation(short) && !short.contains(',') => {
            facts.add(if source.whose.is_visitor() { Role::Company } else { Role::FullName }, short, source);
        }
        Some(Role::FullName) => {
            facts.add(Role::FullName, &names::person(value, true).unwrap_or_default(), source);
            // "Emergency contact: Jo Bloggs (sister), 07700 900123".
            for spot in contacts(value).iter().filter(|spot| spot.role <= Role::Phone) {
                facts.add(spot.role, &spot.value, source);
            }
        }
        Some(role @ (Role::FirstName | Role::MiddleName | Role::LastName)) => {
            facts.add(role, &names::person(value, true).unwrap_or_default(), source);
        }
        Some(Role::Phone)
            if value.contains(['(', ',', '/']) && has_any(&fold(value), "mobile|cell|home|work|office|fax") =>
        {
            card::add_contacts(value, source, facts)
        }
        Some(Role::Phone)
            if let Some((first, _)) = value.split_once(" / ").filter(|(first, _)| digits(first).len() > 7) =>
        {
            add(subject, label, first, source, facts)
        }
        Some(Role::Phone) => {
            let is_number = (7..=15).contains(&digits(value).len()) && !value.contains(char::is_alphabetic);
            facts.add(
                Role::Phone,
                &spot(Role::Phone).or(is_number.then(|| value.to_owned())).unwrap_or_default(),
                source,
            );
        }
        Some(role @ (Role::Email | Role::Url)) => {
            let is_host = role == Role::Url && value.contains('.') && !value.contains([' ', '@']);
            facts.add(role, &spot(role).or(is_host.then(|| value.to_owned())).unwrap_or_default(), source);
        }
        Some(Role::City) if value.contains(',') => whole_address(&[(value.to_owned(), source.line)], source, facts),
        Some(Role::Street) if !value.contains(|c: char| c.is_ascii_digit()) && label.len() < 3 => {}
        Some(Role::Birth) => facts.push(subject, &facts.date_in(value).unwrap_or(short.to_owned()), source),
        Some(Role::Job) if let Some((title, employer)) = short.split_once(" at ") => {
            facts.add(Role::Job, title, source);
            facts.add(Role::Company, employer, source);
        }
        Some(Role::Age) => facts.push(subject, value, source),
        Some(_) if short.split(' ').count() <= 10 && !short.contains(": ") => facts.push(subject, short, source),
        Some(_) => {}
        None if subject.is_site() => facts.push(subject, &spot(Role::Url).unwrap_or_else(|| short.to_owned()), source),
        None => {
            let is_place = subject == Subject::named("location");
            facts.push(subject, value, source);
            if is_place {
                whole_address(&[(short.to_owned(), source.line)], source, facts);
            } else if squash(label) == "title" && is_honorific(value) {
                facts.add(Role::Honorific, value.trim_end_matches('.'), source);
            } else if squash(label) == "title" && names::is_job(value) {
                facts.add(Role::Job, value, source);
            } else if squash(label) == "contact" {
                card::add_contacts(value, source, facts);
            }
        }
    }
}
