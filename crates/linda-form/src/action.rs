//! Buttons and links.

use serde_json::{Value, json};

use crate::Handle;

/// What the markup says that a press does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effect {
    Submit,
    /// Follows a link.
    Navigate,
    /// Shows or hides a part of the page: a tab, a disclosure, a link within the page.
    Reveal,
    #[default]
    Unknown,
}

/// The facts that the page reports about a button or link.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pressable {
    pub handle: Handle,
    pub id: String,
    pub label: String,
    pub effect: Effect,
    pub url: String,
    pub disabled: bool,
    /// The owner marked it as a wizard's step.
    pub marked_step: bool,
    pub marked_consent: bool,
    /// It is the last that the page reports, and the page has more.
    pub ends_cut_list: bool,
}

/// What to say of the buttons that `actions` lacks, if it lacks any.
pub fn unlisted_buttons(actions: &[Action]) -> Option<&'static str> {
    (actions.last()?.pressable.ends_cut_list)
        .then_some("The page has more buttons than Linda takes. The rest are left to the visitor.")
}

/// A file under `/page/actions/`. Its text is safe to show.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub name: String,
    pub pressable: Pressable,
}

impl Action {
    pub fn kind(&self) -> &'static str {
        match self.pressable.effect {
            _ if self.pressable.marked_step => "step",
            Effect::Submit => "submit",
            Effect::Navigate => "link",
            Effect::Reveal | Effect::Unknown => "button",
        }
    }

    pub fn to_json(&self) -> Value {
        let Pressable { label, url, disabled, .. } = &self.pressable;
        let mut file = json!({ "id": self.name, "label": label, "type": self.kind(), "disabled": disabled });
        if let (Some(file), false) = (file.as_object_mut(), url.is_empty()) {
            file.insert("url".into(), url.as_str().into());
        }
        file
    }
}
