use crate::json::Lenient;
use crate::state::{ChatMessage, Speaker};
use crate::world::World;

/// One reply on its way into the chat.
pub(crate) struct Bubble<'a> {
    world: &'a World,
    pub message: ChatMessage,
    /// It is no part of the visitor's conversation.
    pub is_aside: bool,
}

impl<'a> Bubble<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, message: world.message(Speaker::Assistant, String::new()), is_aside: false }
    }

    pub fn is_empty(&self) -> bool {
        self.message.text.is_empty()
    }

    pub fn push(&mut self, delta: &str) {
        // Models put blank lines before a call; those are no message.
        let delta = if self.is_empty() { delta.trim_start() } else { delta };
        if delta.is_empty() {
            return;
        }
        self.message.text.push_str(delta);
        if self.is_aside {
            return;
        }
        self.world.tell("onStreamDelta", object! { "delta": delta, "agent": self.message.agent.as_str() });
        if !self.world.config.streams {
            return;
        }
        if !std::mem::replace(&mut self.message.streaming, true) {
            return self.world.show(self.message.clone());
        }
        if let Some(shown) =
            self.world.session.borrow_mut().messages.iter_mut().rfind(|shown| shown.id == self.message.id)
        {
            shown.text.push_str(delta);
        }
        self.world.publish(object! { "append": object! { "id": self.message.id.as_str(), "text": delta } });
    }

    /// The text as the visitor has it, after `onAgentMessage`.
    pub async fn finish(&mut self) -> String {
        let payload = object! { "text": self.message.text.trim_end(), "agent": self.message.agent.as_str() };
        if let Ok(heard) = self.world.ask("onAgentMessage", payload, 0).await {
            self.message.text = heard.text("text").to_owned();
        }
        self.message.streaming = false;
        self.world.show(self.message.clone());
        self.message.text.clone()
    }
}
