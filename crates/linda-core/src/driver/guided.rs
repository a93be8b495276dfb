//! Guided mode as a driver. Its moves become the same tool calls that a model makes, under the same hooks and policy.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use linda_form::{Field, Form, SiteAnswer};
use linda_guided::document::{FileFacts, is_about_child};
use linda_guided::{Cue, File, Guide, Move, SavedGuide, Scene};
use linda_providers::{FORM_VALUES, Message, Part, Role, StopReason, ToolCall};
use linda_text::fold::fold;
use serde_json::{Map, Value, json};

use super::{Driver, Reply, SavedDriver, TurnStart};
use crate::config::HookName;
use crate::context::Context;
use crate::conversation::{Answer, Conversation, StreamingMessage};
use crate::hooks::Event;
use crate::page::PageMount;
use crate::tools::{BuiltIn, ToolError, ToolOutcome, ToolOutput};
use crate::{LindaError, Task, VisitorFile, Written};

/// More than the reader of facts looks at, even in an archive.
const MOST_FILE_BYTES: usize = 1_000_000;
/// As the facade words it, so that it has a translation.
const READER_NOT_LOADED: &str = "its reader did not load. Check the connection, and send it again";

pub(crate) struct GuidedDriver {
    context: Rc<Context>,
    conversation: Rc<Conversation>,
    page: Rc<PageMount>,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    /// `None` until the first move, which takes up `saved` in the light of the page.
    guide: Option<Guide>,
    /// The guide as it was when it last spoke or pressed.
    saved: Option<SavedGuide>,
    /// The result of the last call. `None` at the start of a turn.
    outcome: Option<ToolOutcome>,
    /// The answer to a confirmation that this turn started with.
    answer: Option<Answer>,
    /// What the site made of a press, if that is what this turn started with.
    site_answer: Option<SiteAnswer>,
    /// Of this turn's files, by id.
    facts: BTreeMap<String, FileFacts>,
    has_call_out: bool,
}

impl GuidedDriver {
    pub fn new(context: Rc<Context>, conversation: Rc<Conversation>, page: Rc<PageMount>) -> Self {
        Self { context, conversation, page, state: RefCell::default() }
    }

    pub fn restore(&self, saved: Option<SavedGuide>) {
        self.state.replace(State { saved, ..State::default() });
    }

    /// Has the facts of each new file read, from the text that the workspace holds.
    async fn read_facts(&self) {
        let (unanswered, form) = (self.conversation.files.unanswered(), self.page.reader.last_look());
        let files: Vec<VisitorFile> =
            self.conversation.files.all().iter().filter(|file| unanswered.contains(&file.id)).cloned().collect();
        let mut facts = BTreeMap::new();
        for file in files {
            let read = read_facts(&self.context, &form, &file.id, file.text().ok()).await;
            facts.extend(read.map(|read| (file.id, read)));
        }
        self.state.borrow_mut().facts = facts;
    }

    /// Between what the guide makes of the cue and its reply, the handlers of `beforeGuidedReply` may fill fields, and
    /// give a text to say in place of the next question.
    async fn next_move(&self) -> Move {
        let (hooks, chat) = (&self.context.hooks, &self.conversation.chat);
        let next = if !hooks.has_handler(HookName::BeforeGuidedReply) {
            self.with_guide(|guide, cue, scene| guide.next(cue, scene)).await
        } else {
            match self
                .with_guide(|guide, cue, scene| guide.act(cue, scene).ok_or_else(|| guide.take_used_files()))
                .await
            {
                Ok(next) => next,
                Err(files) => {
                    let before = chat.filled_count();
                    // It takes no veto.
                    let changed = hooks.ask(Event::BeforeGuidedReply { files, text: String::new() }, 0).await;
                    self.with_guide(|guide, _, scene| {
                        if chat.filled_count() > before {
                            guide.count_fills(chat.filled_count(), scene);
                        }
                        guide.replace_question(changed.ok().and_then(|changed| changed.text));
                        guide.go_on(scene)
                    })
                    .await
                }
            }
        };
        let state = &mut *self.state.borrow_mut();
        state.has_call_out = !matches!(next, Move::Say { .. });
        // A press may be the page's last act.
        if matches!(next, Move::Say { .. } | Move::Press(_)) {
            state.saved = state.guide.as_ref().map(Guide::save);
        }
        next
    }

    async fn with_guide<T>(&self, act: impl FnOnce(&mut Guide, Cue, &Scene) -> T) -> T {
        let (form, actions) = (self.page.reader.look_unless_kept().await, self.page.reader.actions());
        let earlier = self.page.reader.journey().earlier_fields(&form);
        with_scene(&self.context, &form, |scene| {
            let scene = Scene {
                earlier: &earlier,
                actions: &actions.list,
                data_points: &self.context.agents.current().data_points.as_fields(),
                waiting: &self.page.confirmations.fields(),
                has_card: self.page.confirmations.is_any_open(),
                ..*scene
            };
            self.cue_guide(&scene, act)
        })
    }

