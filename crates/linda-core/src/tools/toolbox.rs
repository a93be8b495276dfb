//! Which tools there are.

use std::cell::RefCell;
use std::rc::Rc;

use linda_providers::ToolSpec;
use serde_json::Value;

use crate::json::Lenient;
use crate::skills::SkillsMount;
use crate::world::World;
use crate::{ErrorCode, LindaError};

pub(crate) struct Toolbox {
    world: Rc<World>,
    built_in: Vec<ToolSpec>,
    skills: Rc<SkillsMount>,
    /// A later tool covers an earlier one of the same name.
    owners: RefCell<Vec<OwnersTool>>,
}

#[derive(Clone)]
pub(crate) struct OwnersTool {
    /// The facade's.
    pub id: u32,
    pub spec: ToolSpec,
    /// Only an agent with this skill has it.
    pub skill: Option<String>,
}

impl Toolbox {
    pub fn new(world: Rc<World>, skills: Rc<SkillsMount>) -> Self {
        let specs: Value = serde_json::from_str(include_str!("builtin.json")).unwrap_or_default();
        let spec = |tool: &Value| ToolSpec {
            name: tool.text("name").into(),
            description: tool.text("description").into(),
            schema: tool.at("schema").clone(),
        };
        Self {
            world,
            skills,
            built_in: specs.as_array().into_iter().flatten().map(spec).collect(),
            owners: RefCell::default(),
        }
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
        let skill = spec.at("skill").as_str().map(str::to_owned);
        let spec = ToolSpec { name: name.into(), description: spec.text("description").into(), schema };
        self.owners.borrow_mut().push(OwnersTool { id, spec, skill });
        Ok(())
    }

    pub fn remove(&self, id: u32) {
        self.owners.borrow_mut().retain(|tool| tool.id != id);
    }

    pub fn owners_tool(&self, name: &str) -> Option<OwnersTool> {
        self.owners.borrow().iter().rfind(|tool| tool.spec.name == name).cloned()
    }

    /// Those that read, and `write` if it is wanted.
    pub fn file_tools(&self, may_write: bool) -> Vec<ToolSpec> {
        let is_wanted = |tool: &&ToolSpec| super::only_reads(&tool.name) || (may_write && tool.name == "write");
        self.built_in.iter().filter(is_wanted).cloned().collect()
    }

    /// All that the current agent may call.
    pub fn specs(&self) -> Vec<ToolSpec> {
        let agent = self.world.agent();
        let owners = self.owners.borrow();
        let is_latest = |tool: &&OwnersTool| self.owners_tool(&tool.spec.name).is_some_and(|last| last.id == tool.id);
        let has_skill = |name: &String| self.skills.installed().iter().any(|skill| skill.name == *name);
        let owners = owners.iter().filter(is_latest).filter(|tool| tool.skill.as_ref().is_none_or(has_skill));
        let owners = owners.map(|tool| &tool.spec);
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
