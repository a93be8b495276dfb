//! The part of JSON Schema that describes data: it checks the config, tool arguments, data points and skills' results.
//! Keywords that it does not know, such as `pattern` and `format`, pass.

use linda_form::text::{clip, nearest, some_of};
use serde_json::Value;

use crate::json::{Lenient, to_json};

const MAX_DEPTH: u32 = 48;

/// What is wrong with `value`, which is called `name` in the messages.
pub(crate) fn problems(schema: &Value, value: &Value, name: &str) -> Vec<String> {
    let mut checker = Checker { root: schema, problems: Vec::new() };
    checker.check(schema, value, name, 0);
    checker.problems
}

struct Checker<'a> {
    root: &'a Value,
    problems: Vec<String>,
}

impl Checker<'_> {
    fn check(&mut self, schema: &Value, value: &Value, name: &str, depth: u32) {
        if depth > MAX_DEPTH {
            return self.problems.push(format!("{name} is nested too deeply"));
        }
        if let Some(target) = schema.text("$ref").strip_prefix('#').and_then(|pointer| self.root.pointer(pointer)) {
            self.check(target, value, name, depth + 1);
        }
        if let Some(wanted) = mismatch(schema, value) {
            return self.problems.push(format!("{name} must be {wanted}, not {}", clip(&to_json(value), 40)));
        }
        for part in schema.list("allOf") {
            self.check(part, value, name, depth + 1);
        }
        for keyword in ["anyOf", "oneOf"] {
            self.check_alternatives(schema.list(keyword), value, name, depth + 1);
        }
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            self.check(schema.at("items"), item, &format!("{name}[{index}]"), depth + 1);
        }
        let Value::Object(keys) = value else { return };
        let known: Vec<&str> =
            schema.at("properties").as_object().into_iter().flatten().map(|(key, _)| key.as_str()).collect();
        for (key, item) in keys {
            match schema.at("properties").get(key).unwrap_or(schema.at("additionalProperties")) {
                Value::Bool(false) => self.problems.push(match nearest(key, &known) {
                    Some(near) => format!("{name}.{key} is not a known key. Did you mean \"{near}\"?"),
                    None => format!("{name}.{key} is not a known key. The keys are: {}", some_of(&known, 30)),
                }),
                part => self.check(part, item, &format!("{name}.{key}"), depth + 1),
            }
        }
        let absent = schema.list("required").iter().filter_map(Value::as_str).filter(|key| !keys.contains_key(*key));
        self.problems.extend(absent.map(|key| format!("{name}.{key} is missing")));
    }

    /// Where none fits, reports the alternative that came closest.
    fn check_alternatives(&mut self, alternatives: &[Value], value: &Value, name: &str, depth: u32) {
        // Where no alternative has the tag that was given, the tags that exist are the useful answer.
        for tag in ["type", "mode"] {
            let tags: Option<Vec<Value>> =
                alternatives.iter().map(|schema| schema.at("properties").at(tag).get("const").cloned()).collect();
            if let Some(tags) = tags.filter(|tags| !tags.is_empty() && !tags.contains(value.at(tag))) {
                return self.check(&object! { "enum": tags }, value.at(tag), &format!("{name}.{tag}"), depth);
            }
        }
        let attempt = |schema: &Value| {
            let mut checker = Checker { root: self.root, problems: Vec::new() };
            checker.check(schema, value, name, depth);
            let wrong_kind = mismatch(schema, value).is_some();
            let wrong_tag =
                ["type", "mode"].iter().any(|tag| mismatch(schema.at("properties").at(tag), value.at(tag)).is_some());
            ((wrong_kind, wrong_tag, checker.problems.len()), checker.problems)
        };
        let closest = alternatives.iter().map(attempt).min_by_key(|(distance, _)| *distance);
        self.problems.extend(closest.into_iter().flat_map(|(_, problems)| problems));
    }
}

/// What `value` should have been, by the keywords that need no look inside it.
fn mismatch(schema: &Value, value: &Value) -> Option<String> {
    let one_or_many =
        |keyword| schema.get(keyword).map(|found| found.as_array().map_or(std::slice::from_ref(found), Vec::as_slice));
    let is_type = |kind: &Value| match (kind.as_str().unwrap_or_default(), value) {
        ("integer", _) => value.as_f64().is_some_and(|number| number.fract() == 0.0),
        ("number", Value::Number(_)) | ("string", Value::String(_)) | ("boolean", Value::Bool(_)) => true,
        ("object", Value::Object(_)) | ("array", Value::Array(_)) | ("null", Value::Null) => true,
        _ => false,
    };
    let list = |values: &[Value]| values.iter().map(to_json).collect::<Vec<_>>().join(" or ");
    if let Some(allowed) = schema.get("const").map(std::slice::from_ref).or(one_or_many("enum"))
        && !allowed.contains(value)
    {
        return Some(list(allowed));
    }
    if let Some(kinds) = one_or_many("type").filter(|kinds| !kinds.iter().any(is_type)) {
        return Some(format!("of type {}", list(kinds).replace('"', "")));
    }
    let (size, low, high, unit) = match value {
        Value::String(text) => (text.chars().count() as f64, "minLength", "maxLength", " characters long"),
        Value::Array(items) => (items.len() as f64, "minItems", "maxItems", " items long"),
        _ => (value.as_f64()?, "minimum", "maximum", ""),
    };
    let beyond = |keyword: &str, words: &str, is_beyond: fn(&f64, &f64) -> bool| {
        is_beyond(&size, &schema.at(keyword).as_f64()?)
            .then(|| format!("{words} {}{unit}", to_json(schema.at(keyword))))
    };
    beyond(low, "at least", f64::lt).or_else(|| beyond(high, "at most", f64::gt))
}
