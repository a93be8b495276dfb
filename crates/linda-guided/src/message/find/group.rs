//! The size of a group that is given as a list of people: "2 adults and 3 kids", "my wife and I", "just me".

use std::ops::Range;

use linda_text::{Pause, term};

use super::count::{Count, takes_numbers};
use crate::message::analysis::Message;
use crate::message::claim::{Claim, Proposal, SURE};
use crate::terms;
use crate::words::{self, Topic, Word};

const MOST_MEMBERS: usize = 8;
/// In tokens: how far into a message a list may start.
const REACH: usize = 200;

/// One item of the list.
struct Member {
    tokens: Range<usize>,
    /// `None` for "my friends".
    size: Option<u32>,
    is_visitor: bool,
    is_child: bool,
}

pub fn claims(message: &Message, counts: &[Count]) -> Option<Claim> {
    let members = (0..message.text.len().min(REACH)).find_map(|start| list_at(message, counts, start))?;
    let tokens = members.first()?.tokens.start..members.last()?.tokens.end;
    let sizes = sizes(message, &members);
    let is_counted = members.iter().all(|member| count_at(counts, member.tokens.start).is_some());
    // Each number of "2 adults and 3 kids" has a field of its own.
    if is_counted && sizes.len() != 1 {
        return None;
    }
    let has_total = counts.iter().any(|count| !tokens.contains(&count.tokens.start) && is_total(message, count));
    let known =
        sizes.iter().filter(|(_, size)| *size != Some(0)).map(|(index, size)| Some((*index, (*size)?.to_string())));
    match (known.collect::<Option<Vec<_>>>(), sizes.first()) {
        (Some(parts), Some((index, _))) if !has_total => Some(
            Claim::new(tokens, *index, Proposal::Parts(parts), 3 * SURE).in_conversation(message, true).preferred(SURE),
        ),
        _ if (is_counted && !has_total) || sizes.len() == 2 => None,
        // A part of the group must not pass for all of it.
        _ => Some(Claim::set_aside(tokens, Proposal::Nothing, 5 * SURE)),
    }
}

fn count_at(counts: &[Count], at: usize) -> Option<&Count> {
    counts.iter().find(|count| count.tokens.start == at)
}

/// "4 people", "a table for 4".
fn is_total(message: &Message, count: &Count) -> bool {
    [Topic::PEOPLE, Topic::SEAT].iter().any(|topic| words::has(&count.nouns, *topic))
        || words::has(&count.cues, Topic::PEOPLE)
        || (message.text.follows(count.tokens.start, term::LASTING) && count.nouns.is_empty())
}

/// The form's fields for adults and children, or else its one for everybody, each with its share of the members.
fn sizes(message: &Message, members: &[Member]) -> Vec<(usize, Option<u32>)> {
    let size = |test: fn(&Member) -> bool| {
        members.iter().filter(|member| test(member)).try_fold(0_u32, |sum, member| sum.checked_add(member.size?))
    };
    let about = |topic| Some(message.candidates().find(|(_, slot)| takes_numbers(slot) && slot.is_about(topic))?.0);
    if let Some((adults, children)) = about(Topic::ADULT).zip(about(Topic::CHILD)) {
        return vec![(adults, size(|member| !member.is_child)), (children, size(|member| member.is_child))];
    }
    let everybody = [Topic::PEOPLE, Topic::SEAT, Topic::ADULT].into_iter().find_map(about);
    everybody.map(|index| (index, size(|_| true))).into_iter().collect()
}

/// Two or more members, or the visitor in "just me".
fn list_at(message: &Message, counts: &[Count], start: usize) -> Option<Vec<Member>> {
    let text = &message.text;
    let first = member_at(message, counts, start, false)?;
    let is_alone = text.is(start, terms::ALONE)
        || (first.is_visitor && text.follows(start, terms::ONLY) && !text.is(start, terms::SPEAKER));
    let mut members: Vec<Member> =
        std::iter::successors(Some(first), |last| member_after(message, counts, last)).take(MOST_MEMBERS).collect();
    // In "a table for 2 adults and I need a chair", the "I" is no member.
    let starts_with_count = count_at(counts, start).is_some_and(|count| count.nouns.iter().any(Word::has_topic));
    let is_subject = |tokens: &Range<usize>| {
        text.is(tokens.start, terms::SPEAKER) && text.runs_on(tokens.end) && !text.is(tokens.end, term::AT)
    };
    members.pop_if(|last| starts_with_count && last.is_visitor && is_subject(&last.tokens));
    Some(members).filter(|members| members.len() > 1 || is_alone)
}

fn member_after(message: &Message, counts: &[Count], last: &Member) -> Option<Member> {
    let (text, end) = (&message.text, last.tokens.end);
    if let Some(joint) = text.find(end, terms::TOGETHER).filter(|_| text.pause(end) <= Pause::Comma) {
        return member_at(message, counts, joint.end, true);
    }
    // "Me, my wife", "2 adults 3 kids".
    let is_listed =
        text.pause(end) == Pause::Comma || (text.runs_on(end) && message.span_at(end).is_some() && !last.is_visitor);
    member_at(message, counts, end, false).filter(|next| is_listed && !next.is_visitor)
}

/// With `is_joined` it follows "and", and may share the possessive before it: "my mum and dad".
fn member_at(message: &Message, counts: &[Count], start: usize, is_joined: bool) -> Option<Member> {
    let text = &message.text;
    let coming = text.find(start, terms::COMING).filter(|coming| text.find_next(coming.end, terms::TOGETHER).is_some());
    // Without its accent, Spanish "mí" is also "my".
    let is_possessive = text.is(start, terms::POSSESSIVE) && text.find_next(start + 1, terms::COMPANION).is_some();
    if let Some(own) = coming.or(text.find(start, terms::SELF)).filter(|_| !is_possessive) {
        return Some(Member { tokens: start..own.end, size: Some(1), is_visitor: true, is_child: false });
    }
    let at = text.skip(text.skip(start, terms::POSSESSIVE), terms::THIRD_PERSON);
    let counted = count_at(counts, at);
    let first = counted.map_or_else(|| text.skip(at, terms::ARTICLE), |count| count.tokens.end);
    // "2 of my friends", "my little sister".
    let is_within_reach = |at: &usize| *at == first || text.is_small(at - 1) || (*at == first + 1 && first > start);
    let noun = (first..first + 3).take_while(is_within_reach).find_map(|at| text.find(at, terms::COMPANION));
    let noun = noun.filter(|noun| noun.start > start || is_joined)?;
    let implied = Some(noun.value().unsigned_abs()).filter(|size| *size > 0);
    Some(Member {
        tokens: start..noun.end,
        size: counted.map_or(implied, |count| count.number.whole()),
        is_visitor: false,
        is_child: words::has(&words::of_message(text, noun.start..noun.end), Topic::CHILD),
    })
}
