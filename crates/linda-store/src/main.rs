//! A durable, shared filesystem for agents, served over MCP. `docs/store.md` is its manual.
//!
//! A call comes in through [`stdio`] or [`http`], which say who the [`caller`] is. [`tools`] checks its arguments,
//! [`workspace`] finds its mount, and a [`backend`] carries it out.

mod backend;
mod caller;
mod cli;
mod guide;
mod http;
mod limits;
mod mounts;
mod page;
mod search;
mod server;
mod settings;
mod stdio;
mod surrogates;
mod tools;
mod workspace;

use std::io::Write;
use std::process::ExitCode;
use std::sync::Arc;

use tokio::signal::unix::{SignalKind, signal};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::cli::{Command, Serve};
use crate::settings::Settings;

/// Why the program cannot go on, in words for whoever started it.
type Fatal = Box<dyn std::error::Error + Send + Sync>;

fn main() -> ExitCode {
    match start() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("linda-store: {error}");
            ExitCode::FAILURE
        }
    }
}

fn start() -> Result<(), Fatal> {
    let command = cli::parse(lexopt::Parser::from_env())?;
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    if !matches!(command, Command::Serve(Serve { http: Some(_), .. })) {
        // One client's calls run in order, so a second worker would only add hand-overs.
        runtime.worker_threads(1);
    }
    let runtime = runtime.enable_all().build()?;
    let outcome = runtime.block_on(run(command));
    // A read of standard input cannot be cancelled, and must not hold up the exit.
    runtime.shutdown_background();
    outcome
}

async fn run(command: Command) -> Result<(), Fatal> {
    match command {
        Command::Print(text) => print(text)?,
        Command::Token(claims) => print(&http::Tokens::required(&Settings::from_env()?)?.sign(&claims)?)?,
        Command::Gc { older_than, dry_run } => {
            let database = backend::open_database(&prepare()?.database).await?;
            let count = database.expire_sessions(older_than, dry_run).await?;
            let verb = if dry_run { "Would delete" } else { "Deleted" };
            print(&format!("{verb} {count} {}.", if count == 1 { "session" } else { "sessions" }))?;
        }
        Command::Serve(Serve { http, mounts }) => {
            let settings = prepare()?;
            let gate = http.map(|options| http::Gate::new(options, &settings)).transpose()?;
            let workspace = Arc::new(mounts::open(mounts.or(settings.mounts).as_deref(), &settings.database).await?);
            let stop = stop_signal()?;
            match gate {
                Some(gate) => http::serve(workspace, gate, stop).await?,
                None => stdio::serve(workspace, settings.session, stop).await?,
            }
        }
    }
    Ok(())
}

/// `println!` would panic on a closed pipe.
fn print(line: &str) -> std::io::Result<()> {
    writeln!(std::io::stdout(), "{line}")
}

/// Reads the settings and starts the log.
fn prepare() -> Result<Settings, Fatal> {
    let settings = Settings::from_env()?;
    // Below warnings, libraries log queries and messages, which hold the contents of files.
    let levels = Targets::new().with_default(settings.log.min(Level::WARN)).with_target("linda_store", settings.log);
    tracing_subscriber::registry()
        .with(
            tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false).log_internal_errors(false),
        )
        .with(levels)
        .try_init()?;
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but builds in a fraction of aws-lc's time")]
    let cryptography = rustls::crypto::ring::default_provider();
    cryptography.install_default().map_err(|_| "Cannot set up TLS")?;
    Ok(settings)
}

fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}
