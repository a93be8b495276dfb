//! A write to fields, from its jobs to its receipt.

use linda_form::{Form, Outcome, Receipt, Status};
use serde_json::Value;

use super::PageMount;
use super::batch::Batch;
use super::job::{Job, Stage};
use crate::json::{Lenient, to_value};
use crate::ports::{Guard, Highlight};
use crate::state::Fill;
use crate::workspace::{Caller, Source};

impl PageMount {
    pub(super) async fn fill(&self, mut jobs: Vec<Job>, caller: &Caller) -> Value {
        let before = self.look();
        self.rest().await;
        let mut order: Vec<(usize, usize)> = Vec::new();
        for (index, job) in jobs.iter().enumerate() {
            let position = before.find(&job.name).and_then(|entry| before.position(&entry.field.name));
            let key = (position.unwrap_or(usize::MAX), index);
            order.insert(order.partition_point(|known| *known < key), key);
        }
        let mut batch = Batch::new(self, caller, Form::clone(&before));
        {
            let _guard = self.guarded(Guard::SubmitsAndNavigation);
            batch.run(&mut jobs, &order).await;
            let is_approved = |name: &str| jobs.iter().any(|job| job.is_approved && job.name == name);
            batch.form = self.take_back_consent(&before, batch.form, &is_approved).await;
        }
        let after = self.adopt(batch.form);
        let outcomes = order
            .iter()
            .filter_map(|(_, index)| jobs.get(*index))
            .map(|job| (job.name.clone(), self.conclude(job, &after, caller)));
        let mut receipt = Value::from(Receipt::new(outcomes.collect(), &before, &after).to_json());
        if let Some((_, message)) = self.deal_with_stopped(&after, false, caller).await {
            receipt.set("note", message.into());
        }
        receipt
    }

    /// The job's outcome, which the hooks and the chat hear of too.
    fn conclude(&self, job: &Job, form: &Form, caller: &Caller) -> Outcome {
        let entry = form.get(&job.name);
        let outcome = match &job.stage {
            Stage::Written { plan, .. } => Outcome::read_back(plan, entry),
            Stage::Done(outcome) => outcome.clone(),
            Stage::New | Stage::Stuck(_) => Outcome::unwritten(Status::Rejected, form.no_such_field(&job.name)),
        };
        let Some(entry) = entry.filter(|_| matches!(job.stage, Stage::Written { .. })) else { return outcome };
        let previous = job.before.as_ref().map_or(&entry.field, |(before, _)| &before.field);
        let payload = object! {
            "field": job.name.as_str(),
            "value": to_value(&outcome.value),
            "previous": to_value(&previous.value),
            "status": to_value(&outcome.status),
            "source": to_value(&caller.source),
        };
        self.world.ports.host.tell("afterFieldFill", payload, caller.depth);
        if job.before.is_some() && outcome.status == Status::Filled {
            self.page().highlight(entry.control.handle, Highlight::Filled);
        }
        if caller.source == Source::Agent && job.restores.is_none() {
            let fills = &mut self.world.session.borrow_mut().fills;
            fills.retain(|fill| fill.field != job.name);
            fills.push(Fill {
                field: job.name.clone(),
                label: entry.field.caption().to_owned(),
                value: entry.shown_value(),
                status: outcome.status,
                confidence: job.write.confidence,
                evidence: job.write.evidence.clone(),
            });
        }
        outcome
    }
}
