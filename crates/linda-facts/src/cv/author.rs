//! Where a CV gives its author's name and contact details.

use std::ops::Range;

use linda_guided::Role;
use linda_guided::document::{Meaning, is_in};
use linda_text::fold::squash;
use linda_text::{Text, only, term};

use super::details::{self, FOOTER_LINES, mark_footer, mark_sidebar};
use crate::card::{end_of, in_profile, name_in};
use crate::layout::Line;
use crate::names::{has_known_name, is_borne_out, is_job, is_same_person, person, spells, starts_with_given_name};
use crate::sections::Zone;
use crate::sentence::{contacts, cuts};
use crate::words::{self, CV_TITLE};
use crate::{links, pairs};

/// How many lines of titles and contact details may stand above the name.
const TOP_LINES: usize = 6;
/// What people put before the @ of a domain of their own.
const OWN_MAILBOXES: &str = "me|hi|hey|hello|hallo|hola|mail|contact|kontakt";

/// The blocks of contact details. The first starts with the author's name, if there is one.
pub fn cards(lines: &mut [Line], headline: &str) -> Vec<Range<usize>> {
    part_name_from_title(lines);
    let start = name_line(lines, headline);
    let name = start.and_then(|at| name_in(lines.get(at)?, false));
    // Nothing else on the page is the author's name, however much it looks like one.
    for (at, line) in lines.iter_mut().enumerate() {
        line.is_nameless = Some(at) != start && (line.whose.is_visitor() || line.is_heading);
        line.is_heading &= Some(at) != start;
    }
    let mut cards: Vec<Range<usize>> = start.map(|start| start..end_of(lines, start, true)).into_iter().collect();
    if start != Some(0) && lines.first().is_some_and(|line| !line.is_heading) {
        cards.push(0..end_of(lines, 0, true).min(start.unwrap_or(usize::MAX)));
    }
    cards.extend(mark_footer(lines, name.as_deref()));
    cards.extend(in_profile(lines));
    let sidebar = mark_sidebar(lines, name.as_deref(), &cards);
    cards.extend(sidebar);
    cards
}

/// "SAM OKORO DATA ANALYST", where only the colour sets the two apart and an address shows the name.
fn part_name_from_title(lines: &mut [Line]) {
    let emails: Vec<String> = lines.iter().take(TOP_LINES).flat_map(details::emails).collect();
    let Some(line) = lines.first_mut().filter(|line| line.cells.len() == 1 && name_in(line, false).is_none()) else {
        return;
    };
    let is_name = |name: &str| {
        let last = name.rsplit(' ').next().unwrap_or_default();
        person(name, false).is_some() && emails.iter().any(|email| is_borne_out(last, &email.replace('@', " ")))
    };
    let halves =
        cuts(&line.text).find(|(name, title)| is_name(name) && is_job(title) && title.starts_with(char::is_alphabetic));
    if let Some(cells) = halves.map(|(name, title)| vec![name.to_owned(), title.to_owned()]) {
        line.set_cells(cells);
    }
}

