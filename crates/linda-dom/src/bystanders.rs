//! Controls that hold text and are no fields. What they hold may be a secret that the page echoes.

use std::cell::RefCell;
use std::rc::Rc;

use web_sys::{AbortSignal, Node};

use crate::dom::{Dynamic, Element, ElementSet, Listener, all, document, root_of, walk};
use crate::wait::Pacer;

const HOLDERS: &str = "input:not([type=checkbox],[type=radio],[type=submit],[type=button],[type=file]),textarea";
const MARKED: &str =
    "[type=password],[autocomplete]:not([autocomplete=off]),[data-linda-private],[data-linda-private] *";
const MAX_BYSTANDERS: usize = 500;

/// Walking the whole page for its shadow roots and frames at each scan would cost more than the scan. So that is done
/// once, and later ones become known when something is entered there.
pub struct Bystanders {
    roots: Rc<RefCell<Vec<Node>>>,
    _listener: Listener,
}

impl Bystanders {
    pub async fn new(signal: &AbortSignal) -> Self {
        let mut roots: Vec<Node> = vec![document().into()];
        let (mut next, mut pacer) = (0, Pacer::start());
        while let Some(root) = roots.get(next).cloned() {
            next += 1;
            for (_, inner) in walk(&root) {
                roots.extend(inner);
                pacer.pause_if_due().await;
            }
        }
        let roots = Rc::new(RefCell::new(roots));
        let known = roots.clone();
        let note = move |event: web_sys::Event| {
            let root = Element::from_value(event.composed_path().get(0)).map(|target| root_of(&target));
            let root = root.filter(|root| !known.borrow().contains(root));
            known.borrow_mut().extend(root);
        };
        Self { roots, _listener: Listener::new(&document(), "input", signal, Box::new(note)) }
    }

    /// `in_target` are the roots that a scan has just found. Those most likely to be secrets come first.
    pub fn find(&self, in_target: &[Node], fields: &ElementSet) -> Vec<Element> {
        let mut roots = self.roots.take();
        roots.retain(|root| root.is_connected() && !root.prop("defaultView").is_null());
        self.roots.replace(roots.clone());
        let seen = ElementSet::default();
        let holds_text = |element: &Element| {
            !fields.has(element)
                && seen.add(element)
                && !element.value().is_empty()
                && !element.is_within("linda-chat")
                && (!element.is("[type=hidden]") || element.is_within("[data-linda-private]"))
        };
        let holders = roots.iter().chain(in_target).flat_map(|root| all(root, HOLDERS)).filter(holds_text);
        let (marked, others): (Vec<_>, Vec<_>) = holders.partition(|element| element.is(MARKED));
        marked.into_iter().chain(others).take(MAX_BYSTANDERS).collect()
    }
}
