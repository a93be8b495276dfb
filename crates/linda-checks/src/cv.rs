//! The jobs and courses of a CV in plain text, for when there is no model to read it. An entry is taken only where its
//! words say which part is which; any other is left to the visitor.

use linda_form::regions;
use linda_form::text::{collapse, fold, has_any};
use regex_lite::Regex;
use serde_json::{Value, json};

use crate::only;
use crate::resume::iso;
use crate::rows::History;

const MAX_LINES: usize = 1_000;
const MAX_CAPTION_WORDS: usize = 16;
const MAX_CAPTION_BYTES: usize = 300;

const WORK: &str =
    "experience|employment|work history|career|career history|berufserfahrung|werdegang|experiences|experiencia";
const EDUCATION: &str = "education|academic background|ausbildung|studium|formation|educacion|formacion|formacao";
const OTHER: &str = "skills|projects|languages|references|interests|hobbies|certifications|certificates|awards|summary|\
    profile|publications|volunteer*|activities|contact|courses|kenntnisse|sprachen|competences|langues|idiomas|habilidades";
const SKILLS: &str = "skills|kenntnisse|competences|habilidades";
const TITLES: &str = "engineer|developer|programmer|manager|director|designer|analyst|consultant|assistant|associate|\
    intern|trainee|apprentice|lead|head of|officer|specialist|coordinator|administrator|architect|scientist|researcher|\
    teacher|lecturer|professor|nurse|technician|accountant|advisor|adviser|editor|writer|supervisor|representative|\
    executive|founder|president|owner|clerk|cashier|chef|driver|barista|receptionist|ceo|cto|cfo|vp|*entwickler*|\
    *leiter|*leiterin|*berater*|ingenieur*|praktikant*|developpeu*|responsable|stagiaire|desarrollador*|ingenier*|\
    gerente|analista|engenheir*";
const SCHOOLS: &str = "universit*|universid*|college|school|institut*|academy|polytechnic|*schule|ecole|faculdade";
const DEGREES: &str = "bachelor*|master*|doctor*|diplom*|certificate|licence|licenciatura|grado|abitur|phd|ph d|mba|\
    bsc|b sc|msc|m sc|beng|meng|btech|b tech|llb|llm|ba|b a|bs|b s|ma|m a|ms|m s|a levels|associate";

const DATE: &str = r"(?:([A-Za-zäéû]{3,10})\.? )?((?:\d\d?[/.])?(?:19|20)\d\d(?:[-/][01]\d\b)?)";
const UNTIL: &str = r" *(?:-|–|—|to|until|bis|à|a) *";
const NOW: &str = "(?i:present|current|now|today|heute|aujourd.hui|actualidad|presente|atual)";

struct Line {
    /// Without its dates.
    text: String,
    /// The start, which one date alone does not give, and the end, which is empty while it goes on.
    dates: Option<(String, String)>,
    /// It names a job or course, and does not describe one.
    is_caption: bool,
    is_bullet: bool,
}

/// `{work, education, skills}` as in JSON Resume.
pub fn read(text: &str) -> Option<Value> {
    let period = Regex::new(&format!(r"{DATE}(?:{UNTIL}(?:{DATE}|({NOW})))?")).ok()?;
    let mut sections: Vec<(Option<History>, Vec<Line>)> = Vec::new();
    let (mut skills, mut is_in_skills) = (Vec::new(), false);
    for raw in text.lines().filter(|line| line.contains(char::is_alphanumeric)).take(MAX_LINES) {
        // "Skills: Rust, SQL" may stand anywhere, and is no part of an entry.
        if let Some((label, list)) =
            raw.split_once(':').filter(|(label, list)| heading(label) == Some(None) && !fold(list).is_empty())
        {
            if is_in_skills || has_any(&fold(label), SKILLS) {
                skills.extend(listed(list));
            }
            continue;
        }
        let heading = heading(raw);
        if heading.is_some() {
            is_in_skills = has_any(&fold(raw), SKILLS);
        } else if is_in_skills && raw.contains([',', ';', '|', '·']) {
            skills.extend(listed(raw.rsplit(':').next().unwrap_or_default()));
        }
        match (heading, sections.last_mut()) {
            (Some(history), _) => sections.push((history, Vec::new())),
            (None, Some((Some(_), lines))) => lines.push(line(raw, &period)),
            (None, _) => {}
        }
    }
    let [work, education] = History::BOTH.map(|history| {
        let own = sections.iter().filter(|(known, _)| *known == Some(history));
        own.flat_map(|(_, lines)| entries(history, lines)).collect::<Vec<_>>()
    });
    (work.len() + education.len() > 0).then(|| json!({ "work": work, "education": education, "skills": skills }))
}

/// The items of a list. A sentence with commas in it has none.
fn listed(text: &str) -> Vec<Value> {
    let items = text
        .split([',', ';', '|', '·', '•'])
        .map(|item| item.trim().trim_start_matches(BULLETS).trim_end_matches('.').trim());
    let items: Vec<&str> = items.filter(|item| !item.is_empty()).collect();
    let is_list = items.iter().all(|item| item.split(' ').count() <= 3);
    items.into_iter().filter(|_| is_list).map(|name| json!({ "name": name })).collect()
}

/// `Some(None)` is the heading of any other section.
fn heading(line: &str) -> Option<Option<History>> {
    let folded = fold(line);
    let is_bare = folded.split(' ').count() <= 3 && !folded.contains(|c: char| c.is_ascii_digit()) && !is_bullet(line);
    // "Experience Designer" is a job, and "Skills Academy" a school.
    let says =
        |phrases| is_bare && has_any(&folded, phrases) && !has_any(&folded, TITLES) && !has_any(&folded, SCHOOLS);
    [(OTHER, None), (EDUCATION, Some(History::Education)), (WORK, Some(History::Work))]
        .into_iter()
        .find(|(phrases, _)| says(phrases))
        .map(|(_, history)| history)
}

