//! Marking fields for the visitor.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Array;
use linda_core::ports::Highlight;

use crate::dom::{Dynamic, Element, in_one_pass, object, window};
use crate::host::PageHost;
use crate::widget::Widget;

const WANTED_MS: u32 = 5_000;
const FILLED_MS: u32 = 1_400;

thread_local! {
    static DUE: RefCell<Vec<Mark>> = RefCell::default();
}

fn prefers_no_motion() -> bool {
    window().match_media("(prefers-reduced-motion: reduce)").ok().flatten().is_some_and(|query| query.matches())
}

/// An animation leaves the page's DOM and styles as they are.
fn outline(element: &Element, ms: u32) {
    let keyframe = |percent: u32| {
        let outline = format!("3px solid color-mix(in srgb, var(--linda-accent, #4f46e5) {percent}%, transparent)");
        object(&[("outline", outline.into()), ("outlineOffset", "1px".into())])
    };
    let keyframes: Array = [50, 50, if prefers_no_motion() { 50 } else { 0 }].map(keyframe).iter().collect();
    element.call("animate", &[keyframes.into(), ms.into()]);
}

pub struct Mark {
    pub widget: Rc<Widget>,
    pub highlight: Highlight,
    pub host: Rc<PageHost>,
}

impl Mark {
    /// What to outline. A passing mark is left out where nobody would see it.
    fn face(&self) -> Option<Element> {
        let is_in_view = |element: &Element| {
            let rect = element.rect();
            rect.bottom() >= 0.0 && rect.top < element.window().get_number("innerHeight")
        };
        (self.highlight != Highlight::Filled || is_in_view(self.widget.outline())).then(|| self.widget.face())
    }

    fn draw(&self, face: &Element) {
        match self.highlight {
            Highlight::Filled => outline(face, FILLED_MS),
            Highlight::Lasting { is_unsure } => self.host.mark_field(self.widget.outline(), face, is_unsure),
            Highlight::Wanted => {
                self.host.scroll_to(face);
                outline(face, WANTED_MS);
            }
        }
    }
}

/// The marks of one write are all measured before any is drawn, as each mark costs a new layout.
pub fn mark(mark: Mark) {
    if mark.highlight == Highlight::Wanted {
        return mark.draw(&mark.widget.face());
    }
    let is_first = DUE.with_borrow_mut(|due| {
        due.push(mark);
        due.len() == 1
    });
    if is_first {
        wasm_bindgen_futures::spawn_local(async {
            let marks = DUE.take();
            let faces: Vec<_> = in_one_pass(|| marks.iter().filter_map(|mark| Some((mark, mark.face()?))).collect());
            faces.iter().for_each(|(mark, face)| mark.draw(face));
        });
    }
}
