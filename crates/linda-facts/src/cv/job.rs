//! Which part of an entry is the job title, and which the employer.

use std::cmp::Ordering;

use linda_text::fold::{fold, has_any};
use linda_text::{only, regions};
use serde::Serialize;

use super::entries::Entry;
use super::parts::{self, Joint, Part, Place, is_in_list};
use super::period;
use crate::names::{self, is_firm, is_job, is_organisation, is_proper};
use crate::words::{self, ARRANGEMENT, BREAK, FACULTY, FREELANCE, ONGOING, SENIORITY};

/// How English, German and Romance names of trades end.
const AGENT_ENDINGS: &str = "*er|*or|*ist|*ian|*ant|*erin|*eur|*euse|*rice|*ista|*iste|*ero|*era|*eiro|*eira|*ora";

/// A part that the CV does not give is empty.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Job {
    /// The employer.
    pub name: String,
    pub position: String,
    pub location: String,
    pub start_date: String,
    pub end_date: String,
    pub summary: String,
    pub highlights: Vec<String>,
    /// Only their order says which of `name` and `position` is which.
    pub is_guessed: bool,
    #[serde(skip)]
    pub(super) is_ongoing: bool,
    #[serde(skip)]
    pub(super) is_latest: bool,
    #[serde(skip)]
    pub(super) name_line: usize,
    #[serde(skip)]
    pub(super) position_line: usize,
}

/// Positions among an entry's parts.
#[derive(Clone, Copy, Default)]
struct Roles {
    title: Option<usize>,
    employer: Option<usize>,
    is_guessed: bool,
    /// A name on another line, beside the dates, is about as likely to be the employer.
    has_rival: bool,
}

/// The jobs that could be read, and how many there are in all.
pub fn read(entries: &[Entry]) -> (Vec<Job>, usize) {
    let by_words: Vec<Roles> = entries.iter().map(|entry| by_words(&entry.parts)).collect();
    // A CV lays all of its entries out alike.
    let orders: Vec<bool> = by_words.iter().filter_map(|roles| Some(roles.title? < roles.employer?)).collect();
    let is_title_first = orders.first().copied().filter(|first| orders.iter().all(|order| order == first));
    let names_only_firms = entries.len() > 1 && by_words.iter().all(|roles| roles.title.is_none());
    let (mut jobs, mut periods, mut seen) = (Vec::new(), Vec::new(), Vec::new());
    // The employer that stands above several titles.
    let mut heading: Option<&Part> = None;
    for (at, (entry, roles)) in entries.iter().zip(&by_words).enumerate() {
        let is_dated = entry.period != period::Period::default();
        let next = by_words.get(at + 1).filter(|next| next.title.is_some() && next.employer.is_none());
        let lone = || lone_title(&entry.parts, is_title_first).filter(|_| next.is_none() && !names_only_firms);
        let roles = match roles.title {
            None if is_dated => lone().unwrap_or_else(|| by_order(&entry.parts, is_title_first)),
            _ => *roles,
        };
        let part = |at: Option<usize>| entry.parts.get(at?);
        if entry.parts.first().is_some_and(|first| words::has(&first.text, &[BREAK])) {
            heading = None;
            continue;
        }
        let (title, named) = (part(roles.title), part(by_words.get(at).and_then(|roles| roles.employer)));
        let employer = if let Some(title) = title {
            if let Some(employer) = part(roles.employer) {
                heading = Some(employer).filter(|employer| employer.line.number < title.line.number);
            }
            part(roles.employer).or(heading.filter(|_| !roles.is_guessed && !words::has(&title.text, &[FREELANCE])))
        } else {
            heading = named.filter(|_| next.is_some());
            // With no title beside it, a name could be an unusual title.
            let is_bare_name = |named: &Part| names_only_firms && entry.parts.len() == 1 && !is_agent(named);
            named.filter(|named| is_dated && heading.is_none() && (is_firm(&named.text) || is_bare_name(named)))
        };
        if employer.is_none() && !(is_dated && title.is_some()) {
            seen.extend(Some(&entry.period).filter(|_| is_dated && heading.is_none() && !entry.parts.is_empty()));
            continue;
        }
        let [name_line, position_line] = [employer, title].map(|part| part.map_or(0, |part| part.line.number));
        let last = name_line.max(position_line);
        let (summary, highlights) = entry.description(last);
        let period = &entry.period;
        jobs.push(Job {
            name: employer
                .filter(|_| !roles.has_rival)
                .map(|part| employer_name(&part.text).to_owned())
                .unwrap_or_default(),
            position: whole_title(&entry.parts, roles),
            location: parts::location(&entry.parts, &[roles.title, roles.employer]),
            start_date: if period.start.is_empty() { period.end.clone() } else { period.start.clone() },
            end_date: period.end.clone(),
            summary,
            highlights,
            is_guessed: roles.is_guessed,
            is_ongoing: period.is_ongoing() || (!is_dated && title.is_some_and(says_ongoing)),
            is_latest: false,
            name_line,
            position_line,
        });
        periods.push(seen.len());
        seen.push(period);
    }
    // The latest may be one that was not read.
    let latest = period::latest(seen.iter().copied());
    jobs.iter_mut().zip(periods).for_each(|(job, at)| job.is_latest = latest == Some(at));
    (jobs, seen.len())
}

