//! What is mounted where. The router and the mounts are made at their first use, since a turn that only fills the form
//! needs none of them.

use std::rc::Rc;

use linda_vfs::{Code, VfsPath, VfsResult, WriteMode};
use serde_json::Value;

use crate::json::Lenient;
use crate::mounts::{Files, HandlerMount, MemoryMount, OwnerCode, RootMount, SnapshotMount, ValueMount, views};
use crate::workspace::{Caller, MAX_WRITE_BYTES, Mount, Mounted, Workspace};
use crate::world::World;
use crate::{Engine, parts};

/// The path, kind and description of each mount that is always there.
const DEFAULTS: [(&str, &str, &str); 9] = [
    ("/page", "page", "The web page: form fields to fill, buttons, text"),
    ("/conversation", "conversation", "This chat; memory/ keeps your notes on the visitor"),
    ("/conversation/memory", "notes", "Notes that last as long as the conversation"),
    ("/user", "user", "Files from the visitor: files/<id>/parsed/text.md"),
    ("/skills", "skills", "Instructions for special tasks"),
    ("/host", "empty", "The site's own data"),
    ("/config", "config", "Your persona and rules"),
    ("/scratchpad", "notes", "Yours to write in"),
    ("/tools", "tools", "A schema for each tool"),
];

/// A mount as it was asked for.
pub(crate) struct Wanted {
    /// The facade's id. The defaults have ids of their own, from the top of the range.
    id: u32,
    path: VfsPath,
    /// `{kind, readOnly, files}`. With no kind, it is a handler of the owner's.
    spec: Value,
    description: &'static str,
    bound: Option<Rc<dyn Mount>>,
}

pub(crate) fn defaults() -> Vec<Wanted> {
    let wanted = |(id, (path, kind, description)): (u32, (&str, &str, &'static str))| {
        Some(Wanted { id, path: VfsPath::parse(path).ok()?, spec: object! { "kind": kind }, description, bound: None })
    };
    (0..u32::MAX).rev().zip(DEFAULTS).filter_map(wanted).collect()
}

impl Engine {
    pub(crate) fn mount(&self, id: u32, spec: &Value) -> VfsResult<()> {
        let path = VfsPath::parse_url_safe(spec.text("path"))?;
        if path.is_root() {
            return Err(Code::Invalid.with("Mount below the root, such as at /host/crm"));
        }
        let description = DEFAULTS.iter().find(|(_, kind, _)| *kind == spec.text("kind")).map_or("", |row| row.2);
        self.mounts.borrow_mut().push(Wanted { id, path, spec: spec.clone(), description, bound: None });
        Ok(())
    }

    pub(crate) fn unmount(&self, id: u32) {
        self.mounts.borrow_mut().retain(|wanted| wanted.id != id);
        self.router.get().inspect(|router| router.unmount(id));
    }

    /// The conversation's own files start again, with what `saved` has for each mount.
    pub(crate) fn set_notes(&self, saved: &Value) {
        for wanted in self.mounts.borrow_mut().iter_mut().filter(|wanted| wanted.spec.text("kind") == "notes") {
            wanted.spec.set("files", saved.at(wanted.path.as_str()).clone());
            wanted.bound = None;
        }
    }

    /// The conversation's own files, by mount and path.
    pub(crate) fn notes(&self) -> Value {
        let files = |wanted: &Wanted| match wanted.bound.as_ref().and_then(|mount| mount.files()) {
            Some(tree) => tree.all_files().into_iter().collect(),
            None => wanted.spec.at("files").clone(),
        };
        let mounts = self.mounts.borrow();
        let notes = mounts.iter().filter(|wanted| wanted.spec.text("kind") == "notes");
        notes.map(|wanted| (wanted.path.as_str(), files(wanted))).collect()
    }

    /// The mounts that `caller` can see, each with its description if it is one of the engine's.
    pub(crate) fn prefixes(&self, caller: &Caller) -> Vec<(VfsPath, &'static str)> {
        let mut prefixes: Vec<(VfsPath, &str)> = Vec::new();
        for wanted in self.mounts.borrow().iter().filter(|wanted| caller.sees(&wanted.path)) {
            prefixes.retain(|(covered, _)| *covered != wanted.path);
            prefixes.push((wanted.path.clone(), wanted.description));
        }
        prefixes
    }

    /// Goes straight to the page where the router would do nothing but pass it on.
    pub(crate) async fn write_file(
        &self,
        path: &str,
        body: &str,
        mode: WriteMode,
        caller: &Caller,
    ) -> VfsResult<Value> {
        let (path, page) = (VfsPath::parse_url_safe(path)?, VfsPath::parse("/page")?);
        let is_plain = self.mounts.borrow().iter().filter(|wanted| wanted.path.starts_with(&page)).count() == 1;
        match path.strip_prefix(&page).filter(|_| is_plain && caller.reaches(&path) && body.len() <= MAX_WRITE_BYTES) {
            Some(inside) => self.page.write_file(&inside, body, mode, caller).await.map_err(|error| error.under(&page)),
            None => parts::write(self, &path, body, mode, caller).await?.await,
        }
    }

    pub(crate) fn workspace(&self) -> &Workspace {
        let router = self.router.get_or_init(|| {
            let router = Rc::new(Workspace::new(self.world.ports.host.clone(), self.world.ports.clock.clone()));
            let toolbox = self.toolbox.clone();
            let root = RootMount { workspace: Rc::downgrade(&router), tools: Box::new(move || toolbox.specs()) };
            router.mount(VfsPath::root(), Mounted { mount: Rc::new(root), id: 0, read_only: false, description: "" });
            router
        });
        for wanted in self.mounts.borrow_mut().iter_mut().filter(|wanted| wanted.bound.is_none()) {
            let Wanted { id, description, .. } = *wanted;
            let mount = self.bind(wanted);
            wanted.bound = Some(mount.clone());
            let mounted = Mounted { mount, id, read_only: wanted.spec.flag("readOnly"), description };
            router.mount(wanted.path.clone(), mounted);
        }
        router
    }

    fn bind(&self, wanted: &Wanted) -> Rc<dyn Mount> {
        let (world, toolbox) = (self.world.clone(), self.toolbox.clone());
        let code = OwnerCode { world: world.clone(), id: wanted.id, from_visitor: wanted.spec.flag("fromVisitor") };
        let view = |files: fn(&World) -> Files| Rc::new(SnapshotMount(Box::new(move || files(&world))));
        match wanted.spec.text("kind") {
            "page" => self.page.clone(),
            "skills" => self.skills.clone(),
            "conversation" => view(views::conversation),
            "user" => view(views::user),
            "config" => view(views::config),
            "empty" => view(|_| Files::default()),
            "tools" => Rc::new(SnapshotMount(Box::new(move || views::tools(&toolbox.specs())))),
            "value" => Rc::new(ValueMount(code)),
            "memory" => Rc::new(MemoryMount::seeded_by(code)),
            "notes" => Rc::new(MemoryMount::new(wanted.spec.at("files"))),
            _ => Rc::new(HandlerMount(code)),
        }
    }
}
