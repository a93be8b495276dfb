//! Writing fields: write them all, let the page settle once, read them all back, and try again what was not kept.

use linda_form::{CardVault, Control, Edited, Entry, Form, Kind, Operation, Plan, Ruling, Status};
use serde_json::Value;

use super::PageMount;
use super::job::{Job, Stage};
use crate::json::{Lenient, to_text, to_value};
use crate::parts;
use crate::ports::{Guard, Highlight};
use crate::workspace::Caller;

/// How long to wait for a field that is plainly not ready, such as an empty or disabled list after a choice above it.
const PATIENCE_MS: u32 = 3_000;
/// How long to wait on weaker evidence: a field or option that a choice in this write might still bring.
const SHORT_PATIENCE_MS: u32 = 700;

/// One write in progress.
pub(super) struct Batch<'a> {
    mount: &'a PageMount,
    caller: &'a Caller,
    pub form: Form,
    /// Whether a field that is not ready may still be waited for.
    is_patient: bool,
    has_written: bool,
    /// A choice was made, which is what makes other fields appear or load.
    has_chosen: bool,
}

impl<'a> Batch<'a> {
    pub fn new(mount: &'a PageMount, caller: &'a Caller, form: Form) -> Self {
        Self { mount, caller, form, is_patient: true, has_written: false, has_chosen: false }
    }

    /// `order` has each job's place in the page, and its index.
    pub async fn run(&mut self, jobs: &mut [Job], order: &[(usize, usize)]) {
        let (page, clock) = (self.mount.page(), &self.mount.world.ports.clock);
        let mut waited_from = None;
        loop {
            let mut acted = false;
            for (_, index) in order {
                if let Some(job) = jobs.get_mut(*index) {
                    acted |= self.advance(job).await;
                }
            }
            if !acted {
                let patience = |job: &Job| if let Stage::Stuck(ms) = job.stage { Some(ms) } else { None };
                let Some(patience) = jobs.iter().filter_map(patience).max() else { return };
                let waited = clock.now_ms() - *waited_from.get_or_insert(clock.now_ms());
                let left = patience.saturating_sub(waited as u32);
                self.is_patient = left > 0 && page.next_change(left).await;
                if !self.is_patient {
                    continue;
                }
            }
            page.settle().await;
            self.rescan(jobs).await;
        }
    }

    /// Scans again, and notes as Linda's own what its writes left in the page, however the page reformatted them.
    /// Anything else that the page put there is not: it may be the visitor's, or hold a secret.
    async fn rescan(&mut self, jobs: &[Job]) {
        self.form = self.mount.scan();
        self.mount.rest().await;
        for job in jobs {
            let (Some((before, was_own)), Some(Entry { control, .. })) = (&job.before, self.form.get(&job.name)) else {
                continue;
            };
            let is_kept = matches!(&job.stage, Stage::Written { plan, .. } if plan.is_kept(control));
            if control.edited != Edited::Yes && (is_kept || (*was_own && before.control.value == control.value)) {
                self.mount.note_written(job, control.value.clone());
            }
        }
        self.form = self.mount.world.ledger.borrow_mut().review(std::mem::take(&mut self.form));
    }

    /// The job's field as it is at this moment.
    fn current(&mut self, job: &mut Job) -> Option<Entry> {
        if self.form.find(&job.name).is_some_and(|entry| !self.mount.page().is_current(&entry.control)) {
            self.form = self.mount.scan();
        }
        let entry = self.form.find(&job.name)?;
        job.name.clone_from(&entry.field.name);
        Some(entry.clone())
    }

