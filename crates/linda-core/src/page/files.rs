//! Which file is what.

use linda_form::text::{nearest, quote};
use linda_form::{Form, Write, outline, unlisted_buttons};
use linda_vfs::{Code, Entry, MemoryTree, VfsError, VfsPath, VfsResult, WriteMode};
use serde_json::Value;

use super::job::Job;
use super::{PageMount, document};
use crate::json::{Lenient, to_lines, to_value};
use crate::mounts::Files;
use crate::task::ready;
use crate::workspace::{Caller, Mount, Source};
use crate::{Task, parts};

const PLAIN_FILES: [&str; 6] = ["url.txt", "title.txt", "text.md", "dom.html", "form/outline.md", "form/values.json"];
const MAX_FIELDS_IN_WRITE: usize = 2_000;

fn layout() -> Files {
    PLAIN_FILES.iter().fold(Files::default(), |files, name| files.file(name, "")).dir("form/fields").dir("actions")
}

enum Place<'a> {
    Field(&'a str),
    Action(&'a str),
    Other,
}

fn place(path: &VfsPath) -> Place<'_> {
    let name = path.name().strip_suffix(".json").unwrap_or(path.name());
    match path.parent().as_ref().map(VfsPath::as_str) {
        Some("/form/fields") => Place::Field(name),
        Some("/actions") => Place::Action(name),
        _ => Place::Other,
    }
}

pub(super) fn no_such_action(wanted: &str, actions: &[linda_form::Action]) -> VfsError {
    let names: Vec<&str> = actions.iter().map(|action| action.name.as_str()).collect();
    Code::NotFound.with(match (unlisted_buttons(actions), nearest(wanted, &names)) {
        // A near name would be another row's button.
        (Some(notice), _) => format!("No such action in /page/actions. {notice}"),
        (None, Some(name)) => format!("No such action. Did you mean {}?", quote(name)),
        (None, None) => "No such action. /page/actions lists them".to_owned(),
    })
}

impl PageMount {
    fn plain_file(&self, name: &str, form: &Form) -> String {
        let view =
            || document::View { form, policy: &self.world.config.policy, mask: Box::new(|text| self.mask(text)) };
        match name {
            "url.txt" => self.url(),
            "title.txt" => self.title(),
            "text.md" => view().markdown(&self.page().document()),
            "dom.html" => view().html(&self.page().document()),
            "form/outline.md" => outline(form, &self.actions()),
            _ => to_lines(&form.values().into()),
        }
    }

    fn read_file(&self, path: &VfsPath) -> VfsResult<String> {
        let form = self.look();
        match place(path) {
            Place::Field(name) => match form.find(name) {
                Some(entry) => Ok(to_lines(&to_value(&entry.field))),
                None => Err(Code::NotFound.with(form.no_such_field(name)).at(path)),
            },
            Place::Action(name) => {
                let actions = self.actions();
                let action = actions.iter().find(|action| action.name == name);
                action.map(|action| to_lines(&action.to_json())).ok_or_else(|| no_such_action(name, &actions).at(path))
            }
            Place::Other => {
                layout().0.read(path).map(|_| self.plain_file(path.as_str().trim_start_matches('/'), &form))
            }
        }
    }

