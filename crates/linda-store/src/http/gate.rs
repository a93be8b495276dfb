//! Who gets in: the checks of `Host`, `Origin` and the token.

use std::net::{IpAddr, SocketAddr};

use http::header::{AUTHORIZATION, HOST, ORIGIN};
use http::uri::Authority;
use http::{HeaderMap, HeaderValue, StatusCode};
use uuid::Uuid;

use super::token::Tokens;
use crate::Fatal;
use crate::caller::{Caller, Namespace, Role};
use crate::settings::Settings;

pub const SESSION_HEADER: &str = "mcp-session-id";

pub struct Options {
    pub address: SocketAddr,
    pub origins: Vec<String>,
    pub hosts: Vec<String>,
}

pub struct Refusal(pub StatusCode, pub String);

pub struct Gate {
    pub options: Options,
    tokens: Option<Tokens>,
    /// For a caller with neither a token nor a session of the transport's.
    default_session: Namespace,
}

impl Gate {
    pub fn new(options: Options, settings: &Settings) -> Result<Self, Fatal> {
        let tokens = Tokens::new(settings)?;
        // A name in --allow-host means a proxy in front, which opens loopback to others just the same.
        if tokens.is_none() && !(options.address.ip().is_loopback() && options.hosts.is_empty()) {
            return Err("Will not serve beyond loopback without authentication. Set VFS_JWT_SECRET.".into());
        }
        Ok(Self { options, tokens, default_session: settings.session.clone() })
    }

    pub fn wants_tokens(&self) -> bool {
        self.tokens.is_some()
    }

    /// Against DNS rebinding, where a page reaches this server under the page's own name. `local` is the address at
    /// which the request came in.
    pub fn check_host(&self, headers: &HeaderMap, local: IpAddr) -> Result<(), Refusal> {
        let authority = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
        let name = authority.as_ref().map_or("", Authority::host).to_ascii_lowercase();
        let is_own = |address: IpAddr| address.is_loopback() || address == local.to_canonical();
        if name == "localhost"
            || name.trim_matches(['[', ']']).parse().is_ok_and(is_own)
            || self.options.hosts.contains(&name)
        {
            return Ok(());
        }
        Err(Refusal(StatusCode::FORBIDDEN, format!("The host {name:?} is not allowed. Add it with --allow-host")))
    }

    /// The origin to name in the answer, if a page sent the request.
    pub fn check_origin(&self, headers: &HeaderMap) -> Result<Option<HeaderValue>, Refusal> {
        // A page on the host that the request names, which `check_host` decides on.
        let is_own = |origin: &HeaderValue| {
            let authority = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
            authority.zip(headers.get(HOST)).is_some_and(|((_, authority), host)| host == authority)
        };
        match headers.get(ORIGIN) {
            Some(origin) if !is_own(origin) && !self.options.origins.iter().any(|allowed| allowed == origin) => {
                let message = format!("The origin {origin:?} is not allowed. Add it with --allow-origin");
                Err(Refusal(StatusCode::FORBIDDEN, message))
            }
            origin => Ok(origin.cloned()),
        }
    }

    pub fn identify(&self, headers: &HeaderMap) -> Result<Caller, Refusal> {
        let Some(tokens) = &self.tokens else { return self.session(headers).map(Caller::trusted) };
        let credentials = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let caller = match credentials {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => tokens.check(token.trim()),
            _ => Err("Send a token, as Authorization: Bearer TOKEN".into()),
        };
        caller.map_err(|why| Refusal(StatusCode::UNAUTHORIZED, why))
    }

    /// A session is nothing but its id, so any instance can serve it. The prefix keeps a client from naming a session
    /// that was not made this way.
    fn session(&self, headers: &HeaderMap) -> Result<Namespace, Refusal> {
        let Some(id) = headers.get(SESSION_HEADER) else { return Ok(self.default_session.clone()) };
        let id = Uuid::try_parse_ascii(id.as_bytes()).ok();
        let session = id.and_then(|id| Namespace::new(&format!("mcp-{id}"), Role::Session).ok());
        session.ok_or_else(|| Refusal(StatusCode::NOT_FOUND, "There is no such session. Initialize again".into()))
    }
}
