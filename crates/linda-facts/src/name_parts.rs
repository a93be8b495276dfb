//! A whole name as its given and family names. Where their order or the cut between them is in doubt, a part is left out.

use std::collections::HashSet;
use std::sync::LazyLock;

use linda_guided::Role;
use linda_guided::document::{Source, Subject, Whose};
use linda_text::fold::{fold, squash};
use linda_text::name::{Name, is_family_name, is_given_name, is_particle, listed};

use crate::facts::Facts;
use crate::names::{is_borne_out, is_same_person};
use crate::words::{self, FAMILY_FIRST};

/// What a word is known to be as a given name.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Given {
    Unknown,
    /// It is also a family name, or an everyday word.
    Maybe,
    Surely,
}

impl Given {
    fn of(word: &str) -> Self {
        static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| listed(include_str!("../data/given-names.txt")));
        let key = squash(word.split('-').next().unwrap_or_default());
        match () {
            () if NAMES.contains(key.as_str()) => Self::Surely,
            () if NAMES.contains(format!("{key}*").as_str()) || is_given_name(word) => Self::Maybe,
            () => Self::Unknown,
        }
    }
}

fn is_iberian_family_name(word: &str) -> bool {
    static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| listed(include_str!("../data/iberian-names.txt")));
    NAMES.contains(squash(word).as_str())
}

/// A person's email address and LinkedIn handle, which show how they take their own name apart.
struct Addresses {
    email: String,
    /// LinkedIn makes one from the given name and then the family name.
    handle: String,
}

impl Addresses {
    fn of(facts: &Facts, whose: Whose) -> Self {
        let links = facts.all.iter().filter(|fact| fact.source.whose == whose);
        let handle = links.filter_map(|fact| fact.value.split_once("/in/")).map(|(_, handle)| squash(handle)).next();
        let email = facts.first(Role::Email, whose).map(|fact| fact.value.clone());
        Self { email: email.unwrap_or_default(), handle: handle.unwrap_or_default() }
    }

    /// Whether they read as those of someone with this given name and this family name.
    fn show(&self, given: &str, family: &str) -> bool {
        let initial = given.get(..1).unwrap_or(given);
        self.handle.starts_with(&[given, family].concat())
            || squash(&self.email).starts_with(&[initial, family].concat())
    }
}

enum Order {
    GivenFirst,
    FamilyFirst,
    Unknown,
}

