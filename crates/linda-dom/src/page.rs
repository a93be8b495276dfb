//! The engine's `Page` port.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use futures_util::FutureExt;
use linda_core::Task;
use linda_core::config::{Target, TargetKind};
use linda_core::ports::{
    self, Buttons, ChangeWatch, Guard, GuardHold, Highlight, Page, Place, Reaction, Stopped, Submit, Token,
};
use linda_form::{Arrival, Control, Edited, Handle, Operation};
use linda_text::fold::collapse;
use wasm_bindgen::prelude::*;
use web_sys::Node;

use crate::buttons::{self, Steps};
use crate::bystanders::Bystanders;
use crate::dom::{
    DeepQuery, Dynamic, Element, Observer, all, by_selector, document, in_one_pass, in_passes, root_of, window,
};
use crate::drivers::{Write, Written, text::TextBox};
use crate::edits::Edits;
use crate::focus::SavedPlace;
use crate::guard::{self, FormGuard};
use crate::highlight::{self, Mark};
use crate::host::{Activity, PageHost};
use crate::navigation::{self, PageReaction, Submits};
use crate::visibility::is_drawn;
use crate::wait::{self, Pacer, until};
use crate::watch::Watch;
use crate::widget::Widget;
use crate::{content, errors, field, input, scan, settle};

/// How long a widget that needs the real focus waits for the visitor to pause in their typing.
const TYPING_PAUSE_MS: u32 = 4_000;

/// The page as it was last scanned. The engine names its fields by their handles.
#[derive(Default)]
struct Snapshot {
    widgets: Vec<Rc<Widget>>,
    fields: BTreeMap<Handle, (Rc<Widget>, Control)>,
    /// The target, and the frames and shadow roots in it.
    roots: Vec<Node>,
}

pub struct DomPage {
    host: Rc<PageHost>,
    activity: Activity,
    guard: Rc<FormGuard>,
    edits: Edits,
    submits: Submits,
    bystanders: Bystanders,
    snapshot: RefCell<Rc<Snapshot>>,
    /// Counts the scans and the writes, each of which outdates a scan that is under way.
    revision: Cell<u32>,
    buttons: RefCell<Vec<Element>>,
    /// Where the visitor was before the first write since the page last settled. A widget may scroll after its write.
    place_before_writes: RefCell<Option<SavedPlace>>,
}

impl DomPage {
    pub async fn new(host: PageHost) -> Self {
        wait::keep_own_timer();
        let host = Rc::new(host);
        Self {
            activity: host.activity(),
            guard: FormGuard::new(host.clone()),
            edits: Edits::new(&host),
            submits: Submits::new(&host.signal()),
            bystanders: Bystanders::new(&host.signal()).await,
            snapshot: RefCell::default(),
            revision: Cell::default(),
            buttons: RefCell::default(),
            place_before_writes: RefCell::default(),
            host,
        }
    }

    fn snapshot(&self) -> Rc<Snapshot> {
        self.snapshot.borrow().clone()
    }

    fn find_target(&self, target: &Target) -> Option<Element> {
        let document = document();
        if let Some(selector) = target.selector.as_deref().filter(|selector| !selector.is_empty()).map(Into::into) {
            let in_page = by_selector(&document, &selector).ok()?.into_iter().next();
            return in_page.or_else(|| DeepQuery::new(&document, &selector).found.into_iter().next());
        }
        let form = || self.host.form().or_else(|| all(&document, "form").into_iter().find(|form| !form.is_ignored()));
        let found = (target.kind == TargetKind::Form).then(form).flatten().or_else(|| document.get_element("body"));
        found.filter(Element::is_connected)
    }

    async fn read_target(&self, target: Element, mut pacer: Pacer) -> (Snapshot, ports::Scan) {
        let scan::Scan { widgets, roots: inner_roots, is_cut } =
            scan::scan(&target, &self.host.drivers(), &mut pacer).await;
        let trees = [&[root_of(&target)], inner_roots.as_slice()].concat();
        trees.iter().for_each(|root| self.activity.cover(root));
        self.guard.cover(&trees);

        let describe = |widget: &Widget| field::describe(widget, &self.activity);
        let (mut controls, mut fields) = (Vec::new(), BTreeMap::new());
        for widget in &widgets {
            self.edits.carry_over(&widget.parts);
            let control = describe(widget);
            fields.insert(control.handle, (widget.clone(), control.clone()));
            controls.push(control);
            pacer.pause_if_due().await;
        }
        let others = self.bystanders.find(&inner_roots, &widgets.iter().flat_map(|widget| &widget.parts).collect());
        let bystanders = others.iter().map(|other| describe(&Widget::new(TextBox, other))).collect();
        let roots = [vec![target.into()], inner_roots].concat();
        (Snapshot { widgets, fields, roots }, ports::Scan { controls, bystanders, is_cut })
    }

