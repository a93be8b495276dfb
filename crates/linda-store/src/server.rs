//! The tools as an MCP server.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use linda_vfs::Code;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, InitializeRequestParams,
    InitializeResult, ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};

use crate::caller::Caller;
use crate::tools;
use crate::workspace::Workspace;

#[derive(Clone)]
pub struct Server(pub Arc<Workspace>);

/// What a transport attaches to each request.
#[derive(Clone)]
pub struct Visit {
    pub caller: Arc<Caller>,
    /// Set by the server if the request was `initialize`.
    pub opened_session: Arc<AtomicBool>,
}

impl Visit {
    pub fn new(caller: Caller) -> Self {
        Self { caller: Arc::new(caller), opened_session: Arc::default() }
    }

    fn of(context: &RequestContext<RoleServer>) -> Option<&Self> {
        let over_http = || context.extensions.get::<http::request::Parts>()?.extensions.get();
        context.extensions.get().or_else(over_http)
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let info = ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("linda-store", env!("CARGO_PKG_VERSION")));
        if self.0.has_guide { info.with_instructions("Read /VFS.md first: it says what is where.") } else { info }
    }

    async fn initialize(
        &self,
        request: InitializeRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<InitializeResult, ErrorData> {
        if let Some(visit) = Visit::of(&context) {
            visit.opened_session.store(true, Ordering::Release);
        }
        context.peer.set_peer_info(request.clone());
        self.negotiate_initialize(&request)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools::TOOLS.clone()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let visit = Visit::of(&context).ok_or_else(|| ErrorData::internal_error("The request has no caller", None))?;
        let (tool, started) = (request.name.as_ref(), Instant::now());
        let outcome = tools::call(&self.0, &visit.caller, tool, &request.arguments.unwrap_or_default()).await;
        let code = outcome.as_ref().map_or_else(|error| error.code.name(), |_| "OK");
        tracing::debug!(tool, session = visit.caller.home.id(), code, took = ?started.elapsed(), "Call");
        Ok(match outcome {
            Ok(json) => CallToolResult::success(vec![ContentBlock::text(json)]),
            Err(error) => {
                if matches!(error.code, Code::Io | Code::TimedOut) {
                    tracing::warn!(tool, "{error}");
                }
                CallToolResult::error(vec![ContentBlock::text(error.to_string())])
            }
        }
        .into())
    }
}
