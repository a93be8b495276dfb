//! What the loop and the mounts share.

use std::cell::{Cell, RefCell};

use linda_form::Ledger;
use linda_vfs::lines::SLICE_BYTES;
use serde_json::Value;

use crate::LindaError;
use crate::config::{Agent, Config};
use crate::json::to_value;
use crate::ports::Ports;
use crate::session::Session;
use crate::state::{ChatMessage, Speaker};
use crate::workspace::{Caller, Source};

pub(crate) struct World {
    pub ports: Ports,
    pub config: Config,
    pub session: RefCell<Session>,
    /// Outlives a reset: the page does too.
    pub ledger: RefCell<Ledger>,
    pub last_id: Cell<u32>,
}

impl World {
    pub fn new(ports: Ports, config: Config) -> Self {
        let world =
            Self { ports, config, session: RefCell::default(), ledger: RefCell::default(), last_id: Cell::new(0) };
        world.new_session();
        world
    }

    pub fn new_session(&self) {
        let agent = self.config.agents.iter().position(|agent| !agent.has_triggers).unwrap_or(0);
        self.session.replace(Session { agent, ..Session::default() });
    }

    pub fn agent(&self) -> Agent {
        self.config.agents.get(self.session.borrow().agent).cloned().unwrap_or_default()
    }

    /// The current agent, as the workspace sees it.
    pub fn caller(&self) -> Caller {
        Caller { source: Source::Agent, depth: 0, paths: self.agent().paths }
    }

    pub fn random_id(&self) -> String {
        (0..4).map(|_| format!("{:08x}", (self.ports.clock.random() * f64::from(u32::MAX)) as u32)).collect()
    }

    pub fn next_id(&self, prefix: &str) -> String {
        self.last_id.set(self.last_id.get().wrapping_add(1));
        format!("{prefix}{}", self.last_id.get())
    }

    pub fn publish(&self, change: Value) {
        self.ports.host.publish(change);
    }

    /// Tells the owner of a failure that does not end the turn.
    pub fn report(&self, error: &LindaError) {
        self.tell("onError", object! { "error": error.to_json() });
    }

    pub fn message(&self, role: Speaker, text: String) -> ChatMessage {
        let (id, agent) = (self.next_id("a"), self.agent().name);
        ChatMessage {
            id,
            role,
            text,
            agent,
            streaming: false,
            files: Vec::new(),
            unread: Vec::new(),
            replies: Vec::new(),
            fills: Vec::new(),
        }
    }

    /// Adds a message to the chat, or replaces the one with its id. An agent's message takes the writes not yet shown.
    pub fn show(&self, mut message: ChatMessage) {
        let change = {
            let mut session = self.session.borrow_mut();
            let known = session.messages.iter().rposition(|known| known.id == message.id);
            if message.role == Speaker::Assistant {
                message.fills =
                    known.and_then(|at| session.messages.get(at)).map(|old| old.fills.clone()).unwrap_or_default();
                message.fills.append(&mut session.fills);
            }
            let change = object! { "message": to_value(&message) };
            match known.and_then(|at| session.messages.get_mut(at)) {
                Some(slot) => *slot = message,
                None => session.messages.push(message),
            }
            change
        };
        self.publish(change);
    }

    pub fn make_private(&self, field: &str) {
        self.ledger.borrow_mut().make_private(field);
        self.session.borrow_mut().made_private.push(field.to_owned());
    }

    /// Text from the visitor or their files, without card numbers and without what they typed into private fields.
    pub fn conceal(&self, text: &str) -> String {
        let text = self.session.borrow_mut().vault.conceal(text);
        self.mask_distinct(&text)
    }

    /// `scrub`, which is [`conceal`](Self::conceal) or [`mask_distinct`](Self::mask_distinct), on a text of any length.
    pub async fn in_slices(&self, text: &str, scrub: fn(&Self, &str) -> String) -> String {
        let (mut scrubbed, mut rest) = (String::with_capacity(text.len()), text);
        while rest.len() > SLICE_BYTES {
            let cut = self.ledger.borrow().masker().cut(rest, SLICE_BYTES);
            let (slice, after) = rest.split_at_checked(cut).unwrap_or((rest, ""));
            scrubbed += &scrub(self, slice);
            rest = after;
            self.ports.clock.breathe().await;
        }
        scrubbed + &scrub(self, rest)
    }

    /// For text that a model could have put there. A short secret is left alone: masking a list of guesses would
    /// point at the right one.
    pub fn mask_distinct(&self, text: &str) -> String {
        self.ledger.borrow().masker().mask_distinct(text)
    }
}
