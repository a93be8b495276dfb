//! People's names. A name is in its bearer's language and not in the text's, so these words are no part of a language.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::fold::{fold, has_any, squash};
use crate::term;
use crate::text::Text;
use crate::token::{is_hiragana, is_kanji, is_unspaced};

const HONORIFICS: &str =
    "mr|mrs|ms|miss|mx|dr|prof|herr|frau|monsieur|madame|mme|sr|sra|srta|senor|senora|senhor|senhora|dra";
const PARTICLES: &str = "van|von|zu|de|der|den|del|dela|delos|della|di|da|das|do|dos|du|la|le|bin|al|el|ter";
const SUFFIXES: &str = "jr|sr|ii|iii|iv";
/// Japanese family names of one and of three characters. Most have two.
const ODD_FAMILY_NAMES: [&str; 22] = [
    "佐々木",
    "長谷川",
    "五十嵐",
    "久保田",
    "大久保",
    "小野寺",
    "小笠原",
    "佐久間",
    "長谷部",
    "宇佐美",
    "宇都宮",
    "波多野",
    "海老原",
    "小田切",
    "林",
    "森",
    "原",
    "関",
    "辻",
    "堀",
    "東",
    "岡",
];
const MOST_WORDS: usize = 6;

pub fn is_honorific(word: &str) -> bool {
    has_any(&squash(word), HONORIFICS)
}

/// Whether it is a word such as "van", which starts a family name.
pub fn is_particle(word: &str) -> bool {
    has_any(&squash(word), PARTICLES)
}

/// The words of a list that has `#` before its comments.
pub fn listed(file: &'static str) -> HashSet<&'static str> {
    file.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect()
}

/// Whether it is one of the commonest given names, and no everyday word.
pub fn is_given_name(word: &str) -> bool {
    static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| listed(include_str!("../data/given-names.txt")));
    NAMES.contains(squash(word).as_str())
}

/// Whether it is one of the commonest family names, or is built as only family names are.
pub fn is_family_name(word: &str) -> bool {
    const SHAPES: &str =
        "mc*|*sson|*nson|*sen|*mann|*berg|*stein|*ski|*ska|*wicz|*escu|*enko|*ova|*ov|*ez|*elli|*etti|*oglu";
    static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| listed(include_str!("../data/family-names.txt")));
    let key = squash(word);
    NAMES.contains(key.as_str()) || (key.len() > 5 && has_any(&key, SHAPES))
}

/// "DUPONT Marie" as "Marie Dupont": capitals mark the family name. Any other name stays as it is.
pub fn given_first(name: &str) -> String {
    let letters = |word: &str, is_in_case: fn(char) -> bool| word.chars().filter(|c| is_in_case(*c)).count();
    let is_capitals =
        |word: &str| letters(word, char::is_uppercase) > 2 && !word.contains(|c: char| c.is_lowercase() || c == '.');
    let words: Vec<&str> = name.split(' ').collect();
    let (family, given) = words.split_at(words.iter().take_while(|word| is_capitals(word)).count());
    // Three capitals may be initials or a title.
    let is_turned = family.first().is_some_and(|first| first.len() > 3)
        && !given.is_empty()
        && given.iter().all(|word| letters(word, char::is_lowercase) * 2 > word.chars().count());
    if is_turned { format!("{} {}", given.join(" "), capitalize(&family.join(" "))) } else { name.to_owned() }
}

/// Whether an email address or a profile's link holds a word of the name.
pub fn is_in_address(name: &str, address: &str) -> bool {
    let own = squash(address.split_once('@').map_or(address, |(user, _)| user));
    fold(name).split(' ').any(|word| word.len() > 2 && own.contains(word))
}

/// Whether two names can be one person's: one has every word of the other, initials and titles aside.
pub fn is_same_person(a: &str, b: &str) -> bool {
    let (a, b) = (fold(a), fold(b));
    let holds = |whole: &str, part: &str| {
        part.split(' ').filter(|word| word.len() > 1 && !is_honorific(word)).all(|word| has_any(whole, word))
    };
    holds(&a, &b) || holds(&b, &a) || a.replace(' ', "") == b.replace(' ', "")
}

