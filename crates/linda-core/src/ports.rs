//! All that the engine needs from the world. Dropping a [`Task`] cancels what it stands for.
//!
//! Any call here may run the owner's or the page's code, which may call back into the engine. So the engine never makes
//! one while it holds a borrow.

use std::rc::Rc;

use linda_form::{Control, Handle, Operation, Pressable};
use linda_providers::{HttpRequest, ResponseHead};
use linda_vfs::lines::Matcher;
use linda_vfs::{VfsError, VfsResult};
use serde_json::Value;

use crate::Task;
use crate::config::Target;

#[derive(Clone)]
pub struct Ports {
    pub host: Rc<dyn Host>,
    pub http: Rc<dyn Http>,
    pub clock: Rc<dyn Clock>,
    pub page: Rc<dyn Page>,
}

/// The facade: it holds the owner's code, and shows the state.
pub trait Host {
    fn listens(&self, event: &str) -> bool;
    /// Runs the event's handlers, and gives `{payload}` after their mutations or `{veto, reason, timedOut}`.
    /// `depth` counts the handlers that led to this event.
    fn ask(&self, event: &str, payload: Value, depth: u32) -> Task<'_, Value>;
    /// Runs the event's handlers without waiting for them.
    fn tell(&self, event: &str, payload: Value, depth: u32);
    /// Calls a method of a mount or tool that the owner registered. `Ok(None)` is a method that it does not have.
    fn call(&self, id: u32, method: &str, args: Vec<Value>) -> Task<'_, Result<Option<Value>, VfsError>>;
    /// Loads the regular expression engine if need be.
    fn compile(&self, pattern: &str) -> Task<'_, VfsResult<Box<dyn Matcher>>>;
    /// Hands over the parts of the state that changed.
    fn publish(&self, change: Value);
}

pub trait Http {
    /// An error status is still a response.
    fn send(&self, request: HttpRequest) -> Task<'_, Option<(ResponseHead, Box<dyn Body>)>>;
    /// Whether a server is there at all, which tells a CORS refusal from a dead host.
    fn answers(&self, url: &str) -> Task<'_, bool>;
}

pub trait Body {
    /// `None` at the end, and where the connection broke.
    fn next_chunk(&mut self) -> Task<'_, Option<Vec<u8>>>;
}

pub trait Clock {
    /// Milliseconds since 1970.
    fn now_ms(&self) -> f64;
    /// The visitor's date, as `2027-03-01`.
    fn today(&self) -> String;
    fn sleep(&self, ms: u32) -> Task<'_, ()>;
    /// Lets the page draw and take input, if the engine has kept it waiting for long.
    fn breathe(&self) -> Task<'_, ()>;
    /// From 0 up to 1.
    fn random(&self) -> f64;
}

pub trait Page {
    fn place(&self) -> Place;
    /// `None` where nothing matches the target.
    fn scan(&self, target: &Target) -> Option<Scan>;
    /// `steps` is a selector for more buttons that count as a wizard's steps.
    fn pressables(&self, target: &Target, steps: &str) -> Vec<Pressable>;
    /// What the page shows, with the fields of the last scan in their places.
    fn document(&self) -> Vec<Token>;
    fn is_selector(&self, selector: &str) -> bool;
    /// Whether a scan would still find the control as it is here. Much cheaper than a scan.
    fn is_current(&self, control: &Control) -> bool;
    /// Where the operation had to look things up, gives what it found. An error says what would work.
    fn apply<'a>(
        &'a self,
        control: &'a Control,
        operation: &'a Operation,
    ) -> Task<'a, Result<Option<Vec<String>>, String>>;
    /// Gives whether a form was submitted.
    fn press(&self, handle: Handle) -> Task<'_, bool>;
    fn highlight(&self, handle: Handle, highlight: Highlight);
    /// Waits until the page has answered what was done to it.
    fn settle(&self) -> Task<'_, ()>;
    /// Gives whether the page changed within that time.
    fn next_change(&self, within_ms: u32) -> Task<'_, bool>;
    fn guard(&self, guard: Guard);
    /// What the guard has stopped since the last call.
    fn take_stopped(&self) -> Vec<Stopped>;
    /// Lets a stopped submit or navigation happen after all.
    fn resume(&self, stopped: &Stopped);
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
    /// Brings the field into view, for the visitor to fill.
    Wanted,
}

/// What the page is kept from doing in answer to Linda. The visitor is never kept from anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    Off,
    Submits,
    SubmitsAndNavigation,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stopped {
    pub id: u32,
    /// Where a navigation led. `None` for a submit.
    pub url: Option<String>,
}
