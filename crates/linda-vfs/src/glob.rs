use crate::{Code, VfsPath, VfsResult};

const MAX_CHARS: usize = 500;
const MAX_ALTERNATIVES: usize = 256;

/// Matches whole paths: `*`, `?`, `[ab]` and `[!a]` within a segment, `**` across any number, `{a,b}`, and a leading `!`
/// that negates. Patterns start at the root. Wildcards skip names that start with a dot.
#[derive(Clone, Debug)]
pub struct Glob {
    negated: bool,
    alternatives: Vec<Vec<Segment>>,
}

/// The part of a [`Glob`] between two slashes.
#[derive(Clone, Debug)]
pub enum Segment {
    AnyDepth,
    Name(Vec<Token>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Char(char),
    AnyRun,
    Class { negated: bool, ranges: Vec<(char, char)> },
}

impl Glob {
    pub fn new(pattern: &str) -> VfsResult<Self> {
        if pattern.chars().nth(MAX_CHARS).is_some() {
            return Err(Code::Invalid.with(format!("A pattern has at most {MAX_CHARS} characters")));
        }
        let (negated, pattern) = pattern.strip_prefix('!').map_or((false, pattern), |rest| (true, rest));
        let segment = |text: &str| if text == "**" { Ok(Segment::AnyDepth) } else { tokens(text).map(Segment::Name) };
        let mut alternatives = Vec::new();
        for text in expand_braces(pattern)? {
            alternatives.push(
                text.split('/').filter(|text| !matches!(*text, "" | ".")).map(segment).collect::<VfsResult<_>>()?,
            );
        }
        Ok(Self { negated, alternatives })
    }

    /// Whether it is negated, and its alternatives: for translating it into a database's patterns.
    pub fn parts(&self) -> (bool, &[Vec<Segment>]) {
        (self.negated, &self.alternatives)
    }

    pub fn matches(&self, path: &VfsPath) -> bool {
        self.negated != self.alternatives.iter().any(|segments| reached(segments, path).last() == Some(&true))
    }

    /// Whether anything below `directory` could match, so that a walk can pass over the rest.
    pub fn may_match_below(&self, directory: &VfsPath) -> bool {
        let goes_on =
            |segments: &Vec<Segment>| reached(segments, directory).iter().rev().skip(1).any(|reached| *reached);
        self.negated || self.alternatives.iter().any(goes_on)
    }
}

/// For each place in `pattern`, whether `items` can lead there. Following all at once keeps the work linear in both.
fn places<P, I>(
    pattern: &[P],
    items: impl Iterator<Item = I>,
    repeats: fn(&P) -> bool,
    fits: fn(&P, &I) -> bool,
) -> Vec<bool> {
    let mut at = vec![true];
    for part in pattern {
        at.push(at.last() == Some(&true) && repeats(part));
    }
    for item in items {
        let mut next = Vec::with_capacity(at.len());
        let mut arrived = false;
        for (part, is_here) in pattern.iter().zip(&at) {
            let consumed = *is_here && fits(part, &item);
            let stays = arrived || (consumed && repeats(part));
            next.push(stays);
            arrived = if repeats(part) { stays } else { consumed };
        }
        next.push(arrived);
        at = next;
    }
    at
}

fn reached(segments: &[Segment], path: &VfsPath) -> Vec<bool> {
    let fits = |segment: &Segment, name: &&str| match segment {
        Segment::AnyDepth => !name.starts_with('.'),
        Segment::Name(tokens) => {
            let shows_dot = !name.starts_with('.') || tokens.first() == Some(&Token::Char('.'));
            shows_dot
                && places(tokens, name.chars(), |token| *token == Token::AnyRun, Token::fits).last() == Some(&true)
        }
    };
    places(segments, path.segments(), |segment| matches!(segment, Segment::AnyDepth), fits)
}

impl Token {
    fn fits(&self, c: &char) -> bool {
        match self {
            Self::Char(wanted) => wanted == c,
            Self::AnyRun => true,
            Self::Class { negated, ranges } => *negated != ranges.iter().any(|(low, high)| (low..=high).contains(&c)),
        }
    }
}

fn tokens(text: &str) -> VfsResult<Vec<Token>> {
    let mut tokens = Vec::new();
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        tokens.push(match c {
            '*' => Token::AnyRun,
            '?' => Token::Class { negated: true, ranges: Vec::new() },
            '\\' => Token::Char(chars.next().unwrap_or('\\')),
            '[' => {
                let negated = chars.next_if(|c| matches!(c, '!' | '^')).is_some();
                let mut ranges = Vec::new();
                while ranges.is_empty() || chars.next_if_eq(&']').is_none() {
                    let low = chars.next().ok_or_else(|| Code::Invalid.with("The pattern has a [ with no ]"))?;
                    let mut ahead = chars.clone();
                    let high = ahead.next_if_eq(&'-').and_then(|_| ahead.next_if(|c| *c != ']'));
                    if high.is_some() {
                        chars = ahead;
                    }
                    ranges.push((low, high.unwrap_or(low)));
                }
                Token::Class { negated, ranges }
            }
            c => Token::Char(c),
        });
    }
    Ok(tokens)
}

fn expand_braces(pattern: &str) -> VfsResult<Vec<String>> {
    let (mut done, mut todo) = (Vec::new(), vec![pattern.to_owned()]);
    while let Some(text) = todo.pop() {
        match first_group(&text)? {
            Some(expanded) => todo.extend(expanded),
            None => done.push(text),
        }
        if done.len() + todo.len() > MAX_ALTERNATIVES {
            return Err(Code::Invalid.with(format!("A pattern has at most {MAX_ALTERNATIVES} alternatives")));
        }
    }
    Ok(done)
}

/// `text` once for each choice of its first `{a,b}`.
fn first_group(text: &str) -> VfsResult<Option<Vec<String>>> {
    let (mut head, mut choice, mut choices, mut depth) = (String::new(), String::new(), Vec::new(), 0);
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        match (c, depth) {
            ('{', 0) => head = std::mem::take(&mut choice),
            (',' | '}', 1) => choices.push(std::mem::take(&mut choice)),
            ('\\', _) => choice.extend([Some(c), chars.next()].into_iter().flatten()),
            _ => choice.push(c),
        }
        match (c, depth) {
            ('}', 1) => {
                return Ok(Some(choices.iter().map(|choice| format!("{head}{choice}{}", chars.as_str())).collect()));
            }
            ('}', 2..) => depth -= 1,
            ('{', _) => depth += 1,
            _ => {}
        }
    }
    if depth == 0 { Ok(None) } else { Err(Code::Invalid.with("The pattern has a { with no }")) }
}
