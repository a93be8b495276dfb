//! A fake page and a small copy of the loop.

use linda_form::date::Date;
use linda_form::{
    Action, CardVault, Control, Edited, Effect, Field, FieldValue, Form, Kind, Ledger, Operation, Outcome, Phrases,
    Plan, Policy, Pressable, Receipt, Ruling, Status, Write,
};
use linda_guided::{Cue, File, Guide, Move, Scene};
use serde_json::{Value, json};

/// A Friday.
const TODAY: Date = Date { year: 2027, month: 1, day: 15 };

pub struct Chat {
    pub controls: Vec<Control>,
    pub buttons: Vec<Pressable>,
    /// The steps that are still to come, each with its buttons.
    pub steps: Vec<(Vec<Control>, Vec<Pressable>)>,
    pub points: Vec<Field>,
    pub locale: &'static str,
    pub phrases: Value,
    /// The page's complaint about a field's value, or nothing.
    pub validate: fn(&str, &str) -> &'static str,
    pub veto: Option<&'static str>,
    /// A hook's reason to refuse every write to a consent.
    pub consent_veto: Option<&'static str>,
    pub replies: Vec<String>,
    pub calls: Vec<(&'static str, Value)>,
    pub highlighted: Vec<String>,
    pub pressed: Vec<String>,
    pub completed: Vec<Value>,
    pub waiting: Vec<(String, FieldValue)>,
    ledger: Ledger,
    guide: Guide,
}

pub fn button(label: &str, effect: Effect) -> Pressable {
    Pressable { label: label.into(), effect, ..Pressable::default() }
}

impl Chat {
    pub fn new(controls: Vec<Control>) -> Self {
        Self {
            controls,
            buttons: vec![button("Send", Effect::Submit)],
            steps: Vec::new(),
            points: Vec::new(),
            locale: "en-US",
            phrases: Value::Null,
            validate: |_, _| "",
            veto: None,
            consent_veto: None,
            replies: Vec::new(),
            calls: Vec::new(),
            highlighted: Vec::new(),
            pressed: Vec::new(),
            completed: Vec::new(),
            waiting: Vec::new(),
            ledger: Ledger::default(),
            guide: Guide::default(),
        }
    }

    pub fn send(&mut self, text: &str) -> String {
        self.turn(Cue::Message(text))
    }

    pub fn upload(&mut self, content: &str) -> String {
        self.give(&[("file.txt", Ok(content))])
    }

    /// Each file is its name, and its text or why it has none.
    pub fn give(&mut self, files: &[(&str, Result<&str, &str>)]) -> String {
        let files: Vec<File> = (1..)
            .zip(files)
            .map(|(id, &(name, text))| File {
                path: format!("/user/files/f{id}"),
                name,
                media_type: "",
                text,
                is_refused: false,
            })
            .collect();
        let first = self.with_scene(|guide, scene| guide.next_with_files("", &files, scene));
        self.run(first)
    }

    pub fn reload(&mut self) {
        self.with_scene(|guide, scene| *guide = Guide::restore(&guide.checkpoint(), scene));
    }

    /// Answers the oldest confirmation.
    pub fn confirm(&mut self, yes: bool) -> String {
        let Some((name, value)) = (!self.waiting.is_empty()).then(|| self.waiting.remove(0)) else {
            return self.turn(Cue::Answer { yes, field: None });
        };
        if yes {
            self.control(&name).value = value;
        }
        self.turn(Cue::Answer { yes, field: Some(&name) })
    }

    pub fn type_in_page(&mut self, name: &str, text: &str) {
        let control = self.control(name);
        (control.value, control.edited) = (FieldValue::Text(text.into()), Edited::Yes);
    }

    pub fn control(&mut self, name: &str) -> &mut Control {
        self.controls.iter_mut().find(|control| control.name == name).unwrap_or_else(|| panic!("no field {name}"))
    }

    /// `name=value` for each field that holds something, in page order.
    pub fn values(&self) -> Vec<String> {
        let filled = self.controls.iter().filter(|control| !control.value.is_empty());
        filled.map(|control| format!("{}={}", control.name, control.value.to_text())).collect()
    }

    pub fn state(&self) -> String {
        self.values().join("; ")
    }

    fn form(&mut self) -> Form {
        for (handle, control) in (1..).zip(&mut self.controls) {
            control.handle = handle;
        }
        self.ledger.form(self.controls.clone())
    }

    fn actions(&self) -> Vec<Action> {
        self.buttons.iter().map(|button| Action { name: button.label.clone(), pressable: button.clone() }).collect()
    }

    fn step(&mut self, cue: Cue) -> Move {
        self.with_scene(|guide, scene| guide.next_if_plain(cue, scene).unwrap_or_else(|| guide.next(cue, scene)))
    }

