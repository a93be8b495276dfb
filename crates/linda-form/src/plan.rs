//! From the value that was asked for to the operations that can put it in the page.

use serde_json::Value;

use crate::date::{self, Date, Format};
use crate::judge::Meaning;
use crate::text::{digits, quote};
use crate::{Control, FieldValue, Kind, choice, number};

/// One request to write a field: a bare value, or `{value, confidence, evidence, overwrite}`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Write {
    pub value: Value,
    pub confidence: Option<f64>,
    pub evidence: Option<String>,
    pub overwrite: bool,
}

impl Write {
    pub fn from_json(body: &Value) -> Result<Self, String> {
        let Value::Object(keys) = body else { return Ok(Self { value: body.clone(), ..Self::default() }) };
        let value = keys.get("value").ok_or(r#"Give the value itself, or {"value": …}."#)?;
        Ok(Self {
            value: value.get("value").unwrap_or(value).clone(),
            confidence: keys.get("confidence").and_then(Value::as_f64).map(|confidence| confidence.clamp(0.0, 1.0)),
            evidence: keys.get("evidence").and_then(Value::as_str).map(str::to_owned),
            overwrite: keys.get("overwrite").is_some_and(|flag| flag == true || flag == "true"),
        })
    }
}

/// One thing for the page to do to a control.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Put the whole text in at once.
    Set(String),
    /// Type the text key by key, for a mask that keeps its own buffer.
    Type(String),
    Check(bool),
    /// Select exactly the options with these values.
    Choose(Vec<String>),
    /// Look for these in a list that shows its options only when it is opened or searched, and select exactly them.
    Find(Vec<String>),
    /// Attach the visitor's files at these workspace paths.
    Attach(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// What the field should then hold.
    pub value: FieldValue,
    /// The first is tried first; each next one only if the page did not keep the one before.
    pub attempts: Vec<Operation>,
    pub(crate) meaning: Meaning,
}

impl Plan {
    /// The plan, or a message that says what would work. `null` and `""` clear the field.
    pub fn new(control: &Control, wanted: &Value) -> Result<Self, String> {
        if control.disabled || control.read_only {
            let state = if control.disabled { "disabled" } else { "read-only" };
            return Err(format!("The field is {state}. Another field or step may unlock it."));
        }
        let items = items(wanted)?;
        if control.kind.has_options() {
            return Self::choose(control, items);
        }
        if control.kind == Kind::File {
            if items.len() > 1 && !control.multiple {
                return Err("The field takes one file.".into());
            }
            return Ok(Self::exact(FieldValue::List(items.clone()), Operation::Attach(items)));
        }
        if items.len() > 1 {
            return Err("The field takes one value, not a list.".into());
        }
        let text = items.concat();
        match control.kind {
            Kind::Checkbox => {
                let on = match text.as_str() {
                    "" | "0" => false,
                    "1" => true,
                    text => choice::yes_or_no(text).ok_or("A checkbox takes true or false.")?,
                };
                Ok(Self::exact(FieldValue::Flag(on), Operation::Check(on)))
            }
            kind if kind.is_free_text() || text.is_empty() => Self::free_text(control, text, wanted.is_number()),
            kind => {
                let text = wire_format(control, text.trim())?;
                let meaning = if matches!(kind, Kind::Number | Kind::Range) { Meaning::Amount } else { Meaning::Exact };
                let mut plan = Self::typed(vec![text], meaning);
                // Half of a date or a colour is no value of these controls, so they cannot be typed key by key.
                plan.attempts.truncate(if kind == Kind::Number { 2 } else { 1 });
                Ok(plan)
            }
        }
    }

    /// Puts back a value that the control once held.
    pub fn restore(control: &Control, value: FieldValue) -> Self {
        let items: Vec<String> = value.items().into_iter().filter(|item| !item.is_empty()).collect();
        match value {
            FieldValue::Flag(on) => Self::exact(value, Operation::Check(on)),
            _ if control.kind == Kind::File => Self::exact(value, Operation::Attach(Vec::new())),
            _ if control.options_partial => Self::exact(value, Operation::Find(items)),
            _ if control.kind.has_options() => Self::exact(value, Operation::Choose(items)),
            _ => Self::typed(vec![value.to_text()], Meaning::Text),
        }
    }

    /// Sets what the field should hold, once the page has found the options or named the files.
    pub fn resolve(&mut self, kind: Kind, items: Vec<String>) {
        self.value = selection(kind, items);
    }

    fn exact(value: FieldValue, operation: Operation) -> Self {
        // A page that hydrates late wipes the first write.
        Self { value, attempts: vec![operation.clone(), operation], meaning: Meaning::Exact }
    }

