//! Forms to talk to.

use linda_form::{Choice, Control, FieldValue, Kind};

/// One field a line: `name[*] kind Label[ @Section][ = Option/Option]`. A `*` marks it as required.
pub fn form(lines: &str) -> Vec<Control> {
    let control = |line: &str| {
        let (line, options) = line.split_once(" = ").unwrap_or((line, ""));
        let (line, section) = line.split_once(" @").unwrap_or((line, ""));
        let [name, kind, label] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("bad line {line}") };
        let kind = Kind::from_name(kind).unwrap();
        let value = match kind {
            Kind::Checkbox => FieldValue::Flag(false),
            _ if kind.is_multiple() || kind == Kind::File => FieldValue::List(Vec::new()),
            _ => FieldValue::default(),
        };
        Control {
            kind,
            name: name.trim_end_matches('*').into(),
            required: name.ends_with('*'),
            label: label.into(),
            section: section.into(),
            options: options
                .split('/')
                .filter(|label| !label.is_empty())
                .map(|label| Choice::new(label, label))
                .collect(),
            default: value.clone(),
            value,
            ..Control::default()
        }
    };
    lines.lines().map(str::trim).filter(|line| !line.is_empty()).map(control).collect()
}

pub const SIGNUP: &str = "
    name* text Full name
    email* email Work email
    phone tel Phone
    company* text Company
    website url Website
    seats* number Number of seats
    start date Start date
    country* select Country = Australia/Canada/Germany/India/United Kingdom/United States
    plan* select Plan = Starter/Pro/Enterprise
    billing* radio Billing period = Monthly/Yearly
    sample checkbox Start with sample data
    notes textarea Notes";

pub const CONTACT: &str = "
    name* text Your name
    email* email Email
    company* text Company
    message* textarea Message";

pub const CHECKOUT: &str = "
    first* text First name
    last* text Last name
    email* text E-mail address
    again* text Confirm e-mail address
    street* text Address line 1
    unit text Apartment, suite, etc. (optional)
    city* text Town/City
    state select State / Province = California/Georgia/New York/Oklahoma/Ontario/Texas/Washington
    zip* text ZIP / Postal code
    country* select Country/Region = Canada/France/Georgia/Germany/Norway/United Kingdom/United States
    phone tel Mobile number
    speed radio Delivery method = Standard (3–5 days)/Express – $12/Pick up in store
    gift checkbox This is a gift
    promo text Promo code";

pub const BOOKING: &str = "
    title select Title = Mr/Mrs/Ms/Dr
    name* text Name
    email* email Email
    in* date Check-in date
    out* date Check-out date
    adults* number Adults
    children number Children
    room* radio Room type = Single/Double/Family suite
    time time Arrival time
    extras checkbox-group Extras = Breakfast/Parking/Airport transfer/Late checkout
    pet radio Are you bringing a pet? = Yes/No
    requests textarea Special requests";

pub const APPLICATION: &str = "
    first* text Given name
    last* text Surname
    email* email Email
    phone tel Telephone
    born date Date of birth
    employer text Current employer
    job text Job title
    city text City
    linkedin url LinkedIn profile
    site url Website
    years number Years of experience
    salary number Expected salary
    size select Team size = 1-10/11-50/51-200/200+
    mode radio Work arrangement = Remote/Hybrid/On-site
    kin text Emergency contact name
    kinPhone tel Emergency contact phone";

pub const GERMAN: &str = "
    f1* text Vorname
    f2* text Name
    f3* text E-Mail-Adresse
    f4 text Telefonnummer
    f5 text Firma
    f6 text Straße und Hausnummer
    f7 text PLZ
    f8 text Ort
    f9 text Geburtsdatum";
