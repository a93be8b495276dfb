//! A whole name as its given and family names. Where their order or the cut between them is in doubt, a part is left out.

mod cut;
mod evidence;
mod order;

use linda_guided::Role;
use linda_guided::document::{Source, Subject, Whose};
use linda_text::fold::squash;
use linda_text::name::Name;

use self::evidence::Addresses;
use self::order::Order;
use crate::facts::Facts;
use crate::layout::Line;
use crate::names::is_same_person;

/// Adds the parts of each party's whole name, and the whole of its parts.
pub fn complete(lines: &[Line], facts: &mut Facts) {
    let mut parties: Vec<Whose> = Vec::new();
    for fact in &facts.all {
        if !parties.contains(&fact.source.whose) {
            parties.push(fact.source.whose);
        }
    }
    for whose in parties {
        settle_labels(facts, whose);
        let part = |role| facts.first(role, whose).map(|fact| (fact.value.clone(), fact.source));
        let mut wholes =
            facts.all.iter().filter(|fact| fact.subject == Subject::Role(Role::FullName) && fact.source.whose == whose);
        let whole = wholes.find(|fact| fact.value.contains(' ')).map(|fact| (fact.value.clone(), fact.source));
        let (whole, first, last) =
            (whole.or_else(|| part(Role::FullName)), part(Role::FirstName), part(Role::LastName));
        facts.all.retain(|fact| fact.subject != Subject::Role(Role::FullName) || fact.source.whose != whose);
        match (whole, first, last) {
            (Some((name, source)), ..) => {
                let line = lines.iter().find(|line| line.number == source.line);
                add_parts(&name, line.map_or("", |line| &line.text), source, facts)
            }
            (None, Some((first, source)), Some((last, _))) => facts.add(Role::FullName, &(first + " " + &last), source),
            _ => {}
        }
    }
}

/// Beside "Vorname", "Name" is the family name. With no "Apellidos", "Nombre" is the whole name.
fn settle_labels(facts: &mut Facts, whose: Whose) {
    let [first, last] =
        [Role::FirstName, Role::LastName].map(|role| facts.first(role, whose).map(|fact| fact.value.clone()));
    for fact in facts.all.iter_mut().filter(|fact| fact.source.whose == whose) {
        let role = match (fact.label.as_ref().map(|label| label.key.as_str()), &first, &last) {
            (Some("name"), Some(first), None) if !is_same_person(first, &fact.value) => Role::LastName,
            (Some("name"), None, Some(last)) if !is_same_person(last, &fact.value) => Role::FirstName,
            (Some("nombre" | "nome"), _, None) | (Some("nom"), None, _) if fact.value.contains(' ') => Role::FullName,
            _ => continue,
        };
        if matches!(fact.subject.role(), Some(Role::FullName | Role::FirstName | Role::LastName)) {
            fact.subject = Subject::Role(role);
        }
    }
}

/// `written` is the line that the name stands on.
fn add_parts(whole: &str, written: &str, source: Source, facts: &mut Facts) {
    let addresses = Addresses::of(facts, source.whose);
    let name = Name::split(whole, &addresses.email);
    facts.add(Role::Honorific, &name.honorific, source);
    // A pet has one name. Of a person, one word is only a part.
    let is_one_word = name.given.is_empty() || name.family.is_empty();
    if !is_one_word || (name.honorific.is_empty() && !source.whose.is_visitor()) {
        facts.add(Role::FullName, &name.full, source);
        if is_one_word {
            return;
        }
    }
    let Some(name) = settle(name, written, &addresses, facts.language) else { return };
    let is_initial = |part: &str| squash(part).chars().count() == 1 && part.contains(char::is_uppercase);
    if !name.given.contains('.') && !is_initial(&name.given) {
        facts.add(Role::FirstName, &name.given, source);
    }
    // "Ana F." has left her family name out, or goes on with it on the next line.
    if !name.is_guessed && !is_initial(&name.family) {
        facts.add(Role::MiddleName, &name.middle, source);
        facts.add(Role::LastName, &name.family, source);
    }
}

/// `None` if it is not known which part stands first.
fn settle(mut name: Name, written: &str, addresses: &Addresses, language: &str) -> Option<Name> {
    if matches!(language, "es" | "pt") {
        cut::iberian(&mut name, &addresses.email, language);
    } else {
        cut::other(&mut name, addresses);
    }
    if cut::by_capitals(&mut name, written) {
        return Some(name);
    }
    let full = name.full.clone();
    let words: Vec<&str> = full.split(' ').collect();
    // "LI Na" and "DM Rahman".
    let starts_with_capitals =
        words.first().is_some_and(|first| first.len() == 2 && first.chars().all(char::is_uppercase));
    match (order::of(&words, addresses), words.as_slice()) {
        _ if starts_with_capitals => None,
        (Order::GivenFirst, _) => {
            Some(Name { is_guessed: name.is_guessed || cut::has_given_as_family(&name, addresses), ..name })
        }
        (Order::FamilyFirst, [family, given, middle @ ..]) => Some(Name {
            given: (*given).into(),
            middle: middle.concat(),
            family: (*family).into(),
            is_guessed: false,
            ..name
        }),
        _ => None,
    }
}
