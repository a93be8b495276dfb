//! Options that a message mentions: "the Pro plan, billed yearly", "no breakfast", "the second one".

use std::ops::Range;

use linda_text::fold::{distance, squash};
use linda_text::{Match, Number, Setting, Text, Value, term};

use crate::message::analysis::Message;
use crate::message::claim::{ASKED, Claim, PLAUSIBLE, Proposal, SURE, support};
use crate::message::options::Mention;
use crate::role::Role;
use crate::slot::Slot;
use crate::terms;
use crate::words::{self, Likeness, Topic, Word};

/// An option that so many lists have says nothing about which is meant.
const MOST_LISTS: usize = 32;
const MOST_MENTIONS: usize = 120;
const SHORTEST_TYPO: usize = 5;
const SHORTEST_ROOT: usize = 6;

pub fn claims(message: &Message) -> Vec<Claim> {
    let mut claims = Vec::new();
    for mention in message.options.iter().take(MOST_MENTIONS) {
        let clause = &message.clause(mention.tokens.start).tokens;
        let mut around = words::of_message(&message.text, clause.start..mention.tokens.start);
        around.extend(words::of_message(&message.text, mention.tokens.end..clause.end));
        around.retain(|word| !word.stem.is_empty());
        let is_wanted = !message.is_rejected(&mention.tokens);
        let is_in_focus = |index: usize| {
            mention.options.len() <= MOST_LISTS
                || message.focus.asked == Some(index)
                || message.label_at(mention.tokens.start).is_some()
        };
        for (index, option) in mention.options.iter().filter(|(index, _)| is_in_focus(*index)) {
            let Some(slot) = message.slot(*index).filter(|slot| is_wanted || slot.field.kind.is_multiple()) else {
                continue;
            };
            let Some(evidence) = evidence(message, mention, slot, &around) else { continue };
            let claim =
                Claim::new(mention.tokens.clone(), *index, Proposal::Option(option.label.clone(), is_wanted), evidence);
            // In "Frau Petra Schulz" the title is a part of the name, which fills it too.
            let leads_name = slot.role == Role::Honorific
                && message.text.runs_on(mention.tokens.end)
                && message.is_unknown(mention.tokens.end);
            let preference = if leads_name { -2 * SURE } else { direction(message, mention, slot) };
            claims.push(claim.in_conversation(message, true).preferred(preference));
        }
    }
    claims.extend(by_position(message));
    claims.extend(typos(message));
    claims
}

/// `None` where the words cannot be meant as the option at all. `around` are the other words of their clause.
fn evidence(message: &Message, mention: &Mention, slot: &Slot, around: &[Word]) -> Option<i32> {
    let (text, tokens, at) = (&message.text, &mention.tokens, mention.tokens.start);
    let cue = support(around, slot);
    let is_beside_cue = follows_own_preposition(text, at, slot)
        || around
            .iter()
            .any(|word| (word.at + 1 == at || word.at == tokens.end) && slot.likeness(word) >= Likeness::SameTopic);
    // "A business trip".
    let is_in_phrase = text.skip(at, terms::TOPIC) > tokens.end && cue == 0;
    if is_in_phrase
        || (is_in_idiom(text, tokens) && !is_beside_cue)
        || is_in_name(message, tokens, slot, around)
        || (is_short_word(text, tokens) && !is_set_off(message, mention, is_beside_cue))
    {
        return None;
    }
    // "I'm Maria" may be the visitor, and not the stylist.
    if has_telling_capital(text, at) && message.is_unknown(at) && text.follows(at, terms::NAME_BEFORE) && cue == 0 {
        return Some(PLAUSIBLE);
    }
    let clause = message.clause(at).tokens.clone();
    let is_everyday = is_everyday(message, tokens, slot);
    let is_alone = message.stands_alone(tokens);
    let is_chosen = text.has(clause.clone(), terms::WISH) || message.is_correction || slot.field.kind.is_multiple();
    // A country that is only mentioned is seldom where the visitor lives.
    let needs_cue = matches!(slot.role, Role::Country | Role::State) || (is_everyday && !is_beside_cue);
    match () {
        () if !is_chosen && !message.has_purpose && describes_other_noun(message, tokens) => Some(PLAUSIBLE - ASKED),
        () if !is_chosen && is_commented_on(message, tokens) => Some(PLAUSIBLE - ASKED),
        () if mention.is_partial && is_beside_cue => Some(cue),
        () if mention.is_partial
            && is_wished(text, at)
            && message.is_unknown(at)
            && !message.is_unknown(tokens.end) =>
        {
            Some(SURE + cue)
        }
        () if mention.is_partial && is_everyday => is_alone.then_some(0),
        () if mention.is_partial => Some(if is_alone { PLAUSIBLE } else { 0 }),
        () if is_alone && is_everyday && !is_short_word(text, tokens) && text.has(clause, terms::TALK) => Some(cue),
        () if is_alone && !is_short_word(text, tokens) => Some(SURE + 2 + cue),
        () if needs_cue && is_chosen => Some(if cue >= SURE { cue } else { 0 }),
        // As the answer, an everyday word in a sentence is asked about.
        () if needs_cue => Some(if is_everyday { PLAUSIBLE - ASKED } else { 0 }),
        () if is_chosen || tokens.len() > 1 => Some(SURE + 1 + cue),
        () if message.has_purpose || (text.len() <= 3 && !text.gap(text.len()).contains('?')) => Some(SURE + cue),
        () => Some(cue),
    }
}

