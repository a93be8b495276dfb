//! Lenient reading and compact writing of JSON. Any field of any provider may be absent, `null` or of another type.

use serde_json::{Map, Value};

/// A JSON object. Compiles to much less than `json!`, which serialises each value.
macro_rules! object {
    ($($key:expr => $value:expr),* $(,)?) => {{
        let mut object = serde_json::Value::Null;
        $($crate::json::set(&mut object, $key, serde_json::Value::from($value));)*
        object
    }};
}

/// The value at a dotted path, or `null`. In an array, any step means its first element.
pub fn at<'a>(mut value: &'a Value, path: &str) -> &'a Value {
    for step in path.split('.') {
        let next = if let Value::Array(items) = value { items.first() } else { value.get(step) };
        value = next.unwrap_or(&Value::Null);
    }
    value
}

pub fn text<'a>(value: &'a Value, path: &str) -> &'a str {
    at(value, path).as_str().unwrap_or("")
}

pub fn list<'a>(value: &'a Value, path: &str) -> &'a [Value] {
    at(value, path).as_array().map_or(&[], Vec::as_slice)
}

pub fn count(value: &Value, path: &str) -> Option<u32> {
    at(value, path).as_u64().map(|number| u32::try_from(number).unwrap_or(u32::MAX))
}

/// Sets a key, first making `target` an object if it is not one.
pub fn set(target: &mut Value, key: &str, value: Value) {
    if !target.is_object() {
        *target = Value::Object(Map::new());
    }
    if let Value::Object(map) = target {
        map.insert(key.to_owned(), value);
    }
}

/// Adds a fragment to the string under a key.
pub fn append(target: &mut Value, key: &str, fragment: &str) {
    match target.get_mut(key) {
        Some(Value::String(whole)) => whole.push_str(fragment),
        _ => set(target, key, fragment.into()),
    }
}

/// Adds an element to the array under a key.
pub fn push(target: &mut Value, key: &str, item: Value) {
    match target.get_mut(key) {
        Some(Value::Array(items)) => items.push(item),
        _ => set(target, key, Value::Array(vec![item])),
    }
}

/// The one way in, so that the parser is compiled once.
pub fn parse(source: &str) -> Option<Value> {
    serde_json::from_str(source).ok()
}

/// The one way out. A value's `Display` would bring a second printer and Unicode's tables into the page.
pub fn print(value: &Value) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
