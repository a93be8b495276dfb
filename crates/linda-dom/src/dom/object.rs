//! Properties and methods that a page or a custom element may define in its own way.

use std::cell::RefCell;
use std::collections::BTreeMap;

use js_sys::{Array, Function, JsString, Object, Reflect};
use wasm_bindgen::prelude::*;

use super::Element;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_name = String)]
    fn stringify(value: &JsValue) -> Result<String, JsValue>;
}

thread_local! {
    static INTERNED: RefCell<BTreeMap<(*const u8, usize), &'static JsString>> = RefCell::default();
}

/// The JavaScript string for a constant. A scan passes the same selectors and names many thousands of times, and
/// decoding them anew would take longer than the DOM does.
pub fn interned(text: &'static str) -> &'static JsString {
    let intern = || &*Box::leak(Box::new(JsString::from(text)));
    INTERNED.with_borrow_mut(|known| *known.entry((text.as_ptr(), text.len())).or_insert_with(intern))
}

/// Any value as text. `null` and `undefined` are empty.
pub fn to_text(value: &JsValue) -> String {
    value.as_string().or_else(|| stringify(value).ok().filter(|_| !value.is_null_or_undefined())).unwrap_or_default()
}

/// A plain object, such as the options of a call.
pub fn object(entries: &[(&'static str, JsValue)]) -> JsValue {
    let object = JsValue::from(Object::new());
    entries.iter().for_each(|(key, value)| object.set(key, value));
    object
}

/// A read that throws gives `undefined`, and so does a call of a method that is not there.
pub trait Dynamic {
    fn prop(&self, key: &'static str) -> JsValue;
    fn set(&self, key: &'static str, value: &JsValue);
    fn has(&self, key: &'static str) -> bool;
    fn call(&self, method: &'static str, args: &[JsValue]) -> JsValue;

    fn get_text(&self, key: &'static str) -> String {
        to_text(&self.prop(key))
    }

    fn get_number(&self, key: &'static str) -> f64 {
        self.prop(key).as_f64().unwrap_or(0.0)
    }

    fn get_flag(&self, key: &'static str) -> bool {
        self.prop(key).as_bool() == Some(true)
    }

    fn get_element(&self, key: &'static str) -> Option<Element> {
        Element::from_value(self.prop(key))
    }

    /// The elements of a list such as `labels` or `options`.
    fn get_elements(&self, key: &'static str) -> Vec<Element> {
        Element::from_list(&self.prop(key))
    }
}

impl Dynamic for JsValue {
    fn prop(&self, key: &'static str) -> JsValue {
        if self.is_null_or_undefined() {
            JsValue::UNDEFINED
        } else {
            Reflect::get(self, interned(key)).unwrap_or_default()
        }
    }

    fn set(&self, key: &'static str, value: &JsValue) {
        let _ = Reflect::set(self, interned(key), value);
    }

    fn has(&self, key: &'static str) -> bool {
        Reflect::has(self, interned(key)).unwrap_or(false)
    }

    fn call(&self, method: &'static str, args: &[JsValue]) -> JsValue {
        let method = Some(self.prop(method)).filter(JsValue::is_function);
        let call = |method: JsValue| method.unchecked_into::<Function>().apply(self, &Array::from_iter(args)).ok();
        method.and_then(call).unwrap_or_default()
    }
}
