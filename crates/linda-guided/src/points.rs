//! Data points: facts that have no field, so the guide itself holds them until `complete`.

use linda_form::{Control, Field, Kind, Plan};
use serde_json::{Map, Value};

use crate::Scene;
use crate::guide::{Guide, View};

impl Guide {
    /// The scene's data points, with the values that they have been given.
    pub(crate) fn data_points(&self, scene: &Scene) -> Vec<Field> {
        let held = |point: &Field| self.points.iter().find(|held| held.name == point.name).unwrap_or(point).clone();
        scene.data_points.iter().map(held).collect()
    }

    /// Keeps the values that this turn has read, checked as a field's would be.
    pub(crate) fn keep_points(&mut self, view: &View) {
        let mut noted = Vec::new();
        for (name, value) in std::mem::take(&mut self.turn.points) {
            let Some(slot) = view.get(&name) else { continue };
            let mut field = slot.field.clone();
            let control = Control {
                kind: field.kind,
                options: field.choices().to_vec(),
                max_length: field.max_length,
                ..Control::default()
            };
            let Ok(Plan { value, .. }) = Plan::new(&control, &value.to_json()) else {
                self.note(&view.misfit(slot));
                self.turn.next = Some(name);
                continue;
            };
            // "No" is a whole answer to a required question.
            field.required &= field.kind != Kind::Checkbox;
            field.error = None;
            field.value = Some(value);
            self.succeed(&name);
            self.points.retain(|point| point.name != name);
            self.points.push(field.clone());
            noted.push(field);
        }
        if !noted.is_empty() {
            self.note(&view.noted(&noted));
        }
    }

    pub(crate) fn point_values(&self) -> Map<String, Value> {
        self.points.iter().filter_map(|point| Some((point.name.clone(), datum(point)?))).collect()
    }
}

/// A data point's value in its JSON type.
fn datum(point: &Field) -> Option<Value> {
    let value = point.value.as_ref().filter(|value| point.kind == Kind::Checkbox || !value.is_empty())?;
    let number =
        serde_json::from_str(&value.to_text()).ok().filter(|_| matches!(point.kind, Kind::Number | Kind::Range));
    Some(number.unwrap_or_else(|| value.to_json()))
}
