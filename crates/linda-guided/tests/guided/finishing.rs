//! Consent, wizards, `complete` and the submit button.

use linda_form::{Effect, Pressable, VetoKind};

use crate::forms::form;
use crate::page::{Chat, button};

const TERMS: &str = "email* email Email\nterms* checkbox I accept the terms\nnews checkbox Subscribe to our newsletter";

fn step(label: &str) -> Pressable {
    Pressable { marked_step: true, ..button(label, Effect::Unknown) }
}

#[test]
fn required_consent_waits_and_optional_consent_is_left_alone() {
    let mut chat = Chat::new(form(TERMS));
    assert!(
        chat.send("a@b.co")
            .ends_with("The form asks for your consent: “I accept the terms”. If you agree, confirm below.")
    );
    assert_eq!(chat.send("yes"), "Please answer with the buttons below.");
    assert!(chat.completed.is_empty());
    assert!(chat.confirm(true).ends_with("confirm below and I’ll press **Send**."));
    assert_eq!(chat.confirm(true), "I pressed **Send**.");
    assert_eq!(chat.state(), "email=a@b.co; terms=true");
    assert_eq!(chat.completed.len(), 1);
}

#[test]
fn refused_consent_is_not_asked_for_again_until_the_visitor_goes_on() {
    let mut chat = Chat::new(form(TERMS));
    chat.send("a@b.co");
    assert!(chat.confirm(false).contains("still needs **I accept the terms**"));
    assert!(chat.waiting.is_empty());
    chat.send("continue");
    assert_eq!(chat.waiting.len(), 1);
}

#[test]
fn optional_consent_is_written_when_asked_for() {
    let mut chat = Chat::new(form(TERMS));
    chat.send("sign me up for the newsletter");
    assert_eq!(chat.waiting[0].0, "news");
}

#[test]
fn a_refused_submit_is_offered_again_only_on_request() {
    let mut chat = Chat::new(form("email* email Email"));
    chat.send("a@b.co");
    chat.confirm(false);
    chat.send("change my email to c@d.co");
    assert_eq!(chat.pressed, ["Send"]);
    chat.send("submit");
    assert_eq!(chat.pressed, ["Send", "Send"]);
}

#[test]
fn a_greeting_does_not_finish_a_prefilled_form() {
    let mut chat = Chat::new(form("email* email Email"));
    chat.type_in_page("email", "a@b.co");
    chat.send("hello");
    assert!(chat.calls.is_empty());
}

#[test]
fn done_passes_over_optional_fields_but_not_required_ones() {
    let mut chat = Chat::new(form("email* email Email\nphone tel Phone\norg text Company"));
    assert!(chat.send("submit").ends_with("**Email**?"));
    assert!(chat.send("a@b.co, that's all").ends_with("**Send**."));
}

#[test]
fn a_wizard_moves_forward_and_never_back() {
    let mut chat = Chat::new(form("email* email Email"));
    chat.buttons = vec![step("Next")];
    chat.steps = vec![
        (form("org* text Company"), vec![step("Back"), step("Review")]),
        (Vec::new(), vec![step("Back"), button("Send", Effect::Submit)]),
    ];
    assert!(chat.send("a@b.co").ends_with("**Company**?"));
    chat.send("Acme");
    assert_eq!(chat.pressed, ["Next", "Review", "Send"]);
}

#[test]
fn a_step_that_does_not_move_is_pressed_once() {
    let mut chat = Chat::new(form("email* email Email"));
    chat.buttons = vec![step("Next")];
    assert!(chat.send("a@b.co").contains("didn’t move on"));
    assert_eq!(chat.pressed, ["Next"]);
}

#[test]
fn an_unclear_submit_button_is_left_to_the_visitor() {
    let mut chat = Chat::new(form("email* email Email"));
    chat.buttons = vec![button("Approve", Effect::Submit), button("Decline", Effect::Submit)];
    assert!(chat.send("a@b.co").ends_with("send it when you’re ready."));
    assert!(chat.pressed.is_empty());
}