    /// Makes a scan the one that writes go by.
    fn keep(&self, (snapshot, scan): (Snapshot, ports::Scan)) -> ports::Scan {
        self.snapshot.replace(Rc::new(snapshot));
        self.revision.update(|revision| revision.wrapping_add(1));
        scan
    }

    async fn write(&self, handle: Handle, operation: &Operation) -> Written {
        self.revision.update(|revision| revision.wrapping_add(1));
        let Some((widget, control)) = self.snapshot().fields.get(&handle).cloned() else { return Ok(None) };
        if control.edited == Edited::Yes {
            self.edits.forget(&widget.parts);
        }
        let write = Write { widget, control, operation: operation.clone(), host: self.host.clone() };
        if !write.widget.driver.is_instant(&write) {
            until(TYPING_PAUSE_MS, &|| self.activity.typing_in().is_none()).await;
        }
        // The engine ruled on the field as it was scanned. If that is out of date, the read-back tells it so.
        if !write.widget.anchor.is_connected() || self.edits.carry_over(&write.widget.parts) {
            return Ok(None);
        }
        if !write.widget.driver.is_instant(&write) {
            let first = self.place_before_writes.take().unwrap_or_else(|| SavedPlace::new(&self.activity));
            self.place_before_writes.replace(Some(first));
        }
        let (hold, activity) = (self.guard.hold(self.guard.level()), self.activity.clone());
        RunToEnd::new(async move {
            let place = SavedPlace::new(&activity);
            let written = write.widget.driver.write(&write).await;
            place.restore_focus();
            place.restore_scroll().await;
            drop(hold);
            written
        })
        .await
    }
}

