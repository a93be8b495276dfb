//! Moving through the tree as it is drawn.

use js_sys::JsString;
use wasm_bindgen::prelude::*;
use web_sys::{Node, NodeList, TreeWalker};

use super::{Dynamic, Element, document, interned};

const SHOW_ELEMENTS: u32 = 1;

// `final` makes each call go through the prototype, past a form's controls and a document's named elements.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Node)]
    type AnyNode;

    #[wasm_bindgen(method, final, js_class = "Node", getter, js_name = nodeType)]
    fn node_type(this: &AnyNode) -> u16;
    #[wasm_bindgen(method, final, js_class = "Node", getter, js_name = parentElement)]
    fn parent_element(this: &AnyNode) -> Option<Element>;
    #[wasm_bindgen(method, final, js_class = "Node", getter, js_name = firstChild)]
    fn first_child(this: &AnyNode) -> Option<Node>;
    #[wasm_bindgen(method, final, js_class = "Node", getter, js_name = nextSibling)]
    fn next_node(this: &AnyNode) -> Option<Node>;
    #[wasm_bindgen(method, final, js_class = "Node", getter, js_name = previousSibling)]
    fn previous_node(this: &AnyNode) -> Option<Node>;
    #[wasm_bindgen(method, final, js_class = "Node", js_name = getRootNode)]
    fn root_node(this: &AnyNode) -> Node;
    #[wasm_bindgen(method, final, js_class = "Node", js_name = contains)]
    fn contains_node(this: &AnyNode, other: &Element) -> bool;

    #[wasm_bindgen(js_name = Element)]
    type AnyElement;

    #[wasm_bindgen(method, final, js_class = "Element", catch, js_name = querySelectorAll)]
    fn query_element(this: &AnyElement, selector: &JsString) -> Result<NodeList, JsValue>;
    #[wasm_bindgen(method, final, js_class = "Element", catch, js_name = querySelector)]
    fn query_first(this: &AnyElement, selector: &JsString) -> Result<Option<Element>, JsValue>;
    #[wasm_bindgen(method, final, js_class = "Element", getter, js_name = assignedSlot)]
    fn assigned_slot(this: &AnyElement) -> Option<Element>;
    // Asked of every element in a page, where the way through the prototype would double the time.
    #[wasm_bindgen(method, catch, getter, js_name = shadowRoot)]
    fn shadow_root(this: &AnyElement) -> Result<Option<Node>, JsValue>;

    #[wasm_bindgen(js_name = Document)]
    type AnyDocument;

    #[wasm_bindgen(method, final, js_class = "Document", catch, js_name = querySelectorAll)]
    fn query_document(this: &AnyDocument, selector: &JsString) -> Result<NodeList, JsValue>;
    #[wasm_bindgen(method, final, js_class = "Document", js_name = createTreeWalker)]
    fn tree_walker(this: &AnyDocument, root: &Node, show: u32) -> TreeWalker;

    #[wasm_bindgen(js_name = DocumentFragment)]
    type AnyFragment;

    #[wasm_bindgen(method, final, js_class = "DocumentFragment", catch, js_name = querySelectorAll)]
    fn query_fragment(this: &AnyFragment, selector: &JsString) -> Result<NodeList, JsValue>;
}

fn native(node: &Node) -> &AnyNode {
    node.unchecked_ref()
}

/// The document or shadow root that the node is in.
pub fn root_of(node: &Node) -> Node {
    native(node).root_node()
}

/// Every match below `root`, in its own tree. An error is a selector that is not valid.
pub fn by_selector(root: &Node, selector: &JsString) -> Result<Vec<Element>, JsValue> {
    let list = match native(root).node_type() {
        Node::ELEMENT_NODE => root.unchecked_ref::<AnyElement>().query_element(selector),
        Node::DOCUMENT_NODE => root.unchecked_ref::<AnyDocument>().query_document(selector),
        _ => root.unchecked_ref::<AnyFragment>().query_fragment(selector),
    }?;
    Ok((0..list.length()).filter_map(|index| list.item(index)).map(JsCast::unchecked_into).collect())
}

pub fn all(root: &Node, selector: &'static str) -> Vec<Element> {
    by_selector(root, interned(selector)).unwrap_or_default()
}

/// Every element below `root`, in its own tree, each with the tree that it holds.
pub fn walk(root: &Node) -> impl Iterator<Item = (Element, Option<Node>)> + use<> {
    let mut frames = all(root, "iframe").into_iter().peekable();
    let walker = document().unchecked_ref::<AnyDocument>().tree_walker(root, SHOW_ELEMENTS);
    std::iter::from_fn(move || {
        let element: Element = walker.next_node().ok()??.unchecked_into();
        let inner = if frames.next_if_eq(&element).is_some() { element.inner_root() } else { element.shadow_root() };
        Some((element, inner))
    })
}

/// The element with the focus, inside shadow roots and frames too.
pub fn focused() -> Option<Element> {
    let outer = document().get_element("activeElement");
    std::iter::successors(outer, |element| element.inner_root()?.get_element("activeElement")).last()
}

