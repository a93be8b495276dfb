//! The port to the page: facts about its controls, and what can be done to them.

use linda_form::{Arrival, Control, Handle, Operation, Pressable, Refusal};

use crate::Task;
use crate::config::Target;

pub trait Page {
    fn place(&self) -> Place;
    fn has_target(&self, target: &Target) -> bool;
    /// `None` where nothing matches the target.
    fn scan(&self, target: &Target) -> Option<Scan>;
    /// The same, and the page may run in between where the target is large.
    fn scan_in_slices<'a>(&'a self, target: &'a Target) -> Task<'a, Option<Scan>> {
        crate::future::ready(self.scan(target))
    }
    /// `steps` is a selector for more buttons that count as a wizard's steps.
    fn pressables(&self, target: &Target, steps: &str) -> Buttons;
    /// What the page shows, with the fields of the last scan in their places.
    fn document(&self) -> Task<'_, Vec<Token>>;
    /// Starts to watch the page as it is now.
    fn watch(&self) -> Box<dyn ChangeWatch>;
    /// The page's complaints about the target, which has just been scanned. Some may be a field's own.
    fn errors(&self, target: &Target) -> Vec<String>;
    /// The `<form>` that the target is, or is in.
    fn form_of(&self, target: &Target) -> Option<Handle>;
    /// Waits until the page is parsed, and says how it came to be loaded.
    fn arrival(&self) -> Task<'_, Arrival>;
    fn is_selector(&self, selector: &str) -> bool;
    /// Whether a scan would still find the control as it is here. Much cheaper than a scan.
    fn is_current(&self, control: &Control) -> bool;
    /// Where the operation had to look things up, gives what it found.
    fn apply<'a>(
        &'a self,
        control: &'a Control,
        operation: &'a Operation,
    ) -> Task<'a, Result<Option<Vec<String>>, Refusal>>;
    /// Gives whether a form was submitted.
    fn press(&self, handle: Handle) -> Task<'_, bool>;
    /// Starts to follow what the page does about a press that is to come.
    fn expect_reaction(&self) -> Box<dyn Reaction>;
    /// The last submit of the target's form since the last call, with its button if it had one.
    fn take_submit(&self) -> Option<Submit>;
    fn highlight(&self, handle: Handle, highlight: Highlight);
    /// Waits until the page has answered what was done to it.
    fn settle(&self) -> Task<'_, ()>;
    /// Gives whether the page changed within that time.
    fn next_change(&self, within_ms: u32) -> Task<'_, bool>;
    /// Keeps the page from doing what `level` names until the hold is dropped, and for some seconds after. Holds are
    /// counted, and the strongest live one applies, so a write from inside a hook never releases the write around it.
    fn guard(&self, level: Guard) -> GuardHold;
    /// Ends the seconds for which the guard outlasts its holds.
    fn lift_guard(&self);
    /// What the guard has stopped since the last call.
    fn take_stopped(&self) -> Vec<Stopped>;
    /// Lets a stopped submit or navigation happen after all, whatever holds are live.
    fn resume(&self, stopped: &Stopped);
}

pub trait ChangeWatch {
    fn may_have_changed(&self) -> bool;
}

/// What the page does about one press.
pub trait Reaction {
    /// Waits for the requests that the press set off. With `is_patient`, also for its timers of a few seconds.
    fn wait(&self, is_patient: bool) -> Task<'_, Progress>;
    /// Waits while the page is being left. Gives `true` if that is called off, and `false` if the time runs out.
    fn stays(&self, within_ms: u32) -> Task<'_, bool>;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Progress {
    #[default]
    Done,
    /// A request was answered with an error status.
    Failed,
    /// A request is still under way.
    Waiting,
    /// Another page is loading.
    Leaving,
}

#[derive(Clone, Copy, Debug)]
pub struct Submit {
    pub button: Option<Handle>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    pub url: String,
    pub title: String,
    /// The visitor's, not the page's.
    pub locale: String,
}

#[derive(Debug, Default)]
pub struct Scan {
    /// In page order.
    pub controls: Vec<Control>,
    /// Controls that hold something but are no fields: hidden, ignored, or outside the target.
    pub bystanders: Vec<Control>,
    /// There are more controls than these.
    pub is_cut: bool,
}

#[derive(Debug, Default)]
pub struct Buttons {
    /// In page order.
    pub pressables: Vec<Pressable>,
    /// There are more buttons than these.
    pub is_cut: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Open {
        tag: String,
        attributes: Vec<(&'static str, String)>,
    },
    /// Opens the label of this control.
    Label(Handle),
    Close,
    Text(String),
    Field(Handle),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Filled,
    /// Filled by `fill()`. It stays until the field is visited or changed.
    Lasting {
        is_unsure: bool,
    },
    /// Brings the field into view, for the visitor to fill.
    Wanted,
}

/// What the page is kept from doing in answer to Linda. The visitor is never kept from anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guard {
    Submits,
    SubmitsAndNavigation,
}

/// One holder's claim on the guard, released when it is dropped.
#[must_use]
pub struct GuardHold(Option<Box<dyn FnOnce()>>);

impl GuardHold {
    pub fn new(release: impl FnOnce() + 'static) -> Self {
        Self(Some(Box::new(release)))
    }
}

impl Drop for GuardHold {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(|release| release());
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stopped {
    pub id: u32,
    /// Where a navigation led. `None` for a submit.
    pub url: Option<String>,
}