/// "Engineer, Acme (current)".
fn says_ongoing(title: &Part) -> bool {
    title.line.text.rsplit_once('(').is_some_and(|(_, aside)| words::is_all(aside, &[ONGOING]))
}

fn is_title(part: &Part) -> bool {
    part.label.is_empty() && part.joint != Joint::At && is_job(&part.text) && !is_firm(&part.text)
}

fn by_words(parts: &[Part]) -> Roles {
    let labelled = |label| parts.iter().position(|part| part.label == label);
    let titles = || (0..).zip(parts).filter(|(_, part)| is_title(part));
    // "Chef Software" and "Lead Bank" end as a firm's name does.
    let is_sure =
        |part: &Part| !is_organisation(part.text.rsplit(' ').next().unwrap_or_default()) && part.place == Place::No;
    let before_at = parts.iter().position(|part| part.joint == Joint::At).and_then(|at| at.checked_sub(1));
    let title = labelled("position")
        .or_else(|| titles().find(|(_, part)| is_sure(part)).or(titles().next()).map(|(at, _)| at))
        .or(before_at);
    match labelled("employer").or(labelled("institution")) {
        Some(at) => Roles { title, employer: Some(at), ..Roles::default() },
        None => with_employer(parts, title),
    }
}

/// Adds the part that is the likeliest to be the employer. Of two that are as likely, the first.
fn with_employer(parts: &[Part], title: Option<usize>) -> Roles {
    let title_part = title.and_then(|at| Some((at, parts.get(at)?)));
    let candidates = parts.iter().enumerate().filter(|(at, _)| may_be_employer(parts, *at, title_part));
    let weighed = candidates.map(|(at, part)| (at, part, weight(part, title_part.map(|(_, title)| title))));
    let best = weighed.clone().rev().max_by_key(|(.., weight)| *weight);
    let has_rival = best.is_some_and(|(_, chosen, most)| {
        let is_rival = |part: &Part| {
            part.line.number != chosen.line.number && part.place == Place::No && period::has_period(&part.line.text)
        };
        weighed.clone().any(|(_, part, weight)| is_rival(part) && weight + 1 >= most)
    });
    Roles { title, employer: best.map(|(at, ..)| at), is_guessed: false, has_rival }
}

fn is_named(part: &Part) -> bool {
    is_organisation(&part.text) || is_firm(&part.text)
}

/// The first part is the employer all the same: "Acme, TX".
fn is_before_state(parts: &[Part], at: usize) -> bool {
    at > 0 && parts.get(at + 1).is_some_and(|next| regions::is_state(&next.text))
}

