//! A CV's contact details that stand under no heading, and away from the name: at the foot, or in a sidebar.

use std::ops::Range;

use linda_guided::Role;
use linda_guided::document::{Kind, Whose};

use super::period;
use crate::address::{self, Address};
use crate::card::name_in;
use crate::facts::is_free_mail;
use crate::layout::Line;
use crate::names::{person, spells, starts_with_given_name};
use crate::sections::Zone;
use crate::sentence::contacts;

pub const FOOTER_LINES: usize = 6;

/// Whether it is short, and has an email address or a phone number.
fn reaches(line: &Line) -> bool {
    line.word_count() < 25 && contacts(&line.text).iter().any(|spot| spot.role != Role::Url)
}

pub fn emails(line: &Line) -> impl Iterator<Item = String> {
    contacts(&line.text).into_iter().filter(|spot| spot.role == Role::Email).map(|spot| spot.value)
}

fn is_named(line: &Line, name: Option<&str>) -> bool {
    name.is_some_and(|name| name_in(line, false).as_deref() == Some(name))
}

fn has_own_email(line: &Line, name: Option<&str>) -> bool {
    name.is_some_and(|name| emails(line).any(|email| spells(&email, name)))
}

fn is_detail(line: &Line, name: Option<&str>) -> bool {
    let is_address = || {
        let text = line.text.replace(" – ", ", ");
        Address::read(&address::pieces(&text, 0), false)
            .is_some_and(|found| found.has(Role::Street) || found.has(Role::Postcode))
    };
    let is_link = line.word_count() <= 3 && !contacts(&line.text).is_empty();
    !line.is_heading
        && (reaches(line) || is_link || is_named(line, name) || is_address())
        && !period::is_period(&line.text)
}

/// Whether the details from `start` on follow somebody else's name.
fn are_anothers(lines: &[Line], start: usize, name: Option<&str>) -> bool {
    let mut above = lines.iter().take(start).rev().take(2).filter_map(|line| person(&line.text, false));
    above.any(|other| starts_with_given_name(&other) && name != Some(&other))
}

/// "Supervisor: …".
fn is_labelled_anothers(line: &Line) -> bool {
    !Whose::of(line.text.split(':').next().unwrap_or_default(), false).is_visitor()
}

fn mark(lines: &mut [Line], range: Range<usize>) -> Option<Range<usize>> {
    for line in lines.get_mut(range.clone())? {
        (line.zone, line.whose, line.kind) = (Zone::Contact, Whose::Visitor, Kind::Any);
    }
    Some(range)
}

/// Marks and gives the details around the author's email address, unless one of `cards` has an address.
pub fn mark_sidebar(lines: &mut [Line], name: Option<&str>, cards: &[Range<usize>]) -> Option<Range<usize>> {
    let has_email =
        |(_, line): &(usize, &Line)| !line.text.starts_with("Link:") && reaches(line) && emails(line).next().is_some();
    let with_email: Vec<(usize, &Line)> = lines.iter().enumerate().filter(has_email).collect();
    if with_email.iter().any(|(at, _)| cards.iter().any(|card| card.contains(at))) {
        return None;
    }
    // Within a history, the only address may be an employer's.
    let is_apart = |line: &Line| {
        with_email.len() == 1
            && (!matches!(line.zone, Zone::Jobs | Zone::Studies) || emails(line).all(|email| is_free_mail(&email)))
    };
    let &(at, _) =
        with_email.iter().find(|(_, line)| line.whose.is_visitor() && (has_own_email(line, name) || is_apart(line)))?;
    let is_part = |at: &usize| lines.get(*at).is_some_and(|line| line.whose.is_visitor() && is_detail(line, name));
    let start = (at.saturating_sub(FOOTER_LINES)..at).rev().take_while(is_part).last().unwrap_or(at);
    let end = (at..at + FOOTER_LINES).take_while(is_part).last()? + 1;
    let is_place = |line: &Line| !line.is_heading && (line.follows_gap && Address::locality(&line.text, 0).is_some());
    let start = start - usize::from(lines.get(start.wrapping_sub(1)).is_some_and(is_place));
    let is_anothers = are_anothers(lines, start, name)
        || lines.iter().take(end).skip(start.saturating_sub(1)).any(is_labelled_anothers);
    mark(lines, Some(start..end).filter(|_| !is_anothers)?)
}

/// Marks and gives the details that end the CV.
pub fn mark_footer(lines: &mut [Line], name: Option<&str>) -> Option<Range<usize>> {
    let end = lines.iter().rposition(|line| !line.text.starts_with("Link:") && !line.says("page"))? + 1;
    let is_part = |at: &usize| lines.get(*at).is_some_and(|line| is_detail(line, name));
    let start = (end.saturating_sub(FOOTER_LINES)..end).rev().take_while(is_part).last()?;
    let footer = lines.get(start..end)?;
    let is_own = |line: &Line| is_named(line, name) || has_own_email(line, name);
    // Below "References", or a job's "Supervisor:", the details are someone else's.
    let is_only_contact = footer.iter().all(|line| line.whose.is_visitor() && !is_labelled_anothers(line))
        && !lines.iter().take(start).any(|line| line.whose.is_visitor() && reaches(line))
        && lines.get(start.wrapping_sub(1)).is_none_or(|above| {
            Whose::of(&above.text, false).is_visitor() || footer.first().is_some_and(|line| line.follows_gap)
        });
    let is_below_sections = footer
        .first()
        .is_some_and(|line| line.zone != Zone::Body && (line.zone != Zone::Contact || !line.whose.is_visitor()));
    let is_authors = footer.iter().any(is_own) || (is_only_contact && !are_anothers(lines, start, name));
    let is_footer = footer.iter().any(reaches) && is_authors && is_below_sections;
    mark(lines, Some(start..end).filter(|_| is_footer)?)
}
