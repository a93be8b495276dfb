//! What the owner sets. The options are checked against the schema that is generated from `types.rs`, and then
//! read by key: derived readers would cost the page 8 KB.

use linda_form::Policy;
use linda_form::text::some_of;
use linda_vfs::VfsPath;
use serde_json::Value;

use crate::json::{Lenient, to_text};
use crate::ports::Page;
use crate::{ErrorCode, LindaError, schema};

const OPTIONS_SCHEMA: &str = include_str!("generated/options.schema.json");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "types", derive(ts_rs::TS, schemars::JsonSchema), serde(rename_all = "camelCase"))]
pub enum TargetKind {
    #[default]
    Form,
    Page,
}

/// The part of the page that an agent works on.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "types", derive(ts_rs::TS, schemars::JsonSchema), ts(optional_fields))]
pub struct Target {
    #[cfg_attr(feature = "types", serde(rename = "type"))]
    pub kind: TargetKind,
    /// Any container, not only a `<form>`. By default the first form.
    pub selector: Option<String>,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(
    feature = "types",
    derive(ts_rs::TS, schemars::JsonSchema),
    ts(optional_fields),
    serde(rename_all = "camelCase")
)]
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
    fn from_json(limits: &Value) -> Self {
        let limit = |key| limits.count(key).map(|limit| limit as u32);
        Self {
            steps: limit("steps"),
            tokens: limit("tokens"),
            context_tokens: limit("contextTokens"),
            stall_ms: limit("stallMs"),
            hook_ms: limit("hookMs"),
            call_ms: limit("callMs"),
        }
    }

    pub(crate) fn call_ms(&self) -> u32 {
        self.call_ms.unwrap_or(30_000)
    }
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

pub(crate) struct Config {
    /// As the owner gave it. It holds the key.
    pub transport: Value,
    /// Never empty.
    pub agents: Vec<Agent>,
    pub policy: Policy,
    pub limits: Limits,
    pub streams: bool,
    pub locale: Option<String>,
    /// Translations of what the engine says, by the English. `Null` for English.
    pub phrases: Value,
}

pub(crate) fn invalid(problem: &str) -> LindaError {
    ErrorCode::ConfigInvalid.with(format!("Bad options: {problem}"))
}

/// Whether the owner has set anything at all. A bare script tag has not, and need not download the checker.
pub(crate) fn needs_check(options: &Value) -> bool {
    let is_unset = |value: &Value| value.is_null() || value.as_object().is_some_and(|keys| keys.is_empty());
    options.as_object().is_none_or(|keys| keys.iter().any(|(key, value)| key != "config" || !is_unset(value)))
}

pub(crate) fn check(options: &Value, page: &dyn Page) -> Result<(), LindaError> {
    let schema: Value = serde_json::from_str(OPTIONS_SCHEMA).unwrap_or_default();
    // No message may quote a key or a header, whatever is wrong around it.
    let problems: Vec<String> = schema::problems(&schema, &without_secrets(options), "options");
    let problems: Vec<&str> = problems.iter().map(|problem| problem.trim_start_matches("options.")).collect();
    if !problems.is_empty() {
        return Err(invalid(&some_of(&problems, 5)));
    }
    let config = options.at("config");
    check_webhooks(config, options.at("transport"))?;
    let agents = config.list("agents").iter().chain([config]);
    let targets = agents.map(|agent| ("target.selector", agent.at("target").at("selector")));
    for (key, selector) in targets.chain([("policy.steps", config.at("policy").at("steps"))]) {
        if let Some(selector) = selector.as_str().filter(|selector| !page.is_selector(selector)) {
            return Err(invalid(&format!("config.{key} is not a CSS selector: {selector}")));
        }
    }
    Ok(())
}

impl Config {
    /// `options` is `{transport, config}`, and has passed [`check`].
    pub fn read(options: &Value) -> Result<Self, LindaError> {
        let config = options.at("config");
        Ok(Self {
            transport: options.at("transport").clone(),
            agents: agents(config)?,
            policy: Policy::from_json(config.at("policy")),
            limits: Limits::from_json(config.at("limits")),
            streams: config.at("ui").at("stream") != false,
            phrases: Value::Null,
            locale: config.at("ui").at("locale").as_str().map(str::to_owned),
        })
    }

    pub fn starts_guided(&self) -> bool {
        matches!(self.transport.text("mode"), "" | "guided")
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
    let listed = if config.list("agents").is_empty() { std::slice::from_ref(config) } else { config.list("agents") };
    let mut agents: Vec<Agent> = Vec::new();
    for (index, own) in listed.iter().enumerate() {
        let name = match own.at("name").as_str() {
            Some(name) if agents.iter().any(|agent| agent.name == name) => {
                return Err(invalid(&format!("config.agents has two agents named \"{name}\"")));
            }
            None if listed.len() > 1 => return Err(invalid(&format!("config.agents[{index}].name is missing"))),
            name => name.unwrap_or("linda").to_owned(),
        };
        let setting = |key| own.get(key).filter(|value| !value.is_null()).unwrap_or(config.at(key));
        let texts = |key| match setting(key) {
            Value::Null => None,
            Value::Array(items) => Some(items.iter().map(to_text).collect::<Vec<_>>()),
            one => Some(vec![to_text(one)]),
        };
        let path =
            |text: &String| VfsPath::parse(text).map_err(|error| invalid(&format!("config.paths: {}", error.message)));
        let target = setting("target");
        agents.push(Agent {
            name,
            persona: texts("persona").unwrap_or_default().concat(),
            rules: texts("rules").unwrap_or_default(),
            target: Target {
                kind: if target.text("type") == "page" { TargetKind::Page } else { TargetKind::Form },
                selector: target.at("selector").as_str().map(str::to_owned),
            },
            data_points: setting("dataPoints").clone(),
            skills: setting("skills").as_array().cloned().unwrap_or_default(),
            tools: texts("tools"),
            paths: texts("paths").map(|paths| paths.iter().map(path).collect()).transpose()?,
            has_triggers: !own.list("triggers").is_empty(),
        });
    }
    Ok(agents)
}
