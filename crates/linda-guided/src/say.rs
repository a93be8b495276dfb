//! Every sentence that guided mode says. The text is Markdown, so all that comes from the page or the visitor is escaped.

use linda_form::date::Date;
use linda_form::text::{clip, collapse, fold};
use linda_form::{Field, Kind};

use crate::role::Role;
use crate::slot::Slot;
use crate::vocabulary::is_in;

pub const YES: &str = "Yes";
pub const NO: &str = "No";
pub const SKIP: &str = "Skip";
pub const DONE: &str = "Done";
pub const CONTINUE: &str = "Continue";
pub const SUBMIT: &str = "Submit";

pub const HELLO: &str = "Hi! Tell me your details in your own words and I’ll put them in the form.";
pub const WELCOME: &str = "You’re welcome.";
pub const HELP: &str = "Give me several details at once, or answer one question at a time. You can also say **skip**, \
    **back**, **done**, or **change** and the name of a field.";
pub const IDENTITY: &str = "I’m an automatic form helper that follows fixed rules. I’m not a person, and not an AI.";
pub const CANNOT_ANSWER: &str = "I can’t answer questions, only help to fill in this form.";
pub const NOT_UNDERSTOOD: &str = "Sorry, I couldn’t match that to a field.";
pub const TYPE_IT_THERE: &str = "You can also fill it in on the page, or say **skip**.";
pub const PAUSED: &str = "No problem. Say **continue** whenever you want to go on.";
pub const WHAT_TO_CHANGE: &str = "Which field should I change?";
pub const NO_WAY_BACK: &str = "There is no earlier question.";
pub const NO_SECRETS: &str = "I don’t take passwords, codes or other private details from the chat.";
pub const NOTHING_IN_FILE: &str = "I found nothing in that file that I could match to a field.";
pub const NO_FIELDS: &str = "I can’t see any fields to fill in on this page right now.";
pub const USE_BUTTONS: &str = "Please answer with the buttons below.";
pub const READY: &str = "Nothing required is missing. Tell me what to change, or say **submit**.";
pub const NOT_SENT: &str = "All right, I’ve left it. Tell me what to change, or say **submit** when you’re ready.";
pub const FINISHED: &str = "That’s everything. Please check the form, and send it when you’re ready.";
pub const COLLECTED: &str = "That’s everything I needed. Thank you!";
pub const CONFIRM_EXTERNAL: &str =
    "There is a part of the form that I can’t see into. Please fill it in, then confirm below.";
pub const STUCK: &str = "The form didn’t move on. Please check it on the page, then say **continue**.";
pub const SUMMARY: &str = "The form was filled in with guided mode.";

const LISTED: usize = 6;

fn plain(text: &str) -> String {
    let mut out = String::new();
    for c in clip(&collapse(text), 160).chars() {
        if "\\*_`[]".contains(c) {
            out.push('\\');
        }
        out.push(c);
    }
    out
}

fn bold(text: &str) -> String {
    format!("**{}**", plain(text))
}

/// Someone else's words, as a sentence of their own.
fn quoted(message: &str) -> String {
    let message = plain(message);
    if message.is_empty() || message.ends_with(['.', '!', '?', '…']) { message } else { message + "." }
}

/// The field's caption, with its section where another field has the same one.
pub fn title(slot: &Slot, slots: &[Slot]) -> String {
    let caption = clip(slot.field.caption(), 100);
    let alike = || slots.iter().filter(|other| other.key == slot.key);
    match &slot.field.section {
        _ if alike().count() == 1 => caption,
        Some(section) if alike().filter(|other| other.field.section == slot.field.section).count() == 1 => {
            format!("{caption} ({})", clip(section, 40))
        }
        _ => format!("{caption} ({})", 1 + alike().take_while(|other| other.name() != slot.name()).count()),
    }
}

