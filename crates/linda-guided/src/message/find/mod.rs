//! The claims that a message gives rise to. Each module knows one kind of value.

mod address;
mod answer;
mod choice;
mod code;
mod contact;
mod count;
mod group;
mod moment;
mod name;
mod noun;
mod payee;
mod place;
mod range;
mod rank;
mod schedule;
mod switch;
mod work;

pub use self::moment::takes_past;
pub use self::place::takes_places;
use super::analysis::Message;
use super::claim::Claim;

pub fn claims(message: &Message) -> Vec<Claim> {
    let finders: [fn(&Message) -> Vec<Claim>; 14] = [
        contact::claims,
        code::claims,
        moment::claims,
        count::claims,
        range::claims,
        rank::claims,
        choice::claims,
        switch::claims,
        name::claims,
        work::claims,
        address::claims,
        place::claims,
        payee::claims,
        answer::claims,
    ];
    let scheduled = schedule::claims(message);
    let is_unscheduled = |claim: &Claim| scheduled.iter().all(|other| other.slot != claim.slot);
    let mut claims: Vec<Claim> = finders.iter().flat_map(|find| find(message)).filter(is_unscheduled).collect();
    claims.extend(scheduled);
    claims
}
