//! Letters and email: who wrote, to whom, and which of the two is the visitor.

use std::ops::Range;

use linda_form::text::{fold, has_any};

use super::address::{self, Address};
use super::card::{self, name_in};
use super::fact::Facts;
use super::layout::Line;
use super::meaning::Whose;
use super::sections::Zone;
use super::{names, pairs};
use crate::role::Role;
use crate::vocabulary::{HONORIFICS, is_in};

const CLOSINGS: &str = "sincerely|faithfully|regards|wishes|best|thanks|thank|cheers|truly|respectfully|warmly|cordially|\
    gratefully|soon|br|rgds|thx|yours|grussen|grusse|cordialement|saludos|atentamente|atenciosamente";
const CLOSING_TRIMMINGS: &str = "yours|kind|kindest|warm|warmest|with|many|all|the|very|you|and|again|so|much|in|advance|talk|speak|\
    mit|freundliche|freundlichen|viele|beste";
/// How an organisation writes to someone.
const TO_THE_VISITOR: &str = "to offer you|pleased to offer|delighted to offer|pleased to confirm|pleased to inform|regret to inform|\
    your application|your account|your appointment|your order|your booking|your reservation|your policy|your claim|\
    your employment|your tenancy|your payment|your salary|your start date|your membership|your subscription|your bill|\
    your enquiry|your inquiry|your request|your interview|your cv|your resume|your balance";
const DESKS: &str =
    "care|support|help|service|noreply|no-reply|billing|bookings|reservations|orders|hr|careers|admissions";
const OF_THE_VISITOR: &str = "to recommend|i recommend|recommendation for|letter of recommendation|reference for|to certify|\
    certifies that|verifies that|to verify that|confirms that|to confirm that|i have known";

pub struct Letter {
    /// The visitor's own blocks of name and address.
    pub cards: Vec<Range<usize>>,
}

