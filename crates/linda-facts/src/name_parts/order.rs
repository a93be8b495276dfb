//! Whether the given name stands first, where no capitals or comma show it.

use linda_text::fold::{fold, has_any};
use linda_text::name::{is_family_name, is_given_name, is_particle};

use super::evidence::{Addresses, Given, is_eastern, is_iberian};

#[derive(PartialEq)]
pub enum Order {
    GivenFirst,
    FamilyFirst,
    Unknown,
}

fn is_family(word: &str) -> bool {
    is_eastern(word) || is_family_name(word)
}

pub fn of(words: &[&str], addresses: &Addresses) -> Order {
    let has_case = words.concat().contains(char::is_lowercase);
    match *words {
        // Their own script settles the order.
        _ if !has_case => Order::GivenFirst,
        [first, _, last]
            if has_any(&fold(last), "*ovich|*evich|*ovna|*evna|*ович|*евич|*овна|*евна")
                && Given::of(first) == Given::Unknown =>
        {
            Order::FamilyFirst
        }
        [first, .., last] if !fold(first).is_ascii() => match (is_family(first), is_family(last)) {
            (false, true) => Order::GivenFirst,
            (true, false) if words.len() == 2 => Order::FamilyFirst,
            _ => Order::Unknown,
        },
        [first, second] => of_two(first, second, addresses),
        [first, ref middle @ .., last] => of_more(first, middle, last, addresses),
        _ => Order::GivenFirst,
    }
}

fn of_two(first: &str, second: &str, addresses: &Addresses) -> Order {
    let (first_given, second_given) = (Given::of(first), Given::of(second));
    let is_shown_turned = addresses.show(second, first) && !addresses.starts_with(&[first, second]);
    let is_turned_in_address = is_shown_turned || addresses.starts_with(&[second, first]);
    let looks_family = is_eastern(first) || (is_family_name(first) && is_given_name(second));
    match () {
        () if addresses.show(first, second) || first.ends_with('.') => Order::GivenFirst,
        // "Kim Min-jun".
        () if is_eastern(first) && second.split_once('-').is_some_and(|(_, tail)| tail.len() <= 5) => {
            Order::FamilyFirst
        }
        () if first_given == Given::Unknown
            && second_given == Given::Surely
            && (looks_family || is_turned_in_address) =>
        {
            Order::FamilyFirst
        }
        () if is_family(second) && !is_shown_turned => Order::GivenFirst,
        () if is_turned_in_address
            && (is_eastern(first)
                || first_given < Given::Surely && (is_shown_turned || second_given > Given::Unknown)) =>
        {
            Order::Unknown
        }
        () if first_given == Given::Unknown && second_given > Given::Unknown => Order::Unknown,
        () if looks_family && !is_given_name(first) => Order::Unknown,
        () => Order::GivenFirst,
    }
}

/// A first word that is not known as a given name may be the family name, or a word such as "Photo".
fn of_more(first: &str, middle: &[&str], last: &str, addresses: &Addresses) -> Order {
    let is_initial = |word: &str| word.trim_end_matches('.').chars().count() == 1;
    let is_shown =
        addresses.agree_with(first, last) || middle.first().is_some_and(|second| addresses.show(first, second));
    let is_given = (Given::of(first) > Given::Unknown && !is_eastern(first)) || is_given_name(first);
    let ends_as_family =
        is_family(last) || is_iberian(last) || middle.last().is_some_and(|word| is_initial(word) || is_particle(word));
    let starts_as_family = is_family(first) || is_iberian(first) || is_particle(first);
    let has_later_given = middle.iter().any(|word| Given::of(word) == Given::Surely) && !addresses.hold(first);
    let is_likely = is_initial(first) || (ends_as_family && !starts_as_family && !has_later_given);
    if is_shown || (is_given && !is_particle(first)) || is_likely { Order::GivenFirst } else { Order::Unknown }
}
