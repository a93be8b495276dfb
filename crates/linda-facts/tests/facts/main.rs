#![allow(clippy::unwrap_used, clippy::indexing_slicing, clippy::string_slice)]

mod cvs;
mod details;
mod names;
mod robustness;
