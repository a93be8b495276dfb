//! The words of a caption or of a message that carry meaning, and what makes two of them the same.

use std::ops::Range;

use linda_text::{Match, Text};

use crate::terms;

/// A topic that the rules themselves ask about. The languages' files have more, which only match each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Topic(&'static str);

impl Topic {
    pub const START: Self = Self("start");
    pub const END: Self = Self("end");
    pub const FROM: Self = Self("from");
    pub const TO: Self = Self("to");
    pub const ARRIVAL: Self = Self("arrival");
    pub const DEPARTURE: Self = Self("departure");
    pub const DATE: Self = Self("date");
    pub const TIME: Self = Self("time");
    pub const BIRTH: Self = Self("birth");
    pub const AGE: Self = Self("age");
    pub const MONEY: Self = Self("money");
    pub const QUANTITY: Self = Self("quantity");
    pub const PEOPLE: Self = Self("people");
    /// What leads up to the size of a group: "for", "we are".
    pub const GROUP: Self = Self("party");
    pub const ROOM: Self = Self("room");
    pub const ADULT: Self = Self("adult");
    pub const CHILD: Self = Self("child");
    pub const SEAT: Self = Self("seat");
    pub const EMPLOYEE: Self = Self("employee");
    pub const NIGHT: Self = Self("night");
    pub const DAY: Self = Self("day");
    pub const PLACE: Self = Self("place");
    pub const CITY: Self = Self("city");
    /// An airport or a station.
    pub const TERMINAL: Self = Self("terminal");
    /// Something that has a name and is neither a person nor a town: a hotel, an event, a project.
    pub const THING: Self = Self("thing");
    /// A line that is a sentence more often than a name.
    pub const SUBJECT: Self = Self("subject");
    pub const PET: Self = Self("pet");
    pub const DOCTOR: Self = Self("doctor");
    pub const EVENT: Self = Self("event");
    /// A kind of something, which is named before its noun: "Thai food".
    pub const CUISINE: Self = Self("cuisine");
    /// What is numbered in order: a floor, a school year.
    pub const RANK: Self = Self("rank");
    pub const HOUSE_NUMBER: Self = Self("house-number");
}

/// What is said, and a caption's topic that it may stand for where no field has its own.
const RELATED: [(Topic, Topic); 11] = [
    (Topic::PEOPLE, Topic::SEAT),
    (Topic::PEOPLE, Topic::ADULT),
    (Topic::PEOPLE, Topic::EMPLOYEE),
    (Topic::SEAT, Topic::PEOPLE),
    (Topic::SEAT, Topic::ADULT),
    (Topic::SEAT, Topic::QUANTITY),
    (Topic::ADULT, Topic::PEOPLE),
    (Topic::ADULT, Topic::SEAT),
    (Topic::EMPLOYEE, Topic::SEAT),
    (Topic::NIGHT, Topic::DAY),
    (Topic::DAY, Topic::NIGHT),
];

const MOST_WORDS: usize = 24;

#[derive(Clone)]
pub struct Word {
    /// The number of its first token.
    pub at: usize,
    /// Empty for a function word that has only a topic.
    pub stem: String,
    topics: Vec<String>,
}

/// How well a word of a message matches a caption, from the weakest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    None,
    Related,
    SameTopic,
    SameWord,
}

impl Word {
    /// A word that is not said and is understood: an amount in dollars is about money.
    pub fn implied(topic: Topic) -> Self {
        Self { at: 0, stem: String::new(), topics: vec![topic.0.to_owned()] }
    }

    pub fn has(&self, topic: Topic) -> bool {
        self.topics.iter().any(|own| own == topic.0)
    }

    pub fn has_topic(&self) -> bool {
        !self.topics.is_empty()
    }

    pub fn likeness(&self, caption: &[Self]) -> Likeness {
        let to = |other: &Self| match () {
            () if !self.stem.is_empty() && self.stem == other.stem => Likeness::SameWord,
            () if self.topics.iter().any(|topic| other.topics.contains(topic)) => Likeness::SameTopic,
            () if RELATED.iter().any(|(said, asked)| self.has(*said) && other.has(*asked)) => Likeness::Related,
            () => Likeness::None,
        };
        caption.iter().map(to).max().unwrap_or(Likeness::None)
    }
}

pub fn has(words: &[Word], topic: Topic) -> bool {
    words.iter().any(|word| word.has(topic))
}

/// A function word counts only at either end: "From", "Where to", but not "Tickets to buy".
pub fn of_caption(text: &Text) -> Vec<Word> {
    let mut words = collect(text, 0..text.len(), &|found| found.is(terms::TOPIC));
    words.retain(|word| {
        !word.stem.is_empty()
            || word.at == 0
            || word.at + 1 == text.len()
            || !text.is_small(word.at)
            || text.is_small(word.at + 1)
    });
    words
}

pub fn of_message(text: &Text, tokens: Range<usize>) -> Vec<Word> {
    collect(text, tokens, &|found| found.is(terms::TOPIC) || found.is(terms::CUE))
}

fn collect(text: &Text, tokens: Range<usize>, is_topic: &dyn Fn(&Match) -> bool) -> Vec<Word> {
    let (mut words, mut at, limit) = (Vec::new(), tokens.start, tokens.end.min(text.len()));
    while at < limit && words.len() < MOST_WORDS {
        let found: Vec<Match> = text.matches(at).filter(|found| is_topic(found) && found.end <= limit).collect();
        // "Check out" is one word, and has nothing in common with "check in".
        let end = found.iter().map(|found| found.end).max().unwrap_or_else(|| unknown_word_end(text, at, limit));
        let topics: Vec<String> =
            found.iter().filter(|found| found.end == end).map(|found| found.label().to_owned()).collect();
        let key: String = (at..end).map(|at| text.key(at)).collect();
        let is_plain = text.is_word(at)
            && key.len() > 1
            && !is_kana(text, at)
            && !(end == at + 1 && text.is_small(at))
            && text.skip(at, terms::GENERIC) < end;
        if is_plain || !topics.is_empty() {
            words.push(Word { at, stem: if is_plain { stem(&key) } else { String::new() }, topics });
        }
        at = end;
    }
    words
}

pub fn is_kana(text: &Text, at: usize) -> bool {
    text.raw(at).starts_with(|c| ('ぁ'..='ゟ').contains(&c))
}

/// Most words in kanji are two characters long.
fn unknown_word_end(text: &Text, at: usize, limit: usize) -> usize {
    let is_kanji =
        |at: usize| at < limit && text.is_unspaced(at) && !is_kana(text, at) && text.raw(at).chars().count() == 1;
    at + 1 + usize::from(is_kanji(at) && is_kanji(at + 1) && text.runs_on(at + 1) && !text.is(at + 1, terms::TOPIC))
}

/// What "shared", "shares" and "sharing" have in common, and "Tasse" and "Tassen".
pub fn stem(word: &str) -> String {
    let endings = ["ings", "ing", "ies", "ed", "es", "en", "s", "e", "y"];
    let root = endings.iter().find_map(|ending| word.strip_suffix(ending).filter(|root| root.len() > 2));
    let mut letters: Vec<char> = root.unwrap_or(word).chars().collect();
    letters.dedup();
    letters.into_iter().take(7).collect()
}

/// "Kim" for "Kim's".
pub fn without_possessive(word: &str) -> &str {
    word.strip_suffix("'s").or(word.strip_suffix("’s")).unwrap_or(word)
}

pub fn is_possessive(word: &str) -> bool {
    without_possessive(word).len() < word.len()
}