fn may_be_employer(parts: &[Part], at: usize, title: Option<(usize, &Part)>) -> bool {
    let Some(part) = parts.get(at).filter(|part| part.label.is_empty() && part.place != Place::Yes) else {
        return false;
    };
    if part.joint == Joint::At || title.is_some_and(|(own, _)| own == at) {
        return title.is_none_or(|(own, _)| own != at);
    }
    let is_with_title = |test: &dyn Fn(usize, &Part) -> bool| title.is_some_and(|(own, title)| test(own, title));
    let is_beside_title = is_with_title(&|_, title| title.line.number == part.line.number);
    let is_second_title = is_title(part) && (!is_named(part) || (is_beside_title && part.joint == Joint::Comma));
    let is_team =
        is_with_title(&|own, _| own + 1 == at) && part.joint != Joint::Start && names::is_department(&part.text);
    let is_description = part.line.is_bullet
        && is_with_title(&|_, title| !title.line.is_bullet && title.line.number < part.line.number)
        && !is_firm(&part.text);
    // "Department of Physics, Leeds Beckett".
    let is_unit = words::look_up(&part.text).is(0, FACULTY)
        && parts.get(at + 1).is_some_and(|next| next.joint == Joint::Comma && next.place == Place::No);
    if is_second_title || is_team || is_unit || is_description {
        return false;
    }
    let is_town = part.place == Place::Maybe
        && (is_before_state(parts, at) || is_with_title(&|_, title| words::has(&title.text, &[FREELANCE])));
    let is_list = !is_beside_title && is_in_list(part, parts);
    let has_shape = is_proper(&part.text) || !part.text.contains(' ') || part.line.is_marked || !part.text.is_ascii();
    is_firm(&part.text) || (has_shape && (is_named(part) || (!is_town && !is_list && part.joint != Joint::Bracket)))
}

fn weight(part: &Part, title: Option<&Part>) -> i32 {
    let title_line = title.map_or(part.line.number, |title| title.line.number);
    let by_place = match (part.joint, part.line.number.cmp(&title_line)) {
        (Joint::At, _) => 12,
        (Joint::Start, Ordering::Less) => 5,
        (Joint::Start | Joint::Comma | Joint::Dash, Ordering::Equal) => 4,
        // Below a gap, the description may have begun.
        (Joint::Start, Ordering::Greater) if !part.line.follows_gap => 3,
        _ => 1,
    };
    let by_words = match () {
        () if is_firm(&part.text) => 6,
        () if is_named(part) => 2,
        // "Brand Strategy / Content Manager, Acme".
        () if title.is_some_and(|title| part.line.text.contains(&format!("{} / {},", part.text, title.text))) => -2,
        () if part.place == Place::Maybe && part.joint != Joint::Start => -2,
        () if part.place == Place::Maybe => -1,
        () => 0,
    };
    by_place + by_words
}

/// Whether its first or last word ends as the name of a trade does.
fn is_agent(part: &Part) -> bool {
    let folded = fold(&part.text);
    let ends = [folded.split(' ').next(), folded.rsplit(' ').next()];
    ends.into_iter().flatten().any(|word| word.len() > 5 && has_any(word, AGENT_ENDINGS))
}

/// An entry's only name, if it has a title's shape or stands where the other entries have theirs.
fn lone_title(parts: &[Part], is_title_first: Option<bool>) -> Option<Roles> {
    let (at, part) = only(parts.iter().enumerate().filter(|(_, part)| part.place != Place::Yes))?;
    let is_senior = words::look_up(&part.text).is(0, SENIORITY);
    // "Travelling" is no job.
    let is_in_place = is_title_first == Some(true) && part.place == Place::No && !part.text.ends_with("ing");
    let is_title = (is_senior || is_agent(part) || is_in_place) && part.label.is_empty() && !is_named(part);
    is_title.then(|| Roles { title: Some(at), is_guessed: !is_senior, ..Roles::default() })
}

