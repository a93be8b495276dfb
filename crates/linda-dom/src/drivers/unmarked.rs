//! Controls with no tag and no role to give them away. A person knows them by their caption and their look.

use linda_text::fold::has_any;

use super::checks::Checks;
use super::composite::is_named_colour_picker;
use super::editor::TOOLBARS;
use super::external::External;
use super::file::{FileInput, has_file_input_near};
use super::in_place::InPlace;
use super::list::Combobox;
use super::picker::inline::InlineCalendar;
use super::select::is_prompt;
use super::stepper::Stepper;
use super::toggles::Toggles;
use crate::dom::{Element, ElementSet, all_deep};
use crate::field::has_own_caption;
use crate::text::text;
use crate::visibility::{has_edge, is_drawn, is_shown, is_visible};
use crate::wait::Pacer;
use crate::widget::Widget;

const CANDIDATES: &str = ":is(div,span,ul,ol,canvas,button[type=button],[tabindex='0'],[role=textbox],:is([name],[aria-labelledby]):not(form,fieldset,section,nav,table,iframe,output,img),[class*=reorder]):not(label *,button *,a *,svg *,legend *,input,select,textarea,a)";
/// On a page with more boxes, only what also says something of itself is looked at.
const MAX_PLAIN_BOXES: u32 = 4_000;
const HINTED: &str = ":is(canvas,[tabindex],[aria-haspopup],[class*=select i],[class*=dropdown i])";

const LIST_HEIGHTS: std::ops::Range<f64> = 16.0..120.0;
const MAX_TRACK_HEIGHT: f64 = 48.0;
const ARROWS: [char; 7] = ['▾', '▼', '⌄', '▽', '⏷', '˅', '∨'];
/// What a person works with the pointer or the keys, and Linda has no driver for.
const OPERATED: &str = "canvas,[draggable=true],[class*=reorder],[class*=sortable],[role=textbox],[role=searchbox],[role=grid],[role=tree],[role=application],\
    [tabindex='0']:not(button,a,[role=button],[role=link],[role=tab],[role=tabpanel],[role=img],[role=region],[role=note]),\
    [aria-required=true],:has(> [tabindex='0']:not(button,a,[role=button],[role=link],[role=tab]) + [tabindex='0']),:has(> [draggable=true]),[class*=slider i]:has([class*=thumb i],[class*=handle i])";

/// The unmarked controls in the target, beside the `known` ones.
pub async fn find(target: &Element, known: &[Widget], pacer: &mut Pacer) -> Vec<Widget> {
    // What a known field is made of, and what is around one, is no other field.
    let (taken, around) = (ElementSet::default(), ElementSet::default());
    for widget in known {
        let drop_zone = widget.wrappers.iter().take(if widget.anchor.is("[type=file]") { 3 } else { 0 });
        for part in widget.parts.iter().chain(&widget.frame()).chain(drop_zone) {
            taken.add(part);
            part.ancestors().take_while(|layer| around.add(layer)).for_each(drop);
        }
    }
    let is_large = target.count("div,span") > MAX_PLAIN_BOXES;
    pacer.pause_if_due().await;
    let candidates = target.all(if is_large { constcat::concat!(HINTED, CANDIDATES) } else { CANDIDATES });
    let mut found = Vec::new();
    for element in candidates.iter().filter(|element| !around.has(element)) {
        pacer.pause_if_due().await;
        let is_free =
            || !element.layers().take(12).any(|layer| taken.has(&layer) || layer.is(TOOLBARS)) && !element.is_ignored();
        if let Some(widget) = FileInput::drop_zone(element)
            .or_else(|| recognise(element).filter(|_| is_free() && has_own_caption(element)))
            .filter(|_| is_free() && is_visible(element))
        {
            taken.add(element);
            found.push(widget);
        }
    }
    found
}

fn recognise(element: &Element) -> Option<Widget> {
    if is_closed_list(element) {
        return Some(Widget::new(Combobox, element));
    }
    Checks::unmarked(element)
        .or_else(|| Toggles::unmarked_in(element))
        .or_else(|| InlineCalendar::unmarked(element))
        .or_else(|| element.is("[class*=slider i]").then(|| Stepper::by_look(element))?)
        .or_else(|| InPlace::unmarked(element))
        .or_else(|| is_operated(element).then(|| Widget::new(External, element)))
}

