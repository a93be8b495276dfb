//! Turns in which the model misbehaves, every port may fail, and at any await the owner may write, fill or stop. Between
//! them come resets and reloads. The page has a button, and a list that loads late and submits the form when it changes.
//!
//! The history stays valid, no secret leaves, no write repeats, nothing is submitted, and every call ends.

use std::collections::HashSet;

use fastrand::Rng;
use linda_core::hooks::Event;
use linda_core::state::StateChange;
use linda_core::vfs::Mode;
use linda_core::{Call, Engine, FillInput, FillReceipt, MountKind, Task};
use linda_fakes::{Fakes, finish, message, send};
use linda_form::{Choice, Control, Effect, FieldValue, Kind, Outcome, Pressable};
use linda_providers::{Endpoint, Provider, Request, Role, Route};
use serde_json::{Value, json};

use super::schedule::interleave;
use crate::script::{SECRET, assert_calls_are_answered, calls, document, fill, press};
use crate::setup::{VALUES, control, model_options, mount, restore, three_fields};

const CARD: &str = "4242424242424242";

struct Run {
    random: Rng,
    fake: Fakes,
    options: Value,
    /// Each value is written once, so that a write that is repeated shows.
    values: u32,
}

impl Run {
    fn value(&mut self) -> Value {
        self.values += 1;
        let mut values =
            json!({ "name": { "value": format!("Name {}", self.values), "overwrite": true }, "pass": "guess" });
        if self.random.bool() {
            let city = format!("City {}", self.values);
            self.fake.page.late_options.borrow_mut().push(("city".into(), vec![Choice::new(&city, &city)]));
            values["country"] =
                json!({ "value": if self.random.bool() { "France" } else { "Spain" }, "overwrite": true });
            values["city"] = json!({ "value": city, "overwrite": true });
        }
        values
    }

    fn tool_call(&mut self) -> (&'static str, Value) {
        match self.random.u8(..11) {
            0..=2 => fill(self.value()),
            3 => ("read", json!({ "path": "/page/text.md" })),
            4 => ("read", json!({ "path": "/conversation/messages.jsonl" })),
            5 => ("write", json!({ "path": "/scratchpad/note", "content": "x" })),
            6 => ("complete", json!({ "summary": "Done" })),
            7 => ("handoff", json!({ "agent": if self.random.bool() { "a" } else { "b" }, "reason": "Why not" })),
            9 => press("send"),
            8 => ("ls", json!({ "path": "/host/broken" })),
            _ => (if self.random.bool() { "write" } else { "nope" }, json!("no object")),
        }
    }

    fn reply(&mut self) -> Value {
        match self.random.u8(..7) {
            0 => json!({ "content": "" }),
            6 => json!({ "content": self.value().to_string() }),
            1 => json!({ "content": "Some words." }),
            _ if self.options["transport"]["tools"] == "json" => {
                let fill = if self.random.bool() { self.value() } else { json!({ "name": null, "email": "" }) };
                document(fill, &(0..self.random.u8(..3)).map(|_| self.tool_call()).collect::<Vec<_>>())
            }
            _ => calls(&(0..self.random.u8(1..4)).map(|_| self.tool_call()).collect::<Vec<_>>()),
        }
    }

    /// A `fill()`. Its reply may go to a turn's request, and a turn's reply to it.
    fn fill<'a>(&mut self, engine: &'a Engine) -> Task<'a, ()> {
        let mut values = self.value();
        values["terms"] = json!(true);
        values["typed"] = json!({ "value": format!("Other {}", self.values), "overwrite": true });
        self.fake.model.replies.borrow_mut().push_front(json!({ "content": values.to_string() }));
        let input = FillInput { text: format!("{SECRET} and {CARD}"), files: Vec::new() };
        Box::pin(async {
            if let Ok(FillReceipt { receipt, .. }) = engine.fill(input, &Call::default()).await {
                assert!(receipt.fields.iter().all(|(_, outcome)| *outcome != Outcome::Pending), "fill() asked");
            }
        })
    }

    /// What a hook or the page may call in the middle of a turn.
    fn interjection<'a>(&mut self, engine: &'a Engine) -> Task<'a, ()> {
        // A write from a hook does not wait for the one in progress.
        let call = Call { depth: self.random.u32(..2), ..Call::default() };
        match self.random.u8(..6) {
            0 => Box::pin(engine.refresh()),
            5 => self.fill(engine),
            1 => Box::pin(engine.finish_call()),
            2 => Box::pin(async { engine.add_note("The visitor signed.") }),
            _ => {
                // Two writes to one field at once would each try theirs again, so a hook's goes to another field.
                let mut values = self.value();
                if call.depth > 0 {
                    values = json!({ "note": format!("Note {}", self.values) });
                }
                let body = values.to_string();
                Box::pin(async move { drop(engine.vfs(&call).unwrap().write(VALUES, &body, Mode::Replace).await) })
            }
        }
    }

    /// Runs a turn and another call beside it. Either may be stopped half-way, by being dropped.
    fn turn(&mut self, engine: &Engine) {
        let first_value = self.values + 1;
        for _ in 0..self.random.u8(..4) {
            let reply = self.reply();
            self.fake.model.replies.borrow_mut().push_back(reply);
        }
        // In the JSON mode, a value that nobody has stated is left out.
        let names: String = (first_value..=self.values).map(|count| format!("Name {count}, ")).collect();
        let call = Call::default();
        let turn: Task<()> = match self.random.u8(..7) {
            2 => self.fill(engine),
            0 => Box::pin(async { drop(engine.resume(true, &call).await) }),
            1 => Box::pin(async { drop(engine.act("Do it", &call).await) }),
            _ => Box::pin(async { drop(engine.send(message(&format!("{names}{SECRET} and {CARD}")), &call).await) }),
        };
        let calls = vec![turn, self.interjection(engine)];
        interleave(&mut self.random, calls, |_| {});
        finish(engine, async {});
        assert!(!self.fake.page.is_guarded(), "the guard was left on");
    }

    fn start(&self) -> Engine {
        let engine = self.fake.start(&self.options, Value::Null).unwrap();
        mount(&engine, 1, "/host/broken", MountKind::Handler, false);
        engine
    }
}

