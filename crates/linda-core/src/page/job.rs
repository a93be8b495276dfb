//! One field's part in a write, and how far it has come.

use linda_form::{Entry, FieldValue, Outcome, Plan, Status, Write};

pub(super) struct Job {
    pub name: String,
    pub write: Write,
    pub stage: Stage,
    /// The hook has had its say.
    pub is_hooked: bool,
    /// The visitor agreed to this very change.
    pub is_approved: bool,
    /// The visitor entered it themselves, so it is theirs and not Linda's.
    pub is_visitors: bool,
    /// For an undo: the value to put back, in place of `write`.
    pub restores: Option<FieldValue>,
    /// The field before Linda's first attempt, and whether its value was Linda's then.
    pub before: Option<(Entry, bool)>,
}

pub(super) enum Stage {
    New,
    /// It cannot be written as the page is now. The number is how long that is worth waiting out.
    Stuck(u32),
    /// `tried` counts the attempts made. Past the plan's last, the old value has been put back.
    Written {
        plan: Plan,
        tried: usize,
    },
    Done(Outcome),
}

impl Job {
    pub fn new(name: String, write: Result<Write, String>) -> Self {
        let (write, stage) = match write {
            Ok(write) => (write, Stage::New),
            Err(message) => (Write::default(), Stage::Done(Outcome::unwritten(Status::Rejected, message))),
        };
        Self {
            name,
            write,
            stage,
            is_hooked: false,
            is_approved: false,
            is_visitors: false,
            restores: None,
            before: None,
        }
    }

    pub fn refuse(&mut self, status: Status, message: impl Into<String>) {
        self.stage = Stage::Done(Outcome::unwritten(status, message));
    }
}
