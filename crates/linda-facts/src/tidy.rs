//! Values that stand where a fact would, and are none or are more than it.

use linda_guided::Role;
use linda_guided::document::{Fact, Meaning, Subject, Whose, is_small};
use linda_text::address::{is_region, is_street, is_unit};
use linda_text::fold::{fold, has_any};
use linda_text::{Text, regions, term};

use crate::address::names_street;
use crate::facts::Facts;
use crate::layout::is_joining_word;
use crate::names::{firm_name, has_known_name, is_borne_out, is_job};
use crate::places::{is_any_region, is_country, is_town};
use crate::sentence::sentence_end;
use crate::words::{self, ARRANGEMENT, DATE_NOTE, HOSTING, NOT_NAME, ONGOING, PITCH, REMARK};
use crate::{cv, links};

const COURSE: [&str; 3] = ["university", "degree", "major"];

pub fn apply(facts: &mut Facts) {
    let author = facts.first(Role::FullName, Whose::Visitor).filter(|_| facts.is_cv).map(|name| name.value.as_str());
    let kept: Vec<bool> = facts.all.iter().map(|fact| is_value(fact, &facts.all, author)).collect();
    let mut kept = kept.into_iter();
    facts.all.retain(|_| kept.next() == Some(true));
    for fact in &mut facts.all {
        let value = match fact.subject.role() {
            Some(Role::City) => without_state(&fact.value),
            Some(Role::Email) => without_tail(&fact.value),
            Some(Role::Job) if fact.label.is_none() => without_pitch(&fact.value),
            Some(Role::Company) if fact.label.is_none() => firm_name(&fact.value),
            Some(Role::State) if is_country(&fact.value) && !is_region(&fact.value) => {
                fact.subject = Subject::Role(Role::Country);
                continue;
            }
            _ => continue,
        };
        fact.value.truncate(value.len());
    }
}

