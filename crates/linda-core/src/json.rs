//! Small helpers for JSON that is built and read by hand.

pub(crate) use linda_form::text::to_json;
use serde_json::{Map, Value};

/// A JSON object. It compiles to much less than `json!`, which serialises each value.
macro_rules! object {
    ($($key:literal: $value:expr),* $(,)?) => {
        $crate::json::from_pairs(vec![$(($key, serde_json::Value::from($value))),*])
    };
}

pub(crate) fn from_pairs(pairs: Vec<(&str, Value)>) -> Value {
    let mut map = Map::new();
    for (key, value) in pairs {
        map.insert(key.to_owned(), value);
    }
    Value::Object(map)
}

pub(crate) fn to_value(value: &impl serde::Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

/// Lookups that treat anything absent or of another type as empty.
pub trait Lenient {
    fn at(&self, key: &str) -> &Value;
    fn text(&self, key: &str) -> &str;
    fn list(&self, key: &str) -> &[Value];
    fn flag(&self, key: &str) -> bool;
    /// Also takes a number in a string, as weak models send it.
    fn count(&self, key: &str) -> Option<usize>;
    fn set(&mut self, key: &str, value: Value);
}

impl Lenient for Value {
    fn at(&self, key: &str) -> &Value {
        self.get(key).unwrap_or(&Value::Null)
    }

    fn text(&self, key: &str) -> &str {
        self.at(key).as_str().unwrap_or_default()
    }

    fn list(&self, key: &str) -> &[Value] {
        self.at(key).as_array().map_or(&[], Vec::as_slice)
    }

    fn flag(&self, key: &str) -> bool {
        self.at(key) == true
    }

    fn count(&self, key: &str) -> Option<usize> {
        self.at(key).as_f64().map(|number| number as usize).or_else(|| self.text(key).trim().parse().ok())
    }

    fn set(&mut self, key: &str, value: Value) {
        if let Some(map) = self.as_object_mut() {
            map.insert(key.to_owned(), value);
        }
    }
}

/// A string as it is; anything else as JSON.
pub(crate) fn to_text(value: &Value) -> String {
    value.as_str().map_or_else(|| to_json(value), str::to_owned)
}

/// JSON with a line for each key, and for each item of a list of objects: few tokens, and `grep` finds whole items.
pub(crate) fn to_lines(value: &Value) -> String {
    let items = |value: &Value| match value {
        Value::Array(items) if items.iter().any(Value::is_object) => {
            format!("[\n{}\n]", items.iter().map(to_json).collect::<Vec<_>>().join(",\n"))
        }
        value => to_json(value),
    };
    match value {
        Value::Object(map) if !map.is_empty() => {
            let lines: Vec<String> =
                map.iter().map(|(key, value)| format!("{}: {}", linda_form::text::quote(key), items(value))).collect();
            format!("{{\n{}\n}}", lines.join(",\n"))
        }
        value => items(value),
    }
}

/// The part of `value` that a JSON Pointer or a path such as `options[0].label` names.
pub(crate) fn select<'a>(value: &'a Value, path: &str) -> Option<&'a Value> {
    if path.starts_with('/') {
        return value.pointer(path);
    }
    let mut steps = path.trim_start_matches('$').split(['.', '[', ']']).filter(|step| !step.is_empty());
    // Field names hold dots and brackets themselves.
    value.get(path).or_else(|| {
        steps.try_fold(value, |value, step| value.get(step).or_else(|| value.get(step.parse::<usize>().ok()?)))
    })
}
