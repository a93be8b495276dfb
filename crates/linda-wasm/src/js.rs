//! Crossing into JavaScript. Whatever may be the page's or the owner's code is called so that it can throw: an exception
//! that passed through Rust would skip its destructors.

use js_sys::{Promise, Reflect};
use linda_core::ErrorCode;
use serde::Serialize;
use serde_json::Value;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, AbortSignal};

pub fn to_js(value: &Value) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

/// Data comes in as JSON text: `JSON.stringify` already knows what to do about dates, functions and `undefined`.
pub fn parse(json: &str) -> Result<Value, JsValue> {
    serde_json::from_str(json)
        .map_err(|error| crate::rejection(ErrorCode::InvalidArgument.with(format!("Not plain data: {error}"))))
}

pub fn from_json(json: &JsValue) -> Option<Value> {
    parse(&json.as_string()?).ok()
}

pub fn get(target: &JsValue, key: &str) -> JsValue {
    if target.is_object() || target.is_function() {
        Reflect::get(target, &key.into()).unwrap_or_default()
    } else {
        JsValue::UNDEFINED
    }
}

pub fn get_text(target: &JsValue, key: &str) -> String {
    get(target, key).as_string().unwrap_or_default()
}

/// Waits for what a call returned, whether it is a promise or not.
pub async fn settled(returned: Result<JsValue, JsValue>) -> Result<JsValue, JsValue> {
    JsFuture::from(Promise::resolve(&returned?)).await
}

/// Aborts its signal when dropped, unless the work was finished first. It gives no reason: gloo-net panics on one that
/// is not an `Error`.
pub struct AbortOnDrop(Option<AbortController>);

impl AbortOnDrop {
    pub fn new() -> Self {
        Self(AbortController::new().ok())
    }

    pub fn signal(&self) -> Option<AbortSignal> {
        self.0.as_ref().map(AbortController::signal)
    }

    pub fn finish(&mut self) {
        self.0 = None;
    }
}

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.iter().for_each(AbortController::abort);
    }
}