fn name_line(lines: &[Line], headline: &str) -> Option<usize> {
    let own = lines
        .iter()
        .filter(|line| line.text.len() < 300 && (line.whose.is_visitor() || line.text.starts_with("Link:")));
    let addresses: Vec<String> = own
        .flat_map(|line| contacts(&line.text))
        .filter(|spot| spot.role == Role::Email || (spot.role == Role::Url && links::is_profile(&spot.value)))
        .map(|spot| spot.value)
        .collect();
    // "Jy Fung, Peh" writes as pehjyfung@, so the name does not end at the comma.
    let goes_past_comma = |line: &Line| {
        let halves = line.cells.first().and_then(|cell| cell.split_once(", ")).filter(|(head, _)| head.contains(' '));
        let next = halves
            .and_then(|(_, tail)| tail.split(' ').next())
            .filter(|word| word.len() > 2 && word.contains(char::is_lowercase));
        next.is_some_and(|word| addresses.iter().any(|address| squash(address).starts_with(&squash(word))))
    };
    let candidates: Vec<(usize, &Line, String)> = (0..)
        .zip(lines)
        .filter(|(_, line)| line.whose.is_visitor() && (!line.is_bullet || line.zone == Zone::Contact))
        .filter(|(_, line)| !goes_past_comma(line))
        .filter_map(|(at, line)| Some((at, line, name_in(line, false)?)))
        .collect();
    let is_borne = |name: &str| addresses.iter().any(|address| is_borne_out(name, address));
    // "me@samokoro.net" has the name in its domain.
    let domains = || {
        addresses
            .iter()
            .filter_map(|address| address.split_once('@').filter(|(user, _)| is_in(user, OWN_MAILBOXES)))
            .map(|(_, domain)| domain)
    };
    let is_spelled =
        |name: &str| addresses.iter().map(String::as_str).chain(domains()).any(|address| spells(address, name));
    let is_labelled = |line: &Line| {
        let label = line.text.split([':', '|']).next().unwrap_or_default();
        let meaning = Meaning::of(label, false);
        pairs::is_pair(line)
            && line.whose.is_visitor()
            && meaning.whose.is_visitor()
            && matches!(meaning.subject.role(), Some(Role::FullName | Role::FirstName | Role::LastName))
    };
    let has_label =
        lines.iter().filter(|line| matches!(line.zone, Zone::Body | Zone::Contact | Zone::Unknown)).any(is_labelled);
    let is_before_name = |line: &Line| {
        words::is_all(&line.text, &[CV_TITLE])
            || !contacts(&line.text).is_empty()
            || pairs::is_pair(line)
            || is_job(&line.text)
            || line.says("contact|updated")
            || (line.is_heading && line.zone == Zone::Contact)
    };
    let is_top = |at: usize| {
        at < TOP_LINES
            && lines
                .iter()
                .take(at)
                .all(|line| is_before_name(line) && !matches!(line.zone, Zone::Jobs | Zone::Studies | Zone::Background))
    };
    let top_heading = only(lines.iter().filter(|line| line.level == Some(1))).map(|line| line.number);
    let is_largest = |line: &Line| match headline {
        "" => Some(line.number) == top_heading,
        _ => line.cells.first().is_some_and(|cell| squash(cell) == squash(headline)),
    };
    let is_in_entry = |line: &Line| matches!(line.zone, Zone::Jobs | Zone::Studies) && !line.is_heading;
    let is_shown_off = |at: usize, line: &Line| {
        let next = lines.get(at + 1);
        line.zone == Zone::Body
            || line.zone == Zone::Contact
            || next.is_some_and(|next| is_job(&next.text) || !contacts(&next.text).is_empty())
    };
    let first = |test: &dyn Fn(usize, &Line, &str) -> bool| {
        candidates.iter().find(|(at, line, name)| test(*at, line, name)).map(|(at, ..)| *at)
    };
    // With no address to bear it out, it needs a well-known name, or a section, a title or contact details below it.
    let is_likely = |at: usize, name: &str| {
        let is_detail = |line: &Line| is_job(&line.text) || !contacts(&line.text).is_empty();
        is_plausible(name)
            && !has_label
            && (has_known_name(name)
                || lines.get(at + 1).is_some_and(|next| super::is_section_name(&next.text))
                || lines.iter().skip(at).take(TOP_LINES).any(is_detail))
    };
    let is_in_head = |at: usize, line: &Line| at < TOP_LINES && line.zone == Zone::Body;
    let is_own = |name: &str| is_spelled(name) && starts_with_given_name(name);
    let sure = first(&|_, line, name| is_largest(line) && is_own(name))
        .or_else(|| first(&|at, line, name| is_in_head(at, line) && is_own(name)))
        .or_else(|| first(&|_, line, name| is_largest(line) && is_borne(name)))
        .or_else(|| first(&|at, _, name| is_top(at) && is_borne(name)))
        .or_else(|| first(&|at, line, name| is_largest(line) && is_likely(at, name)))
        // Further down, a name that its address bears out may be a referee's.
        .or_else(|| first(&|at, _, name| at == 0 && is_likely(at, name) && starts_with_given_name(name)));
    let is_in_footer = |at: usize| at + FOOTER_LINES >= lines.len();
    let is_before_title = |at: usize| lines.get(at + 1).is_some_and(|next| is_job(&next.text));
    let is_near_top = |at: usize, line: &Line, name: &str| is_in_head(at, line) && starts_with_given_name(name);
    let likely = || {
        first(&|at, line, name| is_spelled(name) && is_shown_off(at, line) && (!is_in_entry(line) || is_in_footer(at)))
            .or_else(|| first(&|at, _, name| is_top(at) && is_likely(at, name)))
            .or_else(|| {
                first(&|at, line, name| is_near_top(at, line, name) && is_likely(at, name) && is_before_title(at))
            })
            .or_else(|| {
                first(&|at, line, name| {
                    is_borne(name) && is_plausible(name) && is_shown_off(at, line) && !is_in_entry(line) && !has_label
                })
            })
    };
    // With another likely name above it, either could be a referee's or a firm's.
    let has_no_rival = |own: &usize| {
        let own_name = lines.get(*own).and_then(|line| name_in(line, false)).unwrap_or_default();
        let is_other =
            |name: &str| starts_with_given_name(name) && is_plausible(name) && !is_same_person(name, &own_name);
        first(&|at, _, name| at < TOP_LINES.min(*own) && is_other(name)).is_none()
    };
    // A motto or a trade may stand right above the name.
    let is_above_name = |own: &usize| {
        first(&|at, _, name| at == *own && !starts_with_given_name(name)).is_some()
            && first(&|at, line, name| {
                at == own + 1 && is_in_head(at, line) && starts_with_given_name(name) && is_plausible(name)
            })
            .is_some()
    };
    sure.or_else(|| likely().filter(has_no_rival)).filter(|own| !is_above_name(own))
}

/// For a name that no address bears out: it is no job title, no place, and not all everyday words.
fn is_plausible(name: &str) -> bool {
    let text = Text::english(name);
    let is_job_title = is_job(name) && text.len() > 2;
    !is_job_title
        && !(0..text.len()).all(|at| text.is(at, term::COMMON) || text.is_small(at))
        && !super::is_section_name(name)
}
