//! Every sentence that guided mode says. The text is Markdown, so all that comes from the page or the visitor is escaped.

use linda_form::{Field, Kind, Phrase};
use linda_text::date::Date;
use linda_text::fold::{clip, collapse, fold, has_any};

use crate::guide::View;
use crate::role::Role;
use crate::slot::Slot;

pub const YES: Phrase = Phrase("Yes");
pub const NO: Phrase = Phrase("No");
pub const SKIP: Phrase = Phrase("Skip");
pub const DONE: Phrase = Phrase("Done");
pub const CONTINUE: Phrase = Phrase("Continue");
pub const SUBMIT: Phrase = Phrase("Submit");

pub const HELLO: Phrase = Phrase("Hi! Tell me your details in your own words and I’ll put them in the form.");
pub const WELCOME: Phrase = Phrase("You’re welcome.");
pub const HELP: Phrase = Phrase(
    "Give me several details at once, or answer one question at a time. You can also say **skip**, **back**, **done**, \
    or **change** and the name of a field.",
);
pub const IDENTITY: Phrase =
    Phrase("I’m an automatic form helper that follows fixed rules. I’m not a person, and not an AI.");
pub const CANNOT_ANSWER: Phrase = Phrase("I can’t answer questions, only help to fill in this form.");
pub const NOT_UNDERSTOOD: Phrase = Phrase("Sorry, I couldn’t match that to a field.");
pub const NOTHING_CHANGED: Phrase = Phrase("All right. I haven’t changed anything in the form.");
pub const GOT_IT: Phrase = Phrase("Got it.");
pub const CONFIRMED: Phrase = Phrase("Thank you, that’s confirmed.");
pub const UNDONE: Phrase = Phrase("I’ve undone that.");
pub const NOTHING_TO_UNDO: Phrase = Phrase("There is nothing to undo.");
pub const TYPE_IT_THERE: Phrase = Phrase("You can also fill it in on the page, or say **skip**.");
pub const PAUSED: Phrase = Phrase("No problem. Say **continue** whenever you want to go on.");
pub const WHAT_TO_CHANGE: Phrase = Phrase("Which field should I change?");
pub const FILE_NOT_USED: Phrase = Phrase("All right, I’ve left the form as it was.");
pub const NO_WAY_BACK: Phrase = Phrase("There is no earlier question.");
pub const NO_SECRETS: Phrase = Phrase("I don’t take passwords, codes or other private details from the chat.");
pub const NO_FIELDS: Phrase = Phrase("I can’t see any fields to fill in on this page right now.");
pub const USE_BUTTONS: Phrase = Phrase("Please answer with the buttons below.");
pub const READY: Phrase = Phrase("Nothing required is missing. Tell me what to change, or say **submit**.");
pub const NOT_SENT: Phrase =
    Phrase("All right, I’ve left it. Tell me what to change, or say **submit** when you’re ready.");
pub const FINISHED: Phrase = Phrase("That’s everything. Please check the form, and send it when you’re ready.");
pub const COLLECTED: Phrase = Phrase("That’s everything I needed. Thank you!");
pub const CONFIRM_EXTERNAL: Phrase =
    Phrase("There is a part of the form that I can’t see into. Please fill it in, then confirm below.");
pub const STUCK: Phrase = Phrase("The form didn’t move on. Please check it on the page, then say **continue**.");
pub const ACCEPTED: Phrase = Phrase("The form has been sent, and the site shows no error.");
/// For the owner.
pub const SUMMARY: &str = "The form was filled in with guided mode.";

// These take a field's title or a button's label, and perhaps someone else's sentence.
pub const FILLED: Phrase = Phrase("I’ve filled in **{0}**.");
pub const CHANGED: Phrase = Phrase("I’ve changed **{0}**.");
pub const CLEARED: Phrase = Phrase("I’ve cleared **{0}**.");
pub const TICKED: Phrase = Phrase("I’ve ticked **{0}**.");
pub const UNTICKED: Phrase = Phrase("I’ve unticked **{0}**.");
pub const ATTACHED: Phrase = Phrase("I’ve attached your file to **{0}**.");
pub const IS_IT_YOUR_NAME: Phrase = Phrase("Is your name **{0}**?");
pub const IS_IT: Phrase = Phrase("Should I put **{1}** for **{0}**?");
pub const COMPLAINT: Phrase = Phrase("The form doesn’t accept **{0}** yet: {1}");
pub const NOT_FILLED: Phrase = Phrase("I couldn’t fill in **{0}**. {1}");
pub const KEPT: Phrase = Phrase("I’ve kept what you entered for **{0}**. To replace it, say **change {0}**.");
pub const STILL_EMPTY: Phrase = Phrase("**{0}** is still empty.");
pub const PUT_OFF: Phrase = Phrase("**{0}** is required, so we’ll come back to it.");
const CONFIRM_FIELD: Phrase = Phrase("Please confirm **{0}** below.");
const CONFIRM_CONSENT: Phrase = Phrase("The form asks for your consent: “{0}”. If you agree, confirm below.");
pub const WHICH_FIELD: Phrase = Phrase("Which field is **{0}** for?");
pub const WHICH_VALUE: Phrase = Phrase("Which do you mean for **{0}**?");
pub const IS_REQUIRED: Phrase = Phrase("I only know that the form can’t be sent without **{0}**.");
pub const IS_OPTIONAL: Phrase = Phrase("I only know that the form asks for, but doesn’t require, **{0}**.");
pub const CONFIRM_PRESS: Phrase = Phrase("Please check the form, then confirm below and I’ll press **{0}**.");
pub const PRESSED: Phrase = Phrase("I pressed **{0}**.");
pub const PRESS_IT_YOURSELF: Phrase = Phrase("Please check the form, then press **{0}** on the page.");
pub const SITE_SAYS: Phrase = Phrase("The site says: {0}");
pub const NOT_FINISHED: Phrase = Phrase("I couldn’t finish yet. {0}");
pub const TOO_LONG: Phrase = Phrase("**{0}** takes at most {1} characters.");

