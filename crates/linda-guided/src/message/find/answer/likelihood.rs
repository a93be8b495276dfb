//! Whether some words look like a field's value, or like conversation.

use std::ops::Range;

use linda_text::name::Name;
use linda_text::{Number, Pause, Setting, Text, Value, address, name, only, term};

use super::Source;
use super::bounds::{is_quoted, takes_anything};
use crate::message::analysis::Message;
use crate::message::clause::Mood;
use crate::message::label::Link;
use crate::role::Role;
use crate::slot::Slot;
use crate::terms;
use crate::words::{self, Likeness, Topic};

/// In tokens.
const LONGEST_NAME: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likelihood {
    Unlikely,
    /// It is the value only if the visitor confirms it.
    Doubtful,
    Sure,
}

use Likelihood::{Doubtful, Sure, Unlikely};

fn sure_if(is_sure: bool) -> Likelihood {
    if is_sure { Sure } else { Doubtful }
}

pub fn likelihood(message: &Message, tokens: &Range<usize>, slot: &Slot, source: Source) -> Likelihood {
    let text = &message.text;
    let is_long = tokens.len() > LONGEST_NAME * if text.is_unspaced(tokens.start) { 2 } else { 1 };
    if tokens.is_empty() || is_other_value(message, tokens, slot, source) || (is_long && !takes_anything(slot)) {
        return Unlikely;
    }
    if source == Source::Label(Link::Heading) || is_quoted(text, tokens.start) {
        return Sure;
    }
    match by_words(message, tokens, slot, source) {
        // Someone who says it again may well mean it.
        Unlikely if message.focus.is_repeated => Doubtful,
        Sure if source == Source::Question
            && (may_be_slang(message, tokens, slot) || may_be_exclamation(message, tokens, slot)) =>
        {
            Doubtful
        }
        likelihood => likelihood,
    }
}

/// Whether it starts with an email address, a date or the like, which is the answer to another question.
fn is_other_value(message: &Message, tokens: &Range<usize>, slot: &Slot, source: Source) -> bool {
    use Role::{BirthDay, BirthMonth, BirthYear, Street, Unit, Username};
    let Some(span) = message.span_at(tokens.start) else { return false };
    let (text, next, is_answer) = (&message.text, span.tokens.end, source == Source::Question);
    let takes_codes =
        takes_anything(slot) || matches!(slot.role, Username | Unit | Street | BirthDay | BirthMonth | BirthYear);
    match span.value {
        Value::Email(_) => {
            slot.role != Username && (!takes_anything(slot) || (is_answer && message.has_role(Role::Email)))
        }
        Value::Url(_) => slot.role != Role::Company && !takes_codes,
        // "20 minutes", "25 seats".
        Value::Number(Number { unit: Some(_), .. }) if is_answer && !takes_anything(slot) && !text.is_capital(next) => {
            true
        }
        Value::Number(_) if is_answer && slot.role != Street && names_other_field(message, next) => true,
        Value::Number(_) => {
            // "3M", "7 Eleven".
            let starts_name =
                next < tokens.end && (text.is_capital(next) || text.is_attached(next) || message.is_unknown(next));
            !takes_codes && !starts_name
        }
        _ => {
            // "Friday", "Noon".
            let is_namesake = slot.role <= Role::LastName && tokens.len() == 1 && text.is_capital(tokens.start);
            !takes_anything(slot) && next >= tokens.end && !is_namesake
        }
    }
}

/// Whether the word at `at` is in the caption of a field that was not asked for.
fn names_other_field(message: &Message, at: usize) -> bool {
    let said = words::of_message(&message.text, at..at + 1);
    let others = || message.candidates().filter(|(index, _)| message.focus.asked != Some(*index));
    said.iter()
        .any(|word| !word.stem.is_empty() && others().any(|(_, slot)| word.likeness(&slot.caption) > Likeness::None))
}

/// What kinds of word an answer has. A word that a capital shows to be a name is of none but the last.
struct Wording {
    words: usize,
    /// "You", "annoying".
    has_talk: bool,
    /// A function word that joins no name.
    has_small: bool,
    has_everyday: bool,
    /// A name, a number, or a word that the language lacks.
    has_own: bool,
}

