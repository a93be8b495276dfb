//! People's names in prose: "I'm Priya Shah", "Priya Shah here", "under the name Shah".

mod fields;

use std::ops::Range;

use linda_text::address::{is_city, is_region};
use linda_text::name::{self, Name};
use linda_text::{Match, Pause, Setting, Text, Value, term};

pub use self::fields::{introduction, with_capitals};
use crate::message::analysis::Message;
use crate::message::claim::{ANNOUNCED, ASKED, Claim, PLAUSIBLE, SURE};
use crate::message::options::country_code;
use crate::role::Role;
use crate::terms;
use crate::words::{self, Topic};

const MOST_NAMES: usize = 20;
/// In tokens.
const LONGEST_NAME: usize = 8;

/// A name's tokens, and the evidence that it is the visitor's.
type Found = (Range<usize>, i32);

pub fn claims(message: &Message) -> Vec<Claim> {
    let names = (0..message.text.len()).filter_map(|at| name_at(message, at)).take(MOST_NAMES);
    names.flat_map(|(tokens, evidence)| introduction(message, tokens, evidence)).collect()
}

/// The name that a cue at `at` announces, or that starts there.
fn name_at(message: &Message, at: usize) -> Option<Found> {
    let text = &message.text;
    let leads_on = |cue: &Match| text.pause(cue.end) <= Pause::Comma || !cue.is(terms::LIKELY_NAME_BEFORE);
    // German "hier" may stand on either side.
    match (text.find(at, terms::NAME_BEFORE).filter(leads_on), text.find(at, terms::NAME_AFTER)) {
        (Some(cue), _) => after_cue(message, cue),
        (_, Some(cue)) => before_cue(message, cue).or_else(|| lower_case_before_cue(message, cue)),
        _ => after_party(message, at)
            .or_else(|| on_signature_line(message, at))
            .or_else(|| before_street(message, at))
            .or_else(|| unannounced(message, at))
            .or_else(|| ending_answer(message, at)),
    }
}

fn is_name_asked(message: &Message) -> bool {
    message.asked().is_some_and(|slot| slot.role <= Role::LastName)
}

/// Whether a capital, or its being a known given name, shows that the word is a name.
pub fn looks_like_name(text: &Text, at: usize) -> bool {
    text.is_capital(at) || name::is_given_name(text.raw(at))
}

fn is_adjective(word: &str) -> bool {
    word.len() > 5 && ["ing", "ed", "ic", "ful", "ous", "ive", "less"].iter().any(|ending| word.ends_with(ending))
}

/// The name that starts a clause and ends at `end`.
fn ending_at(message: &Message, end: usize, is_expected: bool) -> Option<Range<usize>> {
    let mut starts = (end.saturating_sub(LONGEST_NAME)..end).filter(|start| may_start(message, *start));
    starts.find(|start| extent(message, *start, is_expected).end == end).map(|start| start..end)
}

/// "Priya Shah here", "山田です".
fn before_cue(message: &Message, cue: Match) -> Option<Found> {
    let text = &message.text;
    let tokens = ending_at(message, cue.start, false)?;
    let is_word = text.is_unspaced(tokens.start) && tokens.clone().all(|at| text.is_within(at, term::COMMON));
    if is_word && !cue.is(terms::SURE_NAME_AFTER) {
        return None;
    }
    if cue.is(terms::SURE_NAME_AFTER) || is_name_asked(message) {
        return Some((tokens, ANNOUNCED));
    }
    // です follows any noun, so it needs a name's length and something more.
    let is_name_shaped = message.asked().is_none()
        && (2..=6).contains(&text.slice(tokens.clone()).chars().count())
        && (tokens.start > 0 || has_contact(message) || tokens.len() > 2);
    let is_likely = (!text.is_unspaced(cue.start) || is_name_shaped) && !is_something_else(message, &tokens);
    is_likely.then_some((tokens, SURE + 1))
}

/// "priya shah here", where that is a whole clause.
fn lower_case_before_cue(message: &Message, cue: Match) -> Option<Found> {
    let text = &message.text;
    let tokens = ending_at(message, cue.start, true).filter(|_| !text.is_unspaced(cue.start))?;
    let is_name = (tokens.len() > 1 || looks_like_name(text, tokens.start))
        && tokens.clone().all(|at| message.is_unknown(at) && !is_adjective(text.key(at)))
        && !is_something_else(message, &tokens);
    (is_name && !text.runs_on(cue.end)).then_some((tokens, SURE + 1))
}

