//! The kinds of word that guided mode asks a language for. `linda-text/languages` holds the words.

use linda_text::Term;

/// A whole message that steers the conversation, labelled as `Command` is.
pub const COMMAND: Term = Term("command");
pub const NO: Term = Term("command no");
/// A phrase that makes a short message that command, wherever it stands: "don't know".
pub const COMMAND_WITHIN: Term = Term("command-within");
/// A verb for a field that is named with no value.
pub const EDIT: Term = Term("edit");
pub const EDIT_CLEAR: Term = Term("edit clear");
pub const EDIT_SKIP: Term = Term("edit skip");
/// What may stand round a command or an answer and adds nothing: "please", "um".
pub const FILLER: Term = Term("filler");
/// What leads up to an answer: "it's", "just put".
pub const LEAD_IN: Term = Term("lead-in");
/// What leads up to the answer only where any text is one: "I'd like", "call it".
pub const FRAME: Term = Term("frame");
/// What shows that an earlier value is being replaced.
pub const CORRECTION: Term = Term("correction");
/// That value is the last one given: "I meant".
pub const CORRECTION_OF_LATEST: Term = Term("correction latest");
/// What takes back the value before it, where one of the same kind follows: "3, sorry, 4".
pub const RETRACTION: Term = Term("retraction");
/// One that needs a pause after it, since without one it means "not".
pub const PAUSED_RETRACTION: Term = Term("retraction paused");
/// A verb that the old option follows: "swap Team for Pro".
pub const REPLACE: Term = Term("replace");
/// What moves the day or the time that was given last, after a length: "an hour later".
pub const SHIFT: Term = Term("shift");

/// What starts a new clause: "but", "because".
pub const CONJUNCTION: Term = Term("conjunction");
/// What opens a question.
pub const QUESTION: Term = Term("question");
/// "Can you".
pub const REQUEST: Term = Term("question request");
/// "Do you have".
pub const INQUIRY: Term = Term("question inquiry");
/// "Is", "does".
pub const CLOSED_QUESTION: Term = Term("question closed");
/// "Why".
pub const OPEN_QUESTION: Term = Term("question open");
/// What ends a question in place of a question mark.
pub const QUESTION_END: Term = Term("question-end");
pub const REQUEST_END: Term = Term("question-end request");
/// What shows that a question is after information, however it opens: "how much".
pub const CURIOSITY: Term = Term("curiosity");
/// What makes a clause an opinion or a supposition: "too expensive", "if I".
pub const REMARK: Term = Term("remark");
pub const PAST: Term = Term("past");
/// What tells how things are or were, unless a wish stands beside it: "was", "costs".
pub const REPORT: Term = Term("report");
/// What shows that the visitor is asking for something: "want", "book".
pub const WISH: Term = Term("wish");
/// Words of conversation, which no name, street or code holds: "you", "is", "annoying".
pub const TALK: Term = Term("talk");
pub const NEGATION: Term = Term("negation");
/// A negation that follows what it is about: "not needed".
pub const NEGATION_AFTER: Term = Term("negation-after");
pub const OR: Term = Term("or");
pub const ARTICLE: Term = Term("article");

/// "I", "we".
pub const SPEAKER: Term = Term("speaker");
/// The visitor as one of a group: "me", "myself".
pub const SELF: Term = Term("self");
pub const POSSESSIVE: Term = Term("possessive");
/// "He", "her".
pub const THIRD_PERSON: Term = Term("third-person");
/// Whom or what a detail belongs to, where it is not the visitor's present one: `boss`, `emergency`, `former`.
pub const PARTY: Term = Term("party");
pub const EMERGENCY: Term = Term("party emergency");
pub const RECIPIENT: Term = Term("party recipient");
/// The labels of the parties that the rules themselves ask about.
pub const PARENT: &str = "parent";
pub const CHILD: &str = "child";
/// Who may come along, with how many they are: "wife" is 1, "parents" 2, and "friends" 0 for unknown.
pub const COMPANION: Term = Term("companion");
/// "Just", before "me".
pub const ONLY: Term = Term("only");
/// The visitor with nobody else: "travelling alone".
pub const ALONE: Term = Term("self alone");
/// What makes the number after it a change to a count, with its sign: "add" is 1, "remove" -1.
pub const CHANGE_BEFORE: Term = Term("change-before");
/// What does so after the number: "more", "fewer". With 0, the number is a share: "in each".
pub const CHANGE_AFTER: Term = Term("change-after");
/// What adds one with no number.
pub const ANOTHER: Term = Term("another");

/// What a word of a caption or of a message is about. Words with one label stand for each other in every language.
pub const TOPIC: Term = Term("topic");
/// Like [`TOPIC`], for a word that says so only in a message.
pub const CUE: Term = Term("cue");
/// A caption's word that does not tell one field from another.
pub const GENERIC: Term = Term("generic");
pub use linda_text::term::OPTION;
pub const MALE: Term = Term("option male");
/// The option for all that a list lacks.
pub const OTHER: Term = Term("option other");
pub const PERIODS: [Term; 4] =
    [Term("option weekly"), Term("option monthly"), Term("option quarterly"), Term("option yearly")];
