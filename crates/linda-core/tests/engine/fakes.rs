use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use futures_lite::future::{block_on, pending, yield_now};
use linda_core::config::Target;
use linda_core::ports::{Body, Clock, Guard, Highlight, Host, Http, Page, Place, Ports, Scan, Stopped, Token};
use linda_core::{Engine, LindaError, Task};
use linda_form::{Control, FieldValue, Handle, Kind, Operation, Pressable};
use linda_providers::{HttpRequest, ResponseHead};
use linda_vfs::lines::Matcher;
use linda_vfs::{Code, VfsResult};
use serde_json::{Value, json};

/// A page of text fields and a model that follows a script. Each call yields once, so that a test can drop a turn there.
#[derive(Default)]
pub struct Fake {
    pub controls: RefCell<Vec<Control>>,
    pub writes: RefCell<Vec<String>>,
    /// Each is one `delta` of a Chat Completions stream.
    pub replies: RefCell<VecDeque<Value>>,
    pub requests: RefCell<Vec<Value>>,
    /// With this, any port may fail and any hook may veto.
    pub chaos: RefCell<Option<fastrand::Rng>>,
    /// Each event, state change and checkpoint.
    pub told: RefCell<Vec<(String, Value)>>,
}

fn after_a_moment<'a, T: 'a>(value: T) -> Task<'a, T> {
    Box::pin(async {
        yield_now().await;
        value
    })
}

impl Fake {
    pub fn start(options: Value) -> Result<(Rc<Self>, Engine), LindaError> {
        let fake = Rc::new(Self::default());
        for (handle, (name, kind)) in
            (1..).zip([("name", Kind::Text), ("email", Kind::Email), ("pass", Kind::Password)])
        {
            fake.controls.borrow_mut().push(Control {
                handle,
                kind,
                name: name.into(),
                label: name.into(),
                ..Control::default()
            });
        }
        fake.engine(&options).map(|engine| (fake, engine))
    }

    pub fn engine(self: &Rc<Self>, options: &Value) -> Result<Engine, LindaError> {
        let ports = Ports { host: self.clone(), http: self.clone(), clock: self.clone(), page: self.clone() };
        block_on(Engine::start(ports, options, Value::Null))
    }

    fn fails(&self, one_in: u32) -> bool {
        self.chaos.borrow_mut().as_mut().is_some_and(|random| random.u32(..one_in) == 0)
    }

    pub fn options(config: &Value) -> Value {
        let transport = json!({ "mode": "browser", "provider": "openai-compatible", "model": "m", "baseUrl": "/v1" });
        json!({ "transport": transport, "config": config })
    }

    pub fn with_model(config: Value) -> (Rc<Self>, Engine) {
        Self::start(Self::options(&config)).unwrap()
    }
}

pub fn call(engine: &Engine, method: &str, args: Value) -> Result<Value, LindaError> {
    block_on(engine.call(method, &args))
}

impl Host for Fake {
    fn listens(&self, _: &str) -> bool {
        true
    }

    fn ask(&self, event: &str, payload: Value, depth: u32) -> Task<'_, Value> {
        self.tell(event, payload.clone(), depth);
        let veto = json!({ "veto": true, "reason": "No", "timedOut": self.fails(2) });
        after_a_moment(if self.fails(20) { veto } else { json!({ "payload": payload }) })
    }

    fn tell(&self, event: &str, payload: Value, _: u32) {
        self.told.borrow_mut().push((event.into(), payload));
    }

    fn call(&self, _: u32, method: &str, args: Vec<Value>) -> Task<'_, VfsResult<Option<Value>>> {
        self.tell(method, args.into(), 0);
        after_a_moment(if method == "seed" { Ok(None) } else { Err(Code::Io.with("broken")) })
    }

    fn compile(&self, _: &str) -> Task<'_, VfsResult<Box<dyn Matcher>>> {
        after_a_moment(Err(Code::Io.with("no patterns here")))
    }

    fn publish(&self, change: Value) {
        self.tell("publish", change, 0);
    }
}

