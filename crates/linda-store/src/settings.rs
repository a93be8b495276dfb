//! The environment.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use tracing::Level;

use crate::Fatal;
use crate::caller::{Namespace, Role};

pub struct Settings {
    pub database: DatabaseSettings,
    pub session: Namespace,
    pub mounts: Option<PathBuf>,
    /// The first signs. The second, if any, is being retired.
    pub jwt_secrets: Vec<String>,
    pub log: Level,
}

/// Has no `Debug`, since the URL holds a password.
#[derive(Clone)]
pub struct DatabaseSettings {
    pub url: Option<String>,
    /// What errors call the URL.
    pub url_name: String,
    pub auto_init: bool,
    pub row_security: bool,
    pub pool_size: usize,
}

impl Settings {
    pub fn from_env() -> Result<Self, Fatal> {
        if let Some(other) = variable("VFS_STORAGE_BACKEND").filter(|name| name != "postgres") {
            let cure = "Unset it: DATABASE_URL chooses the database";
            return Err(format!("VFS_STORAGE_BACKEND is {other:?}, and its only value is \"postgres\". {cure}.").into());
        }
        let session = variable("VFS_SESSION_ID").unwrap_or_else(|| uuid::Uuid::new_v4().to_string());
        let previous_secret = variable("VFS_JWT_SECRET_PREVIOUS");
        Ok(Self {
            database: DatabaseSettings {
                url: variable("DATABASE_URL"),
                url_name: "DATABASE_URL".into(),
                auto_init: switch("VFS_AUTO_INIT"),
                row_security: switch("VFS_ENABLE_RLS"),
                pool_size: parsed("VFS_POOL_SIZE", "a number above 0")?.map_or(10, NonZeroUsize::get),
            },
            session: Namespace::new(&session, Role::Either)
                .map_err(|error| format!("VFS_SESSION_ID: {}", error.message))?,
            mounts: variable("VFS_MOUNTS").map(PathBuf::from),
            jwt_secrets: [variable("VFS_JWT_SECRET"), previous_secret].into_iter().flatten().collect(),
            log: parsed("VFS_LOG", "error, warn, info or debug")?.unwrap_or(Level::INFO),
        })
    }
}

/// An empty variable counts as unset.
pub fn variable(name: &str) -> Option<String> {
    std::env::var_os(name).map(|value| value.to_string_lossy().into_owned()).filter(|value| !value.is_empty())
}

fn switch(name: &str) -> bool {
    variable(name).is_some_and(|value| matches!(value.trim().to_lowercase().as_str(), "true" | "1" | "yes" | "on"))
}

fn parsed<T: std::str::FromStr>(name: &str, wanted: &str) -> Result<Option<T>, String> {
    let parse = |value: String| value.trim().parse().map_err(|_| format!("{name} is {value:?}. Set it to {wanted}."));
    variable(name).map(parse).transpose()
}
