//! The fields and data points, with what the rules need to know about each.

use linda_form::text::{fold, has_any, squash, words};
use linda_form::{Field, Kind};

use crate::role::Role;
use crate::vocabulary::{is_party, stem, stems};

pub struct Slot<'a> {
    pub field: &'a Field,
    pub role: Role,
    /// It is a data point, and has no place on the page.
    pub is_point: bool,
    /// The caption, squashed.
    pub key: String,
    /// The stems of the caption.
    pub caption: Vec<String>,
    /// Those, and the stems of the name, section and `autocomplete`.
    pub stems: Vec<String>,
    /// The stem of the word that makes it someone else's detail: "Emergency contact's phone".
    pub party: Option<String>,
    /// The earlier field that it repeats: "Confirm email".
    pub twin_of: Option<&'a Field>,
}

impl<'a> Slot<'a> {
    pub fn all(fields: &'a [Field], points: &'a [Field]) -> Vec<Self> {
        let mut slots: Vec<Self> = Vec::new();
        for (index, field) in fields.iter().chain(points).enumerate().filter(|(_, field)| !field.disabled) {
            let caption = words(field.caption());
            let own = format!("{caption} {}", words(&field.name));
            let extra = [&field.section, &field.autocomplete].map(|text| fold(text.as_deref().unwrap_or_default()));
            let wording = format!("{own} {}", extra.join(" "));
            let role = Role::of(field);
            let repeats = has_any(
                &own,
                "confirm*|conferma|repeat|retype|reenter|re e*|re type|verify|again|bestatig*|wiederhol*",
            );
            let original = slots.iter().rfind(|slot| repeats && slot.role == role && role < Role::Url);
            slots.push(Self {
                field,
                role,
                is_point: index >= fields.len(),
                key: squash(field.caption()),
                caption: stems(&caption),
                stems: stems(&wording),
                party: wording.split(' ').find(|word| role < Role::Notes && is_party(word)).map(stem),
                twin_of: original.map(|slot| slot.field).filter(|_| !field.private),
            });
        }
        // Beside "Vorname", "Name" is the family name; with no "Apellidos", "Nombre" is the whole name.
        let has = |role| slots.iter().any(|slot| slot.role == role);
        let (first, last, full) = (has(Role::FirstName), has(Role::LastName), has(Role::FullName));
        for slot in &mut slots {
            match slot.key.as_str() {
                "name" | "naam" if first && !last => slot.role = Role::LastName,
                "name" if last && !first => slot.role = Role::FirstName,
                "nom" | "votrenom" | "nombre" | "tunombre" | "nome" | "имя" if first != last && !full => {
                    slot.role = Role::FullName;
                }
                _ => {}
            }
        }
        slots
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

    /// The labels of the options that can be chosen.
    pub fn offered(&self) -> Vec<String> {
        let options = self.field.choices().iter().filter(|option| !option.disabled && !option.value.is_empty());
        options.map(|option| option.label.clone()).collect()
    }

    pub fn hits(&self, stems: &[String]) -> usize {
        stems.iter().filter(|stem| self.stems.contains(stem)).count()
    }
}

/// The numbers of the slots that pass `test`.
pub fn matching(slots: &[Slot], test: &dyn Fn(&Slot) -> bool) -> Vec<usize> {
    slots.iter().enumerate().filter(|(_, slot)| test(slot)).map(|(index, _)| index).collect()
}

/// Keeps those of `found` that score highest.
pub fn keep_best(slots: &[Slot], found: &mut Vec<usize>, score: &dyn Fn(&Slot) -> usize) {
    if found.len() < 2 {
        return;
    }
    let score = |index: &usize| slots.get(*index).map_or(0, score);
    let best = found.iter().map(score).max().unwrap_or(0);
    found.retain(|index| score(index) == best);
}

/// The role that a visitor's `phrase` names, and the slots that it fits best.
pub fn named(slots: &[Slot], phrase: &str) -> (Option<Role>, Vec<usize>) {
    let (key, role) = (squash(phrase), Role::named(phrase));
    let mut found = matching(slots, &|slot| !key.is_empty() && slot.key == key);
    if found.is_empty() {
        let stems = stems(&fold(phrase));
        let has_words =
            |slot: &Slot| slot.hits(&stems) == stems.len() && slot.caption.iter().any(|own| stems.contains(own));
        found = matching(slots, &|slot| {
            slot.twin_of.is_none() && role.map_or_else(|| has_words(slot), |role| role == slot.role)
        });
        keep_best(slots, &mut found, &|slot| slot.hits(&stems));
        keep_best(slots, &mut found, &|slot| usize::from(slot.caption.len() <= stems.len() && role.is_none()));
    }
    (role, found)
}
