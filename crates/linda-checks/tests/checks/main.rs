// The helpers are test code too, where a panic is a failed test.
#![allow(clippy::indexing_slicing, clippy::string_slice, clippy::unwrap_used)]

mod addresses;
mod calendars;
mod consents;
mod documents;
mod payments;
mod resumes;
mod robustness;
mod support;
mod wizards;
