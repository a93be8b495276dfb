//! Names of people, jobs and organisations.

use linda_guided::Role;
use linda_guided::document::{Source, Subject, Whose, is_in, is_small};
use linda_text::fold::{fold, has_any, squash};
use linda_text::name::{Name, capitalize, given_first, is_family_name, is_given_name, is_honorific, is_particle};
pub use linda_text::name::{is_in_address as is_borne_out, is_same_person};
use linda_text::regions;

use crate::facts::Facts;
use crate::places::is_town;
use crate::sentence::cuts;
use crate::words::{
    self, CV_TITLE, DEPARTMENT, FAMILY_FIRST, FIRM, JOB, LEGAL_FORM, NOT_NAME, ORGANISATION, SECOND_GIVEN_NAME, TRADE,
    TRADE_LAST,
};

const SUFFIXES: &str =
    "jr|sr|ii|iii|iv|phd|md|mba|msc|bsc|ma|ba|rn|bsn|cpa|pmp|esq|pe|cfa|ceng|mrics|acca|aca|dds|jd|lcsw";

pub fn is_job(text: &str) -> bool {
    let folded = fold(text);
    folded.split(' ').count() <= 10
        && !has_any(&folded, "my|we|you|your|is|was")
        && !folded.starts_with("i ")
        && !has_any(&folded, "i am|i have")
        && (words::has(text, &[JOB, TRADE]) || may_be_title(text))
}

/// "Bank Teller" is a title, and "Auto Trader" may as well be a firm.
pub fn may_be_title(text: &str) -> bool {
    text.contains(' ') && !starts_with_given_name(text) && words::ends_with(text, TRADE_LAST)
}

pub fn starts_with_given_name(name: &str) -> bool {
    name.split(' ').next().is_some_and(is_given_name)
}

/// Whether any word of it is one of the commonest names.
pub fn has_known_name(name: &str) -> bool {
    name.split(' ').any(|word| is_given_name(word) || is_family_name(word))
}

/// Whether `next` is the second half of a title such as "Director, Customer Success".
pub fn goes_on(title: &str, next: &str) -> bool {
    has_any(&fold(title), "director|vp|svp|evp|president|manager|head")
        && !title.contains(" of ")
        && is_department(next)
}

pub fn is_department(text: &str) -> bool {
    words::is_all(&text.replace(" and ", " ").replace(" & ", " "), &[DEPARTMENT]) || has_any(&fold(text), "dept")
}

pub fn is_organisation(text: &str) -> bool {
    words::has(text, &[ORGANISATION, LEGAL_FORM])
}

/// Whether it ends as only a firm's name does. A Japanese one may start so.
pub fn is_firm(name: &str) -> bool {
    let text = words::look_up(name);
    let ends_with = |term| text.find_before(text.len(), term).is_some_and(|found| found.start > 0);
    ends_with(LEGAL_FORM) || ends_with(FIRM) || (text.is_unspaced(0) && text.is(0, FIRM))
}

/// "Acme Inc. San Francisco" has its town, or its slogan, with no mark before it.
pub fn firm_name(text: &str) -> &str {
    let is_last = |name: &str| name.rsplit(' ').next().is_some_and(|last| is_in(&squash(last), "gmbh|ltd|inc|llc"));
    let is_more = |name: &str, rest: &str| {
        is_town(rest) || (is_last(name) && rest.starts_with(char::is_alphabetic) && !is_firm(rest))
    };
    cuts(text).find(|(name, rest)| is_firm(name) && is_more(name, rest)).map_or(text, |(name, _)| name)
}

/// Whether it is short and capitalised, as the name of a firm or a town is.
pub fn is_proper(text: &str) -> bool {
    let is_cased =
        |word: &str| word.contains(char::is_uppercase) || !word.contains(char::is_alphabetic) || word.len() <= 4;
    text.split(' ').count() <= 7
        && text.split(' ').next().is_some_and(|first| first.contains(char::is_uppercase))
        && text.split(' ').all(is_cased)
        && !text.contains([':', '@', '?', '!'])
}