/// A write that goes on by itself if the engine stops waiting for it, so that no pop-up is left open.
struct RunToEnd(Option<Task<'static, Written>>);

impl RunToEnd {
    fn new(write: impl Future<Output = Written> + 'static) -> Self {
        Self(Some(Box::pin(write)))
    }
}

impl Future for RunToEnd {
    type Output = Written;

    fn poll(mut self: std::pin::Pin<&mut Self>, context: &mut std::task::Context<'_>) -> std::task::Poll<Written> {
        let polled = self.0.as_mut().map_or(std::task::Poll::Pending, |write| write.as_mut().poll(context));
        self.0.take_if(|_| polled.is_ready());
        polled
    }
}

impl Drop for RunToEnd {
    fn drop(&mut self) {
        if let Some(write) = self.0.take() {
            wasm_bindgen_futures::spawn_local(async { drop(write.await) });
        }
    }
}

impl Page for DomPage {
    fn place(&self) -> Place {
        let title = all(&document(), "title").first().map(|title| collapse(&title.get_text("textContent")));
        Place {
            url: window().location().href().unwrap_or_default(),
            title: title.unwrap_or_default(),
            locale: window().navigator().language().unwrap_or_default(),
        }
    }

    fn has_target(&self, target: &Target) -> bool {
        self.find_target(target).is_some()
    }

    fn scan(&self, target: &Target) -> Option<ports::Scan> {
        let read = self.read_target(self.find_target(target)?, Pacer::without_pauses());
        in_one_pass(|| read.now_or_never()).map(|found| self.keep(found))
    }

    fn scan_in_slices<'a>(&'a self, target: &'a Target) -> Task<'a, Option<ports::Scan>> {
        Box::pin(async move {
            let element = self.find_target(target)?;
            let state = || (self.revision.get(), self.edits.count(), is_drawn(&element));
            let observer = Observer::new(&[&[element.clone().into()], self.snapshot().roots.as_slice()].concat());
            let (before, found) = (state(), in_passes(self.read_target(element.clone(), Pacer::start())).await);
            // Slices of a page that has changed between them do not fit together.
            let is_whole = state() == before && !observer.has_changed();
            if is_whole { Some(self.keep(found)) } else { self.scan(target) }
        })
    }

    fn pressables(&self, target: &Target, steps: &str) -> Buttons {
        let steps = Steps::new(steps);
        in_one_pass(|| {
            let found = self.find_target(target).map(|target| buttons::find(&target, &self.snapshot().widgets, &steps));
            let (found, is_cut) = found.unwrap_or_default();
            let pressables = found.iter().map(|button| buttons::describe(button, &steps)).collect();
            self.buttons.replace(found);
            Buttons { pressables, is_cut }
        })
    }

    fn document(&self) -> Task<'_, Vec<Token>> {
        Box::pin(async { in_passes(content::read(&self.snapshot().widgets)).await })
    }

    fn watch(&self) -> Box<dyn ChangeWatch> {
        let roots = &self.snapshot().roots;
        let trees = roots.iter().filter_map(|root| Element::from_value(root.into())).map(|target| root_of(&target));
        Box::new(Watch::new(&trees.chain([document().into()]).chain(roots.iter().cloned()).collect::<Vec<_>>()))
    }

    fn errors(&self, target: &Target) -> Vec<String> {
        errors::find(self.find_target(target).as_ref(), &self.snapshot().widgets)
    }

    fn form_of(&self, target: &Target) -> Option<Handle> {
        Some(self.find_target(target)?.closest("form")?.handle())
    }

    fn arrival(&self) -> Task<'_, Arrival> {
        Box::pin(navigation::arrival())
    }

    fn is_selector(&self, selector: &str) -> bool {
        by_selector(document().create_document_fragment().unchecked_ref(), &selector.into()).is_ok()
    }

    fn is_current(&self, known: &Control) -> bool {
        let Some((widget, mut now)) = self.snapshot().fields.get(&known.handle).cloned() else { return false };
        if !widget.parts.iter().all(Element::is_connected) || !(is_drawn(&widget.anchor) || is_drawn(&widget.face())) {
            return false;
        }
        field::refresh(&widget, &self.activity, &mut now);
        (&now.name, &now.value, &now.options, now.disabled, now.typing)
            == (&known.name, &known.value, &known.options, known.disabled, known.typing)
    }

    fn apply<'a>(&'a self, control: &'a Control, operation: &'a Operation) -> Task<'a, Written> {
        Box::pin(self.write(control.handle, operation))
    }

    fn press(&self, handle: Handle) -> Task<'_, bool> {
        let buttons = self.buttons.borrow().clone();
        let button = buttons.into_iter().find(|button| button.handle() == handle);
        Box::pin(self.guard.watch_press(async move {
            let Some(button) = button else { return };
            let place = SavedPlace::new(&self.activity);
            input::press(&button).await;
            // The scroll position is left alone: a page may well scroll to what a press shows.
            place.restore_focus();
        }))
    }

    fn expect_reaction(&self) -> Box<dyn Reaction> {
        Box::new(PageReaction::new(self.guard.hold(None), &self.host.signal()))
    }

    fn take_submit(&self) -> Option<Submit> {
        let event = self.submits.take()?;
        let (form, target) =
            (event.get_element("target")?, Element::from_value(self.snapshot().roots.first()?.into())?);
        let button = event.get_element("submitter").map(|button| button.handle());
        (form.holds(&target) || target.holds(&form)).then_some(Submit { button })
    }

    fn highlight(&self, handle: Handle, highlight: Highlight) {
        if let Some((widget, _)) = self.snapshot().fields.get(&handle) {
            highlight::mark(Mark { widget: widget.clone(), highlight, host: self.host.clone() });
        }
    }

    fn settle(&self) -> Task<'_, ()> {
        Box::pin(async {
            let place = SavedPlace::new(&self.activity);
            let before_writes = self.place_before_writes.take();
            settle::settle(&self.snapshot().roots).await;
            place.restore_focus();
            if let Some(place) = before_writes {
                place.restore_scroll().await;
            }
        })
    }

    fn next_change(&self, within_ms: u32) -> Task<'_, bool> {
        Box::pin(async move { settle::next_change(&self.snapshot().roots, within_ms).await })
    }

    fn guard(&self, level: Guard) -> GuardHold {
        let hold = self.guard.hold(Some(level));
        GuardHold::new(move || drop(hold))
    }

    fn lift_guard(&self) {
        guard::end_watch();
    }

    fn take_stopped(&self) -> Vec<Stopped> {
        self.guard.take_stopped()
    }

    fn resume(&self, stopped: &Stopped) {
        self.guard.resume(stopped);
    }
}
