//! Calling the owner's code.

use std::rc::Rc;

use linda_vfs::{Code, VfsResult};
use serde_json::Value;

use crate::Task;
use crate::task::unless;
use crate::world::World;

/// A mount or tool in the facade's registry, called within the time limit.
#[derive(Clone)]
pub(crate) struct OwnerCode {
    pub world: Rc<World>,
    pub id: u32,
    /// What it gives is the visitor's own, and may hold a card number.
    pub from_visitor: bool,
}

impl OwnerCode {
    /// `None` where there is no such method.
    pub fn call(&self, method: &'static str, args: Vec<Value>) -> Task<'_, VfsResult<Option<Value>>> {
        Box::pin(async move {
            let (ports, limit) = (&self.world.ports, self.world.config.limits.call_ms());
            let late = || Code::TimedOut.with(format!("{method} took more than {limit} ms (limits.callMs)"));
            let mut value =
                unless(ports.clock.sleep(limit), ports.host.call(self.id, method, args)).await.ok_or_else(late)?;
            // An application's own state holds whatever was typed into its password field.
            match &mut value {
                Ok(value) => self.mask(value.iter_mut().collect()).await,
                Err(error) => error.message = self.world.mask_distinct(&error.message),
            }
            value
        })
    }

    async fn mask(&self, mut todo: Vec<&mut Value>) {
        let scrub = if self.from_visitor { World::conceal } else { World::mask_distinct };
        while let Some(value) = todo.pop() {
            match value {
                Value::String(text) => *text = self.world.in_slices(text, scrub).await,
                // In their order, in which card numbers are counted.
                Value::Array(items) => todo.extend(items.iter_mut().rev()),
                Value::Object(keys) => todo.extend(keys.values_mut().rev()),
                _ => {}
            }
            self.world.ports.clock.breathe().await;
        }
    }
}
