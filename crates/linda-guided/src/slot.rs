//! The fields and data points, with what the rules need to know about each.

use linda_form::{Choice, Field, Kind};
use linda_text::fold::{clip, has_any, squash, words};
use linda_text::{Bound, Languages, Term, Text, term};

use crate::role::Role;
use crate::terms;
use crate::words::{self, Likeness, Topic, Word};

/// In characters. The rest of a longer caption says nothing about what the field is for.
const LONGEST_CAPTION: usize = 160;
const NAME: &str = "name|nom|nombre|nome|名前|名称";
/// The words that say only that something is a number: "policy no".
pub const NUMBER: &str = "number|no|nr|n|num|numero|nummer|nº";
const CODE: &str = "id|code|codigo|ref|reference|referencia|registration|plate|kennzeichen|matricula|*nummer|*番号";

pub struct Slot<'a> {
    pub field: &'a Field,
    pub role: Role,
    /// It is a data point, and has no place on the page.
    pub is_point: bool,
    /// The caption, squashed.
    pub key: String,
    pub caption: Vec<Word>,
    /// The words of its name, section and `autocomplete`.
    pub context: Vec<Word>,
    /// Whose detail it is, where it is not the visitor's: `emergency` for "Emergency contact's phone".
    pub party: Option<String>,
    /// Which end of a stay or a journey the caption says that it is.
    pub bound: Option<Bound>,
    /// It asks when something happened: "Date of incident".
    pub is_past: bool,
    /// It asks what the visitor is after: "Maximum rent", "Expected salary".
    pub is_sought: bool,
    /// It asks for a salary or an income.
    pub is_earned: bool,
    /// It asks whom something is sent to, by name.
    pub is_recipient: bool,
    /// It asks for a number that identifies something: "Policy number", "VIN".
    pub takes_code: bool,
    /// The earlier field that it repeats: "Confirm email".
    pub twin_of: Option<&'a Field>,
}

impl<'a> Slot<'a> {
    pub fn all(fields: &'a [Field], points: &'a [Field], languages: &Languages) -> Vec<Self> {
        const REPEATS: &str =
            "confirm*|conferma|repeat|retype|reenter|re e*|re type|verify|again|bestatig*|wiederhol*|*確認*";
        let mut slots: Vec<Self> = Vec::new();
        for (index, field) in fields.iter().chain(points).enumerate().filter(|(_, field)| !field.disabled) {
            let mut slot = Self::new(field, index >= fields.len(), languages);
            let may_repeat = slot.role < Role::Url && !field.private;
            if may_repeat && has_any(&words(&format!("{} {}", field.caption(), field.name)), REPEATS) {
                slot.twin_of = slots.iter().rfind(|other| other.role == slot.role).map(|other| other.field);
            }
            if slots.last().is_some_and(|last| last.role == Role::Street) && has_any(&slot.key, NUMBER) {
                (slot.caption, slot.takes_code) = (vec![Word::implied(Topic::HOUSE_NUMBER)], false);
            }
            slots.push(slot);
        }
        // Beside "Vorname", "Name" is the family name; with no "Apellidos", "Nombre" is the whole name.
        let names: Vec<(Role, Option<String>)> = slots
            .iter()
            .filter(|slot| slot.role <= Role::LastName)
            .map(|slot| (slot.role, slot.party.clone()))
            .collect();
        for slot in slots.iter_mut().filter(|slot| slot.role <= Role::LastName) {
            let has = |role| names.iter().any(|(own, party)| *own == role && *party == slot.party);
            let (first, last, full) = (has(Role::FirstName), has(Role::LastName), has(Role::FullName));
            let caption = words(slot.field.caption());
            let is_plain = has_any(&caption, "nom|nombre|nome|имя") && !has_any(&caption, "famille|primeiro|pila");
            match slot.key.as_str() {
                "name" | "naam" if first && !last => slot.role = Role::LastName,
                "name" if last && !first => slot.role = Role::FirstName,
                _ if is_plain && first != last && !full => slot.role = Role::FullName,
                _ => {}
            }
        }
        slots
    }

