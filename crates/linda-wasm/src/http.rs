//! `fetch`, streamed. It is in the engine's `model` part, so guided mode never downloads it.

#![allow(unsafe_code, improper_ctypes, improper_ctypes_definitions, reason = "`wasm_split` links through `extern`")]

use gloo_net::http::{Method, RequestBuilder};
use js_sys::Uint8Array;
use linda_core::Task;
use linda_core::ports::{Body, Http};
use linda_providers::{HttpRequest, ResponseHead};
use wasm_bindgen::JsCast;
use wasm_split_helpers::{SplitLoaderError, wasm_split};
use web_sys::{ReadableStreamDefaultReader, RequestMode};

use crate::js::{self, AbortOnDrop};

const READ_HEADERS: [&str; 4] = ["content-type", "retry-after", "retry-after-ms", "x-should-retry"];

pub struct Fetch;

struct Stream {
    reader: Option<ReadableStreamDefaultReader>,
    /// Dropping the stream ends the request, so that nobody pays for tokens that are not read.
    abort: AbortOnDrop,
}

type Response = (ResponseHead, Box<dyn Body>);

impl Http for Fetch {
    fn send(&self, request: HttpRequest) -> Task<'_, Option<Response>> {
        Box::pin(async { send(request).await.ok()?.await })
    }

    fn answers(&self, url: &str) -> Task<'_, bool> {
        let url = url.to_owned();
        Box::pin(async { if let Ok(probe) = probe(url).await { probe.await } else { false } })
    }
}

#[wasm_split(model, fallible)]
fn send(request: HttpRequest) -> Result<Task<'static, Option<Response>>, SplitLoaderError> {
    Ok(Box::pin(async move {
        let abort = AbortOnDrop::new();
        let builder = RequestBuilder::new(&request.url).abort_signal(abort.signal().as_ref());
        let builder = request.headers.iter().fold(builder, |builder, (name, value)| builder.header(name, value));
        let built = match request.body {
            Some(body) => builder.method(Method::POST).body(body),
            None => builder.build(),
        };
        let response = built.ok()?.send().await.ok()?;
        let header = |name: &&str| Some(((*name).to_owned(), response.headers().get(name)?));
        let headers = READ_HEADERS.iter().filter_map(header).collect();
        let head = ResponseHead { status: response.status(), headers, now_ms: js_sys::Date::now() };
        let reader = response.body().map(|body| body.get_reader().unchecked_into());
        Some((head, Box::new(Stream { reader, abort }) as Box<dyn Body>))
    }))
}

#[wasm_split(model, fallible)]
fn probe(url: String) -> Result<Task<'static, bool>, SplitLoaderError> {
    Ok(Box::pin(async move {
        let abort = AbortOnDrop::new();
        let probe = RequestBuilder::new(&url).mode(RequestMode::NoCors).abort_signal(abort.signal().as_ref()).build();
        let Ok(probe) = probe else { return false };
        probe.send().await.is_ok()
    }))
}

impl Body for Stream {
    fn next_chunk(&mut self) -> Task<'_, Option<Vec<u8>>> {
        Box::pin(async move {
            let chunk = js::get(&js::settled(Ok(self.reader.as_ref()?.read().into())).await.ok()?, "value");
            if chunk.is_undefined() {
                self.abort.finish();
                return None;
            }
            Some(chunk.unchecked_into::<Uint8Array>().to_vec())
        })
    }
}
