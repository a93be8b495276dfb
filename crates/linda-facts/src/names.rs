//! Names of people, jobs and organisations.

use linda_guided::document::{is_in, is_small};
use linda_text::fold::{fold, has_any, squash};
use linda_text::name::{capitalize, given_first, is_family_name, is_given_name, is_honorific, is_particle};
pub use linda_text::name::{is_in_address as is_borne_out, is_same_person};
use linda_text::regions;

use crate::address::names_street;
use crate::places::is_town;
use crate::sentence::cuts;
use crate::words::{self, CV_TITLE, DEPARTMENT, FIRM, JOB, LEGAL_FORM, NOT_NAME, ORGANISATION, TRADE, TRADE_LAST};

const SUFFIXES: &str = "jr|sr|ii|iii|iv|phd|md|mba|msc|bsc|ma|ba|rn|bsn|cpa|pmp|esq|pe|cfa|ceng|mrics|acca|aca|dds|jd|lcsw|meng|beng|mph|fcca|fca|cma|cissp|frcs";

pub fn is_job(text: &str) -> bool {
    let folded = fold(text);
    folded.split(' ').count() <= 10
        && !has_any(&folded, "my|we|you|your|is|was")
        && !folded.starts_with("i ")
        && !names_street(text)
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
    // "Yifan (Kevin) Chen", "Claire Moreau née Petit".
    let around = text.split_once(" (").and_then(|(given, rest)| Some((given, rest.split_once(") ")?)));
    let whole = around
        .filter(|(given, (nickname, _))| !given.contains(' ') && !nickname.contains(' '))
        .map(|(given, (_, family))| format!("{given} {family}"));
    let text = whole.as_deref().unwrap_or(text).split(" née ").next()?;
    let text = text.split(['(', '（', '<', '–', '—']).next()?.split(" - ").next()?;
    // Quotes, brackets or an emoji may stand around it.
    let text = text
        .trim_start_matches('-')
        .trim_matches(|c: char| " \"[]\u{200d}\u{fe0f}".contains(c) || (c > '\u{2100}' && !c.is_alphanumeric()));
    let (head, tail) = text.split_once(',').map_or((text, ""), |(head, tail)| (head, tail.trim()));
    // "SHAH, Priya".
    let is_marked = head.len() > 3
        && !head.contains(char::is_lowercase)
        && (tail.contains(char::is_lowercase) || starts_with_given_name(tail))
        && !is_job(tail)
        && !is_town(tail)
        && !regions::is_country(tail);
    let is_reversed = (is_stated || is_marked) && !head.contains(' ') && !tail.is_empty() && !tail.contains(',');
    let name = if is_reversed { tail.to_owned() + " " + head } else { head.to_owned() };
    let mut parts: Vec<&str> = name.split(' ').filter(|word| !word.starts_with(['"', '“'])).collect();
    // Of "Prof. Dr." the first is enough, and "Dipl.-Ing." is none that a form offers.
    let is_title = |word: &str| {
        is_honorific(word)
            || is_in(
                &squash(word),
                "dipling|ing|eng|engr|er|adv|barr|lic|smt|shri|drs|mgr|rev|sir|dame|capt|professor|doctor",
            )
    };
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
    // In "DM Hasibur Rahman" the capitals are initials.
    let is_initials = |word: &str| word.len() == 2 && name.contains(char::is_lowercase) && !is_particle(word);
    is_name.then(|| {
        parts
            .iter()
            .map(|word| if is_initials(word) { (*word).to_owned() } else { in_title_case(word) })
            .collect::<Vec<_>>()
            .join(" ")
    })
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
    // "McALLISTER".
    let (prefix, rest) = word.split_at(word.trim_end_matches(char::is_uppercase).len());
    if prefix.ends_with(char::is_lowercase) && rest.len() > 3 {
        return prefix.to_owned() + &capitalize(rest);
    }
    if word.contains(char::is_lowercase) || word.trim_end_matches('.').contains('.') {
        return word.to_owned();
    }
    if is_particle(word) && word.len() > 2 || word == "DE" || word == "DA" {
        word.to_lowercase()
    } else {
        capitalize(word)
    }
}