/// Marks the lines that are not the visitor's. `None` if the document is no letter.
pub fn find(lines: &mut Vec<Line>, facts: &Facts) -> Option<Letter> {
    split_closing(lines);
    let greeting = lines.iter().take(30).position(is_greeting);
    // After a greeting, any short line with a comma will do, if a name follows.
    let is_before_name = |at: &usize| {
        lines.get(*at).is_some_and(|line| line.text.ends_with(',') && line.word_count() < 9)
            && lines.get(at + 1).is_some_and(|next| names::person(&next.text, false).is_some())
    };
    let closing = lines
        .iter()
        .rposition(|line| is_closing(&line.text))
        .or_else(|| (greeting? + 1..lines.len()).rfind(is_before_name))
        .filter(|at| at + 1 < lines.len());
    let sender = lines.iter().take(8).position(|line| line.text.starts_with("From:") && line.text.contains('@'));
    let is_mail = sender.is_some() && lines.iter().take(10).any(|line| line.text.starts_with("Subject:"));
    if greeting.is_none() && closing.is_none() && !is_mail {
        return None;
    }
    let body = greeting.unwrap_or(0);
    let signature = signature(lines, body, closing, facts);
    let author = signature.as_ref().and_then(|card| name_in(lines.get(card.start)?, true));
    let end = signature.as_ref().map_or(lines.len(), |card| card.start);
    let text: Vec<&str> = lines.iter().take(end).skip(body).map(|line| line.folded.as_str()).collect();
    let text = text.join(" ");
    let addressee = addressee(lines, body, facts);
    // A firm's letterhead, and then a person's address with no job title or firm in it.
    let is_to_home = lines.first().is_some_and(|top| names::is_organisation(&top.text))
        && addressee.as_ref().is_some_and(|block| block.start > 1 && street_at(lines, block.start + 1));
    let greeted = greeting.and_then(|at| lines.get(at)).map(|line| fold(&line.text)).unwrap_or_default();
    // "Dear Mr Okonkwo", and below it "Passenger: Chidi Okonkwo".
    let is_greeted = |line: &Line| {
        line.text.split_once(": ").is_some_and(|(label, value)| {
            let meaning = facts.meaning(label);
            meaning.subject.role() == Some(Role::FullName)
                && meaning.whose.is_visitor()
                && names::person(value, false).is_some_and(|name| names::is_borne_out(&name, &greeted))
        })
    };
    let named = lines.iter().position(is_greeted);
    let signed = || signature.iter().flat_map(|card| lines.get(card.clone()).unwrap_or_default());
    let is_impersonal = !has_any(&text, "i|my|im|id|ive");
    let is_from_desk = signed().any(|line| {
        line.text.split([' ', ':']).filter_map(|word| word.split_once('@')).any(|(user, _)| is_in(user, DESKS))
    });
    let is_circular = is_impersonal && has_any(&text, "your") && (is_from_desk || has_any(&text, "thank you for"));
    let is_received = (is_to_home || named.is_some() || is_circular || has_any(&text, TO_THE_VISITOR))
        && !has_any(
            &text,
            "my application|my account|my order|my booking|my cv|my resume|my policy|my claim|my name|my new",
        );
    // Someone who signs with a job title, and writes of "him" or "her" with hardly a word of themselves.
    let is_testimony = has_any(&text, "he|she|his|her")
        && !has_any(&text, "my|i am|im|i would|id")
        && signed().any(|line| names::is_job(&line.text));
    let is_referral = lines.iter().filter_map(|line| line.text.strip_prefix("Re: ")).any(|subject| {
        let is_titled = subject.split(' ').next().is_some_and(|first| is_in(&fold(first), HONORIFICS));
        is_titled && author.as_ref().is_some_and(|author| !names::is_borne_out(author, subject))
    });
    let is_about_another =
        (is_testimony || is_referral || has_any(&text, OF_THE_VISITOR)) && !has_any(&text, "that i|that my");
    let cards: Vec<Range<usize>> = match () {
        () if is_about_another && !is_received => Vec::new(),
        () if is_received => addressee.into_iter().collect(),
        () => signature.into_iter().chain(letterhead(lines, body, author.as_deref(), facts)).collect(),
    };
    let is_own_writing = !is_received && !is_about_another;
    for (at, line) in lines.iter_mut().enumerate() {
        let is_from = Some(at) == sender;
        if cards.iter().any(|card| card.contains(&at)) {
            (line.zone, line.whose, line.is_heading) = (Zone::Unknown, Whose::Visitor, false);
        } else if is_from && is_own_writing {
            line.cells = vec![line.text.replacen("From:", "Full name:", 1)];
        } else if is_received && Some(at) == named {
            line.whose = Whose::Visitor;
        } else if at < body || !is_own_writing || closing.is_some_and(|closing| at > closing && !line.says("ps|p s")) {
            line.whose = Whose::Stranger;
        }
    }
    Some(Letter { cards })
}

pub fn is_greeting(line: &Line) -> bool {
    let text = &line.folded;
    let opens =
        |greeting: &str| text == greeting || text.strip_prefix(greeting).is_some_and(|rest| rest.starts_with(' '));
    "dear|hi|hello|hey|good morning|good afternoon|to whom it may concern|to the|greetings".split('|').any(opens)
        && line.word_count() <= 8
        && (!opens("to the") || line.text.ends_with([',', ':']))
}

/// Gives the name in "Kind regards, Sam Hill" a line of its own.
fn split_closing(lines: &mut Vec<Line>) {
    let signed = lines.iter().enumerate().rev().take(card::LONGEST_CARD).find_map(|(at, line)| {
        let (closing, name) = line.text.split_once(", ")?;
        (is_closing(closing) && names::person(name, false).is_some()).then(|| (at, closing.to_owned(), name.to_owned()))
    });
    if let Some((at, closing, name)) = signed
        && let Some(line) = lines.get_mut(at)
    {
        *line = Line::new(line.number, vec![name]);
        lines.insert(at, Line::new(0, vec![closing]));
    }
}

fn is_closing(line: &str) -> bool {
    let text = if line.len() < 60 { fold(line) } else { String::new() };
    has_any(&text, CLOSINGS) && text.split(' ').all(|word| is_in(word, CLOSINGS) || is_in(word, CLOSING_TRIMMINGS))
}

