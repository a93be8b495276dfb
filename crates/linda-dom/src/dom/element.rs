//! One element: what it is, where it is, and how it is styled.

use js_sys::{Array, JsString, Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{Document, DomRect, Node, Window};

use super::{Dynamic, interned, window};

// `final` makes each call go through the prototype, past a form's controls.
#[wasm_bindgen]
extern "C" {
    #[derive(Clone, PartialEq)]
    #[wasm_bindgen(extends = Node, extends = web_sys::EventTarget)]
    pub type Element;

    #[wasm_bindgen(method, final, catch, js_name = matches)]
    fn native_matches(this: &Element, selector: &JsString) -> Result<bool, JsValue>;
    #[wasm_bindgen(method, final, catch, js_name = closest)]
    fn native_closest(this: &Element, selector: &JsString) -> Result<Option<Element>, JsValue>;
    #[wasm_bindgen(method, final, js_name = getAttribute)]
    fn native_attribute(this: &Element, name: &JsString) -> Option<String>;
    #[wasm_bindgen(method, final, js_name = getBoundingClientRect)]
    fn native_rect(this: &Element) -> DomRect;
    #[wasm_bindgen(method, final, getter, js_name = localName)]
    pub fn tag(this: &Element) -> String;
    #[wasm_bindgen(method, final, getter, js_name = nextElementSibling)]
    pub fn next_sibling(this: &Element) -> Option<Element>;
    #[wasm_bindgen(method, final, getter, js_name = previousElementSibling)]
    pub fn previous_sibling(this: &Element) -> Option<Element>;
    #[wasm_bindgen(method, final, getter, js_name = isConnected)]
    pub fn is_connected(this: &Element) -> bool;
    #[wasm_bindgen(method, final, getter, js_name = ownerDocument)]
    pub fn document(this: &Element) -> Document;

    /// An element's computed style.
    pub type Style;

    #[wasm_bindgen(js_name = getComputedStyle)]
    fn computed_style(element: &Element) -> Style;
    #[wasm_bindgen(method, js_name = getPropertyValue)]
    fn property(this: &Style, name: &JsString) -> String;
}

/// The number that a computed value starts with, such as 12 for `12px`.
pub fn leading_number(value: &str) -> Option<f64> {
    value.trim().trim_end_matches(|letter: char| !letter.is_ascii_digit()).parse().ok()
}

impl Style {
    pub fn of(&self, property: &'static str) -> String {
        self.property(interned(property))
    }

    pub fn number(&self, property: &'static str) -> Option<f64> {
        leading_number(&self.of(property))
    }

    pub fn is_floating(&self) -> bool {
        matches!(self.of("position").as_str(), "absolute" | "fixed")
    }
}

/// A box in the viewport, in CSS pixels.
#[derive(Clone, Copy)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn right(self) -> f64 {
        self.left + self.width
    }

    pub fn bottom(self) -> f64 {
        self.top + self.height
    }

    /// Whether they share more than an edge.
    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right()
            && self.right() > other.left + 2.0
            && self.top < other.bottom()
            && self.bottom() > other.top + 2.0
    }
}

impl Element {
    pub fn from_value(value: JsValue) -> Option<Self> {
        // A form's control that is named `nodeType` makes it an object.
        let kind = value.prop("nodeType");
        (kind.as_f64() == Some(Node::ELEMENT_NODE.into()) || kind.is_object()).then(|| value.unchecked_into())
    }

    pub fn from_list(list: &JsValue) -> Vec<Self> {
        if list.is_object() { Array::from(list).iter().filter_map(Self::from_value).collect() } else { Vec::new() }
    }

    pub fn is(&self, selector: &'static str) -> bool {
        self.matches(interned(selector))
    }

    /// [`is`](Self::is) for a selector that is not a constant.
    pub fn matches(&self, selector: &JsString) -> bool {
        self.native_matches(selector).unwrap_or(false)
    }

    /// The nearest match among itself and its ancestors, also outside its shadow root or frame.
    pub fn closest(&self, selector: &'static str) -> Option<Self> {
        self.closest_to(interned(selector))
    }

    /// [`closest`](Self::closest) for a selector that is not a constant.
    pub fn closest_to(&self, selector: &JsString) -> Option<Self> {
        self.native_closest(selector).ok().flatten().or_else(|| self.host()?.closest_to(selector))
    }

    pub fn is_within(&self, selector: &'static str) -> bool {
        self.closest(selector).is_some()
    }

    /// Empty where it is absent.
    pub fn attr(&self, name: &'static str) -> String {
        self.native_attribute(interned(name)).unwrap_or_default()
    }

    /// The first of these attributes that is not empty.
    pub fn first_attr(&self, names: &[&'static str]) -> String {
        names.iter().map(|name| self.attr(name)).find(|value| !value.is_empty()).unwrap_or_default()
    }

    /// These attributes as one text, to look for words in.
    pub fn attrs(&self, names: &[&'static str]) -> String {
        names.iter().map(|name| self.attr(name)).collect::<Vec<_>>().join(" ")
    }

    /// The words of its classes, such as `date picker` for `datePicker` or `date-picker`.
    pub fn class_words(&self) -> String {
        linda_text::fold::words(&self.attr("class"))
    }

    /// The words of its classes, and of its tag if it is a custom element.
    pub fn name_words(&self) -> String {
        let tag = self.tag().split_once('-').map(|(_, name)| name.replace('-', " ")).unwrap_or_default();
        // These are utility classes for `user-select`.
        let unnamed = |words: String, how: &str| words.replace(&format!("select {how}"), "");
        ["none", "text", "all", "auto"].into_iter().fold(format!("{} {tag}", self.class_words()), unnamed)
    }

    /// Whether its classes hold any phrase of a `|`-separated list.
    pub fn has_class_word(&self, phrases: &str) -> bool {
        linda_text::fold::has_any(&self.class_words(), phrases)
    }

    pub fn value(&self) -> String {
        self.get_text("value")
    }

    pub fn labels(&self) -> Vec<Self> {
        self.get_elements("labels")
    }

    pub fn rect(&self) -> Rect {
        let rect = self.native_rect();
        Rect { left: rect.x(), top: rect.y(), width: rect.width(), height: rect.height() }
    }

    pub fn style(&self) -> Style {
        computed_style(self)
    }

    pub fn window(&self) -> Window {
        self.document().default_view().unwrap_or_else(window)
    }

    pub fn is_disabled(&self) -> bool {
        self.is(":disabled,[disabled]:not(fieldset),[aria-disabled=true]")
    }

    /// Whether the owner has told Linda to leave it alone, or it is Linda's own.
    pub fn is_ignored(&self) -> bool {
        self.is_within("[data-linda-ignore],linda-chat")
    }

    pub fn is_form_associated(&self) -> bool {
        self.prop("constructor").prop("formAssociated").is_truthy()
    }

    /// Sets a property through its prototype. React watches the element's own property, and would miss the change.
    pub fn set_native(&self, property: &'static str, value: &JsValue) {
        let _ = Reflect::set_with_receiver(&Object::get_prototype_of(self), interned(property), value, self);
    }
}
