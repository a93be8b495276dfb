//! The engine's parts, put together.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use linda_vfs::{Code, VfsPath, VfsResult};
use serde_json::Value;

use crate::LindaError;
use crate::config::{Config, Mode, invalid};
use crate::driver::{GuidedDriver, ModelDriver};
use crate::json::{Lenient, to_text};
use crate::mounts::{Files, HandlerMount, MemoryMount, OwnerCode, RootMount, SnapshotMount, ValueMount, views};
use crate::page::PageMount;
use crate::ports::Ports;
use crate::skills::SkillsMount;
use crate::tools::Toolbox;
use crate::workspace::{Mount, Mounted, Workspace};
use crate::world::World;

const PAGE: &str = "The web page: form fields to fill, buttons, text";
const CONVERSATION: &str = "This chat; memory/ keeps your notes on the visitor";
const USER: &str = "Files from the visitor: files/<id>/parsed/text.md";
const SKILLS: &str = "Instructions for special tasks";
const CONFIG: &str = "Your persona and rules";

/// Every method takes `&self`: the owner's code and the page's may call back in at any await.
pub struct Engine {
    pub(crate) world: Rc<World>,
    pub(crate) workspace: Rc<Workspace>,
    pub(crate) page: Rc<PageMount>,
    pub(crate) skills: Rc<SkillsMount>,
    pub(crate) toolbox: Rc<Toolbox>,
    pub(crate) model: ModelDriver,
    pub(crate) guide: RefCell<GuidedDriver>,
    pub(crate) is_guided: Cell<bool>,
    /// What `reset()` erases.
    pub(crate) memories: [Rc<MemoryMount>; 2],
}

impl Engine {
    /// `options` is `{transport, config}`.
    pub async fn start(ports: Ports, options: &Value) -> Result<Self, LindaError> {
        let config = Config::read(options, &*ports.page)?;
        let model = ModelDriver::new(&config)?;
        let is_guided = Cell::new(config.transport.mode == Mode::Guided);
        let workspace = Rc::new(Workspace::new(ports.host.clone(), ports.clock.clone()));
        let world = Rc::new(World::new(ports, config));
        let engine = Self {
            workspace,
            page: Rc::new(PageMount::new(world.clone())),
            skills: Rc::new(SkillsMount::load(world.clone()).await?),
            toolbox: Rc::new(Toolbox::new(world.clone())),
            model,
            guide: RefCell::default(),
            is_guided,
            memories: Default::default(),
            world,
        };
        engine.mount_defaults()?;
        engine.check_data_names()?;
        engine.world.publish(object! { "agent": engine.world.agent().name });
        Ok(engine)
    }

    fn mount_defaults(&self) -> VfsResult<()> {
        let add = |path: &str, description, mount: Rc<dyn Mount>| {
            VfsPath::parse(path).map(|path| self.workspace.mount(path, Mounted { description, ..Mounted::new(mount) }))
        };
        let (for_root, for_tools) = (self.toolbox.clone(), self.toolbox.clone());
        let [memory, scratchpad] = self.memories.clone();
        let root = RootMount { workspace: Rc::downgrade(&self.workspace), tools: Box::new(move || for_root.specs()) };
        add("/", "", Rc::new(root))?;
        add("/page", PAGE, self.page.clone())?;
        add("/conversation", CONVERSATION, self.view(views::conversation))?;
        add("/conversation/memory", "Notes that last as long as the conversation", memory)?;
        add("/user", USER, self.view(views::user))?;
        add("/skills", SKILLS, self.skills.clone())?;
        add("/host", "The site's own data", self.view(|_| Files::default()))?;
        add("/config", CONFIG, self.view(views::config))?;
        add("/scratchpad", "Yours to write in", scratchpad)?;
        add(
            "/tools",
            "A schema for each tool",
            Rc::new(SnapshotMount(Box::new(move || views::tools(&for_tools.specs())))),
        )
    }

    fn view(&self, files: fn(&World) -> Files) -> Rc<dyn Mount> {
        let world = self.world.clone();
        Rc::new(SnapshotMount(Box::new(move || files(&world))))
    }

    /// Binds `{id, path, kind, readOnly, files}`: a handler of the owner's, or a descriptor of one of the engine's mounts.
    pub(crate) fn mount(&self, id: u32, spec: &Value) -> VfsResult<()> {
        let path = VfsPath::parse_url_safe(spec.text("path"))?;
        if path.is_root() {
            return Err(Code::Invalid.with("Mount below the root, such as at /host/crm"));
        }
        let code = OwnerCode { world: self.world.clone(), id };
        let (description, mount): (_, Rc<dyn Mount>) = match spec.text("kind") {
            "page" => (PAGE, self.page.clone()),
            "conversation" => (CONVERSATION, self.view(views::conversation)),
            "user" => (USER, self.view(views::user)),
            "skills" => (SKILLS, self.skills.clone()),
            "config" => (CONFIG, self.view(views::config)),
            "value" => ("", Rc::new(ValueMount(code))),
            "memory" => {
                let mut files = Files::default().0;
                for (name, text) in spec.at("files").as_object().into_iter().flatten() {
                    files.write(&VfsPath::parse_url_safe(name)?, &to_text(text), Default::default())?;
                }
                ("", Rc::new(MemoryMount::new(files)))
            }
            _ => ("", Rc::new(HandlerMount(code))),
        };
        self.workspace.mount(path, Mounted { mount, id: Some(id), read_only: spec.flag("readOnly"), description });
        Ok(())
    }

    /// Fields, data points and skills share the keys of one `data` object.
    fn check_data_names(&self) -> Result<(), LindaError> {
        let form = self.page.look();
        match self.data_names().into_iter().find(|name| form.get(name).is_some()) {
            Some(name) => {
                Err(invalid(&format!("config.dataPoints or config.skills has \"{name}\", which is a field's name too")))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn data_names(&self) -> Vec<String> {
        let points = self.world.agent().data_points;
        let points = points.at("properties").as_object().into_iter().flatten().map(|(name, _)| name.clone());
        points.chain(self.skills.installed().iter().map(|skill| skill.name.clone())).collect()
    }

    /// The next agent gets the visible messages, and none of the tool results.
    pub(crate) fn switch_agent(&self, index: usize) {
        {
            let mut session = self.world.session.borrow_mut();
            if std::mem::replace(&mut session.agent, index) == index {
                return;
            }
            session.compact();
        }
        self.world.publish(object! { "agent": self.world.agent().name });
        self.announce_capabilities();
    }

    pub(crate) fn announce_capabilities(&self) {
        let mounts: Value = self.workspace.prefixes(&self.world.caller()).iter().map(VfsPath::as_str).collect();
        let capabilities = object! {
            "mounts": mounts,
            "tools": self.toolbox.specs().into_iter().map(|tool| tool.name).collect::<Value>(),
            "skills": self.skills.installed().iter().map(|skill| skill.name.as_str()).collect::<Value>(),
        };
        self.world.tell("onCapabilitiesChange", object! { "capabilities": capabilities });
    }
}
