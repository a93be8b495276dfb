//! Secrets, traps and consent that the owner has not marked, and the fields that only look like them.

use linda_form::{Control, Kind};

use crate::support::{control, each, entry, form, input, list};

#[test]
fn unmarked_secrets_are_private() {
    each(
        "Card number|Credit or debit card number|Kartennummer|Numéro de carte|CVV|Security code|Password|Passwort|Пароль|\
        PIN|One-time code|Enter the 6-digit code|Enter the code we sent to your email|Social Security number",
        true,
        |label| entry(input(label)).field.private,
    );
    each("cardNumber|cc_num|payment[card][cvc]|user.password|otp", true, |name| {
        entry(control(Kind::Text, name, "")).field.private
    });
    each("cc-number|billing cc-csc|one-time-code|current-password", true, |tokens| {
        entry(Control { autocomplete: tokens.into(), ..input("") }).field.private
    });
}

#[test]
fn ordinary_fields_are_not() {
    each(
        "Name on card|Card expiry|Postal code|Promo code|Country code|Gift card number|Loyalty card number|Password hint|\
        Passport number|Shipping address|Phone number|Security question|Opinion",
        false,
        |label| entry(input(label)).field.private,
    );
    assert!(!entry(control(Kind::Checkbox, "show", "Show password")).field.private);
    assert!(!entry(control(Kind::Text, "creditCard.zip", "")).field.private);
    assert!(!entry(Control { autocomplete: "new-password".into(), ..input("City") }).field.private);
}

#[test]
fn only_a_card_number_field_takes_a_card() {
    assert!(entry(input("Card number")).field.takes_card);
    each("Card security code|Password|Notes", false, |label| entry(input(label)).field.takes_card);
}

#[test]
fn honeypots_are_absent() {
    let is_absent = |label: &str| form(&[input(label)]).entries().is_empty();
    each("Leave this field blank|If you are human, leave this empty|Bitte nicht ausfüllen", true, is_absent);
    each("Website|Leave blank if same as billing|New name (leave empty to keep it)|Date of leave", false, is_absent);
    assert!(form(&[control(Kind::Text, "honeypot_url", "URL")]).entries().is_empty());
}

#[test]
fn consent_is_known_by_its_wording() {
    let is_consent = |label: &str| entry(control(Kind::Checkbox, "f", label)).field.consent;
    each(
        "I agree to the Terms|Send me offers|Subscribe to the newsletter|Ich akzeptiere die AGB|J’accepte les conditions|\
        I am over 18|利用規約に同意する",
        true,
        is_consent,
    );
    each("Remember me|Start with sample data|Same as shipping|This is a gift", false, is_consent);
    assert!(entry(list(Kind::Radio, "Do you consent to a background check?", "Yes|No")).field.consent);
    assert!(!entry(list(Kind::Radio, "Do you agree?", "Not at all|A little|Mostly|Fully")).field.consent);
    assert!(!entry(list(Kind::Select, "Payment terms", "Net 30|Net 60")).field.consent);
}

#[test]
fn a_marked_control_and_a_lone_required_checkbox_are_consent() {
    assert!(entry(Control { marked_consent: true, ..input("Signature") }).field.consent);
    assert!(entry(Control { required: true, ..control(Kind::Checkbox, "f", "OK") }).field.consent);
}
