//! The headings of a CV: by their words, and once one is known, by looking like it.

use linda_guided::document::{REFEREE, Whose};
use linda_text::Text;

use super::period;
use crate::layout::{Line, Style};
use crate::names::{is_job, is_proper};
use crate::sections::Zone;
use crate::words::{self, CV_TITLE, HEADING, HEADING_FILLER, LEGAL_FORM, SCHOOL};

/// Where a heading has two kinds of word, the first of these wins: "Volunteer experience" lists no jobs.
const KINDS: [(&str, Zone); 7] = [
    ("aside", Zone::Background),
    ("jobs", Zone::Jobs),
    ("studies", Zone::Studies),
    ("references", Zone::Contact),
    ("other", Zone::Background),
    ("contact", Zone::Contact),
    ("profile", Zone::Profile),
];

/// The kind of section that the words name, and whether they say nothing else.
fn named(text: &Text) -> Option<(&'static str, Zone, bool)> {
    // Beside any other word, "work" says nothing.
    if text.len() == 1 && text.key(0) == "work" {
        return Some(("jobs", Zone::Jobs, true));
    }
    let (mut labels, mut is_pure, mut at) = (Vec::new(), true, 0);
    while at < text.len() {
        let found = text.find(at, HEADING);
        labels.extend(found.map(|found| found.label()));
        let end = found.map_or(text.skip(at, HEADING_FILLER), |found| found.end);
        is_pure &= end > at || text.key(at).len() == 1;
        at = end.max(at + 1);
    }
    // "Education & projects" still lists the degrees.
    if labels.contains(&"studies") && (0..text.len()).any(|at| is_conjunction(text.key(at))) {
        labels.retain(|label| *label != "aside");
    }
    KINDS.iter().find(|(kind, _)| labels.contains(kind)).map(|(kind, zone)| (*kind, *zone, is_pure))
}

fn is_conjunction(word: &str) -> bool {
    matches!(word, "&" | "and" | "und" | "y" | "et" | "e")
}

/// Whether `text` is the name of a section, and nothing else.
pub fn is_section_name(text: &str) -> bool {
    text.len() < 80 && named(&words::look_up(text)).is_some_and(|(.., is_pure)| is_pure)
}

/// What has been seen of a CV's headings so far.
#[derive(Default)]
pub struct Headings {
    /// That of the last heading.
    style: Option<Style>,
    /// The first entry under it has a line in the same style, so the style alone shows no heading.
    is_style_shared: bool,
    /// The style of "References", while the headings that follow are below it.
    references: Option<Style>,
}

impl Headings {
    /// The section that `line` starts. `zone` is the one that it stands in.
    pub fn starts(&mut self, line: &Line, below: &[Line], zone: Zone) -> Option<(Zone, Whose)> {
        let (zone, mut whose) = self.section(line, zone)?;
        let style = line.style();
        self.references.take_if(|above| style <= *above || !matches!(style, Style::Level(_)));
        match self.references {
            Some(_) => whose = Whose::Stranger,
            None => self.references = (whose == REFEREE).then_some(style),
        }
        self.style = Some(style);
        self.is_style_shared =
            below.iter().take(3).take_while(|next| !is_section_name(&next.text)).any(|next| next.style() <= style);
        Some((zone, whose))
    }

    fn section(&self, line: &Line, zone: Zone) -> Option<(Zone, Whose)> {
        let mut title = line.title().filter(|title| !words::is_all(title, &[CV_TITLE]) || zone != Zone::Body)?;
        let style = line.style();
        let is_top_level = matches!(style, Style::Level(_)) && self.style.is_none_or(|last| style <= last);
        // "Experience (since 2015)", but not "Experience (volunteer)".
        if let Some((name, aside)) = title.split_once(['(', '（'])
            && is_top_level
            && is_section_name(name)
            && !is_section_name(aside)
        {
            title = name.trim().to_owned();
        }
        let text = words::look_up(&title);
        let is_in_history = matches!(zone, Zone::Jobs | Zone::Studies);
        let is_like_last = style != Style::Plain && self.style.is_some_and(|last| style <= last);
        let is_entry = is_job(&title) || words::has(&title, &[SCHOOL, LEGAL_FORM]) || period::find(&title).is_some();
        let is_short = title.split(' ').count() <= 5 && !line.is_bullet;
        let Some((kind, named_zone, is_pure)) = named(&text) else {
            let is_next = is_like_last && !self.is_style_shared && is_short && !is_entry && style != Style::Bold;
            return (is_next && is_in_history).then_some((Zone::Background, Whose::Visitor));
        };
        if line.folded == "work"
            && style == Style::Plain
            && !line.text.ends_with(':')
            && line.text.contains(char::is_lowercase)
        {
            return None;
        }
        // "Emergency contact" is somebody else's.
        if kind == "contact" && !(is_pure && Whose::of(&title, false).is_visitor()) {
            return None;
        }
        // "Education & credentials".
        let is_compound = (style != Style::Plain || line.follows_gap) && text.len() == 3 && is_conjunction(text.key(1));
        let outranks_last = is_top_level && self.style.is_some_and(|last| style < last);
        let stands_out = outranks_last || (is_like_last && (!is_in_history || !self.is_style_shared));
        let is_marked_first = self.style.is_none() && matches!(style, Style::Level(_)) && line.number > 1;
        // "Commercial & sales experience".
        let is_qualified = kind == "jobs"
            && words::label_of(text.slice(text.len() - 1..text.len()), HEADING) == Some(kind)
            && text.len() <= 4
            && !line.says("user|customer|guest|patient|developer|years|no")
            && (style != Style::Plain || is_proper(&title));
        let is_heading = (is_pure && (!line.is_bullet || style != Style::Plain))
            || ((is_compound || is_qualified || stands_out || is_marked_first) && is_short && !is_entry);
        // "Achievements:" under a job belongs to that job.
        let is_weaker = self.style.is_some_and(|last| {
            style > last && (last != Style::Capitals || line.text.ends_with(':')) || line.is_bullet
        });
        let is_within_entry = is_in_history && is_weaker && matches!(kind, "other" | "profile" | "aside");
        let is_volunteering = kind == "aside" && !line.says("project*|leadership|community");
        (is_heading && !line.says("you") && (!is_within_entry || is_volunteering))
            .then_some((named_zone, if kind == "references" { REFEREE } else { Whose::Visitor }))
    }
}
