//! The claim that some words make on the field that they are said for, by what that field asks for.

use std::ops::Range;

use linda_form::Kind;
use linda_form::choice::{self, Match};
use linda_text::fold::{digits, narrow};
use linda_text::name::is_given_name;
use linda_text::{Pause, Text, Value, address, spelled, term};

use super::bounds::{skip_lead_in, value_tokens, without_frame};
use super::likelihood::{Likelihood, likelihood};
use super::{Source, VERBATIM};
use crate::message::analysis::Message;
use crate::message::claim::{ASKED, Claim, LABELLED, PLAUSIBLE, Proposal, SURE, is_owner};
use crate::message::find::address::{address_parts, for_address, read as read_address, spelled_postcode};
use crate::message::find::name::{extent, introduction, with_capitals};
use crate::message::find::place::takes_proper_nouns;
use crate::message::label::Link;
use crate::message::options::country_code;
use crate::role::Role;
use crate::slot::Slot;
use crate::terms;

/// In digits.
const SHORTEST_PHONE: usize = 7;

pub fn for_slot(message: &Message, index: usize, tokens: Range<usize>, source: Source) -> Vec<Claim> {
    let Some(slot) = message.slot(index).filter(|_| !tokens.is_empty()) else { return Vec::new() };
    if slot.field.private {
        return secret(&message.text, tokens, source).into_iter().collect();
    }
    if slot.role == Role::Notes {
        return vec![note(&message.text, index, tokens, source)];
    }
    let start = skip_lead_in(message, tokens.start, source).min(tokens.end - 1);
    if slot.role < Role::Notes && !is_owner(message, start, index) {
        return Vec::new();
    }
    let value = without_frame(message, value_tokens(message, start..tokens.end, slot, source), slot, source);
    let (sure, written) = (full_evidence(message, &tokens, source), message.written(value.clone()));
    Answer { message, index, slot, source, value, written, limit: tokens.end, sure }.claims()
}

/// The first word is kept out of every field. Of an answer, only one that is all of it is taken for the secret.
fn secret(text: &Text, tokens: Range<usize>, source: Source) -> Option<Claim> {
    let end =
        (tokens.start + 1..tokens.end).find(|at| text.gap(*at).contains(char::is_whitespace)).unwrap_or(tokens.end);
    (source != Source::Question || end == text.len())
        .then(|| Claim::set_aside(tokens.start..end, Proposal::Secret, VERBATIM))
}

/// The tokens with the punctuation that ends them, and without their quotes.
fn note(text: &Text, index: usize, tokens: Range<usize>, source: Source) -> Claim {
    let bytes = text.bytes(tokens.clone());
    let note = text.source().get(bytes.start..bytes.end + text.gap(tokens.end).len()).unwrap_or_default();
    let note = note.trim_end().trim_end_matches([',', ';']);
    let note = if text.gap(tokens.start).ends_with(['"', '“']) { note.trim_end_matches(['"', '”']) } else { note };
    let evidence = if source == Source::Question { SURE } else { VERBATIM };
    Claim::new(tokens, index, Proposal::Text(note.to_owned()), evidence).explicit()
}

/// What the label or the question is worth, for words that look like the field's value.
fn full_evidence(message: &Message, tokens: &Range<usize>, source: Source) -> i32 {
    let is_lower = || !message.text.slice(tokens.clone()).contains(|c: char| c.is_uppercase() || c.is_numeric());
    match source {
        Source::Question => ASKED,
        // "Company acme" reads like "company policy", unless the whole message is in that style.
        Source::Label(Link::Bare) if message.labels.len() == 1 && is_lower() => PLAUSIBLE,
        Source::Label(_) => LABELLED,
    }
}

struct Answer<'a> {
    message: &'a Message<'a>,
    index: usize,
    slot: &'a Slot<'a>,
    source: Source,
    /// The value's tokens, as far as their punctuation and their words show.
    value: Range<usize>,
    written: String,
    /// An address or a code that is spelled aloud may run on to here.
    limit: usize,
    /// The evidence for a value that looks right.
    sure: i32,
}

