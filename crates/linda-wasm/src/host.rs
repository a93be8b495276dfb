//! The facade, as the engine's `Host`.

use std::rc::Rc;

use js_sys::Function;
use linda_core::Task;
use linda_core::ports::{Clock, Host};
use linda_vfs::lines::Matcher;
use linda_vfs::{Code, VfsError, VfsResult};
use serde_json::Value;
use wasm_bindgen::prelude::*;
use web_sys::AbortSignal;

use crate::js::{self, AbortOnDrop, to_js};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "object")]
    pub type Facade;

    #[wasm_bindgen(method)]
    fn listens(this: &Facade, event: &str) -> bool;
    #[wasm_bindgen(method, catch)]
    fn ask(this: &Facade, event: &str, payload: JsValue, depth: u32) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn tell(this: &Facade, event: &str, payload: JsValue, depth: u32) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    fn call(
        this: &Facade,
        id: u32,
        method: &str,
        args: JsValue,
        signal: Option<AbortSignal>,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn compile(this: &Facade, pattern: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn publish(this: &Facade, change: JsValue) -> Result<(), JsValue>;

    type Pattern;

    #[wasm_bindgen(method, catch, js_name = matchingLines)]
    fn lines(this: &Pattern, text: &str, limit: usize) -> Result<Vec<u32>, JsValue>;
}

pub struct HostAdapter {
    pub facade: Facade,
    pub clock: Rc<dyn Clock>,
}

/// Adds the next of the pieces in which the facade hands over a result.
fn join(whole: &mut Value, piece: Value) {
    match (whole, piece) {
        (Value::String(text), Value::String(more)) => text.push_str(&more),
        (Value::Array(items), Value::Array(mut more)) => items.append(&mut more),
        (Value::Object(keys), Value::Object(more)) => {
            for (key, piece) in more {
                match keys.get_mut(&key) {
                    Some(known) => join(known, piece),
                    None => drop(keys.insert(key, piece)),
                }
            }
        }
        (whole, piece) => *whole = piece,
    }
}

/// What the owner threw. A `code` that the workspace knows is kept.
fn thrown(error: JsValue) -> VfsError {
    let message = error.as_string().unwrap_or_else(|| js::get_text(&error, "message"));
    let code = Code::from_name(&js::get_text(&error, "code")).unwrap_or(Code::Io);
    code.with(if message.is_empty() {
        "It threw, with no message".into()
    } else {
        linda_form::text::clip(&message, 500)
    })
}

impl Host for HostAdapter {
    fn listens(&self, event: &str) -> bool {
        self.facade.listens(event)
    }

    fn ask(&self, event: &str, payload: Value, depth: u32) -> Task<'_, Value> {
        let verdict = self.facade.ask(event, to_js(&payload), depth);
        Box::pin(async move {
            let verdict = js::settled(verdict).await.ok().and_then(|json| js::from_json(&json));
            verdict.unwrap_or_else(|| {
                Value::from_iter([("veto", Value::from(true)), ("reason", "Its mutation is not plain data".into())])
            })
        })
    }

    fn tell(&self, event: &str, payload: Value, depth: u32) {
        let _ = self.facade.tell(event, to_js(&payload), depth);
    }

    fn call(&self, id: u32, method: &str, args: Vec<Value>) -> Task<'_, VfsResult<Option<Value>>> {
        let mut abort = AbortOnDrop::new();
        let result = self.facade.call(id, method, to_js(&args.into()), abort.signal());
        Box::pin(async move {
            let pieces = js::settled(result).await;
            abort.finish();
            let Some(next) = Some(pieces.map_err(thrown)?).filter(JsValue::is_function) else { return Ok(None) };
            let mut whole = Value::Null;
            while let Some(json) = next.unchecked_ref::<Function>().call0(&JsValue::NULL).map_err(thrown)?.as_string() {
                join(&mut whole, js::parse(&json).map_err(|_| Code::Io.with("The result is nested too deeply"))?);
                self.clock.breathe().await;
            }
            Ok(Some(whole))
        })
    }

    fn compile(&self, pattern: &str) -> Task<'_, VfsResult<Box<dyn Matcher>>> {
        let compiled = self.facade.compile(pattern);
        Box::pin(async move {
            let pattern: Pattern = js::settled(compiled).await.map_err(thrown)?.unchecked_into();
            Ok(Box::new(pattern) as Box<dyn Matcher>)
        })
    }

    fn publish(&self, change: Value) {
        let _ = self.facade.publish(to_js(&change));
    }
}

impl Matcher for Pattern {
    fn matching_lines(&self, text: &str, limit: usize) -> Vec<u32> {
        self.lines(text, limit).unwrap_or_default()
    }
}