    fn cue_guide<T>(&self, scene: &Scene, act: impl FnOnce(&mut Guide, Cue, &Scene) -> T) -> T {
        let text = self.conversation.chat.unanswered_text();
        let (all_files, unanswered) = (self.conversation.files.all(), self.conversation.files.unanswered());
        let State { guide, saved, outcome, answer, site_answer, facts, .. } = &mut *self.state.borrow_mut();
        let none = FileFacts::default();
        let new_files = all_files.iter().filter(|file| unanswered.contains(&file.id));
        let files: Vec<File> = new_files.map(|file| as_guided_file(file, facts.get(&file.id), &none)).collect();
        let cue = match (&*outcome, &*answer) {
            (Some(Ok(ToolOutput::Written(Written::Fields(receipt)))), _) => Cue::Filled(receipt),
            (Some(Ok(ToolOutput::Written(Written::Press(result)))), _) => Cue::Pressed(result),
            (Some(Ok(ToolOutput::Completion(completion))), _) => Cue::Completed(completion),
            (Some(Err(ToolError::Vetoed(veto))), _) => Cue::Failed(Some(veto)),
            (Some(_), _) => Cue::Failed(None),
            (None, _) if let Some(answer) = site_answer => Cue::SiteAnswered(answer),
            (None, Some(answer)) if text.is_empty() && files.is_empty() => {
                Cue::Answer { yes: answer.is_done, field: answer.field.as_deref() }
            }
            (None, _) => Cue::Message { text: &text, files: &files },
        };
        let guide = guide.get_or_insert_with(|| Guide::restore(saved.clone().unwrap_or_default(), scene));
        act(guide, cue, scene)
    }

    fn reply(&self, next: Move, chat_message: &mut StreamingMessage) -> Reply {
        let (part, stop) = match next {
            Move::Fill(writes) => {
                let values: Map<String, Value> = writes.into_iter().map(|(name, write)| (name, json!(write))).collect();
                self.call(BuiltIn::Write, json!({ "path": FORM_VALUES, "content": values }))
            }
            Move::Press(name) => {
                let path = format!("/page/actions/{name}.json");
                self.call(BuiltIn::Write, json!({ "path": path, "content": { "do": "click" } }))
            }
            Move::Complete { summary, data } => {
                self.call(BuiltIn::Complete, json!({ "summary": summary, "data": data }))
            }
            Move::Say { text, replies } => {
                chat_message.offer(replies);
                chat_message.push(&text);
                (Part::Text(text), StopReason::End)
            }
        };
        Reply { message: Message { role: Role::Assistant, parts: vec![part] }, stop }
    }

    fn call(&self, tool: BuiltIn, args: Value) -> (Part, StopReason) {
        let (id, name) = (self.conversation.chat.next_id("call"), tool.name().into());
        (Part::ToolCall(ToolCall { id, name, args, fault: None, exact_args: None }), StopReason::ToolCalls)
    }
}

impl Driver for GuidedDriver {
    fn begin_turn(&self, start: TurnStart) -> Task<'_, ()> {
        let Conversation { chat, files, notes, .. } = &*self.conversation;
        let (mut state, notes) = (self.state.borrow_mut(), notes.take());
        (state.outcome, state.answer) = (None, notes.answer);
        state.site_answer = notes.site_answer.filter(|_| !matches!(start, TurnStart::Message(_)));
        // The message that led to the press has been read, and the guide has kept what is left of it.
        if state.site_answer.is_some() {
            chat.mark_answered();
            files.mark_answered();
        }
        Box::pin(async {
            let text = self.conversation.chat.unanswered_text();
            self.context.vocabulary.load_for(&text, &*self.context.ports.host).await;
            self.read_facts().await;
        })
    }

    fn next_reply<'a>(&'a self, chat_message: &'a mut StreamingMessage) -> Task<'a, Result<Reply, LindaError>> {
        Box::pin(async move { Ok(self.reply(self.next_move().await, chat_message)) })
    }

    fn record_result(&self, _: &ToolCall, outcome: ToolOutcome) {
        self.state.borrow_mut().outcome = Some(outcome);
    }

    fn was_interrupted(&self) -> bool {
        self.state.borrow().has_call_out
    }

    fn save(&self) -> Option<SavedDriver> {
        self.state.borrow().saved.clone().map(SavedDriver::Guided)
    }
}

/// Calls `read` with the form as the rules see it, and nothing of a conversation.
pub(crate) fn with_scene<T>(context: &Context, form: &Form, read: impl FnOnce(&Scene) -> T) -> T {
    let Context { ports, config, vocabulary, .. } = context;
    let fields: Vec<Field> = form.fields().cloned().collect();
    read(&Scene {
        fields: &fields,
        earlier: &[],
        errors: &form.errors,
        actions: &[],
        data_points: &[],
        waiting: &[],
        locale: &config.locale.clone().unwrap_or_else(|| ports.page.place().locale),
        today: ports.clock.today(),
        now: Some(ports.clock.time_of_day()),
        phrases: config.phrases(),
        has_card: false,
        languages: &vocabulary.languages(),
    })
}

/// What the text of the file `id` states. `None` if it has none, or the reader did not load.
pub(crate) async fn read_facts(context: &Context, form: &Form, id: &str, text: Option<&str>) -> Option<FileFacts> {
    let text = text?.get(..text?.floor_char_boundary(MOST_FILE_BYTES))?;
    let is_about_child = form.fields().any(|field| is_about_child(&fold(field.caption())));
    context.ports.host.read_facts(id, text, is_about_child).await
}

pub(crate) fn as_guided_file<'a>(file: &'a VisitorFile, facts: Option<&'a FileFacts>, none: &'a FileFacts) -> File<'a> {
    File {
        path: file.path(),
        name: &file.name,
        media_type: &file.media_type,
        text: file.text().and_then(|text| facts.map(|_| text).ok_or(READER_NOT_LOADED)),
        facts: facts.unwrap_or(none),
        can_be_attached: !file.refused && file.size > 0,
    }
}
