//! `complete`: the end of the flow.

use linda_form::text::quote;
use linda_form::{Field, Form, TOO_LARGE};
use serde_json::{Map, Value};

use super::Answer;
use super::write::VALUES;
use crate::json::{Lenient, to_json, to_text};
use crate::{Engine, schema};

impl Engine {
    pub(crate) async fn complete(&self, args: &Value) -> Answer {
        let form = self.page.look();
        if form.is_cut {
            return Err(format!("Linda cannot tell whether it is complete. {TOO_LARGE}"));
        }
        let describe = |field: &Field| match field.error.as_ref().filter(|_| !field.is_empty()) {
            Some(error) => format!("{} is invalid: {}", field.name, quote(error)),
            None => format!("{} is empty", field.name),
        };
        let known = form.entries().iter().filter(|entry| !entry.is_unreported()).map(|entry| &entry.field);
        let mut problems: Vec<String> = known.filter(|field| field.is_missing()).map(describe).collect();
        let facts = self.facts(args.at("data"), &mut problems);
        if !problems.is_empty() {
            return Err(format!(
                "Not complete. Still missing: {}.{}",
                problems.join("; "),
                misplaced_values(args, &form)
            ));
        }
        if self.page.ask_about_external(&form, &self.world.caller()) {
            let message = "The visitor is asked whether they filled the fields that Linda cannot see. Call complete again after a yes.";
            return Ok(to_json(&object! { "status": "pending", "message": message }));
        }
        let mut data = self.page.data(&form);
        data.extend(facts);
        let data = Value::from(data);
        let fresh_id = self.world.random_id();
        let id = {
            let completion = &mut self.world.session.borrow_mut().completion;
            if completion.timed_out {
                return Err("The site did not answer in time, and may have saved it. Tell the visitor; only they can try again.".into());
            }
            if completion.data.as_ref() == Some(&data) {
                return Ok(to_json(&object! { "status": "done", "message": "Already complete." }));
            }
            completion.id.get_or_insert(fresh_id).clone()
        };
        let verdict = self
            .world
            .ask("onComplete", object! { "id": id, "data": data.clone(), "summary": args.text("summary") }, 0)
            .await;
        let heard = verdict.map_err(|veto| {
            self.world.session.borrow_mut().completion.timed_out = veto.timed_out;
            veto.message()
        })?;
        self.world.session.borrow_mut().completion = crate::session::Completion {
            data: Some(data),
            result: Some(heard.at("data").clone()),
            ..Default::default()
        };
        self.world.publish(object! { "result": heard.at("data").clone() });
        Ok(to_json(&object! { "status": "done", "message": "Complete. This did not submit the form." }))
    }

    /// The data points and skills' results in `given`. Anything else there is dropped: a field's value is the page's.
    fn facts(&self, given: &Value, problems: &mut Vec<String>) -> Map<String, Value> {
        let parsed: Option<Value> = given.as_str().and_then(|text| serde_json::from_str(text).ok());
        let given = parsed.as_ref().unwrap_or(given);
        let (points, skills) = (self.world.agent().data_points, self.skills.installed());
        let take = |name: String| {
            let value = given.get(&name).filter(|value| !value.is_null())?;
            Some((name.clone(), coerced(points.at("properties").at(&name), value)))
        };
        let is_models = |name: &String| !skills.iter().any(|skill| skill.name == *name && skill.is_result_by_code);
        let mut facts: Map<String, Value> = self.data_names().into_iter().filter(is_models).filter_map(take).collect();
        let mut only_points = facts.clone();
        for skill in skills {
            if let Some(result) = only_points.shift_remove(&skill.name) {
                problems.extend(schema::problems(&skill.schema, &result, &format!("data.{}", skill.name)));
            }
        }
        problems.extend(schema::problems(&points, &only_points.into(), "data"));
        for (skill, result) in self.world.session.borrow().skill_results.clone() {
            facts.entry(skill).or_insert(result);
        }
        facts
    }
}

/// Weak models put the fields' values into `complete`. Gives the call that they meant.
fn misplaced_values(args: &Value, form: &Form) -> String {
    let objects = ["summary", "data"].into_iter().filter_map(|key| serde_json::from_str(&to_text(args.at(key))).ok());
    let only_fields = |values: Map<String, Value>| {
        let values: Map<String, Value> = values.into_iter().filter(|(name, _)| form.get(name).is_some()).collect();
        (!values.is_empty()).then_some(values)
    };
    let call = objects.filter_map(only_fields).next().map(|values| object! { "path": VALUES, "content": values });
    call.map(|call| format!(" complete fills nothing. First call write with {}", to_json(&call))).unwrap_or_default()
}

/// `"25"` for a number and `"true"` for a flag can mean only one thing.
fn coerced(schema: &Value, value: &Value) -> Value {
    let wants_literal = matches!(schema.text("type"), "number" | "integer" | "boolean");
    value
        .as_str()
        .filter(|_| wants_literal)
        .and_then(|text| serde_json::from_str(text).ok())
        .unwrap_or_else(|| value.clone())
}