/// The person's name that `text` is, without letters or pronouns after it. With `is_stated`, a label says that it is one.
pub fn person(text: &str, is_stated: bool) -> Option<String> {
    // Germans sign for their firm with these.
    let text =
        ["i. A. ", "i.A. ", "i. V. ", "i.V. ", "ppa. "].iter().find_map(|mark| text.strip_prefix(mark)).unwrap_or(text);
    let text = text.split(['(', '（', '<', '–', '—']).next()?.split(" - ").next()?;
    // Quotes, brackets or an emoji may stand around it.
    let text = text
        .trim_start_matches('-')
        .trim_matches(|c: char| " \"[]\u{200d}\u{fe0f}".contains(c) || (c > '\u{2100}' && !c.is_alphanumeric()));
    let (head, tail) = text.split_once(',').map_or((text, ""), |(head, tail)| (head, tail.trim()));
    // "SHAH, Priya".
    let is_reversed = is_stated && !head.contains(' ') && !tail.is_empty() && !tail.contains(',');
    let name = if is_reversed { tail.to_owned() + " " + head } else { head.to_owned() };
    let mut parts: Vec<&str> = name.split(' ').filter(|word| !word.starts_with(['"', '“'])).collect();
    // Of "Prof. Dr." the first is enough, and "Dipl.-Ing." is none that a form offers.
    let is_title =
        |word: &str| is_honorific(word) || is_in(&squash(word), "dipling|ing|engr|rev|sir|dame|capt|professor|doctor");
    let titles = parts.iter().take(parts.len().saturating_sub(2)).take_while(|word| is_title(word)).count();
    let kept = usize::from(parts.first().is_some_and(|first| titles > 0 && is_honorific(first)));
    parts.drain(kept..titles);
    while parts.len() > 2 && parts.last().is_some_and(|last| is_in(&squash(last), SUFFIXES) && *last != "Ma") {
        parts.pop();
    }
    // In Brazil it is written out, after the family names.
    let has_suffix = parts.len() > 3 && starts_with_given_name(&name);
    parts.pop_if(|last| has_suffix && matches!(*last, "Junior" | "Júnior"));
    let turned = given_first(&parts.join(" "));
    let parts: Vec<&str> = turned.split(' ').collect();
    let is_part = |word: &&str| {
        let key = squash(word);
        let is_word =
            word.chars().all(|c| c.is_alphabetic() || "-'’.".contains(c)) && !key.is_empty() && !word.ends_with('-');
        let is_cased = !word.starts_with(char::is_lowercase)
            || is_particle(word)
            || is_in(&key, "y|e")
            || word.contains(char::is_uppercase);
        let is_common = (is_small(&key) && key.len() > 1 && !is_in(&key, "will|an|do|so"))
            || words::is_all(word, &[NOT_NAME, DEPARTMENT]);
        is_word && (is_stated || (is_cased && !is_common))
    };
    let name = parts.join(" ");
    let is_other = is_organisation(&name)
        || (!is_stated && (words::has(&name, &[JOB]) || !regions::names(&name).is_empty() || is_town(&name)));
    let is_name = parts.iter().all(is_part) && (usize::from(!is_stated) + 1..=5).contains(&parts.len()) && !is_other;
    is_name.then(|| parts.iter().map(|word| in_title_case(word)).collect::<Vec<_>>().join(" "))
}

/// "Résumé of Sam Okoro" and "Sam Okoro's CV" as the name alone.
pub fn without_cv_title(cell: &str) -> &str {
    let text = words::look_up(cell);
    let is_joint = |at: usize| matches!(text.key(at), "of" | "for" | "von" | "de");
    let start = text.skip(0, CV_TITLE);
    let start = start + usize::from(start > 0 && is_joint(start));
    let end = text.find_before(text.len(), CV_TITLE).map_or(text.len(), |title| title.start);
    if start == 0 && end == text.len() {
        return cell;
    }
    let rest = text.slice(start..end);
    let owner = ["'s ", "’s "].iter().find_map(|mark| rest.split_once(mark)).map_or(rest, |(owner, _)| owner);
    owner.trim_end_matches("'s").trim_end_matches("’s")
}

/// Whether an address has the last name, and the first or its initial.
pub fn spells(address: &str, name: &str) -> bool {
    let own = squash(
        address
            .split_once('@')
            .map_or(address.trim_end_matches('/').rsplit('/').next().unwrap_or_default(), |(user, _)| user),
    );
    let name = fold(name);
    let (first, last) = (name.split(' ').next().unwrap_or_default(), name.rsplit(' ').next().unwrap_or_default());
    let initial = first.get(..1).unwrap_or(first);
    // "cwhit@" is Caleb Whitford's.
    let is_cut_short = own.strip_prefix(initial).is_some_and(|rest| rest.len() > 3 && last.starts_with(rest));
    is_cut_short || (last.len() > 2 && own.contains(last) && own.replacen(last, "", 1).starts_with(initial))
}

