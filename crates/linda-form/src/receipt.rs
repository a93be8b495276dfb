//! What a write really did.

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::{Entry, Field, FieldValue, Form, Plan};

/// Enough for the model to choose from a short list without another read.
const OPTIONS_IN_RECEIPT: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "types", derive(ts_rs::TS), ts(rename = "FillStatus"))]
#[serde(rename_all = "camelCase")]
pub enum Status {
    Filled,
    Invalid,
    Rejected,
    Blocked,
    Pending,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "types", derive(ts_rs::TS), ts(rename = "FillOutcome", optional_fields))]
pub struct Outcome {
    pub status: Status,
    /// What the page holds. Absent where nothing was written, and for a private field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<FieldValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

impl Outcome {
    pub fn unwritten(status: Status, message: impl Into<String>) -> Self {
        Self { status, value: None, message: Some(message.into()) }
    }

    /// Judges a field as the page shows it after settling. `None` is a field that is no longer there.
    pub fn read_back(plan: &Plan, entry: Option<&Entry>) -> Self {
        let Some(Entry { field, control }) = entry else {
            return Self::unwritten(Status::Failed, "The field left the page, so the value could not be read back.");
        };
        let (status, message) = match &field.error {
            _ if !plan.is_kept(control) => {
                let complaint = field.error.as_ref().map(|error| format!(" It says: {error}")).unwrap_or_default();
                (Status::Failed, Some(format!("The page did not keep the value.{complaint}")))
            }
            Some(error) => (Status::Invalid, Some(error.clone())),
            None => (Status::Filled, None),
        };
        Self { status, value: field.value.clone(), message }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Receipt {
    pub fields: Vec<(String, Outcome)>,
    pub appeared: Vec<Field>,
    pub removed: Vec<String>,
    /// Fields that the page changed by itself in answer, with their new values.
    pub changed: Vec<(String, FieldValue)>,
    pub missing: Vec<String>,
}

impl Receipt {
    pub fn new(fields: Vec<(String, Outcome)>, before: &Form, after: &Form) -> Self {
        let only_in = |form: &Form, other: &Form| -> Vec<Field> {
            form.fields().filter(|field| other.get(&field.name).is_none()).cloned().collect()
        };
        let changed = |field: &Field| {
            let is_changed = before.get(&field.name)?.field.value != field.value;
            let is_news = is_changed && !fields.iter().any(|(name, _)| *name == field.name);
            Some((field.name.clone(), field.value.clone()?)).filter(|_| is_news)
        };
        Self {
            appeared: only_in(after, before),
            removed: only_in(before, after).into_iter().map(|field| field.name).collect(),
            changed: after.fields().filter_map(changed).collect(),
            missing: after.missing().into_iter().map(str::to_owned).collect(),
            fields,
        }
    }

    pub fn to_json(&self) -> Map<String, Value> {
        let appeared = |field: &Field| {
            let mut entry = json!({ "name": field.name, "label": field.label, "type": field.kind });
            if let (Some(entry), 1..=OPTIONS_IN_RECEIPT) = (entry.as_object_mut(), field.choices().len()) {
                entry.insert("options".into(), field.choices().iter().map(|option| option.label.as_str()).collect());
            }
            entry
        };
        let mut receipt = Map::new();
        receipt.insert(
            "fields".into(),
            self.fields.iter().map(|(name, outcome)| (name.clone(), json!(outcome))).collect(),
        );
        receipt.insert("appeared".into(), self.appeared.iter().map(appeared).collect());
        receipt.insert("removed".into(), json!(self.removed));
        receipt.insert("missing".into(), json!(self.missing));
        if !self.changed.is_empty() {
            receipt.insert(
                "changed".into(),
                self.changed.iter().map(|(name, value)| (name.clone(), value.to_json())).collect(),
            );
        }
        receipt
    }
}
