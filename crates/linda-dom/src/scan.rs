//! Finding the fields in the target.

use std::rc::Rc;

use js_sys::JsString;
use web_sys::Node;

use crate::dom::{DeepQuery, Dynamic, Element, document, root_of};
use crate::drivers::picker::day_and_time::DayAndTime;
use crate::drivers::{self, backing, owner::OwnerWidget, phone::PhoneWithCode, unmarked};
use crate::host::OwnerDriver;
use crate::pool::Pool;
use crate::visibility::is_drawn;
use crate::wait::Pacer;
use crate::widget::Widget;

const MAX_FIELDS: usize = 2_000;
const MAX_WRAPPERS: usize = 10;

#[derive(Default)]
pub struct Scan {
    /// In page order.
    pub widgets: Vec<Rc<Widget>>,
    /// The frames and shadow roots in the target.
    pub roots: Vec<Node>,
    /// It has more fields than these.
    pub is_cut: bool,
}

pub async fn scan(target: &Element, owner_drivers: &[OwnerDriver], pacer: &mut Pacer) -> Scan {
    let selector = drivers::candidates();
    let DeepQuery { mut found, roots } = DeepQuery::paced(target, &selector, pacer).await;
    for element in associated(target, &selector) {
        insert_in_order(&mut found, element);
    }
    found.retain(drivers::may_be_field);
    let mut owned = OwnerWidget::find_all(owner_drivers, target, &roots);
    for Widget { anchor, .. } in &owned {
        found.retain(|element| !anchor.holds(element));
        insert_in_order(&mut found, anchor.clone());
    }
    found.retain(|element| !element.is_ignored());

    let mut pool = Pool::new(found, target.is("body,html"));
    let mut widgets = Vec::new();
    while let Some(element) = pool.take_next().filter(|_| widgets.len() <= MAX_FIELDS) {
        widgets.extend(match owned.iter().rposition(|widget| widget.anchor == element) {
            Some(at) => Some(owned.swap_remove(at)).filter(|_| is_drawn(&element)),
            None => drivers::recognise(&element, &mut pool),
        });
        pacer.pause_if_due().await;
    }
    let is_cut = widgets.len() > MAX_FIELDS;
    widgets.truncate(MAX_FIELDS);
    let absorbed = backing::parts_of_neighbours(&widgets);
    widgets.retain(|widget| !absorbed.has(&widget.anchor));
    set_wrappers(&mut widgets, target);
    pacer.pause_if_due().await;
    let unmarked = unmarked::find(target, &widgets, pacer).await;
    if !unmarked.is_empty() {
        for widget in unmarked {
            widgets.insert(place_of(&widget.anchor, widgets.iter().map(|other| &other.anchor)), widget);
        }
        set_wrappers(&mut widgets, target);
    }
    let mut shared: Vec<Rc<Widget>> = Vec::new();
    for mut widget in widgets {
        widget.backing = backing::find(&widget);
        if let Some(phone) = shared.last().and_then(|before| PhoneWithCode::between(before, &widget)) {
            widget.driver = Rc::new(phone);
        }
        let widget = Rc::new(widget);
        let joined = shared.last().and_then(|before| DayAndTime::join(before, &widget));
        shared.truncate(shared.len() - usize::from(joined.is_some()));
        shared.push(joined.map_or(widget, Rc::new));
        pacer.pause_if_due().await;
    }
    Scan { widgets: shared, roots, is_cut }
}

/// Those that stand outside a form and belong to it by their `form` attribute.
pub fn associated(form: &Element, selector: &JsString) -> Vec<Element> {
    let mut found = crate::dom::all(&root_of(form), "[form]");
    found.retain(|element| element.linked("form").contains(form) && !form.holds(element) && element.matches(selector));
    found
}

fn insert_in_order(list: &mut Vec<Element>, element: Element) {
    list.insert(place_of(&element, list.iter()), element);
}

/// Where an element of the target's own tree belongs among others that are in page order.
fn place_of<'a>(element: &Element, others: impl Iterator<Item = &'a Element>) -> usize {
    let root = root_of(element);
    let in_same_tree = |other: &Element| {
        std::iter::successors(Some(other.clone()), Element::host).find(|outer| root_of(outer) == root)
    };
    let follows = |other: Element| element.compare_document_position(&other) & Node::DOCUMENT_POSITION_FOLLOWING != 0;
    others.take_while(|other| !in_same_tree(other).is_some_and(follows)).count()
}

fn set_wrappers(widgets: &mut [Widget], target: &Element) {
    let body = document().get_element("body");
    let anchors: Vec<Element> = widgets.iter().map(|widget| widget.anchor.clone()).collect();
    let mut previous: Option<Element> = None;
    for (index, widget) in widgets.iter_mut().enumerate() {
        let neighbours = [previous.as_ref(), anchors.get(index + 1)];
        let is_own = |layer: &Element| {
            layer != target
                && !layer.is("form,html")
                && Some(layer) != body.as_ref()
                && !neighbours.iter().flatten().any(|other| layer.holds(other))
        };
        let around = widget.group.clone().into_iter().chain(widget.outline().ancestors().take(MAX_WRAPPERS));
        widget.wrappers = around.take_while(is_own).collect();
        previous = widget.parts.last().cloned();
    }
}