/// A product, a program and a table's column have a "Name" too. Takes away a name that nothing shows to be a person's.
pub fn drop_doubtful_name(facts: &mut Facts, is_short: bool) {
    let is_name = |fact: &Fact| {
        fact.source.whose.is_visitor()
            && matches!(fact.subject.role(), Some(Role::FullName | Role::FirstName | Role::MiddleName | Role::LastName))
    };
    let own = |role| facts.first(role, Whose::Visitor);
    let Some(name) = [Role::FullName, Role::FirstName, Role::LastName].into_iter().find_map(own) else { return };
    let (name, text) = (name.value.as_str(), Text::english(&name.value));
    let is_known = has_known_name(name);
    let is_everyday = name.contains(['"', '`'])
        || name.starts_with('\'')
        || (0..text.len()).any(|at| text.is(at, term::COMMON))
        || words::has(name, &[NOT_NAME]);
    let has_details = [Role::Email, Role::Phone, Role::Street, Role::Birth].into_iter().any(|role| own(role).is_some());
    let is_whole = own(Role::FullName).is_some();
    let is_borne = own(Role::Email).is_some_and(|email| is_borne_out(name, &email.value));
    let is_person = is_borne
        || (is_known && (is_short || is_whole))
        || (!is_everyday && is_short)
        || (has_details && is_whole && (is_short || !is_everyday));
    facts.all.retain(|fact| is_person || !is_name(fact));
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
            let is_wish = fact.subject == Subject::Role(Role::Job)
                && has_any(&fold(&fact.value), "aspiring|angehende*|aspirante");
            !is_studying && !is_wish && (fact.label.is_some() || is_whole_name(&fact.value))
        }
        Some(Role::City) => {
            let is_employer = |other: &Fact| other.subject == Subject::Role(Role::Company) && other.value == fact.value;
            !is_street_name(&fact.value)
                && (!is_suburb(fact) || others.all(is_suburb))
                && (is_town(&fact.value) || !all.iter().any(is_employer))
        }
        Some(Role::Street) => !is_unit(&fact.value) || fact.value.split(' ').count() > 2,
        // "Lagos, NG" names no state.
        Some(Role::State) => {
            fact.label.is_some() || is_any_region(&fact.value.to_uppercase()) || !regions::is_country(&fact.value)
        }
        None if fact.label.is_none() && COURSE.iter().any(|name| fact.subject == Subject::named(name)) => {
            let starts_midway =
                fact.value.starts_with(char::is_lowercase) && fact.value.split(' ').next().is_some_and(is_joining_word);
            !is_cut_off(&fact.value) && !starts_midway && !is_town(&fact.value)
        }
        _ if fact.subject.is_site() => {
            let is_home_page =
                Subject::site(&fact.value).is_some() && fact.value.trim_end_matches('/').ends_with(".com");
            !is_link_caption(&fact.value)
                && !is_home_page
                && others.all(|other| link_rank(&other.value) <= link_rank(&fact.value) && !goes_on(fact, other))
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

/// A printed link may break at a hyphen, where its target does not.
fn goes_on(printed: &Fact, target: &Fact) -> bool {
    target.value.contains(&format!("{}-", printed.value))
}

/// A page on a domain that is not the author's is a profile or a project there.
fn is_own_site(link: &str, author: &str) -> bool {
    let host = links::host(link);
    link.trim_end_matches('/').ends_with(host)
        || link.contains('~')
        || words::ends_with(&host.replace('.', " "), HOSTING)
        || is_borne_out(author, host)
}

/// The icon or the label after an address may run into it: "sam@okoro.orgï", "sam@okoro.orgLinkedIn".
fn without_tail(email: &str) -> &str {
    let ending = email.rsplit('.').next().filter(|ending| ending.starts_with(char::is_lowercase)).unwrap_or_default();
    let label = ending.find(char::is_uppercase).and_then(|at| ending.get(at..)).unwrap_or_default();
    let email = email.strip_suffix(label).unwrap_or(email);
    let is_latin = email.rsplit('.').next().is_some_and(|domain| domain.starts_with(|c: char| c.is_ascii()));
    email.trim_end_matches(|c: char| is_latin && !c.is_ascii())
}

/// Whether it goes on in another line, or past a bracket.
fn is_cut_off(value: &str) -> bool {
    let last = value.rsplit_once(' ').map_or("", |(_, last)| last.trim_end_matches('.'));
    is_small(last) || is_joining_word(last) || value.ends_with(['-', '&', ',', '/'])
}

/// Whether a title or an employer that has no label is neither a piece of a sentence nor a caption.
fn is_whole_name(value: &str) -> bool {
    !is_cut_off(value)
        && !words::is_all(value, &[ONGOING, ARRANGEMENT, REMARK, DATE_NOTE])
        && !cv::is_section_name(value)
}

/// "Web developer with five years of practice."
fn without_pitch(title: &str) -> &str {
    let title = sentence_end(title).and_then(|end| title.get(..end)).filter(|head| is_job(head)).unwrap_or(title);
    let text = words::look_up(title);
    let head = (1..text.len()).find(|at| text.is(*at, PITCH) && !text.is_capital(*at)).map(|at| text.slice(0..at));
    let is_abbreviated = title.rsplit(' ').next().is_some_and(|last| last.len() <= 5);
    head.filter(|head| is_job(head) && title.starts_with(head)).unwrap_or(if is_abbreviated {
        title
    } else {
        title.trim_end_matches('.')
    })
}

/// "I am a physics student at Leeds" names no job and no employer.
fn is_study(fact: &Fact) -> bool {
    fact.subject == Subject::Role(Role::Job)
        && fact.value.starts_with(char::is_lowercase)
        && fact.value.ends_with("student")
}

/// "rue de Lille".
fn is_street_name(value: &str) -> bool {
    names_street(value) || (value.starts_with(char::is_lowercase) && is_street(&format!("1 {value}"), false))
}

/// In a row of links such as "LinkedIn | GitHub", the second is not the first one's value.
fn is_link_caption(value: &str) -> bool {
    let subject = Meaning::of(value, false).subject;
    value.contains(' ') || (!value.contains(['.', '/']) && (subject.is_site() || subject.role().is_some()))
}

/// Brazilians write "Maringá - PR".
fn without_state(town: &str) -> &str {
    let cut = town.rsplit_once(" - ").filter(|(_, code)| code.len() == 2 && code.chars().all(char::is_uppercase));
    cut.map_or(town, |(town, _)| town)
}
