//! Skills: folders whose name and description are always visible, and whose body loads when it is read.

use std::rc::Rc;

use linda_providers::HttpRequest;
use linda_vfs::{Code, Entry, FrontMatter, MemoryTree, VfsPath, VfsResult};
use serde_json::Value;

use crate::json::{Lenient, to_text};
use crate::mounts::Files;
use crate::task::{Queue, ready, unless};
use crate::workspace::{Caller, Mount};
use crate::world::World;
use crate::{ErrorCode, LindaError, Task, parts};

const MAX_SKILL_BYTES: usize = 200_000;

#[derive(Clone)]
pub(crate) struct Skill {
    /// Its entry in the config.
    source: Value,
    pub name: String,
    pub description: String,
    /// What its result must fit. `Null` takes anything.
    pub schema: Value,
    files: Vec<(String, String)>,
}

impl Skill {
    pub async fn load(world: &World, source: &Value) -> Result<Self, LindaError> {
        let origin = source.as_str().unwrap_or(source.text("name"));
        let bad = |cause: &str| ErrorCode::SkillInvalid.with(format!("The skill {origin} {cause}"));
        let files: Vec<(String, String)> = match source.at("files").as_object() {
            Some(files) => {
                files.iter().map(|(name, text)| (name.trim_start_matches('/').to_owned(), to_text(text))).collect()
            }
            None if !origin.contains(['/', '.']) => {
                return Err(bad("is neither the URL of a SKILL.md nor {name, files}."));
            }
            None => {
                let limit = world.ports.clock.sleep(world.config.limits.call_ms());
                let text =
                    unless(limit, Box::pin(download(world, origin))).await.unwrap_or(Err("no answer in time".into()));
                let text =
                    text.map_err(|cause| LindaError { retryable: true, ..bad(&format!("did not load: {cause}.")) })?;
                vec![("SKILL.md".into(), text)]
            }
        };
        let file = |wanted: &str| files.iter().find(|(name, _)| name == wanted).map(|(_, text)| text);
        let head = FrontMatter::parse(file("SKILL.md").ok_or_else(|| bad("has no SKILL.md."))?).unwrap_or_default();
        let name = source.at("name").as_str().map_or(head.name, str::to_owned);
        if head.description.is_empty() || VfsPath::root().child(&name).is_none() {
            return Err(bad("needs front matter with a name and a description at the top of its SKILL.md."));
        }
        let schema = file("schema.json")
            .map_or(Ok(Value::Null), |text| serde_json::from_str(text.trim_start_matches('\u{feff}')));
        let schema = schema.map_err(|error| bad(&format!("has a schema.json that is not JSON: {error}.")))?;
        Ok(Self { source: source.clone(), name, description: head.description, schema, files })
    }
}

async fn download(world: &World, url: &str) -> Result<String, String> {
    let request = HttpRequest { url: url.to_owned(), headers: Vec::new(), body: None };
    let (head, mut body) =
        world.ports.http.send(request).await.ok_or("the server is unreachable, or refuses this origin")?;
    if !(200..300).contains(&head.status) {
        return Err(format!("status {}", head.status));
    }
    let mut bytes = Vec::new();
    while let Some(chunk) = body.next_chunk().await {
        bytes.extend(chunk);
        if bytes.len() > MAX_SKILL_BYTES {
            return Err(format!("it has more than {MAX_SKILL_BYTES} bytes"));
        }
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub(crate) struct SkillsMount {
    world: Rc<World>,
    all: Vec<Skill>,
    /// Reads that run together must not each activate the skill.
    activations: Queue,
}

impl SkillsMount {
    pub async fn load(world: Rc<World>) -> Result<Self, LindaError> {
        let mut all: Vec<Skill> = Vec::new();
        for source in world.config.agents.iter().flat_map(|agent| &agent.skills) {
            if !all.iter().any(|skill| skill.source == *source) {
                all.push(parts::load_skill(&world, source).await?.await?);
            }
        }
        Ok(Self { world, all, activations: Queue::default() })
    }

    /// The current agent's.
    pub fn installed(&self) -> Vec<&Skill> {
        let sources = self.world.agent().skills;
        self.all.iter().filter(|skill| sources.contains(&skill.source)).collect()
    }

    fn is_active(&self, name: &str) -> bool {
        self.world.session.borrow().active_skills.iter().any(|active| active == name)
    }

    /// With `gated`, a skill that is not active shows only its description.
    fn tree(&self, gated: bool) -> MemoryTree {
        let mut files = Files::default().dir("installed");
        for skill in self.installed() {
            let is_shut = gated && !self.is_active(&skill.name);
            for (name, text) in &skill.files {
                let text = match name.as_str() {
                    _ if !is_shut => text,
                    "SKILL.md" => &skill.description,
                    _ => "",
                };
                files = files.file(&format!("installed/{}/{name}", skill.name), text);
            }
        }
        files.0
    }
}

impl Mount for SkillsMount {
    fn ls<'a>(&'a self, path: &'a VfsPath) -> Task<'a, VfsResult<Vec<Entry>>> {
        ready(self.tree(false).ls(path))
    }

    fn read<'a>(&'a self, path: &'a VfsPath, caller: &'a Caller) -> Task<'a, VfsResult<String>> {
        Box::pin(async move {
            let text = self.tree(false).read(path)?.to_owned();
            // The hook itself may read the skill that it is judging.
            if caller.depth > 0 {
                return Ok(text);
            }
            let _turn = self.activations.enter().await;
            if let Some(name) = path.segments().nth(1).filter(|name| !self.is_active(name)) {
                let verdict = self.world.ask("onSkillActivate", object! { "skill": name }, caller.depth).await;
                verdict.map_err(|veto| Code::Denied.with(veto.message()).at(path))?;
                self.world.session.borrow_mut().active_skills.push(name.to_owned());
            }
            Ok(text)
        })
    }

    /// A search neither activates a skill nor gets round the hook.
    fn files(&self) -> Option<MemoryTree> {
        Some(self.tree(true))
    }
}