    fn with_scene<T>(&mut self, act: impl FnOnce(&mut Guide, &Scene) -> T) -> T {
        let fields: Vec<Field> = self.form().fields().cloned().collect();
        let waiting: Vec<String> = self.waiting.iter().map(|(name, _)| name.clone()).collect();
        let (actions, locale) = (self.actions(), self.locale);
        let scene = Scene {
            fields: &fields,
            actions: &actions,
            data_points: &self.points,
            waiting: &waiting,
            locale,
            today: TODAY,
            phrases: Phrases(&self.phrases),
        };
        act(&mut self.guide, &scene)
    }

    fn turn(&mut self, cue: Cue) -> String {
        let first = self.step(cue);
        self.run(first)
    }

    fn run(&mut self, mut next: Move) -> String {
        for _ in 0..24 {
            match next {
                Move::Say { text, replies } => {
                    assert!(!text.is_empty(), "a turn ended in silence");
                    self.replies = replies;
                    return text;
                }
                Move::Call { tool, args } => {
                    let result = self.call(tool, &args);
                    self.calls.push((tool, args));
                    next = self.step(Cue::Result(result.as_ref().map_err(String::as_str)));
                }
            }
        }
        panic!("a turn did not end");
    }

    fn call(&mut self, tool: &str, args: &Value) -> Result<Value, String> {
        let before = self.form();
        if tool == "complete" {
            if let Some(reason) = self.veto {
                return Err(reason.into());
            }
            assert!(before.missing().is_empty(), "`complete` was called with fields missing");
            self.completed.push(args["data"].clone());
            return Ok(json!({ "status": "done" }));
        }
        let path = args["path"].as_str().unwrap();
        if let Some(label) = path.strip_prefix("/page/actions/") {
            return Ok(self.press(label.trim_end_matches(".json"), &before));
        }
        assert_eq!(path, "/page/form/values.json");
        let writes = args["content"].as_object().unwrap();
        let names = before.fields().map(|field| &field.name).filter(|name| writes.contains_key(*name));
        let outcomes: Vec<_> = names.map(|name| (name.clone(), self.write(name, &writes[name]))).collect();
        assert_eq!(outcomes.len(), writes.len(), "a write named no field");
        Ok(Receipt::new(outcomes, &before, &self.form()).to_json().into())
    }

    fn press(&mut self, label: &str, before: &Form) -> Value {
        self.pressed.push(label.into());
        if Policy::default().may_press(self.buttons.iter().find(|button| button.label == label).unwrap())
            != Ruling::Allow
        {
            return json!({ "status": "pending" });
        }
        if !self.steps.is_empty() {
            (self.controls, self.buttons) = self.steps.remove(0);
        }
        let mut change = Receipt::new(Vec::new(), before, &self.form()).to_json();
        change.insert("status".into(), "done".into());
        change.into()
    }

    fn write(&mut self, name: &str, body: &Value) -> Outcome {
        let (write, entry) = (Write::from_json(body).unwrap(), self.form().get(name).unwrap().clone());
        let is_card = write.value.as_str().and_then(CardVault::find_placeholder).is_some();
        assert!(!entry.field.private || is_card || write.value == "", "a secret was taken from the chat");
        if let Ruling::Block(reason) = Policy::default().may_touch(&entry, is_card) {
            self.highlighted.push(name.into());
            return Outcome::unwritten(Status::Blocked, reason);
        }
        if let Some(reason) = self.consent_veto.filter(|_| entry.field.consent) {
            return Outcome::unwritten(Status::Blocked, reason);
        }
        let mut plan = match Plan::new(&entry.control, &write.value) {
            Ok(plan) => plan,
            Err(message) => return Outcome::unwritten(Status::Rejected, message),
        };
        if let Operation::Find(wanted) = &plan.attempts[0] {
            match linda_form::choice::pick(&entry.control.options, &wanted.concat()) {
                Ok(option) => plan.resolve(Kind::Select, vec![option.value.clone()]),
                Err(message) => return Outcome::unwritten(Status::Rejected, message),
            }
        }
        match Policy::default().may_change(&entry, write.overwrite) {
            _ if plan.is_kept(&entry.control) => {}
            Ruling::Block(reason) => return Outcome::unwritten(Status::Blocked, reason),
            Ruling::Ask(_) => {
                self.waiting.push((name.into(), plan.value));
                return Outcome::unwritten(Status::Pending, "Waits for the visitor.");
            }
            Ruling::Allow => {}
        }
        let error = (self.validate)(name, &plan.value.to_text());
        if error != "drop" {
            let control = self.control(name);
            (control.value, control.error) = (plan.value.clone(), error.into());
            self.ledger.record(name, plan.value.clone());
        }
        Outcome::read_back(&plan, self.form().get(name))
    }
}
