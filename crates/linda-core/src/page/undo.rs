//! Taking writes back.

use linda_form::{FieldValue, Status, Write};
use linda_vfs::VfsResult;
use serde_json::Value;

use super::PageMount;
use super::job::Job;
use crate::workspace::{Caller, Source};

/// For each field that Linda changed: what it held before the last turn, or the last direct write, that changed it.
#[derive(Default)]
pub(super) struct Journal {
    changes: Vec<Change>,
    round: u32,
}

#[derive(Clone)]
struct Change {
    name: String,
    previous: FieldValue,
    was_own: bool,
    round: u32,
}

impl Journal {
    pub fn begin_write(&mut self, caller: &Caller) {
        self.round += u32::from(caller.source != Source::Agent && caller.depth == 0);
    }
}

impl PageMount {
    pub fn begin_turn(&self) {
        self.journal.borrow_mut().round += 1;
    }

    /// Notes that `value` is what a job left in its field.
    pub(super) fn note_written(&self, job: &Job, value: FieldValue) {
        let Journal { changes, round } = &mut *self.journal.borrow_mut();
        let Some((before, was_own)) = job.before.as_ref().filter(|_| job.restores.is_none() && !job.is_visitors) else {
            return;
        };
        self.world.ledger.borrow_mut().record(&job.name, value);
        changes.retain(|change| change.name != job.name || change.round == *round);
        if !changes.iter().any(|change| change.name == job.name) {
            changes.push(Change {
                name: job.name.clone(),
                previous: before.control.value.clone(),
                was_own: *was_own,
                round: *round,
            });
        }
    }

    /// Restores one field, or all that the last round changed. What the visitor has changed since stays as it is.
    pub async fn undo(&self, field: Option<&str>, caller: &Caller) -> VfsResult<Value> {
        let _turn = self.take_turn(caller).await?;
        let form = self.look();
        let changes: Vec<Change> = {
            let journal = self.journal.borrow();
            let last_round = journal.changes.last().map(|change| change.round);
            let is_wanted =
                |change: &&Change| field.map_or(Some(change.round) == last_round, |name| change.name == name);
            journal.changes.iter().filter(is_wanted).cloned().collect()
        };
        let job = |change: &Change| {
            let mut job = Job::new(change.name.clone(), Ok(Write::default()));
            (job.is_hooked, job.is_approved, job.restores) = (true, true, Some(change.previous.clone()));
            let is_replaced =
                |entry| !self.world.ledger.borrow().has_written(entry) && entry.control.value != change.previous;
            if form.get(&change.name).is_some_and(is_replaced) {
                job.refuse(Status::Blocked, "The field has been changed since Linda wrote it.");
            }
            job
        };
        let mut jobs: Vec<Job> = changes.iter().map(job).collect();
        if let Some(name) = field.filter(|_| jobs.is_empty()) {
            jobs.push(Job::new(name.to_owned(), Err("Linda has not changed this field.".into())));
        }
        let receipt = self.fill(jobs, caller).await;
        for change in &changes {
            self.journal.borrow_mut().changes.retain(|known| known.name != change.name);
            let mut ledger = self.world.ledger.borrow_mut();
            if change.was_own {
                ledger.record(&change.name, change.previous.clone());
            } else {
                ledger.disown(&change.name);
            }
        }
        self.look();
        Ok(receipt)
    }
}
