//! The source of the generated TypeScript types and JSON Schemas. The types declared here are the shapes of the
//! options, which the engine checks against the schema and reads by key.

use std::collections::BTreeMap;

use linda_form::{Field, Outcome, Policy, Progress};
use linda_providers::{Provider, Request, StopReason, Usage};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Value};
use ts_rs::{TS, TypeVisitor};

use crate::ErrorCode;
use crate::config::{Limits, Target};
use crate::state::{ChatMessage, Pending, PossibleAction};
use crate::workspace::Source;

pub type Object = Map<String, Value>;

#[derive(JsonSchema, TS)]
#[serde(untagged)]
pub enum Rules {
    One(String),
    Many(Vec<String>),
}

/// A built-in skill's name, the URL of a `SKILL.md`, or a skill's files by path.
#[derive(JsonSchema, TS)]
#[serde(untagged)]
pub enum SkillSource {
    Url(String),
    Files { name: String, files: BTreeMap<String, String> },
}

#[derive(JsonSchema, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum TriggerSpec {
    ExitIntent {},
    Hesitation {
        #[ts(optional)]
        wait_ms: Option<u32>,
    },
    FieldFocus {
        selector: String,
    },
    ScrollDepth {
        #[ts(optional)]
        percent: Option<f64>,
    },
    ValidationError {
        #[ts(optional)]
        count: Option<u32>,
    },
    PageHide {},
    /// Any one of them fires.
    Any {
        #[ts(type = "NonNullable<AgentConfig[\"triggers\"]>")]
        triggers: Vec<Object>,
    },
}

#[derive(JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub enum HookName {
    OnOpen,
    OnClose,
    OnUserMessage,
    OnAgentMessage,
    OnStreamDelta,
    BeforeTransport,
    AfterTransport,
    OnToolCall,
    BeforeFieldFill,
    AfterFieldFill,
    BeforeSubmit,
    OnComplete,
    OnFileUpload,
    OnSkillActivate,
    OnHandoff,
    OnTriggerFire,
    OnStateChange,
    OnCapabilitiesChange,
    OnError,
}

#[derive(JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Webhook {
    pub event: HookName,
    /// Where the page posts the event. Give this or `relay`.
    pub url: Option<String>,
    /// The name of a webhook that the proxy signs and forwards.
    pub relay: Option<String>,
    /// Waits for the reply, which is the verdict.
    pub blocking: Option<bool>,
    pub headers: Option<BTreeMap<String, String>>,
}

#[derive(JsonSchema, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Position {
    BottomRight,
    BottomLeft,
}

#[derive(JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub enum Theme {
    Auto,
    Light,
    Dark,
}

#[derive(JsonSchema, TS)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub enum Notice {
    Text(String),
    Linked {
        #[ts(optional)]
        text: Option<String>,
        #[ts(optional)]
        privacy_url: Option<String>,
    },
}

#[derive(JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Ui {
    pub title: Option<String>,
    /// Shown before the first message.
    pub greeting: Option<String>,
    pub position: Option<Position>,
    pub theme: Option<Theme>,
    /// The chat's language and how the visitor writes dates, such as `en-GB`. By default the page's language and the browser's dates.
    pub locale: Option<String>,
    /// Replaces the chat's own words, by key.
    pub strings: Option<BTreeMap<String, String>>,
    /// The line under the text box, and the link to the privacy policy.
    pub notice: Option<Notice>,
    /// With `false`, a reply is shown only after `onAgentMessage` has seen it whole.
    pub stream: Option<bool>,
    /// Shows the workspace and the trace, for the owner.
    pub inspector: Option<bool>,
}

#[derive(JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub enum PersistScope {
    Session,
    Device,
}

/// How long a conversation is kept: in this tab (the default), on this device, or not at all.
#[derive(JsonSchema, TS)]
#[serde(untagged)]
pub enum Persist {
    Scope(PersistScope),
    Off(
        #[schemars(extend("const" = false))]
        #[ts(type = "false")]
        bool,
    ),
    Timed {
        scope: PersistScope,
        /// For `device`. Default 30.
        #[schemars(range(min = 0, max = 3650))]
        #[ts(optional)]
        days: Option<f64>,
    },
}

#[derive(JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub enum MountType {
    Json,
    Http,
    Mcp,
    Locale,
    Geolocation,
    Clipboard,
    Storage,
    Opfs,
    Directory,
}

#[derive(JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub enum StorageArea {
    Local,
    Session,
}

/// A mount that is turned on by JSON. docs/mounts.md says which keys each type takes.
#[derive(JsonSchema, TS)]
#[ts(optional_fields)]
pub struct MountSpec {
    #[serde(rename = "type")]
    pub kind: MountType,
    /// The browser's own are at `/browser/<type>` unless it is given.
    pub path: Option<String>,
    pub description: Option<String>,
    #[ts(type = "unknown", optional)]
    pub data: Option<Value>,
    pub url: Option<String>,
    pub headers: Option<BTreeMap<String, String>>,
    pub files: Option<Vec<String>>,
    pub writable: Option<bool>,
    pub allow: Option<Vec<String>>,
    #[ts(type = "RequestCredentials", optional)]
    #[schemars(extend("enum" = ["omit", "same-origin", "include"]))]
    pub credentials: Option<String>,
    pub store: Option<String>,
    #[serde(rename = "timeoutMs")]
    pub timeout_ms: Option<u32>,
    pub precise: Option<bool>,
    pub keys: Option<Vec<String>>,
    pub area: Option<StorageArea>,
    pub folder: Option<String>,
}

