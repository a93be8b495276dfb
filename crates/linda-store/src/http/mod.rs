//! MCP over Streamable HTTP. Nothing is kept between requests, so instances can share the load and be replaced at will.

mod gate;
mod token;

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use bytes::Bytes;
use http::header::{self, HeaderValue};
use http::{Method, StatusCode};
use http_body_util::combinators::BoxBody;
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Body, Incoming};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::streamable_http_server::{StreamableHttpServerConfig, StreamableHttpService};
use serde_json::{Value, json};
use tokio::net::TcpListener;

pub use self::gate::{Gate, Options};
use self::gate::{Refusal, SESSION_HEADER};
pub use self::token::{Claims, Tokens};
use crate::server::{Server, Visit};
use crate::workspace::Workspace;
use crate::{Fatal, limits, surrogates};

type Request = http::Request<Incoming>;
type Response = http::Response<BoxBody<Bytes, Infallible>>;

/// Longer than the minute for which load balancers usually keep an idle connection.
const IDLE_TIME: Duration = Duration::from_secs(75);
const UPLOAD_TIME: Duration = Duration::from_secs(300);

pub async fn serve(workspace: Arc<Workspace>, gate: Gate, stop: impl Future<Output = ()>) -> Result<(), Fatal> {
    let address = gate.options.address;
    let listener = TcpListener::bind(address).await.map_err(|error| format!("Cannot listen on {address}: {error}"))?;
    tracing::info!(tokens = gate.wants_tokens(), "Listening on http://{}/mcp", listener.local_addr()?);
    let site = Arc::new(Site::new(workspace, gate));
    let connections = GracefulShutdown::new();
    let mut http1 = hyper::server::conn::http1::Builder::new();
    http1.timer(TokioTimer::new()).header_read_timeout(IDLE_TIME);

    let mut stop = std::pin::pin!(stop);
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut stop => break,
        };
        match accepted.and_then(|(stream, _)| Ok((stream.set_nodelay(true)?, stream.local_addr()?.ip(), stream))) {
            Ok(((), local, stream)) => {
                let site = site.clone();
                let service = hyper::service::service_fn(move |request| site.clone().answer(request, local));
                tokio::spawn(connections.watch(http1.serve_connection(TokioIo::new(stream), service)));
            }
            Err(error) => {
                // Most likely out of file descriptors, which trying again at once will not mend.
                tracing::warn!("Cannot accept a connection: {error}");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
    drop(listener);
    tracing::info!("Stopping, once the calls under way have finished");
    if tokio::time::timeout(limits::CALL_TIME, connections.shutdown()).await.is_err() {
        tracing::warn!("Some calls did not finish");
    }
    Ok(())
}

struct Site {
    workspace: Arc<Workspace>,
    gate: Gate,
    mcp: StreamableHttpService<Server, NeverSessionManager>,
}

impl Site {
    fn new(workspace: Arc<Workspace>, gate: Gate) -> Self {
        let config = StreamableHttpServerConfig::default()
            .with_legacy_session_mode(false)
            .with_json_response(true)
            .with_max_request_body_bytes(limits::MESSAGE_BYTES)
            // The gate checks both, before the token and for preflights too.
            .disable_allowed_hosts()
            .disable_allowed_origins();
        let server = Server(workspace.clone());
        Self { workspace, gate, mcp: StreamableHttpService::new(move || Ok(server.clone()), Arc::default(), config) }
    }

    async fn answer(self: Arc<Self>, request: Request, local: IpAddr) -> Result<Response, Infallible> {
        let origin = self.gate.check_origin(request.headers());
        let (mut response, origin) = match origin {
            Ok(origin) => (self.route(request, local).await.unwrap_or_else(refuse), origin),
            Err(refusal) => (refuse(refusal), None),
        };
        let headers = response.headers_mut();
        headers.insert(header::VARY, HeaderValue::from_static("Origin"));
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
        if let Some(origin) = origin {
            headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
            let exposed = HeaderValue::from_static("Mcp-Session-Id, WWW-Authenticate");
            headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, exposed);
        }
        Ok(response)
    }

    async fn route(&self, request: Request, local: IpAddr) -> Result<Response, Refusal> {
        let path = request.uri().path().trim_end_matches('/');
        // A load balancer's probe may come under any name, and learns nothing.
        if matches!(path, "/health" | "/healthz") {
            return Ok(self.health().await);
        }
        self.gate.check_host(request.headers(), local)?;
        match path {
            "/mcp" | "" if request.method() == Method::OPTIONS => Ok(preflight(&request)),
            "/mcp" | "" => self.call(request).await,
            _ => Err(Refusal(StatusCode::NOT_FOUND, "There is nothing here. MCP is at /mcp".into())),
        }
    }

    async fn call(&self, request: Request) -> Result<Response, Refusal> {
        let visit = Visit::new(self.gate.identify(request.headers())?);
        let (head, body) = request.into_parts();
        let mut request = http::Request::from_parts(head, Full::<Bytes>::from(read_message(body).await?));
        request.extensions_mut().insert(visit.clone());
        let mut response = self.mcp.handle(request).await;
        if visit.opened_session.load(Ordering::Acquire)
            && !self.gate.wants_tokens()
            && let Ok(id) = HeaderValue::try_from(uuid::Uuid::new_v4().to_string())
        {
            response.headers_mut().insert(SESSION_HEADER, id);
        }
        Ok(response)
    }

    async fn health(&self) -> Response {
        match tokio::time::timeout(limits::CONNECT_TIME, self.workspace.ping()).await {
            Ok(Ok(())) => respond(StatusCode::OK, &json!({ "status": "ok" })),
            outcome => {
                let why = outcome.ok().and_then(Result::err).map_or("no answer".into(), |error| error.message);
                tracing::warn!("The health check failed: {why}");
                respond(StatusCode::SERVICE_UNAVAILABLE, &json!({ "status": "unavailable" }))
            }
        }
    }
}

