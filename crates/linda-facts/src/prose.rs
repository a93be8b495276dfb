//! What the author says of themselves, in English sentences.

use std::ops::Range;

use linda_guided::Role;
use linda_guided::document::{CHILD, Kind, Source, Subject, Whose};
use linda_text::Pause;
use linda_text::name::is_particle;

use crate::address::{self, Address};
use crate::facts::Facts;
use crate::layout::Line;
use crate::sentence::{Spot, Words};
use crate::{names, pairs};

const LONGEST_PROSE: usize = 5_000;
const CUES: [&str; 12] = ["i", "im", "ive", "me", "my", "we", "our", "years", "number", "reference", "ref", "id"];
const REACHING: &str = "reach me|contact me|call me|phone me|ring me|text me|email me|e mail me|write to me|\
    reply to me|i can be reached|i can be contacted|am reachable|im reachable|touch with me|hold of me|am available on|\
    am available at|number for me|easiest to reach";
const LIVING: &str = "i live|i reside|i now live|i currently live|i currently reside|i am based|im based|i am currently based|\
    im currently based|i am living|i am currently living|we live|we now live";
const MOVING: &str = "i have moved|i have recently moved|i have just moved|ive moved|ive just moved|ive recently moved|\
    i recently moved|we have moved|i recently relocated|i have relocated|we recently moved|i moved";
const WORKING: &str = "i work parttime|i work fulltime|i work|i currently work|i now work|i am working|\
    i am currently working|im working|im currently working|i am employed|i am currently employed|i have been working|\
    ive been working|my current role|my current position|my current job|my present role";
const APPLYING: &str = "apply for the|applying for the|application for the|interest in the";
const BEING: &str = "i am currently|im currently|i have been|i am now|i am|im";
const HEDGES: &str =
    "if|not|never|longer|until|was|were|used|would|will|wrong|incorrect|incorrectly|hope|former|formerly";

struct Prose<'a> {
    text: Words<'a>,
    spots: Vec<Spot>,
    /// Where each line starts in the text, and its number.
    starts: Vec<(usize, usize)>,
}

pub fn read(lines: &[&Line], facts: &mut Facts) {
    // Only the lines around a word that a rule starts from are read.
    let is_cue = |word: &str| CUES.contains(&word);
    let is_personal: Vec<bool> =
        lines.iter().map(|line| line.text.contains('#') || line.folded.split(' ').any(is_cue)).collect();
    let (mut source, mut starts, mut is_wrapped) = (String::new(), Vec::new(), false);
    for (at, line) in lines.iter().enumerate() {
        if source.len() > LONGEST_PROSE {
            break;
        }
        if !is_personal.get(at.saturating_sub(2)..is_personal.len().min(at + 2)).unwrap_or_default().contains(&true) {
            is_wrapped = false;
            continue;
        }
        source.push(if is_wrapped && !line.follows_gap && !line.is_bullet { ' ' } else { '\n' });
        starts.push((source.len(), line.number));
        source.push_str(&line.text);
        is_wrapped = line.word_count() > 6;
    }
    let text = Words::new(&source);
    let prose = Prose { spots: text.spots(), text, starts };
    let mut start = 0;
    while start < prose.text.len() {
        let end = prose.text.end(start, Pause::Sentence).min(start + 100).max(start + 1);
        if !prose.text.is_question(start..end) {
            prose.sentence(start..end, facts);
        }
        start = end;
    }
}