// These take a file's name.
pub const LONG_FILE: Phrase = Phrase("**{0}** is long, so I read only its start.");
pub const SOME_JOBS: Phrase = Phrase("I read {1} of the {2} jobs in **{0}**.");
pub const FIRST_CONTACT: Phrase = Phrase("**{0}** has {1} contacts, and I read only the first.");
pub const SEVERAL_PEOPLE: Phrase =
    Phrase("**{0}** lists several people. Tell me your name and send it again, and I’ll take your details from it.");
pub const OTHER_PERSON: Phrase = Phrase(
    "**{0}** is about **{1}**, and the form has another name. Should I replace the details in the form with this file’s?",
);
pub const OTHER_VALUES: Phrase =
    Phrase("**{0}** differs from what I filled in before. Should I replace those values with this file’s?");
pub const ONE_AT_A_TIME: Phrase = Phrase("**{0}** doesn’t agree with the form either, so I haven’t used it.");
pub const NOTHING_IN_FILE: Phrase = Phrase("I found nothing in **{0}** that I could match to a field.");
pub const NOT_READ: Phrase = Phrase("I couldn’t read **{0}**: {1}");

/// The message's `fills` hold the values, and the chat shows those.
pub const FILLED_MANY: Phrase = Phrase("I’ve filled in {0} fields.");

// These take a list of titles.
pub const OFFER: Phrase = Phrase("If you like, you can also add {0}. Otherwise, say **done**.");
pub const STILL_NEEDED: Phrase = Phrase("The form still needs {0}.");
pub const LEFT_TO_YOU: Phrase =
    Phrase("The form still needs {0}. Fill that in on the page, or say **continue** and I’ll ask again.");

const LISTED: usize = 6;

fn plain(text: &str) -> String {
    let mut out = String::new();
    for c in clip(&collapse(text), 240).chars() {
        if "\\*_`[]".contains(c) {
            out.push('\\');
        }
        out.push(c);
    }
    out
}

/// Someone else's words, as a sentence of their own.
pub fn sentence(message: &str) -> String {
    let message = message.trim();
    let is_closed = message.chars().next_back().is_none_or(|last| ".!?…。！？؟".contains(last));
    message.to_owned() + if is_closed { "" } else { "." }
}

/// Whether the field's caption is a question or a sentence, which would not fit into one of ours.
pub fn is_sentence(field: &Field) -> bool {
    field.label.ends_with(['?', '？', '؟']) || field.label.split(' ').count() > 7
}

/// What points to the card on which a value waits. A consent's label is a sentence, so it is quoted.
pub fn confirmation(slot: Option<&Slot>) -> Phrase {
    if slot.is_some_and(|slot| slot.field.consent) { CONFIRM_CONSENT } else { CONFIRM_FIELD }
}

/// The field's caption, with its section where another field has the same one.
pub fn title(slot: &Slot, slots: &[Slot]) -> String {
    let caption = clip(slot.field.caption().trim_end_matches('.'), 100);
    let alike = || slots.iter().filter(|other| other.key == slot.key);
    let mark = match &slot.field.section {
        _ if alike().count() == 1 => return caption,
        Some(section) if alike().filter(|other| other.field.section == slot.field.section).count() == 1 => {
            clip(section, 40)
        }
        _ => (1 + alike().take_while(|other| other.name() != slot.name()).count()).to_string(),
    };
    caption + " (" + &mark + ")"
}

