//! The engine's own state, as files.

use linda_providers::ToolSpec;

use super::Files;
use crate::config::TargetKind;
use crate::json::{to_json, to_lines, to_value};
use crate::world::World;

pub(crate) fn conversation(world: &World) -> Files {
    let agent = world.agent().name;
    let session = world.session.borrow();
    let line = |message: &crate::state::ChatMessage| {
        to_json(&object! { "role": to_value(&message.role), "text": message.text.as_str() }) + "\n"
    };
    let state = object! {
        "agent": agent,
        "complete": session.completion.data.is_some(),
        "activeSkills": session.active_skills.clone(),
        "usage": to_value(&session.usage),
    };
    Files::default()
        .file("messages.jsonl", &session.messages.iter().map(line).collect::<String>())
        .file("state.json", &to_lines(&state))
}

pub(crate) fn user(world: &World) -> Files {
    world.session.borrow().files.iter().fold(Files::default().dir("files"), |files, file| {
        let (id, name, kind, size) = (&file.id, &file.name, &file.media_type, file.size);
        let pages = file.pages.map(|pages| format!("pages: {pages}\n")).unwrap_or_default();
        let info = format!("name: {name}\ntype: {kind}\nsize: {size} bytes\n{pages}");
        let (files, info) = match &file.text {
            Ok(text) => (files.file(&format!("files/{id}/parsed/text.md"), text), info),
            Err(reason) => (files, format!("{info}not read: {reason}\n")),
        };
        files.file(&format!("files/{id}/info.md"), &info)
    })
}

/// Only what shapes the agent: never a key, a header or a webhook's URL.
pub(crate) fn config(world: &World) -> Files {
    let agent = world.agent();
    let kind = if agent.target.kind == TargetKind::Page { "page" } else { "form" };
    let files = Files::default()
        .file("persona.md", &agent.persona)
        .file("rules.md", &agent.rules.iter().map(|rule| format!("- {rule}\n")).collect::<String>())
        .file("target.json", &to_lines(&object! { "type": kind, "selector": agent.target.selector }));
    if agent.data_points.is_null() { files } else { files.file("data-points.json", &to_lines(&agent.data_points)) }
}

pub(crate) fn tools(specs: &[ToolSpec]) -> Files {
    specs
        .iter()
        .fold(Files::default(), |files, spec| files.file(&format!("{}.json", spec.name), &to_lines(&to_value(spec))))
}
