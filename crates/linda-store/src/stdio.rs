//! MCP on standard input and output.

use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileTypeExt;
use std::sync::Arc;

use rmcp::RoleServer;
use rmcp::model::{ClientRequest, GetExtensions, JsonRpcMessage};
use rmcp::service::{RxJsonRpcMessage, ServerInitializeError, ServiceExt, TxJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::transport::async_rw::AsyncRwTransport;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::UnixStream;
use tokio::sync::Semaphore;

use crate::caller::{Caller, Namespace};
use crate::server::{Server, Visit};
use crate::surrogates::Mended;
use crate::workspace::Workspace;
use crate::{Fatal, limits, tools};

const PARALLEL_READS: u32 = 8;

pub async fn serve(workspace: Arc<Workspace>, session: Namespace, stop: impl Future<Output = ()>) -> Result<(), Fatal> {
    tracing::info!("Serving on standard input and output. VFS_SESSION_ID={} resumes this session", session.id());
    let (input, output) = streams();
    // Well past the limit on content, so that a call which is too big still gets an answer that says so.
    let inner =
        AsyncRwTransport::new_server(Mended::new(input), output).with_max_line_length(4 * limits::MESSAGE_BYTES);
    let turns = Arc::new(Semaphore::new(PARALLEL_READS as usize));
    let transport = InOrder { inner, turns, visit: Visit::new(Caller::trusted(session)), waiting: None };

    let mut stop = std::pin::pin!(stop);
    let running = tokio::select! {
        running = Server(workspace).serve(transport) => running,
        () = &mut stop => return Ok(()),
    };
    let running = match running {
        Err(ServerInitializeError::ConnectionClosed(_)) => return Ok(()),
        running => running?,
    };
    let cancellation = running.cancellation_token();
    let mut ended = std::pin::pin!(running.waiting());
    tokio::select! {
        reason = &mut ended => reason?,
        () = stop => {
            cancellation.cancel();
            ended.await?
        }
    };
    Ok(())
}

/// Pipes and sockets (which Node gives a child) are polled directly. Anything else costs two thread switches a message.
fn streams() -> (Box<dyn AsyncRead + Send + Unpin>, Box<dyn AsyncWrite + Send + Unpin>) {
    if let Some((input, output)) = socket(std::io::stdin().as_fd()).zip(socket(std::io::stdout().as_fd())) {
        return (Box::new(input), Box::new(output));
    }
    let (input, output) = rmcp::transport::io::stdio_pipes();
    (Box::new(input), Box::new(output))
}

fn socket(stream: BorrowedFd) -> Option<UnixStream> {
    let file = std::fs::File::from(stream.try_clone_to_owned().ok()?);
    file.metadata().ok().filter(|facts| facts.file_type().is_socket())?;
    let socket = std::os::unix::net::UnixStream::from(std::os::fd::OwnedFd::from(file));
    socket.set_nonblocking(true).ok()?;
    UnixStream::from_std(socket).ok()
}

/// The SDK runs each request as a task of its own, in any order. This hands it a call only when that call may start:
/// reads run together, and a change runs alone. A client that sends faster than that is simply not read from.
struct InOrder<T> {
    inner: T,
    turns: Arc<Semaphore>,
    visit: Visit,
    /// Kept here because the SDK drops and restarts `receive` at will.
    waiting: Option<RxJsonRpcMessage<RoleServer>>,
}

impl<T: Transport<RoleServer>> Transport<RoleServer> for InOrder<T> {
    type Error = T::Error;

    fn send(
        &mut self,
        item: TxJsonRpcMessage<RoleServer>,
    ) -> impl Future<Output = Result<(), T::Error>> + Send + 'static {
        self.inner.send(item)
    }

    async fn receive(&mut self) -> Option<RxJsonRpcMessage<RoleServer>> {
        if self.waiting.is_none() {
            self.waiting = self.inner.receive().await;
        }
        let needed = match &self.waiting {
            Some(JsonRpcMessage::Request(message)) => match &message.request {
                ClientRequest::CallToolRequest(call) if tools::is_read_only(&call.params.name) => 1,
                ClientRequest::CallToolRequest(_) => PARALLEL_READS,
                _ => 0,
            },
            Some(_) => 0,
            // The input has ended. The calls under way get to finish.
            None => PARALLEL_READS,
        };
        let turn = self.turns.clone().acquire_many_owned(needed).await.ok()?;
        let mut message = self.waiting.take()?;
        if let JsonRpcMessage::Request(message) = &mut message {
            message.request.extensions_mut().insert(Arc::new(turn));
            message.request.extensions_mut().insert(self.visit.clone());
        }
        Some(message)
    }

    fn close(&mut self) -> impl Future<Output = Result<(), T::Error>> + Send {
        self.inner.close()
    }
}
