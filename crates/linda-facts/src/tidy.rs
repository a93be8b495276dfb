//! Values that stand where a fact would, and are none or are more than it.

use linda_guided::Role;
use linda_guided::document::{Fact, Meaning, Subject, Whose, is_small};
use linda_text::address::is_street;

use crate::facts::Facts;
use crate::names::is_borne_out;
use crate::words::{self, ARRANGEMENT, DATE_NOTE, ONGOING, REMARK};
use crate::{cv, links};

pub fn apply(facts: &mut Facts) {
    let author = facts.first(Role::FullName, Whose::Visitor).filter(|_| facts.is_cv).map(|name| name.value.as_str());
    let kept: Vec<bool> = facts.all.iter().map(|fact| is_value(fact, &facts.all, author)).collect();
    let mut kept = kept.into_iter();
    facts.all.retain(|_| kept.next() == Some(true));
    for fact in &mut facts.all {
        let value = match fact.subject.role() {
            Some(Role::City) => without_state(&fact.value),
            Some(Role::Email) => without_icon(&fact.value),
            _ => continue,
        };
        fact.value.truncate(value.len());
    }
}

/// `author` is the name on a CV.
fn is_value(fact: &Fact, all: &[Fact], author: Option<&str>) -> bool {
    let mut others =
        all.iter().filter(|other| other.subject == fact.subject && other.source.whose == fact.source.whose);
    match fact.subject.role() {
        // It has lost a letter.
        _ if fact.value.contains(char::REPLACEMENT_CHARACTER) => false,
        Some(Role::Url) => fact.label.is_some() || author.is_none_or(|author| is_own_site(&fact.value, author)),
        Some(Role::Job | Role::Company) => {
            let is_studying = all.iter().any(|other| other.source.line == fact.source.line && is_study(other));
            !is_studying && (fact.label.is_some() || is_whole_name(&fact.value))
        }
        Some(Role::City) => !is_street_name(&fact.value) && (!is_suburb(fact) || others.all(is_suburb)),
        _ if fact.subject.is_site() => {
            !is_link_caption(&fact.value) && others.all(|other| link_rank(&other.value) <= link_rank(&fact.value))
        }
        _ => true,
    }
}

/// A suburb is the town only where no town is given.
fn is_suburb(fact: &Fact) -> bool {
    fact.label.as_ref().is_some_and(|label| label.key == "suburb")
}

/// A profile goes before another page on its network, and that before a handle, which is often only a link's text.
fn link_rank(value: &str) -> (bool, bool) {
    (links::is_profile(value), value.contains('/'))
}

/// A page on a bare domain that is not named after the author is a profile or a project there.
fn is_own_site(link: &str, author: &str) -> bool {
    let host = links::host(link);
    link.trim_end_matches('/').ends_with(host) || host.matches('.').count() > 1 || is_borne_out(author, host)
}

/// The icon after an address may come out of a PDF as a letter: "sam@okoro.orgï".
fn without_icon(email: &str) -> &str {
    let is_latin = email.rsplit('.').next().is_some_and(|domain| domain.starts_with(|c: char| c.is_ascii()));
    email.trim_end_matches(|c: char| is_latin && !c.is_ascii())
}

/// Whether a title or an employer that has no label is neither a piece of a sentence nor a caption.
fn is_whole_name(value: &str) -> bool {
    let last = value.rsplit_once(' ').map_or("", |(_, last)| last.trim_end_matches('.'));
    !is_small(last)
        && !value.ends_with(['-', '&', ',', '/'])
        && !words::is_all(value, &[ONGOING, ARRANGEMENT, REMARK, DATE_NOTE])
        && !cv::is_section_name(value)
}

/// "I am a physics student at Leeds" names no job and no employer.
fn is_study(fact: &Fact) -> bool {
    fact.subject == Subject::Role(Role::Job)
        && fact.value.starts_with(char::is_lowercase)
        && fact.value.ends_with("student")
}

/// "rue de Lille".
fn is_street_name(value: &str) -> bool {
    value.starts_with(char::is_lowercase) && is_street(&format!("1 {value}"), false)
}

/// In a row of links such as "LinkedIn | GitHub", the second is not the first one's value.
fn is_link_caption(value: &str) -> bool {
    let subject = Meaning::of(value, false).subject;
    !value.contains(['.', '/']) && (value.contains(' ') || subject.is_site() || subject.role().is_some())
}

/// Brazilians write "Maringá - PR".
fn without_state(town: &str) -> &str {
    let cut = town.rsplit_once(" - ").filter(|(_, code)| code.len() == 2 && code.chars().all(char::is_uppercase));
    cut.map_or(town, |(town, _)| town)
}