/// A low box that takes the pointer, and has an arrow, a prompt or a hidden list.
fn is_closed_list(element: &Element) -> bool {
    let is_pressable = || element.style().of("cursor") == "pointer" || element.is("[tabindex='0'],button,[onclick]");
    if !LIST_HEIGHTS.contains(&element.rect().height)
        || element.is("canvas")
        || element.has_class_word("slider")
        || !is_pressable()
    {
        return false;
    }
    let (shown, classes) =
        (text(element), element.layers().take(2).map(|layer| layer.name_words()).collect::<Vec<_>>().join(" "));
    let is_named =
        has_any(&classes, "select|dropdown|drop down|combo*|cascader|picker") && !has_any(&classes, "color*|colour*");
    let has_arrow = || {
        shown.ends_with(ARROWS)
            || all_deep(element, "[class*=arrow i],[class*=caret i],[class*=chevron i]").iter().any(is_drawn)
    };
    let has_hidden_list = || {
        let is_hidden_list = |list: &Element| !is_shown(list) && list.drawn_elements().len() > 1;
        element.drawn_elements().iter().chain(&element.next_sibling()).any(is_hidden_list)
    };
    let has_hidden_input = || {
        element.parent().is_some_and(|parent| {
            parent.contains_any(":scope > [type=hidden],:scope > * > [type=hidden]") && !parent.is("form")
        })
    };
    let says_so = element.is("[aria-haspopup]:not([aria-haspopup=false])") || (!shown.is_empty() && is_prompt(&shown));
    // The arrow beside a search box belongs to that box.
    if element.is("button[tabindex='-1']") {
        return false;
    }
    if element.is("button") {
        // A button is an action, unless it plainly shows a choice. "Choose file" does not.
        return element
            .is("[aria-haspopup]:not([aria-haspopup=false],[aria-haspopup=dialog]),[class*=dropdown-toggle]")
            || (is_named && has_arrow())
            || (element.is("[aria-expanded]:has(svg,i)") && !shown.is_empty() && is_under_label(element));
    }
    !element.contains_any("button:not([tabindex='-1'],[aria-label],[class*=clear i]),a[href]")
        && (is_named
            || (says_so && has_edge(element))
            || ((has_edge(element) || has_hidden_input()) && (has_arrow() || has_hidden_list())))
}

/// Whether it is the only thing to work under a `<label>`.
fn is_under_label(button: &Element) -> bool {
    let field =
        button.ancestors().take(4).take_while(|layer| !layer.is("form,body")).find(|layer| layer.contains_any("label"));
    field.is_some_and(|field| {
        field.all("button,input,select,textarea").iter().all(|other| other == button || !is_shown(other))
    })
}

/// Text under a label, such as a row of a summary, is nothing to fill.
fn is_operated(element: &Element) -> bool {
    // A custom element whose shadow root is closed shows something, and has nothing in it.
    let is_sealed =
        |inner: &Element| inner.tag().contains('-') && inner.is_form_associated() && inner.shadow_root().is_none();
    let is_well = || {
        element.is("[class*=picker i],[class*=signature i]")
            && (element.style().of("cursor") == "pointer" || is_named_colour_picker(element))
    };
    let opens_dialog = || {
        element.is("button[aria-haspopup=dialog]") && (element.is("[aria-labelledby]") || !element.labels().is_empty())
    };
    // A carousel is called a slider too, but is taller.
    let is_track = || {
        element.is("[class*=slider i]:has([style*=left]):not([class*=slider i] *)")
            && element.rect().height < MAX_TRACK_HEIGHT
    };
    // It makes its input only when it is pressed.
    let is_uploader = || element.is("[class*=upload i]:has(button)") && !has_file_input_near(element);
    element.is(OPERATED) || is_sealed(element) || is_well() || opens_dialog() || is_track() || is_uploader()
}
