//! Job titles and companies in prose: "CTO at Acme", "I work for Acme", "Acme GmbH".

use std::ops::Range;

use linda_text::address::{is_city, is_region};
use linda_text::{Match, Pause, Text, term};

use super::name::with_capitals;
use super::noun::has_short_legal_form;
use crate::message::analysis::Message;
use crate::message::claim::{ANNOUNCED, Claim, PLAUSIBLE, Proposal, SURE, is_owner};
use crate::message::options::country_code;
use crate::role::Role;
use crate::terms;

const MOST_CLAIMS: usize = 60;
/// In tokens.
const LONGEST_TITLE: usize = 5;

pub fn claims(message: &Message) -> Vec<Claim> {
    let at_token = |at| [job_at(message, at), announced_company(message, at), unannounced_company(message, at)];
    (0..message.text.len()).flat_map(at_token).flatten().take(MOST_CLAIMS).collect()
}

/// The job and the company that follow a name, also on the lines of a signature, or that lead up to it in Japanese.
pub fn beside_name(message: &Message, name: &Range<usize>) -> Vec<Claim> {
    let text = &message.text;
    let next = text.skip(name.end, terms::NAME_AFTER);
    let mut claims = Vec::new();
    if text.pause(next) != Pause::Sentence {
        claims.extend(known_title(message, next).into_iter().flat_map(|title| job(message, title)));
    }
    if let Some((start, is_sure)) = company_link(text, next).filter(|_| text.pause(next) < Pause::Sentence) {
        claims.extend(company(message, start, if is_sure { SURE + 3 } else { SURE + 1 }));
    }
    // "アクメの山田です".
    if let Some(link) = text.find_before(name.start, terms::COMPANY_LINK).filter(|link| text.is_unspaced(link.start)) {
        claims.extend(as_company(message, message.proper_noun_before(link.start, false), SURE + 1));
    }
    claims
}

/// The job that a cue at `at` announces, or that starts a clause there and has its company: "CTO at Acme".
fn job_at(message: &Message, at: usize) -> Vec<Claim> {
    let text = &message.text;
    let title = if let Some(cue) = text.find(at, terms::JOB_BEFORE) {
        Some(title(message, cue.end)).filter(|title| !title.is_empty())
    } else if let Some(cue) = text.find(at, terms::NAME_BEFORE).filter(|cue| cue.is(terms::LIKELY_NAME_BEFORE)) {
        known_title(message, cue.end)
    } else if !text.runs_on(at) && !text.is_small(at) && !text.is(at, term::COMMON) {
        known_title(message, at).filter(|title| is_before_company(message, title.end))
    } else {
        None
    };
    title.map_or_else(Vec::new, |title| job(message, title))
}

/// Whether a company is linked to what ends at `at`, and nothing is said of it, as in "manager at Acme called me".
fn is_before_company(message: &Message, at: usize) -> bool {
    let text = &message.text;
    let Some((start, _)) = company_link(text, at).filter(|_| text.runs_on(at)) else { return false };
    let end = message.proper_noun(start, true).end;
    end > start && (end == message.clause(start).tokens.end || text.is(end, terms::PLACE) || !message.is_plain(end))
}

/// The words from `start` that could be a title, without an article.
fn title(message: &Message, start: usize) -> Range<usize> {
    let text = &message.text;
    let start = text.skip(start, terms::ARTICLE);
    let is_part = |at: usize| {
        // "Head of sales", but not "owner of Baker Street Bikes".
        let is_joint =
            text.is(at, terms::NAME_JOINT) && text.find_before(at, terms::JOB).is_some_and(|job| job.is(terms::JOB_OF));
        let is_talk =
            text.is_small(at) || text.is(at, terms::PLACE) || (text.is(at, terms::TALK) && !text.is_capital(at));
        let is_word = text.is_word(at) && message.is_plain(at) && !is_talk;
        (at == start || (text.runs_on(at) && !text.gap(at).contains('@'))) && (is_joint || is_word)
    };
    start..(start..=start + LONGEST_TITLE).find(|at| !is_part(*at)).unwrap_or(start)
}

/// Like [`title`], if one of its words names a job.
fn known_title(message: &Message, start: usize) -> Option<Range<usize>> {
    let text = &message.text;
    Some(title(message, start))
        .filter(|title| text.has(title.clone(), terms::JOB) && !text.has(title.clone(), terms::WISH))
}

/// Where the company starts that "at", "from" or `@` links to at `at`, and whether that word can lead to little else.
fn company_link(text: &Text, at: usize) -> Option<(usize, bool)> {
    let by_sign = || Some((at, true)).filter(|_| text.gap(at).contains('@') && !text.has(at..at + 3, terms::DOT));
    text.find(at, terms::COMPANY_LINK).map(|link| (link.end, link.is(terms::SURE_COMPANY_LINK))).or_else(by_sign)
}

