//! Labels: as a screen reader computes them, and failing that as a sighted person finds them.

use linda_text::fold::{collapse, fold};

use super::table::Cell;
use crate::dom::{CONTROLS, Child, Dynamic, Element, Memo, Side, all_deep};
use crate::drivers::checks::replacement_of;
use crate::text::{has_words, text, text_except};
use crate::visibility::{is_camouflaged, is_drawn, is_shown, is_visible};
use crate::widget::Widget;

pub const GROUPS: &str = "fieldset,[role=group],[role=radiogroup]";
pub const MESSAGES: &str = "[role=alert],[aria-live],[class*=error i],[class*=invalid i],[id*=error i]";

const MAX_CAPTION_CHARS: usize = 120;
const MAX_SIBLINGS: usize = 8;
const MAX_IN_ROW: usize = 4;

/// A place to look for a label. Later ones are asked only if the earlier ones have none.
type Source<'a> = &'a dyn Fn() -> String;

fn first_of(sources: &[Source]) -> String {
    first_worded(sources.iter().map(|source| source()))
}

fn first_worded(mut texts: impl Iterator<Item = String>) -> String {
    texts.find(|text| has_words(text)).unwrap_or_default()
}

/// A longer text is a paragraph.
fn if_short(text: String) -> String {
    if text.chars().count() <= MAX_CAPTION_CHARS { text } else { String::new() }
}

/// A label around a widget also holds its value, its buttons and its messages.
fn label_text(label: &Element, control: &Element) -> String {
    let is_extra = |element: &Element| element == control || element.is("button,[role=alert],[role=option]");
    first_of(&[
        &|| text_except(label, &|element| is_extra(element) || element.is(MESSAGES) || is_camouflaged(element)),
        &|| text_except(label, &is_extra),
        &|| label.attr("aria-label"),
    ])
}

/// Libraries name a control after its kind or its state where the owner gave no name.
fn names_a_kind(name: &str) -> bool {
    const KINDS: &str =
        "checkbox group|radio group|group|autocomplete|combobox|input|input value|textbox|slider|on|off";
    let name = fold(name);
    KINDS.split('|').any(|kind| kind == name)
}

/// The accessible name that the markup gives outright.
pub fn stated_name(element: &Element) -> String {
    thread_local! {
        static NAMES: Memo = const { Memo::new() };
    }
    NAMES.with(|names| names.text(element, find_stated_name))
}

fn find_stated_name(element: &Element) -> String {
    let by_id = || {
        // Lists name themselves too, so that their value is read out.
        let holds_its_label = element.is(constcat::concat!(GROUPS, ",[role=slider]"));
        let is_label = |other: &Element| holds_its_label || !(element.holds(other) || other.is_within("[role=option]"));
        // A script may link a label that is in another tree.
        let linked = Some(element.linked("aria-labelledby"))
            .filter(|linked| !linked.is_empty() || !element.is("[aria-labelledby]"));
        let labels =
            linked.unwrap_or_else(|| element.get_elements("ariaLabelledByElements")).into_iter().filter(is_label);
        let shows_value = |label: &Element| label.is("output") || label.contains_any("output");
        let mut texts: Vec<String> =
            labels.filter(|label| !shows_value(label)).map(|label| label_text(&label, element)).collect();
        if texts.len() > 1 && element.is("[type=file]") {
            texts.retain(|text| !is_instruction(text));
        }
        texts.join(" ")
    };
    let labels = || {
        if element.has("labels") {
            return element.labels();
        }
        let around = element.ancestors().take(if element.is("[role]") { 3 } else { 0 });
        element.linked_from("for").into_iter().chain(around).filter(|label| label.is("label")).collect()
    };
    // Only the first label: validators add their message as a second one.
    let given = || Some(element.attr("aria-label")).filter(|name| !names_a_kind(name)).unwrap_or_default();
    first_of(&[&by_id, &given, &|| first_worded(labels().iter().map(|label| label_text(label, element)))])
}

/// A web component takes its label as an attribute, a property or a slot.
fn host_label(host: &Element) -> String {
    let given =
        || host.first_attr(&["label-text", "title-text", "label-title", "legend-text", "label", "accessible-name"]);
    let slotted = || {
        first_worded(
            host.all(":scope > :is([slot=label],[slot=label-text],[slot=title-text],[slot=legend])").iter().map(text),
        )
    };
    first_of(&[&slotted, &given, &|| host.prop("label").as_string().unwrap_or_default()])
}

