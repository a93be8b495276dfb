//! A date or time in native boxes or selects, one for each of its parts.

use linda_core::Task;
use linda_form::{Control, FieldValue, Refusal};
use linda_text::date::month_named;

use super::half_day::lists_half_days;
use super::select::{choose, labels_of, options_of, shown_label};
use super::units::{Unit, Units, meridiem_in};
use super::{Driver, Recognise, Recognised, Write, Written};
use crate::dom::{CONTROLS, Dynamic, Element};
use crate::field::stated_name;
use crate::input::{blur, commit, set_text};
use crate::pool::Pool;
use crate::text::{numbers, text};
use crate::visibility::is_visible;
use crate::wait::microtasks;
use crate::widget::Widget;

const PARTS: &str =
    "select:not([multiple]),input:is([type=text],[type=number],[type=tel],:not([type])):not([role=combobox])";
const MAX_LEVELS: usize = 5;

/// What a label means, which is what a person sees: the value behind "04" may be 3.
fn number_of(unit: Unit, label: &str) -> Option<u32> {
    match unit {
        Unit::Meridiem => meridiem_in(label),
        _ => numbers(label).next().or_else(|| month_named(label.trim())),
    }
}

fn number_in(unit: Unit, control: &Element) -> Option<u32> {
    number_of(unit, &if control.is("select") { shown_label(control) } else { control.value() })
}

/// What a list is for, by the options that it has.
fn unit_of_options(select: &Element) -> Option<Unit> {
    let may_be_part = |label: &String| label.parse::<u32>().is_ok() || month_named(label).is_some();
    let labels: Vec<String> = labels_of(select).map(|label| Some(label).filter(may_be_part)).collect::<Option<_>>()?;
    let are_all = |test: &dyn Fn(&str) -> bool| !labels.is_empty() && labels.iter().all(|label| test(label));
    match labels.len() {
        12 if are_all(&|label| month_named(label).is_some()) => Some(Unit::Month),
        28..=31 if are_all(&|label| matches!(label.parse(), Ok(1..=31))) => Some(Unit::Day),
        _ => are_all(&|label| matches!(label.parse(), Ok(1_800..=2_200))).then_some(Unit::Year),
    }
}

fn unit_of(control: &Element) -> Option<Unit> {
    // A name such as `birthday[year]` or `start_day_month` is about its last word.
    let last_word =
        |name| linda_text::fold::words(&control.attr(name)).rsplit(' ').next().unwrap_or_default().to_owned();
    // A long label is a question of its own, such as "In which year did you move?".
    let label = || Some(stated_name(control)).filter(|label| label.split(' ').count() <= 3).unwrap_or_default();
    let prompt = || {
        control
            .first("option")
            .filter(|first| first.value().is_empty())
            .map(|first| first.get_text("label"))
            .unwrap_or_default()
    };
    let wordings: [&dyn Fn() -> String; 6] = [
        &|| last_word("autocomplete"),
        &|| last_word("name"),
        &|| last_word("id"),
        &|| control.first_attr(&["placeholder", "title"]),
        &label,
        &prompt,
    ];
    let by_options = || control.is("select").then(|| unit_of_options(control))?;
    let half_day = || lists_half_days(control).then_some(Unit::Meridiem);
    wordings.iter().find_map(|wording| Unit::named(&wording())).or_else(half_day).or_else(by_options)
}

/// What the parts' names or ids start with, such as `born` for `born_month` and `born_day`.
fn stem(parts: &[Element], attribute: &'static str) -> Option<String> {
    let names: Vec<String> = parts.iter().map(|part| part.attr(attribute)).collect();
    let first = names.first()?;
    let is_shared = |start: &&str| names.iter().all(|name| name.starts_with(start));
    let mut cuts = first.match_indices(['_', '-', '[', '.', '(', '$']).filter_map(|(at, _)| first.get(..=at));
    let stem = cuts.rfind(is_shared)?;
    Some(stem.trim_end_matches(['_', '-', '[', '.', '(', '$']).to_owned()).filter(|stem| !stem.is_empty())
}

pub struct DateParts(Units);

impl Recognise for DateParts {
    const CANDIDATES: &str = PARTS;

