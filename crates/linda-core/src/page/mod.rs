//! `/page`: the page as files, where a write fills a field or presses a button.

mod batch;
mod consent;
mod document;
mod files;
mod fill;
mod job;
mod pending;
mod press;
mod undo;

use std::cell::RefCell;
use std::rc::Rc;

use linda_form::{Action, Form};
use linda_vfs::{Code, VfsResult};
use serde_json::{Map, Value};

pub(crate) use self::press::Report;
use crate::json::to_value;
use crate::ports::{Guard, Page};
use crate::task::{Queue, Ticket};
use crate::workspace::Caller;
use crate::world::World;

const MAX_HOOK_DEPTH: u32 = 4;
const LARGE_FORM_FIELDS: usize = 30;

pub(crate) struct PageMount {
    world: Rc<World>,
    writers: Queue,
    /// The form as it was last published.
    shown: RefCell<Rc<Form>>,
    /// Values from a wizard's earlier steps.
    earlier: RefCell<Map<String, Value>>,
    journal: RefCell<undo::Journal>,
    waiting: RefCell<Vec<pending::Waiting>>,
    /// External fields that the visitor says they have filled.
    vouched: RefCell<Vec<String>>,
}

/// Keeps the page from submitting or leaving while Linda works on it, also if that work is dropped half-way.
struct Guarded<'a>(&'a dyn Page);

impl Drop for Guarded<'_> {
    fn drop(&mut self) {
        self.0.guard(Guard::Off);
    }
}

impl PageMount {
    pub fn new(world: Rc<World>) -> Self {
        Self {
            world,
            writers: Queue::default(),
            shown: RefCell::default(),
            earlier: RefCell::default(),
            journal: RefCell::default(),
            waiting: RefCell::default(),
            vouched: RefCell::default(),
        }
    }

    fn page(&self) -> &dyn Page {
        &*self.world.ports.page
    }

    pub fn has_target(&self) -> bool {
        self.page().scan(&self.world.agent().target).is_some()
    }

    /// The form as it is now. A target that has left the page is a form with no fields.
    fn scan(&self) -> Form {
        let scan = self.page().scan(&self.world.agent().target).unwrap_or_default();
        let mut ledger = self.world.ledger.borrow_mut();
        ledger.notice(&scan.bystanders);
        ledger.form(scan.controls).cut(scan.is_cut)
    }

    /// Scans, and brings the state in line with what it finds.
    pub fn look(&self) -> Rc<Form> {
        self.adopt(self.scan())
    }

    /// A look at a large form is as much work as one task should hold.
    pub async fn rest(&self) {
        if self.shown().entries().len() >= LARGE_FORM_FIELDS {
            self.world.ports.clock.breathe().await;
        }
    }

    pub fn shown(&self) -> Rc<Form> {
        self.shown.borrow().clone()
    }

    fn adopt(&self, form: Form) -> Rc<Form> {
        let form = Rc::new(form);
        let before = self.shown.replace(form.clone());
        // Most fields going at once is a wizard moving on. A few going is a condition that no longer holds.
        let staying = before.fields().filter(|field| form.get(&field.name).is_some()).count();
        if staying * 2 < before.entries().len() {
            self.earlier.borrow_mut().extend(before.values());
        }
        if !before.fields().eq(form.fields()) {
            let fields: Value = form.fields().map(to_value).collect();
            self.world.publish(object! { "fields": fields, "progress": to_value(&form.progress()) });
        }
        self.drop_lapsed(&form);
        form
    }

    /// For when the page says that something happened. A write in progress looks by itself when it is done.
    pub async fn refresh(&self) {
        if self.writers.is_idle() {
            let form = self.look();
            self.deal_with_stopped(&form, false, &self.world.caller()).await;
        }
    }

    pub fn actions(&self) -> Vec<Action> {
        let policy = &self.world.config.policy;
        let pressables =
            self.page().pressables(&self.world.agent().target, policy.steps.as_deref().unwrap_or_default());
        self.world.ledger.borrow_mut().actions(pressables, policy)
    }

    pub fn url(&self) -> String {
        self.mask(self.world.config.policy.visible_url(&self.page().place().url))
    }

    pub fn title(&self) -> String {
        self.mask(&self.page().place().title)
    }

    fn mask(&self, text: &str) -> String {
        self.world.ledger.borrow().masker().mask(text)
    }

    /// Every value that is not private, across the steps of the flow.
    pub fn data(&self, form: &Form) -> Map<String, Value> {
        let mut data = self.earlier.borrow().clone();
        data.extend(form.values());
        data
    }

    /// Takes the values of the flow's earlier pages.
    pub fn remember(&self, data: Map<String, Value>) {
        self.earlier.replace(data);
    }

    pub fn reset(&self) {
        self.earlier.take();
        self.journal.take();
        self.vouched.take();
        self.waiting.take();
        self.publish_pending();
    }

    /// Writes run one at a time and in order, but one from inside a hook runs at once: the writer ahead waits for it.
    async fn take_turn(&self, caller: &Caller) -> VfsResult<Option<Ticket<'_>>> {
        match caller.depth {
            0 => Ok(Some(self.writers.enter().await)),
            1..=MAX_HOOK_DEPTH => Ok(None),
            _ => Err(Code::Invalid.with(format!("Hooks that write are nested more than {MAX_HOOK_DEPTH} deep"))),
        }
    }

    fn guarded(&self, guard: Guard) -> Guarded<'_> {
        self.page().guard(guard);
        Guarded(self.page())
    }
}
