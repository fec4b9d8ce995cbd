use std::fmt;
use std::net::Ipv4Addr;

use testpilot_report::msg;
use url::{Host, Url};

use crate::error::{Error, ErrorCode, Result};
use crate::protocol::Protocol;

const OLLAMA_PORT: u16 = 11434;

/// A server's base URL in one spelling, so that a key can be bound to it.
#[derive(Clone, PartialEq, Eq)]
pub struct Address(Url);

impl Address {
    /// An error shows `example`.
    pub(crate) fn parse(text: &str, protocol: Protocol, example: &str) -> Result<Self> {
        // The text is never quoted: it may hold a password.
        let bad = |message| Error::with_hint(ErrorCode::Config, message, msg!("llm-address-example", example));
        let text = text.trim();
        let ollama = protocol == Protocol::Ollama;
        let has_scheme = text.contains("://");
        let host_for_bare_port = if text.starts_with(':') { "127.0.0.1" } else { "" };
        let full = if has_scheme { text.to_owned() } else { format!("http://{host_for_bare_port}{text}") };
        let mut url = Url::parse(&full).map_err(|error| bad(msg!("llm-address-not-url", cause = error.to_string())))?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err(bad(msg!("llm-address-needs-scheme")));
        }
        if !url.username().is_empty() || url.password().is_some() || url.query().is_some() || url.fragment().is_some() {
            return Err(bad(msg!("llm-address-has-extras")));
        }
        // OLLAMA_HOST is often the address that the server listens on.
        let listens_everywhere = match url.host() {
            Some(Host::Ipv4(ip)) => ip.is_unspecified(),
            Some(Host::Ipv6(ip)) => ip.is_unspecified(),
            _ => false,
        };
        if listens_everywhere {
            url.set_ip_host(Ipv4Addr::LOCALHOST.into()).map_err(|()| bad(msg!("llm-address-has-no-host")))?;
        }
        if ollama && !has_scheme && url.port().is_none() && !text.ends_with(":80") {
            url.set_port(Some(OLLAMA_PORT)).map_err(|()| bad(msg!("llm-address-has-no-host")))?;
        }
        let endings: &[&str] = if ollama { &["/api/chat", "/api", "/v1"] } else { &["/chat/completions", "/messages"] };
        let path = url.path().trim_end_matches('/');
        let path = endings.iter().find_map(|ending| path.strip_suffix(ending)).unwrap_or(path).to_owned();
        url.set_path(&path);

        let address = Self(url);
        if !has_scheme && !ollama && !address.is_local() {
            return Err(bad(msg!("llm-address-needs-scheme")));
        }
        Ok(address)
    }

    /// Whether the server is on this computer.
    pub fn is_local(&self) -> bool {
        match self.0.host() {
            Some(Host::Domain(name)) => name == "localhost",
            Some(Host::Ipv4(ip)) => ip.is_loopback(),
            Some(Host::Ipv6(ip)) => ip.is_loopback(),
            None => false,
        }
    }

    pub fn is_encrypted(&self) -> bool {
        self.0.scheme() == "https"
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str().trim_end_matches('/')
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