fn assert_valid_for_any_provider(request: &Request, random: &mut Rng) {
    assert_eq!(request.messages[0].role, Role::User);
    assert_ne!(request.messages.last().unwrap().role, Role::Assistant, "a request ends with the model's own words");
    assert!(request.messages.iter().all(|message| !message.parts.is_empty()), "a message is empty");
    // The codecs would mend this, and hide that a stopped turn had left a call open.
    for (reply, next) in request.messages.iter().zip(request.messages.iter().skip(1)) {
        assert!(reply.calls().map(|call| &call.id).eq(next.results().map(|result| &result.id)), "a call is open");
    }
    let provider = random.choice([Provider::Anthropic, Provider::Openai, Provider::Groq, Provider::Ollama]).unwrap();
    let route = Route::Direct { base_url: None, api_key: Some("key".into()) };
    let endpoint = Endpoint::new(provider, "m", route, 4096);
    let body = endpoint.encode(request).unwrap().body.unwrap();
    assert!(!body.contains(r#""text":"""#), "an empty block of text for {provider:?}");
}

pub fn run(mut random: Rng) -> usize {
    let policy = json!({ "submit": if random.bool() { "never" } else { "confirm" } });
    let mut options = model_options(
        &json!({ "agents": [{ "name": "a" }, { "name": "b" }], "limits": { "steps": 5 }, "policy": policy }),
    );
    options["transport"]["tools"] = if random.bool() { "json" } else { "native" }.into();
    let fake = three_fields();
    let mut country = control("country", Kind::Select);
    country.options = vec![Choice::new("fr", "France"), Choice::new("es", "Spain")];
    fake.page.controls.borrow_mut().extend([country, control("city", Kind::Select), control("note", Kind::Text)]);
    let terms = Control { marked_consent: true, value: FieldValue::Flag(false), ..control("terms", Kind::Checkbox) };
    let typed = Control { value: FieldValue::Text("Mine".into()), ..control("typed", Kind::Text) };
    fake.page.controls.borrow_mut().extend([terms.clone(), typed.clone()]);
    fake.page.buttons.replace(vec![Pressable { label: "Send".into(), effect: Effect::Submit, ..Pressable::default() }]);
    fake.page.submits_on_change.replace("city".into());
    fake.page.controls.borrow_mut()[2].value = FieldValue::Text(SECRET.into());
    let mut run = Run { random, fake, options, values: 0 };
    let mut engine = run.start();
    run.fake.chaos.0.replace(Some(run.random.fork()));
    for _ in 0..3 {
        run.turn(&engine);
        match run.random.u8(..8) {
            0 => engine.reset(),
            1 | 2 => engine = restore(run.start(), &run.fake, run.random.usize(..3)),
            _ => {}
        }
    }
    // Whatever has happened, the conversation goes on.
    let Run { fake, mut random, .. } = run;
    fake.chaos.0.take();
    fake.model.replies.take();
    assert_eq!(send(&engine, "Go on").unwrap(), "Done.");
    assert_eq!(fake.page.submits.get(), 0, "the form was submitted, and the visitor never agreed");

    let (requests, events, writes) = (fake.model.requests.take(), fake.host.events.take(), fake.page.writes.take());
    requests.iter().for_each(assert_calls_are_answered);
    for event in &events {
        if let Event::BeforeTransport { request } = event {
            assert_valid_for_any_provider(request, &mut random);
        }
    }
    let changes: Vec<StateChange> = fake.host.changes.take();
    let left = serde_json::to_string(&(events, changes, fake.host.checkpoints.take(), requests)).unwrap();
    assert!(!left.contains(SECRET) && !left.contains(CARD), "a private value left: {left}");
    assert_eq!(writes.iter().collect::<HashSet<_>>().len(), writes.len(), "a write was repeated: {writes:?}");
    assert_eq!(fake.page.controls.borrow()[2].value, FieldValue::Text(SECRET.into()));
    for Control { name, value, .. } in [terms, typed] {
        assert!(fake.page.controls.borrow().iter().any(|now| now.name == name && now.value == value), "{name} changed");
    }
    writes.len()
}
