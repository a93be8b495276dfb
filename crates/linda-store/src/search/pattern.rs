//! `grep`'s regular expressions.

use std::time::Instant;

use fancy_regex::{Expr, Regex};
use linda_vfs::{Code, VfsResult};

use super::needles::{self, Needle};

pub struct Pattern {
    regex: Regex,
    needles: Vec<Vec<Needle>>,
}

impl Pattern {
    pub fn new(text: &str) -> VfsResult<Self> {
        super::check_pattern(text)?;
        let text = from_postgres(text);
        let invalid = |error| {
            let cure = r"Put \ before any of .^$*+?()[]{}| that is meant literally";
            Code::Invalid.with(format!("The pattern is not a regular expression ({error}). {cure}"))
        };
        let regex = Regex::new(&text).map_err(invalid)?;
        Ok(Self { regex, needles: needles::required(&Expr::parse_tree(&text).map_err(invalid)?.expr) })
    }

    pub fn needles(&self) -> &[Vec<Needle>] {
        &self.needles
    }

    /// A pattern that backtracks can be slow on each line of one file, so the time is checked here too.
    pub fn matches(&self, line: &str, deadline: Instant) -> VfsResult<bool> {
        super::check_time(deadline)?;
        self.regex.is_match(line).map_err(|_| {
            Code::Invalid.with("The pattern backtracks too much. Write it with no look-around or back-reference")
        })
    }
}

/// Patterns were PostgreSQL's to evaluate, so where its spelling and Rust's differ, they keep PostgreSQL's meaning. The
/// exception is `\b`, which is a word boundary.
fn from_postgres(text: &str) -> String {
    const WORD_START: &str = r"\<";
    const WORD_END: &str = r"\>";
    if let Some(literal) = text.strip_prefix("***=") {
        return fancy_regex::escape(literal).into_owned();
    }
    let outside = [
        (r"\y", r"\b"),
        (r"\Y", r"\B"),
        (r"\m", WORD_START),
        (r"\M", WORD_END),
        ("[[:<:]]", WORD_START),
        ("[[:>:]]", WORD_END),
        (r"\<", "<"),
        (r"\>", ">"),
    ];
    // Rust nests classes and combines them with `&&` and `~~`.
    let inside = [("[", r"\["), ("&", r"\&"), ("~", r"\~")];
    let (mut out, mut rest, mut in_class) = (String::new(), text, false);
    while let Some(c) = rest.chars().next() {
        let named_class = rest.strip_prefix("[:").and_then(|name| name.find(":]")).filter(|_| in_class);
        let swaps: &[_] = if in_class { &inside } else { &outside };
        let swap = swaps.iter().find(|(from, _)| named_class.is_none() && rest.starts_with(from));
        let length = match (swap, named_class, c) {
            (Some((from, _)), ..) => from.len(),
            (_, Some(name_length), _) => name_length + "[::]".len(),
            (.., '\\') => rest.chars().take(2).map(char::len_utf8).sum(),
            (.., '[') => {
                in_class = true;
                // A `]` that comes first is a member.
                ["[^]", "[]"].iter().find(|start| rest.starts_with(**start)).map_or(1, |start| start.len())
            }
            _ => {
                in_class &= c != ']';
                c.len_utf8()
            }
        };
        let (taken, after) = rest.split_at_checked(length).unwrap_or((rest, ""));
        out.push_str(swap.map_or(taken, |(_, to)| to));
        rest = after;
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn understands_postgres_spellings() {
        let deadline = Instant::now() + std::time::Duration::from_secs(3600);
        for (pattern, matching, other) in [
            (r"\ycat\y", "a cat", "cats"),
            (r"\mcat\M", "a cat", "bobcat"),
            ("[[:<:]]cat", "a cat", "bobcat"),
            (r"\<b\>", "<b>", "a b c"),
            ("^[^[]+$", "abc", "a[c"),
            ("[][]", "a[", "a"),
            ("[a&&b]", "&", "c"),
            ("^[[:digit:]x]+$", "1x2", "1y"),
            (r"\\y", r"\y", "y"),
            ("***=a.b(", "a.b(", "axb("),
            ("fn main {", "fn main {", "fn main"),
            (r"(\w)\1(?!x)", "aab", "aax"),
        ] {
            let compiled = Pattern::new(pattern).unwrap();
            assert_eq!(compiled.matches(matching, deadline), Ok(true), "{pattern}");
            assert_eq!(compiled.matches(other, deadline), Ok(false), "{pattern}");
        }
    }

    #[test]
    fn stops_at_the_deadline() {
        assert_eq!(Pattern::new("a").unwrap().matches("a", Instant::now()).unwrap_err().code, Code::TimedOut);
    }
}