async fn read_message(body: Incoming) -> Result<Vec<u8>, Refusal> {
    let most = limits::MESSAGE_BYTES;
    let too_big = || Refusal(StatusCode::PAYLOAD_TOO_LARGE, format!("A request has at most {most} bytes"));
    if body.size_hint().lower() > most as u64 {
        return Err(too_big());
    }
    match tokio::time::timeout(UPLOAD_TIME, Limited::new(body, most).collect()).await {
        Ok(Ok(body)) => {
            let mut json = Vec::from(body.to_bytes());
            json.push(b'\n');
            surrogates::mend(&mut json);
            json.pop();
            Ok(json)
        }
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_big()),
        _ => Err(Refusal(StatusCode::REQUEST_TIMEOUT, "The request did not arrive whole".into())),
    }
}

/// The origin is one that the operator allowed, so its pages may send any header.
fn preflight(request: &Request) -> Response {
    let mut response = Response::default();
    *response.status_mut() = StatusCode::NO_CONTENT;
    let headers = response.headers_mut();
    headers.insert(header::ACCESS_CONTROL_ALLOW_METHODS, HeaderValue::from_static("POST, GET, DELETE"));
    headers.insert(header::ACCESS_CONTROL_MAX_AGE, HeaderValue::from_static("7200"));
    if let Some(asked) = request.headers().get(header::ACCESS_CONTROL_REQUEST_HEADERS) {
        headers.insert(header::ACCESS_CONTROL_ALLOW_HEADERS, asked.clone());
    }
    response
}

fn refuse(Refusal(status, message): Refusal) -> Response {
    tracing::debug!(status = status.as_u16(), "Refused: {message}");
    let mut response =
        respond(status, &json!({ "jsonrpc": "2.0", "id": null, "error": { "code": -32000, "message": message } }));
    if status == StatusCode::UNAUTHORIZED {
        let challenge = HeaderValue::from_static("Bearer realm=\"linda-store\", error=\"invalid_token\"");
        response.headers_mut().insert(header::WWW_AUTHENTICATE, challenge);
    }
    response
}

fn respond(status: StatusCode, body: &Value) -> Response {
    let mut response = Response::new(Full::from(body.to_string()).boxed());
    *response.status_mut() = status;
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}
