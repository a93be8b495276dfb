//! `write`.

use linda_providers::ToolCall;
use linda_vfs::{Code, VfsError, VfsResult, WriteMode};
use serde_json::Value;

use super::files::{first_of, path_in};
use super::{Answer, MAX_RESULT_CHARS};
use crate::api::write_mode;
use crate::json::{Lenient, to_json, to_text};
use crate::workspace::{Caller, Source};
use crate::{Engine, Task, parts};

pub(super) const VALUES: &str = "/page/form/values.json";
pub(crate) const HOW_TO_FILL: &str =
    r#"To fill fields, call write with {"path": "/page/form/values.json", "content": {"<name>": value}}."#;

pub(crate) fn only_fills(call: &ToolCall) -> bool {
    call.name == "write" && call.args.text("path") == VALUES
}

impl Engine {
    pub(super) async fn write(&self, args: &Value) -> Answer {
        let result = if self.is_guided.get() {
            // Rules make no slips, and need the whole receipt.
            let body = to_text(args.at("content"));
            self.write_file(args.text("path"), &body, WriteMode::Replace, &self.world.caller())
                .await
                .map(|receipt| Ok(to_json(&receipt)))
        } else {
            async { Ok(parts::write_for_model(self, args, &self.world.caller()).await?.await) }.await
        };
        result.map_err(|error| self.explain(error))?
    }

    /// Accepts a slip where it can mean one thing, and otherwise answers with the call that would work.
    pub(crate) async fn write_for_model(&self, args: &Value, caller: &Caller) -> Answer {
        let path = path_in(args);
        let content = first_of(args, &["content", "body", "contents", "values", "data", "value", "text"]);
        let mut flat = args.clone();
        flat.as_object_mut().map(|keys| keys.shift_remove("path"));
        let body = to_text(content.unwrap_or(&flat));
        let names_field = || {
            let (json, form) = (serde_json::from_str::<Value>(&body).unwrap_or_default(), self.page.look());
            json.as_object().is_some_and(|keys| keys.keys().any(|key| form.find(key).is_some()))
        };
        let path = match (path, content) {
            (Some(path), Some(_)) => path,
            _ if names_field() => path.unwrap_or(VALUES),
            _ => return Err(format!("write needs a path and content. {HOW_TO_FILL}")),
        };
        let write = |path: String| -> Task<VfsResult<Value>> {
            let body = &body;
            Box::pin(async move { self.write_file(&path, body, write_mode(args)?, caller).await })
        };
        let mut result = write(path.to_owned()).await;
        let is_misplaced = |error: &VfsError| matches!(error.code, Code::NotFound | Code::ReadOnly | Code::IsDirectory);
        if result.as_ref().is_err_and(is_misplaced) && !path.starts_with("/host/") {
            let stem = path.trim_end_matches('/').rsplit('/').next().unwrap_or_default().trim_end_matches(".json");
            if ["values", "form", "fields"].contains(&stem) && names_field() {
                result = write(VALUES.into()).await;
            } else if (path.contains("form/") || path.contains("fields/") || !path.contains('/'))
                && self.page.look().find(stem).is_some()
            {
                result = write(format!("/page/form/fields/{stem}.json")).await;
            }
        }
        match result {
            Ok(Value::Null) => Ok("Written.".into()),
            Ok(result) => {
                if caller.source == Source::Agent {
                    self.mark_told(&result);
                }
                Ok(brief_receipt(result))
            }
            Err(error) if is_misplaced(&error) => Err(format!("{error}. {HOW_TO_FILL}")),
            Err(error) => Err(self.explain(error)),
        }
    }
}

/// A receipt too long to send gives a count for the fields that were filled, so that none of the others is cut off.
fn brief_receipt(mut receipt: Value) -> String {
    let text = to_text(&receipt);
    let Some(fields) =
        receipt.get_mut("fields").and_then(Value::as_object_mut).filter(|_| text.len() > MAX_RESULT_CHARS)
    else {
        return text;
    };
    let all = fields.len();
    fields.retain(|_, outcome| outcome.text("status") != "filled");
    let filled = object! { "status": "filled", "count": all - fields.len() };
    receipt.set("allOtherFields", filled);
    to_json(&receipt)
}
