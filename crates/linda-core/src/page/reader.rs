//! Looking at the page, and keeping the state in line with what it shows.

use std::cell::{Cell, RefCell, RefMut};
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use linda_form::{Action, Actions, Entry, FieldValue, Form, Journey, Kind, Location, Look};
use linda_text::fold::clip;
use serde_json::{Map, Value};

use super::Confirmations;
use crate::config::{Agent, Target};
use crate::context::Context;
use crate::ports::{Buttons, ChangeWatch, Scan};
use crate::state::StateChange;
use crate::{ErrorCode, LindaError};

const LARGE_FORM_FIELDS: usize = 30;
const MAX_ERRORS: usize = 10;
const MAX_ERROR_CHARS: usize = 500;

/// What a field holds, as far as it may be kept.
pub(crate) enum Held {
    Value(Value),
    /// A hash of a private field's value, which only tells whether that has changed.
    Secret(u64),
}

/// What was found in a target. It holds until the page changes.
struct Known<T> {
    target: Target,
    found: T,
    watch: Box<dyn ChangeWatch>,
}

impl<T> Known<T> {
    fn holds_for(&self, target: &Target) -> bool {
        self.target == *target && !self.watch.may_have_changed()
    }
}

pub(crate) struct PageReader {
    context: Rc<Context>,
    confirmations: Rc<Confirmations>,
    last_look: RefCell<Rc<Form>>,
    kept_look: Cell<Option<Known<Rc<Form>>>>,
    known_actions: Cell<Option<Known<Rc<Actions>>>>,
    /// Values from a wizard's earlier steps.
    earlier_values: RefCell<Map<String, Value>>,
    /// The same for its private fields.
    earlier_secrets: RefCell<BTreeMap<String, u64>>,
    /// The agent whose part is looked at for the moment, in the place of the current one's.
    other_part: RefCell<Option<Rc<Agent>>>,
}

/// While it lives, the reader looks at another agent's part of the page.
pub(super) struct OtherPart<'a>(&'a PageReader);

impl Drop for OtherPart<'_> {
    fn drop(&mut self) {
        self.0.other_part.take();
    }
}

impl PageReader {
    pub(super) fn new(context: Rc<Context>, confirmations: Rc<Confirmations>) -> Self {
        Self {
            context,
            confirmations,
            last_look: RefCell::default(),
            kept_look: Cell::default(),
            known_actions: Cell::default(),
            earlier_values: RefCell::default(),
            earlier_secrets: RefCell::default(),
            other_part: RefCell::default(),
        }
    }

