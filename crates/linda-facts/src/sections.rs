//! Headings, and what they say of the lines below them.

use linda_guided::Role;
use linda_guided::document::{Kind, Meaning, REFEREE, Subject, Whose, degree, is_in, is_small};
use linda_text::fold::{digits, has_any, words};

use crate::cv::{Headings, as_caption, has_period};
use crate::layout::Line;
use crate::words::{CV_TITLE, has, is_all};
use crate::{card, letter, names, pairs};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Zone {
    #[default]
    Body,
    /// Under a heading that announces someone's details.
    Contact,
    /// Under a heading that says nothing of whose they are.
    Unknown,
    Profile,
    Jobs,
    Studies,
    /// The rest of a CV, where a name, place or link is seldom the author's.
    Background,
}

/// Words that a heading may hold beside those that say what it is.
const TRIMMINGS: &str = "work|professional|relevant|technical|key|core|selected|recent|history|background|personal|\
    research|teaching|clinical|details|information|info|contact|contacts|section|part|next|executive|additional|other|\
    character|party";
const OWN: &str = "contact|contacts|get in touch|personal|address|addresses|applicant|candidate|customer|client|\
    patient|guest|passenger|attendee|employee|member|student|tenant|claimant|policyholder|you|your|bill to|billed to|\
    ship to|sold to|deliver to|invoice to|billing|shipping|delivery|links|basics|location|user|buyer|owner|company|\
    business|employer|organisation|organization";

pub fn mark(lines: &mut Vec<Line>, has_child: bool) {
    mark_zones(lines, has_child);
    if let Some(at) = unheaded_jobs(lines) {
        lines.insert(at, Line { follows_gap: true, ..Line::new(0, vec!["Experience".to_owned()]) });
        lines.iter_mut().for_each(|line| line.is_heading = false);
        mark_zones(lines, has_child);
    }
}

/// Where the jobs start, in a CV that has a heading for each of them and none for them all.
fn unheaded_jobs(lines: &[Line]) -> Option<usize> {
    let is_job = |(at, line): &(usize, &Line)| {
        line.level.is_some()
            && matches!(line.zone, Zone::Body | Zone::Unknown)
            && names::is_job(&line.text)
            && lines.iter().skip(*at).take(2).any(|line| has_period(&line.text))
    };
    let mut jobs = lines.iter().enumerate().filter(is_job).map(|(at, _)| at);
    jobs.next().filter(|_| jobs.next().is_some() && lines.iter().all(|line| line.zone != Zone::Jobs))
}

fn mark_zones(lines: &mut [Line], has_child: bool) {
    let (mut zone, mut whose, mut kind, mut heading) = (Zone::Body, Whose::Visitor, Kind::Any, String::new());
    // Of several referees or contacts, only the first is read.
    let (mut parties, mut has_details) = (Vec::new(), false);
    let mut cv = Headings::default();
    for at in 0..lines.len() {
        let Some((line, below)) = lines.get_mut(at..).and_then(<[Line]>::split_first_mut) else { break };
        if at < 30 && letter::is_greeting(line) {
            (zone, whose, kind, heading) = (Zone::Body, Whose::Visitor, Kind::Any, String::new());
        } else if let Some(found) = as_heading(line, at == 0, below, zone, has_child, &mut cv) {
            (zone, whose) = found;
            if !whose.is_visitor() && parties.contains(&whose) && line.text.contains(|c: char| c.is_ascii_digit()) {
                whose = Whose::Stranger;
            }
            parties.push(whose);
            has_details = false;
            line.is_heading = true;
            heading = words(&line.text);
            kind = if zone == Zone::Contact { Kind::of(&heading) } else { Kind::Any };
        }
        if zone == Zone::Jobs
            && let Some(caption) = as_caption(line)
        {
            *line = caption;
        }
        // After one person's number or email address, a name starts the next.
        if !whose.is_visitor() && !line.is_heading {
            if has_details && card::name_in(line, false).is_some() {
                whose = Whose::Stranger;
            }
            has_details |= line.text.contains('@') || digits(&line.text).len() > 6;
        }
        (line.zone, line.whose, line.kind, line.heading) = (zone, whose, kind, heading.clone());
    }
}

