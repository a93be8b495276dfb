//! What tells a given name from a family name: lists of both, and the bearer's own addresses.

use std::collections::HashSet;
use std::sync::LazyLock;

use linda_guided::Role;
use linda_guided::document::Whose;
use linda_text::fold::squash;
use linda_text::name::{is_given_name, listed};

use crate::facts::Facts;
use crate::names::is_borne_out;
use crate::words::{self, FAMILY_FIRST};

/// What a word is known to be as a given name.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Given {
    Unknown,
    /// It is also a family name, or an everyday word.
    Maybe,
    Surely,
}

impl Given {
    pub fn of(word: &str) -> Self {
        static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| listed(include_str!("../../data/given-names.txt")));
        let key = squash(word.split('-').next().unwrap_or_default());
        match () {
            () if NAMES.contains(key.as_str()) && !is_eastern(word) => Self::Surely,
            () if NAMES.contains(format!("{key}*").as_str()) || is_given_name(word) => Self::Maybe,
            () => Self::Unknown,
        }
    }
}

/// Whether it is a family name of a country where that may stand first.
pub fn is_eastern(word: &str) -> bool {
    words::is_all(word, &[FAMILY_FIRST])
}

pub fn is_iberian(word: &str) -> bool {
    static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| listed(include_str!("../../data/iberian-names.txt")));
    NAMES.contains(squash(word).as_str())
}

/// A person's email address and LinkedIn handle, which show how they take their own name apart.
pub struct Addresses {
    pub email: String,
    /// LinkedIn makes one from the given name and then the family name.
    handle: String,
}

impl Addresses {
    pub fn of(facts: &Facts, whose: Whose) -> Self {
        let links = facts.all.iter().filter(|fact| fact.source.whose == whose);
        let handle = links.filter_map(|fact| fact.value.split_once("/in/")).map(|(_, handle)| squash(handle)).next();
        let email = facts.first(Role::Email, whose).map(|fact| fact.value.clone());
        Self { email: email.unwrap_or_default(), handle: handle.unwrap_or_default() }
    }

    pub fn hold(&self, word: &str) -> bool {
        is_borne_out(word, &self.email) || is_borne_out(word, &self.handle)
    }

    /// Whether the email address starts with these words, in this order.
    pub fn starts_with(&self, words: &[&str]) -> bool {
        squash(&self.email).starts_with(&squash(&words.concat()))
    }

    /// As [`show`](Self::show), or with both names in full and in this order.
    pub fn agree_with(&self, given: &str, family: &str) -> bool {
        self.show(given, family) || self.starts_with(&[given, family])
    }

    /// Whether they read as those of someone with this given name and this family name. Both in full show nothing,
    /// since `okoro.sam@` is as usual as `sam.okoro@`.
    pub fn show(&self, given: &str, family: &str) -> bool {
        let (given, family) = (squash(given), squash(family));
        self.handle.starts_with(&[given.as_str(), &family].concat())
            || self.starts_with(&[given.get(..1).unwrap_or(&given), &family])
    }
}