/// "My name is Priya", "I'm Priya".
fn after_cue(message: &Message, cue: Match) -> Option<Found> {
    let (text, at) = (&message.text, cue.start);
    let is_sure = cue.is(terms::SURE_NAME_BEFORE) || cue.is(terms::BOOKED_UNDER);
    let mut tokens = extent(message, cue.end, is_sure || is_name_asked(message));
    if tokens.is_empty() {
        tokens = extent(message, cue.end, !text.is_capital(cue.end) && message.is_unknown(cue.end));
    }
    // "Project name is" announces another name.
    let follows_noun = text.runs_on(at) && !text.is_small(at - 1) && message.is_plain(at - 1);
    let is_qualified = cue.is(terms::SURE_NAME_BEFORE) && follows_noun && !text.is_small(at) && !text.is_unspaced(at);
    let evidence = match () {
        () if tokens.is_empty() || is_qualified => return None,
        () if is_sure => ANNOUNCED,
        () if is_something_else(message, &tokens) => return None,
        () if tokens.clone().any(|at| message.is_in_address(at)) => ANNOUNCED,
        () => after_weak_cue(message, cue, &tokens)?,
    };
    Some((tokens, evidence))
}

/// The evidence for what follows "I'm" or "regards", which lead to much else than a name.
fn after_weak_cue(message: &Message, cue: Match, tokens: &Range<usize>) -> Option<i32> {
    let (text, end) = (&message.text, tokens.end);
    let has_capital = text.is_capital(tokens.start) && !(text.has_setting(Setting::CapitalNouns) && tokens.len() == 1);
    let is_whole_name = has_capital && tokens.len() > 1;
    let ends_well =
        !text.runs_on(end) || text.is_small(end) || text.is(end, terms::NAME_AFTER) || !message.is_plain(end);
    // "It's Acme" answers the question, whatever that was.
    let answers_other = message.asked().is_some() && !is_name_asked(message) && text.is(cue.start, terms::LEAD_IN);
    if answers_other
        || is_adjective(text.key(tokens.start))
        || !(is_whole_name || (ends_well && !cue.is(terms::SIGN_OFF)))
    {
        return None;
    }
    let is_from_somewhere = text.is(end, terms::PLACE)
        && text.find(end, terms::COMPANY_LINK).is_some_and(|link| message.is_unknown(link.end));
    let is_borne_out = has_capital
        || name::is_given_name(text.raw(tokens.start))
        || is_name_asked(message)
        || text.is(end, terms::NAME_AFTER)
        || is_from_somewhere
        || (tokens.len() > 1 && !text.is_unspaced(tokens.start) && !is_adjective(text.key(end - 1)));
    // "I'm famished" is no surer for following the question.
    let is_word = tokens.clone().all(|at| !message.is_unknown(at))
        || (tokens.len() == 1
            && text.raw(tokens.start).starts_with(char::is_lowercase)
            && !looks_like_name(text, tokens.start)
            && !text.runs_on(end));
    Some(if is_borne_out && !is_word { SURE + 2 } else { at_most_plausible(message) })
}

/// The evidence with which a name is asked about, whatever the open question adds.
fn at_most_plausible(message: &Message) -> i32 {
    if is_name_asked(message) { PLAUSIBLE - ASKED } else { PLAUSIBLE }
}

/// A known given name that ends the answer, after words that are not understood: "my naem is Anna".
fn ending_answer(message: &Message, at: usize) -> Option<Found> {
    let text = &message.text;
    let may_start = is_name_asked(message) && text.runs_on(at) && text.is_capital(at) && !text.is_capital(at - 1);
    let tokens = (may_start && name::is_given_name(text.raw(at))).then(|| extent(message, at, true))?;
    (tokens.end == text.len()).then(|| (tokens, at_most_plausible(message)))
}