    /// Takes the job one step on. Gives whether the page was touched.
    async fn advance(&mut self, job: &mut Job) -> bool {
        let next = match &job.stage {
            Stage::Done(_) => None,
            Stage::Written { .. } => self.next_attempt(job),
            Stage::New | Stage::Stuck(_) => self.first_attempt(job).await,
        };
        let Some((entry, operation)) = next else { return false };
        if job.before.is_none() {
            let was_own = self.mount.world.ledger.borrow().has_written(&entry);
            job.before = Some((entry.clone(), was_own));
        }
        if let Stage::Written { plan, .. } = &job.stage {
            // Noted ahead, so that a write that is stopped half-way can still be undone.
            self.mount.note_written(job, plan.value.clone());
        }
        self.has_written = true;
        self.has_chosen |= !entry.field.kind.is_free_text();
        match (self.mount.page().apply(&entry.control, &operation).await, &mut job.stage) {
            // What is found while the old value is put back is not what was asked for.
            (Ok(Some(found)), Stage::Written { plan, tried }) if *tried <= plan.attempts.len() => {
                plan.resolve(entry.field.kind, found);
            }
            (Ok(_), _) => {}
            (Err(message), _) => job.refuse(Status::Rejected, self.mount.mask(&message)),
        }
        self.mount.world.ports.clock.breathe().await;
        true
    }

    async fn first_attempt(&mut self, job: &mut Job) -> Option<(Entry, Operation)> {
        let policy = &self.mount.world.config.policy;
        let (entry, plan) = loop {
            let Some(entry) = self.current(job) else {
                return self.stuck(
                    job,
                    if self.has_chosen { SHORT_PATIENCE_MS } else { 0 },
                    self.form.no_such_field(&job.name),
                );
            };
            let is_card = CardVault::find_placeholder(&to_text(&job.write.value)).is_some();
            if job.is_visitors {
                job.is_hooked |= entry.field.private;
            } else if let (Ruling::Block(reason), None) = (policy.may_touch(&entry, is_card), &job.restores) {
                if entry.field.private && !is_card {
                    self.mount.page().highlight(entry.control.handle, Highlight::Wanted);
                }
                job.refuse(Status::Blocked, reason);
                return None;
            }
            match self.plan(job, &entry.control) {
                Err(message) if self.is_patient || job.is_hooked => {
                    return self.stuck(job, self.patience(&entry), message);
                }
                Ok(plan) if job.is_hooked => break (entry, plan),
                // The hook takes time and may write, so the field is looked up again after it.
                plan => self.ask_hook(job, &entry, plan.ok()).await?,
            }
        };
        let ruling = if job.is_approved { Ruling::Allow } else { policy.may_change(&entry, job.write.overwrite) };
        let operation =
            plan.attempts.first().cloned().filter(|_| !plan.is_kept(&entry.control) || entry.field.kind == Kind::File);
        match ruling {
            Ruling::Block(reason) if operation.is_some() => job.refuse(Status::Blocked, reason),
            Ruling::Ask(_) if operation.is_some() && !self.mount.has_room_to_ask(&job.name) => job
                .refuse(Status::Blocked, "Too many questions wait for the visitor. Write it once they have answered."),
            Ruling::Ask(question) if operation.is_some() => {
                match parts::ask_to_fill(self.mount, question, &entry, &plan, &job.write, self.caller).await {
                    Ok(()) => job.refuse(Status::Pending, "The visitor is asked to confirm. Do not write it again."),
                    Err(_) => {
                        job.refuse(Status::Blocked, "It needs the visitor's confirmation, and they could not be asked.")
                    }
                }
            }
            _ => {
                job.stage = Stage::Written { plan, tried: 1 };
                return Some((entry, operation?));
            }
        }
        None
    }

    /// The next way to write a value that the page did not keep, and in the end the value that was there before.
    fn next_attempt(&mut self, job: &mut Job) -> Option<(Entry, Operation)> {
        let entry = self.form.get(&job.name)?.clone();
        let Stage::Written { plan, tried } = &job.stage else { return None };
        let breaks_pattern =
            entry.field.error.is_some() && entry.field.pattern.is_some() && *tried < plan.attempts.len();
        let is_visitors = entry.control.typing || entry.control.edited == Edited::Yes;
        if (plan.is_kept(&entry.control) && !breaks_pattern) || is_visitors || job.before.is_none() {
            return None;
        }
        let (tried, attempts) = (*tried, plan.attempts.len());
        // The options may have been replaced since the first attempt.
        let plan = if tried < attempts { self.plan(job, &entry.control).ok()? } else { plan.clone() };
        let operation = match &job.before {
            // What a mask made of the value means something else, and must not stay in the form.
            Some((before, _)) if tried == attempts && before.control.value != entry.control.value => {
                Plan::restore(&entry.control, before.control.value.clone()).attempts.into_iter().next()
            }
            _ => plan.attempts.get(tried).cloned(),
        };
        job.stage = Stage::Written { plan, tried: tried + 1 };
        Some((entry, operation?))
    }