/// What joins a field's name to its value: "is".
pub const IS: Term = Term("is");
/// What does so after a verb of change: "to".
pub const BECOMES: Term = Term("becomes");
/// What makes a long number something other than a phone's: "order", "IBAN".
pub const REFERENCE: Term = Term("reference");

/// What leads up to the visitor's name.
pub const NAME_BEFORE: Term = Term("name-before");
/// "My name is".
pub const SURE_NAME_BEFORE: Term = Term("name-before sure");
/// "Under the name".
pub const BOOKED_UNDER: Term = Term("name-before booking");
/// "I'm".
pub const LIKELY_NAME_BEFORE: Term = Term("name-before likely");
/// "Regards".
pub const SIGN_OFF: Term = Term("name-before closing");
/// What follows the name: "here".
pub const NAME_AFTER: Term = Term("name-after");
/// "Is my name".
pub const SURE_NAME_AFTER: Term = Term("name-after sure");
/// A family name that often follows a word that could also lead to a company: the "Silva" of "da Silva".
pub const SURNAME: Term = Term("surname");
/// A common second given name, in a language whose speakers have two family names.
pub const GIVEN_NAME: Term = Term("given-name");
/// What leads up to the visitor's company: "we are".
pub const COMPANY_BEFORE: Term = Term("company-before");
/// "I work at".
pub const SURE_COMPANY_BEFORE: Term = Term("company-before sure");
pub const COMPANY_AFTER: Term = Term("company-after");
/// What joins a name or a job to a company: "from", "at".
pub const COMPANY_LINK: Term = Term("company-link");
/// One that leads to little else.
pub const SURE_COMPANY_LINK: Term = Term("company-link sure");
/// Labelled with how it is written: "GmbH".
pub const LEGAL_FORM: Term = Term("legal-form");
pub const JOB_BEFORE: Term = Term("job-before");
/// The word that makes a phrase a job's title: "engineer".
pub const JOB: Term = Term("job");
/// One that goes on to what it is of: "head".
pub const JOB_OF: Term = Term("job of");
/// What stands next to a proper noun. With a label other than those below, the noun is no place: "interested in".
pub const PLACE: Term = Term("place");
pub const PLACE_FROM: Term = Term("place from");
pub const PLACE_TO: Term = Term("place to");
pub const PLACE_IN: Term = Term("place in");
pub const PLACE_AT: Term = Term("place at");
/// "I live in".
pub const PLACE_HOME: Term = Term("place home");
pub const CALLED: Term = Term("place called");
/// "Watch".
pub const SHOW: Term = Term("place show");
/// A word in lower case that may stand inside a proper noun: "of", "upon".
pub const NAME_JOINT: Term = Term("name-joint");
/// What the visitor does by sending the form: "sign up".
pub const FORM_ACTION: Term = Term("form-action");
/// What joins the members of a group: "and", "plus".
pub const TOGETHER: Term = Term("together");
/// What leads from a group to a part of it: "of which".
pub const INCLUDING: Term = Term("including");
/// What may only follow a command or an answer: the "it" of "skip it", "would be great".
pub const FILLER_AFTER: Term = Term("filler-after");
/// What makes a question for a yes or a no an inquiry: "available".
pub const AVAILABLE: Term = Term("available");
/// A phrase with a negation in it that turns nothing down: "don't mind".
pub const CONSENTING: Term = Term("consenting");
/// The first word of many towns' names: "San", "Fort".
pub const TOWN_PREFIX: Term = Term("town-prefix");
/// The visitor on their way, which may lead to those who come with them: "I'm coming".
pub const COMING: Term = Term("coming");
/// The word for the `@` of an email address.
pub const AT_SIGN: Term = Term("at-sign");
/// The word for its dots.
pub const DOT: Term = Term("dot");
/// A caption's word that shows that it asks about the past: "incident", "purchase".
pub const HAPPENED: Term = Term("happened");
/// A phrase that names a field and also leads up to its value: "allergic to".
pub const LINKING: Term = Term("linking");
/// An everyday word that picks the option of that name when it describes the visitor or their request: "I'm vegan".
pub const TRAIT: Term = Term("trait");
/// What says which kind of room is wanted: "double".
pub const ROOM_KIND: Term = Term("room-kind");
/// A caption's word that shows that it asks what the visitor is after, and not how things are: "maximum", "expected".
pub const SOUGHT: Term = Term("sought");
/// What makes a figure tell how things are now: "current".
pub const PRESENT: Term = Term("present");
/// What makes the amount after it one that somebody has: "only have".
pub const HOLDING: Term = Term("holding");
/// What stands between an amount and whom it is for, or before both: "to", "pay".
pub const PAYEE_BEFORE: Term = Term("payee-before");
/// A caption's word for bringing something back, which is done whole days after it was fetched: "drop-off".
pub const HANDING_BACK: Term = Term("handing-back");
/// A caption's word that invites a question or a request: "message".
pub const INVITING: Term = Term("inviting");
/// What shows that a day, a time or a number is put forward: "suits", "let's say".
pub const FITTING: Term = Term("fitting");
/// What makes an amount one that is earned: "earn", "salary".
pub const EARNING: Term = Term("earning");