/// A part that the name lacks is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name {
    pub honorific: String,
    /// All but the honorific.
    pub full: String,
    pub given: String,
    pub middle: String,
    pub family: String,
    /// Nothing shows where the family name starts, so the parts are a guess.
    pub is_guessed: bool,
}

impl Name {
    /// Takes a name apart. `email` is its bearer's address, or empty: it can show which words belong together.
    pub fn split(name: &str, email: &str) -> Self {
        let mut words: Vec<&str> =
            name.split(|c: char| c.is_whitespace() || c == '・').filter(|word| !word.is_empty()).collect();
        let has_honorific = words.len() > 1 && words.first().is_some_and(|first| is_honorific(first));
        let honorific = if has_honorific { words.remove(0).trim_end_matches('.') } else { "" };
        let full = if name.contains('・') { name.to_owned() } else { words.join(" ") };
        let whole = Self { honorific: honorific.to_owned(), full, ..Self::default() };
        let is_eastern = name.starts_with(|c| is_unspaced(c) || ('가'..='힣').contains(&c)) && !name.contains('・');
        match *words.as_slice() {
            [] => whole,
            [word] if is_eastern => whole.split_unspaced(word),
            [family, given] if is_eastern => Self { given: given.into(), family: family.into(), ..whole },
            [word] if has_honorific => Self { family: word.into(), ..whole },
            [word] => Self { given: word.into(), ..whole },
            [first, ref rest @ ..] => whole.split_western(first, rest, email),
        }
    }

    fn split_western(self, first: &str, rest: &[&str], email: &str) -> Self {
        let has_suffix = rest.len() > 1 && rest.last().is_some_and(|last| has_any(&squash(last), SUFFIXES));
        let (middle, last) =
            rest.split_at_checked(rest.len().saturating_sub(1 + usize::from(has_suffix))).unwrap_or_default();
        let last = last.first().copied().unwrap_or_default();
        let family_from = |at: usize| rest.get(at..).unwrap_or_default().join(" ");
        // "Wei Ling Tan" writes as weiling.tan@.
        if let [second] = middle
            && second.len() > 2
            && email.to_lowercase().contains(&(squash(first) + &squash(second)))
            && is_in_address(last, email)
        {
            return Self { given: format!("{first} {second}"), family: family_from(1), ..self };
        }
        let particle = middle.iter().position(|word| is_particle(word));
        // "Ana García López" writes as ana.garcia@.
        let first_surname = middle.iter().rposition(|word| is_in_address(word, email) && !is_in_address(last, email));
        let is_spanish = |word: &str| word.len() > 4 && word.ends_with("ez");
        let is_double = middle.last().is_some_and(|word| is_spanish(word))
            || (!middle.is_empty() && is_spanish(last) && middle.iter().all(|word| word.len() > 2));
        let known = particle.or(first_surname).or(is_double.then(|| middle.len() - 1));
        let at = known.unwrap_or(middle.len());
        Self {
            given: first.to_owned(),
            middle: middle.get(..at).unwrap_or_default().join(" "),
            family: family_from(at),
            is_guessed: known.is_none() && middle.len() > 1,
            ..self
        }
    }

    /// 山田太郎 has no space to show where the family name ends.
    fn split_unspaced(self, word: &str) -> Self {
        let (length, kanji) = (word.chars().count(), word.chars().take_while(|c| is_kanji(*c)).count());
        let known = ODD_FAMILY_NAMES.iter().find(|name| word.starts_with(*name)).map(|name| name.chars().count());
        let (cut, is_guessed) = match known {
            _ if kanji > 0 && kanji < length && word.chars().skip(kanji).all(|c| !is_kanji(c)) => (kanji, false),
            Some(3) => (3, false),
            _ if kanji <= 2 => (length, false),
            // 森田 starts as 森 does.
            Some(_) if length == 3 => (1, true),
            _ => (2, length > 5),
        };
        Self { family: word.chars().take(cut).collect(), given: word.chars().skip(cut).collect(), is_guessed, ..self }
    }

    /// The given and middle names, for a form that has no field for the latter.
    pub fn given_names(&self) -> String {
        format!("{} {}", self.given, self.middle).trim_end().to_owned()
    }
}