    fn stuck<T>(&self, job: &mut Job, patience_ms: u32, message: String) -> Option<T> {
        if self.is_patient {
            job.stage = Stage::Stuck(patience_ms)
        } else {
            job.refuse(Status::Rejected, message)
        }
        None
    }

    fn patience(&self, entry: &Entry) -> u32 {
        let has_options = entry.field.kind.has_options();
        match entry.field.disabled || (has_options && entry.field.choices().is_empty()) {
            true if self.has_chosen || (self.has_written && has_options) => PATIENCE_MS,
            true if self.has_written => SHORT_PATIENCE_MS,
            false if self.has_chosen && entry.field.kind == Kind::Select => SHORT_PATIENCE_MS,
            _ => 0,
        }
    }

    fn plan(&self, job: &Job, control: &Control) -> Result<Plan, String> {
        if let Some(value) = &job.restores {
            return Ok(Plan::restore(control, value.clone()));
        }
        let mut session = self.mount.world.session.borrow_mut();
        let text = to_text(&job.write.value);
        let value = match (session.vault.resolve(&text), CardVault::find_placeholder(&text)) {
            (Some(number), _) => number.into(),
            (None, Some(_)) => {
                return Err("Write the placeholder alone, exactly as the visitor's message has it.".into());
            }
            (None, None) => job.write.value.clone(),
        };
        let mut plan = Plan::new(control, &value).map_err(|message| session.vault.conceal(&message))?;
        if control.kind == Kind::Radio && plan.value.is_empty() && !control.is_blank() {
            return Err("A radio group cannot be cleared. Choose another option.".into());
        }
        if control.kind == Kind::File {
            let name = |path: &String| {
                let file = session.files.iter().find(|file| file.path() == *path && !file.is_refused);
                let file = file.ok_or("Write the path of a file that the visitor gave: /user/files/<id>.")?;
                control.check_accepts(&file.name, &file.media_type).map(|()| file.name.clone())
            };
            plan.resolve(Kind::File, plan.value.items().iter().map(name).collect::<Result<_, _>>()?);
        }
        Ok(plan)
    }

    /// `beforeFieldFill`, once for each option. It sees options by their values, however the writer spelled them.
    async fn ask_hook(&self, job: &mut Job, entry: &Entry, plan: Option<Plan>) -> Option<()> {
        job.is_hooked = true;
        let world = &self.mount.world;
        if !world.ports.host.listens("beforeFieldFill") {
            return Some(());
        }
        let kind = entry.field.kind;
        let mut items: Vec<String> = match (plan, &job.write.value) {
            (Some(plan), _) if kind.has_options() || kind == Kind::Checkbox => plan.value.items(),
            (_, Value::Array(items)) => items.iter().map(to_text).collect(),
            (_, Value::Null) => Vec::new(),
            (_, value) => vec![to_text(value)],
        };
        if items.is_empty() {
            items.push(String::new());
        }
        let mut is_mutated = false;
        for item in &mut items {
            let payload = object! {
                "field": job.name.as_str(),
                "value": item.as_str(),
                "rawValue": job.write.value.clone(),
                "source": to_value(&self.caller.source),
                "confidence": job.write.confidence,
            };
            // What the owner does in a hook is not the page answering Linda.
            self.mount.page().guard(Guard::Off);
            let verdict = world.ask("beforeFieldFill", payload, self.caller.depth).await;
            self.mount.page().guard(Guard::SubmitsAndNavigation);
            let value = to_text(verdict.map_err(|veto| job.refuse(Status::Blocked, veto.message())).ok()?.at("value"));
            is_mutated |= std::mem::replace(item, value.clone()) != value;
        }
        if is_mutated {
            job.write.value = if kind.is_multiple() { items.into() } else { items.concat().into() };
        }
        Some(())
    }
}
