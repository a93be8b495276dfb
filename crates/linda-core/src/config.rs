//! What the owner sets. These types are also the source of the TypeScript types and of the JSON Schema, against which
//! the engine checks the options before it reads them.

use linda_form::Policy;
use linda_form::text::some_of;
use linda_providers::Provider;
use linda_vfs::VfsPath;
use serde::Deserialize;
use serde_json::Value;

use crate::json::{Lenient, to_text};
use crate::ports::Page;
use crate::{ErrorCode, LindaError, schema};

const OPTIONS_SCHEMA: &str = include_str!("generated/options.schema.json");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "types", derive(ts_rs::TS, schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum TargetKind {
    #[default]
    Form,
    Page,
}

/// The part of the page that an agent works on.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "types", derive(ts_rs::TS, schemars::JsonSchema), ts(optional_fields))]
pub struct Target {
    #[serde(rename = "type")]
    pub kind: TargetKind,
    /// Any container, not only a `<form>`. By default the first form.
    pub selector: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "types", derive(ts_rs::TS, schemars::JsonSchema), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct AgentConfig {
    pub name: Option<String>,
    /// Who the agent is and how it talks.
    pub persona: Option<String>,
    /// Shown when the chat opens with this agent.
    pub greeting: Option<String>,
    /// Instructions for the model. They guide it; only `policy` binds it.
    #[cfg_attr(
        feature = "types",
        schemars(with = "Option<crate::types::Rules>"),
        ts(as = "Option<crate::types::Rules>")
    )]
    pub rules: Option<Value>,
    pub target: Option<Target>,
    /// A JSON Schema for facts to collect that have no field.
    #[cfg_attr(feature = "types", schemars(with = "Option<crate::types::Object>"), ts(type = "object", optional))]
    pub data_points: Option<Value>,
    #[cfg_attr(feature = "types", schemars(with = "Option<Vec<crate::types::SkillSource>>"))]
    #[cfg_attr(feature = "types", ts(as = "Option<Vec<crate::types::SkillSource>>"))]
    pub skills: Option<Vec<Value>>,
    /// The only tools that it may call. By default all.
    pub tools: Option<Vec<String>>,
    /// The only path prefixes that it may reach. By default all.
    pub paths: Option<Vec<String>>,
    /// What opens the chat with this agent.
    #[cfg_attr(feature = "types", schemars(with = "Option<Vec<crate::types::TriggerSpec>>"))]
    #[cfg_attr(
        feature = "types",
        ts(type = "Array<TriggerSpec | ((fire: () => void) => (() => void) | undefined)>", optional)
    )]
    pub triggers: Option<Vec<Value>>,
    /// With `false`, its triggers may fire more than once in a tab.
    pub fire_once: Option<bool>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "types", derive(ts_rs::TS, schemars::JsonSchema), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Limits {
    /// Model requests in one turn. Default 24.
    #[cfg_attr(feature = "types", schemars(range(min = 1, max = 1000)))]
    pub steps: Option<u32>,
    /// Input and output tokens in one conversation. Default 2,000,000.
    #[cfg_attr(feature = "types", schemars(range(min = 1, max = 2_000_000_000)))]
    pub tokens: Option<u32>,
    /// The model's context. History is compacted near it. Default 100,000, and 16,384 for Ollama.
    #[cfg_attr(feature = "types", schemars(range(min = 1000, max = 100_000_000)))]
    pub context_tokens: Option<u32>,
    /// How long a stream may be silent. Default 60,000.
    #[cfg_attr(feature = "types", schemars(range(min = 1, max = 3_600_000)))]
    pub stall_ms: Option<u32>,
    /// How long a hook may take. Default 10,000.
    #[cfg_attr(feature = "types", schemars(range(min = 1, max = 3_600_000)))]
    pub hook_ms: Option<u32>,
    /// How long a call of a mount or tool may take. Default 30,000.
    #[cfg_attr(feature = "types", schemars(range(min = 1, max = 3_600_000)))]
    pub call_ms: Option<u32>,
}