    pub async fn write_file(&self, path: &VfsPath, body: &str, mode: WriteMode, caller: &Caller) -> VfsResult<Value> {
        let invalid = |message: &str| Code::Invalid.with(message).at(path);
        let json = serde_json::from_str::<Value>(body);
        let writes: Vec<(String, Value)> = match place(path) {
            Place::Other if path.as_str() != "/form/values.json" => {
                let is_folder = ["/", "/form", "/form/fields", "/actions"].contains(&path.as_str());
                return Err(if is_folder { Code::IsDirectory } else { Code::ReadOnly }.at(path));
            }
            // A write to values.json leaves the other fields alone in either mode.
            Place::Field(_) | Place::Action(_) if mode == WriteMode::Append => {
                return Err(invalid("A field or action cannot be appended to; write it whole"));
            }
            Place::Action(name)
                if body.trim() == "click" || json.as_ref().is_ok_and(|json| json.text("do") == "click") =>
            {
                let _turn = self.take_turn(caller).await?;
                return parts::press(self, name, caller).await?.await.map_err(|error| error.at(path));
            }
            Place::Action(_) => return Err(invalid(r#"To press it, write {"do":"click"}"#)),
            Place::Field(name) => match json {
                // Bare text stays as it was written: 1.10 is not 1.1.
                Ok(json @ (Value::Object(_) | Value::Array(_) | Value::String(_))) => vec![(name.to_owned(), json)],
                _ if body.trim_start().starts_with('{') => {
                    return Err(invalid(r#"That is not JSON; write {"value": …}"#));
                }
                _ => vec![(name.to_owned(), body.into())],
            },
            Place::Other => match json.map(|json| self.unwrapped(json)) {
                Ok(Value::Object(values)) if values.len() <= MAX_FIELDS_IN_WRITE => values.into_iter().collect(),
                Ok(Value::Object(_)) => {
                    return Err(Code::TooBig.with(format!("One write fills at most {MAX_FIELDS_IN_WRITE} fields")));
                }
                _ => return Err(invalid(r#"Write a JSON object: {"<field name>": value, …}"#)),
            },
        };
        let job = |(name, body): (String, Value)| {
            let is_visitors = caller.source == Source::Visitor;
            if is_visitors && body.flag("private") {
                self.world.make_private(&name);
            }
            let mut job = Job::new(name, Write::from_json(&body));
            job.is_visitors = is_visitors;
            job.is_approved = job.is_visitors;
            job
        };
        let jobs = writes.into_iter().map(job).collect();
        let _turn = self.take_turn(caller).await?;
        self.journal.borrow_mut().begin_write(caller);
        Ok(self.fill(jobs, caller).await)
    }

    /// Weak models wrap the values: `{"fields": {…}}`, or `[{"name": …, "value": …}]`.
    fn unwrapped(&self, json: Value) -> Value {
        let is_wrapper =
            |key: &str| ["fields", "values", "data", "form"].contains(&key) && self.shown.borrow().get(key).is_none();
        match &json {
            Value::Object(keys) if keys.len() == 1 => match keys.iter().next() {
                Some((key, inner @ (Value::Object(_) | Value::Array(_)))) if is_wrapper(key) => {
                    self.unwrapped(inner.clone())
                }
                _ => json,
            },
            Value::Array(rows) if rows.iter().all(|row| row.at("name").is_string()) => {
                rows.iter().map(|row| (row.text("name").to_owned(), row.clone())).collect()
            }
            _ => json,
        }
    }
}

impl Mount for PageMount {
    fn ls<'a>(&'a self, path: &'a VfsPath) -> Task<'a, VfsResult<Vec<Entry>>> {
        let file = |name: &String| Entry::file(&format!("{name}.json"));
        ready(match path.as_str() {
            "/form/fields" => Ok(self.look().fields().map(|field| file(&field.name)).collect()),
            "/actions" => {
                self.look();
                Ok(self.actions().iter().map(|action| file(&action.name)).collect())
            }
            _ if matches!(place(path), Place::Other) => layout().0.ls(path),
            _ => self.read_file(path).and(Err(Code::NotDirectory.at(path))),
        })
    }

    fn read<'a>(&'a self, path: &'a VfsPath, _: &'a Caller) -> Task<'a, VfsResult<String>> {
        ready(self.read_file(path))
    }

    fn write<'a>(
        &'a self,
        path: &'a VfsPath,
        body: &'a str,
        mode: WriteMode,
        caller: &'a Caller,
    ) -> Task<'a, VfsResult<Value>> {
        Box::pin(self.write_file(path, body, mode, caller))
    }

    fn files(&self) -> Option<MemoryTree> {
        let form = self.look();
        let mut files =
            PLAIN_FILES.iter().fold(layout(), |files, name| files.file(name, &self.plain_file(name, &form)));
        for field in form.fields() {
            files = files.file(&format!("form/fields/{}.json", field.name), &to_lines(&to_value(field)));
        }
        for action in self.actions() {
            files = files.file(&format!("actions/{}.json", action.name), &to_lines(&action.to_json()));
        }
        Some(files.0)
    }
}
