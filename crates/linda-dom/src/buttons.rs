//! Finding the buttons and links.

use std::rc::Rc;

use js_sys::JsString;
use linda_form::{Effect, Pressable, leads_back, leads_forward};

use crate::dom::{Dynamic, Element, ElementSet, all_deep, by_selector, interned, root_of};
use crate::field::stated_name;
use crate::scan::associated;
use crate::text::text;
use crate::visibility::is_visible;
use crate::widget::Widget;

const PRESSABLE: &str = "button,a[href],summary,input[type=submit],input[type=button],input[type=reset],\
    input[type=image],[role=button],[role=link],[role=tab],[role=menuitem]";
const MAX_BUTTONS: usize = 300;
/// The way on is often the last button of a long page, so this many more of those are taken.
const MAX_WAYS_ON: usize = 50;
/// How far out from the target, and among how many links and buttons, a way to another step is looked for.
const NEAR_LAYERS: usize = 3;
const MAX_NEAR: usize = 100;
const MAX_STEP_LABEL_CHARS: usize = 60;

/// The selector for the buttons that move between a wizard's steps.
pub struct Steps(JsString);

impl Steps {
    /// `more` is the owner's selector, or empty.
    pub fn new(more: &str) -> Self {
        Self(if more.is_empty() { "[data-linda-step]".into() } else { format!("[data-linda-step],{more}").into() })
    }
}

/// The buttons that belong to the target, and whether it has more than these.
pub fn find(target: &Element, widgets: &[Rc<Widget>], steps: &Steps) -> (Vec<Element>, bool) {
    // A dialog keeps its buttons beside its form, and a wizard its steps.
    let in_dialog = target.closest("dialog,[role=dialog]").map(|dialog| dialog.all(PRESSABLE)).unwrap_or_default();
    let mut marked = by_selector(&root_of(target), &steps.0).unwrap_or_default();
    marked.retain(|step| step.is(PRESSABLE));
    // A widget's own buttons are reached by writing its field, where the policy on fields applies.
    let frames: Vec<Element> = widgets.iter().filter_map(|widget| widget.frame()).collect();
    let parts: ElementSet = widgets.iter().flat_map(|widget| &widget.parts).chain(&frames).collect();
    let is_action = |button: &Element| {
        !button.is_ignored() && !button.layers().take(7).any(|l| parts.has(&l)) && is_visible(button)
    };

    let (mut found, mut is_cut, seen) = (Vec::new(), false, ElementSet::default());
    let lists = [
        all_deep(target, PRESSABLE),
        associated(target, interned(PRESSABLE)),
        in_dialog,
        marked,
        steps_outside(target),
    ];
    for button in lists.into_iter().flatten().filter(|button| seen.add(button)) {
        let moves_on = || button.is("[type=submit],form button:not([type])") || button.closest_to(&steps.0).is_some();
        if found.len() >= MAX_BUTTONS && (found.len() >= MAX_BUTTONS + MAX_WAYS_ON || !moves_on()) {
            is_cut = is_cut || is_action(&button);
        } else if is_action(&button) {
            found.push(button);
        }
    }
    (found, is_cut)
}

/// The links and buttons near the target that say that they lead to the next step, or the one before.
fn steps_outside(target: &Element) -> Vec<Element> {
    let Some(around) = target.ancestors().take(NEAR_LAYERS).take_while(|layer| !layer.is("html")).last() else {
        return Vec::new();
    };
    let is_step = |button: &Element| {
        let label = format!("{} {}", button.attr("aria-label"), button.get_text("textContent").trim());
        let says_so = label.chars().count() <= MAX_STEP_LABEL_CHARS && (leads_forward(&label) || leads_back(&label));
        (says_so || button.is("[rel~=next],[rel~=prev]")) && !target.holds(button)
    };
    let near = around.all(":is(a[href],button):not(form *,header *,body>footer *,aside *,[class*=carousel] *)");
    near.into_iter().take(MAX_NEAR).filter(is_step).collect()
}

pub fn describe(button: &Element, steps: &Steps) -> Pressable {
    let url = Some(link_of(button)).filter(|url| !url.starts_with("javascript:")).unwrap_or_default();
    let sources: [&dyn Fn() -> String; 3] =
        [&|| stated_name(button), &|| text(button), &|| button.first_attr(&["value", "alt", "title", "type"])];
    Pressable {
        handle: button.handle(),
        id: button.attr("id"),
        label: sources.iter().map(|source| source()).find(|label| !label.is_empty()).unwrap_or_default(),
        effect: effect_of(button, !url.is_empty()),
        url,
        disabled: button.is_disabled(),
        marked_step: button.closest_to(&steps.0).is_some(),
        marked_consent: button.is_within("[data-linda-consent]"),
    }
}

/// The whole address of a link. Empty for any other element.
pub fn link_of(element: &Element) -> String {
    if element.is("a[href]") { element.get_text("href") } else { String::new() }
}

/// What the markup says that a press does.
fn effect_of(button: &Element, is_link: bool) -> Effect {
    let (kind, href) = (button.get_text("type"), button.attr("href"));
    let submits = button.get_element("form").is_some() && matches!(kind.as_str(), "submit" | "image");
    if submits || button.host().is_some_and(|host| host.is("[type=submit]")) {
        return Effect::Submit;
    }
    let fragment = href.strip_prefix('#');
    if is_link && fragment.is_none() {
        return Effect::Navigate;
    }
    let shows_part = button.is("summary,[role=tab],[aria-expanded][aria-controls]")
        || fragment.is_some_and(|id| is_link && button.document().call("getElementById", &[id.into()]).is_object());
    // Pressing anything inside a label presses its checkbox too.
    if shows_part && kind != "reset" && !button.is_within("label") { Effect::Reveal } else { Effect::Unknown }
}
