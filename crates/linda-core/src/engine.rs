//! The engine's parts, put together.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use serde_json::Value;

use crate::config::{Config, invalid, needs_check};
use crate::driver::{GuidedDriver, ModelDriver};
use crate::json::Lenient;
use crate::mounting::{self, Wanted};
use crate::page::PageMount;
use crate::ports::Ports;
use crate::skills::SkillsMount;
use crate::tools::Toolbox;
use crate::workspace::Workspace;
use crate::world::World;
use crate::{LindaError, parts};

/// Every method takes `&self`: the owner's code and the page's may call back in at any await.
pub struct Engine {
    pub(crate) world: Rc<World>,
    pub(crate) mounts: RefCell<Vec<Wanted>>,
    pub(crate) router: OnceCell<Rc<Workspace>>,
    pub(crate) page: Rc<PageMount>,
    pub(crate) skills: Rc<SkillsMount>,
    pub(crate) toolbox: Rc<Toolbox>,
    pub(crate) model: ModelDriver,
    pub(crate) guide: RefCell<GuidedDriver>,
    pub(crate) is_guided: Cell<bool>,
    pub(crate) was_restored: Cell<bool>,
}

impl Engine {
    /// `options` is `{transport, config}`.
    pub async fn start(ports: Ports, options: &Value, phrases: Value) -> Result<Self, LindaError> {
        if needs_check(options) {
            parts::check_options(options, &*ports.page).await?;
        }
        let config = Config { phrases, ..Config::read(options)? };
        let model = ModelDriver::new(&config);
        let is_guided = Cell::new(config.starts_guided());
        let world = Rc::new(World::new(ports, config));
        let skills = Rc::new(SkillsMount::load(world.clone()).await?);
        let engine = Self {
            mounts: RefCell::new(mounting::defaults()),
            router: OnceCell::new(),
            page: Rc::new(PageMount::new(world.clone())),
            toolbox: Rc::new(Toolbox::new(world.clone(), skills.clone())),
            skills,
            model,
            guide: RefCell::default(),
            is_guided,
            was_restored: Cell::default(),
            world,
        };
        if !engine.is_guided.get() {
            parts::check_transport(&engine).await?;
        }
        engine.check_data_names()?;
        engine.world.publish(object! { "agent": engine.world.agent().name });
        Ok(engine)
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
        let mounts: Value = self.prefixes(&self.world.caller()).iter().map(|(prefix, _)| prefix.as_str()).collect();
        let capabilities = object! {
            "mounts": mounts,
            "tools": self.toolbox.specs().into_iter().map(|tool| tool.name).collect::<Value>(),
            "skills": self.skills.installed().iter().map(|skill| skill.name.as_str()).collect::<Value>(),
        };
        self.world.tell("onCapabilitiesChange", object! { "capabilities": capabilities });
    }
}
