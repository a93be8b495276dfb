//! Precision and recall on conversations that the rules were not tuned on. The expected values are model-labelled.
//! Do not tune on them: a phrasing that a rule is changed for belongs in `phrasings.rs`.

use crate::forms::form;
use crate::page::Chat;

/// Each form's cases are lines of `message >> message => name=value; name=value`.
const TRIAL: &str = include_str!("trial.txt");

#[test]
fn unseen_conversations_are_mostly_understood() {
    let (mut right, mut written, mut wanted) = (0, 0, 0);
    for block in TRIAL.split("#form\n").skip(1) {
        let (fields, cases) = block.split_once("#cases\n").unwrap();
        for (messages, expected) in cases.lines().map(|case| case.split_once(" =>").unwrap()) {
            let mut chat = Chat::new(form(fields));
            for message in messages.split(" >> ") {
                chat.send(message);
            }
            let expected: Vec<&str> = expected.trim().split_terminator("; ").collect();
            right += chat.values().iter().filter(|value| expected.contains(&value.as_str())).count();
            written += chat.values().len();
            wanted += expected.len();
        }
    }
    println!("{right} right, of {written} written and {wanted} wanted");
    assert!(right * 100 >= written * 97 && right * 100 >= wanted * 90);
}
