//! Messages that steer the conversation, and hold no value.

use linda_form::text::has_any;

use crate::text::Text;
use crate::vocabulary::is_in;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    Yes,
    No,
    Skip,
    Unsure,
    Back,
    Done,
    Pause,
    Greeting,
    Thanks,
    Help,
    Status,
    Wrong,
    Identity,
    /// A question about the field that was asked for.
    Why,
}

const COURTESY: &str =
    "please|just|ok|okay|oh|um|umm|hmm|well|sorry|actually|lets|can we|can i|can you|i think|now|and";
const TRAILING: &str =
    "please|thanks|thank|you|it|this|that|one|now|for|there|linda|question|field|form|the|then|again";

/// What the whole message must be, courtesies aside.
const COMMANDS: [(Intent, &str); 12] = [
    (Intent::Yes, "yes|y|yeah|yep|yup|sure|of course|correct|right|i do|i am|i agree|agree|i accept|true|fine|alright"),
    (Intent::No, "no|n|nope|nah|not really|i dont|im not|false|none|nothing"),
    (
        Intent::Skip,
        "skip|pass|na|not applicable|later|leave|leave it blank|leave blank|leave it empty|next|move on|keep",
    ),
    (Intent::Unsure, "idk|dunno|no idea|no clue|not sure|im not sure|i am not sure|maybe|whatever"),
    (Intent::Back, "back|go back|previous|undo"),
    (
        Intent::Done,
        "done|im done|i am done|all done|submit|send|finish|finished|im finished|thats|thats all|that is all|\
        thats everything|nothing else|continue|go ahead|go on|ready|im ready|all good|looks good|i did|i typed|\
        ive typed|i entered|ive entered|ive done|i filled it in|skip the rest|skip all|no thats all|yes submit|try",
    ),
    (
        Intent::Pause,
        "stop|cancel|quit|bye|goodbye|never mind|nevermind|wait|hold on|hang on|one moment|one sec|not yet",
    ),
    (
        Intent::Greeting,
        "hi|hello|hey|hiya|yo|howdy|good morning|good afternoon|good evening|start|begin|how are|lol|test",
    ),
    (Intent::Thanks, "thanks|thank|thx|cheers|great|cool|nice|perfect|awesome|got|thanks a lot|thank you very much"),
    (Intent::Help, "help|help me|i need help|what can you do|how does this work|what do i do|what is|whats"),
    (Intent::Status, "status|whats left|what is left|whats missing|what is missing|what else|what do you need"),
    (
        Intent::Wrong,
        "wrong|thats wrong|no thats wrong|thats not right|i made a mistake|oops|change|edit|change something",
    ),
];

/// What a short message need only hold.
const PHRASES: [(Intent, &str); 4] = [
    (
        Intent::Identity,
        "who are you|what are you|are you a|are you an|are you ai|are you human|are you real|are you chatgpt|is this a bot|\
        is this ai|to a human|real person",
    ),
    (
        Intent::Why,
        "why do you|why is this|why is that|why should i|why do i|do you need|do i have to|do i need to give|what do you mean|\
        what does that mean|what does this mean|what should i|is this required|is that required|is it required|\
        what are the options|what are my options|dont understand|what format",
    ),
    (Intent::Unsure, "dont know|do not know|dont remember|cant remember|not sure yet|havent decided"),
    (
        Intent::Skip,
        "rather not|dont have one|dont have a|dont have an|dont have any|do not have one|dont have it|dont have that|\
        dont want to say|dont want to give|dont want to share|prefer not|none of your",
    ),
];

pub fn of(text: &Text, from: usize) -> Option<Intent> {
    let start = text.past(from, COURTESY);
    if start >= text.len() {
        return Some(if text.has(from..start, "ok|okay") { Intent::Yes } else { Intent::Greeting });
    }
    if text.len() - start > 12 {
        return None;
    }
    let mut end = text.len();
    loop {
        let command = text.folded(start..end);
        if let Some((intent, _)) = COMMANDS.iter().find(|(_, commands)| is_in(&command, commands)) {
            return Some(*intent);
        }
        if end == start + 1 || !text.is(end - 1, TRAILING) {
            break;
        }
        end -= 1;
    }
    let message = text.folded(start..text.len());
    let in_passing = PHRASES.iter().find(|(_, phrases)| has_any(&message, phrases)).map(|(intent, _)| *intent);
    in_passing.or(is_in(&message, "why|what|huh|what for").then_some(Intent::Why))
}

/// What the visitor wants done with a field that they name with no value: "change my email", "clear the notes".
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Errand {
    Ask,
    Clear,
    Skip,
}

/// The errand, and the words that should name its field.
pub fn errand<'a>(text: &Text<'a>) -> (Option<Errand>, &'a str) {
    let start = text.past(text.past(0, COURTESY), "i want to|i need to|id like to|i would like to|let me");
    let (errand, end) = match text.phrase(start, "go back to|back to|change|edit|fix|update|correct|add|wrong") {
        Some(end) => (Some(Errand::Ask), end),
        None if text.is(start, "clear|remove|delete|erase") => (Some(Errand::Clear), start + 1),
        None if text.is(start, "skip|no") => (Some(Errand::Skip), start + 1),
        None => (None, start),
    };
    let is_wrong = text.is(text.len().wrapping_sub(1), "wrong|incorrect");
    (errand.or(is_wrong.then_some(Errand::Ask)), text.slice(end..text.len() - usize::from(is_wrong)))
}
