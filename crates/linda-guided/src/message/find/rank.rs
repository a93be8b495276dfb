//! Ordinals, for a field that asks for a place in a series: "3rd floor".

use linda_text::{Text, term};

use crate::message::analysis::Message;
use crate::message::claim::{Claim, Proposal, SURE, support};
use crate::role::Role;
use crate::words::{self, Topic};

/// In tokens: how far into a message one is looked for.
const REACH: usize = 200;

pub fn claims(message: &Message) -> Vec<Claim> {
    let (text, mut claims) = (&message.text, Vec::new());
    for (index, slot) in message.with_role(Role::Number).filter(|(_, slot)| slot.is_about(Topic::RANK)) {
        for at in 0..text.len().min(REACH) {
            let Some((rank, end)) = ordinal_at(text, at) else { continue };
            let by_noun = support(&words::of_message(text, end..end + 1), slot);
            let claim = Claim::new(at..end, index, Proposal::Text(rank), by_noun).preferred(SURE);
            let may_answer = by_noun > 0 || (at == 0 && end == text.len());
            claims.extend((!message.is_rejected(&claim.tokens)).then(|| claim.in_conversation(message, may_answer)));
        }
    }
    claims
}

/// Its number, and where it ends.
fn ordinal_at(text: &Text, at: usize) -> Option<(String, usize)> {
    match text.is_digits(at) {
        true => text.find_next(at + 1, term::ORDINAL_SUFFIX).map(|suffix| (text.key(at).to_owned(), suffix.end)),
        false => text
            .find(at, term::ORDINAL)
            .filter(|_| !text.follows(at, term::NUMBER))
            .map(|word| (word.label().to_owned(), word.end)),
    }
}
