//! Short ways to make controls and forms.

use linda_form::{Choice, Control, Entry, FieldValue, Form, Kind, Ledger};

pub fn text(value: &str) -> FieldValue {
    FieldValue::Text(value.into())
}

pub fn control(kind: Kind, name: &str, label: &str) -> Control {
    let value = if kind == Kind::Checkbox { FieldValue::Flag(false) } else { FieldValue::default() };
    Control { kind, name: name.into(), label: label.into(), default: value.clone(), value, ..Control::default() }
}

pub fn input(label: &str) -> Control {
    control(Kind::Text, "f", label)
}

/// `value=Label|value=Label`. With no value, an option gets an id that says nothing.
pub fn options(list: &str) -> Vec<Choice> {
    let option = |(index, item): (usize, &str)| match item.split_once('=') {
        Some((value, label)) => Choice::new(value, label),
        None => Choice::new(format!("id{index}"), item),
    };
    list.split('|').enumerate().map(option).collect()
}

pub fn list(kind: Kind, label: &str, choices: &str) -> Control {
    Control { options: options(choices), ..control(kind, "f", label) }
}

/// Controls with no handle get one from their position.
pub fn scan(ledger: &mut Ledger, controls: &[Control]) -> Form {
    let handled = |(handle, control): (u32, &Control)| Control {
        handle: if control.handle == 0 { handle } else { control.handle },
        ..control.clone()
    };
    ledger.form((1000..).zip(controls).map(handled).collect())
}

pub fn form(controls: &[Control]) -> Form {
    scan(&mut Ledger::default(), controls)
}

pub fn entry(control: Control) -> Entry {
    form(&[control]).entries()[0].clone()
}

/// Fails with every case that went wrong, not only the first.
#[track_caller]
pub fn table<T: std::fmt::Debug, U: PartialEq + std::fmt::Debug>(cases: &[(T, U)], run: impl Fn(&T) -> U) {
    let wrong = cases.iter().map(|(case, wanted)| (case, wanted, run(case))).filter(|(_, wanted, got)| *wanted != got);
    let wrong: Vec<String> =
        wrong.map(|(case, wanted, got)| format!("{case:?}: wanted {wanted:?}, got {got:?}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// [`table`] for a `|`-separated list of cases that all have one answer.
#[track_caller]
pub fn each(cases: &str, wanted: bool, run: impl Fn(&str) -> bool) {
    table(&cases.split('|').map(|case| (case, wanted)).collect::<Vec<_>>(), |case| run(case));
}
