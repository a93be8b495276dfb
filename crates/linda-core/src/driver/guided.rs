//! Guided mode in the model's seat.

use linda_form::date::Date;
use linda_form::{Choice, Field, FieldValue, Kind};
use linda_guided::{Cue, Guide, Move, Scene};
use linda_providers::{Part, StopReason, ToolCall};
use serde_json::Value;

use super::{Bubble, Thought};
use crate::Engine;
use crate::json::{Lenient, to_text};
use crate::session::Session;

#[derive(Default)]
pub(crate) struct GuidedDriver {
    guide: Guide,
    opening: Option<Opening>,
}

/// What a turn starts with.
struct Opening {
    text: String,
    files: Vec<(String, String)>,
    answer: Option<(bool, Option<String>)>,
}

impl GuidedDriver {
    /// Takes all that no turn has answered, which after a model's failure may be several messages.
    pub fn begin(&mut self, session: &mut Session) {
        let text = session.last_visitor_text();
        let ids = &session.unanswered_files;
        let given = session.files.iter().filter(|file| ids.contains(&file.id) && !file.is_refused);
        let files: Vec<_> =
            given.map(|file| (file.path() + "/parsed/text.md", file.text.clone().unwrap_or_default())).collect();
        let answer = session.notes.drain(..).filter_map(|note| note.answer).next_back();
        session.compact();
        self.opening = Some(Opening { answer: answer.filter(|_| text.is_empty() && files.is_empty()), text, files });
    }
}

impl Engine {
    pub(crate) fn ask_guide(&self, bubble: &mut Bubble) -> Thought {
        let fields: Vec<Field> = self.page.look().fields().cloned().collect();
        let ports = &self.world.ports;
        let scene = Scene {
            fields: &fields,
            actions: &self.page.actions(),
            data_points: &data_points(&self.world.agent().data_points),
            waiting: &self.page.waiting_fields(),
            locale: &self.world.config.locale.clone().unwrap_or_else(|| ports.page.place().locale),
            today: Date::from_iso(&ports.clock.today()).unwrap_or(Date { year: 1970, month: 1, day: 1 }),
        };
        let result = self.world.session.borrow().history.last().and_then(|last| last.results().last().cloned());
        let json = result.as_ref().and_then(|result| serde_json::from_str(&result.content).ok()).unwrap_or(Value::Null);
        let next = {
            let driver = &mut *self.guide.borrow_mut();
            let opening = driver.opening.take();
            let cue = match (&opening, &result) {
                (Some(Opening { answer: Some((yes, field)), .. }), _) => {
                    Cue::Answer { yes: *yes, field: field.as_deref() }
                }
                (Some(Opening { text, files, .. }), _) => Cue::Message { text, files },
                (None, Some(result)) if result.is_error => Cue::Result(Err(&result.content)),
                (None, _) => Cue::Result(Ok(&json)),
            };
            driver.guide.next(cue, &scene)
        };
        match next {
            Move::Call { tool, args } => {
                let call = ToolCall { id: self.world.next_id("call"), name: tool.into(), args, fault: None };
                Thought { parts: vec![Part::ToolCall(call)], stop: StopReason::ToolCalls }
            }
            Move::Say { text, replies } => {
                bubble.message.replies = replies;
                bubble.push(&text);
                Thought { parts: vec![Part::Text(text)], stop: StopReason::End }
            }
        }
    }
}

/// Each property of the schema, as the field that would ask for it.
fn data_points(schema: &Value) -> Vec<Field> {
    let field = |(name, point): (&String, &Value)| {
        let listed = if point.text("type") == "array" { point.at("items").list("enum") } else { point.list("enum") };
        let options: Vec<Choice> = listed.iter().map(|value| Choice::new(to_text(value), to_text(value))).collect();
        let kind = match point.text("type") {
            "array" if !options.is_empty() => Kind::Multiselect,
            _ if !options.is_empty() => Kind::Select,
            "boolean" => Kind::Checkbox,
            "number" | "integer" => Kind::Number,
            _ => Kind::from_name(point.text("format")).unwrap_or_default(),
        };
        let label = [point.text("title"), point.text("description")].into_iter().find(|label| !label.is_empty());
        Field {
            name: name.clone(),
            label: label.map_or_else(|| linda_form::text::words(name), str::to_owned),
            kind,
            value: Some(FieldValue::default()),
            required: schema.list("required").iter().any(|required| required == name.as_str()),
            options: Some(options).filter(|options| !options.is_empty()),
            ..Field::default()
        }
    };
    schema.at("properties").as_object().into_iter().flatten().map(field).collect()
}
