//! The engine: the conversation, the workspace and the loop. It reaches the world only through [`ports`], so all of it
//! runs in native tests.

#[macro_use]
pub mod json;

mod api;
mod aside;
mod briefing;
mod checkpoint;
pub mod config;
mod driver;
mod engine;
mod error;
mod hooks;
mod mounting;
mod mounts;
mod observe;
mod page;
mod parts;
pub mod ports;
mod prompt;
mod schema;
mod session;
mod skills;
pub mod state;
mod task;
mod tools;
mod turn;
#[cfg(feature = "types")]
pub mod types;
mod user_files;
mod workspace;
mod world;

pub use engine::Engine;
pub use error::{ErrorCode, LindaError};
pub use task::Task;
