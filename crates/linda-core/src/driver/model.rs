//! One request to the model: hooks, streaming, time-outs and retries.

use std::cell::{Cell, RefCell};

use linda_providers::{Backoff, Endpoint, Event, Failure, FailureKind, HttpRequest, Provider, Reply, Request, Route};
use serde_json::Value;

use super::{Bubble, Thought};
use crate::config::{Config, invalid};
use crate::json::{Lenient, to_text, to_value};
use crate::session::drop_reasoning;
use crate::task::unless;
use crate::world::World;
use crate::{Engine, ErrorCode, LindaError, parts};

const DEFAULT_TOKENS: u32 = 2_000_000;
const DEFAULT_STALL_MS: u32 = 60_000;
const DEFAULT_CONTEXT_TOKENS: u32 = 100_000;
/// Ollama sets memory aside for the whole context.
const OLLAMA_CONTEXT_TOKENS: u32 = 16_384;
const PROBE_MS: u32 = 3_000;
const MAX_DESCRIPTION_BYTES: usize = 16_000;

pub(crate) struct ModelDriver {
    /// Behind a proxy the provider and model are placeholders until the proxy has named them.
    endpoint: RefCell<Endpoint>,
    context_tokens: Option<u32>,
    /// The server has answered this page, so a request that fails now was not refused by CORS.
    is_admitted: Cell<bool>,
}

impl ModelDriver {
    pub fn new(config: &Config) -> Self {
        let transport = &config.transport;
        let text = |key| transport.at(key).as_str().map(str::to_owned);
        let header = |(name, value): (&String, &Value)| (name.clone(), to_text(value));
        let endpoint = Endpoint {
            provider: Provider::named(transport.text("provider")).unwrap_or(Provider::OpenaiCompatible),
            model: transport.text("model").to_owned(),
            route: match text("url") {
                Some(url) => Route::Proxy {
                    url,
                    headers: transport.at("headers").as_object().into_iter().flatten().map(header).collect(),
                },
                None => Route::Direct { base_url: text("baseUrl"), api_key: text("apiKey") },
            },
            options: transport.at("options").as_object().cloned().unwrap_or_default(),
            context_tokens: config.limits.context_tokens.unwrap_or(OLLAMA_CONTEXT_TOKENS),
        };
        Self {
            endpoint: RefCell::new(endpoint),
            context_tokens: config.limits.context_tokens,
            is_admitted: Cell::default(),
        }
    }

    /// Finds at the start what would fail every request.
    pub fn check(&self) -> Result<(), LindaError> {
        self.endpoint.borrow().encode(&Request::default()).map(drop).map_err(|failure| invalid(&failure.message))
    }

    pub fn context_tokens(&self) -> u32 {
        let is_ollama = self.endpoint.borrow().provider == Provider::Ollama;
        self.context_tokens.unwrap_or(if is_ollama { OLLAMA_CONTEXT_TOKENS } else { DEFAULT_CONTEXT_TOKENS })
    }

    /// Tries again where that can help, but never once text has come: it would be shown twice.
    async fn exchange(&self, world: &World, request: &Request, bubble: &mut Bubble<'_>) -> Result<Reply, Failure> {
        let mut backoff = Backoff::default();
        loop {
            let failure = match self.attempt(world, request, bubble).await {
                Ok(reply) => return Ok(reply),
                Err(failure) => failure,
            };
            // The visitor has already waited out a stall once.
            let may_retry = bubble.is_empty() && failure.kind != FailureKind::Stalled;
            let wait = backoff.next_wait_ms(&failure, world.ports.clock.random()).filter(|_| may_retry);
            world.ports.clock.sleep(wait.ok_or(failure)?).await;
        }
    }

    async fn attempt(&self, world: &World, request: &Request, bubble: &mut Bubble<'_>) -> Result<Reply, Failure> {
        if self.endpoint.borrow().model.is_empty() {
            self.ask_proxy(world).await?;
        }
        let endpoint = self.endpoint.borrow().clone();
        let (head, mut body) = self.connect(world, &endpoint, endpoint.encode(request)?).await?;
        let mut decoder = endpoint.decoder(&head);
        while let Some(chunk) = unless_stalled(world, body.next_chunk()).await? {
            if let Some(end) = pass_on(decoder.feed(&chunk), bubble) {
                return end;
            }
        }
        pass_on(decoder.finish(), bubble)
            .unwrap_or_else(|| Err(Failure::new(FailureKind::StreamBroken, &["The stream ended early."])))
    }

    /// The proxy's `GET` names the provider and the model, so that the page need not.
    async fn ask_proxy(&self, world: &World) -> Result<(), Failure> {
        let endpoint = self.endpoint.borrow().clone();
        let mut request = HttpRequest { body: None, ..endpoint.encode(&Request::default())? };
        request.headers.retain(|(name, _)| name != "content-type");
        let (head, mut body) = self.connect(world, &endpoint, request).await?;
        let mut bytes = Vec::new();
        while let Some(chunk) =
            unless_stalled(world, body.next_chunk()).await?.filter(|_| bytes.len() < MAX_DESCRIPTION_BYTES)
        {
            bytes.extend(chunk);
        }
        let answer: Value = serde_json::from_str(&String::from_utf8_lossy(&bytes)).unwrap_or_default();
        if let Some(provider) = Provider::named(answer.text("provider")).filter(|_| !answer.text("model").is_empty()) {
            let mut endpoint = self.endpoint.borrow_mut();
            (endpoint.provider, endpoint.model) = (provider, answer.text("model").to_owned());
            return Ok(());
        }
        let mut decoder = endpoint.decoder(&head);
        let refusal = decoder.feed(&bytes).into_iter().chain(decoder.finish()).find_map(|event| match event {
            Event::Failed(failure) if head.status >= 400 && !matches!(head.status, 404 | 405) => Some(failure),
            _ => None,
        });
        let cure = "transport.url is not a Linda proxy: a GET must answer {provider, model}. Route GET and POST to lindaProxy().";
        Err(refusal.unwrap_or_else(|| Failure::new(FailureKind::Rejected, &[cure])))
    }