/// "From my savings", for "From account".
fn follows_own_preposition(text: &Text, at: usize, slot: &Slot) -> bool {
    let lead = text.find_before(at, terms::POSSESSIVE).map_or(at, |word| word.start);
    text.follows(lead, terms::PLACE_FROM) && slot.is_about(Topic::FROM)
}

/// The "first" of "first time". "Every Monday" is no date, and still names its day.
fn is_in_idiom(text: &Text, tokens: &Range<usize>) -> bool {
    let holds = |idiom: &Match| {
        // "The small one" and "for business class" do choose.
        let is_choice = text.is(idiom.end - 1, term::ONE) || text.find_next(idiom.end, term::COUNTED).is_some();
        idiom.end >= tokens.end && idiom.end - idiom.start > tokens.len() && !is_choice
    };
    let mut idioms = (tokens.start.saturating_sub(3)..=tokens.start).filter_map(|at| text.find(at, term::IDIOM));
    idioms.any(|idiom| holds(&idiom)) && !text.is(tokens.start, term::WEEKDAY) && !is_wished(text, tokens.start)
}

/// "My debit card is blocked".
fn is_commented_on(message: &Message, tokens: &Range<usize>) -> bool {
    let (text, end) = (&message.text, message.clause(tokens.start).tokens.end);
    let comment = text.find_next(tokens.end, terms::IS).map_or(0..0, |verb| verb.end..end);
    text.follows(tokens.start, terms::POSSESSIVE)
        && message.is_unknown(comment.start)
        && !comment.is_empty()
        && !text.has(comment, terms::FITTING)
}

/// "The standard procedure", "un día normal": the word describes something that the form has no word for.
fn describes_other_noun(message: &Message, tokens: &Range<usize>) -> bool {
    let text = &message.text;
    let is_noun = |at: usize| {
        let mut said = words::of_message(text, at..at + 1).into_iter();
        said.any(|word| !word.has_topic() && message.slots.iter().all(|slot| slot.likeness(&word) == Likeness::None))
            && message.is_plain(at)
            && message.option_at(at).is_none()
            && !has_telling_capital(text, at)
            && ![terms::PLACE, terms::FILLER, terms::FILLER_AFTER, terms::FITTING].iter().any(|term| text.is(at, *term))
    };
    let leads = text.follows(tokens.start, terms::ARTICLE) && text.runs_on(tokens.end) && is_noun(tokens.end);
    let trails = text.has_setting(Setting::AdjectivesLast)
        && text.runs_on(tokens.start)
        && text.follows(tokens.start - 1, terms::ARTICLE)
        && is_noun(tokens.start - 1);
    // An answer of no more than these words is no remark.
    tokens.len() == 1 && (leads || trails) && message.clause(tokens.start).tokens.len() > 3
}

