//! Selectors that reach into open shadow roots and same-origin frames.

use futures_util::FutureExt;
use js_sys::JsString;
use web_sys::Node;

use super::{Child, Element, interned, walk};
use crate::wait::Pacer;

/// Looking at the clock costs as much as looking at an element.
const ELEMENTS_BETWEEN_PAUSES: u32 = 256;

pub fn all_deep(root: &Node, selector: &'static str) -> Vec<Element> {
    DeepQuery::new(root, interned(selector)).found
}

/// The matches of a selector in page order, and the shadow roots and frames that were entered to find them.
#[derive(Default)]
pub struct DeepQuery {
    pub found: Vec<Element>,
    pub roots: Vec<Node>,
}

impl DeepQuery {
    pub fn new(root: &Node, selector: &JsString) -> Self {
        Self::paced(root, selector, &mut Pacer::without_pauses()).now_or_never().unwrap_or_default()
    }

    pub async fn paced(root: &Node, selector: &JsString, pacer: &mut Pacer) -> Self {
        let (mut query, mut trees, mut steps) = (Self::default(), vec![walk(root)], 0_u32);
        if let Child::Element(host) = Child::of(root.clone()) {
            trees.extend(query.enter(&host, host.inner_root()).map(walk));
        }
        // No selector finds a shadow host, and `querySelectorAll` cannot pause, so each element is asked.
        while let Some(tree) = trees.last_mut() {
            let Some((element, inner)) = tree.next() else {
                trees.pop();
                continue;
            };
            trees.extend(query.enter(&element, inner).map(walk));
            query.found.extend(element.matches(selector).then_some(element));
            steps = steps.wrapping_add(1);
            if steps.is_multiple_of(ELEMENTS_BETWEEN_PAUSES) {
                pacer.pause_if_due().await;
            }
        }
        query
    }

    fn enter(&mut self, host: &Element, inner: Option<Node>) -> Option<&Node> {
        self.roots.push(inner.filter(|_| !host.is_ignored())?);
        self.roots.last()
    }
}