/// For an entry with no known title: its first two names, told apart by whatever else there is to go by.
fn by_order(parts: &[Part], is_title_first: Option<bool>) -> Roles {
    let is_name = |at: usize, part: &Part| {
        let is_town = part.place == Place::Maybe && (part.joint == Joint::Comma || is_before_state(parts, at));
        part.place != Place::Yes && !is_town && part.joint != Joint::Bracket && matches!(part.label, "" | "employer")
    };
    let mut found = (0..).zip(parts).filter(|(at, part)| is_name(*at, part));
    let (Some(first), Some(second)) = (found.next(), found.next()) else { return Roles::default() };
    let both = || [first, second].into_iter();
    let other = |at: usize| if at == first.0 { second.0 } else { first.0 };
    let is_employer = |part: &Part| part.label == "employer" || is_named(part) || part.text.starts_with("The ");
    // "Acme GmbH, Biedenkopf" has no title at all.
    if is_employer(first.1) && second.1.joint == Joint::Comma && is_title_first != Some(false) {
        return Roles::default();
    }
    let sure = only(both().filter(|(_, part)| is_employer(part)))
        .map(|(at, _)| other(at))
        .or(only(both().filter(|(_, part)| words::look_up(&part.text).is(0, SENIORITY))).map(|(at, _)| at))
        .or(is_title_first.map(|is_first| if is_first { first.0 } else { second.0 }));
    // Where the one name runs into the other, or the title is a team's, there is no telling.
    let is_unclear = |part: &Part| {
        (1..4).any(|at| words::look_up(&part.text).is(at, SENIORITY))
            || has_any(&fold(&part.text), "department|dept|team|division")
    };
    let is_description = second.1.line.number > first.1.line.number
        && !is_proper(&second.1.text)
        && second.1.text.split(' ').count() > 3;
    if both().any(|(_, part)| is_unclear(part)) || is_description {
        return Roles::default();
    }
    let likely = only(both().filter(|(_, part)| is_agent(part))).map_or(first.0, |(at, _)| at);
    let title = sure.unwrap_or(likely);
    // What a country follows is a town or a firm.
    if both().any(|(at, part)| at == title && part.place == Place::Maybe && !is_agent(part)) {
        return Roles::default();
    }
    Roles { title: Some(title), employer: Some(other(title)), is_guessed: sure.is_none(), has_rival: false }
}

/// "Director, Customer Success" and "Founder, CEO" are one title each.
fn whole_title(parts: &[Part], roles: Roles) -> String {
    let Some((title, rest)) = roles.title.and_then(|at| parts.get(at..)?.split_first()) else { return String::new() };
    // "Web Performance / Marketing Engineer".
    let before = roles
        .title
        .and_then(|at| at.checked_sub(1))
        .filter(|at| roles.employer != Some(*at))
        .and_then(|at| parts.get(at));
    let shared = before.filter(|part| part.place == Place::No).map(|part| format!("{} / {}", part.text, title.text));
    if let Some(whole) = shared.filter(|whole| title.line.text.contains(whole)) {
        return whole;
    }
    let next = rest.first().filter(|next| {
        roles.employer != roles.title.map(|at| at + 1)
            && next.line.number == title.line.number
            && matches!(next.joint, Joint::Comma | Joint::Dash)
            && !words::is_all(&next.text, &[ARRANGEMENT])
            && (names::goes_on(&title.text, &next.text) || is_title(next))
    });
    let written = next.and_then(|next| {
        let from = title.line.text.get(title.line.text.find(&title.text)?..)?;
        from.get(..from.rfind(&next.text)? + next.text.len())
    });
    written.unwrap_or(&title.text).to_owned()
}

/// "Acme Inc. San Francisco" has its town with no mark before it.
fn employer_name(text: &str) -> &str {
    let cuts = text.match_indices(' ').filter_map(|(at, _)| text.split_at_checked(at));
    let mut before_town = cuts.filter(|(name, rest)| is_firm(name) && linda_text::address::is_city(rest.trim()));
    before_town.next().map_or(text, |(name, _)| name)
}
