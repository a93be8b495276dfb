//! Cutting a history into entries. Dates anchor them, and type, indents and gaps show where each starts.

use linda_guided::document::degree;

use super::parts::{self, Part};
use super::period::{self, Period};
use crate::layout::{Line, Style};
use crate::names::{is_firm, is_job};
use crate::words::{self, DEED, ENTRY_LABEL, LEGAL_FORM, ONGOING, SCHOOL};

/// How many lines may name an entry above its dates, and below them.
const REACH: usize = 4;
/// A line with more is a list of tools, and no "title, firm, town, region, country".
const MOST_COMMAS: usize = 4;

pub struct Entry<'a> {
    pub period: Period,
    /// What its first lines name, in their order.
    pub parts: Vec<Part<'a>>,
    /// All of its lines.
    pub lines: &'a [Line],
}

impl Entry<'_> {
    /// "Engineer, Acme (current)".
    pub fn says_ongoing(&self) -> bool {
        let mut asides = self.parts.iter().flat_map(|part| part.line.text.split(['(', '|', ',']).skip(1));
        asides.any(|aside| words::is_all(aside, &[ONGOING]))
    }

    /// The summary and the bullets below `last`, which is the number of the last line that names it.
    pub fn description(&self, last: usize) -> (String, Vec<String>) {
        let is_text = |line: &&Line| {
            line.number > last
                && !line.is_row
                && (is_prose(&line.text) || line.is_bullet || line.word_count() > 6 || line.text.ends_with('.'))
                && !is_labelled(line)
                && !period::is_period(&line.text)
        };
        let (mut summary, mut highlights) = (Vec::new(), Vec::<String>::new());
        for line in self.lines.iter().filter(is_text) {
            match highlights.last_mut() {
                Some(bullet) if !line.is_bullet && !line.follows_gap => bullet.extend([" ", &line.text]),
                _ if line.is_bullet => highlights.push(line.text.clone()),
                _ => summary.push(line.text.as_str()),
            }
        }
        (summary.join(" "), highlights)
    }
}

/// Whether it tells of something, and does not name it.
pub fn is_prose(text: &str) -> bool {
    let all: Vec<&str> = text.split(' ').collect();
    let first = all.first().copied().unwrap_or_default();
    let is_lower = |word: &str| word.starts_with(char::is_lowercase) && !word.contains(char::is_uppercase);
    let lower = all.iter().filter(|word| is_lower(word) && word.chars().count() > 3).count();
    let is_verb = (first.len() > 4 && first.ends_with("ed")) || words::is_all(first, &[DEED]);
    let is_closed = text.ends_with(['.', '。', '!']) && !words::is_all(all.last().unwrap_or(&""), &[LEGAL_FORM]);
    (is_lower(first) && all.len() > 1 && !first.contains('.') && !(all.len() <= 3 && is_firm(text)))
        || (is_verb && all.get(1).is_some_and(|second| is_lower(second) || (lower > 0 && !is_job(text))))
        || (is_closed && (lower > 1 || text.ends_with('。')))
        || lower > 4
        || all.len() > 16
}

fn label(line: &Line) -> Option<&str> {
    words::label_of(line.text.split_once([':', '：'])?.0, ENTRY_LABEL)
}

fn is_labelled(line: &Line) -> bool {
    label(line).is_some()
}

/// Whether it names a table's columns. A label and its value are two cells, and only one is a label.
fn is_header(line: &Line) -> bool {
    let labels = line.cells.iter().filter(|cell| words::label_of(cell, ENTRY_LABEL).is_some()).count();
    labels > usize::from(line.cells.len() < 3)
}

/// Makes one period of a "Start:" line and the "End:" line below it. With no date there, the entry goes on.
fn join_ends(lines: &[Line], periods: &mut [Option<Period>]) {
    for (at, _) in lines.iter().enumerate().filter(|(_, line)| label(line) == Some("start")) {
        let has_end = lines.get(at + 1).is_some_and(|next| label(next) == Some("end"));
        let end = periods.get_mut(at + 1).filter(|_| has_end).and_then(Option::take).unwrap_or_default().end;
        if let Some(Some(period)) =
            periods.get_mut(at).filter(|period| period.as_ref().is_some_and(|own| own.start.is_empty()))
        {
            period.start = std::mem::replace(&mut period.end, end);
        }
    }
}

/// "Computer Science (BSc)".
fn ends_in_degree(text: &str) -> bool {
    text.rsplit_once('(')
        .is_some_and(|(subject, aside)| subject.len() < 50 && degree::is_whole_name(aside.trim_end_matches([')', '.'])))
}

/// How far a line stands out: the lower, the more.
fn rank(line: &Line) -> (usize, Style) {
    let style = if line.style() == Style::Capitals { Style::Plain } else { line.style() };
    (if line.is_bullet { 1 + line.indent } else { 0 }, style)
}

/// What a line names first.
fn names(line: &Line) -> [bool; 3] {
    [is_job(&line.text), words::has(&line.text, &[SCHOOL]), degree::level(&line.text).is_some()]
}

