//! One history and one event stream for every model provider. Bytes go in and events come out: nothing here opens a
//! socket or reads a clock.

mod event;
mod history;

pub use event::{Event, Failure, FailureKind, Reply, StopReason, Usage};
pub use history::{CallFault, Image, Message, Part, Request, Role, ToolCall, ToolResult, ToolSpec};