    /// `fetch` fails alike for a server that is down, one that refuses this origin, and a connection that dropped.
    async fn connect(&self, world: &World, endpoint: &Endpoint, request: HttpRequest) -> Result<Response, Failure> {
        let ports = &world.ports;
        // A refusal happens every time, and a dropped connection seldom twice.
        for _ in 0..2 {
            if let Some(response) = unless_stalled(world, ports.http.send(request.clone())).await? {
                self.is_admitted.set(true);
                return Ok(response);
            }
            if unless(ports.clock.sleep(PROBE_MS), ports.http.answers(&request.url)).await != Some(true) {
                return Err(endpoint.unreachable(false));
            }
            if self.is_admitted.get() {
                return Err(Failure::new(FailureKind::Network, &["The connection to the model dropped. Try again."]));
            }
        }
        Err(endpoint.unreachable(true))
    }
}

type Response = (linda_providers::ResponseHead, Box<dyn crate::ports::Body>);

async fn unless_stalled<T>(world: &World, work: crate::Task<'_, T>) -> Result<T, Failure> {
    let limit = world.config.limits.stall_ms.unwrap_or(DEFAULT_STALL_MS);
    let message = ["The model sent nothing for ", &limit.to_string(), " ms. Try again, or raise limits.stallMs."];
    unless(world.ports.clock.sleep(limit), work).await.ok_or_else(|| Failure::new(FailureKind::Stalled, &message))
}

/// Shows the text among `events`, and gives the end if it is among them.
fn pass_on(events: Vec<Event>, bubble: &mut Bubble) -> Option<Result<Reply, Failure>> {
    events.into_iter().find_map(|event| match event {
        Event::Text(delta) => {
            bubble.push(&delta);
            None
        }
        Event::Done(reply) => Some(Ok(reply)),
        Event::Failed(failure) => Some(Err(failure)),
    })
}

impl Engine {
    pub(super) async fn ask_model(&self, bubble: &mut Bubble<'_>) -> Result<Thought, LindaError> {
        self.send_request(self.request(), bubble).await
    }

    pub(crate) async fn send_request(&self, request: Request, bubble: &mut Bubble<'_>) -> Result<Thought, LindaError> {
        let world = &self.world;
        let (spent, limit) = (world.session.borrow().usage, world.config.limits.tokens.unwrap_or(DEFAULT_TOKENS));
        if spent.input_tokens.saturating_add(spent.output_tokens) >= limit {
            let message =
                format!("The conversation has used its {limit} tokens (limits.tokens). Start a new one with reset().");
            return Err(ErrorCode::TokenLimit.with(message));
        }
        let request = self.edited(request).await?;
        let started = world.ports.clock.now_ms();
        let Reply { parts, stop, usage } = self.model.exchange(world, &request, bubble).await?;
        let ms = (world.ports.clock.now_ms() - started) as u32;
        let total = {
            let session = &mut *world.session.borrow_mut();
            let total = &mut session.usage;
            total.input_tokens = total.input_tokens.saturating_add(usage.input_tokens);
            total.cached_tokens = total.cached_tokens.saturating_add(usage.cached_tokens);
            total.output_tokens = total.output_tokens.saturating_add(usage.output_tokens);
            if !bubble.is_aside {
                session.context_tokens = usage.input_tokens.saturating_add(usage.output_tokens);
            }
            session.requests = session.requests.saturating_add(1);
            session.usage_json()
        };
        world.publish(object! { "usage": total });
        world.tell("afterTransport", object! { "usage": to_value(&usage), "stopReason": to_value(&stop), "ms": ms });
        Ok(Thought { parts, stop })
    }

    fn request(&self) -> Request {
        let (system, tools) = (self.system_prompt(), self.toolbox.specs());
        let mut session = self.world.session.borrow_mut();
        let prefix = Some((system.clone(), tools.clone()));
        if std::mem::replace(&mut session.prefix, prefix.clone()) != prefix {
            drop_reasoning(&mut session.history);
        }
        Request { system, messages: session.history.clone(), tools }
    }

    /// The request after `beforeTransport`.
    async fn edited(&self, request: Request) -> Result<Request, LindaError> {
        if !self.world.ports.host.listens("beforeTransport") {
            return Ok(request);
        }
        let given = to_value(&request);
        let heard = self.world.ask("beforeTransport", object! { "request": given.clone() }, 0).await?;
        if *heard.at("request") == given {
            return Ok(request);
        }
        let mut edited = parts::read_request(heard.at("request")).await?;
        if to_value(&edited) != given {
            drop_reasoning(&mut edited.messages);
            // The reply will be signed over a prefix that the history does not have.
            self.world.session.borrow_mut().prefix = None;
        }
        Ok(edited)
    }
}
