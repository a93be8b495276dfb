//! Postal addresses. [`find`] says how much of a text is one, and [`parse`] takes it apart.
//!
//! An address is in its country's language and not in the text's, so these words are no part of a language.

mod country;
mod find;
mod parts;
mod pattern;
mod split;

use serde::Serialize;

pub use country::{Country, Region};
pub use find::{Piece, find, pieces};
pub use parts::{
    is_city, is_house_number, is_region, is_street, is_unit, postcode_end, shape_postcode, split_house_number,
    street_start,
};
pub use split::{parse, split};

/// A part that is not known is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Address {
    /// The street and house number.
    pub line1: String,
    /// A flat, a building or a district, set apart by commas.
    pub line2: String,
    pub city: String,
    pub region: String,
    pub postcode: String,
    pub country: String,
}