/// "A", "No", "M".
fn is_short_word(text: &Text, tokens: &Range<usize>) -> bool {
    let key = text.key(tokens.start);
    // With no apostrophe, "wed" is a day.
    let is_day = text.is(tokens.start, term::WEEKDAY_SHORT) && text.raw(tokens.start).len() == key.len();
    tokens.len() == 1 && !is_day && (text.is_small(tokens.start) || (key.len() < 3 && !key.starts_with('x')))
}

/// A short word is an option only by itself, beside its field's name, with a capital, or where it is plainly chosen.
fn is_set_off(message: &Message, mention: &Mention, is_beside_cue: bool) -> bool {
    let (text, tokens, at) = (&message.text, &mention.tokens, mention.tokens.start);
    let is_only_word = text.len() == 1 || message.label_at(at).is_some_and(|label| label.value == *tokens);
    let has_capital = text.is_capital(at) && text.runs_on(at) && text.key(at) != "i";
    // Portuguese "pro" is also "for the".
    let is_compared = || {
        message
            .options
            .iter()
            .take(MOST_MENTIONS)
            .any(|other| other.tokens != *tokens && other.shared_lists(mention).next().is_some())
    };
    is_only_word
        || (text.key(at).len() > 2
            && ((is_wished(text, at) && !text.runs_on(tokens.end)) || (message.is_correction && is_compared())))
        || (is_beside_cue && !text.is_small(at))
        || (has_capital && (is_beside_cue || message.stands_alone(tokens)))
}

fn has_telling_capital(text: &Text, at: usize) -> bool {
    text.is_capital(at) && !text.has_setting(Setting::CapitalNouns)
}

/// The "Park" of "Menlo Park" and the "Pro" of "Pro Plumbing" are parts of names.
fn is_in_name(message: &Message, tokens: &Range<usize>, slot: &Slot, around: &[Word]) -> bool {
    let (text, at) = (&message.text, tokens.start);
    let is_name = |other: usize| {
        text.is_capital(other)
            && message.is_unknown(other)
            && message.option_at(other).is_none()
            && !text.is(other, terms::TOPIC)
            && around.iter().all(|word| word.at != other || slot.likeness(word) == Likeness::None)
    };
    let follows_name = text.runs_on(at) && text.runs_on(at - 1) && is_name(at - 1);
    has_telling_capital(text, at) && (follows_name || (text.runs_on(tokens.end) && is_name(tokens.end)))
}

/// "I'd like a double".
fn is_wished(text: &Text, at: usize) -> bool {
    text.follows(text.find_before(at, terms::ARTICLE).map_or(at, |article| article.start), terms::WISH)
}

/// Whether the option is one everyday word, and nothing shows that it is more here: no capital, wish or list.
fn is_everyday(message: &Message, tokens: &Range<usize>, slot: &Slot) -> bool {
    let (text, at) = (&message.text, tokens.start);
    let is_own = |other: &&Mention| {
        other.options.iter().any(|(index, _)| message.slot(*index).is_some_and(|own| own.name() == slot.name()))
    };
    let is_in_list =
        || text.is(at, terms::OPTION) || message.options.iter().take(MOST_MENTIONS).filter(is_own).count() > 1;
    let stands_out = || {
        (has_telling_capital(text, at) && text.runs_on(at))
            || is_wished(text, at)
            || (text.is(at, terms::OPTION) && text.has(message.clause(at).tokens.clone(), terms::WISH))
            || (text.is(at, terms::TRAIT) && text.follows(at, terms::LEAD_IN))
            || (slot.field.kind.is_multiple() && is_in_list())
    };
    tokens.len() == 1 && text.is(at, term::COMMON) && !stands_out()
}

