//! A CV's latest job, university and degree, and its short sections.

use linda_form::date::month_named;
use linda_form::text::{fold, has_any, squash};

use super::address::{self, Address};
use super::card::is_firm_for_sure;
use super::fact::{Facts, Source};
use super::layout::Line;
use super::meaning::{FORMER, Subject, Whose};
use super::names::{self, is_job, is_organisation, is_proper};
use super::sections::Zone;
use crate::role::Role;
use crate::vocabulary::{LEGAL_FORMS, is_in};

const DEGREES: &str = "bachelor|bachelors|master|masters|doctor|bsc|msc|beng|meng|btech|mtech|mba|phd|llb|llm";
const ONGOING: &str = "present|current|now|today|since|to date|till date|ongoing|heute";

pub fn read(lines: &[Line], facts: &mut Facts) {
    let within = |zone| lines.iter().filter(|line| line.zone == zone && !line.is_heading).collect::<Vec<_>>();
    latest_job(&within(Zone::Jobs), facts);
    let is_university =
        |part: &&str| has_any(&fold(part), "universi*|college|institute|polytechnic") && is_proper(part);
    let studies = within(Zone::Studies);
    let schools: Vec<(&Line, &str)> =
        studies.iter().filter_map(|line| Some((*line, parts(line).into_iter().find(is_university)?))).collect();

    if let Some((line, name)) = schools.first().filter(|_| schools.len() == 1 || is_latest_first(&studies)) {
        facts.push(Subject::named("university"), name, (*line).into());
    }
    let is_degree =
        |part: &&str| fold(part).split(' ').next().is_some_and(|first| is_in(first, DEGREES)) && part.contains(' ');
    let degrees: Vec<(&Line, &str)> =
        studies.iter().filter_map(|line| Some((*line, parts(line).into_iter().find(is_degree)?))).collect();
    if let Some((line, degree)) = degrees.first().filter(|_| degrees.len() == 1 || is_latest_first(&studies)) {
        facts.push(facts.meaning("degree").subject, degree, (*line).into());
    }
    short_sections(lines, facts);
}

/// A few lines under "Skills" or "Languages" are the value for a field of that name.
fn short_sections(lines: &[Line], facts: &mut Facts) {
    for section in lines.chunk_by(|_, next| !next.is_heading) {
        let [heading, first, ..] = section else { continue };
        let items: Vec<&str> = section.iter().skip(1).flat_map(|line| &line.cells).map(String::as_str).collect();
        if heading.zone == Zone::Background && items.len() <= 12 && items.iter().all(|item| !item.ends_with('.')) {
            facts.push(facts.meaning(&heading.text).subject, &items.join(", ").replace(",,", ","), first.into());
        }
    }
}

/// Most CVs start with the latest. One that does not is passed over.
fn is_latest_first(lines: &[&Line]) -> bool {
    let years: Vec<u32> = lines
        .iter()
        .filter(|line| !line.is_bullet)
        .filter_map(|line| line.folded.split(' ').filter_map(year).next_back())
        .collect();
    years.first() >= years.last()
}

fn year(word: &str) -> Option<u32> {
    word.parse().ok().filter(|year| (1950..2100).contains(year))
}

fn has_year(text: &str) -> bool {
    fold(text).split(' ').any(|word| year(word).is_some())
}

/// What the line names, without its labels and dates.
fn parts(line: &Line) -> Vec<&str> {
    let mut parts: Vec<&str> = line.cells.iter().map(|cell| cell.rsplit(": ").next().unwrap_or_default()).collect();
    for mark in [" at ", " @ ", " - ", "–", "—", ", ", "(", ")", " / "] {
        parts = parts.into_iter().flat_map(|part| part.split(mark)).collect();
    }
    let is_date = |word: &str| {
        word.split(['/', '-', '.']).any(|word| year(word).is_some())
            || month_named(word).is_some()
            || has_any(&fold(word), ONGOING)
            || is_in(word, "to|till|date")
    };
    let undated = |part| {
        let mut part: &str = part;
        while let Some((rest, _)) = part.rsplit_once(' ').filter(|(_, last)| is_date(last)) {
            part = rest;
        }
        while let Some((_, rest)) = part.split_once(' ').filter(|(first, _)| is_date(first)) {
            part = rest;
        }
        Some(part).filter(|part| !part.is_empty() && !is_date(part))
    };
    parts
        .into_iter()
        .map(str::trim)
        .filter_map(|part| {
            if has_year(part) || has_any(&fold(part), ONGOING) {
                undated(part)
            } else {
                Some(part).filter(|part| !part.is_empty())
            }
        })
        .collect()
}

