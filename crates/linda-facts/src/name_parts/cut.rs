//! Where the family name starts, in a name that has its given names first.

use linda_text::fold::{fold, has_any, squash};
use linda_text::name::{Name, is_family_name, is_given_name, is_particle};

use super::evidence::{Addresses, Given, is_eastern, is_iberian};
use crate::names::is_borne_out;
use crate::words::{self, FAMILY_PREFIX, SECOND_GIVEN_NAME};

/// Cuts where `written` has the family name in capitals, and the rest not: "EL AMRANI Youssef". Gives whether it has.
pub fn by_capitals(name: &mut Name, written: &str) -> bool {
    let as_written = |word: &str| written.split([' ', ',']).find(|own| squash(own) == squash(word));
    // "McALLISTER" is in capitals too.
    let is_shouted = |own: &str| own.chars().rev().take(3).all(|letter| !letter.is_lowercase());
    let is_capitals =
        |word: &&str| as_written(word).is_some_and(|own| is_shouted(own) && !own.contains('.') && own.len() > 1);
    let (family, given): (Vec<&str>, Vec<&str>) = name.full.split(' ').partition(is_capitals);
    let Some((first, middle)) = given.split_first().filter(|(first, _)| first.contains(char::is_lowercase)) else {
        return false;
    };
    let capitals = family.join(" ");
    let is_at_end = name.full.starts_with(&capitals) || name.full.ends_with(&capitals);
    // A few capitals may be initials, or the letters of a qualification.
    let is_cut = is_at_end && family.concat().chars().count() > 4;
    if is_cut {
        *name = Name {
            given: (*first).to_owned(),
            middle: middle.join(" "),
            family: capitals,
            is_guessed: false,
            ..name.clone()
        };
    } else if !middle.is_empty() && family.last().is_some_and(|last| name.full.ends_with(last)) {
        name.is_guessed = true;
    }
    is_cut
}

/// In Spanish and Portuguese, all that follows the given names is the family name.
pub fn iberian(name: &mut Name, email: &str, language: &str) {
    let rest = format!("{} {}", name.middle, name.family);
    let Some((second, family)) = rest.split_once(' ').filter(|_| !name.middle.is_empty()) else { return };
    // A Spaniard's address has the first of two surnames, if it has any.
    let is_passed_over = is_borne_out(family, email) && !is_borne_out(second, email);
    let is_plain_spanish = language == "es" && !rest.split(' ').any(is_particle);
    let is_given = words::is_all(second, &[SECOND_GIVEN_NAME])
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

/// In any other language. A cut that nothing bears out is marked as a guess.
pub fn other(name: &mut Name, addresses: &Addresses) {
    let email = addresses.email.as_str();
    let middle = name.middle.clone();
    let (before, last) = middle.rsplit_once(' ').unwrap_or(("", &middle));
    let is_joined = last.len() > 2
        && Given::of(last) == Given::Unknown
        && squash(email).contains(&squash(&[last, &name.family].concat()))
        && !addresses.starts_with(&[&name.given, last]);
    let is_prefix = words::is_all(last, &[FAMILY_PREFIX]) && !last.ends_with('.') || last == "St.";
    if is_prefix || is_joined || (is_iberian(last) && !name.family.contains(' ')) {
        // "Ana Ruiz Lovera" has two family names in Spain, and a middle name in the Philippines. "Ben" may be either.
        name.is_guessed = (!is_prefix || is_given_name(last)) && !addresses.hold(last);
        (name.middle, name.family) = (before.to_owned(), format!("{last} {}", name.family));
        return;
    }
    // "Ji Young Park" and "Abdul Aziz Khan" have one given name of two words.
    let is_two_words = has_any(&fold(&name.given), "abdul|abdel|abd")
        || (is_eastern(&name.family)
            && [&name.given, last].iter().all(|word| word.len() <= 5)
            && !is_given_name(&name.given)
            && !last.ends_with('.'));
    if is_two_words && before.is_empty() && !last.is_empty() {
        (name.given, name.middle) = (format!("{} {last}", name.given), String::new());
        return;
    }
    // An initial, or an address with the last name alone, shows where the family name starts.
    let is_shown = last.ends_with('.') || (is_borne_out(&name.family, email) && !is_borne_out(&middle, email));
    // An address with the middle name and not the last leaves it open.
    let is_open = name.family != Name::split(&name.full, "").family
        || (!is_given_name(&middle) && is_borne_out(&middle, email) && !is_borne_out(&name.family, email));
    // Of "Ana Mae Alvarez" the second is a given name, and of "Ana Ruiz Alvarez" a family name.
    let is_surname = |word: &str| is_particle(word) || is_family_name(word) || is_iberian(word);
    let is_doubled =
        name.family.split_once(' ').is_some_and(|(first, last)| last.ends_with("ez") && !is_surname(first));
    name.is_guessed = (name.is_guessed && (middle.is_empty() || !is_shown)) || is_open || is_doubled;
}

/// "Juan Carlos" is no whole name, and the family name of "María del Carmen Ortega" does not start at "del".
pub fn has_given_as_family(name: &Name, addresses: &Addresses) -> bool {
    let is_second = |word: &str| words::is_all(word, &[SECOND_GIVEN_NAME]);
    match *name.family.split(' ').collect::<Vec<_>>() {
        [only] => {
            name.middle.is_empty()
                && is_second(only)
                && is_given_name(&name.given)
                && !addresses.agree_with(&name.given, only)
        }
        [particle, second, _, ..] => {
            is_particle(particle) && (is_second(second) || Given::of(second) == Given::Surely || second == "Din")
        }
        _ => false,
    }
}
