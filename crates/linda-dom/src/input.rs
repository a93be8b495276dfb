//! Acting as a person does: the events that a pointer and a keyboard would send.

use js_sys::{Array, Function, Object, Reflect};
use wasm_bindgen::prelude::*;

use crate::dom::{Dynamic, Element, focused, interned, object};
use crate::text::first_holder;
use crate::wait::microtasks;

const KEY_CODES: [(&str, u32); 13] = [
    ("Backspace", 8),
    ("Tab", 9),
    ("Enter", 13),
    ("Escape", 27),
    ("PageUp", 33),
    ("PageDown", 34),
    ("End", 35),
    ("Home", 36),
    ("ArrowLeft", 37),
    ("ArrowUp", 38),
    ("ArrowRight", 39),
    ("ArrowDown", 40),
    ("Delete", 46),
];

/// Sends an event made in the element's own window. Gives whether nobody cancelled it.
pub fn dispatch(element: &Element, class: &'static str, name: &'static str, init: &[(&'static str, JsValue)]) -> bool {
    let window = element.window();
    let bubbles = !matches!(name, "focus" | "blur" | "scroll") && !name.ends_with("enter") && !name.ends_with("leave");
    let common = [
        ("bubbles", bubbles.into()),
        ("cancelable", true.into()),
        ("composed", true.into()),
        ("view", (&window).into()),
    ];
    let arguments = Array::of2(interned(name), &object(&[&common, init].concat()));
    let Ok(event) = Reflect::construct(window.prop(class).unchecked_ref::<Function>(), &arguments) else { return true };
    // Not every browser takes these from the constructor.
    for (key, value) in
        init.iter().filter(|(key, _)| matches!(*key, "keyCode" | "which" | "charCode" | "clipboardData"))
    {
        let descriptor = object(&[("value", value.clone())]);
        let _ = Reflect::define_property(event.unchecked_ref::<Object>(), interned(key), descriptor.unchecked_ref());
    }
    element.dispatch_event(event.unchecked_ref()).unwrap_or(true)
}

pub fn dispatch_plain(element: &Element, name: &'static str) {
    dispatch(element, "Event", name, &[]);
}

pub fn dispatch_change(element: &Element) {
    dispatch_plain(element, "input");
    dispatch_plain(element, "change");
}

/// An event such as `beforeinput` or `input`, for inserting `text`, or for deleting where it is empty.
pub fn dispatch_edit(element: &Element, name: &'static str, text: &str) -> bool {
    let insert = [("inputType", "insertText".into()), ("data", text.into())];
    let delete = [("inputType", "deleteContentBackward".into())];
    dispatch(element, "InputEvent", name, if text.is_empty() { &delete } else { &insert })
}

pub fn has_focus(element: &Element) -> bool {
    focused().as_ref() == Some(element)
}

/// A window without the focus sends no focus events, so then they are sent by hand.
fn hears_focus(element: &Element) -> bool {
    has_focus(element) && element.document().has_focus().unwrap_or(false)
}

/// The events of taking the focus, without taking it.
pub fn dispatch_focus(element: &Element) {
    dispatch(element, "FocusEvent", "focus", &[]);
    dispatch(element, "FocusEvent", "focusin", &[]);
}

/// Moves the focus, and not the page.
pub fn move_focus(element: &Element) {
    element.call("focus", &[object(&[("preventScroll", true.into())])]);
}

pub fn focus(element: &Element) {
    if !has_focus(element) {
        move_focus(element);
        if !hears_focus(element) {
            dispatch_focus(element);
        }
    }
}

pub fn blur(element: &Element) {
    let is_heard = hears_focus(element);
    element.call("blur", &[]);
    if !is_heard {
        dispatch(element, "FocusEvent", "blur", &[]);
        dispatch(element, "FocusEvent", "focusout", &[]);
    }
}

/// A point in the viewport.
#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn centre_of(element: &Element) -> Self {
        let rect = element.rect();
        Self { x: rect.left + rect.width / 2.0, y: rect.top + rect.height / 2.0 }
    }
}

fn dispatch_pointer(element: &Element, name: &'static str, at: Point) -> bool {
    dispatch_buttons(element, name, at, name.ends_with("down"))
}

fn dispatch_buttons(element: &Element, name: &'static str, at: Point, is_down: bool) -> bool {
    let init = [
        ("clientX", at.x.into()),
        ("clientY", at.y.into()),
        ("pointerType", "mouse".into()),
        ("pointerId", 1.into()),
        ("isPrimary", true.into()),
        ("pressure", if is_down { 0.5 } else { 0.0 }.into()),
        ("button", 0.into()),
        ("buttons", u8::from(is_down).into()),
        ("detail", 1.into()),
    ];
    dispatch(element, if name.starts_with("mouse") { "MouseEvent" } else { "PointerEvent" }, name, &init)
}