fn signature(lines: &[Line], body: usize, closing: Option<usize>, facts: &Facts) -> Option<Range<usize>> {
    let name_at = |at: usize, is_alone_enough| name_in(lines.get(at)?, is_alone_enough);
    let start = match closing {
        // "Sam", and then the whole name with the details.
        Some(closing) => {
            let first = name_at(closing + 1, true);
            let is_fuller = |at: &usize| {
                name_at(*at, false).is_some_and(|name| {
                    first.as_ref().is_none_or(|first| {
                        names::is_same_person(first, &name) || (!first.contains(' ') && first.get(..1) == name.get(..1))
                    })
                })
            };
            (closing + 1..closing + 4)
                .rfind(|at| is_fuller(at) && (first.is_some() || *at == closing + 2))
                .or(first.map(|_| closing + 1))?
        }
        None => {
            let is_before_details = |at: &usize| {
                lines.iter().skip(*at).take(5).any(|line| card::has_contact(line, facts) || names::is_job(&line.text))
            };
            let mut candidates = (lines.len().saturating_sub(card::LONGEST_CARD).max(body + 2)..lines.len())
                .filter(|at| name_at(*at, false).is_some() && is_before_details(at));
            // Of two that could be names, the one before a job title is.
            candidates
                .clone()
                .find(|at| lines.get(at + 1).is_some_and(|next| names::is_job(&next.text)))
                .or_else(|| candidates.next())?
        }
    };
    let is_new_part = |line: &Line| {
        line.cells.iter().any(|cell| cell.split(' ').count() > 14)
            || line.says("ps|p s|enc|encl|enclosure|enclosures|cc|sent from|this email|this message|registered in")
    };
    let most = lines.len().min(start + card::LONGEST_CARD);
    Some(start..(start + 1..most).find(|at| lines.get(*at).is_some_and(is_new_part)).unwrap_or(most))
}

/// The sender's block starts with their name, or tops the page and starts with an address.
fn letterhead(lines: &[Line], body: usize, author: Option<&str>, facts: &Facts) -> Option<Range<usize>> {
    let is_author = |line: &Line| {
        name_in(line, false).zip(author).is_some_and(|(name, author)| names::is_same_person(&name, author))
    };
    let above = lines.get(..body)?;
    let named = above.iter().position(is_author);
    let start = named.or_else(|| address_length(above, 0).map(|_| 0))?;
    Some(start..block_end(above, start + usize::from(named.is_some()), facts))
}

/// The block that bears the name in the greeting.
fn addressee(lines: &[Line], body: usize, facts: &Facts) -> Option<Range<usize>> {
    let greeted = fold(&lines.get(body)?.text);
    let above = lines.get(..body)?;
    let start =
        above.iter().position(|line| name_in(line, false).is_some_and(|name| names::is_borne_out(&name, &greeted)))?;
    Some(start..block_end(above, start + 1, facts))
}

pub fn street_at(lines: &[Line], at: usize) -> bool {
    lines
        .get(at)
        .and_then(|line| Address::read(&address::pieces(&line.text, 0), false))
        .is_some_and(|address| address.has(Role::Street))
}

/// How many lines the street address at `start` takes.
fn address_length(lines: &[Line], start: usize) -> Option<usize> {
    let rest = lines.get(start..)?;
    let cells = rest.iter().take(6).enumerate().flat_map(|(at, line)| line.cells.iter().map(move |cell| (cell, at)));
    let pieces: Vec<_> = cells.flat_map(|(cell, at)| address::pieces(cell, at)).collect();
    let address = Address::read(&pieces, false)?;
    let last = pieces.get(address.length.checked_sub(1)?)?.1;
    (address.has(Role::Street) || last == 0).then_some(last + 1)
}

/// One address, and contact details before and after it. The addressee's block may follow with no gap.
fn block_end(lines: &[Line], start: usize, facts: &Facts) -> usize {
    let (mut end, mut has_address) = (start, false);
    while let Some(line) = lines.get(end) {
        let is_title = end == start && start > 0 && !line.follows_gap && names::is_job(&line.text);
        let length = address_length(lines, end).filter(|_| !has_address);
        has_address |= length.is_some();
        let is_own_pair = pairs::is_pair(line) && !line.says("to|attn|attention|re|subject|date|cc|ref");
        match length {
            Some(length) => end += length,
            None if is_title || is_own_pair || (card::has_contact(line, facts) && !pairs::is_pair(line)) => end += 1,
            None => break,
        }
    }
    end
}
