//! Writing values, and telling the visitor what the receipt says became of them.

use serde_json::{Map, Value, json};

use crate::guide::{Call, Guide, View};
use crate::read::{Fill, Reading};
use crate::{Move, say};

impl Guide {
    /// Writes what was read. `None` if nothing of it goes to the page.
    pub(crate) fn write(&mut self, reading: Reading, view: &View) -> Option<Move> {
        self.doubts.splice(0..0, reading.doubts);
        if reading.has_secret {
            self.tell(view, say::NO_SECRETS, &[]);
        }
        if let Some(slot) = reading
            .misfit
            .and_then(|name| view.get(&name))
            .filter(|slot| !reading.fills.iter().any(|fill| fill.name == slot.name()))
        {
            self.note(&view.misfit(slot));
            self.turn.next = Some(slot.name().to_owned());
        }
        let mut values = Map::new();
        for Fill { name, value, is_explicit, evidence } in reading.fills {
            let Some(slot) = view.get(&name) else { continue };
            self.skipped.retain(|skipped| *skipped != name);
            // A "no" or a cleared field is an answer too, and is not asked for again.
            if value.is_empty() {
                self.skipped.push(name.clone());
            }
            self.turn.written.push(name.clone());
            if slot.is_point {
                self.turn.points.push((name, value));
                continue;
            }
            let mut write = json!({ "value": value.to_json(), "confidence": if is_explicit { 1.0 } else { 0.8 } });
            if let Some(write) = write.as_object_mut() {
                write.extend(evidence.map(|evidence| ("evidence".to_owned(), evidence.into())));
                write.extend(is_explicit.then(|| ("overwrite".to_owned(), true.into())));
            }
            values.insert(name, write);
        }
        (!values.is_empty()).then(|| self.write_values(Call::Write, values))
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

    /// Acts on the result of the last call, if that was a write to the fields.
    pub(crate) fn take_receipt(&mut self, result: Result<&Value, &str>, view: &View) -> bool {
        match (&self.call, result) {
            (Call::Point(name), _) => self.turn.next = Some(name.clone()),
            (Call::Write, Ok(receipt)) => self.receipt(receipt, view),
            _ => return false,
        }
        self.call = Call::None;
        true
    }

    fn receipt(&mut self, receipt: &Value, view: &View) {
        let (mut filled, mut troubles) = (Vec::new(), Vec::new());
        for (name, outcome) in receipt.get("fields").and_then(Value::as_object).into_iter().flatten() {
            let message = text_of(outcome, "message");
            // The skill vetoes the write, and a turn follows the visitor's answer.
            let has_card = message.contains("card in the chat");
            self.turn.has_card |= has_card;
            let status = if has_card { "pending" } else { text_of(outcome, "status") };
            match status {
                "filled" => {
                    filled.push(view.title(name));
                    self.succeed(name);
                    continue;
                }
                "pending" => self.turn.has_progress = true,
                "blocked" if message.contains("overwrite") => {}
                "blocked" | "failed" => self.skipped.push(name.clone()),
                _ => _ = self.turn.next.get_or_insert_with(|| name.clone()),
            }
            troubles.push(trouble(name, status, message, view));
        }
        match filled.as_slice() {
            [] => {}
            [only] => self.tell(view, say::FILLED, &[only]),
            all => self.tell(view, say::FILLED_MANY, &[&all.len().to_string()]),
        }
        troubles.iter().for_each(|line| self.note(line));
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

/// What to say of a value that is not in the form, or not welcome there.
fn trouble(name: &str, status: &str, message: &str, view: &View) -> String {
    let is_english = view.scene.phrases.is_english();
    let mut reason = say::sentence(message);
    let phrase = match (status, view.get(name)) {
        ("pending", _) => say::CONFIRM_FIELD,
        ("invalid", _) => say::COMPLAINT,
        ("blocked", _) if message.contains("overwrite") => say::KEPT,
        (_, Some(slot)) if message.starts_with("Too long") => {
            reason = (slot.field.max_length.unwrap_or(0) as usize).to_string();
            say::TOO_LONG
        }
        ("rejected", Some(slot))
            if !is_english || (message.starts_with("No option") && !slot.field.options_partial) =>
        {
            return view.misfit(slot);
        }
        _ => {
            // The engine's reasons are in English, and the policy's are written for a model. A hook's are the owner's.
            if if status == "blocked" { message.contains("visitor") } else { !is_english } {
                reason.clear();
            }
            say::NOT_FILLED
        }
    };
    view.say(phrase, &[&view.title(name), &reason])
}
