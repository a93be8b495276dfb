//! Time, and the ways to wait.

use std::cell::Cell;

use js_sys::{Date, Function, Promise};
use linda_core::Task;
use linda_core::ports::Clock;
use wasm_bindgen::prelude::*;
use web_sys::MessageChannel;

use crate::js;

/// One more step after this must still end within 50 ms, which counts as a long task.
const LONGEST_RUN_MS: f64 = 25.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &JsValue, ms: u32) -> JsValue;
    #[wasm_bindgen(js_name = clearTimeout)]
    fn clear_timeout(timer: &JsValue);
}

#[derive(Default)]
pub struct BrowserClock {
    last_breath: Cell<f64>,
}

struct Timer {
    id: JsValue,
    wake: Function,
}

impl Drop for Timer {
    fn drop(&mut self) {
        clear_timeout(&self.id);
        // A `JsFuture` frees its callbacks only when its promise settles.
        let _ = self.wake.call0(&JsValue::UNDEFINED);
    }
}

impl Clock for BrowserClock {
    fn now_ms(&self) -> f64 {
        Date::now()
    }

    fn today(&self) -> String {
        let now = Date::new_0();
        linda_form::date::Date { year: now.get_full_year(), month: now.get_month() + 1, day: now.get_date() }.to_iso()
    }

    fn sleep(&self, ms: u32) -> Task<'_, ()> {
        let mut timer = None;
        let rung = Promise::new(&mut |wake, _| timer = Some(Timer { id: set_timeout(&wake, ms), wake }));
        Box::pin(async move {
            let _timer = timer;
            let _ = js::settled(Ok(rung.into())).await;
        })
    }

    /// Through a message, since timers are slowed to a second in the background.
    fn breathe(&self) -> Task<'_, ()> {
        Box::pin(async move {
            if Date::now() - self.last_breath.get() > LONGEST_RUN_MS
                && let Ok(channel) = MessageChannel::new()
            {
                let heard = Promise::new(&mut |wake, _| channel.port1().set_onmessage(Some(wake.unchecked_ref())));
                let _ = js::settled(channel.port2().post_message(&JsValue::NULL).map(|()| heard.into())).await;
                channel.port1().close();
                self.last_breath.set(Date::now());
            }
        })
    }

    fn random(&self) -> f64 {
        js_sys::Math::random()
    }
}
