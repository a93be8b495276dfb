//! Which part of an entry is the job title, and which the employer.

use std::cmp::Ordering;

use linda_text::fold::{fold, has_any};
use linda_text::{only, regions};

use super::parts::{Joint, Part, Place, is_in_list};
use super::period;
use crate::names::{self, is_firm, is_job, is_organisation, is_proper};
use crate::words::{
    self, DEPARTMENT, DISCIPLINE, FACULTY, FREELANCE, JOB, RESEARCH_UNIT, SCHOOL, SENIORITY, TRADE, UNIT,
};

/// How English, German and Romance names of trades end.
const AGENT_ENDINGS: &str = "*er|*or|*ist|*ian|*ant|*erin|*eur|*euse|*rice|*ista|*iste|*ero|*era|*eiro|*eira|*ora";

/// Positions among an entry's parts.
#[derive(Clone, Copy, Default)]
pub struct Roles {
    pub title: Option<usize>,
    pub employer: Option<usize>,
    pub is_guessed: bool,
    /// A name in a cell of its own, or beside the dates, is about as likely to be the employer.
    pub has_rival: bool,
}

pub fn is_title(part: &Part) -> bool {
    part.label.is_empty() && part.joint != Joint::At && is_job(&part.text) && !is_firm(&part.text)
}

fn is_weak_title(part: &Part) -> bool {
    !words::has(&part.text, &[JOB, TRADE])
}

pub fn by_words(parts: &[Part]) -> Roles {
    let labelled = |label| parts.iter().position(|part| part.label == label);
    let titles = || (0..).zip(parts).filter(|(_, part)| is_title(part));
    // "Chef Software" and "Lead Bank" end as a firm's name does.
    let is_sure =
        |part: &Part| !is_organisation(part.text.rsplit(' ').next().unwrap_or_default()) && part.place == Place::No;
    let before_at = parts.iter().position(|part| part.joint == Joint::At).and_then(|at| at.checked_sub(1));
    let title = labelled("position")
        .or_else(|| titles().min_by_key(|(_, part)| (!is_sure(part), is_weak_title(part))).map(|(at, _)| at))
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
        // "Engineer – Payments", and below it "Acme, Leeds".
        let is_after_title =
            title_part.is_some_and(|(_, title)| title.line.number == chosen.line.number) && chosen.joint == Joint::Dash;
        let has_town = |part: &Part| {
            part.joint == Joint::Start
                && parts.iter().any(|other| other.line.number == part.line.number && other.place == Place::Yes)
        };
        let is_rival = |part: &Part| {
            let is_own_cell = chosen.joint == Joint::Comma && part.joint == Joint::Start;
            part.place == Place::No
                && if part.line.number == chosen.line.number {
                    is_own_cell
                } else {
                    period::has_period(&part.line.text) || (is_after_title && has_town(part))
                }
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
    let is_second_title =
        is_title(part) && !is_weak_title(part) && (!is_named(part) || (is_beside_title && part.joint == Joint::Comma));
    let is_team =
        is_with_title(&|own, _| own + 1 == at) && part.joint != Joint::Start && names::is_department(&part.text);
    let is_description = part.line.is_bullet
        && is_with_title(&|_, title| !title.line.is_bullet && title.line.number < part.line.number)
        && !is_firm(&part.text);
    // "Department of Physics, Leeds Beckett".
    let is_unit = words::look_up(&part.text).is(0, FACULTY)
        && parts.get(at + 1).is_some_and(|next| next.joint == Joint::Comma && next.place == Place::No);
    let has_other = |test: &dyn Fn(&Part) -> bool| {
        parts.iter().enumerate().any(|(other, part)| {
            other != at && title.is_none_or(|(own, _)| own != other) && part.place == Place::No && test(part)
        })
    };
    // "Nurse, Emergency Department | St Mary's", "Researcher, Optics Group | Leeds University".
    let is_unit = is_unit
        || (words::ends_with(&part.text, UNIT) && has_other(&|other| other.joint == Joint::Start || is_named(other)))
        || (words::ends_with(&part.text, RESEARCH_UNIT) && has_other(&|other| words::has(&other.text, &[SCHOOL])));
    // "Retail Banking" is what the work was in.
    let is_field = words::is_all(&part.text.replace(" & ", " "), &[DISCIPLINE, DEPARTMENT]);
    if is_second_title || is_field || is_team || is_unit || is_description {
        return false;
    }
    let is_town = part.place == Place::Maybe
        && (is_before_state(parts, at) || is_with_title(&|_, title| words::has(&title.text, &[FREELANCE])));
    let is_list = !is_beside_title && is_in_list(part, parts);
    // A word in lower case on a line of its own is the end of a sentence.
    let is_brand = !part.text.contains(' ') && (part.line.text != part.text || part.text.contains('.') || at == 0);
    let has_shape = is_proper(&part.text) || is_brand || part.line.is_marked || !part.text.contains(char::is_lowercase);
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

pub fn reads_as_title(text: &str) -> bool {
    is_job(text) || is_agent(text) || words::look_up(text).is(0, SENIORITY)
}

/// Whether its first or last word ends as the name of a trade does.
pub fn is_agent(text: &str) -> bool {
    let folded = fold(text);
    let ends = [folded.split(' ').next(), folded.rsplit(' ').next()];
    ends.into_iter().flatten().any(|word| word.len() > 5 && has_any(word, AGENT_ENDINGS))
}

/// A paper, a talk or a course is longer, or has quotes or numbers in it.
fn has_title_shape(text: &str) -> bool {
    text.split(' ').count() <= 6
        && !text.starts_with(char::is_lowercase)
        && !text.contains(|c: char| c.is_numeric() || "\"“”".contains(c))
}

/// An entry's only name, if it has a title's shape or stands where the other entries have theirs.
pub fn lone_title(parts: &[Part], is_title_first: Option<bool>) -> Option<Roles> {
    let (at, part) = only(parts.iter().enumerate().filter(|(_, part)| part.place != Place::Yes))?;
    let is_senior = words::look_up(&part.text).is(0, SENIORITY);
    // "Travelling" is no job.
    let is_in_place = is_title_first == Some(true) && part.place == Place::No && !part.text.ends_with("ing");
    let is_title = (is_senior || is_agent(&part.text) || is_in_place)
        && has_title_shape(&part.text)
        && part.label.is_empty()
        && !is_named(part);
    is_title.then(|| Roles { title: Some(at), is_guessed: !is_senior, ..Roles::default() })
}

/// For an entry with no known title: its first two names, told apart by whatever else there is to go by.
pub fn by_order(parts: &[Part], is_title_first: Option<bool>) -> Roles {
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
    let likely = only(both().filter(|(_, part)| is_agent(&part.text))).map_or(first.0, |(at, _)| at);
    let title = sure.unwrap_or(likely);
    // What a country follows is a town or a firm.
    let fits_title = |part: &Part| has_title_shape(&part.text) && (part.place == Place::No || is_agent(&part.text));
    let may_be_firm =
        |part: &Part| is_named(part) || (is_proper(&part.text) && !words::is_all(&part.text, &[DISCIPLINE]));
    if !both().all(|(at, part)| if at == title { fits_title(part) } else { may_be_firm(part) }) {
        return Roles::default();
    }
    Roles { title: Some(title), employer: Some(other(title)), is_guessed: sure.is_none(), has_rival: false }
}