impl Prose<'_> {
    fn source(&self, at: usize, whose: Whose) -> Source {
        let offset = self.text.offset(at);
        let line = self.starts.iter().rfind(|(start, _)| *start <= offset).map_or(1, |(_, number)| *number);
        Source { line, whose, kind: Kind::Any }
    }

    fn own(&self, at: usize) -> Source {
        self.source(at, Whose::Visitor)
    }

    fn spot_at(&self, at: usize) -> Option<&Spot> {
        self.spots.get(self.spots.partition_point(|spot| spot.words.start < at)).filter(|spot| spot.words.start == at)
    }

    fn sentence(&self, words: Range<usize>, facts: &mut Facts) {
        let text = &self.text;
        let is_of_author = facts.is_cv
            || (text.has(words.clone(), "i|ive|im")
                && !text.has(words.clone(), "you|your|require|requires|asks|our|he|she"));
        // Whose an email address or a number is, at this point of the sentence.
        let mut reachable: Option<Whose> = None;
        for at in words.clone() {
            let may_matter = reachable.is_some() || text.follows(at, "my|our");
            let party = if may_matter { Whose::of_word(text.key(at), facts.has_child) } else { Whose::Visitor };
            if text.phrase(at, REACHING).is_some()
                || (text.phrase(at, "my cell|my mobile|my phone").is_some()
                    && text.has_digit(text.past(at + 2, "at|on")))
            {
                reachable = Some(Whose::Visitor)
                    .filter(|_| !text.has(at.saturating_sub(2)..at, "not|dont") || text.has(words.clone(), "hesitate"));
            } else if text.is(at, "your|our|not|old")
                || (!party.is_visitor() && reachable != Some(party) && !text.is(at, "alternative|other"))
            {
                reachable = self.other_person(at, party, facts).or(reachable.filter(|whose| {
                    !whose.is_visitor()
                        && text.is(at, "he|she|his|her|sister|brother|mother|father|wife|husband|partner")
                }));
            }
            if let Some((spot, whose)) = self.spot_at(at).filter(|spot| spot.role <= Role::Phone).zip(reachable) {
                let kind = Kind::of(text.slice(at.saturating_sub(3).max(words.start)..at));
                facts.add(spot.role, &spot.value, Source { kind, ..self.source(at, whose) });
            }
            let is_experience = is_of_author && text.is(at + 1, "years") && text.has(at + 2..at + 5, "experience");
            let is_whole = !text.word(at).contains(['.', '-', '–']);
            if let Some(years) = self.spot_at(at).filter(|spot| is_experience && is_whole && spot.role == Role::Number)
            {
                facts.push(Subject::named("experience"), &years.value, self.own(at));
            }
            if let Some(start) = text.phrase(at, APPLYING) {
                self.vacancy(start, facts);
            }
            if text.is(at, "i|im|ive|my|we|our|your|as|she|he|his|her|who")
                && !text.has(text.clause_start(at).max(words.start)..at, HEDGES)
            {
                self.statement(at, words.end, facts);
            }
            self.code(at, words.start, facts);
        }
    }

    /// "My daughter, Emma Clarke", "my emergency contact is my brother, Tom Ray".
    fn other_person(&self, at: usize, party: Whose, facts: &mut Facts) -> Option<Whose> {
        let text = &self.text;
        if !text.follows(at, "my|our") || !matches!(party, Whose::Other(_)) || text.word(at).ends_with('s') {
            return None;
        }
        let start = text.past(at + 1, "contact|is");
        let start = if text.is(start, "my") { start + 2 } else { start };
        let name = names::person(text.slice(self.capitals(start)), false)?;
        // "In an emergency, please call my wife".
        let party =
            if text.has(at.saturating_sub(6)..at, "emergency") { Whose::of_word("emergency", false) } else { party };
        facts.add(Role::FullName, &name, self.source(start, party));
        Some(party)
    }

    fn statement(&self, at: usize, end: usize, facts: &mut Facts) {
        let text = &self.text;
        if let Some(start) = text.phrase(at, LIVING).filter(|start| text.is(*start, "at|in")) {
            self.address(start + 1..end, self.own(start + 1), facts);
        } else if let Some(start) =
            text.phrase(at, "our address is|our new address is|your reply to").filter(|start| text.has_digit(*start))
        {
            self.address(start..end, self.own(start), facts);
        } else if let Some(start) =
            text.phrase(at, MOVING).filter(|start| text.is(*start, "to") && text.has_digit(start + 1))
        {
            self.address(start + 1..end, self.own(start + 1), facts);
        } else if let Some(start) = text.phrase(at, "i was born on|i was born") {
            self.value(Subject::Role(Role::Birth), "", start..end, self.own(start), facts);
        } else if let Some(start) =
            text.phrase(at, "she was born on|he was born on|who was born on|his birthday is|her birthday is")
        {
            if facts.first(Role::FullName, CHILD).is_some() {
                self.value(Subject::Role(Role::Birth), "", start..end, self.source(start, CHILD), facts);
            }
        } else if let Some(start) = text.phrase(at, WORKING).filter(|start| !text.is(*start, "is")) {
            let start = self.employer(start, "at|for|by", facts);
            if text.is(start, "as") {
                self.job(start + 1, true, end, facts);
            }
        } else if let Some(start) =
            text.phrase(at, BEING).or((text.is(at, "i") && text.pause(at) == Pause::Comma).then_some(at + 1))
        {
            self.description(start, true, end, facts);
        } else if text.is(at, "as") && text.pause_before(at) >= Pause::Sentence && text.is(at + 1, "a|an|the") {
            // "As a copywriter at Acme, I write…", and not "…, I wrote".
            let after = text.end(at, Pause::Comma);
            if text.phrase(after, "i have|i am|i currently|i lead|i manage|i work|i oversee|i run").is_some()
                && text.has(at..after, "at")
            {
                self.job(at + 1, false, end, facts);
            }
        } else if text.is(at, "my") {
            let Some(verb) = (at + 2..at + 6).take_while(|word| text.runs_on(*word)).find(|word| text.is(*word, "is"))
            else {
                return;
            };
            let label = text.slice(at + 1..verb);
            let meaning = facts.meaning(if text.folded(at + 1..verb).ends_with("number") && verb == at + 2 {
                "phone"
            } else {
                label
            });
            let start = text.past(verb + 1, "now|currently");
            let source = Source { kind: meaning.kind, ..self.source(start, meaning.whose) };
            self.value(meaning.subject, label, start..end, source, facts);
        }
    }

    /// "The post of Financial Controller", "the Data Analyst position".
    fn vacancy(&self, start: usize, facts: &mut Facts) {
        let named = self.text.phrase(start, "post of|position of|role of");
        let words = self.capitals(named.unwrap_or(start));
        if named.is_some() || self.text.is(words.end, "position|role|post|vacancy|opening") {
            facts.push(Subject::named("vacancy"), self.text.slice(words), self.own(start));
        }
    }

    /// What follows "I am": a name, an age or a job.
    fn description(&self, start: usize, may_be_name: bool, end: usize, facts: &mut Facts) {
        let text = &self.text;
        let words = self.capitals(start);
        if let Some(name) = names::person(text.slice(words.clone()), false).filter(|_| may_be_name) {
            facts.add(Role::FullName, &name, self.own(start));
            self.description(words.end, false, end, facts);
        } else if text.phrase(start + 1, "years old").is_some() && text.has_digit(start) {
            facts.add(Role::Age, text.word(start), self.own(start));
        } else if !may_be_name && text.is(start, "born") {
            self.value(Subject::Role(Role::Birth), "", text.past(start, "born|on")..end, self.own(start), facts);
        } else if !may_be_name && text.is(start, "of") && text.has_digit(start + 1) {
            self.address(start + 1..end, self.own(start), facts);
        } else if text.is(start, "a|an|the") || text.is_capital(start) || text.is(start, "head") {
            self.job(start, false, end, facts);
        }
    }

    /// "A nurse at St Mary's Hospital, based in Leeds". Unless `is_stated`, only a title with a known word in it.
    fn job(&self, start: usize, is_stated: bool, limit: usize, facts: &mut Facts) {
        let text = &self.text;
        let start =
            text.past(start, "a|an|the|experienced|qualified|dedicated|passionate|motivated|highly|seasoned|skilled");
        let is_part = |at: usize| {
            let joins = text.is(at, "of") && text.follows(at, "head|director|vp|president|professor");
            (at == start || text.runs_on(at))
                && (joins || !text.is_small(at))
                && !text.is(at, "based|living|looking|working|seeking|since|specialising|specializing")
        };
        let end = (start..start + 6).find(|at| !is_part(*at)).unwrap_or(start);
        let title = text.slice(start..end);
        if end == start
            || !(is_stated || names::is_job(text.word(end - 1)) || (names::is_job(title) && text.has(start..end, "of")))
        {
            return;
        }
        // "An Identity and Access Analyst" goes on.
        if !(text.is(end, "and") && text.is_capital(end + 1) && !names::is_job(title)) {
            facts.add(Role::Job, title, self.own(start));
        }
        let end = self.employer(
            end,
            if text.is(end - 1, "owner|founder|cofounder|ceo|director|manager") {
                "at|for|with|of"
            } else {
                "at|for|with"
            },
            facts,
        );
        if let Some(place) = text.phrase(end, "based in|living in") {
            self.address(place..limit, self.own(place), facts);
        }
    }

    /// Takes the firm after one of `links` at `at`. Gives where it ends.
    fn employer(&self, at: usize, links: &str, facts: &mut Facts) -> usize {
        let text = &self.text;
        let words = self.capitals(at + 1 + usize::from(text.word(at + 1) == "the"));
        if !text.is(at, links) || !text.runs_on(at) || words.is_empty() {
            return at;
        }
        facts.add(Role::Company, text.slice(words.clone()), self.own(words.start));
        words.end
    }

    /// The run of capitalised words at `start`.
    fn capitals(&self, start: usize) -> Range<usize> {
        let text = &self.text;
        let is_named = |at: usize| text.is_capital(at) && !text.is(at, "i|im|ive");
        let is_part = |at: usize| {
            let joins = at > start
                && (text.word(at) == "&" || text.is(at, "of|upon") || is_particle(text.word(at)))
                && is_named(at + 1 + usize::from(is_particle(text.word(at + 1)) && !is_named(at + 1)));
            let is_joined = at == start
                || text.runs_on(at)
                || (text.is_legal_form(at) && text.pause_before(at) == Pause::Comma && text.word(at).len() > 2);
            is_joined && (joins || is_named(at))
        };
        start..(start..start + 8).find(|at| !is_part(*at)).unwrap_or(start)
    }

    fn address(&self, words: Range<usize>, source: Source, facts: &mut Facts) {
        let text = &self.text;
        let start = text.past(words.start, "the");
        let is_part = |at: usize| {
            let is_named = |at: usize| (text.is_capital(at) && !text.is(at, "i|im|ive")) || text.has_digit(at);
            is_named(at)
                || (text.is(at, "in|upon|on|de|la|du|rue")
                    && is_named(at + 1)
                    && (text.is_capital(at + 1) || !text.is(at, "in|on")))
        };
        let end = (start..words.end).find(|at| !is_part(*at)).unwrap_or(words.end);
        let written = text.slice(start..end).replace(" in ", ", ");
        if let Some(address) = Address::read(&address::pieces(&written, source.line), true) {
            address.add_to(facts, source);
        }
    }

    /// The value at the start of `words`, as far as its kind of value goes.
    fn value(&self, subject: Subject, label: &str, words: Range<usize>, source: Source, facts: &mut Facts) {
        let (text, start) = (&self.text, words.start);
        let shaped = self.spot_at(start).map(|spot| spot.words.clone());
        let value = match subject.role() {
            Some(Role::Street) => return self.address(words, source, facts),
            Some(Role::Job) => return self.job(start, text.is_capital(text.past(start, "a|an")), words.end, facts),
            Some(Role::Email | Role::Phone | Role::Url | Role::Birth | Role::Age) => shaped,
            Some(Role::Postcode) => text.postcode_end(start).map(|end| start..end),
            None if shaped.is_some() => shaped
                .map(|words| words.start..words.end + usize::from(text.is(words.end, "days|weeks|months|week|month"))),
            None if text.has_digit(start) => None,
            _ => Some(self.capitals(start)),
        };
        let Some(value) = value.filter(|value| !value.is_empty()) else { return };
        if subject == Subject::Role(Role::FullName) && source.whose.is_visitor() {
            self.description(value.end, false, words.end, facts);
        }
        pairs::add(subject, label, text.slice(value), source, facts);
    }

    /// "Order number 48213", "my policy number is HP-2291".
    fn code(&self, at: usize, first: usize, facts: &mut Facts) {
        let text = &self.text;
        if at > first
            && text.word(at).starts_with('#')
            && text.has_digit(at)
            && text.runs_on(at)
            && !text.is_small(at - 1)
            && text.key(at).len() >= 4
        {
            let subject =
                facts.meaning(text.slice(at - 1..at + 1).split_inclusive('#').next().unwrap_or_default()).subject;
            if subject.role().is_none() {
                facts.push(subject, text.word(at).trim_start_matches('#'), self.own(at));
            }
        }
        let start = text.past(at + 1, "is|was");
        let is_code = text.has_digit(start)
            && text.key(start).len() >= 4
            && !(text.runs_on(start + 1) && text.has_digit(start + 1));
        if at > first
            && text.is(at, "number|reference|ref|id")
            && text.runs_on(at)
            && !text.is_small(at - 1)
            && is_code
            && !text.has(at.saturating_sub(3)..at, "old|previous|his|her|their|your")
        {
            let subject = facts.meaning(text.slice(at - 1..at + 1)).subject;
            if subject.role().is_none() {
                facts.push(subject, text.word(start).trim_start_matches('#'), self.own(start));
            }
        }
    }
}
