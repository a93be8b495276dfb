//! Academic degrees, so that "M.S." finds "Master's degree" in a list.

use linda_form::Choice;
use linda_text::fold::{fold, has_any, squash};
use linda_text::only;

use super::wording::is_in;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    School,
    Associate,
    Bachelor,
    Master,
    Doctor,
    /// One whose level differs between countries, or that is no academic degree.
    Other,
}

/// Each level's abbreviations, with no dots, and its names.
const LEVELS: [(Level, &str, &str); 6] = [
    (Level::Doctor, "phd|dphil|edd|dr", "doctorate|doctoral|doctor of|doctorado|doctorat|doutorado|promotion|博士*"),
    (
        Level::Master,
        "ms|msc|ma|mba|meng|mtech|mphil|mres|llm|mfa|mph|mca|msci|mcom|mcs|msw|mdes|mse|mpa|med|mpharm|march|mmath|mphys|masc|msn|mpp|mlis|mdiv|mbs|mscs",
        "master|masters|masterabschluss|mastere|maestria|mestrado|mestre em|maitrise|magister|修士*",
    ),
    (
        Level::Bachelor,
        "bs|bsc|ba|beng|btech|be|bba|bfa|llb|bca|bcom|bsn|bed|basc|bse|bcs|bscs|bsit|barch|bdes|bpharm|mbbs|bbs|bms|bsba|bsee|bsme|bsw|bmus|bas|bmath|bcompsc",
        "bachelor|bachelors|bachelorabschluss|licence|licenciatura|licenciado|licenciada|bacharelado|bacharel|graduacao|graduado em|graduada em|graduado en|graduada en|grado en|学士*",
    ),
    (Level::Associate, "aa|aas|aaas|bts|dut|deug", "associate of|associate degree|associates|associate in|tecnologo"),
    (
        Level::School,
        "ged|gcse|gcses|ssc|hsc|sslc",
        "high school diploma|a levels|abitur|matura|baccalaureat|bachillerato|bachiller|ensino medio",
    ),
    (
        Level::Other,
        "jd|md|hnd|pgce",
        "diploma*|diplom|diplome|diplomstudiengang|diplomado|certificate|staatsexamen|grado superior|grado medio|tecnico superior|ausbildung|\
        ingenieria|ing en|ingeniero en|ingeniera en|tecnicatura|engenharia|engineers degree|engineer degree|engineering degree|cycle ingenieur|laurea",
    ),
];
/// What the second half of an abbreviation stands for.
const FACULTIES: [(&str, &str); 4] =
    [("s|sc", "science|sciences"), ("a", "arts"), ("eng|e", "engineering"), ("ba", "business administration")];

/// The level and letters of the abbreviation that `text` starts with, and whether it has nothing else.
fn abbreviation(text: &str) -> Option<(Level, String, bool)> {
    let words: Vec<&str> = text.split([' ', '/', ',']).filter(|word| !word.is_empty()).collect();
    // "B. Sc." has a space in it.
    (1..=words.len().min(2)).rev().find_map(|count| {
        let written = words.get(..count)?;
        let is_spaced = count == 1 || written.first().is_some_and(|first| first.ends_with('.'));
        let letters = written.concat();
        let key = squash(&letters);
        // "Ma" and "March" are words, where "MA" and "MArch" are degrees.
        let is_word = (key.len() == 2 && !letters.contains('.') && letters.contains(char::is_lowercase))
            || is_in(&letters, "March|MARCH|march|Med|med|Bed|bed|Bas|bas");
        let (level, ..) = LEVELS.iter().find(|(_, short, _)| is_spaced && !is_word && is_in(&key, short))?;
        Some((*level, key, count == words.len()))
    })
}

/// The level of the degree that `text` names.
pub fn level(text: &str) -> Option<Level> {
    let folded = fold(text);
    let by_name = || LEVELS.iter().find(|(.., names)| has_any(&folded, names)).map(|(level, ..)| *level);
    abbreviation(text).map(|(level, ..)| level).or_else(by_name)
}

/// Whether `text` starts with a degree.
pub fn starts(text: &str) -> bool {
    level(&text.split(' ').take(2).collect::<Vec<_>>().join(" ")).is_some() || fold(text).starts_with("high school")
}

/// Whether `text` is a degree with no subject: "BSc", "Master of Science".
pub fn is_whole_name(text: &str) -> bool {
    let folded = fold(text);
    let rest = folded.split_once(' ').map_or("", |(_, rest)| rest);
    let is_faculty = |name: &str| {
        FACULTIES.iter().any(|(_, names)| is_in(name, names))
            || is_in(name, "philosophy|laws|technology|fine arts|education|commerce")
    };
    abbreviation(text).is_some_and(|(.., is_all)| is_all)
        || (level(text).is_some()
            && (rest.is_empty()
                || is_in(rest, "degree|professionnelle")
                || rest.strip_prefix("of ").is_some_and(is_faculty)))
}

/// The one option that stands for `degree`: the same degree in other words, or else its level.
pub fn option<'a>(options: &'a [Choice], degree: &str) -> Option<&'a Choice> {
    let wanted = level(degree).filter(|level| *level != Level::Other)?;
    let level_of = |option: &Choice| {
        let label = fold(&option.label);
        let is_school = has_any(&label, "high school|secondary");
        level(&option.label).filter(|_| !is_school).or(is_school.then_some(Level::School)).or(has_any(
            &label,
            "associate",
        )
        .then_some(Level::Associate))
    };
    let same = || options.iter().filter(|option| !option.disabled && level_of(option) == Some(wanted));
    let own = faculty(degree);
    only(same().filter(|option| own.is_some() && faculty(&option.label) == own))
        .or_else(|| only(same().filter(|option| faculty(&option.label).is_none())))
}

/// Which of `FACULTIES` the degree is of.
fn faculty(degree: &str) -> Option<usize> {
    let (folded, short) = (fold(degree), abbreviation(degree).map(|(_, key, _)| key).unwrap_or_default());
    let named = folded.split_once(" of ").map_or("", |(_, faculty)| faculty);
    FACULTIES.iter().position(|(letters, names)| {
        is_in(short.get(1..).unwrap_or_default(), letters) || names.split('|').any(|name| named.starts_with(name))
    })
}
