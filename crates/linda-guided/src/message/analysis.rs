//! A message with all that is known of it before any value is given to a field.

use std::ops::Range;

use linda_form::date::Format;
use linda_text::date::MDY;
use linda_text::{Context, Pause, Setting, Span, Text, TokenKind, Value, address, spans, term};

use super::clause::{Clause, Mood, clauses};
use super::correction::shifted_context;
use super::label::{Label, Link, labels};
use super::options::{Mention, mentions};
use super::{Focus, proper_noun};
use crate::Scene;
use crate::guide::View;
use crate::role::Role;
use crate::slot::Slot;
use crate::terms;
use crate::words::{self, Likeness, Word};

pub struct Message<'a> {
    pub text: Text<'a>,
    pub context: Context,
    pub spans: Vec<Span>,
    pub options: Vec<Mention<'a>>,
    /// There is at least one.
    pub clauses: Vec<Clause>,
    pub labels: Vec<Label>,
    pub slots: &'a [Slot<'a>],
    pub scene: &'a Scene<'a>,
    pub focus: Focus,
    /// It replaces something that was said before.
    pub is_correction: bool,
    /// The slot whose text it turns down, and the tokens that do so: "not Jane".
    pub replaced: Option<(usize, Range<usize>)>,
    /// Where each value starts that it takes back, and where the one starts that it gives instead.
    pub retractions: Vec<(usize, usize)>,
    /// Something in it shows that it is about the form: a wish, or a word of a caption.
    pub has_purpose: bool,
    /// The first few email addresses and links, in lower case.
    addresses: Vec<String>,
    email: String,
}

impl<'a> Message<'a> {
    pub fn new(text: Text<'a>, focus: Focus, view: &View<'a>) -> Self {
        let mut message = Self::unlabelled(text, focus, view);
        message.labels = labels(&message);
        message
    }

    /// A message that is all the value of one slot.
    pub fn labelled(text: Text<'a>, index: usize, view: &View<'a>) -> Self {
        let mut message = Self::unlabelled(text, Focus { asked: Some(index), ..Focus::default() }, view);
        let (value, slot) = (0..message.text.len(), view.slots.get(index));
        message.clauses = vec![Clause { tokens: value.clone(), mood: Mood::Statement, party: None }];
        let role = slot
            .map_or(Role::Other, |slot| if slot.starts_whole_name(view.slots) { Role::FullName } else { slot.role });
        message.labels = vec![Label { tokens: 0..0, value, role, slots: vec![index], link: Link::Heading }];
        message
    }

    fn unlabelled(text: Text<'a>, focus: Focus, &View { slots, scene }: &View<'a>) -> Self {
        // Browsers everywhere are left at American English, so that locale settles nothing.
        let order = Format::of_language(scene.locale).and_then(|format| format.order()).filter(|order| *order != MDY);
        let context = Context { now: scene.now, order, ..Context::on(scene.today) };
        let shifted = shifted_context(&text, &focus, slots, context);
        let context = shifted.unwrap_or(context);
        let spans = spans(&text, &context);
        let is_address = |at: &usize| matches!(text.kind(*at), Some(TokenKind::Email | TokenKind::Url));
        let addresses = spans.iter().map(|span| span.tokens.start).filter(is_address).take(8);
        let email =
            spans.iter().find_map(|span| if let Value::Email(email) = &span.value { Some(email) } else { None });
        let mut message = Self {
            addresses: addresses.map(|at| text.key(at).to_lowercase()).collect(),
            email: email.cloned().unwrap_or_default(),
            options: mentions(&text, slots, scene.languages),
            clauses: clauses(&text, &spans),
            labels: Vec::new(),
            replaced: None,
            retractions: Vec::new(),
            is_correction: shifted.is_some() || text.has(0..text.len(), terms::CORRECTION),
            has_purpose: text.has(0..text.len(), terms::WISH),
            text,
            context,
            spans,
            slots,
            scene,
            focus,
        };
        message.has_purpose |= message.is_about_form();
        message.find_corrections();
        message
    }