/// The label of the component that a control is the main part of, beside a few others.
fn component_label(control: &Element) -> String {
    let hosts = std::iter::successors(control.shadow_host(), Element::shadow_host).take(2);
    first_worded(hosts.take_while(|host| all_deep(host, CONTROLS).len() <= MAX_IN_ROW).map(|host| host_label(&host)))
}

/// An uploader's own words, which do not say what it is for.
fn is_instruction(label: &str) -> bool {
    const WORDS: &str =
        "select choose upload browse attach add drag drop click file files a an or and to here your the no chosen";
    fold(label).split(' ').all(|word| WORDS.split(' ').any(|known| known == word))
}

pub fn group_name(group: &Element) -> String {
    let legend = || first_worded(group.drawn_elements().iter().filter(|child| child.is("legend")).map(text));
    first_of(&[&|| stated_name(group), &legend, &|| host_label(group)])
}

fn has_control(element: &Element) -> bool {
    const ANY: &str =
        constcat::concat!(CONTROLS, ",[role=slider],[role=combobox],[role=radio],[role=checkbox],[role=switch]");
    let is_control = |control: &Element| {
        control.is(ANY) && !control.is("[aria-hidden=true]") && (is_drawn(control) || replacement_of(control).is_some())
    };
    // A component's controls are in its shadow root.
    let inside = || if element.shadow_root().is_some() { all_deep(element, ANY) } else { element.all(ANY) };
    is_control(element) || inside().iter().any(is_control)
}

/// The nearest text on one side of the element, before any other control.
fn text_beside(element: &Element, side: Side) -> String {
    let ends_search = |node: &Child| matches!(node, Child::Element(other) if other.is("button,hr,[aria-checked]") || has_control(other));
    let nodes = element.siblings(side).take(MAX_SIBLINGS).take_while(|node| !ends_search(node));
    let mut texts = nodes.map(|node| match node {
        Child::Text(text) => collapse(&text),
        // Words on a drawing area say how to use it.
        Child::Element(other) if element.is("canvas,:has(canvas)") && other.rect().overlaps(element.rect()) => {
            String::new()
        }
        Child::Element(other)
            if is_drawn(&other) && !other.is("[role=alert],[aria-live],legend,[aria-hidden=true]") =>
        {
            text(&other)
        }
        _ => String::new(),
    });
    // A number before a control is a limit or a count.
    texts
        .find(|text| if matches!(side, Side::After) { has_words(text) } else { text.contains(char::is_alphabetic) })
        .unwrap_or_default()
}

/// The nearest short text before the element, or before what is around it.
pub(super) fn caption_before(element: &Element) -> String {
    let layers = element.layers().take(6).take_while(|layer| !layer.is("form,body"));
    if_short(first_worded(layers.map(|layer| text_beside(&layer, Side::Before))))
}

/// Whether a caption stands right before the element that is no other control's.
pub fn has_own_caption(element: &Element) -> bool {
    let is_caption = |before: Element| {
        let is_taken = |label: &Element| {
            label.get_element("control").is_some_and(|control| is_visible(&control) && !element.holds(&control))
        };
        let is_label = before.is("label,legend,[class*=label i],[class*=title i],:has(label)")
            || before.drawn_elements().iter().filter(|child| !child.is("style")).count() <= 1;
        is_label
            && !before.is("button,a,h1,h2,:has(button,a[href])")
            && !has_control(&before)
            && text(&before).contains(char::is_alphabetic)
            && !element.layers().take(3).any(|layer| {
                layer.is("[class]") && layer.attr("class") == before.attr("class") && layer.tag() == before.tag()
            })
            && !before.layers().take(1).chain(before.all("label")).any(|label| is_taken(&label))
            && has_words(&if_short(text(&before)))
    };
    // The caption stands before the element itself, or before something that starts with it.
    let shown_before = |layer: &Element| {
        std::iter::successors(layer.previous_sibling(), Element::previous_sibling)
            .take(3)
            .find(|other| is_shown(other) && !text(other).is_empty() || has_control(other))
    };
    let mut layers = element.layers().take(6).take_while(|layer| !layer.is("form,body"));
    layers.find_map(|layer| shown_before(&layer)).is_some_and(is_caption)
        || (element.is("[aria-labelledby]") || !element.labels().is_empty()) && has_words(&stated_name(element))
}

/// The label of one radio button or checkbox, which follows it where nothing links the two.
pub fn option_label(option: &Element) -> String {
    let following = || {
        let own = option.layers().take(3).take_while(|layer| layer == option || layer.all(CONTROLS).len() <= 1);
        first_worded(own.map(|layer| text_beside(&layer, Side::After)))
    };
    let on_host =
        || option.shadow_host().map(|host| first_of(&[&|| stated_name(&host), &|| text(&host)])).unwrap_or_default();
    first_of(&[&|| stated_name(option), &|| text(option), &following, &on_host, &|| option.attr("title")])
}

