//! Private values stay out of everything that is shown.

use linda_form::{CardVault, Control, Kind, Ledger, outline};
use serde_json::json;

use crate::support::{control, each, input, scan, text};

fn password(value: &str) -> Control {
    Control { value: text(value), ..control(Kind::Password, "pw", "Choose one") }
}

fn masked(secret: &str, page: &str) -> String {
    let mut ledger = Ledger::default();
    scan(&mut ledger, &[password(secret)]);
    ledger.masker().mask(page)
}

#[test]
fn a_private_value_is_in_no_file_even_where_the_page_echoes_it() {
    let echo =
        Control { value: text("is hunter22"), hint: "Not hunter22".into(), ..control(Kind::Text, "", "Was hunter22") };
    let secret = Control { error: "“hunter2…” is weak".into(), ..password("hunter22") };
    let form = scan(&mut Ledger::default(), &[echo, secret]);
    let shown = json!([form.fields().collect::<Vec<_>>(), form.values(), outline(&form, &Default::default())]);
    assert!(!shown.to_string().contains("hunter"), "{shown}");
    assert_eq!((&shown[0][1]["private"], &shown[0][1]["filled"]), (&json!(true), &json!(true)));
    assert!(shown[0][1].get("value").is_none());
}

#[test]
fn a_field_stays_private_after_show_password_and_masked_after_it_has_gone() {
    let mut ledger = Ledger::default();
    scan(&mut ledger, &[password("")]);
    let shown = Control { handle: 7, kind: Kind::Text, ..password("hunter22") };
    assert!(scan(&mut ledger, &[shown]).entries()[0].field.private);
    scan(&mut ledger, &[]);
    assert_eq!(ledger.masker().mask("Review: hunter22"), "Review: •••");
}

#[test]
fn a_secret_is_masked_in_any_case_and_grouping() {
    assert_eq!(masked("4242424242424242", "Card 4242 4242-4242 4242."), "Card •••.");
    assert_eq!(masked("Hunter22", "xHUNTER22x"), "x•••x");
    assert_eq!(masked("пароль12", "ПАРОЛЬ12"), "•••");
    assert_eq!(masked("two  words", "two words, two  words"), "•••, •••");
    assert_eq!(masked("12-34", "Code 12-34"), "Code •••");
    assert_eq!(masked("123", "CVC 123, order 91234"), "CVC •••, order 91234");
}

#[test]
fn masking_tells_a_model_nothing_about_its_own_guesses() {
    let mut ledger = Ledger::default();
    let guesses = Control { value: text("121 122 123 124"), ..input("Notes") };
    ledger.record("f", guesses.value.clone());
    let form = scan(&mut ledger, &[guesses, password("123")]);
    assert_eq!(form.values()["f"], "121 122 123 124");
    assert_eq!(ledger.masker().mask("You wrote 121 122 123 124"), "You wrote 121 122 123 124");
}

#[test]
fn card_numbers_become_placeholders() {
    each(
        "4242424242424242|4242 4242 4242 4242|5555-5555-5555-4444|3782 822463 10005|４２４２４２４２４２４２４２４２|\
        12/27 4242 4242 4242 4242 123|4242\u{a0}4242\u{a0}4242\u{a0}4242|EXP12 4242424242424242|UK44 4242424242424242",
        true,
        |text| CardVault::default().conceal(text).contains("[card-1]"),
    );
    let mut vault = CardVault::default();
    let text = vault.conceal("a 4242 4242 4242 4242, b 5555555555554444, a again 4242424242424242.");
    assert_eq!(text, "a [card-1], b [card-2], a again [card-1].");
    assert_eq!(vault.resolve("[card-2]"), Some("5555555555554444"));
    each("[card-0]|[card-3]|see [card-1]|[card-]", false, |text| vault.resolve(text).is_some());
    assert_eq!(CardVault::find_placeholder("[card-x] and [card-12]!"), Some("[card-12]"));
}

#[test]
fn a_mistyped_card_number_and_a_security_code_are_hidden_too() {
    let cases = [
        ("4242 4242 4242 4241", "[card-1]"),
        ("my Visa is 424242424242424", "my Visa is [card-1]"),
        ("4242 4242 4242 4242 12/27 123", "[card-1] ••• •••"),
        ("3782 822463 10005, exp 01/2029, CVC is 1234", "[card-1], exp •••, CVC is •••"),
        ("12/27, CVV 123, 4242 4242 4242 4242", "•••, CVV •••, [card-1]"),
        ("4242424242424242 0728 123", "[card-1] ••• •••"),
        ("4242424242424242, valid until March 2029", "[card-1], valid until •••"),
        ("4242424242424242 expires 3-29", "[card-1] expires •••"),
        ("4242424242424242, born on 12/03/1990", "[card-1], born on 12/03/1990"),
        ("4242424242424242, 123 Mill Lane, 94107", "[card-1], 123 Mill Lane, 94107"),
        ("My card for the order is 4242 4242 4242 4241 12/27 123", "My card for the order is [card-1] ••• •••"),
        ("CA 94107, 4242 4242 4242 4241", "CA 94107, [card-1]"),
        ("the CVC is 737", "the CVC is •••"),
        ("I arrive 12/27", "I arrive 12/27"),
        ("2021 - 2025\n2019 - 2021", "2021 - 2025\n2019 - 2021"),
        ("2223 0031 2200 3222", "[card-1]"),
        ("4242 4242 4242 4242, and I live at 123 Mill Lane", "[card-1], and I live at 123 Mill Lane"),
    ];
    for (text, concealed) in cases {
        assert_eq!(CardVault::default().conceal(text), concealed);
    }
}

#[test]
fn what_is_called_a_password_is_hidden() {
    let hide = linda_form::hide_stated_passwords;
    assert_eq!(hide("My password is tr0ub4dor, thanks"), "My password is •••, thanks");
    assert_eq!(hide("Passwort: Geheim!"), "Passwort: •••");
    each("my password is wrong|I lost my password. 4711-0815 is my number|password reset 2027-03-01", true, |text| {
        hide(text) == text
    });
}

#[test]
fn other_long_numbers_are_left_alone() {
    each(
        "order 4242 4242 4242 4241|4242424242424241|+49 30 1234 5678 903|DE89 3704 0044 0532 0130 00|\
        DE65 4242 4242 4242 4242 00|GB82 WEST 1234 5698 7654 32|1700000000000|\
        2027-03-01 2027-03-08",
        true,
        |text| CardVault::default().conceal(text) == text,
    );
}

#[test]
fn a_text_is_scrubbed_alike_whole_and_cut_in_two() {
    const BITS: [&str; 9] = ["correct", "horse", "%63orrect horse", " ", "\n", "4242 ", "4242-4242", "é", "x"];
    let mut ledger = Ledger::default();
    scan(&mut ledger, &[password("correct horse")]);
    let scrub = |text: &str| ledger.masker().mask_distinct(&CardVault::default().conceal(text));
    for seed in 0..2_000 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let text: String = (0..30).map(|_| BITS[rng.usize(..BITS.len())]).collect();
        let (head, tail) = text.split_at(ledger.masker().cut(&text, rng.usize(..text.len())));
        assert_eq!(scrub(head) + &scrub(tail), scrub(&text), "{head:?} {tail:?}");
    }
}
