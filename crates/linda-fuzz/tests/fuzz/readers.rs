//! The readers of what a visitor gives, with the settings that a seed picks.

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use fastrand::Rng;
use linda_documents::page::{Field as PdfField, FieldKind, Page, Run};
use linda_form::evidence::{Passage, Query};
use linda_form::{CardVault, Choice, Control, Field, FieldValue, Kind, Ledger, Phrases, Plan, hide_stated_passwords};
use linda_guided::{Cue, Guide, Scene};
use linda_text::name::{self, Name};
use linda_text::{Context, Date, Expected, Languages, Time, address, spans, spelled};
use serde_json::{Value, json};

pub const TODAY: Date = Date { year: 2027, month: 1, day: 15 };

static LANGUAGES: LazyLock<Languages> = LazyLock::new(Languages::all);

pub fn text(seed: u64, source: &str) {
    let expected = Rng::with_seed(seed)
        .choice([None, Some(Expected::Date), Some(Expected::PastDate), Some(Expected::Time)])
        .unwrap();
    let text = LANGUAGES.read(source);
    let found = spans(&text, &Context { expected, now: Some(Time::from_minutes(0)), ..Context::on(TODAY) });
    assert!(found.iter().all(|span| !span.tokens.is_empty() && span.tokens.end <= text.len()));
    assert!(found.windows(2).all(|pair| pair[0].tokens.end <= pair[1].tokens.start));
    assert!(name::end(&text, 0, text.len(), true) <= text.len());
    spelled(&text, 0..text.len());
    Name::split(&name::given_first(&name::capitalize(source)), "");
    address::find(&address::pieces(source, 0), true, &|_| true);
    address::parse(source);
}

const FORM: &str = "text First name,text Last name,email Email,tel Phone,text Company,text Job title,text Address,text City,\
    text Postcode,text From,text To,text Hotel,date Check-in,date Check-out,date Date of birth,time Time,number Adults,number Children,\
    number Budget,select Plan,checkbox-group Extras,checkbox Gift wrap,password Password,text Reference,textarea Notes";

pub fn message(seed: u64, text: &str) {
    let field = |line: &str| {
        let (kind, label) = line.split_once(' ').unwrap();
        let kind = Kind::from_name(kind).unwrap();
        let options =
            kind.has_options().then(|| ["Pro", "Yearly", "Breakfast"].map(|label| Choice::new(label, label)).into());
        let (value, private) = (Some(FieldValue::default()), kind == Kind::Password);
        Field { name: label.into(), label: label.into(), kind, options, value, private, ..Field::default() }
    };
    let fields: Vec<Field> = FORM.split(',').map(field).collect();
    let scene = Scene {
        fields: &fields,
        earlier: &[],
        errors: &[],
        actions: &[],
        data_points: &[],
        waiting: &[],
        has_card: false,
        locale: "en-GB",
        today: TODAY,
        now: Some(Time::from_minutes(600)),
        languages: &LANGUAGES,
        phrases: Phrases(&Value::Null),
    };
    let asked = fields.get(Rng::with_seed(seed).usize(..fields.len() + 5)).map(|field| &field.name);
    let saved = serde_json::from_value(json!({ "topic": asked })).unwrap();
    Guide::restore(saved, &scene).next(Cue::Message { text, files: &[] }, &scene);
}

pub fn private_text(seed: u64, text: &str) {
    let secret = Rng::with_seed(seed).choice(["1 7", "2027 1999", "Jo Marsh", "é%ß日本"]).unwrap();
    let mut ledger = Ledger::default();
    ledger.record("name", FieldValue::Text(format!("{secret}.")));
    ledger.form(vec![Control { kind: Kind::Password, value: FieldValue::Text(secret.into()), ..Control::default() }]);
    assert!(text.is_char_boundary(ledger.masker().cut(text, text.len() / 2)));
    ledger.masker().mask(&CardVault::default().conceal(&hide_stated_passwords(text)));
    CardVault::find_placeholder(text);
}