const BULLETS: [char; 6] = ['-', '*', '•', '–', '▪', '●'];

/// A star that is not followed by a space is Markdown's emphasis.
fn is_bullet(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(BULLETS) && (!line.starts_with('*') || line.starts_with("* "))
}

fn line(raw: &str, period: &Regex) -> Line {
    let is_bullet = is_bullet(raw);
    let plain = collapse(&raw.replace('\t', " | ").replace("   ", " | ").replace(['*', '#', '_'], ""));
    let text = plain.trim_start_matches(BULLETS).trim().to_owned();
    let words = fold(&text).split(' ').count();
    let is_sentence =
        text.ends_with('.') && !has_any(&fold(text.rsplit(' ').next().unwrap_or_default()), "inc|ltd|co|corp|s a");
    // The rest of a bullet that was too long for its line starts small.
    let runs_on = || text.starts_with(char::is_lowercase) && !period.is_match(&text);
    let is_caption =
        !is_bullet && !is_sentence && words <= MAX_CAPTION_WORDS && text.len() <= MAX_CAPTION_BYTES && !runs_on();
    let dated = period.captures_iter(if is_caption { &text } else { "" }).find_map(|found| {
        let part = |at| found.get(at).map_or("", |part| part.as_str());
        let with_month = |at| iso(&format!("{} {}", part(at), part(at + 1))).filter(|_| !part(at).is_empty());
        let date = |at| with_month(at).or_else(|| iso(part(at + 1)));
        let dates = match (date(1)?, date(3)) {
            (start, Some(end)) => (start, end),
            (start, None) if !part(5).is_empty() => (start, String::new()),
            (end, None) => (String::new(), end),
        };
        // The word before a year may be no month.
        let from = found.get(if with_month(1).is_some() { 1 } else { 2 })?.start();
        Some((format!("{} | {}", text.get(..from)?, text.get(found.get(0)?.end()..)?), dates))
    });
    let (text, dates) = dated.map_or((text, None), |(rest, dates)| (rest, Some(dates)));
    Line { text, dates, is_caption, is_bullet }
}

fn entries(history: History, lines: &[Line]) -> Vec<Value> {
    let runs: Vec<&[Line]> = lines.chunk_by(|a, b| a.is_caption == b.is_caption).collect();
    let mut found = Vec::new();
    for (at, run) in runs.iter().enumerate() {
        let count = run.iter().filter(|line| line.dates.is_some()).count();
        // Entries with nothing between them can be told apart only if each has as many lines.
        if count == 0 || run.len() % count != 0 {
            continue;
        }
        for (index, captions) in run.chunks(run.len() / count).enumerate() {
            let description = runs.get(at + 1).filter(|_| index + 1 == count).copied().unwrap_or_default();
            found.extend(entry(history, captions, description));
        }
    }
    found
}

fn entry(history: History, captions: &[Line], description: &[Line]) -> Option<Value> {
    let (start, end) = only(captions.iter().filter_map(|line| line.dates.as_ref()))?;
    let joined = captions.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("|");
    let marked = [" - ", " – ", " — ", " at ", " @ ", " bei ", " chez ", ", "]
        .iter()
        .fold(joined.replace(", Inc", " Inc"), |text, mark| text.replace(mark, "|"));
    let pieces =
        marked.split(['|', '·', '•', '(', ')']).map(|piece| piece.trim_matches([' ', ',', ':', '-', '–', '—']));
    let pieces: Vec<&str> = pieces.filter(|piece| piece.contains(char::is_alphabetic)).collect();
    let with = |phrases| pieces.iter().copied().filter(move |piece| has_any(&fold(piece), phrases));
    if history == History::Education {
        let institution = with(SCHOOLS).next()?;
        let degree = with(DEGREES).find(|piece| *piece != institution && !regions::is_state(piece)).unwrap_or_default();
        let (kind, area) = degree
            .split_once(" in ")
            .or(degree.split_once(' ').filter(|(first, _)| is_short_degree(first)))
            .unwrap_or((degree, ""));
        return Some(
            json!({ "institution": institution, "studyType": kind, "area": area, "startDate": start, "endDate": end }),
        );
    }
    let position = only(with(TITLES)).filter(|_| !start.is_empty())?;
    let is_employer = |piece: &&str| {
        *piece != position
            && regions::names(piece).is_empty()
            && !has_any(&fold(piece), "remote|hybrid|full time|part time|contract")
    };
    // "Engineer, Payments" has a team after its comma, so an employer on a line of its own comes first.
    let is_apart = |piece: &&str| {
        captions
            .iter()
            .any(|line| !line.text.contains(position) && line.text.trim_start_matches(['|', ' ']).starts_with(*piece))
    };
    let mut employers = pieces.iter().copied().filter(is_employer);
    let name = employers
        .clone()
        .find(is_apart)
        .filter(|_| captions.iter().any(|line| line.dates.is_some() && line.text.contains(position)));
    let name = name.or_else(|| employers.next())?;
    let (mut summary, mut highlights) = (String::new(), Vec::<String>::new());
    for line in description {
        match highlights.last_mut() {
            _ if line.is_bullet => highlights.push(line.text.clone()),
            Some(last) => last.extend([" ", &line.text]),
            None => summary.extend([" ", &line.text]),
        }
    }
    let summary = collapse(&summary);
    Some(
        json!({ "name": name, "position": position, "startDate": start, "endDate": end, "summary": summary, "highlights": highlights }),
    )
}

fn is_short_degree(word: &str) -> bool {
    word.len() <= 5 && has_any(&fold(word), DEGREES)
}
