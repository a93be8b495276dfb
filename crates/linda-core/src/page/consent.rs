//! Consent that the page gives by itself, in answer to a write or a press: "select all" ticks the terms too.

use linda_form::{Edited, Form, Plan};

use super::PageMount;

impl PageMount {
    /// Takes back each consent that is new in `after` and not the visitor's doing. Gives the form as it is then.
    pub(super) async fn take_back_consent(
        &self,
        before: &Form,
        mut after: Form,
        is_approved: &dyn Fn(&str) -> bool,
    ) -> Form {
        let mut is_changed = false;
        for entry in after.entries() {
            let Some(old) = before.get(&entry.field.name).filter(|old| old.field.is_empty()) else { continue };
            let is_visitors = entry.control.edited == Edited::Yes && old.control.edited != Edited::Yes;
            let is_given = entry.field.consent && !entry.field.is_empty() && !is_visitors;
            if !is_given || is_approved(&entry.field.name) {
                continue;
            }
            if let Some(operation) = Plan::restore(&entry.control, old.control.value.clone()).attempts.first() {
                is_changed |= self.page().apply(&entry.control, operation).await.is_ok();
            }
        }
        if is_changed {
            self.page().settle().await;
            after = self.scan();
        }
        after
    }
}
