//! Documents and contact cards.

use crate::forms::*;
use crate::page::Chat;

#[test]
fn a_contact_card_fills_with_evidence() {
    let mut chat = Chat::new(form(CHECKOUT));
    chat.upload(
        "BEGIN:VCARD\r\nVERSION:3.0\r\nFN:Ana Souza Lima\r\nN:Souza Lima;Ana;;;\r\nTEL;TYPE=FAX:+1 512 555 0100\r\n\
        TEL;TYPE=CELL:+1 512 555 0199\r\nitem1.EMAIL;TYPE=WORK:ana@exam\r\n ple.com\r\n\
        ADR;TYPE=HOME:;;9 Elm Road;Austin;TX;78701;USA\r\nEND:VCARD\r\nBEGIN:VCARD\r\nFN:Someone Else\r\nEND:VCARD",
    );
    assert_eq!(
        chat.state(),
        "first=Ana; last=Souza Lima; email=ana@example.com; again=ana@example.com; street=9 Elm Road; city=Austin; \
        state=Texas; zip=78701; country=United States; phone=+1 512 555 0199"
    );
    let email = &chat.calls[0].1["content"]["email"];
    assert_eq!(email["evidence"], "/user/files/f1/parsed/text.md:7");
    assert!(email.get("overwrite").is_none());
}

#[test]
fn a_document_gives_only_what_it_states_outright() {
    let mut chat = Chat::new(form(APPLICATION));
    chat.upload(
        "# Curriculum Vitae\n\nSam Okoro\nsam.okoro@mail.com | +44 7700 900123\n\n**Job title:** Head of Data\n\
        Referee's phone: 020 7946 0000\n\nI work at Night School as a hobby, and like remote islands. 3 May 2001.",
    );
    assert_eq!(
        chat.state(),
        "first=Sam; last=Okoro; email=sam.okoro@mail.com; phone=+44 7700 900123; job=Head of Data"
    );
}

#[test]
fn a_file_is_offered_to_the_only_file_field() {
    let mut chat = Chat::new(form("cv* file CV"));
    assert_eq!(chat.upload(""), "Please confirm **CV** below.");
    assert_eq!(chat.waiting[0].1.to_text(), "/user/files/f1");
}

#[test]
fn a_file_with_nothing_of_use_is_said_to_be_so() {
    assert!(Chat::new(form(CONTACT)).upload("Lorem ipsum dolor.").starts_with("I found nothing in that file"));
}