    fn new(field: &'a Field, is_point: bool, languages: &Languages) -> Self {
        let sources = [
            field.caption(),
            field.section.as_deref().unwrap_or_default(),
            &field.name,
            field.autocomplete.as_deref().unwrap_or_default(),
        ];
        let sources = sources.map(caption_words);
        let texts = sources.each_ref().map(|source| languages.read(source));
        let [caption, section, name, autocomplete] = texts.each_ref().map(words::of_caption);
        let ([label, ..], key) = (&texts, squash(field.caption()));
        let is_text = field.kind == Kind::Text;
        let role = match Role::of(field) {
            // "Name" under "Your event" is the event's.
            Role::FullName | Role::FirstName | Role::LastName if names_a_thing(&key, &section) => Role::Other,
            Role::Other if is_text && caption.last().is_some_and(|word| word.has(Topic::TIME)) => Role::Time,
            Role::Other if is_text && caption.len() <= 2 && words::has(&caption, Topic::TIME) => Role::Time,
            Role::Other if is_text && caption.len() <= 2 && words::has(&caption, Topic::DATE) => Role::Date,
            Role::Other if is_text => role_without_party(label).unwrap_or(Role::Other),
            role => role,
        };
        let party_in =
            |text: &Text| (0..text.len()).find_map(|at| Some(text.find(at, terms::PARTY)?.label().to_owned()));
        let party = texts.iter().filter(|_| role < Role::Notes).find_map(party_in);
        let has_currency = label.has(0..label.len(), term::CURRENCY) || field.caption().contains(['$', '€', '£', '¥']);
        let mut context = [section, name, autocomplete].concat();
        context.extend(has_currency.then(|| Word::implied(Topic::MONEY)));
        let is_acronym = (3..=4).contains(&key.len()) && field.caption().bytes().all(|byte| byte.is_ascii_uppercase());
        let is_numbered = [0, label.len().saturating_sub(1)].iter().any(|at| has_any(label.key(*at), NUMBER));
        let is_code = is_acronym || is_numbered || has_any(label.source(), CODE);
        Self {
            field,
            role,
            is_point,
            key,
            party,
            bound: bound_of(&caption).or_else(|| bound_of(&context)),
            is_past: role == Role::Date && label.has(0..label.len(), terms::HAPPENED),
            is_recipient: label.has(0..label.len(), terms::RECIPIENT)
                && (role == Role::FullName || is_text && caption.len() == 1),
            is_earned: label.has(0..label.len(), terms::EARNING),
            is_sought: label.has(0..label.len(), terms::SOUGHT),
            takes_code: role == Role::Other && is_text && is_code,
            caption,
            context,
            twin_of: None,
        }
    }

    pub fn name(&self) -> &'a str {
        &self.field.name
    }

    /// Whether nobody has given it a value yet.
    pub fn is_open(&self) -> bool {
        self.field.is_empty() || self.field.is_default
    }

    /// Whether it is worth asking for, or offering, when it is not required.
    pub fn is_worth_offering(&self) -> bool {
        let field = self.field;
        let is_tool = matches!(field.kind, Kind::Search | Kind::External) || self.key.starts_with("search");
        field.is_empty() && !is_tool && !field.consent && !field.edited_by_user && self.twin_of.is_none()
    }

    /// Whether one question can get both this first name and the last name.
    pub fn starts_whole_name(&self, slots: &[Slot]) -> bool {
        let is_partner = |slot: &&Slot| slot.role == Role::LastName && slot.field.is_empty() && slot.party.is_none();
        self.role == Role::FirstName
            && self.field.is_empty()
            && self.party.is_none()
            && slots.iter().filter(is_partner).count() == 1
    }

    /// The options that can be chosen.
    pub fn options(&self) -> impl Iterator<Item = &'a Choice> + use<'a> {
        self.field.choices().iter().filter(|option| !option.disabled && !option.value.is_empty())
    }

    /// Their labels.
    pub fn offered(&self) -> Vec<String> {
        self.options().map(|option| option.label.clone()).collect()
    }

    /// Whether it takes a line of any text, and nothing more is known of it.
    pub fn is_free_text(&self) -> bool {
        self.role == Role::Other && (matches!(self.field.kind, Kind::Text | Kind::Search) || self.field.options_partial)
    }

    /// Whether the caption is about `topic`, or says too little and the field's name or section is.
    pub fn is_about(&self, topic: Topic) -> bool {
        words::has(&self.caption, topic) || (self.caption.len() <= 1 && words::has(&self.context, topic))
    }

    /// Whether the caption asks for something's name: "Name of the place".
    pub fn asks_for_name(&self) -> bool {
        has_any(&words(self.field.caption()), NAME)
    }

    /// Whether its caption has a word of that kind.
    pub fn says(&self, term: Term, languages: &Languages) -> bool {
        let words = caption_words(self.field.caption());
        let caption = languages.read(&words);
        caption.has(0..caption.len(), term)
    }

    /// How well one word of a message fits it. Its name and section say less than its caption.
    pub fn likeness(&self, word: &Word) -> Likeness {
        word.likeness(&self.caption).max(word.likeness(&self.context).min(Likeness::Related))
    }
}

/// French "l'" and "d'" are words of their own.
fn caption_words(caption: &str) -> String {
    words(&clip(caption, LONGEST_CAPTION).replace('’', "'").replace(" l'", " l ").replace(" d'", " d "))
}

fn names_a_thing(key: &str, section: &[Word]) -> bool {
    has_any(key, NAME) && words::has(section, Topic::THING) && section.len() <= 2
}

/// What "Name des Kindes" asks for, once it is known whose it is.
fn role_without_party(caption: &Text) -> Option<Role> {
    let is_own = |at: &usize| !caption.is_within(*at, terms::PARTY) && !caption.is_small(*at);
    let rest = || (0..caption.len()).filter(is_own).map(|at| caption.key(at)).collect::<Vec<_>>().join(" ");
    caption.has(0..caption.len(), terms::PARTY).then(|| Role::named(&rest()))?.filter(|role| *role < Role::Notes)
}

fn bound_of(words: &[Word]) -> Option<Bound> {
    let said = |topics: [Topic; 2]| topics.iter().any(|topic| words::has(words, *topic));
    match (said([Topic::START, Topic::FROM]), said([Topic::END, Topic::TO])) {
        (true, false) => Some(Bound::Start),
        (false, true) => Some(Bound::End),
        _ => None,
    }
}
