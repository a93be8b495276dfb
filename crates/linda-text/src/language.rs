//! A language's words, read from its file. `languages/README.md` describes the format.

use std::collections::HashMap;
use std::sync::OnceLock;

use crate::fold::has_any;
use crate::term::Term;
use crate::text::Text;
use crate::token::{TokenKind, is_unspaced, tokenize};

const ENGLISH: &str = include_str!("../languages/en.txt");

/// What the grammar must know of a language. `languages/README.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    DayFirst,
    YearFirst,
    TwelveHour,
    DottedOrdinals,
    CompoundNumbers,
    AdjectivesLast,
    TwoSurnames,
    CapitalNouns,
    CuesLast,
}

impl Setting {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "day-first" => Self::DayFirst,
            "year-first" => Self::YearFirst,
            "twelve-hour" => Self::TwelveHour,
            "dotted-ordinals" => Self::DottedOrdinals,
            "compound-numbers" => Self::CompoundNumbers,
            "adjectives-last" => Self::AdjectivesLast,
            "two-surnames" => Self::TwoSurnames,
            "capital-nouns" => Self::CapitalNouns,
            "cues-last" => Self::CuesLast,
            _ => return None,
        })
    }
}

/// What a phrase stands for: `month 3: march` has the term `month` and the label `3`.
#[derive(Debug)]
pub struct Meaning {
    /// The term with its label, as the line starts.
    head: String,
    pub term: String,
    pub label: String,
    /// The label as a number, or 0.
    pub value: i32,
}

impl Meaning {
    pub fn is(&self, term: Term) -> bool {
        self.term == term.0 || self.head == term.0
    }
}

#[derive(Debug, Default)]
pub struct Language {
    code: String,
    settings: Vec<Setting>,
    meanings: Vec<Meaning>,
    /// Indexes into `meanings`, by a phrase's keys with spaces between. The start of a longer phrase is there with none.
    phrases: HashMap<String, Vec<usize>>,
    /// The starts of words that a `*` follows, each with its index into `meanings`.
    stems: Vec<(String, usize)>,
    /// The ends of words that follow a `*`.
    endings: Vec<(String, usize)>,
}

impl Language {
    /// A line that does not follow the format is passed over.
    pub fn parse(code: &str, file: &str) -> Self {
        let mut language = Self { code: code.to_owned(), ..Self::default() };
        let mut lines: Vec<String> = Vec::new();
        let base = if file.starts_with("settings: extends-english") { ENGLISH } else { "" };
        for line in base.lines().chain(file.lines()).filter(|line| !line.starts_with('#')) {
            match lines.last_mut() {
                Some(last) if line.starts_with(' ') => last.push_str(line),
                _ => lines.push(line.to_owned()),
            }
        }
        for (head, body) in lines.iter().filter_map(|line| line.split_once(':')) {
            language.add_line(head, body);
        }
        language
    }

    /// The one language that is built in.
    pub fn english() -> &'static Self {
        static PARSED: OnceLock<Language> = OnceLock::new();
        PARSED.get_or_init(|| Self::parse("en", ENGLISH))
    }

    fn add_line(&mut self, head: &str, body: &str) {
        if head == "settings" {
            return self.settings.extend(body.split(',').filter_map(|name| Setting::named(name.trim())));
        }
        let (term, label) = head.split_once(' ').unwrap_or((head, ""));
        for (step, group) in (0..).zip(body.split(';')) {
            let value = label.parse::<i32>().ok().map(|first| first.saturating_add(step));
            let label = value.map_or_else(|| label.to_owned(), |value| value.to_string());
            let index = self.meanings.len();
            self.meanings.push(Meaning {
                head: head.to_owned(),
                term: term.to_owned(),
                label,
                value: value.unwrap_or(0),
            });
            for phrase in group.split(',').flat_map(expand) {
                self.add_phrase(phrase.trim(), index);
            }
        }
    }

    fn add_phrase(&mut self, phrase: &str, meaning: usize) {
        let mut key = String::new();
        let mut add_key = |next: &str| {
            if !key.is_empty() {
                self.phrases.entry(key.clone()).or_default();
                key.push(' ');
            }
            key.push_str(next);
        };
        for word in phrase.split_ascii_whitespace() {
            // Most words are their own key, and the first message waits for this.
            match word.bytes().all(|byte| byte.is_ascii_lowercase()) {
                true => add_key(word),
                false => tokenize(word).iter().for_each(|token| add_key(&token.key)),
            }
        }
        match phrase.as_bytes() {
            _ if key.is_empty() => {}
            [b'*', ..] => self.endings.push((key, meaning)),
            [.., b'*'] => self.stems.push((key, meaning)),
            [b'=', ..] => self.phrases.entry(phrase.to_lowercase()).or_default().push(meaning),
            _ => self.phrases.entry(key).or_default().push(meaning),
        }
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    pub fn has_setting(&self, setting: Setting) -> bool {
        self.settings.contains(&setting)
    }

    /// The label under which `phrase` is a word of that kind.
    pub fn label_of(&self, phrase: &str, term: Term) -> Option<&str> {
        let keys: Vec<String> = tokenize(phrase).into_iter().map(|token| token.key).collect();
        self.look_up(&keys.join(" "))?.find(|meaning| meaning.is(term)).map(|meaning| meaning.label.as_str())
    }

    /// What the phrase with these keys means. `None` if no phrase even starts so.
    pub(crate) fn look_up(&self, key: &str) -> Option<impl Iterator<Item = &Meaning> + use<'_>> {
        Some(self.phrases.get(key)?.iter().filter_map(|index| self.meanings.get(*index)))
    }

    /// What `word` means by the entries with a `*`.
    pub(crate) fn look_up_parts(&self, word: &str) -> impl Iterator<Item = &Meaning> {
        let stems = self.stems.iter().filter(move |(stem, _)| word.starts_with(stem.as_str()));
        let endings = self.endings.iter().filter(move |(ending, _)| word.ends_with(ending.as_str()));
        stems.chain(endings).filter_map(|(_, index)| self.meanings.get(*index))
    }
}

