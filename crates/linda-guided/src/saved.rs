//! What of a conversation outlives the page.

use linda_form::FieldValue;
use serde_json::{Map, Value};

use crate::Scene;
use crate::guide::{Guide, Topic, Turn, View};
use crate::report::text_of;
use crate::slot::Slot;

impl Guide {
    /// The open question, the names of the fields that were skipped or visited, and the data points' values.
    pub fn checkpoint(&self) -> Value {
        let names = |names: &[String]| FieldValue::List(names.to_vec()).to_json();
        let mut points = Map::new();
        for point in &self.points {
            points.insert(point.name.clone(), point.value.as_ref().map_or(Value::Null, |value| names(&value.items())));
        }
        let topic = match &self.topic {
            Topic::Field(name) => name.as_str().into(),
            Topic::Offer => true.into(),
            _ => Value::Null,
        };
        let mut saved = Map::new();
        saved.insert("topic".into(), topic);
        saved.insert("skipped".into(), names(&self.skipped));
        saved.insert("trail".into(), names(&self.trail));
        saved.insert("points".into(), points.into());
        saved.into()
    }

    /// Takes what still makes sense of a checkpoint. The page may be another one by now.
    pub fn restore(saved: &Value, scene: &Scene) -> Self {
        let names = |list: Option<&Value>| -> Vec<String> {
            list.and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str).map(str::to_owned).collect()
        };
        let mut guide = Self::default();
        for (name, items) in saved.get("points").and_then(Value::as_object).into_iter().flatten() {
            guide.turn.points.push((name.clone(), FieldValue::List(names(Some(items)))));
        }
        guide.keep_points(&View { scene, slots: &Slot::all(&[], scene.data_points) });
        guide.turn = Turn::default();
        guide.skipped = names(saved.get("skipped"));
        guide.trail = names(saved.get("trail"));
        guide.topic = match text_of(saved, "topic") {
            "" if saved.get("topic") == Some(&Value::Bool(true)) => Topic::Offer,
            "" => Topic::Nothing,
            name => Topic::Field(name.to_owned()),
        };
        guide
    }
}