/// "My daughter is Isla", "my husband Carl Ruiz". The clause says whose name it is.
fn after_party(message: &Message, at: usize) -> Option<Found> {
    let text = &message.text;
    let party = text.find(at, terms::PARTY).filter(|_| !text.is_unspaced(at) && message.clause(at).party.is_some())?;
    let start = text.skip(text.skip(party.end, terms::IS), terms::LEAD_IN).max(text.skip(party.end, terms::LEAD_IN));
    let tokens = extent(message, start, true);
    let is_name = text.pause(start) <= Pause::Comma
        && message.is_unknown(start)
        && looks_like_name(text, start)
        && text.find_before(start, terms::PLACE).is_none_or(|cue| cue.is(terms::CALLED));
    (is_name && !tokens.is_empty() && !is_something_else(message, &tokens)).then_some((tokens, SURE + 2))
}

/// A Japanese name that ends a line or a clause: "営業部 高橋 健一". It has a common family name, or a space in its
/// middle and contact details beside it.
fn on_signature_line(message: &Message, at: usize) -> Option<Found> {
    /// The last characters of departments, ranks, offices, places and addressees.
    const NO_NAME: [char; 16] =
        ['部', '課', '室', '係', '長', '店', '社', '局', '所', '県', '市', '区', '町', '駅', '様', '殿'];
    let text = &message.text;
    if !text.is_unspaced(at) || (text.runs_on(at) && text.gap(at).is_empty()) {
        return None;
    }
    let tokens = at..(at + 1..=at + LONGEST_NAME).find(|end| !text.runs_on(*end) || !text.is_unspaced(*end))?;
    let written = text.slice(tokens.clone());
    let Name { given, family, .. } = Name::split(written, "");
    let is_part = |part: &str| (1..=3).contains(&part.chars().count());
    let is_name = match written.split_whitespace().count() {
        count if name::is_family_name(&family) => count <= 2 && message.clauses.len() > 1,
        count => count == 2 && !family.ends_with(NO_NAME) && !words::is_kana(text, at) && has_contact(message),
    };
    let is_whole = is_part(&family) && is_part(&given) && !given.ends_with(NO_NAME);
    let is_plain = extent(message, at, true) == tokens && !is_something_else(message, &tokens);
    (is_name && is_whole && is_plain).then_some((tokens, SURE + 2))
}

/// "Priya Shah 12 High Street". It may also be the name of a house or a firm, unless it opens the message.
fn before_street(message: &Message, at: usize) -> Option<Found> {
    let tokens = super::address::addressee(message, at).filter(|tokens| !is_something_else(message, tokens))?;
    let is_likely = at == 0 || name::is_given_name(message.text.raw(at));
    Some((tokens, if is_likely { SURE + 2 } else { at_most_plausible(message) }))
}

fn may_start(message: &Message, at: usize) -> bool {
    let text = &message.text;
    !text.runs_on(at)
        || text.follows(at, terms::FILLER)
        || (text.is_unspaced(at) && !words::is_kana(text, at) && text.follows(at, term::SMALL))
}

/// Two or more words that look like a name and start a clause, where what follows them shows that they are one.
fn unannounced(message: &Message, at: usize) -> Option<Found> {
    let text = &message.text;
    // "Ship to Priya Shah, 12 High Street".
    let is_cued = text.follows(at, term::LASTING) || text.follows(at, term::THROUGH);
    let starts_part = (!text.runs_on(at) && text.pause(at) != Pause::Colon) || !message.is_plain(at.wrapping_sub(1));
    let is_labelled = message.label_at(at).is_some_and(|label| label.value.start == at);
    if !(starts_part || is_cued) || text.is_unspaced(at) || is_labelled {
        return None;
    }
    // Germans sign for their firm with "i. A." or "i. V.".
    let at = at + usize::from(text.raw(at.wrapping_sub(1)) == "i" && matches!(text.raw(at), "A" | "V"));
    let is_expected = message.is_unknown(at) && (message.is_in_address(at) || name::is_given_name(text.raw(at)));
    let tokens = extent(message, at, is_expected);
    let end = tokens.end;
    let is_linked = text
        .find_next(end, terms::COMPANY_LINK)
        .is_some_and(|link| text.is_capital(link.end) || message.is_in_address(link.end));
    let ends_part = !text.runs_on(end)
        || message.is_email_host(end)
        || message.span_at(end).is_some()
        || text.is_digits(end)
        || words::has(&words::of_message(text, end..end + 1), Topic::BIRTH);
    if !text.slice(tokens.clone()).contains(' ') || !(ends_part || is_linked) || is_something_else(message, &tokens) {
        return None;
    }
    let is_in_place = at <= 3 || (text.pause(at) != Pause::Sentence && message.clause(at).tokens == tokens);
    let is_free = message.asked().is_none() || is_name_asked(message);
    let evidence = match () {
        () if name::is_in_address(text.slice(tokens.clone()), message.email()) => SURE + 4,
        () if !looks_like_name(text, at) => return None,
        () if !text.runs_on(end) && super::address::is_street_at(message, end) => SURE + 2,
        () if is_cued || !is_in_place || text.has(tokens.clone(), term::COMMON) => return None,
        () if is_free && (is_linked || has_details(message)) => SURE,
        // "Holy Cow" has the shape of a name too.
        () if is_free && tokens.len() == text.len() => {
            let is_known = |at: usize| {
                name::is_given_name(text.raw(at))
                    || name::is_family_name(text.raw(at))
                    || name::is_honorific(text.raw(at))
            };
            if tokens.clone().any(is_known) { SURE } else { PLAUSIBLE }
        }
        () => return None,
    };
    Some((tokens, evidence))
}