/// `a(b|c)d` is `abd` and `acd`.
fn expand(pattern: &str) -> Vec<String> {
    let group = pattern.split_once('(').and_then(|(head, rest)| Some((head, rest.split_once(')')?)));
    let Some((head, (choices, tail))) = group else { return vec![pattern.to_owned()] };
    let tails = expand(tail);
    choices.split('|').flat_map(|choice| tails.iter().map(move |tail| format!("{head}{choice}{tail}"))).collect()
}

/// English, and the languages that have been loaded.
#[derive(Debug, Default)]
pub struct Languages {
    loaded: Vec<Language>,
    preferred: String,
}

impl Languages {
    /// Every language. A module that calls this holds all of their files.
    pub fn all() -> Self {
        let files = [
            ("de", include_str!("../languages/de.txt")),
            ("es", include_str!("../languages/es.txt")),
            ("fr", include_str!("../languages/fr.txt")),
            ("ja", include_str!("../languages/ja.txt")),
            ("pt", include_str!("../languages/pt.txt")),
        ];
        Self { loaded: files.map(|(code, file)| Language::parse(code, file)).into(), preferred: String::new() }
    }

    pub fn add(&mut self, language: Language) {
        self.loaded.retain(|other| other.code != language.code);
        self.loaded.push(language);
    }

    pub fn has(&self, code: &str) -> bool {
        self.iter().any(|language| language.code == code)
    }

    /// Sets the language in which to read a text that could be in several.
    pub fn prefer(&mut self, code: &str) {
        code.clone_into(&mut self.preferred);
    }

    /// The preferred one comes first, and then English.
    pub fn iter(&self) -> impl Iterator<Item = &Language> {
        let with = |is_preferred| self.loaded.iter().filter(move |own| (own.code == self.preferred) == is_preferred);
        with(true).chain([Language::english()]).chain(with(false))
    }

    /// `source`, read in the language that knows the most of its words.
    pub fn read<'a>(&'a self, source: &'a str) -> Text<'a> {
        let readings = self.iter().map(|language| Text::new(source, language));
        let best = readings.reduce(|best, next| if next.familiarity() > best.familiarity() { next } else { best });
        best.unwrap_or_else(|| Text::english(source))
    }
}

/// The codes of the languages, English aside, whose files are worth loading to read `source`.
pub fn likely_languages(source: &str) -> Vec<&'static str> {
    let words = tokenize(source).into_iter().filter(|token| token.kind == TokenKind::Word);
    let folded = words.map(|token| token.key).collect::<Vec<_>>().join(" ");
    let rows = include_str!("../data/telltales.txt").lines().filter(|line| !line.starts_with('#'));
    let mut codes: Vec<&str> = rows
        .filter_map(|row| row.split_once(' '))
        .filter(|(_, words)| has_any(&folded, words))
        .map(|row| row.0)
        .collect();
    if source.contains(is_unspaced) {
        codes.push("ja");
    }
    if source.contains(|c| ('ء'..='ي').contains(&c)) {
        codes.push("ar");
    }
    codes.dedup();
    codes
}
