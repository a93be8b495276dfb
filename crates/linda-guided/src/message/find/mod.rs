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
mod place;
mod range;
mod rank;
mod switch;
mod work;

pub use self::moment::takes_past;
pub use self::place::takes_places;
use super::analysis::Message;
use super::claim::Claim;

pub fn claims(message: &Message) -> Vec<Claim> {
    let finders: [fn(&Message) -> Vec<Claim>; 13] = [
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
        answer::claims,
    ];
    finders.iter().flat_map(|find| find(message)).collect()
}