/// Adds the parts of each party's whole name, and the whole of its parts.
pub fn complete(facts: &mut Facts) {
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
            (Some((name, source)), ..) => add_parts(&name, source, facts),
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

fn add_parts(whole: &str, source: Source, facts: &mut Facts) {
    let addresses = Addresses::of(facts, source.whose);
    let mut name = Name::split(whole, &addresses.email);
    if matches!(facts.language, "es" | "pt") {
        cut_iberian(&mut name, &addresses.email, facts.language);
    } else {
        settle_cut(&mut name, &addresses);
    }
    facts.add(Role::Honorific, &name.honorific, source);
    // A pet has one name. Of a person, one word is only a part.
    let is_one_word = name.given.is_empty() || name.family.is_empty();
    if !is_one_word || (name.honorific.is_empty() && !source.whose.is_visitor()) {
        facts.add(Role::FullName, &name.full, source);
        if is_one_word {
            return;
        }
    }
    match order(&name, &addresses) {
        Order::GivenFirst => {}
        Order::FamilyFirst => std::mem::swap(&mut name.given, &mut name.family),
        Order::Unknown => return,
    }
    let is_initials = name.given.contains('.') || (name.given.len() <= 2 && !name.given.contains(char::is_lowercase));
    if squash(&name.given).len() > 1 && !is_initials {
        facts.add(Role::FirstName, &name.given, source);
    }
    // "Ana F." has left her family name out, or goes on with it on the next line.
    let is_initial = name.family.ends_with('.') && name.family.chars().count() == 2;
    if !name.is_guessed && !is_initial {
        facts.add(Role::MiddleName, &name.middle, source);
        facts.add(Role::LastName, &name.family, source);
    }
}

/// In Spanish and Portuguese, all that follows the given names is the family name.
fn cut_iberian(name: &mut Name, email: &str, language: &str) {
    let rest = format!("{} {}", name.middle, name.family);
    let Some((second, family)) = rest.split_once(' ').filter(|_| !name.middle.is_empty()) else { return };
    // A Spaniard's address has the first of two surnames, if it has any.
    let is_passed_over = is_borne_out(family, email) && !is_borne_out(second, email);
    let is_plain_spanish = language == "es" && !rest.split(' ').any(is_particle);
    let is_given = words::is_all(second, &[words::SECOND_GIVEN_NAME])
        || is_given_name(second)
        || Given::of(second) == Given::Surely
        || (is_plain_spanish && (rest.split(' ').count() == 3 || is_passed_over));
    (name.given, name.family) = if is_given {
        (format!("{} {second}", name.given), family.to_owned())
    } else {
        (name.given.clone(), rest.clone())
    };
    (name.middle, name.is_guessed) = (String::new(), false);
}

/// Decides whether it is known where the family name starts.
fn settle_cut(name: &mut Name, addresses: &Addresses) {
    let email = addresses.email.as_str();
    let is_held = |word: &str| is_borne_out(word, email) || is_borne_out(word, &addresses.handle);
    // "Ana Ruiz Lovera" has two family names in Spain, and a middle name in the Philippines.
    let (middle, last) = name.middle.rsplit_once(' ').unwrap_or(("", &name.middle));
    if is_iberian_family_name(last) && !name.family.contains(' ') {
        (name.is_guessed, name.family) = (!is_held(last), format!("{last} {}", name.family));
        name.middle = middle.to_owned();
        return;
    }
    // An initial, or an address with the last name alone, shows where the family name starts.
    let is_shown = last.ends_with('.') || (is_borne_out(&name.family, email) && !is_borne_out(&name.middle, email));
    // An address with the middle name and not the last leaves it open.
    let is_open = name.family != Name::split(&name.full, "").family
        || (!is_given_name(&name.middle) && is_borne_out(&name.middle, email) && !is_borne_out(&name.family, email));
    // Of "Ana Mae Alvarez" the second is a given name, and of "Ana Ruiz Alvarez" a family name.
    let is_surname = |word: &str| is_particle(word) || is_family_name(word) || is_iberian_family_name(word);
    let is_doubled =
        name.family.split_once(' ').is_some_and(|(first, last)| last.ends_with("ez") && !is_surname(first));
    name.is_guessed = (name.is_guessed && (name.middle.is_empty() || !is_shown)) || is_open || is_doubled;
}

/// For a name with no capitals or comma to show which part stands first.
fn order(name: &Name, addresses: &Addresses) -> Order {
    let full = fold(&name.full);
    let all: Vec<&str> = full.split(' ').collect();
    let (&[first, second, ..], true) = (all.as_slice(), full.is_ascii()) else { return Order::GivenFirst };
    if is_given_name(first) {
        return Order::GivenFirst;
    }
    let is_eastern = |word: &str| words::is_all(word, &[FAMILY_FIRST]);
    let is_family = |word: &str| is_eastern(word) || is_family_name(word);
    let [first_given, second_given] = [first, second].map(Given::of);
    let by_words = (is_eastern(first) || (is_family_name(first) && is_given_name(second))) && !is_family(&name.family);
    let is_in_order = squash(&addresses.email).starts_with(&[first, second].concat());
    let by_address = (addresses.handle.starts_with(&[second, first].concat()) && !is_in_order)
        || (second_given > Given::Unknown && first_given == Given::Unknown && addresses.show(second, first))
        || (is_given_name(second) && squash(&addresses.email).starts_with(&[second, first].concat()));
    // What stands before a given name, and is none itself, may be the family name or a word such as "Photo".
    let is_before_given = first_given == Given::Unknown
        && first.len() > 1
        && match all.as_slice() {
            [_, _] => second_given == Given::Surely && !is_family(second) && !addresses.show(first, second),
            [_, middle @ .., _] => {
                middle.iter().any(|word| Given::of(word) == Given::Surely)
                    && !is_borne_out(first, &addresses.email)
                    && !addresses.handle.starts_with(first)
            }
            _ => false,
        };
    match () {
        () if is_before_given && all.len() == 2 && (by_words || by_address) => Order::FamilyFirst,
        () if is_before_given || by_words || by_address => Order::Unknown,
        () => Order::GivenFirst,
    }
}