/// The text is a value for a field, what the page says of that field, and the message that may state a value.
pub fn field_value(seed: u64, text: &str) {
    let rng = &mut Rng::with_seed(seed);
    let kinds = [Kind::Text, Kind::Tel, Kind::Number, Kind::Date, Kind::Time, Kind::DatetimeLocal, Kind::Select];
    let (kind, options) = (rng.choice(kinds).unwrap(), ["Pro", "1-12", "US"].map(|it| Choice::new(it, it)).into());
    let plain = Control { kind, options, label: "Date".into(), is_range: rng.u8(..4) == 0, ..Control::default() };
    let value = FieldValue::Text(text.into());
    let wordy = Control { label: text.into(), placeholder: text.into(), pattern: text.into(), value, ..plain.clone() };
    let sample = rng.choice(["12", "2027-01-12", "07:30", "Pro"]).unwrap();
    for (control, wanted) in [(&plain, text), (&wordy, sample)] {
        drop(Plan::new(control, &wanted.into()).map(|plan| plan.is_kept(&wordy)));
    }
    let form = Ledger::default().form(vec![plain, wordy]);
    let passage = Passage::new(text, &LANGUAGES, TODAY);
    for query in Query::all(&form.entries()[0].field, &[sample.into()]) {
        passage.find(&query);
    }
}

pub fn facts(seed: u64, text: &str) {
    let starts =
        ["", "Jo Marsh\njo@marsh.example\n", "Jo Marsh\n\nExperience\n", "Education\n", "Dear Sam,\n", "{\n\"a\": "];
    let text = Rng::with_seed(seed).choice(starts).unwrap().to_owned() + text;
    linda_facts::read(&text, linda_facts::Hints::default());
    linda_facts::resume(&text);
}

pub fn text_file(seed: u64, text: &str) {
    let starts = ["", "a,b\n", "<html>", "<html><table>", "[", "BEGIN:VCARD\n", "BEGIN:VCALENDAR\nBEGIN:VEVENT\n"];
    let text = Rng::with_seed(seed).choice(starts).unwrap().to_owned() + text;
    let decode = |bytes: &[u8], _: &str| String::from_utf8_lossy(bytes).into_owned();
    let _ = linda_documents::identify(text.as_bytes());
    drop(linda_documents::text::read(&text, "a.csv", &decode, &|_, _| {}));
}

pub fn word_file(_: u64, markup: &str) {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    zip.start_file("word/document.xml", stored).unwrap();
    write!(zip, "<document>{markup}").unwrap();
    drop(linda_documents::docx::read(&zip.finish().unwrap().into_inner()));
}

/// Every four characters are a run, on a grid that the seed shapes, and some have a form field beside them.
pub fn pdf_page(seed: u64, text: &str) {
    let rng = &mut Rng::with_seed(seed);
    let (columns, step) = (rng.choice([1, 2, 3, 10, 10_000]).unwrap(), rng.choice([0.0, 21.0, 30.0, 200.0]).unwrap());
    let (jitter, has_fields) = (rng.choice([0.0, 8.0, 500.0]).unwrap(), rng.bool());
    let mut page = Page::default();
    for (at, letters) in text.chars().collect::<Vec<_>>().chunks(4).enumerate() {
        let x = (at % columns) as f32 * step + rng.f32() * jitter;
        let y = (at / columns) as f32 * 12.0 + rng.f32() * jitter;
        let text: String = letters.iter().collect();
        if has_fields && at % 2 == 0 {
            let bounds = [x + 25.0, y - 10.0, x + 60.0, y];
            page.add_field(PdfField {
                name: at.to_string(),
                tooltip: String::new(),
                value: text.clone(),
                kind: FieldKind::Text,
                bounds,
            });
        }
        page.add_run(Run { text, x, y, width: 20.0, size: 10.0, font: rng.u32(..3), turns: rng.u8(..41) / 40 });
    }
    page.text();
    page.headline();
}