/// A name that is all in lower case or all in capitals, as it is usually written. Any other stays as it is.
pub fn capitalize(name: &str) -> String {
    if name.contains(char::is_lowercase) && name.contains(char::is_uppercase) {
        return name.to_owned();
    }
    let count = name.split(' ').count();
    let word = |(index, word): (usize, &str)| {
        let is_joint = is_particle(word) || has_any(&squash(word), "and|of|for|upon|am|und|et|y|e");
        if is_joint && index + 1 < count && (index > 0 || has_any(&squash(word), "van|von|de")) {
            return word.to_lowercase();
        }
        let mut cased = String::new();
        for c in word.chars() {
            let follows_apostrophe = cased.ends_with(['\'', '’']) && cased.chars().count() > 2;
            let is_inside = (cased.ends_with(char::is_alphanumeric) && cased != "Mc") || follows_apostrophe;
            if is_inside { cased.extend(c.to_lowercase()) } else { cased.extend(c.to_uppercase()) }
        }
        cased
    };
    name.split(' ').enumerate().map(word).collect::<Vec<_>>().join(" ")
}

/// Where the name that starts at `start` ends, at `limit` at the latest. It is `start` if there is none.
///
/// With `is_expected`, something says that a name comes, so it may be in lower case, or an everyday word with a capital.
pub fn end(text: &Text, start: usize, limit: usize, is_expected: bool) -> usize {
    if text.is_unspaced(start) {
        return unspaced_end(text, start, limit);
    }
    let is_cased = text.is_capital(start);
    let is_plain = |at: usize| !text.is_small(at) && !text.is(at, term::COMMON);
    let fits = |at: usize| {
        let is_capital = text.is_capital(at);
        let is_initial = is_capital && text.key(at).len() == 1 && text.gap(at + 1).starts_with('.');
        let has_next = at + 1 < limit && text.runs_on(at + 1) && text.is_word(at + 1);
        // Will, May and An are names too.
        let is_namesake = is_capital
            && text.key(at).len() > 1
            && !text.raw(at).contains(['\'', '’'])
            && match text.is_small(at) {
                true => {
                    has_any(text.key(at), "will|may|an|do|so|can|he|ma") && (is_expected || text.is_capital(at + 1))
                }
                false => is_expected || at > start || (has_next && text.is_capital(at + 1) && is_plain(at + 1)),
            };
        let after_particles = (at..limit).take(3).find(|at| !is_particle(text.key(*at))).unwrap_or(at);
        let is_joint = after_particles > at
            && (at > start || is_expected)
            && text.runs_on(after_particles)
            && text.is_word(after_particles)
            && if is_cased { text.is_capital(after_particles) } else { is_plain(after_particles) };
        let is_elided = text.key(at).len() == 1 && text.gap(at + 1).starts_with(['\'', '’']) && text.is_capital(at + 1);
        let has_script_with_case = text.raw(at).contains(|c: char| c.is_lowercase() || c.is_uppercase());
        let is_in_case =
            is_capital || !has_script_with_case || (is_expected && (!is_cased || at == start + 1 && !has_next));
        is_initial || is_joint || is_elided || is_namesake || (is_in_case && is_plain(at))
    };
    let (mut at, mut words) = (start, 0);
    while at < limit && text.is_word(at) && !text.is_unspaced(at) && (at == start || text.runs_on(at)) {
        if at == start || !text.is_attached(at) {
            if words == MOST_WORDS || !fits(at) {
                break;
            }
            words += 1;
        }
        at += 1;
    }
    at
}

/// A Japanese name runs up to a particle. Its given name may itself be in hiragana.
fn unspaced_end(text: &Text, start: usize, limit: usize) -> usize {
    let is_kana = |at: usize| text.raw(at).starts_with(is_hiragana);
    let stops = |at: &usize| {
        let at = *at;
        let length = text.find(at, term::SMALL).map_or(0, |found| found.end - at);
        // A lone kana is a particle only where no more kana follow it.
        let is_particle = is_kana(at)
            && (length > 1
                || (length == 1 && (!is_kana(at + 1) || !text.runs_on(at + 1)) && !is_kana(at.wrapping_sub(1))));
        !text.is_unspaced(at) || (at > start && !text.runs_on(at)) || is_particle || text.key(at) == "様"
    };
    let most = limit.min(start + 12);
    (start..most).find(stops).unwrap_or(most)
}
