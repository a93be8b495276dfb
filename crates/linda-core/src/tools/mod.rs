//! Running the driver's calls. Every call gets a result, and none gets round the hook or the agent's limits.

mod complete;
mod files;
mod toolbox;
mod write;

use linda_form::text::{clip, collapse, nearest, some_of};
use linda_providers::{CallFault, ToolCall, ToolResult, ToolSpec};
use linda_vfs::Code;
use serde_json::Value;

pub(crate) use files::path_in;
pub(crate) use toolbox::Toolbox;
pub(crate) use write::{HOW_TO_FILL, only_fills};

use crate::json::{Lenient, to_json, to_text};
use crate::mounts::OwnerCode;
use crate::session::{Note, add_result};
use crate::task::together;
use crate::{Engine, ErrorCode, LindaError, Task, parts, schema};

const MAX_RESULT_CHARS: usize = 12_000;
const MAX_CALLS_IN_REPLY: usize = 64;
const MAX_SAME_FAILURES: usize = 3;
const MAX_HANDOFFS: u32 = 3;

/// What a tool gives: text for the model, or an error that says what would work.
pub(crate) type Answer = Result<String, String>;

/// What one turn has done so far.
#[derive(Default)]
pub(crate) struct Progress {
    failures: Vec<String>,
    handoffs: u32,
}

impl Progress {
    pub fn note_failed(&mut self, call: &ToolCall) -> Result<(), LindaError> {
        self.note_failure(format!("{} {}", call.name, to_json(&call.args)))
    }

    /// Ends the turn of a model that keeps making the same failing call.
    pub fn note_failure(&mut self, call: String) -> Result<(), LindaError> {
        // A model that is stuck varies its spaces.
        let call = collapse(&call).replace(": ", ":").replace(", ", ",").replace("{ ", "{");
        if self.failures.iter().filter(|known| **known == call).count() + 1 >= MAX_SAME_FAILURES {
            let message = format!("The model repeated a failing call {MAX_SAME_FAILURES} times: {}", clip(&call, 200));
            return Err(ErrorCode::ModelLoop.with(message));
        }
        self.failures.push(call);
        Ok(())
    }
}

fn only_reads(tool: &str) -> bool {
    matches!(tool, "tree" | "ls" | "read" | "grep")
}

