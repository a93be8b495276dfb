//! The native `<select>`.

use std::iter::Peekable;
use std::vec::IntoIter;

use linda_core::Task;
use linda_form::{Choice, Control, Edited, FieldValue, Kind};
use linda_text::date::Part;
use linda_text::fold::collapse;

use super::backing::is_twin;
use super::{Driver, Recognise, Recognised, Write, Written};
use crate::dom::{Dynamic, Element, TOUCHED, window};
use crate::input::{blur, dispatch_change};
use crate::pool::Pool;
use crate::text::{has_words, text};
use crate::visibility::is_visible;
use crate::wait::microtasks;
use crate::widget::{Widget, first_seen};

const MONTHS: usize = 12;

pub fn is_prompt(label: &str) -> bool {
    Choice::new("", label).is_prompt()
}

fn label_of(option: &Element) -> String {
    let label = option.get_text("label");
    collapse(&if label.is_empty() { option.get_text("text") } else { label })
}

/// Whether the first of `count` options only asks for a choice.
fn asks(option: &Element, choice: &Choice, count: usize) -> bool {
    let (label, value) = (&choice.label, choice.value.to_lowercase());
    // Such as "State:" or "mm". In a short list, "Day" is an option like "Week".
    let is_caption = label.ends_with(':')
        || (count > MONTHS && label.chars().all(char::is_alphabetic) && Part::named(label).is_some());
    let is_no_value = !has_words(&value)
        || ["0", "1", "-1", "none", "default"].contains(&value.as_str())
        || ["null", "undefined"].iter().any(|ending| value.ends_with(ending))
        || ["select", "choose"].iter().any(|word| value.contains(word));
    option.get_flag("disabled")
        || ((is_prompt(label) || is_caption) && is_no_value)
        || (choice.value == option.get_text("text") && is_prompt(&choice.value))
}

/// The options that can be an answer, with their elements. The prompt at the top is none.
fn real_options(select: &Element) -> impl Iterator<Item = (Choice, Element)> + use<> {
    let all = select.all("option");
    let count = all.len();
    let (mut disabled, mut hidden) = (in_order(select, "option:disabled"), in_order(select, "option[hidden]"));
    all.into_iter().enumerate().filter_map(move |(index, option)| {
        let (disabled, is_hidden) = (disabled.next_if_eq(&option).is_some(), hidden.next_if_eq(&option).is_some());
        let choice = Choice { value: option.value(), label: label_of(&option), disabled };
        let is_real = !choice.value.is_empty() && !choice.label.is_empty() && !is_hidden;
        (is_real && !(index == 0 && asks(&option, &choice, count))).then_some((choice, option))
    })
}

/// One query is far cheaper than asking each of a few hundred options.
fn in_order(select: &Element, selector: &'static str) -> Peekable<IntoIter<Element>> {
    select.all(selector).into_iter().peekable()
}

pub fn options_of(select: &Element) -> Vec<Choice> {
    real_options(select).map(|(choice, _)| choice).collect()
}

/// The labels of the options that can be an answer. Each is read only when it is asked for.
pub fn labels_of(select: &Element) -> impl Iterator<Item = String> + use<> {
    real_options(select).map(|(choice, _)| choice.label)
}

/// The label of the option that it shows.
pub fn shown_label(select: &Element) -> String {
    select.get_elements("selectedOptions").first().map(label_of).unwrap_or_default()
}

/// Selects exactly the options with these values.
pub async fn choose(select: &Element, values: &[String]) {
    let options = select.all("option");
    if select.get_flag("multiple") {
        options.iter().for_each(|option| option.set("selected", &values.contains(&option.value()).into()));
    } else {
        let real = if values.is_empty() { real_options(select).collect() } else { Vec::new() };
        let is_wanted = |option: &Element| {
            if values.is_empty() {
                !real.iter().any(|(_, real)| real == option)
            } else {
                values.contains(&option.value())
            }
        };
        select.set_native("selectedIndex", &options.iter().position(is_wanted).map_or(-1, |at| at as i32).into());
    }
    dispatch_change(select);
    microtasks().await;
}

/// After a reload or a step back, the browser puts back what the visitor had chosen.
fn is_first_visit() -> bool {
    window().prop("performance").call("getEntriesByType", &["navigation".into()]).prop("0").get_text("type")
        == "navigate"
}

pub struct NativeSelect;

impl Recognise for NativeSelect {
    const CANDIDATES: &str = "select";

    fn recognise(select: &Element, _: &mut Pool) -> Recognised {
        // A styled stand-in with no role shows the chosen option right beside the hidden control.
        let has_stand_in = || {
            let chosen = shown_label(select);
            let shows_it =
                |sibling: &Element| !sibling.is("label") && is_visible(sibling) && text(sibling).starts_with(&chosen);
            !chosen.is_empty() && [select.next_sibling(), select.previous_sibling()].iter().flatten().any(shows_it)
        };
        Recognised::field_if((is_visible(select) && !is_twin(select)) || has_stand_in(), Self, select)
    }
}

impl Driver for NativeSelect {
    fn read(&self, Widget { anchor: select, .. }: &Widget, control: &mut Control) {
        let (options, first) = (Vec::from_iter(real_options(select)), select.first("option"));
        let kind = if select.get_flag("multiple") { Kind::Multiselect } else { Kind::Select };
        let selection = |chosen: Vec<Element>| {
            let real = chosen.iter().filter_map(|chosen| options.iter().find(|(_, option)| option == chosen));
            FieldValue::of_selection(kind, real.map(|(choice, _)| choice.value.clone()).collect())
        };
        let mut at_start = select.all("option[selected]");
        at_start.extend(first.clone().filter(|_| at_start.is_empty() && kind == Kind::Select));
        (control.value, control.default) = (selection(select.get_elements("selectedOptions")), selection(at_start));
        // A framework selects its default by script. The browser knows whether a person has chosen since.
        // In a form that they have begun, a list that could be empty may also have been set for them, as autofill does.
        let may_be_theirs = || {
            let is_begun = || select.closest("form").is_some_and(|form| form.contains_any(TOUCHED));
            select.is(TOUCHED) || (control.default.is_empty() && is_begun())
        };
        if control.edited == Edited::Unknown && is_first_visit() && !may_be_theirs() {
            control.default = first_seen(select, &control.value);
        }
        if control.label.is_empty() {
            let prompt = first.filter(|first| options.first().is_none_or(|(_, real)| real != first));
            control.label = prompt.map_or_else(|| control.section.clone(), |prompt| label_of(&prompt));
        }
        (control.kind, control.options) = (kind, options.into_iter().map(|(choice, _)| choice).collect());
    }

    fn is_instant(&self, _: &Write) -> bool {
        true
    }

    fn write<'a>(&'a self, write: &'a Write) -> Task<'a, Written> {
        Box::pin(async move {
            write.enter(write.anchor());
            choose(write.anchor(), write.items()).await;
            blur(write.anchor());
            microtasks().await;
            Ok(None)
        })
    }
}
