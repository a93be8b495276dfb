//! Reads one response, of any status.

use std::mem::take;

use crate::diagnosis::Diagnosis;
use crate::draft::Draft;
use crate::framing::{Frame, Framer};
use crate::wire::{self, Flow};
use crate::{Event, Failure, FailureKind, json, retry_after};

const MAX_ERROR_BYTES: usize = 64 << 10;

#[derive(Clone, Debug, Default)]
pub struct ResponseHead {
    pub status: u16,
    /// Names are in lower case.
    pub headers: Vec<(String, String)>,
    /// Unix time, for a `retry-after` date. It also keeps the ids that Linda invents for calls apart.
    pub now_ms: f64,
}

impl ResponseHead {
    pub(crate) fn header(&self, wanted: &str) -> Option<&str> {
        self.headers.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.trim())
    }
}

/// Yields exactly one `Done` or `Failed`, from `feed` or from `finish`, and nothing after it.
pub struct Decoder {
    head: ResponseHead,
    diagnosis: Diagnosis,
    framer: Framer,
    draft: Draft,
    error_body: Vec<u8>,
    ended: bool,
}

impl Decoder {
    pub(crate) fn new(diagnosis: Diagnosis, head: &ResponseHead) -> Self {
        let draft = Draft::new(diagnosis.provider);
        Self { head: head.clone(), diagnosis, framer: Framer::default(), draft, error_body: Vec::new(), ended: false }
    }

    pub fn feed(&mut self, chunk: &[u8]) -> Vec<Event> {
        for &byte in chunk {
            if self.ended {
                break;
            }
            if self.is_error() {
                self.error_body.push(byte);
                if self.error_body.len() == MAX_ERROR_BYTES {
                    self.end_error();
                }
            } else if let Some(frame) = self.framer.push(byte) {
                self.read(frame);
            }
        }
        take(&mut self.draft.events)
    }

    /// The body has ended, cleanly or not.
    pub fn finish(mut self) -> Vec<Event> {
        if !self.ended && self.is_error() {
            self.end_error();
        }
        if !self.ended
            && let Some(frame) = self.framer.finish()
        {
            self.read(frame);
        }
        if !self.ended {
            self.read(Frame::End);
        }
        self.draft.events
    }

    fn is_error(&self) -> bool {
        !(200..300).contains(&self.head.status)
    }

    fn read(&mut self, frame: Frame) {
        let codec = wire::codec(self.diagnosis.provider);
        match frame {
            Frame::Json(event) => {
                let flow = match json::at(&event, "error") {
                    error if error.is_object() || !error.as_str().unwrap_or("").is_empty() => Flow::Error(&event),
                    _ => codec.read(&event, &mut self.draft),
                };
                match flow {
                    Flow::Error(error) => self.fail(self.diagnosis.error(self.head.status, error)),
                    _ if self.draft.overflows() => self.read(Frame::TooLarge),
                    Flow::Done => self.succeed(),
                    Flow::More => {}
                }
            }
            Frame::End if codec.may_end(&self.draft) => self.succeed(),
            Frame::End => self.fail(self.diagnosis.broken("ended before it was complete")),
            Frame::Garbled => self.fail(self.diagnosis.broken("is not valid JSON")),
            Frame::Html => self.fail(Failure { retryable: false, ..self.diagnosis.broken("is a web page") }),
            Frame::TooLarge => self.fail(Failure { retryable: false, ..self.diagnosis.broken("is too large") }),
        }
    }

    fn end_error(&mut self) {
        let body = String::from_utf8_lossy(&self.error_body);
        let body = body.trim();
        // A web page says nothing worth quoting.
        let error = json::parse(body).unwrap_or_else(|| if body.starts_with('<') { "" } else { body }.into());
        let mut failure = self.diagnosis.error(self.head.status, &error);
        match self.head.header("x-should-retry") {
            Some("false") => failure.retryable = false,
            Some("true") if failure.kind == FailureKind::Rejected => failure.retryable = true,
            _ => {}
        }
        self.fail(Failure { retry_after_ms: retry_after::wait_ms(&self.head), ..failure });
    }

    fn succeed(&mut self) {
        let reply = self.draft.reply(self.head.now_ms as u64);
        self.draft.events.push(Event::Done(reply));
        self.ended = true;
    }

    fn fail(&mut self, failure: Failure) {
        self.draft.events.push(Event::Failed(failure));
        self.ended = true;
    }
}