fn as_heading(
    line: &Line,
    is_first: bool,
    below: &[Line],
    above: Zone,
    has_child: bool,
    cv: &mut Headings,
) -> Option<(Zone, Whose)> {
    let (title, next) = (line.title()?, below.first());
    let (title, text) = (title.as_str(), words(&title));
    let before_pair = next.is_some_and(pairs::is_pair);
    let has_colon = line.text.ends_with(':');
    // A script that has no case has no capitals either.
    let is_in_capitals = title.contains(char::is_uppercase) && !title.contains(char::is_lowercase);
    let is_formal = line.is_marked || has_colon || is_in_capitals;
    let is_only = |is_telling: &dyn Fn(&str) -> bool| {
        text.split(' ').all(|word| is_telling(word) || is_small(word) || is_in(word, TRIMMINGS) || word.len() == 1)
    };
    let is_in_cv = matches!(above, Zone::Jobs | Zone::Studies | Zone::Background);
    let is_block = before_pair && (is_formal || line.follows_gap) && !line.is_bullet;
    let whose = Whose::of(&text, has_child);
    let is_party_only = is_only(&|word| !Whose::of_word(word, has_child).is_visitor());
    let subject = Meaning::of(title, has_child).subject;
    // "Employment details" on a form is about the job that someone has now.
    let is_present_job = has_any(&text, "employment details|employment information|current employment")
        || (text == "employment" && next.is_some_and(|next| next.says("employer|company")));
    let is_party_heading = is_party_only && (has_colon || line.follows_gap || (before_pair && !names::is_job(title)));
    let own = Some((Zone::Contact, Whose::Visitor));
    let is_contact = has_any(&text, "contact|personal|links") && is_only(&|word| word == "links");
    match () {
        _ if is_present_job && before_pair => own,
        _ if is_in_cv && is_contact => own,
        _ if text != "get in touch"
            && let Some(found) = cv.starts(line, below, above) =>
        {
            Some(found)
        }
        _ if text == "get in touch" => own,
        _ if whose == REFEREE && is_party_only => Some((Zone::Contact, whose)),
        _ if is_in_cv => None,
        // A form's title names its subject, and not the owner of its first lines.
        _ if is_first && !is_party_only => {
            (has_any(&text, OWN) && is_only(&|word| has_any(word, OWN))).then_some((Zone::Contact, Whose::Visitor))
        }
        _ if !whose.is_visitor() && (is_block || is_party_heading) => Some((Zone::Contact, whose)),
        // "Address:" with its value on the next line.
        _ if !before_pair && matches!(subject, Subject::Role(role) if role != Role::FullName) => None,
        _ if has_any(&text, OWN)
            && (is_only(&|word| has_any(word, OWN) || is_in(word, "bill|billed|ship|sold|deliver|invoice"))
                || (is_block && is_formal && has_any(&text, "details|information|address"))) =>
        {
            own
        }
        _ if text == "details" || (is_block && text.starts_with("your ")) => own,
        _ if is_block
            && !text.contains(|c: char| c.is_ascii_digit())
            && (has_colon || line.is_marked || !names::is_job(title))
            && above != Zone::Profile =>
        {
            Some((Zone::Unknown, Whose::Visitor))
        }
        _ => None,
    }
}

pub fn is_cv(lines: &[Line]) -> bool {
    let count = |zone| usize::from(lines.iter().any(|line| line.zone == zone));
    let is_titled = lines.first().is_some_and(|line| has(&line.text, &[CV_TITLE]))
        || lines.iter().take(3).any(|line| is_all(&line.text, &[CV_TITLE]));
    let has_degree = lines.iter().any(|line| line.zone == Zone::Studies && degree::starts(&line.text));
    is_titled
        || has_degree
        || count(Zone::Jobs) == 1
        || count(Zone::Studies) + count(Zone::Background) + count(Zone::Profile) >= 2
}

/// A job advertisement has a CV's headings, and nothing of the visitor's.
pub fn is_advertisement(lines: &[Line]) -> bool {
    const PITCH: &str =
        "to apply|about the role|we are looking for|we offer|you will|youll|the ideal candidate|job description";
    lines.iter().take(60).filter(|line| line.says(PITCH)).count() > 1 && lines.iter().all(|line| !line.says("name|i"))
}