#[test]
fn a_refused_completion_is_reported_and_nothing_is_pressed() {
    let mut chat = Chat::new(form("email* email Email"));
    chat.veto = Some("That address is already registered");
    assert!(chat.send("a@b.co").ends_with("That address is already registered."));
    assert!(chat.pressed.is_empty());
}

#[test]
fn a_skills_card_stands_in_for_a_confirmation_and_for_an_answer() {
    let mut chat = Chat::new(form("day* date Date\nterms* checkbox I accept the rules."));
    chat.write_veto = Some(("terms", VetoKind::Asking, "Wait for their answer."));
    chat.send("hi");
    chat.type_in_page("day", "2027-03-01");
    assert_eq!(chat.send(""), "The form asks for your consent: “I accept the rules”. If you agree, confirm below.");
    chat.control("terms").value = linda_form::FieldValue::Flag(true);
    assert!(chat.send("").ends_with("I’ll press **Send**."));
}

fn wizard() -> Chat {
    let mut chat = Chat::new(form("name* text Full name\nemail* email Email"));
    chat.buttons = vec![step("Next")];
    let second = form("phone* tel Phone\nboss* email Manager's email\nzip* text Postcode");
    chat.steps = vec![(second, vec![step("Back"), button("Send", Effect::Submit)])];
    chat
}

#[test]
fn an_answer_that_comes_before_its_step_is_kept_and_none_is_used_twice() {
    let mut chat = wizard();
    chat.send("I'm Ada King, my phone is 020 7946 0000 and my postcode is LS1 4AB");
    let reply = chat.send("my email is ada@example.com");
    assert_eq!(chat.state(), "phone=020 7946 0000; zip=LS1 4AB");
    assert!(reply.ends_with("**Manager's email**?"), "{reply}");
}

#[test]
fn an_early_email_address_may_hold_the_name() {
    let mut chat = Chat::new(form("name* text Full name"));
    chat.buttons = vec![step("Next")];
    chat.steps = vec![(form("email* email Email\nphone* tel Phone"), vec![button("Send", Effect::Submit)])];
    chat.send("I'm Ada King, ada.king@example.com");
    assert_eq!(chat.state(), "email=ada.king@example.com");
}

#[test]
fn an_early_answer_outlives_a_page_load() {
    let mut chat = wizard();
    chat.send("I'm Ada King, my phone is 020 7946 0000");
    chat.reload();
    chat.send("my email is ada@example.com");
    assert_eq!(chat.state(), "phone=020 7946 0000");
}

#[test]
fn going_back_from_the_first_question_of_a_step_goes_to_the_step_before_and_stays() {
    let mut chat = wizard();
    chat.send("I'm Ada King, ada@example.com");
    chat.steps = vec![(form("name text Full name"), vec![step("Next")])];
    assert_eq!(chat.send("go back"), "Which field should I change?");
    assert_eq!(chat.pressed, ["Next", "Back"]);
}

#[test]
fn back_leaves_a_step_that_is_partly_filled_and_next_returns_to_it() {
    for (answers, back) in [("zip 10117", "go back"), ("12 Mill Road", "previous page")] {
        let second = || {
            (
                form("street* text Street\ncity* text City\nzip* text ZIP"),
                vec![step("Back"), button("Send", Effect::Submit)],
            )
        };
        let mut chat = wizard();
        chat.steps = vec![second()];
        chat.send("I'm Ada King, ada@example.com");
        chat.send(answers);
        chat.steps = vec![(form("name text Full name"), vec![step("Next")]), second()];
        chat.send(back);
        assert_eq!(chat.pressed, ["Next", "Back"], "{back}");
        chat.send("next");
        assert_eq!(chat.pressed, ["Next", "Back", "Next"], "{back}");
    }
}