impl Wording {
    fn of(message: &Message, tokens: &Range<usize>, slot: &Slot) -> Self {
        let text = &message.text;
        let starts_word = |at: &usize| text.is_word(*at) && (*at == tokens.start || !text.is_attached(*at));
        let words: Vec<usize> = tokens.clone().filter(starts_word).collect();
        let plain = uncapitalised(text, &words);
        let is_wish = |at: usize| text.is_within(at, terms::WISH);
        let is_talk = |at: usize| {
            text.is_within(at, terms::TALK) || (is_wish(at) && !takes_anything(slot) && at + 1 < tokens.end)
        };
        // The は of "前はプロ", but not that of "はるか".
        let is_particle = |at: usize| {
            at > tokens.start
                && words::is_kana(text, at)
                && !words::is_kana(text, at - 1)
                && !words::is_kana(text, at + 1)
                && !text.is(at, terms::COMPANY_LINK)
        };
        let is_joint = |at: usize| {
            [terms::NAME_JOINT, term::AND, terms::ARTICLE].iter().any(|term| text.is(at, *term))
                || text.is_attached(at + 1)
                || (text.is_unspaced(at) && !is_particle(at))
        };
        Self {
            words: words.len(),
            has_talk: plain.iter().any(|at| is_talk(*at)),
            has_small: plain.iter().any(|at| text.is_small(*at) && (tokens.len() == 1 || !is_joint(*at))),
            has_everyday: plain.iter().any(|at| text.is_within(*at, term::COMMON) || is_wish(*at)),
            has_own: words.is_empty()
                || plain.len() < words.len()
                || plain.iter().any(|at| message.is_unknown(*at))
                || tokens.clone().any(|at| text.is_digits(at)),
        }
    }
}

/// Those of `words` that have no capital, or have one only as any word would in their place.
fn uncapitalised(text: &Text, words: &[usize]) -> Vec<usize> {
    let is_shouted = !text.has_lower_case() && text.source().trim().contains(' ');
    let is_title = words.len() > 1 && words.iter().all(|at| text.is_capital(*at) || text.is(*at, terms::NAME_JOINT));
    let is_forced = |at: usize| {
        text.pause(at) >= Pause::Sentence || text.has_setting(Setting::CapitalNouns) || text.is(at, terms::SPEAKER)
    };
    words
        .iter()
        .copied()
        .filter(|at| !text.is_capital(*at) || is_shouted || (is_forced(*at) && !is_title && !text.is_acronym(*at)))
        .collect()
}

fn by_words(message: &Message, tokens: &Range<usize>, slot: &Slot, source: Source) -> Likelihood {
    let (text, start, is_answer) = (&message.text, tokens.start, source == Source::Question);
    let (wording, is_open_text) = (Wording::of(message, tokens, slot), takes_anything(slot));
    let is_lower = !text.is_capital(start);
    // "My company is growing".
    let is_verb =
        is_lower && text.key(start).len() > 5 && ["ing", "ed"].iter().any(|ending| text.key(start).ends_with(ending));
    let is_chatter = is_lower
        && !text.is(start, terms::TOWN_PREFIX)
        && (text.is(start, term::COMMON) || text.is(start, terms::COMMAND));
    match () {
        () if is_answer && (is_option_elsewhere(message, tokens, slot) || repeats_caption(message, tokens, slot)) => {
            Unlikely
        }
        () if slot.takes_code && wording.has_small && !tokens.clone().any(|at| text.is_digits(at)) => Unlikely,
        () if is_answer && is_open_text && wording.has_talk && wording.words > 2 => {
            sure_if(slot.is_about(Topic::SUBJECT) && !text.is(start, terms::TALK))
        }
        () if wording.has_talk || (is_verb && !is_answer) => Unlikely,
        () if is_answer && slot.role <= Role::LastName && message.clause(start).mood == Mood::Inquiry => Unlikely,
        () if address::is_city(text.slice(tokens.clone())) || text.has(tokens.clone(), terms::LEGAL_FORM) => Sure,
        () if slot.role == Role::Job && text.has(tokens.clone(), terms::JOB) => Sure,
        // Will and May are names too.
        () if !wording.has_own && slot.role <= Role::LastName && wording.words == 1 && !is_lower => Doubtful,
        () if !wording.has_own && wording.has_small => Unlikely,
        () if !wording.has_own => sure_if(is_open_text && wording.words > 1),
        // "Please find a Thai restaurant" holds more than the answer.
        () if is_open_text => sure_if(
            !is_answer || wording.words < 5 || slot.is_about(Topic::SUBJECT) || !text.has(tokens.clone(), terms::WISH),
        ),
        () if wording.has_small => Unlikely,
        // Companies are called anything, and people and towns are not.
        () if is_answer && is_chatter && !matches!(slot.role, Role::Company | Role::Job) => Unlikely,
        () => sure_if(!wording.has_everyday || !is_answer || (slot.role == Role::Job && !is_chatter)),
    }
}