    /// Whether it has a word of a caption, an inquiry, a place after its preposition, or an option beside another value.
    fn is_about_form(&self) -> bool {
        let text = &self.text;
        let is_in_caption = |word: &Word| {
            !word.stem.is_empty()
                && self.is_plain(word.at)
                && self.slots.iter().any(|slot| slot.likeness(word) > Likeness::None)
        };
        let is_place = |at: usize| {
            if text.is_unspaced(at) {
                return self.is_unknown(at - 1)
                    && text.find(at, terms::PLACE).is_some_and(|cue| cue.is(terms::PLACE_TO));
            }
            text.follows(at, terms::PLACE)
                && self.is_unknown(at)
                && (text.is_capital(at) || address::is_city(text.raw(at)))
        };
        let is_rare = |mention: &Mention| !mention.is_partial && self.is_unknown(mention.tokens.start);
        words::of_message(text, 0..text.len()).iter().any(is_in_caption)
            || self.clauses.iter().any(|clause| clause.mood == Mood::Inquiry)
            || (1..text.len()).any(is_place)
            || (!self.spans.is_empty() && self.options.iter().any(is_rare))
    }

    pub fn slot(&self, index: usize) -> Option<&'a Slot<'a>> {
        self.slots.get(index)
    }

    pub fn asked(&self) -> Option<&'a Slot<'a>> {
        self.slot(self.focus.asked?)
    }