struct History<'a> {
    lines: &'a [Line],
    /// The period of each line that anchors an entry.
    periods: Vec<Option<Period>>,
    /// Whether each line may name an entry.
    is_caption: Vec<bool>,
}

pub fn split(section: &[Line]) -> Vec<Entry<'_>> {
    let header = section.iter().find(|line| line.is_top_row && line.cells.len() > 1).filter(|line| is_header(line));
    let history = History::new(section);
    let starts = history.starts();
    let ends = starts.iter().skip(1).copied().chain([section.len()]);
    let entry = |(start, end): (usize, usize)| {
        let anchor = (start..end).find(|at| history.period(*at).is_some());
        let after = anchor.unwrap_or(start) + 1;
        let last =
            (after..end.min(after + REACH)).find(|at| !history.is_caption(*at)).unwrap_or(end.min(after + REACH));
        // "Major: Physics" may stand among the details further down.
        let is_caption =
            |(at, line): &(usize, &Line)| (*at < last && history.is_caption(*at)) || label(line) == Some("area");
        let captions = section.iter().enumerate().take(end).skip(start).filter(is_caption).map(|(_, line)| line);
        Entry {
            period: anchor.and_then(|at| history.period(at)).cloned().unwrap_or_default(),
            parts: captions.flat_map(|line| parts::of(line, header)).collect(),
            lines: section.get(start..end).unwrap_or_default(),
        }
    };
    starts.iter().copied().zip(ends).map(entry).collect()
}

impl<'a> History<'a> {
    fn new(lines: &'a [Line]) -> Self {
        let read = |line: &Line| {
            let found = period::find(&line.text);
            let bytes = found.as_ref().map_or(0..0, |(_, bytes)| bytes.clone());
            let around = [line.text.get(..bytes.start), line.text.get(bytes.end..)].map(Option::unwrap_or_default);
            let phrases = around.iter().flat_map(|side| side.split(['|', '(', ':', '–', '—']));
            let mut phrases = phrases.flat_map(|phrase| phrase.split(" - ")).map(str::trim);
            // What follows the first phrase may already describe the entry.
            let first = phrases.find(|phrase| phrase.contains(char::is_alphabetic)).unwrap_or_default();
            let first = if found.is_some() { first.split([',', ';']).next().unwrap_or_default() } else { first };
            let is_range_first = found.as_ref().is_some_and(|(period, _)| !period.start.is_empty()) && bytes.start < 2;
            let is_course = degree::starts(&line.text) && line.text.starts_with(char::is_uppercase);
            let is_caption = (is_range_first || is_course
                || is_labelled(line)
                || !is_prose(first.trim_start_matches(['-', ')', ' '])))
                && (found.is_some() || line.is_marked || line.cells.iter().all(|cell| cell.split(' ').count() <= 20))
                && (found.is_some() || is_course || line.text.matches(", ").count() <= MOST_COMMAS)
                // "Tools:" introduces what follows it.
                && (found.is_some() || !line.text.ends_with(':') || is_job(&line.text) || is_firm(&line.text))
                && (found.is_some() || !is_header(line));
            (found.map(|(period, _)| period).filter(|_| is_caption), is_caption)
        };
        let (mut periods, mut is_caption): (Vec<_>, Vec<_>) = lines.iter().map(read).unzip();
        join_ends(lines, &mut periods);
        // Bullets name entries only where nothing else has dates, and then the outermost dated ones anchor them.
        let dated = || lines.iter().zip(&periods).filter(|(_, period)| period.is_some());
        let depth = dated().map(|(line, _)| rank(line).0).min().unwrap_or(usize::MAX);
        let has_ranges = periods.iter().flatten().any(|period| !period.start.is_empty());
        let mut is_below_firm = false;
        let is_list = lines.first().is_some_and(|first| first.is_bullet);
        // A list's item may go on in the lines that are indented below it, with its dates among them.
        let is_item_head = |at: usize, line: &Line| {
            let below = lines.iter().zip(&periods).skip(at + 1).take(2);
            let is_within = |next: &Line| next.indent > line.indent || (is_list && period::is_period(&next.text));
            below.take_while(|(next, _)| !next.is_bullet && is_within(next)).any(|(_, dates)| dates.is_some())
        };
        let heads: Vec<bool> = lines.iter().enumerate().map(|(at, line)| is_item_head(at, line)).collect();
        for (((line, period), is_caption), is_head) in lines.iter().zip(&mut periods).zip(&mut is_caption).zip(heads) {
            let is_dates_only = period.is_some() && parts::of(line, None).is_empty();
            let is_range = period.as_ref().is_some_and(|period| !period.start.is_empty());
            let starts_with_dates = period::find(&line.text).is_some_and(|(_, bytes)| bytes.start == 0);
            let is_role = is_range && (is_job(&line.text) || starts_with_dates) && line.word_count() <= 14;
            if line.is_bullet && !is_labelled(line) && !is_dates_only && !is_role && !is_head {
                let is_title = is_below_firm && line.word_count() <= 5 && is_job(&line.text);
                *is_caption &= depth > 0 || is_title || degree::starts(&line.text) || ends_in_degree(&line.text);
                period.take_if(|_| rank(line).0 > depth || (has_ranges && !is_range && names(line) == [false; 3]));
            }
            is_below_firm = period.is_some() && !is_dates_only && !is_job(&line.text);
        }
        Self { lines, periods, is_caption }
    }