fn list(titles: &[String]) -> String {
    let mut items: Vec<String> = titles.iter().take(LISTED).map(|title| bold(title)).collect();
    if titles.len() > LISTED {
        items.push(format!("{} more", titles.len() - LISTED));
    }
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

pub fn question(slot: &Slot, slots: &[Slot], is_optional: bool) -> String {
    let (field, name) = (slot.field, bold(&title(slot, slots)));
    let caption = fold(field.caption());
    let opening = caption.split(' ').next().unwrap_or_default();
    let is_request = is_in(opening, "enter|please|select|choose|pick|create|describe|tell|upload|confirm");
    let is_personal = slot.role < Role::Notes && slot.party.is_none() && caption.split(' ').count() <= 4;
    let mut question = match field.kind {
        _ if field.private => {
            format!("Please type {name} into the form itself, where I’ve highlighted it. Then say **done**.")
        }
        _ if slot.starts_whole_name(slots) => "What is your **full name**?".to_owned(),
        _ if field.label.ends_with('?') => name,
        Kind::File => format!("Please attach a file here for {name}."),
        Kind::Checkbox => format!("Should I tick {name}?"),
        _ if is_request => format!("Next: {name}."),
        _ if opening == "your" => format!("What is {name}?"),
        _ if is_personal => format!("What is your {name}?"),
        kind if kind.is_multiple() => format!("Which would you like for {name}? You can name several."),
        kind if kind.has_options() => format!("Which would you like for {name}?"),
        _ => format!("What should I put for {name}?"),
    };
    if is_optional {
        question.push_str(" It’s optional.");
    }
    match field.hint.as_deref().filter(|hint| field.error.as_deref() != Some(hint)) {
        Some(hint) => format!("{question} ({})", plain(hint)),
        None => question,
    }
}

/// Why an answer was not taken.
pub fn misfit(slot: &Slot) -> String {
    let wanted = match slot.role {
        _ if slot.field.kind.has_options() => {
            let options = slot.field.choices().iter().filter(|option| !option.disabled && !option.value.is_empty());
            let labels: Vec<String> = options.map(|option| option.label.clone()).collect();
            let offer = if labels.is_empty() { String::new() } else { format!(" It offers {}.", list(&labels)) };
            return format!("I couldn’t find that among the options for {}.{offer}", bold(slot.field.caption()));
        }
        _ if slot.field.kind == Kind::DatetimeLocal => "a date and time, such as 1 March 2027 at 2:30 pm",
        Role::Email => "an email address, such as name@example.com",
        Role::Phone => "a phone number",
        Role::Url => "a web address, such as example.com",
        Role::Birth => "a date of birth, such as 14 May 1990",
        Role::Date => "a date, such as 1 March 2027",
        Role::Time => "a time, such as 2:30 pm",
        Role::Number | Role::Age => "a number",
        Role::YesNo => "a yes or a no",
        _ => return format!("Sorry, I couldn’t use that for {}.", bold(slot.field.caption())),
    };
    format!("For {} I need {wanted}.", bold(slot.field.caption()))
}

pub fn why(field: &Field) -> String {
    let need = if field.required { "can’t be sent without" } else { "asks for, but doesn’t require," };
    format!("I only know that the form {need} {}.", bold(field.caption()))
}

/// A value as a person would say it.
pub fn shown(field: &Field, items: &[String]) -> String {
    let item = |item: &String| match (field.choices().iter().find(|option| option.value == *item), item.as_str()) {
        (Some(option), _) => option.label.clone(),
        (_, "true") if field.kind == Kind::Checkbox => "ticked".to_owned(),
        (_, "false") if field.kind == Kind::Checkbox => "not ticked".to_owned(),
        (_, "") => "cleared".to_owned(),
        _ => Date::from_iso(item).filter(|_| item.len() == 10).map_or_else(|| item.clone(), Date::to_words),
    };
    match items {
        _ if field.private => "entered".to_owned(),
        [] => "cleared".to_owned(),
        _ => items.iter().map(item).collect::<Vec<_>>().join(", "),
    }
}

/// The message's `fills` hold the values, and the chat shows those.
pub fn filled(titles: &[String]) -> String {
    match titles {
        [only] => format!("I’ve filled in {}.", bold(only)),
        _ => format!("I’ve filled in {} fields.", titles.len()),
    }
}

/// Data points, which have no field to show them. Each entry is a title and its value.
pub fn noted(entries: &[(String, String)]) -> String {
    let line = |(title, value): &(String, String)| format!("{}: {}", bold(title), plain(value));
    match entries {
        [only] => format!("Got it. {}", line(only)),
        _ => entries.iter().fold("I’ve noted:".to_owned(), |text, entry| format!("{text}\n- {}", line(entry))),
    }
}

pub fn complaint(title: &str, message: &str) -> String {
    format!("The form doesn’t accept {} yet: {}", bold(title), quoted(message))
}

pub fn not_filled(title: &str, reason: &str) -> String {
    format!("I couldn’t fill in {}. {}", bold(title), quoted(reason))
}

pub fn kept(title: &str) -> String {
    format!("I’ve kept what you entered for {}. To replace it, say **change {}**.", bold(title), plain(title))
}

pub fn still_empty(title: &str) -> String {
    format!("{} is still empty.", bold(title))
}

pub fn put_off(title: &str) -> String {
    format!("{} is required, so we’ll come back to it.", bold(title))
}

pub fn confirm_field(title: &str) -> String {
    format!("Please confirm {} below.", bold(title))
}

pub fn which_field(value: &str) -> String {
    format!("Which field is {} for?", bold(value))
}

pub fn which_value(title: &str) -> String {
    format!("Which do you mean for {}?", bold(title))
}

pub fn offer(titles: &[String]) -> String {
    format!("If you like, you can also add {}. Otherwise, say **done**.", list(titles))
}

pub fn still_needed(titles: &[String]) -> String {
    format!("The form still needs {}.", list(titles))
}

pub fn left_to_you(titles: &[String]) -> String {
    format!("{} Fill that in on the page, or say **continue** and I’ll ask again.", still_needed(titles))
}

pub fn confirm_press(label: &str) -> String {
    format!("Please check the form, then confirm below and I’ll press {}.", bold(label))
}

pub fn pressed(label: &str) -> String {
    format!("I pressed {}.", bold(label))
}

pub fn press_it_yourself(label: &str) -> String {
    format!("Please check the form, then press {} on the page.", bold(label))
}

pub fn not_finished(reason: &str) -> String {
    format!("I couldn’t finish yet. {}", quoted(reason))
}