/// A CV shouts its author's name.
fn in_title_case(word: &str) -> String {
    if word.contains(char::is_lowercase) || word.trim_end_matches('.').contains('.') {
        return word.to_owned();
    }
    if is_particle(word) && word.len() > 2 || word == "DE" || word == "DA" {
        word.to_lowercase()
    } else {
        capitalize(word)
    }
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
        let email = part(Role::Email).map(|(email, _)| email).unwrap_or_default();
        let mut wholes =
            facts.all.iter().filter(|fact| fact.subject == Subject::Role(Role::FullName) && fact.source.whose == whose);
        let whole = wholes.find(|fact| fact.value.contains(' ')).map(|fact| (fact.value.clone(), fact.source));
        let (whole, first, last) =
            (whole.or_else(|| part(Role::FullName)), part(Role::FirstName), part(Role::LastName));
        facts.all.retain(|fact| fact.subject != Subject::Role(Role::FullName) || fact.source.whose != whose);
        match (whole, first, last) {
            (Some((name, source)), ..) => split(&name, &email, source, facts),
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

fn split(name: &str, email: &str, source: Source, facts: &mut Facts) {
    let mut name = Name::split(name, email);
    if matches!(facts.language, "es" | "pt") && !name.middle.is_empty() {
        // There, all that follows the given names is the family name.
        let rest = format!("{} {}", name.middle, name.family);
        let (second, family) = rest.split_once(' ').unwrap_or_default();
        // A Spaniard's address has the first of two surnames, if it has any.
        let is_passed_over = is_borne_out(family, email) && !is_borne_out(second, email);
        let is_plain_spanish = facts.language == "es" && !rest.split(' ').any(is_particle);
        let is_given = words::is_all(second, &[SECOND_GIVEN_NAME])
            || is_given_name(second)
            || (is_plain_spanish && (rest.split(' ').count() == 3 || is_passed_over));
        (name.given, name.family) =
            if is_given { (format!("{} {second}", name.given), family.to_owned()) } else { (name.given, rest.clone()) };
        (name.middle, name.is_guessed) = (String::new(), false);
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
    // An initial, or an address with the last name alone, shows where the family name starts.
    let follows_initial = name.middle.rsplit(' ').next().is_some_and(|last| last.ends_with('.'));
    name.is_guessed &= name.middle.is_empty()
        || !(follows_initial || (is_borne_out(&name.family, email) && !is_borne_out(&name.middle, email)));
    // An address with the middle name and not the last leaves it open where the family name starts.
    name.is_guessed |= !matches!(facts.language, "es" | "pt") && name.family != Name::split(&name.full, "").family;
    name.is_guessed |= !name.middle.is_empty()
        && !is_given_name(&name.middle)
        && is_borne_out(&name.middle, email)
        && !is_borne_out(&name.family, email);
    // Of "Ana Mae Alvarez" the second is a given name, and of "Ana Ruiz Alvarez" a surname.
    let is_surname = |word: &str| {
        is_particle(word)
            || is_family_name(word)
            || is_borne_out(word, email) && !squash(email).contains(&squash(&format!("{}{word}", name.given)))
    };
    name.is_guessed |= !matches!(facts.language, "es" | "pt")
        && name.family.split_once(' ').is_some_and(|(first, last)| last.ends_with("ez") && !is_surname(first));
    if may_be_turned(&name, email, facts) {
        return;
    }
    if squash(&name.given).len() > 1 && !name.given.contains('.') {
        facts.add(Role::FirstName, &name.given, source);
    }
    // "Ana F." has left her family name out, or goes on with it on the next line.
    let is_initial = name.family.ends_with('.') && name.family.chars().count() == 2;
    if !name.is_guessed && !is_initial {
        facts.add(Role::MiddleName, &name.middle, source);
        facts.add(Role::LastName, &name.family, source);
    }
}

/// Whether its words or an address suggest that the family name stands first, with no capitals to show it.
fn may_be_turned(name: &Name, email: &str, facts: &Facts) -> bool {
    let full = fold(&name.full);
    let Some((first, second)) = full.split(' ').next().zip(full.split(' ').nth(1)) else { return false };
    // LinkedIn makes an address from the given name and then the family name.
    let turned = format!("/in/{second}-{first}");
    let is_turned_in_email = squash(email).starts_with(&[second, first].concat());
    let is_eastern = |word: &str| words::is_all(word, &[FAMILY_FIRST]);
    let by_words = (is_eastern(first) || (is_family_name(first) && is_given_name(second)))
        && !(is_eastern(&name.family) || is_family_name(&name.family));
    let by_address =
        (is_given_name(second) && is_turned_in_email) || facts.all.iter().any(|fact| fact.value.contains(&turned));
    !is_given_name(first) && (by_words || by_address)
}
