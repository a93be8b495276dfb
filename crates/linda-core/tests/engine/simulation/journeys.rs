//! A journey through a wizard that a server renders, in guided mode or with a model. The server turns a step down, and
//! at any await the visitor may reload. In half of the runs, ports also fail and calls are stopped, for a while.
//!
//! Each value reaches the server once, the last step goes only on the visitor's yes, and the journey ends.

use fastrand::Rng;
use linda_core::state::{Pending, StateChange};
use linda_core::{Call, Engine, Task};
use linda_fakes::{Fakes, finish, message};
use linda_form::{Arrival, Control, Effect, FieldValue, Kind, Pressable};
use serde_json::{Value, json};

use super::schedule::{MAX_POLLS, advance, some_awaits};
use crate::script::{assert_calls_are_answered, calls, document, fill, press};
use crate::setup::{control, model_options, restore};

const STEPS: [(&str, Kind); 3] = [("Email", Kind::Email), ("Phone", Kind::Tel), ("Website", Kind::Url)];
const VALUES: [&str; 3] = ["jo@acme.io", "+44 7700 900123", "https://acme.io"];
const MOST_CALLS: u32 = 60;

struct Site {
    fake: Fakes,
    random: Rng,
    options: Value,
    /// How many steps the server has accepted.
    step: usize,
    /// The step that the server turns down once.
    fussy_step: Option<usize>,
    reloads_left: u32,
    loads: usize,
}

impl Site {
    fn is_last_step(&self) -> bool {
        self.step + 1 == STEPS.len()
    }

    fn button(&self) -> &'static str {
        if self.is_last_step() { "send" } else { "next" }
    }

    fn has_faults(&self) -> bool {
        self.fake.chaos.0.borrow().is_some()
    }

    /// Renders the current step, and starts an engine on the last checkpoint.
    fn load(&mut self, refused: Option<FieldValue>, is_return: bool) -> Engine {
        let page = &self.fake.page;
        let field = STEPS.get(self.step).map(|(name, kind)| Control { required: true, ..control(name, *kind) });
        let (label, marked_step) = (self.button().into(), !self.is_last_step());
        let button = Pressable { label, effect: Effect::Submit, marked_step, ..Pressable::default() };
        page.buttons.replace(field.iter().map(|_| button.clone()).collect());
        page.errors.replace(refused.iter().map(|_| "Please try again.".into()).collect());
        let value = refused.unwrap_or_default();
        page.controls
            .replace(field.map(|field| Control { default: value.clone(), value, ..field }).into_iter().collect());
        page.is_leaving.set(false);
        page.arrival.set(Arrival { is_return, ..Arrival::default() });
        self.loads += 1;
        restore(self.fake.start(&self.options, Value::Null).unwrap(), &self.fake, 0)
    }

    fn answer_post(&mut self, is_approved: bool) -> Engine {
        assert!(is_approved || !self.is_last_step(), "the form was sent, and the visitor had not agreed");
        let value = self.fake.page.controls.borrow()[0].value.clone();
        // Only a model presses on where a value is missing.
        let is_missing = value.is_empty() && self.options.get("transport").is_some();
        if is_missing || self.fussy_step.take_if(|step| *step == self.step).is_some() {
            return self.load(Some(value), false);
        }
        assert_eq!(value.to_text(), VALUES[self.step], "{}", self.stored_messages());
        self.step += 1;
        self.load(None, false)
    }

    /// The model fills the step that is on show, and presses its button.
    fn script_model(&self) {
        let reply = STEPS.iter().zip(VALUES).nth(self.step).map(|((name, _), value)| {
            let (values, press) = (json!({ *name: value }), press(self.button()));
            if self.options["transport"]["tools"] == "json" {
                document(values, &[press])
            } else {
                calls(&[fill(values), press])
            }
        });
        self.fake.model.replies.replace(reply.into_iter().collect());
    }

    /// Runs a call until it ends or is stopped, or the page goes. Returns the next page's engine.
    fn run(&mut self, mut call: Task<()>, is_approval: bool) -> Option<Engine> {
        let reload_at = (self.reloads_left > 0 && self.random.bool()).then(|| some_awaits(&mut self.random));
        let stop_at = (self.has_faults() && self.random.bool()).then(|| some_awaits(&mut self.random));
        for poll in 0..MAX_POLLS {
            let has_ended = advance(&mut call);
            if self.fake.page.is_leaving.get() {
                drop(call);
                return Some(self.answer_post(is_approval));
            }
            if reload_at.is_some_and(|at| (poll >= at || has_ended) && !self.fake.host.checkpoints.borrow().is_empty())
            {
                self.reloads_left -= 1;
                drop(call);
                return Some(self.load(None, true));
            }
            if has_ended || stop_at == Some(poll) {
                return None;
            }
        }
        panic!("a call never ended");
    }

    fn stored_messages(&self) -> String {
        json!(self.fake.host.checkpoints.borrow().last())["messages"].to_string()
    }

    fn last<T>(&self, pick: impl Fn(&StateChange) -> Option<T>) -> Option<T> {
        self.fake.host.changes.borrow().iter().rev().find_map(pick)
    }

    fn question(&self) -> Option<Pending> {
        self.last(
            |change| if let StateChange::Pending { pending } = change { Some(pending.first().cloned()) } else { None },
        )?
    }

    fn last_words(&self) -> String {
        self.last(
            |change| if let StateChange::Message { message } = change { Some(message.text.clone()) } else { None },
        )
        .unwrap_or_default()
    }
}