pub enum Child {
    Element(Element),
    Text(String),
    Other,
}

impl Child {
    pub(super) fn of(node: Node) -> Self {
        match native(&node).node_type() {
            Node::ELEMENT_NODE => Self::Element(node.unchecked_into()),
            Node::TEXT_NODE => Self::Text(node.node_value().unwrap_or_default()),
            _ => Self::Other,
        }
    }

    pub fn element(self) -> Option<Element> {
        if let Self::Element(element) = self { Some(element) } else { None }
    }
}

#[derive(Clone, Copy)]
pub enum Side {
    Before,
    After,
}

impl Element {
    pub fn all(&self, selector: &'static str) -> Vec<Self> {
        all(self, selector)
    }

    pub fn first(&self, selector: &'static str) -> Option<Self> {
        self.unchecked_ref::<AnyElement>().query_first(interned(selector)).ok()?
    }

    pub fn count(&self, selector: &'static str) -> u32 {
        self.unchecked_ref::<AnyElement>().query_element(interned(selector)).map_or(0, |list| list.length())
    }

    pub fn contains_any(&self, selector: &'static str) -> bool {
        self.first(selector).is_some()
    }

    /// The shadow host or the frame that holds its tree.
    pub fn host(&self) -> Option<Self> {
        let root = root_of(self);
        match native(&root).node_type() {
            Node::DOCUMENT_FRAGMENT_NODE => root.get_element("host"),
            Node::DOCUMENT_NODE if root != *document() => root.prop("defaultView").get_element("frameElement"),
            _ => None,
        }
    }

    /// The custom element whose shadow root it is in.
    pub fn shadow_host(&self) -> Option<Self> {
        self.host().filter(|host| !host.is("iframe"))
    }

    pub fn shadow_root(&self) -> Option<Node> {
        let root = self.unchecked_ref::<AnyElement>().shadow_root().ok()??;
        (native(&root).node_type() == Node::DOCUMENT_FRAGMENT_NODE).then_some(root)
    }

    /// Its shadow root, or the document of a same-origin frame.
    pub fn inner_root(&self) -> Option<Node> {
        let frame = || Some(self.prop("contentDocument")).filter(|inner| inner.is_object() && self.is("iframe"));
        self.shadow_root().or_else(|| frame().map(JsCast::unchecked_into))
    }

    /// The element that it is drawn in.
    pub fn parent(&self) -> Option<Self> {
        let slot = self.unchecked_ref::<AnyElement>().assigned_slot();
        slot.or_else(|| native(self).parent_element()).or_else(|| self.host())
    }

    /// From the parent outwards. Slots draw nothing, and do not count.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(self.parent(), Self::parent).filter(|ancestor| !ancestor.is("slot"))
    }

    /// Itself, and then its ancestors.
    pub fn layers(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::once(self.clone()).chain(self.ancestors())
    }

    /// Whether `inner` is this element, or is drawn inside it.
    pub fn holds(&self, inner: &Self) -> bool {
        let is_drawn_inside = || std::iter::successors(inner.parent(), Self::parent).any(|ancestor| ancestor == *self);
        native(self).contains_node(inner) || (root_of(self) != root_of(inner) && is_drawn_inside())
    }

    /// The nodes that are drawn inside it.
    pub fn drawn_children(&self) -> Vec<Child> {
        let assigned = if self.is("slot") { self.call("assignedNodes", &[]) } else { JsValue::UNDEFINED };
        if assigned.get_number("length") > 0.0 {
            return js_sys::Array::from(&assigned).iter().map(|node| Child::of(node.unchecked_into())).collect();
        }
        let first = native(&self.shadow_root().unwrap_or_else(|| self.clone().into())).first_child();
        std::iter::successors(first, |node| native(node).next_node()).map(Child::of).collect()
    }

    pub fn drawn_elements(&self) -> Vec<Self> {
        self.drawn_children().into_iter().filter_map(Child::element).collect()
    }

    /// The nodes on one side of it, the nearest first.
    pub fn siblings(&self, side: Side) -> impl Iterator<Item = Child> + use<> {
        let step = move |node: &Node| match side {
            Side::Before => native(node).previous_node(),
            Side::After => native(node).next_node(),
        };
        std::iter::successors(step(self), step).map(Child::of)
    }

    /// The elements whose ids an attribute such as `aria-labelledby` lists.
    pub fn linked(&self, attribute: &'static str) -> Vec<Self> {
        let by_id = |id: &str| Self::from_value(root_of(self).call("getElementById", &[id.into()]));
        self.attr(attribute).split_whitespace().filter_map(by_id).collect()
    }

    /// The elements in its tree whose `attribute` lists its id.
    pub fn linked_from(&self, attribute: &str) -> Vec<Self> {
        let id = self.attr("id");
        let escaped = || super::to_text(&super::window().prop("CSS").call("escape", &[id.as_str().into()]));
        let selector = || format!("[{attribute}~=\"{}\"]", escaped()).into();
        if id.is_empty() { Vec::new() } else { by_selector(&root_of(self), &selector()).unwrap_or_default() }
    }
}