    fn typed(spellings: Vec<String>, meaning: Meaning) -> Self {
        let value = FieldValue::Text(spellings.first().cloned().unwrap_or_default());
        let attempts =
            spellings.into_iter().flat_map(|text| [Operation::Set(text.clone()), Operation::Type(text)]).collect();
        Self { value, attempts, meaning }
    }

    fn choose(control: &Control, mut items: Vec<String>) -> Result<Self, String> {
        if let ([only], true) = (items.as_slice(), control.kind.is_multiple() && !control.options_partial)
            && only.contains([',', ';'])
            && choice::pick(&control.options, only).is_err()
        {
            items = only.split([',', ';']).map(|item| item.trim().to_owned()).collect();
        }
        if items.len() > 1 && !control.kind.is_multiple() {
            return Err("The field takes one option, not a list.".into());
        }
        if control.options_partial {
            return Ok(Self::exact(selection(control.kind, items.clone()), Operation::Find(items)));
        }
        let mut values = Vec::new();
        for item in &items {
            let value = &choice::pick(&control.options, item)?.value;
            if !values.contains(value) {
                values.push(value.clone());
            }
        }
        Ok(Self::exact(selection(control.kind, values.clone()), Operation::Choose(values)))
    }

    fn free_text(control: &Control, text: String, is_number: bool) -> Result<Self, String> {
        let text = match control.kind {
            Kind::Textarea | Kind::Richtext => text.replace("\r\n", "\n"),
            // An input would drop the line breaks and join the words around them.
            _ => text.trim().lines().map(str::trim).collect::<Vec<_>>().join(" "),
        };
        let (mut spellings, meaning) = spellings(control, text, is_number);
        let length = |text: &str| text.encode_utf16().count();
        let shortest = spellings.iter().map(|text| length(text)).min().unwrap_or(0);
        if let Some(limit) = control.max_length {
            spellings.retain(|text| length(text) <= limit as usize);
            if spellings.is_empty() {
                return Err(format!("Too long: {shortest} characters, and the field takes at most {limit}."));
            }
        }
        Ok(Self::typed(spellings, meaning))
    }
}

fn selection(kind: Kind, items: Vec<String>) -> FieldValue {
    if kind.is_multiple() || kind == Kind::File { FieldValue::List(items) } else { FieldValue::Text(items.concat()) }
}

fn items(wanted: &Value) -> Result<Vec<String>, String> {
    let scalar = |value: &Value| match value {
        Value::String(text) => Ok(text.clone()),
        Value::Null => Ok(String::new()),
        // JavaScript has one kind of number: its 25 may arrive as 25.0.
        Value::Bool(_) | Value::Number(_) => Ok(value.to_string().trim_end_matches(".0").to_owned()),
        _ => Err("A value is a string, a number, true or false, or a list of options.".to_owned()),
    };
    let mut items = match wanted {
        Value::Array(values) => values.iter().map(scalar).collect::<Result<_, _>>()?,
        value => vec![scalar(value)?],
    };
    items.retain(|item| !item.is_empty());
    Ok(items)
}

/// The ways to write `text` in a text field, best first, and what they all mean.
fn spellings(control: &Control, text: String, is_number: bool) -> (Vec<String>, Meaning) {
    if matches!(control.kind, Kind::Textarea | Kind::Richtext | Kind::Email | Kind::Url) || text.is_empty() {
        return (vec![text], Meaning::Text);
    }
    let stated = Format::stated(control);
    let month = Date::from_iso(&format!("{text}-01"))
        .filter(|_| stated.as_ref().is_some_and(|format| format.order().is_none()));
    let in_words = || Date::read_unambiguous(&text).filter(|_| stated.is_some());
    if let Some(date) = Date::from_iso(&text).filter(|_| text.len() == 10).or(month).or_else(in_words) {
        let local = Format::of_language(&control.lang);
        let order = stated.as_ref().and_then(Format::order);
        let spellings = match (stated, local) {
            (Some(format), _) => vec![format.write(date)],
            // A picker with no stated format could read 03/01 either way, so it gets only what has one reading.
            _ if control.has_picker => vec![text, date.to_words()],
            (None, Some(local)) if date::is_asked_for(control) => vec![local.write(date), text],
            _ => vec![text],
        };
        return (spellings, Meaning::Day(date, order));
    }
    if crate::judge::is_phone(control, &text) {
        return (phone_spellings(control, text), Meaning::Phone);
    }
    let shows_amount = number::amount(&control.placeholder, '.').is_some() || control.input_mode == "decimal";
    if number::is_plain(&text) && text.contains('.') && (is_number || shows_amount) {
        let local = text.replace('.', number::decimal_mark(control).encode_utf8(&mut [0; 4]));
        let other = if local == text { text.replace('.', ",") } else { text.clone() };
        return (vec![local, other], Meaning::Decimal(text));
    }
    // Boxes, and a limit that counts only digits, leave no room for the separators.
    let bare = text.replace([' ', '-', '/'], "");
    let is_code = bare != text && (control.boxes > 1 || (control.max_length.is_some() && digits(&bare) == bare));
    (if is_code { vec![text, bare] } else { vec![text] }, Meaning::Text)
}

fn phone_spellings(control: &Control, text: String) -> Vec<String> {
    let digits = digits(&text);
    let compact = if text.starts_with('+') { format!("+{digits}") } else { digits.clone() };
    // A mask or boxes for ten digits are North American, and have no place for that region's dial code.
    let national = compact.strip_prefix("+1").filter(|rest| rest.len() == 10).map(str::to_owned);
    let mut spellings: Vec<String> = [Some(text), Some(compact), national].into_iter().flatten().collect();
    if control.boxes > 1 {
        spellings.retain(|spelling| spelling.bytes().all(|byte| byte.is_ascii_digit()));
        spellings.push(digits);
    }
    spellings.dedup();
    spellings
}

/// The one spelling that a number, date, time or colour control accepts. It turns any other into nothing.
fn wire_format(control: &Control, text: &str) -> Result<String, String> {
    let date = |text: &str| Date::from_iso(text).or_else(|| Date::read_unambiguous(text)).map(Date::to_iso);
    let (wire, example) = match control.kind {
        Kind::Date => (date(text), "a date such as 2027-03-01"),
        Kind::Time => (time(text), "a time such as 14:30"),
        Kind::DatetimeLocal => {
            let both =
                text.split_once(['T', ' ']).and_then(|(day, clock)| Some(format!("{}T{}", date(day)?, time(clock)?)));
            (both, "a local date and time such as 2027-03-01T14:30")
        }
        Kind::Month => {
            let day = date(text).or_else(|| date(&format!("{text}-01")));
            (day.and_then(|day| day.get(..7).map(str::to_owned)), "a month such as 2027-03")
        }
        Kind::Week => {
            let text = text.to_ascii_uppercase();
            let is_week = |(year, week): (&str, &str)| {
                digits(year).len() == 4 && week.len() == 2 && matches!(week.parse(), Ok(1..=53_u32))
            };
            (text.split_once("-W").is_some_and(is_week).then_some(text), "a week such as 2027-W09")
        }
        Kind::Color => (colour(text), "a colour such as #1a2b3c"),
        _ => (number::plain(text, '.'), "a number such as 12 or 12.5"),
    };
    let wire = wire.ok_or_else(|| format!("{} is not {example}.", quote(text)))?;
    // A slider would move to its nearest end and look as if it had taken the value.
    let limit = |text: &str| number::amount(text, '.');
    if let (Kind::Range, Some(amount), Some(min), Some(max)) =
        (control.kind, limit(&wire), limit(&control.min), limit(&control.max))
        && !(min..=max).contains(&amount)
    {
        return Err(format!("The field takes a number from {} to {}.", control.min, control.max));
    }
    Ok(wire)
}

/// `14:30`, `2:30 pm` or `9am` as `HH:MM`, with seconds if there are any.
fn time(text: &str) -> Option<String> {
    let text = text.to_ascii_lowercase().replace([' ', '.'], "");
    let clock = text.trim_end_matches(['a', 'p', 'm']);
    let numbers: Vec<u32> = clock.split(':').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let (&hour, rest) = numbers.split_first()?;
    let hour = match (text.get(clock.len()..)?, hour) {
        ("am", 1..=12) => hour % 12,
        ("pm", 1..=12) => hour % 12 + 12,
        ("", 0..=23) if !rest.is_empty() => hour,
        _ => return None,
    };
    match *rest {
        [] => Some(format!("{hour:02}:00")),
        [minute @ 0..60] | [minute @ 0..60, 0] => Some(format!("{hour:02}:{minute:02}")),
        [minute @ 0..60, second @ 0..60] => Some(format!("{hour:02}:{minute:02}:{second:02}")),
        _ => None,
    }
}

fn colour(text: &str) -> Option<String> {
    let hex = text.trim_start_matches('#').to_ascii_lowercase();
    let hex = if hex.len() == 3 { hex.chars().flat_map(|digit| [digit, digit]).collect() } else { hex };
    (hex.len() == 6 && hex.bytes().all(|byte| byte.is_ascii_hexdigit())).then(|| format!("#{hex}"))
}
