//! Comparing and shortening text as people write it.

use crate::work;

/// Accented Latin letters after the plain letter that each stands for. Full Unicode decomposition would cost the page
/// more than the whole of this crate.
const ACCENTS: &str = "aàáâãäåāăąǎạảấầẩẫậắằẳẵặcçćĉċčdďđðeèéêëēĕėęěẹẻẽếềểễệgĝğġģhĥħiìíîïĩīĭįıǐỉịjĵkķlĺļľŀłnñńņň\
    oòóôõöøōŏőǒơọỏốồổỗộớờởỡợrŕŗřsśŝşšștţťŧțuùúûüũūŭůűųǔưụủứừửữựwŵyýÿŷỳỵỷỹzźżž";

fn push_plain(out: &mut String, letter: char) {
    match letter {
        'ß' => out.push_str("ss"),
        'æ' => out.push_str("ae"),
        'œ' => out.push_str("oe"),
        'À'..='ỹ' => {
            let base = ACCENTS.split_once(letter).and_then(|(before, _)| before.chars().rfind(char::is_ascii));
            out.push(base.unwrap_or(letter));
        }
        _ => out.push(letter),
    }
}

/// Full-width ASCII, as East Asian keyboards type it, and Arabic-Indic and Devanagari digits become plain ASCII.
pub fn narrow(c: char) -> char {
    let code = match c {
        '！'..='～' => c as u32 - 0xFEE0,
        '\u{660}'..='\u{669}' | '\u{6f0}'..='\u{6f9}' => '0' as u32 + c as u32 % 16,
        '०'..='९' => '0' as u32 + (c as u32 - '०' as u32),
        '\u{3000}' => ' ' as u32,
        _ => return c,
    };
    char::from_u32(code).unwrap_or(c)
}

/// Lower case with no accents, and one space for each run of anything but letters and digits.
pub fn fold(text: &str) -> String {
    work::add(text.len());
    let mut out = String::with_capacity(text.len());
    let mut gap = false;
    for c in text.chars().map(narrow) {
        if c.is_ascii_alphanumeric() && !gap {
            out.push(c.to_ascii_lowercase());
            continue;
        }
        if ('\u{300}'..='\u{36f}').contains(&c) || c == '\'' || c == '’' {
            continue;
        }
        if !c.is_alphanumeric() {
            gap = !out.is_empty();
            continue;
        }
        if std::mem::take(&mut gap) {
            out.push(' ');
        }
        c.to_lowercase().filter(|lower| lower.is_alphanumeric()).for_each(|lower| push_plain(&mut out, lower));
    }
    out
}

/// Like [`fold`], with no spaces at all.
pub fn squash(text: &str) -> String {
    // Every word and every option comes through here, and most are plain.
    if text.is_ascii() {
        work::add(text.len());
        let mut bytes = text.as_bytes().to_ascii_lowercase();
        bytes.retain(u8::is_ascii_alphanumeric);
        return String::from_utf8(bytes).unwrap_or_default();
    }
    let mut folded = fold(text);
    folded.retain(|c| c != ' ');
    folded
}

/// Like [`fold`], and also splits identifiers: `billingZip2` becomes `billing zip 2`.
pub fn words(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len() + 4);
    let mut last = ' ';
    for c in text.chars() {
        if (last.is_lowercase() && c.is_uppercase()) || last.is_ascii_digit() != c.is_ascii_digit() {
            spaced.push(' ');
        }
        spaced.push(c);
        last = c;
    }
    fold(&spaced)
}

/// Whether folded `text` holds `phrase` as whole words. A `*` at either end of the phrase lets a word go on there, for
/// compounds and for scripts that have no spaces.
pub fn has_phrase(text: &str, phrase: &str) -> bool {
    holds(text.as_bytes(), phrase.as_bytes())
}

/// [`has_phrase`] for any phrase of a `|`-separated list.
pub fn has_any(text: &str, phrases: &str) -> bool {
    work::add(text.len());
    !text.is_empty() && phrases.as_bytes().split(|byte| *byte == b'|').any(|phrase| holds(text.as_bytes(), phrase))
}

/// In bytes, since each look at a form asks this of hundreds of phrases for every field: `str`'s searchers take longer
/// to set up than a label takes to read.
fn holds(text: &[u8], phrase: &[u8]) -> bool {
    let (starts_anywhere, phrase) = if let [b'*', rest @ ..] = phrase { (true, rest) } else { (false, phrase) };
    let (ends_anywhere, phrase) = if let [rest @ .., b'*'] = phrase { (true, rest) } else { (false, phrase) };
    let [first, others @ ..] = phrase else { return false };
    let (mut rest, mut last) = (text, b' ');
    while let [byte, after @ ..] = rest {
        if byte == first
            && (starts_anywhere || last == b' ')
            && after.strip_prefix(others).is_some_and(|end| ends_anywhere || matches!(end, [] | [b' ', ..]))
        {
            return true;
        }
        (rest, last) = (after, *byte);
    }
    false
}

pub fn digits(text: &str) -> String {
    text.chars().map(narrow).filter(char::is_ascii_digit).collect()
}

/// One space for each run of white space, and none at the ends.
pub fn collapse(text: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || c == '\u{200b}' || c == '\u{feff}';
    text.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// At most `limit` characters, with an ellipsis where some were dropped.
pub fn clip(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit).and_then(|(at, _)| text.get(..at)) {
        Some(head) => format!("{head}…"),
        None => text.to_owned(),
    }
}

/// Edits between two texts, where swapping neighbours counts as one.
pub fn distance(a: &str, b: &str) -> usize {
    let (a, b): (Vec<char>, Vec<char>) = (a.chars().collect(), b.chars().collect());
    let mut older = Vec::new();
    let mut above: Vec<usize> = (0..=b.len()).collect();
    for (i, x) in a.iter().enumerate() {
        let mut row = vec![i + 1];
        for (j, y) in b.iter().enumerate() {
            let cell = |row: &[usize], at: usize| row.get(at).copied().unwrap_or(usize::MAX / 2);
            let mut best = (cell(&above, j) + usize::from(x != y)).min(cell(&above, j + 1) + 1).min(cell(&row, j) + 1);
            if i > 0 && j > 0 && a.get(i - 1) == Some(y) && b.get(j - 1) == Some(x) {
                best = best.min(cell(&older, j - 1) + 1);
            }
            row.push(best);
        }
        older = std::mem::replace(&mut above, row);
    }
    above.pop().unwrap_or(0)
}

/// The candidate that `wanted` is most likely a slip for, if any is close.
pub fn nearest<'a>(wanted: &str, candidates: &[&'a str]) -> Option<&'a str> {
    let wanted = squash(&clip(wanted, 64));
    let score = |candidate: &str| {
        let candidate = squash(&clip(candidate, 64));
        let edits = distance(&wanted, &candidate);
        let shorter = wanted.len().min(candidate.len());
        let overlaps = shorter >= 3 && (candidate.contains(&wanted) || wanted.contains(&candidate));
        (edits <= 1 + shorter / 4 || overlaps).then_some(edits)
    };
    candidates
        .iter()
        .filter_map(|name| Some((score(name)?, *name)))
        .min_by_key(|(edits, _)| *edits)
        .map(|(_, name)| name)
}