impl Answer<'_> {
    fn claims(&self) -> Vec<Claim> {
        let (field, role) = (self.slot.field, self.slot.role);
        match role {
            _ if field.kind == Kind::File || field.range || role == Role::YesNo => Vec::new(),
            _ if field.kind.has_options() => self.option(),
            _ if self.takes_whole_name() => self.whole_name(),
            Role::Street => self.street(),
            Role::Postcode => self.postcode(),
            // The page is the judge of a short phone number.
            Role::Phone if digits(&self.written).len() >= 5 && !self.written.contains(char::is_alphabetic) => {
                self.claim(self.value.clone(), Proposal::Text(self.written.chars().map(narrow).collect()), self.sure)
            }
            Role::Phone if let Some(number) = self.spoken_phone() => {
                self.claim(self.value.clone(), Proposal::Text(number), 2 * self.sure)
            }
            // So many digits have been read as a phone number.
            Role::Number if self.value.len() == 1 && self.is_phone() && !self.message.has_role(Role::Phone) => {
                self.claim_written(self.sure)
            }
            // A text field may take "next spring" or "no limit".
            Role::Date | Role::Time | Role::Number if field.kind == Kind::Text && self.is_only_words() => {
                self.as_written(self.source == Source::Label(Link::Heading))
            }
            Role::Email
            | Role::Phone
            | Role::Url
            | Role::Birth
            | Role::Age
            | Role::Date
            | Role::Time
            | Role::Number => self.misfit(),
            _ => self.any_text(),
        }
    }

    fn claim(&self, tokens: Range<usize>, proposal: Proposal, evidence: i32) -> Vec<Claim> {
        vec![Claim::new(tokens, self.index, proposal, evidence).explicit()]
    }

    fn claim_written(&self, evidence: i32) -> Vec<Claim> {
        self.claim(self.value.clone(), Proposal::Text(self.written.clone()), evidence)
    }

    /// `None` if the words look like no value.
    fn evidence(&self) -> Option<i32> {
        match likelihood(self.message, &self.value, self.slot, self.source) {
            Likelihood::Sure => Some(self.sure),
            Likelihood::Doubtful => Some(PLAUSIBLE),
            Likelihood::Unlikely => None,
        }
    }

    /// The words, if they look like a value. Unless `may_be_sure`, the visitor is asked first.
    fn as_written(&self, may_be_sure: bool) -> Vec<Claim> {
        self.evidence()
            .map_or_else(Vec::new, |evidence| self.claim_written(if may_be_sure { evidence } else { PLAUSIBLE }))
    }

    fn is_phone(&self) -> bool {
        self.message
            .span_at(self.value.start)
            .is_some_and(|span| span.tokens == self.value && matches!(span.value, Value::Phone(_)))
    }

    /// "Oh two oh seven nine four six".
    fn spoken_phone(&self) -> Option<String> {
        let (text, value) = (&self.message.text, &self.value);
        // The first "oh" has been taken for a filler.
        let start = text
            .find_before(value.start, term::LETTER_O)
            .filter(|_| text.runs_on(value.start))
            .map_or(value.start, |oh| oh.start);
        let number = spelled(text, start..value.end)?.replace('O', "0");
        (number.len() >= SHORTEST_PHONE && digits(&number) == number).then_some(number)
    }

    fn is_only_words(&self) -> bool {
        !self.value.clone().any(|at| self.message.span_at(at).is_some() || self.message.text.is_digits(at))
    }

    /// "My email is wrong" and "the phone is ringing" give no value to complain of.
    fn misfit(&self) -> Vec<Claim> {
        let (message, start) = (self.message, self.value.start);
        let is_value =
            self.slot.role.is_specific() && message.is_unknown(start) && !message.text.key(start).ends_with("ing");
        match self.source {
            Source::Label(link) if link == Link::Heading || (link == Link::Verb && is_value) => {
                self.claim(self.value.clone(), Proposal::Misfit, SURE)
            }
            _ => Vec::new(),
        }
    }

    /// An option by another name, or one that the list lacks. `choice` finds those that are said as the list has them.
    fn option(&self) -> Vec<Claim> {
        let Self { message, slot, value, written, .. } = self;
        let is_known = choice::find(slot.field.choices(), written) != Match::None;
        // "The US".
        let names = [written.as_str(), message.text.slice(message.text.skip(value.start, terms::ARTICLE)..value.end)];
        let country = names.into_iter().find(|name| country_code(name, message.scene.languages).is_some());
        match self.evidence() {
            _ if let Some(name) = country.filter(|_| slot.role == Role::Country) => {
                self.claim(value.clone(), Proposal::Text(name.to_owned()), self.sure + 1)
            }
            _ if message.option_at(value.start).is_some() || message.span_at(value.start).is_some() => Vec::new(),
            evidence if is_known && (evidence.is_some() || value.len() == 1) => self.claim_written(self.sure + 1),
            // The receipt of a miss lists what a searchable list holds.
            Some(evidence) if slot.field.options_partial => self.claim_written(evidence),
            Some(_) => {
                let claim = Claim::new(value.clone(), self.index, Proposal::Unlisted(written.clone()), PLAUSIBLE);
                vec![claim.explicit().preferred(-SURE)]
            }
            None => self.misfit(),
        }
    }

    fn takes_whole_name(&self) -> bool {
        let is_corrected = self.message.is_correction && self.value.len() > 1;
        match self.slot.role {
            Role::FirstName => {
                self.source == Source::Question && (self.slot.starts_whole_name(self.message.slots) || is_corrected)
            }
            role => role == Role::FullName,
        }
    }

    fn whole_name(&self) -> Vec<Claim> {
        let (message, text, start) = (self.message, &self.message.text, self.value.start);
        let name = extent(message, start, true);
        // "Doe, Jane" has the family name first, unless Jane is something else.
        if name.len() == 1
            && text.len() == name.end + 1
            && text.gap(name.end).contains(',')
            && message.is_unknown(name.end)
        {
            let turned = format!("{} {}", text.raw(name.end), text.raw(start));
            return self.claim(start..text.len(), Proposal::Text(turned), PLAUSIBLE);
        }
        // "Ana de Acme", but not "Depende de los precios".
        let is_linked = text.find(name.end, terms::COMPANY_LINK).is_some_and(|link| {
            (name.len() > 1 && !text.is_unspaced(start)) || is_given_name(text.raw(start)) || text.is_capital(link.end)
        });
        let is_all = name.end >= self.value.end
            || is_linked
            || [terms::CONJUNCTION, terms::NAME_AFTER].iter().any(|term| text.is(name.end, *term));
        if !is_all || likelihood(message, &name, self.slot, self.source) != Likelihood::Sure {
            return self.as_written(false);
        }
        // The open question adds its own evidence.
        introduction(message, name, if message.focus.asked == Some(self.index) { 1 } else { self.sure })
    }

    fn street(&self) -> Vec<Claim> {
        let Self { message, value, .. } = self;
        let text = &message.text;
        let found = read_address(message, value.start, true)
            .filter(|(address, all)| !address.line1.is_empty() && all.end <= self.limit);
        if let Some((address, all)) = found.filter(|_| !text.has(value.clone(), terms::TALK)) {
            let parts = address_parts(message, &address, &all, self.index);
            return [for_address(message, &address, &all), self.claim(all, parts, 2 * LABELLED)].concat();
        }
        // A street with no number is known only by its kind.
        let is_street = address::is_street(&format!("1 {}", self.written), false)
            || (text.is_unspaced(value.start) && value.len() > 4)
            || (text.is_capital(value.end - 1) && value.clone().any(|at| text.is_digits(at)));
        self.as_written(is_street || self.source != Source::Question)
    }

    fn postcode(&self) -> Vec<Claim> {
        let Self { message, value, .. } = self;
        let (text, start) = (&message.text, value.start);
        let sentence = start..(start + 1..self.limit).find(|at| text.pause(*at) > Pause::Comma).unwrap_or(self.limit);
        let is_quantity = message.span_at(start).is_some_and(
            |span| matches!(&span.value, Value::Number(number) if number.currency.is_some() || number.unit.is_some()),
        );
        let typed = address::postcode_end(text, start).filter(|_| !is_quantity).map(|end| start..end);
        let mut stretches = [sentence, value.clone()].into_iter().chain(typed);
        if let Some((code, tokens)) =
            stretches.find_map(|tokens| Some((spelled_postcode(message, tokens.clone())?, tokens)))
        {
            return self.claim(tokens, Proposal::Text(code), self.sure + 2);
        }
        // It may have the shape of a country that is not known here.
        let is_code = value.len() <= 4
            && value.clone().any(|at| text.is_digits(at))
            && value.clone().all(|at| text.key(at).len() <= 3 || text.is_digits(at));
        match self.source {
            _ if !is_code => self.misfit(),
            Source::Question => self.claim_written(PLAUSIBLE),
            Source::Label(_) => self.claim_written(self.sure),
        }
    }

    fn any_text(&self) -> Vec<Claim> {
        let Self { message, slot, value, .. } = self;
        let Some(evidence) = self.evidence() else { return self.misfit() };
        let is_proper =
            slot.role <= Role::LastName || matches!(slot.role, Role::Company | Role::City) || takes_proper_nouns(slot);
        let written = if is_proper { with_capitals(message, value.clone()) } else { self.written.clone() };
        // A whole answer beats the options and names that are only parts of it: "Pro Plumbing".
        let is_whole = self.source == Source::Question
            && evidence >= SURE
            && value.len() > 1
            && value.clone().all(|at| message.is_plain(at))
            && !message.text.has(value.clone(), terms::PLACE);
        let claim = Claim::new(value.clone(), self.index, Proposal::Text(written), evidence);
        vec![claim.explicit().preferred(if is_whole { 3 } else { 0 })]
    }
}