#[derive(JsonSchema, TS)]
#[ts(optional_fields)]
#[serde(rename_all = "camelCase")]
pub struct AgentConfig {
    pub name: Option<String>,
    /// Who the agent is and how it talks.
    pub persona: Option<String>,
    /// Shown when the chat opens with this agent.
    pub greeting: Option<String>,
    /// Instructions for the model. They guide it; only `policy` binds it.
    pub rules: Option<Rules>,
    pub target: Option<Target>,
    /// A JSON Schema for facts to collect that have no field.
    #[ts(type = "object", optional)]
    pub data_points: Option<Object>,
    pub skills: Option<Vec<SkillSource>>,
    /// The only tools that it may call. By default all.
    pub tools: Option<Vec<String>>,
    /// The only path prefixes that it may reach. By default all.
    pub paths: Option<Vec<String>>,
    /// What opens the chat with this agent.
    #[ts(type = "Array<TriggerSpec | ((fire: () => void) => (() => void) | undefined)>", optional)]
    pub triggers: Option<Vec<TriggerSpec>>,
    /// With `false`, its triggers may fire more than once in a tab.
    pub fire_once: Option<bool>,
}

#[derive(JsonSchema, TS)]
#[ts(optional_fields)]
pub struct LindaConfig {
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    /// Names this flow.
    pub id: Option<String>,
    /// Who is signed in. A conversation that was stored for another is erased.
    pub user: Option<String>,
    /// The share of tabs that get no Linda, to compare with.
    #[schemars(range(min = 0, max = 1))]
    pub holdout: Option<f64>,
    pub persist: Option<Persist>,
    pub mounts: Option<Vec<MountSpec>>,
    pub agents: Option<Vec<AgentConfig>>,
    pub hooks: Option<Vec<Webhook>>,
    pub policy: Option<Policy>,
    pub limits: Option<Limits>,
    pub ui: Option<Ui>,
    #[serde(flatten)]
    pub agent: AgentConfig,
}

#[derive(JsonSchema, TS)]
#[serde(tag = "mode", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Transport {
    Guided {},
    /// The page calls the provider itself. A key here is public.
    Browser {
        provider: Provider,
        #[schemars(length(min = 1))]
        model: String,
        #[ts(optional)]
        api_key: Option<String>,
        #[ts(optional)]
        base_url: Option<String>,
        /// Extra request parameters.
        #[ts(type = "object", optional)]
        options: Option<Object>,
    },
    Proxy {
        #[schemars(length(min = 1))]
        url: String,
        #[ts(optional)]
        headers: Option<BTreeMap<String, String>>,
        /// Extra request parameters.
        #[ts(type = "object", optional)]
        options: Option<Object>,
    },
}

#[derive(JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    pub transport: Option<Transport>,
    pub config: Option<LindaConfig>,
    pub assets_url: Option<String>,
}

fn schema_of<T: JsonSchema>(keeps_descriptions: bool) -> Value {
    let tidy = move |schema: &mut Schema| {
        if schema.get("properties").is_some() {
            schema.insert("additionalProperties".into(), false.into());
        }
        schema.remove("format");
        if !keeps_descriptions {
            schema.remove("description");
        }
    };
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    settings.with_transform(RecursiveTransform(tidy)).into_generator().into_root_schema_for::<T>().into()
}

/// Collects the declaration of each type, and of all that it uses.
struct Declarations {
    config: ts_rs::Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && !self.by_name.contains_key(&T::ident(&self.config)) {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.by_name.insert(T::ident(&self.config), declaration);
            T::visit_dependencies(self);
        }
    }
}

fn typescript() -> String {
    let mut all = Declarations { config: ts_rs::Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    all.visit::<LindaConfig>();
    all.visit::<Transport>();
    all.visit::<TriggerSpec>();
    all.visit::<Field>();
    all.visit::<Outcome>();
    all.visit::<Progress>();
    all.visit::<ChatMessage>();
    all.visit::<Pending>();
    all.visit::<PossibleAction>();
    all.visit::<Request>();
    all.visit::<StopReason>();
    all.visit::<Usage>();
    all.visit::<Source>();
    all.visit::<ErrorCode>();
    let text = all.by_name.into_values().collect::<Vec<_>>().join("\n");
    let lines: String = text.lines().map(|line| line.trim_end().to_owned() + "\n").collect();
    format!("// Generated from the Rust types by `npm run types`.\n\n{lines}")
}

/// For the proxy, which has no engine to ask.
fn addresses() -> String {
    let row = |provider: Provider| {
        let (base_url, path) = provider.address();
        format!("  {:?}: {{ baseUrl: {base_url:?}, path: {path:?} }},\n", provider.name())
    };
    let rows = Provider::ALL.map(row).concat();
    format!("// Generated from the Rust types by `npm run types`.\n\nexport const ADDRESSES = {{\n{rows}}};\n")
}

/// Each generated file: its path from the repository's root, and its content.
pub fn generated_files() -> [(&'static str, String); 4] {
    [
        ("crates/linda-core/src/generated/options.schema.json", format!("{}\n", schema_of::<Options>(false))),
        ("js/src/generated/config.schema.json", format!("{:#}\n", schema_of::<LindaConfig>(true))),
        ("js/src/generated/types.ts", typescript()),
        ("js/src/generated/addresses.ts", addresses()),
    ]
}