struct Stream(Option<Vec<u8>>);

impl Body for Stream {
    fn next_chunk(&mut self) -> Task<'_, Option<Vec<u8>>> {
        after_a_moment(self.0.take())
    }
}

impl Http for Fake {
    fn send(&self, request: HttpRequest) -> Task<'_, Option<(ResponseHead, Box<dyn Body>)>> {
        self.requests.borrow_mut().push(serde_json::from_str(&request.body.unwrap()).unwrap());
        let delta = self.replies.borrow_mut().pop_front().unwrap_or(json!({ "content": "Done." }));
        let chunk = json!({ "choices": [{ "delta": delta, "finish_reason": "stop" }] });
        let too_long = json!({ "error": { "code": "context_length_exceeded", "message": "Too long" } });
        let (status, body) = match () {
            () if self.fails(20) => return after_a_moment(None),
            () if self.fails(20) => (503, String::new()),
            () if self.fails(20) => (400, too_long.to_string()),
            () if self.fails(10) => (200, format!("data: {}\n\n", json!({ "choices": [{ "delta": delta }] }))),
            () => (200, format!("data: {chunk}\n\ndata: [DONE]\n\n")),
        };
        let body: Box<dyn Body> = Box::new(Stream(Some(body.into())));
        after_a_moment(Some((ResponseHead { status, headers: Vec::new(), now_ms: 0.0 }, body)))
    }

    fn answers(&self, _: &str) -> Task<'_, bool> {
        after_a_moment(true)
    }
}

impl Clock for Fake {
    fn now_ms(&self) -> f64 {
        0.0
    }

    fn today(&self) -> String {
        "2027-01-01".into()
    }

    /// A back-off passes at once, and a time limit never, but for chaos.
    fn sleep(&self, ms: u32) -> Task<'_, ()> {
        let is_back_off = self.chaos.borrow().is_some() && ms < 30_000;
        if is_back_off || self.fails(40) { after_a_moment(()) } else { Box::pin(pending()) }
    }

    fn breathe(&self) -> Task<'_, ()> {
        after_a_moment(())
    }

    fn random(&self) -> f64 {
        0.5
    }
}

impl Page for Fake {
    fn place(&self) -> Place {
        Place { url: "https://site.example/join?token=t".into(), ..Place::default() }
    }

    fn scan(&self, _: &Target) -> Option<Scan> {
        Some(Scan { controls: self.controls.borrow().clone(), ..Scan::default() })
    }

    fn pressables(&self, _: &Target, _: &str) -> Vec<Pressable> {
        Vec::new()
    }

    /// The page echoes whatever is typed into it.
    fn document(&self) -> Vec<Token> {
        self.controls.borrow().iter().map(|control| Token::Text(control.value.to_text() + " ")).collect()
    }

    fn is_selector(&self, selector: &str) -> bool {
        !selector.contains('!')
    }

    fn is_current(&self, known: &Control) -> bool {
        self.controls.borrow().contains(known)
    }

    fn apply<'a>(
        &'a self,
        control: &'a Control,
        operation: &'a Operation,
    ) -> Task<'a, Result<Option<Vec<String>>, String>> {
        if self.fails(20) {
            return after_a_moment(Err("The widget refused.".into()));
        }
        if let Operation::Set(text) = operation {
            self.controls.borrow_mut()[control.handle as usize - 1].value = FieldValue::Text(text.clone());
            self.writes.borrow_mut().push(text.clone());
        }
        after_a_moment(Ok(None))
    }

    fn press(&self, _: Handle) -> Task<'_, bool> {
        after_a_moment(false)
    }

    fn highlight(&self, _: Handle, _: Highlight) {}

    fn settle(&self) -> Task<'_, ()> {
        after_a_moment(())
    }

    fn next_change(&self, _: u32) -> Task<'_, bool> {
        after_a_moment(false)
    }

    fn guard(&self, _: Guard) {}

    fn take_stopped(&self) -> Vec<Stopped> {
        Vec::new()
    }

    fn resume(&self, _: &Stopped) {}
}