    /// The slots that a single value may go to, with their numbers.
    pub fn candidates(&self) -> impl Iterator<Item = (usize, &'a Slot<'a>)> + use<'a> {
        self.slots
            .iter()
            .enumerate()
            .filter(|(_, slot)| slot.twin_of.is_none() && !slot.field.private && !slot.field.range)
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = (usize, &'a Slot<'a>)> + use<'a> {
        self.candidates().filter(move |(_, slot)| slot.role == role)
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.with_role(role).next().is_some()
    }

    pub fn clause(&self, at: usize) -> &Clause {
        static NONE: Clause = Clause { tokens: 0..0, mood: Mood::Statement, party: None };
        let index = self.clauses.partition_point(|clause| clause.tokens.end <= at);
        self.clauses.get(index).or(self.clauses.last()).unwrap_or(&NONE)
    }

    pub fn span_at(&self, at: usize) -> Option<&Span> {
        self.span_after(at).filter(|span| span.tokens.start <= at)
    }

    /// The first span that holds the token, or comes after it.
    pub fn span_after(&self, at: usize) -> Option<&Span> {
        self.spans.get(self.spans.partition_point(|span| span.tokens.end <= at))
    }

    pub fn option_at(&self, at: usize) -> Option<&Mention<'a>> {
        let index = self.options.partition_point(|mention| mention.tokens.end <= at);
        self.options.get(index).filter(|mention| mention.tokens.start <= at)
    }

    /// Whether the tokens are an option's label and no more.
    pub fn is_option(&self, tokens: &Range<usize>) -> bool {
        self.option_at(tokens.start).is_some_and(|mention| mention.tokens.end >= tokens.end && !mention.is_partial)
    }

    /// The label whose value holds the token.
    pub fn label_at(&self, at: usize) -> Option<&Label> {
        self.labels.iter().find(|label| label.value.contains(&at))
    }

    /// Whether the token is there, and is no part of an email address, a date or the like. A number is plain.
    pub fn is_plain(&self, at: usize) -> bool {
        at < self.text.len() && self.span_at(at).is_none_or(|span| matches!(span.value, Value::Number(_)))
    }

    /// Whether it is a word that the language does not have, as most names are.
    pub fn is_unknown(&self, at: usize) -> bool {
        let everyday = [term::SMALL, term::COMMON, terms::TALK, terms::WISH, terms::FILLER, terms::CORRECTION];
        self.text.is_word(at)
            && self.span_at(at).is_none()
            && !everyday.iter().any(|term| self.text.is_within(at, *term))
    }

    /// Whether it reads as conversation.
    pub fn is_talk(&self) -> bool {
        let text = &self.text;
        self.clauses.iter().any(|clause| clause.mood != Mood::Statement || clause.party.is_some())
            || text.has(0..text.len(), terms::TALK)
    }

    pub fn sentence_end(&self, at: usize) -> usize {
        let ends = |next: &usize| {
            self.text.pause(*next) >= Pause::Sentence
                && self.span_at(*next).is_none_or(|span| span.tokens.start == *next)
        };
        (at + 1..self.text.len()).find(ends).unwrap_or(self.text.len())
    }

    /// Whether the clause that holds the tokens has nothing else in it but values and function words.
    pub fn stands_alone(&self, tokens: &Range<usize>) -> bool {
        let text = &self.text;
        self.clause(tokens.start).tokens.clone().all(|at| {
            let is_idle = [terms::FILLER, terms::FILLER_AFTER, terms::CORRECTION, terms::LEAD_IN, terms::NEGATION]
                .iter()
                .any(|term| text.is_within(at, *term));
            let is_value = tokens.contains(&at) || self.span_at(at).is_some() || self.option_at(at).is_some();
            is_value || is_idle || !text.is_word(at) || text.is_within(at, term::SMALL)
        })
    }

    /// The words that say what the value at `tokens` is: those of its clause since the last value for which `is_like`
    /// holds. A function word counts only right beside it.
    pub fn cues(&self, tokens: &Range<usize>, is_like: &dyn Fn(&Value) -> bool) -> Vec<Word> {
        let (text, clause) = (&self.text, &self.clause(tokens.start).tokens);
        let is_other = |at: &usize| self.span_at(*at).is_some_and(|span| is_like(&span.value));
        let start = (clause.start..tokens.start).rev().find(is_other).map_or(clause.start, |other| other + 1);
        let next = (tokens.end..clause.end).find(is_other);
        let mut cues = words::of_message(text, start..tokens.start);
        let beside = text.find_before(tokens.start, terms::ARTICLE).map_or(tokens.start, |article| article.start);
        let is_last = text.has_setting(Setting::CuesLast);
        cues.retain(|word| {
            self.is_plain(word.at)
                && (!word.stem.is_empty() || (!is_last && (word.at + 1 >= beside || !text.is_small(word.at))))
        });
        // "The 9th for check-out", "p@acme.io (work)". Words before another such value are that one's.
        let is_aside = text.gap(tokens.end).contains('(');
        if is_last || is_aside || (next.is_none() && !cues.iter().any(Word::has_topic)) {
            let end = if is_aside { tokens.end + 1 } else { next.unwrap_or(clause.end).min(tokens.end + 5) };
            let after = words::of_message(text, tokens.end..end).into_iter();
            cues.extend(after.filter(|word| {
                self.is_plain(word.at) && (!word.stem.is_empty() || (is_last && word.at == tokens.end))
            }));
        }
        cues
    }

    /// The run of capitalised words at `start`, as a company or a town is written. With `any_case`, of unknown ones.
    pub fn proper_noun(&self, start: usize, any_case: bool) -> Range<usize> {
        proper_noun::starting_at(self, start, any_case)
    }

    /// The proper noun that ends at `end`, for a language whose cues follow.
    pub fn proper_noun_before(&self, end: usize, any_case: bool) -> Range<usize> {
        proper_noun::ending_at(self, end, any_case)
    }

    /// Whether an email address or a link in the text holds the token, which shows that it is a name.
    pub fn is_in_address(&self, at: usize) -> bool {
        let key = self.text.key(at);
        key.len() > 2
            && !matches!(key, "com" | "www" | "mail" | "info")
            && self.addresses.iter().any(|address| address.contains(key))
    }

    /// Whether the token is the name in an email address's host, and no part of what stands before the `@`.
    pub fn is_email_host(&self, at: usize) -> bool {
        let (user, host) = self.email().split_once('@').unwrap_or_default();
        let key = self.text.key(at);
        self.is_unknown(at)
            && host.split('.').next().is_some_and(|name| name.eq_ignore_ascii_case(key))
            && !user.to_lowercase().contains(key)
    }

    /// The first email address, or nothing.
    pub fn email(&self) -> &str {
        &self.email
    }

    /// The tokens as written, with the dot of a closing "Inc." and any quotes or brackets that they open.
    pub fn written(&self, tokens: Range<usize>) -> String {
        let text = &self.text;
        let is_short = text.is(tokens.end.wrapping_sub(1), terms::LEGAL_FORM)
            && text.key(tokens.end - 1).len() <= 4
            && text.key(tokens.end - 1) != "gmbh"
            && !text.raw(tokens.end - 1).chars().all(char::is_uppercase);
        // "B.V."
        let is_dotted = tokens.len() > 2 && text.key(tokens.end - 1).len() == 1 && text.gap(tokens.end - 1) == ".";
        let dot = if (is_short || is_dotted) && text.gap(tokens.end).starts_with('.') { "." } else { "" };
        text.slice_with_brackets(tokens).to_owned() + dot
    }
}

/// Whether the slot's value is `text`, as the page holds it or as it shows it.
pub fn holds(slot: &Slot, text: &str) -> bool {
    let items = slot.field.value.iter().flat_map(|value| value.items());
    items.into_iter().any(|item| {
        let label = slot.options().find(|option| option.value == item).map(|option| option.label.to_lowercase());
        !item.is_empty()
            && (item.eq_ignore_ascii_case(text) || label.is_some_and(|label| label.starts_with(&text.to_lowercase())))
    })
}
