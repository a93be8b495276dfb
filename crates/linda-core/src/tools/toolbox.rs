//! Which tools there are.

use std::cell::RefCell;
use std::rc::Rc;

use linda_providers::ToolSpec;
use serde_json::Value;

use crate::json::Lenient;
use crate::world::World;
use crate::{ErrorCode, LindaError};

pub(crate) struct Toolbox {
    world: Rc<World>,
    built_in: Vec<ToolSpec>,
    /// With the facade's id for each. A later tool covers an earlier one of the same name.
    owners: RefCell<Vec<(u32, ToolSpec)>>,
}

impl Toolbox {
    pub fn new(world: Rc<World>) -> Self {
        let specs: Value = serde_json::from_str(include_str!("builtin.json")).unwrap_or_default();
        let spec = |tool: &Value| ToolSpec {
            name: tool.text("name").into(),
            description: tool.text("description").into(),
            schema: tool.at("schema").clone(),
        };
        Self { world, built_in: specs.as_array().into_iter().flatten().map(spec).collect(), owners: RefCell::default() }
    }

    pub fn add(&self, id: u32, spec: &Value) -> Result<(), LindaError> {
        let name = spec.text("name");
        let bad = |cause: &str| Err(ErrorCode::InvalidArgument.with(format!("The tool \"{name}\" {cause}.")));
        if !linda_providers::is_plain_name(name) {
            return bad("needs a name of up to 64 letters, digits, _ and -");
        }
        if self.built_in.iter().any(|tool| tool.name.eq_ignore_ascii_case(name)) {
            return bad("has the name of one of Linda's own; give it another");
        }
        let schema = match spec.at("schema") {
            Value::Null => object! { "type": "object", "properties": object! {} },
            schema if schema.is_object() && schema.get("type").is_none_or(|kind| kind == "object") => schema.clone(),
            _ => return bad("needs a schema of type \"object\""),
        };
        self.owners
            .borrow_mut()
            .push((id, ToolSpec { name: name.into(), description: spec.text("description").into(), schema }));
        Ok(())
    }

    pub fn remove(&self, id: u32) {
        self.owners.borrow_mut().retain(|(known, _)| *known != id);
    }

    /// The facade's id for it, and its schema.
    pub fn owners_tool(&self, name: &str) -> Option<(u32, Value)> {
        let id = self.owner_id(name)?;
        self.owners.borrow().iter().find(|(known, _)| *known == id).map(|(_, tool)| (id, tool.schema.clone()))
    }

    fn owner_id(&self, name: &str) -> Option<u32> {
        self.owners.borrow().iter().rfind(|(_, tool)| tool.name == name).map(|(id, _)| *id)
    }

    /// All that the current agent may call.
    pub fn specs(&self) -> Vec<ToolSpec> {
        let agent = self.world.agent();
        let owners = self.owners.borrow();
        let owners = owners.iter().filter(|(id, tool)| self.owner_id(&tool.name) == Some(*id)).map(|(_, tool)| tool);
        let is_offered = |tool: &&ToolSpec| {
            let is_listed = agent.tools.as_ref().is_none_or(|names| names.contains(&tool.name));
            is_listed && (tool.name != "handoff" || self.world.config.agents.len() > 1)
        };
        let mut specs: Vec<ToolSpec> = self.built_in.iter().chain(owners).filter(is_offered).cloned().collect();
        let complete = specs.iter_mut().find(|tool| tool.name == "complete" && agent.data_points.is_object());
        if let Some(tool) = complete {
            tool.description.push_str(" Ask the visitor for what data needs.");
            tool.schema.get_mut("properties").into_iter().for_each(|keys| keys.set("data", agent.data_points.clone()));
        }
        specs
    }
}