    fn period(&self, at: usize) -> Option<&Period> {
        self.periods.get(at)?.as_ref()
    }

    fn is_caption(&self, at: usize) -> bool {
        self.is_caption.get(at).copied().unwrap_or_default()
    }

    fn is_dates_only(&self, at: usize) -> bool {
        self.lines.get(at).is_some_and(|line| period::is_period(&line.text))
    }

    fn rank(&self, at: usize) -> (usize, Style) {
        self.lines.get(at).map_or((usize::MAX, Style::Plain), rank)
    }

    fn follows_gap(&self, at: usize) -> bool {
        self.lines.get(at).is_some_and(|line| line.follows_gap)
    }

    /// The first line of each entry.
    fn starts(&self) -> Vec<usize> {
        let anchors: Vec<usize> = (0..self.lines.len()).filter(|at| self.period(*at).is_some()).collect();
        let (mut starts, mut lead, mut floor) = (Vec::new(), None, 0);
        let heading_above = |floor: usize, anchor: usize| {
            (floor..anchor).rfind(|at| matches!(self.rank(*at), (0, Style::Level(_))) && self.is_caption(*at))
        };
        // A web page may set the dates beside the heading, and write them after the description.
        let are_dates_last = anchors.first().is_some_and(|&first| {
            heading_above(0, first).is_some() && !self.is_caption(first - 1) && self.is_dates_only(first)
        });
        for &anchor in &anchors {
            let above = (floor.max(anchor.saturating_sub(REACH))..anchor).rev().take_while(|at| self.is_caption(*at));
            let top = above.last().unwrap_or(anchor);
            let heading = heading_above(floor, anchor).filter(|_| are_dates_last);
            let start = heading.unwrap_or_else(|| self.start(top, anchor, lead, top == floor));
            lead = lead.or(Some(anchor - start));
            starts.push(start);
            floor = anchor + 1;
        }
        // An entry with no dates starts with a line like the first entry's.
        let Some(first) = starts.first().copied().or((0..self.lines.len()).find(|at| self.is_caption(*at))) else {
            return starts;
        };
        let kind = |at: usize| self.lines.get(at).map(names).and_then(|kinds| kinds.iter().position(|is| *is));
        let starts_with_degree = |at: usize| self.lines.get(at).is_some_and(|line| degree::starts(&line.text));
        let is_inside = |at: usize| starts.iter().zip(&anchors).any(|(start, anchor)| (*start..=*anchor).contains(&at));
        let is_alike = |at: &usize| {
            let is_after_dates =
                self.follows_gap(*at) && self.is_dates_only(at.wrapping_sub(1)) && !self.is_dates_only(first);
            let is_set_apart = self.rank(first) != (0, Style::Plain) || anchors.is_empty() || is_after_dates;
            let is_subheading =
                matches!(self.rank(*at).1, Style::Level(_)) && self.rank(at.wrapping_sub(1)) > self.rank(*at);
            let is_next_degree = self.follows_gap(*at)
                && starts_with_degree(*at)
                && starts.iter().rfind(|start| *start < at).is_some_and(|start| starts_with_degree(*start));
            self.is_caption(*at)
                && !is_inside(*at)
                && self.rank(*at) <= self.rank(first)
                && (*at == first
                    || is_subheading
                    || is_next_degree
                    || (is_set_apart && kind(*at).is_some() && kind(*at) == kind(first)))
        };
        let undated: Vec<usize> = (0..self.lines.len()).filter(is_alike).collect();
        starts.extend(undated);
        starts.sort_unstable();
        starts
    }

    /// Where the entry with its dates at `anchor` starts. The lines from `top` on could all name it, and the first entry
    /// has `lead` lines above its dates. With `is_adjacent`, nothing parts `top` from the dates before.
    fn start(&self, top: usize, anchor: usize, lead: Option<usize>, is_adjacent: bool) -> usize {
        let highest = (top..=anchor).map(|at| self.rank(at)).min().unwrap_or(self.rank(anchor));
        let standing_out = || (top..anchor).filter(|at| self.rank(*at) == highest && highest < self.rank(anchor));
        let Some(lead) = lead else {
            let is_own_line = matches!(highest.1, Style::Level(_)) || highest.0 > 0;
            return if is_own_line { standing_out().next_back().unwrap_or(top) } else { top };
        };
        let by_lead = anchor.saturating_sub(lead).max(top);
        let is_heading = matches!(highest.1, Style::Level(_));
        let by_type = standing_out().find(|at| *at >= by_lead).or(standing_out().next_back());
        let gaps: Vec<usize> = (top..=anchor).filter(|at| self.follows_gap(*at)).collect();
        match (by_type, gaps.as_slice()) {
            (Some(start), _) if is_heading || lead > 0 => start,
            (_, [gap]) if *gap < anchor || (is_adjacent && lead == 0) => *gap,
            (Some(start), _) if !is_adjacent => start,
            _ => by_lead,
        }
    }
}