fn latest_job(lines: &[&Line], facts: &mut Facts) {
    let is_head = |line: &Line| {
        line.word_count() <= 20
            && (has_year(&line.text)
                || (!line.is_bullet
                    && parts(line).iter().all(|part| is_proper(part) || is_job(part))
                    && !(line.text.ends_with('.') && line.word_count() > 6)))
    };
    let is_dated = |line: &&Line| is_head(line) && has_year(&line.text);
    let ongoing = lines.iter().position(|line| is_dated(line) && line.says(ONGOING));
    let Some(dated) = ongoing.or_else(|| lines.iter().position(is_dated).filter(|_| is_latest_first(lines))) else {
        return;
    };
    let source = |line: &Line| Source { whose: if ongoing.is_some() { Whose::Visitor } else { FORMER }, ..line.into() };
    let is_undated_head = |at: &usize| lines.get(*at).is_some_and(|line| is_head(line) && !has_year(&line.text));
    let start = (dated.saturating_sub(2)..dated)
        .rev()
        .take_while(|at| is_undated_head(at) && lines.get(at + 1).is_some_and(|next| !next.follows_gap))
        .last()
        .unwrap_or(dated);
    let after = (dated + 1..dated + 3)
        .take_while(|at| is_undated_head(at) && lines.get(*at).is_some_and(|line| !line.follows_gap))
        .count();
    let (mut job, mut firm) = (None, None);
    let mut doubtful = Vec::new();
    for line in lines.iter().take(dated + 1 + after).skip(start) {
        let parts = parts(line);
        for (index, part) in parts.iter().enumerate() {
            let rest: Vec<_> = parts.iter().skip(index).flat_map(|part| address::pieces(part, 0)).collect();
            let is_place = Address::read(&rest, false).is_some()
                && rest
                    .get(1..)
                    .and_then(|rest| Address::read(rest, false))
                    .is_none_or(|shorter| !shorter.has(Role::City));
            let is_beside_job = job.is_some_and(|(_, above): (&str, &Line)| above.number == line.number)
                && line.text.contains(&(", ".to_owned() + part));
            if job.is_none() && is_job(part) && !is_firm_for_sure(part) {
                let field = parts.get(index + 1).filter(|next| names::goes_on(part, next));
                let whole =
                    field.and_then(|field| line.text.get(line.text.find(part)?..)?.split_inclusive(field).next());
                job = Some((whole.filter(|whole| whole.contains(", ")).unwrap_or(part), *line));
            } else if firm.is_some()
                || job.is_some_and(|(title, _)| title.ends_with(part))
                || !is_proper(part)
                || has_any(&fold(part), "remote|hybrid|full time|part time|contract|freelance|self employed")
            {
            } else if is_place
                && !(index == 0 && job.is_none())
                && !is_organisation(part)
                && (index > 0 || parts.len() > 2 || !doubtful.is_empty() || line.text.contains(','))
            {
                break;
            } else {
                let suffix = parts.get(index + 1).filter(|next| is_in(&squash(next), LEGAL_FORMS) && next.len() > 2);
                let name = suffix.map_or((*part).to_owned(), |suffix| (*part).to_owned() + ", " + suffix);
                // "Engineer, Payments" names a team if a line of its own names the firm.
                if is_beside_job && !is_organisation(&name) {
                    doubtful.push((name, *line))
                } else if doubtful.last().is_none_or(|(_, above)| above.number != line.number) || is_organisation(&name)
                {
                    firm = Some((name, *line))
                }
            }
        }
        if job.is_some() && firm.is_some() {
            break;
        }
    }
    // With no title to tell them apart, either part could be the firm.
    let Some((title, line)) = job else { return };
    facts.add(Role::Job, title, source(line));
    if let Some((name, line)) = firm.or(doubtful.into_iter().next()) {
        facts.add(Role::Company, &name, source(line));
    }
}