impl Limits {
    pub(crate) fn call_ms(&self) -> u32 {
        self.call_ms.unwrap_or(30_000)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Mode {
    #[default]
    Guided,
    Browser,
    Proxy,
}

/// The keys of every mode side by side: the schema has already seen to it that they fit the mode.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Transport {
    pub mode: Mode,
    pub provider: Option<Provider>,
    pub model: Option<String>,
    pub api_key: Option<String>,
    pub base_url: Option<String>,
    pub url: Option<String>,
    pub headers: Value,
    pub options: Value,
}

/// An agent with its defaults filled in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Agent {
    pub name: String,
    pub persona: String,
    pub rules: Vec<String>,
    pub target: Target,
    pub data_points: Value,
    pub skills: Vec<Value>,
    pub tools: Option<Vec<String>>,
    pub paths: Option<Vec<VfsPath>>,
    pub has_triggers: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Config {
    pub transport: Transport,
    /// Never empty.
    pub agents: Vec<Agent>,
    pub policy: Policy,
    pub limits: Limits,
    pub streams: bool,
    pub locale: Option<String>,
}

pub(crate) fn invalid(problem: &str) -> LindaError {
    ErrorCode::ConfigInvalid.with(format!("Bad options: {problem}"))
}

fn read<T: for<'a> Deserialize<'a> + Default>(value: &Value) -> Result<T, LindaError> {
    if value.is_null() { Ok(T::default()) } else { T::deserialize(value).map_err(|error| invalid(&error.to_string())) }
}

impl Config {
    /// `options` is `{transport, config}`.
    pub fn read(options: &Value, page: &dyn Page) -> Result<Self, LindaError> {
        let schema: Value = serde_json::from_str(OPTIONS_SCHEMA).unwrap_or_default();
        let mut options = options.clone();
        // No message may quote a key or a header, whatever is wrong around it.
        let shown = without_secrets(&options);
        let problems: Vec<String> = schema::problems(&schema, &shown, "options");
        let problems: Vec<&str> = problems.iter().map(|problem| problem.trim_start_matches("options.")).collect();
        if !problems.is_empty() {
            return Err(invalid(&some_of(&problems, 5)));
        }
        let config = options.get_mut("config").map(Value::take).unwrap_or_default();
        check_webhooks(&config, options.at("transport"))?;
        let policy: Policy = read(config.at("policy"))?;
        let agents = agents(&config)?;
        let selectors = agents.iter().map(|agent| ("target.selector", &agent.target.selector));
        for (key, selector) in selectors.chain([("policy.steps", &policy.steps)]) {
            if let Some(selector) = selector.as_deref().filter(|selector| !page.is_selector(selector)) {
                return Err(invalid(&format!("config.{key} is not a CSS selector: {selector}")));
            }
        }
        Ok(Self {
            transport: read(options.at("transport"))?,
            agents,
            policy,
            limits: read(config.at("limits"))?,
            streams: config.at("ui").at("stream") != false,
            locale: config.at("ui").at("locale").as_str().map(str::to_owned),
        })
    }
}

fn check_webhooks(config: &Value, transport: &Value) -> Result<(), LindaError> {
    for (index, hook) in config.list("hooks").iter().enumerate() {
        match (hook.text("url"), hook.text("relay")) {
            (url, relay) if url.is_empty() == relay.is_empty() => {
                return Err(invalid(&format!("config.hooks[{index}] needs either url or relay")));
            }
            ("", _) if transport.text("mode") != "proxy" => {
                return Err(invalid(&format!("config.hooks[{index}].relay needs transport.mode \"proxy\"")));
            }
            _ => {}
        }
    }
    Ok(())
}

fn without_secrets(options: &Value) -> Value {
    let Value::Object(keys) = options else { return options.clone() };
    let hide = |(key, value): (&String, &Value)| match value {
        Value::String(_) if matches!(key.as_str(), "apiKey" | "headers" | "transport") => (key.clone(), "…".into()),
        _ if key == "transport" => (key.clone(), without_secrets(value)),
        _ => (key.clone(), value.clone()),
    };
    keys.iter().map(hide).collect()
}

/// Keys at the top describe the single agent, and are the defaults of each one in `agents`.
fn agents(config: &Value) -> Result<Vec<Agent>, LindaError> {
    let top: AgentConfig = read(config)?;
    let listed = if config.list("agents").is_empty() { std::slice::from_ref(config) } else { config.list("agents") };
    let mut agents: Vec<Agent> = Vec::new();
    for (index, value) in listed.iter().enumerate() {
        let (own, top): (AgentConfig, _) = (read(value)?, top.clone());
        let name = match own.name {
            Some(name) if agents.iter().any(|agent| agent.name == name) => {
                return Err(invalid(&format!("config.agents has two agents named \"{name}\"")));
            }
            None if listed.len() > 1 => return Err(invalid(&format!("config.agents[{index}].name is missing"))),
            name => name.unwrap_or_else(|| "linda".into()),
        };
        let path =
            |text: &String| VfsPath::parse(text).map_err(|error| invalid(&format!("config.paths: {}", error.message)));
        agents.push(Agent {
            name,
            persona: own.persona.or(top.persona).unwrap_or_default(),
            rules: match own.rules.or(top.rules) {
                Some(Value::Array(rules)) => rules.iter().map(to_text).collect(),
                rules => rules.iter().map(to_text).collect(),
            },
            target: own.target.or(top.target).unwrap_or_default(),
            data_points: own.data_points.or(top.data_points).unwrap_or_default(),
            skills: own.skills.or(top.skills).unwrap_or_default(),
            tools: own.tools.or(top.tools),
            paths: own.paths.or(top.paths).map(|paths| paths.iter().map(path).collect()).transpose()?,
            has_triggers: own.triggers.is_some_and(|triggers| !triggers.is_empty()),
        });
    }
    Ok(agents)
}
