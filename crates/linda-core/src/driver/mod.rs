//! What decides the next step: a model, or the rules of guided mode.

mod bubble;
mod guided;
mod model;

use linda_providers::{Part, StopReason};

pub(crate) use bubble::Bubble;
pub(crate) use guided::GuidedDriver;
pub(crate) use model::ModelDriver;

use crate::{Engine, ErrorCode, LindaError, parts};

/// One reply of the driver.
pub(crate) struct Thought {
    pub parts: Vec<Part>,
    pub stop: StopReason,
}

impl Engine {
    /// The reply's text goes into `bubble` as it comes.
    pub(crate) async fn think(&self, bubble: &mut Bubble<'_>) -> Result<Thought, LindaError> {
        if self.is_guided.get() {
            Ok(parts::ask_guide(self, bubble).await?)
        } else {
            parts::ask_model(self, bubble).await?.await
        }
    }

    /// A context that turns out to be too long is compacted and sent again, once.
    pub(crate) async fn ask_model_with_room(&self, bubble: &mut Bubble<'_>) -> Result<Thought, LindaError> {
        let mut has_compacted = false;
        loop {
            if self.world.session.borrow().history.is_empty() {
                self.brief("").await;
            }
            match self.ask_model(bubble).await {
                Err(error) if error.code == ErrorCode::ContextTooLong && !has_compacted && bubble.is_empty() => {
                    self.compact_now()
                }
                thought => return thought,
            }
            has_compacted = true;
        }
    }
}