    fn recognise(first: &Element, pool: &mut Pool) -> Recognised {
        let is_part = |control: &&Element| control.is(PARTS);
        // Most controls have no neighbour at all that is near enough.
        let row = pool
            .upcoming()
            .next()
            .filter(is_part)
            .and_then(|next| first.ancestors().take(MAX_LEVELS).find(|layer| layer.holds(next)));
        let Some(row) = row.filter(|_| unit_of(first).is_some()) else { return Recognised::Other };
        let row = row.layers().take(2).last().unwrap_or(row);
        let controls = std::iter::once(first)
            .chain(pool.upcoming())
            .take_while(|next| is_part(next) && row.holds(next) && is_visible(next));
        let units = Units::collect(&mut { controls }, unit_of);
        let (parts, has) = (units.controls(), |wanted: &[Unit]| wanted.iter().all(|unit| units.has(*unit)));
        let (is_date, is_time) = (has(&[Unit::Year, Unit::Month, Unit::Day]), has(&[Unit::Hour, Unit::Minute]));
        let has_date_part = [Unit::Year, Unit::Month, Unit::Day].iter().any(|unit| units.has(*unit));
        // Hours and minutes alone may be a length of time, unless they are written as a clock.
        let is_clock = || {
            units.has(Unit::Meridiem)
                || first.ancestors().take(MAX_LEVELS).find(|l| l.all(CONTROLS).len() > 1).is_some_and(|l| has_colon(&l))
        };
        if !((is_date && (is_time || parts.len() == 3)) || (is_time && !has_date_part && is_clock())) {
            return Recognised::Other;
        }
        pool.skip(parts.len() - 1);
        Recognised::Field(Widget::group(Self(units), first, parts))
    }
}

impl Driver for DateParts {
    fn read(&self, Widget { anchor, parts, .. }: &Widget, control: &mut Control) {
        self.0.read(number_in, control);
        (control.pattern, control.placeholder, control.autocomplete) = Default::default();
        (control.boxes, control.read_only) = (parts.len() as u32, anchor.get_flag("readOnly"));
        // Lists that have no prompt start on a day that nobody chose.
        let starts_chosen = parts.iter().all(|part| part.is("select:not(:user-valid,:user-invalid)"));
        control.default =
            if starts_chosen { crate::widget::first_seen(anchor, &control.value) } else { FieldValue::default() };
        if !parts
            .iter()
            .all(|part| part.is("input[maxlength]") && (part == anchor || !part.labels().iter().any(is_visible)))
        {
            control.name = stem(parts, "name").or_else(|| stem(parts, "id")).unwrap_or_default();
        }
        let years = self
            .0
            .control(Unit::Year)
            .filter(|years| years.is("select") && !self.0.has(Unit::Hour))
            .map(options_of)
            .unwrap_or_default();
        let years = || years.iter().filter_map(|year| number_of(Unit::Year, &year.label));
        control.min = years().min().map(|year| format!("{year}-01-01")).unwrap_or_default();
        control.max = years().max().map(|year| format!("{year}-12-31")).unwrap_or_default();
    }

    fn is_instant(&self, _: &Write) -> bool {
        true
    }

    fn write<'a>(&'a self, write: &'a Write) -> Task<'a, Written> {
        Box::pin(async move {
            let parts = self.0.split(write.text());
            // The days on offer may follow the month, so only the others can be checked before anything is changed.
            for (unit, control, number) in parts.iter().filter(|(unit, ..)| *unit != Unit::Day) {
                text_for(*unit, control, *number)?;
            }
            for (unit, control, number) in parts {
                write.enter(control);
                set_part(unit, control, number).await?;
            }
            Ok(None)
        })
    }
}

/// Writes one part, in a box or a list.
pub async fn set_part(unit: Unit, control: &Element, number: Option<u32>) -> Result<(), Refusal> {
    let text = text_for(unit, control, number)?;
    if control.is("select") {
        choose(control, &Vec::from_iter(text)).await;
        blur(control);
        microtasks().await;
    } else {
        set_text(control, &text.unwrap_or_default());
        commit(control).await;
    }
    Ok(())
}

fn has_colon(row: &Element) -> bool {
    text(row).split(' ').any(|word| word == ":")
}

/// The text for a box, or the value of a list's option. `None` empties it.
fn text_for(unit: Unit, control: &Element, number: Option<u32>) -> Result<Option<String>, Refusal> {
    let Some(number) = number else { return Ok(None) };
    if control.is("select") {
        let options = options_of(control);
        let option = options.iter().find(|option| !option.disabled && number_of(unit, &option.label) == Some(number));
        let refusal = || Refusal::NoOption {
            wanted: number.to_string(),
            offered: options.iter().map(|o| o.label.clone()).collect(),
        };
        return option.map(|option| Some(option.value.clone())).ok_or_else(refusal);
    }
    let text = match unit {
        Unit::Meridiem => if number == 0 { "AM" } else { "PM" }.to_owned(),
        _ => format!("{number:02}"),
    };
    let limit = control.get_number("maxLength");
    if limit > 0.0 && text.len() as f64 > limit { Err(Refusal::DoesNotFitBoxes) } else { Ok(Some(text)) }
}
