//! Headings, and what they say of the lines below them.

use linda_form::text::{digits, has_any, words};

use super::layout::Line;
use super::meaning::{Kind, Meaning, REFEREE, Subject, Whose};
use super::{card, letter, names, pairs};
use crate::role::Role;
use crate::vocabulary::{is_in, is_small};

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

const ZONES: [(Zone, &str); 5] = [
    (Zone::Background, "volunteer*|voluntary|leadership|community|extracurricular|involvement|board service|board"),
    (
        Zone::Jobs,
        "experience|employment|work history|career|career history|professional background|positions|posts|\
        appointments|berufserfahrung|experiencia",
    ),
    (Zone::Studies, "education|qualifications|academic|studies|ausbildung|formation|educacion"),
    (Zone::Profile, "summary|profile|objective|about|statement|overview"),
    (
        Zone::Background,
        "skills|projects|publications|certifications|certificates|awards|honors|honours|languages|interests|hobbies|\
        training|courses|achievements|activities|memberships|affiliations|competencies|talks|expertise|licenses|tools",
    ),
];
/// Words that a heading may hold beside those that say what it is.
const TRIMMINGS: &str = "work|professional|relevant|technical|key|core|selected|recent|history|background|personal|\
    research|teaching|clinical|details|information|info|contact|contacts|section|part|next|executive|additional|other|\
    character|party";
const OWN: &str = "contact|contacts|get in touch|personal|address|addresses|applicant|candidate|customer|client|\
    patient|guest|passenger|attendee|employee|member|student|tenant|claimant|policyholder|you|your|bill to|billed to|\
    ship to|sold to|deliver to|invoice to|billing|shipping|delivery|links|basics|location|user|buyer|owner|company|\
    business|employer|organisation|organization";

pub fn mark(lines: &mut [Line], has_child: bool) {
    let (mut zone, mut whose, mut kind, mut heading) = (Zone::Body, Whose::Visitor, Kind::Any, String::new());
    // Of several referees or contacts, only the first is read.
    let (mut parties, mut has_details) = (Vec::new(), false);
    for at in 0..lines.len() {
        let Some((line, below)) = lines.get_mut(at..).and_then(<[Line]>::split_first_mut) else { break };
        if at < 30 && letter::is_greeting(line) {
            (zone, whose, kind, heading) = (Zone::Body, Whose::Visitor, Kind::Any, String::new());
        } else if let Some(found) = as_heading(line, at == 0, below.first(), zone, has_child) {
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

fn as_heading(line: &Line, is_first: bool, next: Option<&Line>, above: Zone, has_child: bool) -> Option<(Zone, Whose)> {
    let title = line.text.trim_end_matches(':');
    // Designers space a heading's letters out.
    let is_spaced = title.split(' ').all(|word| word.len() == 1);
    if (line.word_count() > 7 && !is_spaced)
        || line.cells.len() != 1
        || title.contains([':', '@'])
        || title.ends_with(['.', ','])
    {
        return None;
    }

    let text = words(&if is_spaced { title.replace(' ', "") } else { title.to_owned() });
    let before_pair = next.is_some_and(pairs::is_pair);
    let has_colon = line.text.ends_with(':');
    let is_formal = line.is_marked || has_colon || !title.contains(char::is_lowercase);
    let is_only = |is_telling: &dyn Fn(&str) -> bool| {
        text.split(' ').all(|word| is_telling(word) || is_small(word) || is_in(word, TRIMMINGS) || word.len() == 1)
    };
    let is_in_cv = matches!(above, Zone::Jobs | Zone::Studies | Zone::Background);
    let is_block = before_pair && (is_formal || line.follows_gap) && !line.is_bullet;
    let is_cv_word = |word: &str| word == "service" || ZONES.iter().any(|(_, names)| has_any(word, names));
    // "Education & credentials".
    let is_compound =
        (is_formal || line.follows_gap) && line.word_count() == 3 && (title.contains(" & ") || has_any(&text, "and"));
    let whose = Whose::of(&text, has_child);
    let is_party_only = is_only(&|word| !Whose::of_word(word, has_child).is_visitor());
    let subject = Meaning::of(title, has_child).subject;
    // "Employment details" on a form is about the job that someone has now.
    let is_present_job = has_any(&text, "employment details|employment information|current employment")
        || (text == "employment" && next.is_some_and(|next| next.says("employer|company")));
    let is_party_heading = is_party_only && (has_colon || line.follows_gap || (before_pair && !names::is_job(title)));
    let own = Some((Zone::Contact, Whose::Visitor));
    match ZONES.iter().find(|(_, names)| has_any(&text, names)) {
        _ if is_present_job && before_pair => own,
        Some((zone, _)) if (is_only(&is_cv_word) || is_compound) && !has_any(&text, "you") => {
            Some((*zone, Whose::Visitor))
        }
        _ if text == "get in touch" => own,
        _ if text == "work" && is_formal => Some((Zone::Jobs, Whose::Visitor)),
        _ if whose == REFEREE && is_party_only => Some((Zone::Contact, whose)),
        _ if is_in_cv && !(has_any(&text, "contact|personal|links") && is_only(&|word| word == "links")) => None,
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
    let has = |zone| usize::from(lines.iter().any(|line| line.zone == zone));
    let is_titled = lines.first().is_some_and(|line| line.says("curriculum vitae|resume|cv|lebenslauf"));
    is_titled || has(Zone::Jobs) == 1 || has(Zone::Studies) + has(Zone::Background) + has(Zone::Profile) >= 2
}

/// A job advertisement has a CV's headings, and nothing of the visitor's.
pub fn is_advertisement(lines: &[Line]) -> bool {
    const PITCH: &str =
        "to apply|about the role|we are looking for|we offer|you will|youll|the ideal candidate|job description";
    lines.iter().take(60).filter(|line| line.says(PITCH)).count() > 1 && lines.iter().all(|line| !line.says("name|i"))
}
