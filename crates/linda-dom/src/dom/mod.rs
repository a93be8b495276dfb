//! The DOM as the visitor sees it: through shadow roots, slots and same-origin frames.
//!
//! Three rules keep this safe on any page:
//! - Nodes are told apart by `nodeType`, since `instanceof` is false across frames.
//! - A form's controls shadow its properties, so the DOM's own members are reached through their prototypes.
//! - Whatever a page can redefine is called so that it may throw. An exception would skip Rust's destructors.

mod deep_query;
mod element;
mod listener;
mod memo;
mod object;
mod observer;
mod store;
mod tree;

pub use deep_query::{DeepQuery, all_deep};
pub use element::{Element, leading_number};
pub use listener::Listener;
pub use memo::{Memo, in_one_pass, in_passes};
pub use object::{Dynamic, interned, object, to_text};
pub use observer::Observer;
pub use store::{ElementSet, ValueStore, field_value, to_js};
pub use tree::{Child, Side, all, by_selector, focused, root_of, walk};

/// The native controls that a person can see.
pub const CONTROLS: &str = "input:not([type=hidden]),select,textarea";

/// The controls that a person has changed.
pub const TOUCHED: &str = ":user-valid,:user-invalid";

pub fn window() -> web_sys::Window {
    wasm_bindgen::JsCast::unchecked_into(js_sys::global())
}

pub fn document() -> web_sys::Document {
    thread_local! {
        static DOCUMENT: web_sys::Document = wasm_bindgen::JsCast::unchecked_into(window().prop("document"));
    }
    DOCUMENT.with(Clone::clone)
}
