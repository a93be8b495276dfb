//! A form with buttons, which answers a change as the test says.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use linda_core::Task;
use linda_core::config::Target;
use linda_core::ports::{
    Buttons, ChangeWatch, Guard, GuardHold, Highlight, Page, Place, Progress, Reaction, Scan, Stopped, Submit, Token,
};
use linda_form::{Arrival, Control, Effect, FieldValue, Handle, Operation, Pressable, Refusal, choice};

use crate::{Chaos, after_a_moment};

/// What the page does about a change to a control. It is given the control as it was, and all of them as they are.
pub type OnChange = Box<dyn Fn(&Control, &mut Vec<Control>)>;

#[derive(Default)]
pub struct FakePage {
    pub controls: RefCell<Vec<Control>>,
    pub buttons: RefCell<Vec<Pressable>>,
    /// A wizard's steps that are still to come. Pressing a step's button shows the next.
    pub steps: RefCell<Vec<(Vec<Control>, Vec<Pressable>)>>,
    pub on_change: RefCell<Option<OnChange>>,
    /// The name of a control whose `change` submits the form.
    pub submits_on_change: RefCell<String>,
    /// Options that a list gets the next time that the engine waits for the page, by the list's name.
    pub late_options: RefCell<Vec<(String, Vec<linda_form::Choice>)>>,
    /// Each text that was put into a control.
    pub writes: RefCell<Vec<String>>,
    /// The controls that the visitor was pointed at.
    pub pointed_at: RefCell<Vec<Handle>>,
    pub submits: Cell<u32>,
    pub errors: RefCell<Vec<String>>,
    pub arrival: Cell<Arrival>,
    /// Whether a button that submits loads another page. The test plays that load.
    pub posts: Cell<bool>,
    pub is_leaving: Rc<Cell<bool>>,
    pub(crate) holds: Rc<Cell<u32>>,
    pub(crate) stopped: RefCell<Vec<Stopped>>,
    pub(crate) chaos: Chaos,
}

impl FakePage {
    pub fn is_guarded(&self) -> bool {
        self.holds.get() > 0
    }

    /// Returns whether the guard let it through.
    fn submit(&self) -> bool {
        if self.is_guarded() {
            self.stopped.borrow_mut().push(Stopped { id: 1, url: None });
        } else {
            self.submits.set(self.submits.get() + 1);
        }
        !self.is_guarded()
    }

    fn change(&self, before: &Control, operation: &Operation) -> Result<Option<Vec<String>>, Refusal> {
        let mut found = None;
        let value = match operation {
            _ if self.chaos.strikes(20) => return Err(Refusal::Page("The widget refused.".into())),
            Operation::Set(text) | Operation::Type(text) => {
                self.writes.borrow_mut().push(text.clone());
                FieldValue::Text(text.clone())
            }
            Operation::Range(from, to) => FieldValue::List(vec![from.clone(), to.clone()]),
            Operation::Check(on) => FieldValue::Flag(*on),
            Operation::Choose(items) | Operation::Attach(items) => FieldValue::of_selection(before.kind, items.clone()),
            Operation::Find(wanted) => {
                let picked = wanted.iter().map(|item| Ok(choice::pick(&before.options, item)?.value.clone()));
                FieldValue::of_selection(
                    before.kind,
                    found.insert(picked.collect::<Result<Vec<_>, Refusal>>()?).clone(),
                )
            }
        };
        let mut controls = self.controls.borrow_mut();
        controls
            .iter_mut()
            .filter(|control| control.handle == before.handle)
            .for_each(|control| control.value = value.clone());
        self.on_change.borrow().iter().for_each(|on_change| on_change(before, &mut controls));
        if before.name == *self.submits_on_change.borrow() {
            self.submit();
        }
        Ok(found)
    }
}

struct FakeReaction {
    is_leaving: Rc<Cell<bool>>,
}

impl Reaction for FakeReaction {
    fn wait(&self, _: bool) -> Task<'_, Progress> {
        after_a_moment(if self.is_leaving.get() { Progress::Leaving } else { Progress::Done })
    }

    fn stays(&self, _: u32) -> Task<'_, bool> {
        Box::pin(std::future::pending())
    }
}

impl Page for FakePage {
    fn place(&self) -> Place {
        Place { url: "https://site.example/join?token=t".into(), ..Place::default() }
    }

