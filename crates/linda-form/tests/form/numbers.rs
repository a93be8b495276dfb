//! Numbers as people and pages write them.

use linda_form::Control;
use linda_form::number::{amount, decimal_mark};

use crate::support::{each, input, table};

#[test]
fn either_convention_is_read() {
    let cases = [
        ("1,234.50", 1234.5),
        ("1.234,5 €", 1234.5),
        ("1 234 567", 1_234_567.0),
        ("1'234.5", 1234.5),
        ("12,34,567", 1_234_567.0),
        ("$ 12", 12.0),
        ("-$5", -5.0),
        ("−3", -3.0),
        (".5", 0.5),
        ("0,125", 0.125),
        ("007", 7.0),
        ("１２", 12.0),
        ("1234,567", 1234.567),
    ];
    table(&cases.map(|(text, wanted)| (text, Some(wanted))), |text| amount(text, '.'));
}

#[test]
fn the_decimal_mark_settles_three_digits() {
    assert_eq!((amount("1,234", '.'), amount("1,234", ',')), (Some(1234.0), Some(1.234)));
}

#[test]
fn other_text_is_no_number() {
    each("|-|.|12abc|1-2|1.2.3|1,2,3|1e5|12 34|NaN|1.234,567.890", false, |text| amount(text, '.').is_some());
}

#[test]
fn the_fields_own_example_beats_its_language() {
    let field =
        |lang: &str, placeholder: &str| Control { lang: lang.into(), placeholder: placeholder.into(), ..input("") };
    assert_eq!(decimal_mark(&field("de", "")), ',');
    assert_eq!(decimal_mark(&field("de-CH", "")), '.');
    assert_eq!(decimal_mark(&field("de", "0.00")), '.');
    assert_eq!(decimal_mark(&field("en", "0,00 €")), ',');
    assert_eq!(decimal_mark(&field("en", "1,000")), '.');
}