/// Whether the tokens are another field's option, such as "the Pro plan".
fn is_option_elsewhere(message: &Message, tokens: &Range<usize>, slot: &Slot) -> bool {
    let text = &message.text;
    let is_part = |at: usize| {
        message.option_at(at).is_some_and(|mention| !mention.is_partial)
            || text.is_small(at)
            || text.is(at, terms::TOPIC)
    };
    !slot.field.kind.has_options()
        && tokens.clone().all(is_part)
        && tokens.clone().any(|at| message.option_at(at).is_some())
}

/// No list holds every word. So where a whole name is wanted, an answer that ends in lower case must have a known name
/// in it, and a Japanese name has more than hiragana.
fn may_be_slang(message: &Message, tokens: &Range<usize>, slot: &Slot) -> bool {
    let text = &message.text;
    let wants_whole_name = slot.role == Role::FullName || slot.starts_whole_name(message.slots);
    let last_word = text.slice(tokens.clone()).rsplit(' ').next().unwrap_or_default();
    let is_lower = last_word.starts_with(char::is_lowercase) && !last_word.contains(char::is_uppercase);
    let is_known = |at: usize| {
        let word = text.raw(at);
        name::is_given_name(word)
            || message.is_in_address(at)
            || (tokens.len() > 1 && (name::is_family_name(word) || name::is_honorific(word)))
    };
    let is_doubtful = (is_lower && !tokens.clone().any(is_known)) || tokens.clone().all(|at| words::is_kana(text, at));
    let cue = if tokens.len() > 1 { terms::NAME_BEFORE } else { terms::SURE_NAME_BEFORE };
    wants_whole_name && is_doubtful && !text.follows(tokens.start, cue)
}

/// Some people give every word a capital, so capitals alone make no name of "Fair Enough" or "Thats Steep". Japanese
/// has none, and there a name does not end in hiragana as a verb or an adjective does.
fn may_be_exclamation(message: &Message, tokens: &Range<usize>, slot: &Slot) -> bool {
    let (text, written) = (&message.text, message.text.slice(tokens.clone()));
    if takes_anything(slot) && !slot.takes_code || tokens.clone().any(|at| text.is_digits(at)) {
        return false;
    }
    if text.is_unspaced(tokens.start) {
        return words::is_kana(text, tokens.end - 1) && !name::is_family_name(&Name::split(written, "").family);
    }
    let is_everyday = |at: &usize| {
        let is_joint =
            [terms::ARTICLE, terms::NAME_JOINT, terms::TOWN_PREFIX, term::AND].iter().any(|term| text.is(*at, *term));
        text.is_word(*at)
            && !message.is_unknown(*at)
            && !is_joint
            && !text.is_acronym(*at)
            && !text.is_attached(*at + 1)
            && !text.is_attached(*at)
    };
    let everyday: Vec<usize> = tokens.clone().filter(is_everyday).collect();
    let is_spoken = |at: &usize| text.is(*at, terms::TALK) || (*at == tokens.start && text.is_small(*at));
    let is_known = || {
        address::is_city(written)
            || [terms::LEGAL_FORM, terms::JOB].iter().any(|term| text.has(tokens.clone(), *term))
            || (slot.role <= Role::LastName
                && tokens.clone().any(|at| name::is_given_name(text.raw(at)) || name::is_family_name(text.raw(at))))
    };
    let is_odd = match slot.role {
        _ if slot.role <= Role::LastName || slot.takes_code => !everyday.is_empty(),
        // "Union City", "Quick Fit Tyres".
        _ => {
            everyday.iter().any(is_spoken)
                || (tokens.len() == 2 && everyday.iter().any(|at| !text.is(*at, terms::TOPIC)))
        }
    };
    tokens.len() > 1 && !text.follows(tokens.start, terms::LEAD_IN) && is_odd && !is_known()
}

/// "That's the destination" gives no destination.
fn repeats_caption(message: &Message, tokens: &Range<usize>, slot: &Slot) -> bool {
    let said = words::of_message(&message.text, tokens.clone());
    message.text.is(tokens.start, terms::ARTICLE)
        && !message.text.is_capital(tokens.end - 1)
        && only(&said).is_some_and(|word| word.likeness(&slot.caption) == Likeness::SameWord)
}
