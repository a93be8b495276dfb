//! Answers about elements that are worked out once in a pass over the page.
//!
//! A pass only reads, and lies within one task, so the page cannot change under it. Outside a pass nothing is remembered.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::pin::pin;

use js_sys::WeakMap;
use wasm_bindgen::prelude::*;

use super::Element;

thread_local! {
    static CURRENT_PASS: Cell<Option<u32>> = const { Cell::new(None) };
    static PASSES: Cell<u32> = const { Cell::new(0) };
}

/// Runs work that changes nothing in the page.
pub fn in_one_pass<T>(work: impl FnOnce() -> T) -> T {
    PASSES.set(PASSES.get().wrapping_add(1));
    let outer = CURRENT_PASS.replace(Some(PASSES.get()));
    let result = work();
    CURRENT_PASS.set(outer);
    result
}

/// The same for work that pauses. Each stretch between two pauses is a pass.
pub async fn in_passes<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    poll_fn(|context| in_one_pass(|| work.as_mut().poll(context))).await
}

/// The answers to one question, with the pass that they belong to.
pub struct Memo(RefCell<Option<(u32, WeakMap)>>);

impl Memo {
    pub const fn new() -> Self {
        Self(RefCell::new(None))
    }

    fn answers(&self) -> Option<WeakMap> {
        let pass = CURRENT_PASS.get()?;
        let known = self.0.take().filter(|(own, _)| *own == pass);
        let answers = known.map_or_else(WeakMap::new, |(_, answers)| answers);
        self.0.replace(Some((pass, answers.clone())));
        Some(answers)
    }

    pub fn text(&self, element: &Element, find: fn(&Element) -> String) -> String {
        let Some(answers) = self.answers() else { return find(element) };
        answers.get(element.unchecked_ref()).as_string().unwrap_or_else(|| {
            let text = find(element);
            answers.set(element.unchecked_ref(), &text.as_str().into());
            text
        })
    }

    /// The innermost of the element's [layers](Element::layers) that passes the test. Neighbours share most layers.
    pub fn nearest(&self, element: &Element, test: fn(&Element) -> bool) -> Option<Element> {
        let Some(answers) = self.answers() else { return element.layers().find(test) };
        let (mut asked, mut answer) = (Vec::new(), JsValue::NULL);
        for layer in element.layers() {
            let known = answers.get(layer.unchecked_ref());
            if !known.is_undefined() || test(&layer) {
                answer = if known.is_undefined() { layer.into() } else { known };
                break;
            }
            asked.push(layer);
        }
        for layer in &asked {
            answers.set(layer.unchecked_ref(), &answer);
        }
        answer.is_object().then(|| answer.unchecked_into())
    }
}