/// Where a real press on the element lands: on its text, unless that lets the pointer through. A handler may sit on any
/// layer around it.
pub fn press_target(element: &Element) -> Element {
    let holder = first_holder(element).unwrap_or_else(|| element.clone());
    let own = holder.layers().take_while(|layer| element.holds(layer));
    // No layer takes the pointer while a pop-up is still opening.
    own.chain(element.shadow_host()).find(|layer| layer.style().of("pointer-events") != "none").unwrap_or(holder)
}

pub async fn press(element: &Element) {
    press_at(element, Point::centre_of(element)).await;
}

/// A cancelled `pointerdown` holds back the mouse events, as in a real press.
pub async fn press_at(element: &Element, at: Point) {
    let wants_mouse = dispatch_pointer(element, "pointerdown", at);
    if wants_mouse && dispatch_pointer(element, "mousedown", at) && element.is("input,button,a[href],[tabindex]") {
        focus(element);
    }
    microtasks().await;
    dispatch_pointer(element, "pointerup", at);
    if wants_mouse {
        dispatch_pointer(element, "mouseup", at);
    }
    dispatch_pointer(element, "click", at);
    microtasks().await;
}

/// Brings the pointer over the element.
pub async fn hover(element: &Element, at: Point) {
    for name in ["pointerover", "mouseover"] {
        dispatch_pointer(element, name, at);
    }
    // These do not bubble, and a real pointer enters each layer.
    for layer in element.layers().take(3) {
        dispatch_pointer(&layer, "pointerenter", at);
        dispatch_pointer(&layer, "mouseenter", at);
    }
    for name in ["pointermove", "mousemove"] {
        dispatch_pointer(element, name, at);
    }
    microtasks().await;
}

/// Takes the pointer from the element, and out of the widget that it is in.
pub fn leave(element: &Element, widget: &Element) {
    let away = Point { x: 0.0, y: 0.0 };
    for name in ["pointerout", "mouseout"] {
        dispatch_pointer(element, name, away);
    }
    for layer in element.layers().take_while(|layer| widget.holds(layer)) {
        dispatch_pointer(&layer, "pointerleave", away);
        dispatch_pointer(&layer, "mouseleave", away);
    }
}

pub async fn drag(element: &Element, from: Point, to: Point) {
    for (names, at) in
        [(["pointerdown", "mousedown"], from), (["pointermove", "mousemove"], to), (["pointerup", "mouseup"], to)]
    {
        for name in names {
            dispatch_buttons(element, name, at, !name.ends_with("up"));
        }
        crate::wait::next_frame().await;
    }
}

pub fn dispatch_key(element: &Element, name: &'static str, key: &str) -> bool {
    let letter = key.chars().next().filter(|letter| letter.len_utf8() == key.len());
    let named = KEY_CODES.iter().find(|(known, _)| *known == key).map_or(0, |(_, code)| *code);
    let char_code = if name == "keypress" { letter.map_or(named, u32::from) } else { 0 };
    let (key_code, code) = match letter {
        Some(digit @ '0'..='9') => (u32::from(digit), format!("Digit{digit}")),
        Some(letter) if letter.is_ascii_alphabetic() || letter == ' ' => {
            (u32::from(letter.to_ascii_uppercase()), format!("Key{}", letter.to_ascii_uppercase()))
        }
        Some(letter) => (0, format!("Key{letter}")),
        None => (named, key.to_owned()),
    };
    let key_code = JsValue::from(if char_code > 0 { char_code } else { key_code });
    let init = [
        ("key", key.into()),
        ("code", code.into()),
        ("keyCode", key_code.clone()),
        ("which", key_code),
        ("charCode", char_code.into()),
    ];
    dispatch(element, "KeyboardEvent", name, &init)
}

pub async fn press_key(element: &Element, key: &str) {
    dispatch_key(element, "keydown", key);
    dispatch_key(element, "keyup", key);
    microtasks().await;
}

/// One typed character. `insert` puts it in, unless the page cancels the key and does that itself.
pub async fn type_char(element: &Element, letter: char, insert: fn(&Element, &str)) {
    let letter = &letter.to_string();
    if dispatch_key(element, "keydown", letter)
        && dispatch_key(element, "keypress", letter)
        && dispatch_edit(element, "beforeinput", letter)
        // React makes its `onBeforeInput` of this one.
        && dispatch_edit(element, "textInput", letter)
    {
        insert(element, letter);
    }
    dispatch_key(element, "keyup", letter);
    microtasks().await;
}

/// In UTF-16 units. Only some kinds of input have a caret. `select()` would take the focus.
pub fn set_selection(input: &Element, start: u32, end: u32) {
    if input.prop("selectionStart").as_f64().is_some() {
        input.call("setSelectionRange", &[start.into(), end.into()]);
    }
}

pub fn select_all(input: &Element) {
    set_selection(input, 0, input.value().encode_utf16().count() as u32);
}

/// Replaces an input's text in one go.
pub fn set_text(input: &Element, text: &str) {
    select_all(input);
    input.set_native("value", &text.into());
    dispatch_edit(input, "input", text);
}

/// `change`, then leaving: some pages take the value at the one, and some at the other.
pub async fn commit(input: &Element) {
    microtasks().await;
    dispatch_plain(input, "change");
    blur(input);
    microtasks().await;
}
