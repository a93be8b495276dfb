//! Conversations with guided mode, on a fake page that applies writes through the real plans and policy.
#![cfg(test)]

mod conversation;
mod documents;
mod files;
mod finishing;
mod forms;
mod languages;
mod page;
mod phrasings;
mod robustness;
mod trial;
