//! Who is calling, and which namespaces they may use.

use linda_vfs::{Code, VfsError, VfsPath, VfsResult};

use crate::limits;

/// A tree of files in a database: a session or a store.
#[derive(Clone, Debug, PartialEq)]
pub struct Namespace {
    id: String,
    role: Role,
}

/// Sessions and stores share one set of names, so a name alone must not open both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Session,
    Store,
    /// The operator named it: a store if there is one, or else a session.
    Either,
}

impl Namespace {
    pub fn new(id: &str, role: Role) -> VfsResult<Self> {
        if id.is_empty() || id.len() > limits::NAMESPACE_BYTES || id.contains('\0') {
            let most = limits::NAMESPACE_BYTES;
            return Err(Code::Invalid.with(format!("A session's or store's name has 1 to {most} bytes, and no NUL")));
        }
        Ok(Self { id: id.into(), role })
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    /// What `is_persistent` must be in its row. `None` accepts both, and creates a session.
    pub fn persistent(&self) -> Option<bool> {
        (self.role != Role::Either).then_some(self.role == Role::Store)
    }

    /// Checks the `is_persistent` of the row that has its name.
    pub fn admit(&self, is_persistent: bool) -> VfsResult<()> {
        match self.persistent() {
            Some(true) if !is_persistent => Err(denied("belongs to a session, so it cannot be a store", &self.id)),
            Some(false) if is_persistent => Err(denied("belongs to a store, so it cannot be a session", &self.id)),
            _ => Ok(()),
        }
    }
}

fn denied(why: &str, name: &str) -> VfsError {
    Code::Denied.with(format!("The name {name:?} {why}. Choose another"))
}

#[derive(Clone, Debug)]
pub struct Caller {
    pub home: Namespace,
    /// `None` for a caller whom the operator trusts with everything.
    pub grant: Option<Grant>,
}

/// What a token allows.
#[derive(Clone, Debug)]
pub struct Grant {
    pub stores: Vec<String>,
    /// The shared mounts that it may change.
    pub writable: Vec<VfsPath>,
    pub read_only: bool,
}

impl Caller {
    pub fn trusted(home: Namespace) -> Self {
        Self { home, grant: None }
    }

    pub fn may_use_store(&self, name: &str) -> bool {
        self.grant.as_ref().is_none_or(|grant| grant.stores.iter().any(|store| store == name))
    }

    /// The namespace that a call's `store` argument selects.
    pub fn namespace(&self, store: Option<&str>) -> VfsResult<Namespace> {
        let Some(name) = store else { return Ok(self.home.clone()) };
        let store = Namespace::new(name, Role::Store)?;
        if !self.may_use_store(name) {
            return Err(Code::Denied.with(format!("This token does not list the store {name:?}")));
        }
        Ok(store)
    }

    pub fn may_change(&self, mount: &VfsPath, is_shared: bool) -> bool {
        self.grant.as_ref().is_none_or(|grant| !grant.read_only && (!is_shared || grant.writable.contains(mount)))
    }
}
