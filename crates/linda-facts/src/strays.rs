//! Addresses and links that stand outside any block of contact details.

use linda_guided::Role;
use linda_guided::document::{Source, Subject, Whose};

use crate::card::LONGEST_CARD;
use crate::facts::Facts;
use crate::layout::Line;
use crate::links::{self, is_profile};
use crate::names::{self, is_borne_out};
use crate::sections::Zone;
use crate::sentence::contacts;

/// An email address, a profile or a website anywhere in the document, if it is plainly the visitor's.
pub fn read(lines: &[Line], facts: &mut Facts) {
    let name = [Role::FullName, Role::FirstName].iter().find_map(|role| facts.first(*role, Whose::Visitor));
    let name = name.map(|fact| fact.value.clone()).unwrap_or_default();
    let given = name.split(' ').find(|word| word.len() > 3 || !word.contains('.')).unwrap_or_default();
    // A link may follow "References", or the last page.
    let is_own = |line: &&Line| {
        let has_profile =
            || contacts(&line.text).iter().any(|spot| is_profile(&spot.value) && names::spells(&spot.value, &name));
        line.whose.is_visitor() || line.text.starts_with("Link:") || (facts.is_cv && has_profile())
    };
    let own = lines.iter().filter(is_own);
    let spots: Vec<_> = own.flat_map(|line| contacts(&line.text).into_iter().map(move |spot| (line, spot))).collect();
    let profiles = || spots.iter().map(|(_, spot)| &spot.value).filter(|link| is_profile(link));
    let mut unnamed = Vec::new();
    for (line, spot) in &spots {
        let (address, source) = (&spot.value, Source { whose: Whose::Visitor, ..(*line).into() });
        let is_named = if spot.role == Role::Email
            && matches!(line.zone, Zone::Jobs | Zone::Studies)
            && !line.text.starts_with("Link:")
        {
            // A colleague's address may have a short name within a longer word.
            names::spells(address, &name)
        } else if spot.role == Role::Email || is_profile(address) {
            // A relative has the same surname.
            is_borne_out(if facts.is_cv { &name } else { given }, address)
        } else {
            let host = links::host(address);
            facts.is_cv && address.trim_end_matches('/').ends_with(host) && names::spells(host, &name)
        };
        if is_named {
            facts.add(spot.role, address, source);
        } else if facts.is_cv && is_profile(address) && !is_in_entry(line, address) {
            unnamed.push((address, source));
        }
    }
    // A handle need not be like the name, but a CV's only profile on a network is its author's.
    for (address, source) in unnamed.into_iter().take(LONGEST_CARD) {
        let network = links::network(address);
        if profiles().all(|other| other == address || links::network(other) != network) {
            facts.add(Role::Url, address, source);
        }
    }
}

/// Within a job or a project, a link with one step in its path may be a firm's. LinkedIn's `/in/` never is.
fn is_in_entry(line: &Line, link: &str) -> bool {
    let is_captioned =
        line.text.starts_with("Link:") || Subject::site(line.folded.split(' ').next().unwrap_or_default()).is_some();
    matches!(line.zone, Zone::Jobs | Zone::Studies | Zone::Background) && !is_captioned && !link.contains("/in/")
}
