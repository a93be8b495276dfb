//! Postal addresses: their parts, and whether those follow their country's rules. That an address exists is not known
//! here.

pub mod fields;
mod rules;
mod split;

use serde::Serialize;

pub use rules::{Problem, check, postcode};
pub use split::split;

/// A part that is not known is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Address {
    pub line1: String,
    pub line2: String,
    pub city: String,
    pub region: String,
    pub postcode: String,
    /// ISO 3166-1 alpha-2.
    pub country: String,
}
