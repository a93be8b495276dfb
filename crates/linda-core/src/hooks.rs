//! The engine's side of the hooks. The facade runs the handlers, and knows which events can be vetoed or mutated.

use serde_json::Value;

use crate::json::Lenient;
use crate::world::World;
use crate::{ErrorCode, LindaError, Task};

#[derive(Clone, Debug)]
pub(crate) struct Veto {
    pub reason: String,
    pub timed_out: bool,
}

impl Veto {
    pub fn message(&self) -> String {
        format!("The site refused: {}", self.reason)
    }
}

impl From<Veto> for LindaError {
    fn from(veto: Veto) -> Self {
        ErrorCode::Vetoed.with(veto.reason)
    }
}

impl World {
    /// The payload after the handlers' mutations.
    pub fn ask(&self, event: &'static str, payload: Value, depth: u32) -> Task<'_, Result<Value, Veto>> {
        Box::pin(async move {
            if !self.ports.host.listens(event) {
                return Ok(payload);
            }
            let verdict = self.ports.host.ask(event, payload, depth).await;
            if verdict.flag("veto") {
                return Err(Veto { reason: verdict.text("reason").to_owned(), timed_out: verdict.flag("timedOut") });
            }
            Ok(verdict.at("payload").clone())
        })
    }

    pub fn tell(&self, event: &str, payload: Value) {
        self.ports.host.tell(event, payload, 0);
    }
}
