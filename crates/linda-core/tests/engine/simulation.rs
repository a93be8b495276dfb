//! Seeded runs of the loop, in which the model misbehaves, every port may fail, and at any await the owner may write,
//! stop, reset or reload.

use std::collections::HashSet;
use std::rc::Rc;

use fastrand::Rng;
use futures_lite::future::{block_on, poll_once};
use linda_core::Engine;
use linda_form::FieldValue;
use linda_providers::{Endpoint, Provider, Request, Role, Route};
use serde_json::{Value, json};

use crate::fakes::{Fake, call};
use crate::script::{SECRET, assert_calls_are_answered, calls, fill};

const CARD: &str = "4242424242424242";
/// Far more than any turn here takes. A call that has not ended by then never will.
const MAX_POLLS: u32 = 20_000;

struct Run {
    random: Rng,
    fake: Rc<Fake>,
    options: Value,
    /// Each value is written once, so that a write that is repeated shows.
    values: u32,
}

impl Run {
    fn value(&mut self) -> Value {
        self.values += 1;
        json!({ "name": { "value": format!("Name {}", self.values), "overwrite": true }, "pass": "guess" })
    }

    fn tool_call(&mut self) -> (&'static str, Value) {
        match self.random.u8(..10) {
            0..=2 => fill(self.value()),
            3 => ("read", json!({ "path": "/page/text.md" })),
            4 => ("read", json!({ "path": "/conversation/messages.jsonl" })),
            5 => ("write", json!({ "path": "/scratchpad/note", "content": "x" })),
            6 => ("complete", json!({ "summary": "Done" })),
            7 => ("handoff", json!({ "agent": if self.random.bool() { "a" } else { "b" }, "reason": "Why not" })),
            8 => ("ls", json!({ "path": "/host/broken" })),
            _ => (if self.random.bool() { "write" } else { "nope" }, json!("no object")),
        }
    }

    fn reply(&mut self) -> Value {
        match self.random.u8(..6) {
            0 => json!({ "content": "" }),
            1 => json!({ "content": "Some words." }),
            _ => calls(&(0..self.random.u8(1..4)).map(|_| self.tool_call()).collect::<Vec<_>>()),
        }
    }

    /// What a hook or the page may call in the middle of a turn.
    fn interjection(&mut self) -> (&'static str, Value) {
        match self.random.u8(..4) {
            0 => ("refresh", json!({})),
            1 => ("save", json!({})),
            2 => ("note", json!({ "text": "The visitor signed." })),
            _ => ("vfs", json!({ "op": "write", "path": "/page/form/values.json", "content": self.value() })),
        }
    }

    /// Runs a turn and another call beside it. Either may be stopped half-way, by being dropped.
    fn turn(&mut self, engine: &Engine) {
        for _ in 0..self.random.u8(..4) {
            let reply = self.reply();
            self.fake.replies.borrow_mut().push_back(reply);
        }
        let (method, args) = match self.random.u8(..6) {
            0 => ("resume", json!({ "retry": true })),
            1 => ("act", json!({ "instruction": "Do it" })),
            _ => ("send", json!({ "id": self.random.u64(..).to_string(), "text": format!("{SECRET} and {CARD}") })),
        };
        let (other, other_args) = self.interjection();
        let mut tasks = [Some(engine.call(method, &args)), Some(engine.call(other, &other_args))];
        let starts = [0, self.random.u32(..40)];
        let stops = [(); 2].map(|()| if self.random.u8(..3) == 0 { self.random.u32(..60) } else { u32::MAX });
        for poll in 0..MAX_POLLS {
            for ((slot, start), stop) in tasks.iter_mut().zip(starts).zip(stops) {
                slot.take_if(|task| poll >= stop || (poll >= start && block_on(poll_once(task)).is_some()));
            }
            if tasks.iter().all(Option::is_none) {
                return;
            }
        }
        panic!("{method} or {other} never ended");
    }

    fn start(&self) -> Engine {
        let engine = self.fake.engine(&self.options).unwrap();
        call(&engine, "mount", json!({ "id": 1, "path": "/host/broken" })).unwrap();
        engine
    }