/// A receipt in which nothing was written is a failure too.
fn has_failed(answer: &Answer) -> bool {
    answer.as_ref().map_or(true, |text| {
        let is_receipt = text.starts_with(r#"{"fields":"#) || text.starts_with(r#"{"status":"#);
        is_receipt && !["filled", "done"].iter().any(|status| text.contains(&format!(r#""status":"{status}""#)))
    })
}

impl Engine {
    /// Neighbouring reads run together; everything else runs in order.
    pub(crate) async fn run_calls(&self, calls: &[ToolCall], progress: &mut Progress) -> Result<(), LindaError> {
        let (calls, surplus) = calls.split_at_checked(MAX_CALLS_IN_REPLY).unwrap_or((calls, &[]));
        let mut looping = Ok(());
        for group in calls.chunk_by(|a, b| only_reads(&a.name) && only_reads(&b.name)) {
            let handoffs = progress.handoffs;
            let answers = together(group.iter().map(|call| self.run_call(call, handoffs)).collect()).await;
            for (call, answer) in group.iter().zip(answers) {
                if has_failed(&answer) {
                    looping = looping.and(progress.note_failed(call));
                }
                self.record(call, answer);
            }
        }
        for call in surplus {
            self.record(call, Err(format!("Not run: one reply makes at most {MAX_CALLS_IN_REPLY} calls.")));
        }
        let handoff = self.world.session.borrow_mut().handoff.take();
        if let Some(index) = handoff {
            progress.handoffs += 1;
            self.switch_agent(index);
        }
        looping
    }

    fn record(&self, call: &ToolCall, answer: Answer) {
        let is_error = answer.is_err();
        let mut content = answer.unwrap_or_else(|message| message);
        if content.chars().nth(MAX_RESULT_CHARS + 400).is_some() && !self.is_guided.get() {
            content = format!("{}\n[Cut off here. Ask for less at a time.]", clip(&content, MAX_RESULT_CHARS));
        }
        if self.world.ports.host.listens("toolResult") {
            let (tool, args) = (call.name.as_str(), call.args.clone());
            self.world.tell(
                "toolResult",
                object! { "tool": tool, "args": args, "result": content.as_str(), "isError": is_error },
            );
        }
        let result = ToolResult { id: call.id.clone(), name: call.name.clone(), content, is_error };
        add_result(&mut self.world.session.borrow_mut().history, result);
    }

    fn run_call<'a>(&'a self, call: &'a ToolCall, handoffs: u32) -> Task<'a, Answer> {
        Box::pin(async move {
            let (name, args) = self.admit(call, &self.toolbox.specs()).await?;
            let args = &args;
            match name.as_str() {
                "write" => self.write(args).await,
                "complete" => parts::complete(self, args).await.map_err(|error| self.explain(error.into()))?.await,
                name => {
                    parts::run_tool(self, name, args, handoffs).await.map_err(|error| self.explain(error.into()))?.await
                }
            }
        })
    }

    /// The tool that a call means and its arguments, once the hook has let it pass.
    pub(crate) async fn admit(&self, call: &ToolCall, specs: &[ToolSpec]) -> Result<(String, Value), String> {
        let Some(spec) = specs.iter().find(|spec| spec.name.eq_ignore_ascii_case(&call.name)) else {
            let names: Vec<&str> = specs.iter().map(|spec| spec.name.as_str()).collect();
            let guess = nearest(&call.name, &names).map(|name| format!(" Did you mean {name}?")).unwrap_or_default();
            return Err(format!("No tool {}.{guess} The tools are: {}.", clip(&call.name, 64), some_of(&names, 40)));
        };
        match call.fault {
            Some(CallFault::CutOff) => {
                return Err("Not run: the arguments were cut off. Send less in one call.".into());
            }
            Some(CallFault::Malformed) => {
                return Err(format!("Not run: the arguments must be one JSON object: {}", to_json(&spec.schema)));
            }
            None => {}
        }
        let payload =
            object! { "tool": spec.name.as_str(), "args": call.args.clone(), "agent": self.world.agent().name };
        let heard = self.world.ask("onToolCall", payload, 0).await.map_err(|veto| veto.message())?;
        Ok((spec.name.clone(), heard.at("args").clone()))
    }

    pub(crate) async fn run_other_tool(&self, name: &str, args: &Value, handoffs: u32) -> Answer {
        match self.toolbox.owners_tool(name) {
            Some(tool) => {
                if let Some(skill) = &tool.skill {
                    self.skills.activate(skill, 0).await.map_err(|veto| veto.message())?;
                }
                self.run_owner_tool(tool.id, &tool.spec.schema, args).await
            }
            None if name == "handoff" => self.handoff(args, handoffs).await,
            None => self.run_reading_tool(name, args, &self.world.caller()).await,
        }
    }

    async fn run_owner_tool(&self, id: u32, schema: &Value, args: &Value) -> Answer {
        let problems = schema::problems(schema, args, "args");
        if !problems.is_empty() {
            return Err(format!("Not run: {}. The schema is {}", problems.join("; "), to_json(schema)));
        }
        self.page.look();
        match (OwnerCode { world: self.world.clone(), id, from_visitor: false })
            .call("handler", vec![args.clone()])
            .await
        {
            Ok(Some(Value::Null) | None) => Ok("Done.".into()),
            Ok(Some(result)) => Ok(to_text(&result)),
            Err(error) => {
                let code =
                    if error.code == Code::TimedOut { ErrorCode::Vfs(error.code) } else { ErrorCode::ToolFailed };
                self.world.report(&code.with(error.message.clone()));
                Err(format!("The tool failed: {}", error.message))
            }
        }
    }

    async fn handoff(&self, args: &Value, handoffs: u32) -> Answer {
        let (from, to, reason) = (self.world.agent().name, args.text("agent"), args.text("reason"));
        let agents = &self.world.config.agents;
        let Some(index) = agents.iter().position(|agent| agent.name == to && agent.name != from) else {
            let others: Vec<&str> =
                agents.iter().map(|agent| agent.name.as_str()).filter(|name| *name != from).collect();
            return Err(format!("agent is one of: {}.", others.join(", ")));
        };
        if handoffs >= MAX_HANDOFFS {
            return Err("No more handoffs for this message. Answer the visitor yourself.".into());
        }
        let payload = object! { "from": from.as_str(), "to": to, "reason": reason };
        self.world.ask("onHandoff", payload, 0).await.map_err(|veto| veto.message())?;
        let mut session = self.world.session.borrow_mut();
        session.handoff = Some(index);
        session.notes.push(Note {
            text: format!("{from} handed the visitor over to you, {to}. The reason: {reason}"),
            answer: None,
        });
        Ok("Handed off.".into())
    }
}
