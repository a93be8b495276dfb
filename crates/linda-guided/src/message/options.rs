//! Where a message mentions an option of a list.

use std::collections::HashMap;
use std::ops::Range;

use linda_form::Choice;
use linda_text::fold::squash;
use linda_text::{Languages, Match, Pause, Text, TokenKind, regions, term};

use crate::role::Role;
use crate::slot::Slot;
use crate::terms;
use crate::words::stem;

/// In tokens.
const LONGEST_OPTION: usize = 12;
/// A list this long is of countries or the like, whose labels are said in full.
const LONG_LIST: usize = 40;

/// The number of each slot that has such an option, and the option.
type Options<'a> = Vec<(usize, &'a Choice)>;

pub struct Mention<'a> {
    pub tokens: Range<usize>,
    pub options: Options<'a>,
    /// It is only a word of the label.
    pub is_partial: bool,
}

impl Mention<'_> {
    /// The numbers of the slots whose lists hold both this and `other`.
    pub fn shared_lists(&self, other: &Self) -> impl Iterator<Item = usize> {
        // Both are in the order of the slots.
        let is_shared = |index: &usize| other.options.binary_search_by_key(index, |(own, _)| *own).is_ok();
        self.options.iter().map(|(index, _)| *index).filter(is_shared)
    }
}

/// Every way to say an option, and for each whether it is only a word of a label, and the options that it may mean.
#[derive(Default)]
struct Index<'a>(HashMap<String, (bool, Options<'a>)>);

impl<'a> Index<'a> {
    fn add(&mut self, key: &str, is_partial: bool, slot: usize, option: &'a Choice) {
        if !key.contains(char::is_alphabetic) {
            return;
        }
        let (was_partial, options) = self.0.entry(singular(key).to_owned()).or_insert((is_partial, Vec::new()));
        // A whole label beats a word of another.
        if *was_partial && !is_partial {
            (*was_partial, *options) = (false, Vec::new());
        }
        if *was_partial == is_partial
            && options.last().is_none_or(|last| last.0 != slot || last.1.value != option.value)
        {
            options.push((slot, option));
        }
    }

    fn add_slot(&mut self, index: usize, slot: &Slot<'a>, languages: &Languages) {
        let is_short = slot.field.choices().len() < LONG_LIST;
        let heads: Vec<Text> =
            slot.options().filter(|_| is_short).map(|option| languages.read(head(&option.label))).collect();
        for option in slot.options() {
            self.add(&squash(&option.label), false, index, option);
            let head = head(&option.label);
            if head.len() < option.label.len() {
                self.add(&squash(head), false, index, option);
            }
        }
        for (option, text) in slot.options().zip(&heads) {
            let keys = || (0..text.len()).filter(|at| text.kind(*at) != Some(TokenKind::Symbol)).map(|at| text.key(at));
            // "Pro plan" is called "Pro", and "Delta Airlines" "Delta".
            let is_in_caption = |key: &str| slot.caption.iter().any(|word| word.stem == stem(key));
            let own: String = keys().filter(|key| !is_in_caption(key)).collect();
            self.add(&own, false, index, option);
            let uses = |key: &str| heads.iter().filter(|other| (0..other.len()).any(|at| other.key(at) == key)).count();
            for at in
                (0..text.len()).filter(|at| text.key(*at).len() > 3 && !text.is_small(*at) && !text.is_unspaced(*at))
            {
                if uses(text.key(at)) == 1 && !is_in_caption(text.key(at)) {
                    self.add(text.key(at), true, index, option);
                }
            }
            let is_whole = |start: usize, end: usize| {
                (0..text.len()).all(|at| (start..end).contains(&at) || is_in_caption(text.key(at)))
            };
            // "M" is male beside "F", and otherwise medium.
            let is_meant = |found: &Match| text.key(found.start) != "m" || (found.is(terms::MALE)) == (uses("f") > 0);
            for found in (0..text.len())
                .flat_map(|at| text.matches(at))
                .filter(|found| found.is(terms::OPTION) && is_whole(found.start, found.end) && is_meant(found))
            {
                self.add(&synonym_key(found.label()), false, index, option);
            }
        }
    }
}

fn synonym_key(label: &str) -> String {
    format!("={label}")
}

fn singular(key: &str) -> &str {
    let key = key.strip_suffix('s').filter(|rest| rest.len() > 2 && !rest.ends_with('s')).unwrap_or(key);
    // "Lunches", "boxes".
    key.strip_suffix('e').filter(|rest| rest.ends_with(['h', 'x']) && rest.len() > 2).unwrap_or(key)
}

/// "Pro – $20 a month" is called "Pro".
fn head(label: &str) -> &str {
    let head = label.split(['(', '（', ':', '–', '—', ',', '$', '€', '£']).next().unwrap_or_default();
    head.split(" - ").next().unwrap_or_default()
}

/// The longest mention at each place, in the order of the text.
pub fn mentions<'a>(text: &Text, slots: &[Slot<'a>], languages: &Languages) -> Vec<Mention<'a>> {
    let mut index = Index::default();
    for (number, slot) in slots.iter().enumerate().filter(|(_, slot)| slot.role != Role::YesNo && !slot.field.private) {
        index.add_slot(number, slot, languages);
    }
    let (mut mentions, mut at) = (Vec::new(), 0);
    while at < text.len() && !index.0.is_empty() {
        let is_part = |next: &usize| {
            (*next == at || text.pause(*next) < Pause::Colon || (*next == at + 1 && text.is_digits(at)))
                && !matches!(text.kind(*next), Some(TokenKind::Email | TokenKind::Url))
        };
        let (mut key, mut longest) = (String::new(), None);
        for last in (at..text.len().min(at + LONGEST_OPTION)).take_while(is_part) {
            if text.kind(last) != Some(TokenKind::Symbol) {
                key.push_str(text.key(last));
                longest = index.0.get(singular(&key)).map(|found| (last + 1, found)).or(longest);
            }
        }
        let synonyms = text.matches(at).filter(|found| found.is(terms::OPTION));
        let synonym = synonyms
            .filter_map(|found| Some((found.end, index.0.get(singular(&synonym_key(found.label())))?)))
            .max_by_key(|(end, _)| *end);
        let found = synonym.into_iter().chain(longest).max_by_key(|(end, (is_partial, _))| (*end, !is_partial));
        // "Pro" is not in "pro-rata", nor "S" in "S3".
        let is_cut = |end: usize| {
            text.is_attached(at) && text.gap(at) != "/"
                || (text.is_attached(end) && text.gap(end).is_empty() && text.is_digits(end))
        };
        match found.filter(|(end, _)| !is_cut(*end) && text.kind(at) != Some(TokenKind::Symbol)) {
            Some((end, (is_partial, options))) => {
                mentions.push(Mention { tokens: at..end, options: options.clone(), is_partial: *is_partial });
                at = end;
            }
            None => at += 1,
        }
    }
    mentions
}

/// The two-letter code of the country that `name` is, in English or in a language that is loaded.
pub fn country_code<'a>(name: &str, languages: &'a Languages) -> Option<&'a str> {
    regions::country_code(name).or_else(|| languages.iter().find_map(|language| language.label_of(name, term::COUNTRY)))
}

/// The option that stands for all that a list lacks: "Other", "Another country".
pub fn catch_all<'a>(slot: &Slot<'a>, languages: &Languages) -> Option<&'a Choice> {
    linda_text::only(slot.options().filter(|option| {
        let text = languages.read(&option.label);
        text.find(0, terms::OPTION).is_some_and(|found| found.is(terms::OTHER))
    }))
}