/// A `<label>` in the field's own wrappers, or just before them, that is tied to nothing that can be seen.
fn loose_label(widget: &Widget) -> String {
    let Widget { wrappers, parts, anchor, .. } = widget;
    let mut before = std::iter::successors(widget.outermost().previous_sibling(), Element::previous_sibling);
    let before = before
        .find(|element| !element.is("br,[type=hidden]"))
        .filter(|element| element.is("label") && !has_control(element));
    let is_loose = |label: &Element| {
        let control = label.get_element("control");
        let is_of =
            |part: &Element| label.holds(part) || control.as_ref() == Some(part) || label.linked("for").contains(part);
        // The labels inside a control are those of its options.
        let is_inside = || (parts.len() > 1 || control.is_some()) && parts.iter().any(|part| part.holds(label));
        let is_an_options = || (parts.len() > 1 && parts.iter().any(is_of)) || is_inside();
        is_drawn(label) && !control.as_ref().is_some_and(is_visible) && !is_an_options()
    };
    let labels =
        wrappers.iter().flat_map(|wrapper| all_deep(wrapper, "label,[part~=label],[slot=label]")).chain(before);
    let around = wrappers.iter().filter(|wrapper| wrapper.is("label") && !anchor.is("[type=radio],[type=checkbox]"));
    let texts = labels.filter(is_loose).map(|label| label_text(&label, anchor));
    first_worded(texts.chain(around.map(|label| label_text(label, widget.outline()))))
}

/// The caption that a person reads, where a library has given the control a name of its own, such as "Choose date".
fn caption_over_made_up_name(widget: &Widget) -> String {
    let is_unseen = |part: &Element| part.is("[aria-label]:not([aria-labelledby])");
    let around = widget.wrappers.iter().take(2).filter(|wrapper| wrapper.is("[role=combobox]")).cloned();
    let Some(name) =
        widget.sources().into_iter().chain(around).find(is_unseen).map(|part| fold(&part.attr("aria-label")))
    else {
        return String::new();
    };
    let is_own =
        |label: &Element| is_visible(label) && !label.get_element("control").is_some_and(|other| is_visible(&other));
    let button = Some(&widget.anchor).filter(|anchor| anchor.is("[role=combobox]"));
    let captions = widget.wrappers.iter().chain(button).flat_map(|layer| layer.all("label")).filter(is_own);
    let caption = first_worded(captions.map(|label| label_text(&label, &widget.anchor)));
    // A component reads its value out with its label.
    let of_component = || Some(component_label(&widget.anchor)).filter(|label| name.starts_with(&fold(label)));
    Some(caption).filter(|caption| !name.contains(&fold(caption))).or_else(of_component).unwrap_or_default()
}

/// The text before the field: within its own wrappers, or with `beyond` also before the outermost of them.
fn text_before(widget: &Widget, beyond: bool) -> String {
    let Widget { anchor, group, wrappers, .. } = widget;
    let in_group =
        anchor.layers().take_while(|layer| layer == anchor || group.as_ref().is_some_and(|group| group != layer));
    let mut levels: Vec<Element> = in_group.chain(wrappers.iter().cloned()).collect();
    levels.truncate(levels.len().saturating_sub(usize::from(!beyond)));
    // A styled list shows its value before its search box, so only what is outside its frame counts.
    let frame = widget.frame();
    levels.retain(|level| frame.as_ref().is_none_or(|frame| level == frame || !frame.holds(level)));
    if_short(first_worded(levels.iter().map(|level| text_beside(level, Side::Before))))
}

/// The text before a row that the field shares with a few others, such as "Born" before day, month and year.
fn row_caption(widget: &Widget) -> String {
    let is_row = |row: &Element| !row.is("form,body") && row.all(CONTROLS).len() <= MAX_IN_ROW;
    let rows = widget.outermost().ancestors().take(4).take_while(is_row);
    if_short(first_worded(rows.map(|row| text_beside(&row, Side::Before))))
}

/// A floating label is often hidden from screen readers, though it is all that a sighted person has.
fn floating_label(widget: &Widget) -> String {
    let hidden = |wrapper: &Element| wrapper.all("[aria-hidden=true]:not(input,select,textarea,[class*=icon i],i)");
    first_worded(widget.wrappers.first().map(hidden).iter().flatten().filter(|label| is_visible(label)).map(text))
}