    /// A new engine, from any of the last few checkpoints: the newest may not have reached storage.
    fn reload(&mut self) -> Engine {
        let engine = self.start();
        let told = self.fake.told.borrow().clone();
        let saved = told.iter().rev().filter(|(event, _)| event == "save").nth(self.random.usize(..3));
        call(&engine, "restore", saved.map_or(Value::Null, |(_, args)| args[0].clone())).unwrap();
        engine
    }
}

fn assert_valid_for_every_provider(request: &Value) {
    let request: Request = serde_json::from_value(request.clone()).unwrap();
    assert_eq!(request.messages[0].role, Role::User);
    assert_ne!(request.messages.last().unwrap().role, Role::Assistant, "a request ends with the model's own words");
    assert!(request.messages.iter().all(|message| !message.parts.is_empty()), "a message is empty");
    for provider in [Provider::Anthropic, Provider::Openai, Provider::Groq, Provider::Ollama] {
        let route = Route::Direct { base_url: None, api_key: Some("key".into()) };
        let endpoint =
            Endpoint { provider, model: "m".into(), route, options: Default::default(), context_tokens: 4096 };
        let body = endpoint.encode(&request).unwrap().body.unwrap();
        assert!(!body.contains(r#""text":"""#), "an empty block of text for {provider:?}");
    }
}

fn simulate(seed: u64) -> (usize, usize) {
    let options = Fake::options(&json!({ "agents": [{ "name": "a" }, { "name": "b" }], "limits": { "steps": 5 } }));
    let (fake, _) = Fake::start(json!({})).unwrap();
    fake.controls.borrow_mut()[2].value = FieldValue::Text(SECRET.into());
    let mut run = Run { random: Rng::with_seed(seed), fake: fake.clone(), options, values: 0 };
    let mut engine = run.start();
    fake.chaos.replace(Some(run.random.fork()));
    for _ in 0..3 {
        run.turn(&engine);
        match run.random.u8(..8) {
            0 => drop(call(&engine, "reset", json!({})).unwrap()),
            1 | 2 => engine = run.reload(),
            _ => {}
        }
    }
    // Whatever has happened, the conversation goes on.
    fake.chaos.take();
    fake.replies.take();
    assert_eq!(call(&engine, "send", json!({ "id": "last", "text": "Go on" })).unwrap(), json!({ "text": "Done." }));

    let (requests, told, writes) = (fake.requests.take(), fake.told.take(), fake.writes.take());
    requests.iter().for_each(assert_calls_are_answered);
    let asked = told.iter().filter(|(event, _)| event == "beforeTransport");
    asked.for_each(|(_, payload)| assert_valid_for_every_provider(&payload["request"]));
    let left = told.iter().filter(|(event, _)| event != "beforeTransport").map(|(_, payload)| payload).chain(&requests);
    for text in left.map(Value::to_string) {
        assert!(!text.contains(SECRET) && !text.contains(CARD), "a private value left: {text}");
    }
    assert_eq!(writes.iter().collect::<HashSet<_>>().len(), writes.len(), "a write was repeated: {writes:?}");
    assert_eq!(fake.controls.borrow()[2].value, FieldValue::Text(SECRET.into()));
    (requests.len(), writes.len())
}

fn simulate_all(runs: usize) {
    let (mut requests, mut writes) = (0, 0);
    for seed in 0..runs as u64 {
        let outcome = std::panic::catch_unwind(|| simulate(seed));
        let (asked, written) = outcome.unwrap_or_else(|_| panic!("with seed {seed}"));
        (requests, writes) = (requests + asked, writes + written);
    }
    assert!(requests > 3 * runs && writes > runs, "the runs did too little: {requests} requests, {writes} writes");
}

#[test]
fn whatever_goes_wrong_the_history_is_valid_no_secret_leaves_no_write_repeats_and_every_call_ends() {
    simulate_all(200);
}

#[test]
#[ignore = "takes minutes: npm run test:simulation"]
fn and_so_it_is_in_ten_thousand_runs() {
    simulate_all(10_000);
}
