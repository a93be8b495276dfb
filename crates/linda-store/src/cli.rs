//! The command line.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use lexopt::prelude::*;

use crate::{Fatal, http};

const HELP: &str = "\
A durable, shared filesystem for agents, served over MCP.

Usage:
  linda-store [--mounts FILE]                   Serve on standard input and output
  linda-store --http [ADDRESS:]PORT             Serve Streamable HTTP at /mcp
      [--allow-origin ORIGIN]... [--allow-host NAME]... [--mounts FILE]
  linda-store gc --older-than 7d [--dry-run]    Delete sessions with no write in that time
  linda-store token --namespace NAME            Print a token for --http
      [--store NAME]... [--writable PATH]... [--read-only] [--expires-in 1h]

Environment:
  DATABASE_URL     postgres://… or sqlite:PATH. By default, an SQLite file in your data folder
  VFS_AUTO_INIT    true: create the PostgreSQL tables and indexes that are missing
  VFS_SESSION_ID   The session; reuse it to resume. By default, a new one for each process
  VFS_ENABLE_RLS   true: use row security; with VFS_AUTO_INIT, also set it up
  VFS_MOUNTS       As --mounts: a TOML file that maps paths to databases, folders, buckets and git
  VFS_JWT_SECRET   Signs and checks tokens. When it is set, --http requires one
  VFS_POOL_SIZE    The most connections to PostgreSQL (10)
  VFS_LOG          error, warn, info (the default) or debug";

pub enum Command {
    Serve(Serve),
    Gc { older_than: Duration, dry_run: bool },
    Token(http::Claims),
    Print(&'static str),
}

pub struct Serve {
    pub http: Option<http::Options>,
    pub mounts: Option<PathBuf>,
}

pub fn parse(mut words: lexopt::Parser) -> Result<Command, Fatal> {
    let mut ahead = words.raw_args()?;
    let has = |flags: [&str; 2]| ahead.as_slice().iter().any(|word| flags.iter().any(|flag| word == flag));
    let command = if has(["--help", "-h"]) {
        Ok(Command::Print(HELP))
    } else if has(["--version", "-V"]) {
        Ok(Command::Print(concat!("linda-store ", env!("CARGO_PKG_VERSION"))))
    } else if ahead.next_if(|word| word == "gc").is_some() {
        gc(words)
    } else if ahead.next_if(|word| word == "token").is_some() {
        token(words)
    } else {
        serve(words)
    };
    command.map_err(|error| format!("{error}. See linda-store --help.").into())
}

fn serve(mut words: lexopt::Parser) -> Result<Command, lexopt::Error> {
    let (mut address, mut mounts, mut origins, mut hosts) = (None, None, Vec::new(), Vec::new());
    while let Some(word) = words.next()? {
        match word {
            Long("http") => address = Some(words.value()?.parse_with(socket_address)?),
            Long("mounts") => mounts = Some(words.value()?.into()),
            Long("allow-origin") => origins.push(words.value()?.parse_with(origin)?),
            Long("allow-host") => hosts.push(words.value()?.parse_with(host)?),
            _ => return Err(word.unexpected()),
        }
    }
    if address.is_none() && origins.len() + hosts.len() > 0 {
        return Err("--allow-origin and --allow-host go with --http".into());
    }
    Ok(Command::Serve(Serve { http: address.map(|address| http::Options { address, origins, hosts }), mounts }))
}

fn gc(mut words: lexopt::Parser) -> Result<Command, lexopt::Error> {
    let (mut older_than, mut dry_run) = (None, false);
    while let Some(word) = words.next()? {
        match word {
            Long("older-than") => older_than = Some(words.value()?.parse_with(duration)?),
            Long("dry-run") => dry_run = true,
            _ => return Err(word.unexpected()),
        }
    }
    Ok(Command::Gc { older_than: older_than.ok_or("gc needs --older-than, such as --older-than 7d")?, dry_run })
}

fn token(mut words: lexopt::Parser) -> Result<Command, lexopt::Error> {
    let (mut claims, mut lifetime) = (http::Claims::default(), Duration::from_secs(3600));
    while let Some(word) = words.next()? {
        match word {
            Long("namespace") => claims.sub = words.value()?.string()?,
            Long("store") => claims.stores.push(words.value()?.string()?),
            Long("writable") => claims.writable.push(words.value()?.string()?),
            Long("read-only") => claims.read_only = true,
            Long("expires-in") => lifetime = words.value()?.parse_with(duration)?,
            _ => return Err(word.unexpected()),
        }
    }
    if claims.sub.is_empty() {
        return Err("token needs --namespace".into());
    }
    Ok(Command::Token(claims.expiring_in(lifetime)))
}

fn socket_address(text: &str) -> Result<SocketAddr, &'static str> {
    match text.trim_start_matches("localhost:").parse::<u16>() {
        Ok(port) => Ok((Ipv4Addr::LOCALHOST, port).into()),
        Err(_) => text.parse().map_err(|_| "write an address and a port, such as 127.0.0.1:8787"),
    }
}

/// As a browser spells it in `Origin`.
fn origin(text: &str) -> Result<String, &'static str> {
    let url = url::Url::parse(text).ok().filter(|url| url.has_host() && !text.contains('*'));
    let url = url.ok_or("write one whole origin, such as https://shop.example")?;
    let (before_host, host_and_port) = (url::Position::BeforeUsername, url::Position::BeforeHost);
    Ok(format!("{}{}", &url[..before_host], &url[host_and_port..url::Position::AfterPort]))
}

fn host(text: &str) -> Result<String, &'static str> {
    let authority = text.parse::<::http::uri::Authority>().ok().filter(|_| !text.contains('*'));
    Ok(authority.ok_or("write one host name, such as store.shop.example")?.host().to_ascii_lowercase())
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    const UNITS: [(char, u64); 5] = [('s', 1), ('m', 60), ('h', 3600), ('d', 86_400), ('w', 604_800)];
    const CENTURY: u64 = 100 * 365 * 86_400;
    let in_unit = |(unit, seconds): &(char, u64)| text.strip_suffix(*unit)?.parse::<u64>().ok()?.checked_mul(*seconds);
    let seconds = UNITS.iter().find_map(in_unit).filter(|seconds| *seconds <= CENTURY);
    seconds.map(Duration::from_secs).ok_or("write a whole number and s, m, h, d or w, such as 7d, up to 100 years")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_needs_its_unit() {
        assert_eq!(duration("7d"), Ok(Duration::from_secs(604_800)));
        assert_eq!(duration("0s"), Ok(Duration::ZERO));
        for text in ["7", "d", "-1d", "1.5h", "7 days", "99999999999999999999d", "9999w"] {
            assert!(duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn an_origin_is_spelled_as_a_browser_sends_it() {
        assert_eq!(origin("HTTPS://Shop.Example:443/").unwrap(), "https://shop.example");
        assert_eq!(origin("http://localhost:4173/page").unwrap(), "http://localhost:4173");
        assert_eq!(origin("chrome-extension://abc").unwrap(), "chrome-extension://abc");
        for text in ["*", "null", "shop.example", "localhost:3000", "https://*.shop.example"] {
            assert!(origin(text).is_err(), "{text}");
        }
    }
}
