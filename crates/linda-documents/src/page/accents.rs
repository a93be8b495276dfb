//! TeX draws `é` as two glyphs, `´` and then `e` in the same place. These functions make such an accent a combining one.

use super::Run;

/// Each accent, its combining form, and the letters that it is taken to belong to when it only stands before them.
const ACCENTS: [(char, char, &str); 7] = [
    ('´', '\u{301}', "aeiıouycnzAEIOU"),
    ('¨', '\u{308}', "aeiıouyAEIOU"),
    ('ˆ', '\u{302}', "aeiıouAEIOU"),
    ('˜', '\u{303}', "anoANO"),
    ('˚', '\u{30a}', "auAU"),
    ('ˇ', '\u{30c}', "cenrszCENRSZ"),
    ('¸', COMBINING_CEDILLA, "csCS"),
];
const COMBINING_CEDILLA: char = '\u{327}';
/// Kerning moves a letter back by less.
const OVERLAP_EMS: f32 = 0.15;

/// Moves an accent onto its letter where one ends `last`, the other starts `next`, and the two overlap.
pub(super) fn join_overlapping(last: &mut Run, next: &mut Run) {
    let overlap = (last.right() - next.x) / next.size;
    if !(OVERLAP_EMS..1.0).contains(&overlap) || (last.y - next.y).abs() > next.size / 2.0 {
        return;
    }
    let (mut before, mut after) = (last.text.chars(), next.text.chars());
    let (Some(end), Some(start)) = (before.next_back(), after.next()) else { return };
    // A cedilla is drawn after its letter, and often in one go with the next accent.
    if start == '¸' && end.is_alphabetic() {
        next.text = format!("{COMBINING_CEDILLA}{}", after.as_str().trim_start());
    } else if let Some(accent) = combining(end).filter(|_| start.is_alphabetic()) {
        (last.text, next.text) = (before.as_str().to_owned(), format!("{}{accent}{}", dotted(start), after.as_str()));
    } else {
        return;
    }
    last.width = (next.x - last.x).max(0.0);
}

/// Within a run no overlap shows, so an accent goes only onto a letter that usually has it.
pub(super) fn join_within(text: &str) -> String {
    let (mut joined, mut letters) = (String::new(), text.chars().peekable());
    while let Some(letter) = letters.next() {
        let bases = match ACCENTS.iter().find(|(spacing, ..)| *spacing == letter) {
            Some((.., bases)) => *bases,
            // Before a longer word it is a quotation mark.
            None if letter == '`' && (joined.ends_with(char::is_alphabetic) || is_one_letter(letters.clone())) => {
                "aeiıou"
            }
            None => "",
        };
        match letters.next_if(|next| bases.contains(*next)).zip(combining(letter)) {
            Some((base, accent)) => joined.extend([dotted(base), accent]),
            None => joined.push(letter),
        }
    }
    joined
}

fn is_one_letter(mut rest: impl Iterator<Item = char>) -> bool {
    rest.nth(1).is_none_or(char::is_whitespace)
}

fn combining(accent: char) -> Option<char> {
    let known = ACCENTS.iter().find(|(spacing, ..)| *spacing == accent).map(|(_, combining, _)| *combining);
    known.or((accent == '`').then_some('\u{300}'))
}

fn dotted(letter: char) -> char {
    if letter == 'ı' { 'i' } else { letter }
}
