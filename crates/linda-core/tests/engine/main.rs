//! The whole engine against fake ports: no browser, no socket and no real time.

#![cfg(test)]

mod fakes;
mod options;
mod router;
mod script;
mod simulation;
mod turns;