impl View<'_> {
    pub fn say(&self, phrase: Phrase, values: &[&str]) -> String {
        let escaped = |at: usize| plain(values.get(at).copied().unwrap_or_default());
        self.scene.phrases.say(phrase, &[&escaped(0), &escaped(1), &escaped(2)]).trim_end().to_owned()
    }

    pub fn say_list(&self, phrase: Phrase, titles: &[String]) -> String {
        let count = titles.len().min(LISTED + 1);
        let mut list = String::new();
        for (index, title) in titles.iter().take(count).enumerate() {
            let item = match index {
                LISTED => self.say(Phrase("{0} more"), &[&(titles.len() - LISTED).to_string()]),
                _ => "**".to_owned() + &plain(title) + "**",
            };
            let joint = if index + 1 == count { Phrase("{0} and {1}") } else { Phrase("{0}, {1}") };
            list = if index == 0 { item } else { self.scene.phrases.say(joint, &[&list, &item]) };
        }
        self.scene.phrases.say(phrase, &[&list])
    }

    pub fn question(&self, slot: &Slot, is_optional: bool) -> String {
        let field = slot.field;
        let caption = fold(field.caption());
        let opening = caption.split(' ').next().unwrap_or_default();
        let is_request = has_any(opening, "enter|please|select|choose|pick|create|describe|tell|upload|confirm");
        let is_personal = slot.role < Role::Notes && slot.party.is_none() && caption.split(' ').count() <= 4;
        let phrase = match field.kind {
            _ if field.private => {
                Phrase("Please type **{0}** into the form itself, where I’ve highlighted it. Then say **done**.")
            }
            _ if slot.starts_whole_name(self.slots) => Phrase("What is your **full name**?"),
            _ if field.label.ends_with(['?', '？', '؟']) => Phrase("**{0}**"),
            Kind::File => Phrase("Please attach a file here for **{0}**."),
            Kind::Checkbox => Phrase("Should I tick **{0}**?"),
            _ if is_request => Phrase("Next: **{0}**."),
            _ if opening == "your" => Phrase("What is **{0}**?"),
            _ if is_personal => Phrase("What is your **{0}**?"),
            kind if kind.is_multiple() => Phrase("Which would you like for **{0}**? You can name several."),
            kind if kind.has_options() => Phrase("Which would you like for **{0}**?"),
            _ => Phrase("What should I put for **{0}**?"),
        };
        let mut question = self.say(phrase, &[&title(slot, self.slots)]);
        if is_optional {
            question = self.scene.phrases.say(Phrase("{0} It’s optional."), &[&question]);
        }
        match field.hint.as_deref().filter(|hint| field.error.as_deref() != Some(hint)) {
            Some(hint) => question + " (" + &plain(hint) + ")",
            None => question,
        }
    }

    /// Why an answer was not taken.
    pub fn misfit(&self, slot: &Slot) -> String {
        let caption = slot.field.caption();
        let wanted = match slot.role {
            _ if slot.field.kind.has_options() => {
                let miss = self.say(Phrase("I couldn’t find that among the options for **{0}**."), &[caption]);
                let labels = slot.offered();
                return if labels.is_empty() {
                    miss
                } else {
                    miss + " " + &self.say_list(Phrase("It offers {0}."), &labels)
                };
            }
            _ if slot.field.kind == Kind::DatetimeLocal => Phrase("a date and time, such as 1 March 2027 at 2:30 pm"),
            Role::Email => Phrase("an email address, such as name@example.com"),
            Role::Phone => Phrase("a phone number"),
            Role::Url => Phrase("a web address, such as example.com"),
            Role::Birth => Phrase("a date of birth, such as 14 May 1990"),
            Role::Date => Phrase("a date, such as 1 March 2027"),
            Role::Time => Phrase("a time, such as 2:30 pm"),
            Role::Number | Role::Age => Phrase("a number"),
            Role::YesNo => Phrase("a yes or a no"),
            _ => return self.say(Phrase("Sorry, I couldn’t use that for **{0}**."), &[caption]),
        };
        self.say(Phrase("For **{0}** I need {1}."), &[caption, &self.say(wanted, &[])])
    }

    /// Data points, which have no field to show them.
    pub fn noted(&self, points: &[Field]) -> String {
        let line = |point: &Field| self.say(Phrase("**{0}**: {1}"), &[point.caption(), &self.shown(point)]);
        match points {
            [only] => self.scene.phrases.say(Phrase("Got it. {0}"), &[&line(only)]),
            _ => points.iter().fold(self.say(Phrase("I’ve noted:"), &[]), |text, point| text + "\n- " + &line(point)),
        }
    }

    /// A value as a person would say it.
    fn shown(&self, point: &Field) -> String {
        let item = |item: &String| match (point.choices().iter().find(|option| option.value == *item), item.as_str()) {
            (Some(option), _) => option.label.clone(),
            (_, "true" | "false") if point.kind == Kind::Checkbox => {
                self.say(if item == "true" { YES } else { NO }, &[])
            }
            _ => match Date::from_iso(item).filter(|_| item.len() == 10) {
                Some(date) => self.scene.phrases.date(date),
                None => item.clone(),
            },
        };
        let shown: Vec<String> = point.value.iter().flat_map(|value| value.items()).map(|each| item(&each)).collect();
        if shown.concat().is_empty() { self.say(Phrase("cleared"), &[]) } else { shown.join(", ") }
    }
}