    pub fn journey(&self) -> RefMut<'_, Journey> {
        self.confirmations.journey.borrow_mut()
    }

    /// The agent whose part is looked at.
    fn agent(&self) -> Rc<Agent> {
        self.other_part.borrow().clone().unwrap_or_else(|| self.context.agents.current())
    }

    /// The agents that work on another part of the page than the current one.
    pub(super) fn other_parts(&self) -> Vec<Rc<Agent>> {
        let current = self.context.agents.current();
        self.context.agents.others().into_iter().filter(|agent| agent.target != current.target).collect()
    }

    pub(super) fn enter(&self, agent: Rc<Agent>) -> OtherPart<'_> {
        self.other_part.replace(Some(agent));
        OtherPart(self)
    }

    /// The other agent's part that has this field, as it is now.
    pub(super) fn part_with(&self, field: &str) -> Option<Rc<Form>> {
        let owner = self.journey().find_earlier(field)?.agent.clone();
        let _part = self.enter(self.other_parts().into_iter().find(|agent| agent.name == owner)?);
        Some(self.look())
    }

    /// Brings the journey up to date with what the other agents' parts hold: a submit sends those too.
    pub(super) fn look_at_other_parts(&self) {
        let others = self.other_parts();
        if others.is_empty() || self.other_part.borrow().is_some() {
            return;
        }
        for agent in others {
            let _part = self.enter(agent);
            self.look();
        }
        // The page works on what it scanned last.
        self.scan();
    }

    pub fn check_target(&self) -> Result<(), LindaError> {
        let target = &self.context.agents.current().target;
        if self.context.ports.page.has_target(target) {
            return Ok(());
        }
        let selector = target.selector.as_deref().unwrap_or_default();
        let message = format!("Nothing in the page matches config.target.selector: {selector}");
        Err(LindaError { retryable: true, ..ErrorCode::TargetNotFound.with(message) })
    }

    /// The form as it is now. A target that has left the page is a form with no fields.
    pub(super) fn scan(&self) -> Form {
        self.form_from(self.context.ports.page.scan(&self.agent().target))
    }

    /// [`scan`](Self::scan) with no long task, however large the form is.
    pub(super) async fn scan_in_slices(&self) -> Form {
        let agent = self.agent();
        let scan = self.context.ports.page.scan_in_slices(&agent.target).await;
        // A write to another agent's part may have begun or ended meanwhile.
        if self.agent().target == agent.target { self.form_from(scan) } else { self.scan() }
    }

    fn form_from(&self, scan: Option<Scan>) -> Form {
        let (Context { ports, privacy, .. }, scan) = (&*self.context, scan.unwrap_or_default());
        let mut errors = ports.page.errors(&self.agent().target);
        errors.retain(|error| {
            !scan.controls.iter().any(|control| control.error.contains(error) || control.hint == *error)
        });
        privacy.ledger().notice(&scan.bystanders);
        let mut form = privacy.ledger().form(scan.controls).cut(scan.is_cut);
        form.errors =
            errors.iter().take(MAX_ERRORS).map(|e| clip(&privacy.mask_page_text(e), MAX_ERROR_CHARS)).collect();
        form
    }

    /// Scans, and publishes what it finds.
    pub fn look(&self) -> Rc<Form> {
        self.publish(self.scan())
    }

    /// [`look`](Self::look) for the steps of every turn, and of each change by the visitor.
    pub async fn look_in_slices(&self) -> Rc<Form> {
        let form = self.publish(self.scan_in_slices().await);
        self.yield_if_large().await;
        form
    }

    /// A look that also serves for the [`next`](Self::look_unless_kept) one.
    pub async fn look_and_keep(&self) -> Rc<Form> {
        let form = self.publish(self.scan_in_slices().await);
        self.kept_look.set(Some(self.known(form.clone())));
        self.yield_if_large().await;
        form
    }

    pub fn drop_kept_look(&self) {
        self.kept_look.take();
    }

    /// The look that was just kept, if the page is still the same. For reading only: a write looks for itself.
    pub async fn look_unless_kept(&self) -> Rc<Form> {
        match self.kept_look.take().filter(|kept| kept.holds_for(&self.agent().target)) {
            Some(kept) => kept.found,
            None => self.look_in_slices().await,
        }
    }

    fn known<T>(&self, found: T) -> Known<T> {
        Known { target: self.agent().target.clone(), found, watch: self.context.ports.page.watch() }
    }

    /// The form as it was last published.
    pub fn last_look(&self) -> Rc<Form> {
        self.last_look.borrow().clone()
    }

    /// Makes `form` the state's, and withdraws the confirmations that no longer hold.
    pub(super) fn publish(&self, form: Form) -> Rc<Form> {
        let form = Rc::new(form);
        self.note_in_journey(&form);
        if self.other_part.borrow().is_some() {
            return form;
        }
        self.drop_kept_look();
        let before = self.last_look.replace(form.clone());
        // Most fields going at once is a wizard moving on. A few going is a condition that no longer holds.
        let staying = before.fields().filter(|field| form.get(&field.name).is_some()).count();
        if staying * 2 < before.entries().len() {
            self.earlier_values.borrow_mut().extend(before.values());
            let private = before.entries().iter().filter(|entry| entry.field.private);
            self.earlier_secrets.borrow_mut().extend(private.map(|entry| (entry.field.name.clone(), hash(entry))));
        }
        if !before.fields().eq(form.fields()) {
            let (fields, progress) = (form.fields().cloned().collect(), form.progress());
            self.context.ports.host.publish(StateChange::Fields { fields, progress });
        }
        if before.errors != form.errors {
            self.context.ports.host.publish(StateChange::Errors { errors: form.errors.clone() });
        }
        self.confirmations.withdraw_lapsed(&form, &|| self.actions());
        form
    }

    fn note_in_journey(&self, form: &Form) {
        let Context { ports, config, agents, privacy, .. } = &*self.context;
        let (agent, location) = (self.agent(), self.location());
        let is_other_part = self.other_part.borrow().is_some();
        let is_apart = is_other_part.then(|| {
            let forms = [&agent, &agents.current()].map(|agent| ports.page.form_of(&agent.target));
            matches!(forms, [Some(theirs), Some(ours)] if theirs != ours)
        });
        let look = Look { form, location, agent: &agent.name, ledger: &privacy.ledger(), phrases: config.phrases() };
        let Some(is_apart) = is_apart else { return self.journey().see(&look) };
        self.journey().see_other_part(&look, is_apart);
        let mut earlier = self.earlier_values.borrow_mut();
        for (name, value) in form.values() {
            if !is_apart || earlier.contains_key(&name) {
                earlier.insert(name, value);
            }
        }
    }

    pub(super) fn location(&self) -> Location {
        self.confirmations.location()
    }

    /// Whether the page has a button that submits, or leads to another step.
    pub fn has_way_on(&self) -> bool {
        let is_way_on = |action: &Action| action.moves_on() && action.kind() != "link";
        self.actions().list.iter().any(is_way_on)
    }

    /// Each step of the work on a large form is as much as one task should hold, so this lets the page run after one.
    pub async fn yield_if_large(&self) {
        if self.last_look().entries().len() >= LARGE_FORM_FIELDS {
            self.context.ports.clock.yield_to_page().await;
        }
    }

    pub fn actions(&self) -> Actions {
        let Context { ports, config, privacy, .. } = &*self.context;
        let steps = config.policy.steps.as_deref().unwrap_or_default();
        let Buttons { pressables, is_cut } = ports.page.pressables(&self.agent().target, steps);
        Actions { list: privacy.ledger().actions(pressables, &config.policy), is_cut }
    }

    /// The buttons, with no new look while the page stays as it is. For reading only: a press looks for itself.
    pub fn recent_actions(&self) -> Rc<Actions> {
        let known = self.known_actions.take().filter(|known| known.holds_for(&self.agent().target));
        let known = known.unwrap_or_else(|| {
            self.look();
            self.known(Rc::new(self.actions()))
        });
        let actions = known.found.clone();
        self.known_actions.set(Some(known));
        actions
    }

    pub fn url(&self) -> String {
        let url = self.context.ports.page.place().url;
        self.context.privacy.mask_page_text(self.context.config.policy.visible_url(&url))
    }

    pub fn title(&self) -> String {
        self.context.privacy.mask_page_text(&self.context.ports.page.place().title)
    }

    /// Every value that is not private: those in `form`, and those of the flow's earlier steps.
    pub fn flow_data(&self, form: &Form) -> Map<String, Value> {
        let mut data = self.earlier_values.borrow().clone();
        data.extend(form.values());
        data
    }

    /// What the field held at the last look, or when its step was left.
    pub fn held(&self, name: &str) -> Option<Held> {
        match self.last_look().get(name) {
            Some(entry) if entry.field.private => Some(Held::Secret(hash(entry))),
            Some(entry) => Some(Held::Value(entry.field.value.as_ref().map_or(Value::Null, FieldValue::to_json))),
            None => (self.earlier_values.borrow().get(name).cloned().map(Held::Value))
                .or_else(|| self.earlier_secrets.borrow().get(name).copied().map(Held::Secret)),
        }
    }

    pub(super) fn set_earlier_values(&self, values: Map<String, Value>) {
        self.earlier_values.replace(values);
        self.earlier_secrets.take();
    }
}

/// A page that regroups a card number's digits has not changed it. In a password, every character counts.
fn hash(Entry { control, .. }: &Entry) -> u64 {
    let (mut hasher, text) = (DefaultHasher::new(), control.value.to_text());
    if control.kind == Kind::Password { text } else { linda_text::fold::squash(&text) }.hash(&mut hasher);
    hasher.finish()
}
