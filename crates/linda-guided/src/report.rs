//! Writing values, and telling the visitor what the receipt says became of them.

use linda_form::{Control, FieldValue, Kind, Plan};
use serde_json::{Map, Value, json};

use crate::guide::{Call, Guide, View};
use crate::read::{Fill, Reading};
use crate::slot::Slot;
use crate::{Move, say};

impl Guide {
    /// Writes what was read. `None` if nothing of it goes to the page.
    pub(crate) fn write(&mut self, reading: Reading, view: &View) -> Option<Move> {
        self.doubts.splice(0..0, reading.doubts);
        if reading.has_secret {
            self.note(say::NO_SECRETS);
        }
        if let Some(slot) = reading
            .misfit
            .and_then(|name| view.get(&name))
            .filter(|slot| !reading.fills.iter().any(|fill| fill.name == slot.name()))
        {
            self.note(&say::misfit(slot));
            self.turn.next = Some(slot.name().to_owned());
        }
        let (mut values, mut noted) = (Map::new(), Vec::new());
        for Fill { name, value, is_explicit, evidence } in reading.fills {
            let Some(slot) = view.get(&name) else { continue };
            self.skipped.retain(|skipped| *skipped != name);
            // A "no" or a cleared field is an answer too, and is not asked for again.
            if value.is_empty() {
                self.skipped.push(name.clone());
            }
            self.turn.written.push(name.clone());
            if slot.is_point {
                noted.extend(self.keep_point(slot, &value));
                continue;
            }
            let mut write = json!({ "value": value.to_json(), "confidence": if is_explicit { 1.0 } else { 0.8 } });
            if let Some(write) = write.as_object_mut() {
                write.extend(evidence.map(|evidence| ("evidence".to_owned(), evidence.into())));
                write.extend(is_explicit.then(|| ("overwrite".to_owned(), true.into())));
            }
            values.insert(name, write);
        }
        if !noted.is_empty() {
            self.note(&say::noted(&noted));
        }
        (!values.is_empty()).then(|| self.write_values(Call::Write, values))
    }

    /// Keeps a data point's value, checked as a field's would be. Returns its title and how to show it.
    fn keep_point(&mut self, slot: &Slot, value: &FieldValue) -> Option<(String, String)> {
        let mut field = slot.field.clone();
        let control = Control {
            kind: field.kind,
            options: field.choices().to_vec(),
            max_length: field.max_length,
            ..Control::default()
        };
        let Ok(Plan { value, .. }) = Plan::new(&control, &value.to_json()) else {
            self.note(&say::misfit(slot));
            self.turn.next = Some(field.name);
            return None;
        };
        let entry = (field.caption().to_owned(), say::shown(&field, &value.items()));
        // "No" is a whole answer to a required question.
        field.required &= field.kind != Kind::Checkbox;
        field.error = None;
        field.value = Some(value);
        self.succeed(&field.name);
        self.points.retain(|point| point.name != field.name);
        self.points.push(field);
        Some(entry)
    }

    /// Repeats a value in its "confirm" field.
    pub(crate) fn copy_twins(&mut self, view: &View) -> Option<Move> {
        let mut reading = Reading::default();
        for slot in view.slots.iter().filter(|slot| !self.turn.written.contains(&slot.field.name)) {
            let Some(original) = slot.twin_of.filter(|original| !original.is_empty() && original.error.is_none())
            else {
                continue;
            };
            let is_due =
                self.turn.written.contains(&original.name) || (slot.field.is_empty() && !self.is_skipped(slot));
            if let Some(value) = original.value.clone().filter(|_| is_due && original.value != slot.field.value) {
                reading.suggest(slot.name(), value);
            }
        }
        self.write(reading, view)
    }

    pub(crate) fn write_values(&mut self, call: Call, values: Map<String, Value>) -> Move {
        self.call_tool(call, "write", json!({ "path": "/page/form/values.json", "content": values }))
    }

    pub(crate) fn call_tool(&mut self, call: Call, tool: &'static str, args: Value) -> Move {
        self.call = call;
        self.turn.calls += 1;
        Move::Call { tool, args }
    }

    pub(crate) fn receipt(&mut self, receipt: &Value, view: &View) {
        let (mut filled, mut troubles) = (Vec::new(), Vec::new());
        for (name, outcome) in receipt.get("fields").and_then(Value::as_object).into_iter().flatten() {
            let (title, message, slot) = (view.title(name), text_of(outcome, "message"), view.get(name));
            match text_of(outcome, "status") {
                "filled" => {
                    filled.push(title);
                    self.succeed(name);
                }
                "pending" => {
                    self.turn.has_progress = true;
                    troubles.push(say::confirm_field(&title));
                }
                "blocked" if message.contains("overwrite") => troubles.push(say::kept(&title)),
                // The policy's reasons are written for a model; a hook's are the owner's.
                "blocked" => {
                    troubles.push(say::not_filled(&title, if message.contains("visitor") { "" } else { message }));
                    self.skipped.push(name.clone());
                }
                "failed" => {
                    troubles.push(say::not_filled(&title, message));
                    self.skipped.push(name.clone());
                }
                status => {
                    troubles.push(match slot {
                        _ if status == "invalid" => say::complaint(&title, message),
                        Some(slot) if message.starts_with("No option") && !slot.field.options_partial => {
                            say::misfit(slot)
                        }
                        _ => say::not_filled(&title, message),
                    });
                    self.turn.next.get_or_insert_with(|| name.clone());
                }
            }
        }
        if !filled.is_empty() {
            self.note(&say::filled(&filled));
        }
        troubles.iter().for_each(|line| self.note(line.trim_end()));
    }

    pub(crate) fn succeed(&mut self, name: &str) {
        self.visit(name);
        self.latest = Some(name.to_owned());
        self.turn.has_progress = true;
        self.is_complete = false;
        // A confirmation lapses when a value changes.
        self.confirming = Call::None;
    }
}

pub(crate) fn text_of<'a>(object: &'a Value, key: &str) -> &'a str {
    object.get(key).and_then(Value::as_str).unwrap_or_default()
}
