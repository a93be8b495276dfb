//! A CV's jobs, and which of them is the latest.

use linda_text::fold::has_any;
use serde::Serialize;

use super::entries::Entry;
use super::parts::{self, Joint, Part, Place};
use super::period;
use super::roles::{Roles, by_order, by_words, is_agent, is_title, lone_title};
use crate::names::{self, is_firm};
use crate::words::{self, ARRANGEMENT, BREAK, FREELANCE};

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
            let is_bare_name = |named: &Part| names_only_firms && entry.parts.len() == 1 && !is_agent(&named.text);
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
                .map(|part| names::firm_name(&part.text).to_owned())
                .unwrap_or_default(),
            position: last_promotion(&whole_title(&entry.parts, roles)).to_owned(),
            location: parts::location(&entry.parts, &[roles.title, roles.employer]),
            start_date: if period.start.is_empty() { period.end.clone() } else { period.start.clone() },
            end_date: period.end.clone(),
            summary,
            highlights,
            is_guessed: roles.is_guessed,
            is_ongoing: period.is_ongoing()
                || (period.start.is_empty() && (entry.says_ongoing() || is_under_current(entry))),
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

/// Whether it stands under "Current position".
fn is_under_current(entry: &Entry) -> bool {
    let heading = entry.lines.first().map_or("", |line| &line.heading);
    has_any(heading, "current*|actuel*") && !has_any(heading, "and|previous|past")
}

/// "Developer → Lead Developer".
fn last_promotion(title: &str) -> &str {
    let last = title.rsplit(['→', '⇒', '➔', '➜', '➝', '➞', '➠', '>']).next().unwrap_or(title).trim_start();
    if names::is_job(last) { last } else { title }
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