pub fn run(mut random: Rng) -> usize {
    let (fussy_step, reloads) = (random.usize(..4), random.u32(..4));
    let faulty_calls = if random.bool() { random.u32(1..10) } else { 0 };
    let (is_guided, mut options) = (random.bool(), json!({}));
    if !is_guided {
        options = model_options(&json!({}));
        options["transport"]["tools"] = if random.bool() { "json" } else { "native" }.into();
    }
    let fake = Fakes::default();
    fake.page.posts.set(true);
    fake.chaos.0.replace(Some(random.fork()));
    let mut site =
        Site { fake, random, options, step: 0, fussy_step: Some(fussy_step), reloads_left: reloads, loads: 0 };
    let mut engine = site.load(None, false);
    let (mut is_new_page, mut messages) = (false, 0);
    for count in 0..MOST_CALLS {
        site.fake.chaos.0.borrow_mut().take_if(|_| count == faulty_calls);
        site.script_model();
        // After a fault, the visitor may have to say it again.
        let repeats = faulty_calls > 0 && (!is_guided || messages % 2 == 0);
        let text = if messages == 0 || repeats { VALUES.join(", ") } else { "continue".into() };
        let (call, question, may_fail) = (Call::default(), site.question().filter(|_| !is_new_page), site.has_faults());
        let work: Task<()> = Box::pin(async {
            let outcome = match &question {
                _ if is_new_page => engine.resume(true, &call).await.map(drop),
                Some(question) => engine.confirm(&question.id, true, &call).await.map(drop),
                None => engine.send(message(&text), &call).await.map(drop),
            };
            assert!(outcome.is_ok() || may_fail, "{outcome:?}");
            engine.finish_call().await;
        });
        let next = site.run(work, question.is_some());
        messages += usize::from(!is_new_page && question.is_none());
        is_new_page = next.is_some();
        engine = next.unwrap_or(engine);
        if !is_new_page {
            finish(&engine, async {});
            assert!(!site.fake.page.is_guarded(), "the guard was left on");
            if site.step == STEPS.len() {
                break;
            }
        }
    }
    finish(&engine, engine.refresh());
    let saved = site.stored_messages();
    assert_eq!(site.step, STEPS.len(), "the journey did not end: {saved}");
    assert!(saved.matches("has been sent").count() <= 1, "{saved}");
    site.fake.model.requests.take().iter().for_each(assert_calls_are_answered);
    if is_guided && reloads == 0 && faulty_calls == 0 {
        assert!(site.last_words().contains("has been sent"), "{saved}");
        assert_eq!(messages, 1 + usize::from(fussy_step < STEPS.len()), "the visitor had to nudge: {saved}");
    }
    site.loads
}