/// Of two lists with the same options, "to savings" is for the one that says "to", and plain "savings" for the other.
fn direction(message: &Message, mention: &Mention, slot: &Slot) -> i32 {
    let text = &message.text;
    let before = words::of_message(text, mention.tokens.start.saturating_sub(3)..mention.tokens.start);
    let preposition = before.iter().rfind(|word| word.has(Topic::TO) || word.has(Topic::FROM));
    // The "to" of "to check my savings" belongs to the verb.
    let is_to = preposition.is_some_and(|word| word.has(Topic::TO) && !text.is(word.at + 1, term::COMMON));
    match (is_to, slot.is_about(Topic::TO)) {
        (true, true) => 6,
        (false, true) => -2,
        _ => 0,
    }
}

/// "The second one", as the answer.
fn by_position(message: &Message) -> Option<Claim> {
    let (index, slot) = message.focus.asked.zip(message.asked())?;
    let text = &message.text;
    let at = text.skip(text.skip(0, terms::FILLER), terms::ARTICLE);
    let position = match (text.find(at, term::ORDINAL), message.span_at(at).map(|span| &span.value)) {
        (Some(ordinal), _) => ordinal.value().unsigned_abs(),
        (_, Some(Value::Number(number @ Number { is_ordinal: true, .. }))) => number.whole()?,
        _ if text.find(at, term::RELATIVE).is_some_and(|last| last.value() < 0) => slot.options().count() as u32,
        _ => return None,
    };
    let is_all = (at + 1..text.len()).all(|at| {
        text.is_small(at) || text.is(at, terms::FILLER) || text.is(at, terms::GENERIC) || text.is_attached(at)
    });
    let option = slot.options().nth((position as usize).checked_sub(1)?).filter(|_| is_all)?;
    Some(Claim::new(0..text.len(), index, Proposal::Option(option.label.clone(), true), ASKED).explicit())
}

/// A word that is one slip away from an option. It is taken as the answer, and anywhere else it is asked about.
fn typos(message: &Message) -> Vec<Claim> {
    let text = &message.text;
    let is_odd = |at: &usize| {
        text.key(*at).len() >= SHORTEST_TYPO
            && text.key(*at).is_ascii()
            && message.is_unknown(*at)
            && message.option_at(*at).is_none()
            && !text.is(*at, terms::TOPIC)
    };
    let mut claims = Vec::new();
    let odd: Vec<usize> = (0..text.len()).filter(is_odd).take(5).collect();
    if odd.is_empty() || text.len() > 24 {
        return claims;
    }
    for (index, slot) in message.candidates().filter(|(_, slot)| slot.role != Role::YesNo) {
        let is_meant = |at: usize| {
            message.focus.asked == Some(index) || message.label_at(at).is_some_and(|label| label.slots.contains(&index))
        };
        for option in slot.options() {
            let key = squash(option.label.split(['(', '–', ':']).next().unwrap_or_default());
            // Two words may be one option, with the slip in either.
            for tokens in odd
                .iter()
                .flat_map(|at| [*at..at + 1, *at..at + 2, at.saturating_sub(1)..at + 1])
                .filter(|tokens| tokens.end <= text.len())
            {
                let said: String = tokens.clone().map(|at| text.key(at)).collect();
                let most = if is_meant(tokens.start) && key.len() > 6 { 2 } else { 1 };
                let is_near = said.len().abs_diff(key.len()) <= most && said.get(..1) == key.get(..1);
                let slips = if is_near { distance(&said, &key) } else { usize::MAX };
                // "Dermatologist" for "Dermatology".
                let root = said.bytes().zip(key.bytes()).take_while(|(a, b)| a == b).count();
                let is_derived = tokens.len() == 1 && root >= SHORTEST_ROOT && root + 3 >= key.len();
                if (slips <= most || is_derived)
                    && (is_meant(tokens.start) || !text.is_capital(tokens.start) || text.len() == 1)
                    && !message.is_rejected(&tokens)
                {
                    let is_sure = slips == 1 && is_meant(tokens.start);
                    let claim = Claim::new(tokens, index, Proposal::Option(option.label.clone(), true), PLAUSIBLE);
                    claims.push(if is_sure { claim.in_conversation(message, true) } else { claim });
                }
            }
        }
    }
    claims
}
