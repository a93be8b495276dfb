//! A box for the time, with a list beside it for AM or PM.

use linda_core::Task;
use linda_form::{Control, FieldValue, Kind};
use linda_text::time;

use super::select::{choose, labels_of, options_of, shown_label};
use super::units::meridiem_in;
use super::{Driver, Recognise, Recognised, Write, Written};
use crate::dom::{Dynamic, Element};
use crate::input::{commit, set_text};
use crate::pool::Pool;
use crate::text::numbers;
use crate::visibility::is_visible;
use crate::widget::Widget;

pub struct TimeWithHalfDay(Element);

pub fn lists_half_days(select: &Element) -> bool {
    let labels = || labels_of(select).map(|label| label.to_lowercase().replace('.', ""));
    select.is("select") && select.get_number("length") <= 3.0 && labels().eq(["am", "pm"])
}

impl Recognise for TimeWithHalfDay {
    const CANDIDATES: &str = "input:is([type=text],:not([type]))";

    fn recognise(input: &Element, pool: &mut Pool) -> Recognised {
        let is_beside =
            |select: &&Element| lists_half_days(select) && (select.rect().top - input.rect().top).abs() < 20.0;
        let Some(select) = pool.upcoming().next().filter(is_beside).filter(|_| is_visible(input)).cloned() else {
            return Recognised::Other;
        };
        pool.skip(1);
        Recognised::Field(Widget::group(Self(select.clone()), input, vec![input.clone(), select]))
    }
}

impl Driver for TimeWithHalfDay {
    fn read(&self, widget: &Widget, control: &mut Control) {
        let shown = widget.anchor.value();
        control.value = FieldValue::Text(time::read(&format!("{shown} {}", shown_label(&self.0))).unwrap_or(shown));
        (control.kind, control.pattern, control.placeholder) = (Kind::Time, String::new(), String::new());
    }

    fn is_instant(&self, _: &Write) -> bool {
        true
    }

    fn write<'a>(&'a self, write: &'a Write) -> Task<'a, Written> {
        Box::pin(async move {
            let time = numbers(write.text()).next().zip(numbers(write.text()).nth(1));
            write.enter(write.anchor());
            set_text(
                write.anchor(),
                &time.map(|(hour, minute)| format!("{}:{minute:02}", (hour + 11) % 12 + 1)).unwrap_or_default(),
            );
            commit(write.anchor()).await;
            let half = options_of(&self.0)
                .into_iter()
                .find(|half| meridiem_in(&half.label) == time.map(|(hour, _)| hour / 12));
            if let Some(half) = half {
                choose(&self.0, &[half.value]).await;
            }
            Ok(None)
        })
    }
}
