//! Conversations with guided mode, in the real engine's loop and on a fake page.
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
mod terms;
mod trial;
mod understanding;