pub fn label_and_section(widget: &Widget) -> (String, String) {
    let Widget { anchor, wrappers, parts, .. } = widget;
    let groups: Vec<Element> =
        std::iter::successors(anchor.closest(GROUPS), |group| group.ancestors().next()?.closest(GROUPS)).collect();

    let direct = || first_worded(widget.sources().iter().map(stated_name));
    let own_group = || first_worded(wrappers.iter().filter(|wrapper| wrapper.is(GROUPS)).map(group_name));
    let on_wrapper = || {
        let is_named = |(level, wrapper): &(usize, &Element)| {
            wrapper.tag().contains('-')
                || (wrapper.is(if *level < 4 { "[role],[label]" } else { "[role][aria-labelledby]" })
                    && !wrapper.is(GROUPS))
        };
        first_worded(
            wrappers
                .iter()
                .enumerate()
                .filter(is_named)
                .map(|(_, wrapper)| first_of(&[&|| stated_name(wrapper), &|| host_label(wrapper)])),
        )
    };
    let loose = || first_of(&[&|| loose_label(widget), &|| component_label(anchor)]);
    let (near, far) = (|| text_before(widget, false), || text_before(widget, true));
    let outer_group = || groups.first().map(group_name).unwrap_or_default();

    let placeholders = || parts.iter().map(|part| part.attr("placeholder")).collect::<Vec<_>>().join(" ");
    let prompt = || {
        let names = ["placeholder", "aria-placeholder", "data-placeholder", "title"];
        first_worded(names.into_iter().map(|name| widget.attr(name)))
    };
    let after = || text_beside(anchor, Side::After).chars().take(MAX_CAPTION_CHARS).collect();

    let is_check =
        anchor.is("[type=radio],[type=checkbox],[aria-checked]") || (!anchor.is("input") && anchor.has("checked"));
    // A first part's own label, such as "Day", does not name the whole.
    let of_first_part = || {
        let is_only_one = || parts.iter().skip(1).all(|part| part.labels().is_empty());
        first_worded(anchor.labels().iter().filter(|_| is_only_one()).map(|label| label_text(label, anchor)))
    };
    let cell = Cell::around(anchor).filter(|cell| {
        cell.is_row_of(parts)
            || parts.iter().all(|part| !part.labels().iter().any(|label| is_visible(label) && has_words(&text(label))))
    });
    let label = match (widget.group.is_some(), is_check) {
        _ if cell.is_some() => cell.map(|cell| cell.label(cell.is_row_of(parts))).unwrap_or_default(),
        _ if anchor.is("[type=file]") => {
            let sources: [Source; 6] = [&direct, &on_wrapper, &loose, &own_group, &near, &far];
            let captions = wrappers.iter().chain([widget.outermost()]).map(caption_before);
            (sources.iter().map(|source| source()).chain(captions))
                .find(|label| has_words(label) && !is_instruction(label))
                .unwrap_or_else(|| first_of(&[&direct, &loose, &after]))
        }
        (true, true) => first_of(&[&own_group, &on_wrapper, &loose, &far, &outer_group]),
        (true, false) => first_of(&[
            &own_group,
            &of_first_part,
            &|| caption_over_made_up_name(widget),
            &on_wrapper,
            &loose,
            &far,
            &outer_group,
            &direct,
            &placeholders,
        ]),
        (false, true) => first_of(&[&direct, &|| option_label(anchor), &on_wrapper, &loose, &own_group, &far]),
        (false, false) => first_of(&[
            &|| caption_over_made_up_name(widget),
            &direct,
            &on_wrapper,
            &loose,
            &own_group,
            &near,
            &prompt,
            &far,
            &after,
            &|| floating_label(widget),
        ]),
    };
    let section = groups.iter().map(group_name).find(|name| !name.is_empty() && *name != label).unwrap_or_default();
    match Some(&label).filter(|label| label.is_empty()).map(|_| row_caption(widget)).filter(|row| !row.is_empty()) {
        // A list's prompt, such as "Month", says more than the caption of its row.
        Some(row) if anchor.is("select") => (label, row),
        Some(row) => (row, section),
        None => (label, section),
    }
}

/// A group's own id, not its first option's.
pub fn id_of(widget: &Widget) -> String {
    let owners: Vec<Element> = match widget.group {
        Some(_) => widget.wrappers.iter().filter(|wrapper| wrapper.is(GROUPS)).cloned().collect(),
        None => widget.sources().into_iter().rev().collect(),
    };
    owners.iter().map(|owner| owner.attr("id")).find(|id| !id.is_empty()).unwrap_or_default()
}