/// The title's claims, and those of the company that follows it.
fn job(message: &Message, title: Range<usize>) -> Vec<Claim> {
    let (text, end) = (&message.text, title.end);
    let slots = message
        .with_role(Role::Job)
        .filter(|(index, _)| is_owner(message, title.start, *index) && !message.is_option(&title));
    let claim = |(index, _)| Claim::new(title.clone(), index, Proposal::Text(message.written(title.clone())), SURE + 3);
    let employer = match company_link(text, end).filter(|_| text.runs_on(end)) {
        Some((start, is_sure)) => company(message, start, if is_sure { ANNOUNCED } else { SURE + 3 }),
        None if !text.runs_on(end) && message.is_in_address(end) => company(message, end, SURE + 1),
        // In a signature, what follows the title is the company or a department.
        None if matches!(text.pause(end), Pause::Dash | Pause::Line) && message.label_at(end + 1).is_none() => {
            let guesses = company(message, end, PLAUSIBLE).into_iter().filter(|claim| !text.runs_on(claim.tokens.end));
            guesses.map(|claim| Claim { evidence: PLAUSIBLE, ..claim }).collect()
        }
        None => Vec::new(),
    };
    slots.map(claim).chain(employer).collect()
}

/// "I work at Acme", "アクメに勤務".
fn announced_company(message: &Message, at: usize) -> Vec<Claim> {
    let text = &message.text;
    if let Some(cue) = text.find(at, terms::COMPANY_BEFORE).filter(|cue| !message.is_rejected(&(at..cue.end))) {
        company(message, cue.end, if cue.is(terms::SURE_COMPANY_BEFORE) { ANNOUNCED } else { SURE + 1 })
    } else if text.is(at, terms::COMPANY_AFTER) {
        as_company(message, message.proper_noun_before(at, false), ANNOUNCED)
    } else {
        Vec::new()
    }
}

/// A legal form gives a company away wherever it stands, and so does being the host of the visitor's email address.
fn unannounced_company(message: &Message, at: usize) -> Vec<Claim> {
    let text = &message.text;
    if let Some(form) = text.find(at, terms::LEGAL_FORM) {
        return with_legal_form(message, form);
    }
    let is_host = message.is_email_host(at) && !text.follows(at, terms::COMPANY_LINK) && !message.is_unknown(at + 1);
    let claims = if is_host { as_company(message, at..at + 1, SURE) } else { Vec::new() };
    claims.into_iter().map(|claim| claim.preferred(-2)).collect()
}

fn with_legal_form(message: &Message, form: Match) -> Vec<Claim> {
    let any_case = !message.text.is_capital(form.start);
    let end = if message.text.is_unspaced(form.start) { form.end } else { form.start };
    let tokens = message.proper_noun(message.proper_noun_before(end, any_case).start, any_case);
    let is_company =
        tokens.len() > form.end - form.start && (form.label().len() > 2 || has_short_legal_form(message, &tokens));
    // "Our supplier is Boxco Ltd" may name anyone's.
    let verb = message.text.find_before(tokens.start, terms::IS).filter(|_| message.text.runs_on(tokens.start));
    let is_described = verb.is_some_and(|verb| message.is_unknown(verb.start.wrapping_sub(1)));
    if is_company { as_company(message, tokens, if is_described { PLAUSIBLE } else { SURE + 2 }) } else { Vec::new() }
}

/// The company whose name starts at `start`.
fn company(message: &Message, start: usize, evidence: i32) -> Vec<Claim> {
    let text = &message.text;
    // Spanish has one word for "at Acme" and "in Madrid".
    let may_be_place =
        evidence < ANNOUNCED || text.find_before(start, terms::PLACE).is_some_and(|cue| cue.is(terms::PLACE_IN));
    let start = if text.is_capital(start) { start } else { text.skip(start, terms::ARTICLE) };
    let is_borne_out = message.is_in_address(start);
    let any_case = evidence >= ANNOUNCED || is_borne_out || !text.has_upper_case();
    let tokens = company_name(message, start, any_case);
    let written = text.slice(tokens.clone());
    let is_place = is_city(written) || is_region(written) || country_code(written, message.scene.languages).is_some();
    let is_everyday = message.is_option(&tokens) || (tokens.len() == 1 && text.is(start, term::COMMON));
    if (may_be_place && is_place && !is_borne_out) || (evidence < ANNOUNCED && is_everyday) {
        return Vec::new();
    }
    as_company(message, tokens.clone(), evidence + if is_borne_out || tokens.len() > 1 { 3 } else { 0 })
}

/// "Johnson and Johnson", but of "Acme and I…" only "Acme".
fn company_name(message: &Message, start: usize, any_case: bool) -> Range<usize> {
    let text = &message.text;
    let first = message.proper_noun(start, any_case);
    let Some(and) = text.find_next(first.end, term::AND).filter(|_| !first.is_empty()) else { return first };
    let more = message.proper_noun(and.end, any_case && !text.is_capital(start));
    let is_name =
        !more.is_empty() && !message.is_option(&more) && (!text.runs_on(more.end) || text.is(more.end, terms::PLACE));
    if is_name { start..more.end } else { first }
}

fn as_company(message: &Message, tokens: Range<usize>, evidence: i32) -> Vec<Claim> {
    if tokens.is_empty() {
        return Vec::new();
    }
    let slots = message.with_role(Role::Company).filter(|(index, _)| is_owner(message, tokens.start, *index));
    let claim = |(index, _)| {
        Claim::new(tokens.clone(), index, Proposal::Text(with_capitals(message, tokens.clone())), evidence)
            .in_conversation(message, true)
    };
    let aside = (evidence >= ANNOUNCED).then(|| Claim::set_aside(tokens.clone(), Proposal::Nothing, evidence - 2));
    slots.map(claim).chain(aside).collect()
}