/// Whether the message gives more for the form than one phrase.
fn has_details(message: &Message) -> bool {
    has_contact(message) || (message.clauses.len() > 1 && (message.has_purpose || !message.spans.is_empty()))
}

fn has_contact(message: &Message) -> bool {
    message.spans.iter().any(|span| matches!(span.value, Value::Email(_) | Value::Phone(_)))
}

/// Whether the words are an option, a place, a company or a job.
fn is_something_else(message: &Message, tokens: &Range<usize>) -> bool {
    let (text, written) = (&message.text, message.text.slice(tokens.clone()));
    // Each kanji is a token, and most are in names too.
    let is_known_word = || {
        [term::COMMON, terms::TOPIC].iter().any(|term| text.skip(tokens.start, *term) > tokens.start + 1)
            || text.has(tokens.clone(), terms::WISH)
            || message.is_option(&(tokens.start..tokens.start + 2))
    };
    message.is_option(tokens)
        || is_city(written)
        || (tokens.len() > 1 && is_region(written))
        || (written.len() > 3 && country_code(written, message.scene.languages).is_some())
        || [terms::LEGAL_FORM, terms::JOB].iter().any(|term| text.has(tokens.clone(), *term))
        || (text.is_unspaced(tokens.start) && is_known_word())
}

/// The tokens of the name that starts at `start`.
pub fn extent(message: &Message, start: usize, is_expected: bool) -> Range<usize> {
    let text = &message.text;
    let is_label = |at: usize| at > start && message.labels.iter().any(|label| label.tokens.start == at);
    // With no capitals, a word of the form's ends a name that has two words already.
    let is_of_form = |at: usize| {
        at > start + 1
            && text.raw(at).starts_with(char::is_lowercase)
            && !text.is_small(at)
            && (text.is(at, term::COUNTED) || text.is(at, terms::TOPIC))
    };
    let is_value = |at: usize| message.span_at(at).is_some() && !(text.is_capital(at) && text.is(at, term::MONTH));
    let limit = (start..start + 16).find(|at| is_value(*at) || is_label(*at) || is_of_form(*at)).unwrap_or(start + 16);
    let end = name::end(text, start, limit.min(text.len()), is_expected);
    // In "Jonas Weber von Siemens" a whole name has been given before the particle.
    let user = message.email().split('@').next().unwrap_or_default();
    let is_link = |at: &usize| {
        let is_family = text.is(at + 1, terms::SURNAME)
            || name::is_particle(text.key(at + 1))
            || name::is_in_address(text.raw(at + 1), user);
        text.is(*at, terms::COMPANY_LINK) && !text.is_capital(*at) && !is_family
    };
    let first = start + usize::from(name::is_honorific(text.key(start)));
    let end = (first + 2..end)
        .find(|at| (is_link(at) || message.is_email_host(*at)) && text.slice(first..*at).contains(' '))
        .unwrap_or(end);
    // "I'm Priya's manager" gives no name.
    let is_owner = words::is_possessive(text.raw(end.wrapping_sub(1)));
    start..if is_owner { start } else { end }
}