    fn has_target(&self, _: &Target) -> bool {
        true
    }

    /// Numbers the controls in page order.
    fn scan(&self, _: &Target) -> Option<Scan> {
        (1..).zip(self.controls.borrow_mut().iter_mut()).for_each(|(handle, control)| control.handle = handle);
        Some(Scan { controls: self.controls.borrow().clone(), ..Scan::default() })
    }

    /// A button's handle differs from step to step, as a new element's would.
    fn pressables(&self, _: &Target, _: &str) -> Buttons {
        let first = 1000 * (1 + self.steps.borrow().len() as u32);
        (first..).zip(self.buttons.borrow_mut().iter_mut()).for_each(|(handle, button)| button.handle = handle);
        Buttons { pressables: self.buttons.borrow().clone(), is_cut: false }
    }

    /// The page echoes whatever is typed into it.
    fn document(&self) -> Task<'_, Vec<Token>> {
        let token = |control: &Control| Token::Text(control.value.to_text() + " ");
        Box::pin(async move { self.controls.borrow().iter().map(token).collect() })
    }

    fn watch(&self) -> Box<dyn ChangeWatch> {
        struct Unwatched;
        impl ChangeWatch for Unwatched {
            fn may_have_changed(&self) -> bool {
                true
            }
        }
        Box::new(Unwatched)
    }

    fn errors(&self, _: &Target) -> Vec<String> {
        self.errors.borrow().clone()
    }

    fn form_of(&self, _: &Target) -> Option<Handle> {
        None
    }

    fn arrival(&self) -> Task<'_, Arrival> {
        after_a_moment(self.arrival.get())
    }

    fn is_selector(&self, selector: &str) -> bool {
        !selector.contains('!')
    }

    fn is_current(&self, known: &Control) -> bool {
        let is_same =
            |now: &Control| (now.handle, &now.value, &now.options) == (known.handle, &known.value, &known.options);
        self.controls.borrow().iter().any(is_same)
    }

    fn apply<'a>(
        &'a self,
        control: &'a Control,
        operation: &'a Operation,
    ) -> Task<'a, Result<Option<Vec<String>>, Refusal>> {
        after_a_moment(self.change(control, operation))
    }

    fn press(&self, handle: Handle) -> Task<'_, bool> {
        let button = self.buttons.borrow().iter().find(|button| button.handle == handle).cloned().unwrap_or_default();
        if button.marked_step && !self.steps.borrow().is_empty() {
            (*self.controls.borrow_mut(), *self.buttons.borrow_mut()) = self.steps.borrow_mut().remove(0);
        }
        let has_submitted = button.effect == Effect::Submit && self.submit();
        self.is_leaving.set(has_submitted && self.posts.get());
        after_a_moment(has_submitted)
    }

    fn expect_reaction(&self) -> Box<dyn Reaction> {
        Box::new(FakeReaction { is_leaving: self.is_leaving.clone() })
    }

    fn take_submit(&self) -> Option<Submit> {
        None
    }

    fn highlight(&self, handle: Handle, highlight: Highlight) {
        self.pointed_at.borrow_mut().extend((highlight == Highlight::Wanted).then_some(handle));
    }

    fn settle(&self) -> Task<'_, ()> {
        after_a_moment(())
    }

    fn next_change(&self, _: u32) -> Task<'_, bool> {
        let Some((name, options)) = self.late_options.borrow_mut().pop() else { return after_a_moment(false) };
        Box::pin(async move {
            // Long enough for a write from a hook to start and end.
            for _ in 0..20 {
                after_a_moment(()).await;
            }
            let mut controls = self.controls.borrow_mut();
            controls
                .iter_mut()
                .filter(|control| control.name == name)
                .for_each(|list| list.options.clone_from(&options));
            true
        })
    }

    fn guard(&self, _: Guard) -> GuardHold {
        let holds = self.holds.clone();
        holds.set(holds.get() + 1);
        GuardHold::new(move || holds.set(holds.get() - 1))
    }

    fn lift_guard(&self) {}

    fn take_stopped(&self) -> Vec<Stopped> {
        self.stopped.take()
    }

    fn resume(&self, _: &Stopped) {
        self.submits.set(self.submits.get() + 1);
    }
}
