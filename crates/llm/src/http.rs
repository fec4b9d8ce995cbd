//! One HTTP exchange that the calling thread can abandon at any moment.

use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use reqwest::header::{CONTENT_TYPE, HeaderMap};
use reqwest::{Proxy, RequestBuilder, redirect};
use testpilot_report::msg;
use tokio::runtime::{Builder, Runtime};

use crate::error::{Error, ErrorCode, Result};
use crate::protocol::Protocol;
use crate::secret::quote;
use crate::settings::Settings;
use crate::watch::{TICK, Watch};

const LARGEST_REPLY: usize = 8 << 20; // OpenRouter's list of models is the largest honest one.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const ANTHROPIC_VERSION: &str = "2026-10-21";

static RUNTIME: LazyLock<std::io::Result<Runtime>> =
    LazyLock::new(|| Builder::new_multi_thread().worker_threads(1).thread_name("model-http").enable_all().build());

#[derive(Debug)]
pub(crate) struct Http(reqwest::Client);

pub(crate) struct Response {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: String,
}

impl Http {
    pub fn new(settings: &Settings) -> Result<Self> {
        // This fails only if a provider is installed already.
        #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but is far less C to build than aws-lc")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut builder = reqwest::Client::builder()
            .user_agent(concat!("TestPilot/", env!("CARGO_PKG_VERSION")))
            // A redirect would take the key and the prompt to an address that the user did not choose.
            .redirect(redirect::Policy::none())
            .connect_timeout(CONNECT_TIMEOUT);
        if let Some(proxy) = &settings.proxy {
            let bad = |_| Error::config(msg!("llm-bad-proxy"));
            builder = builder.proxy(Proxy::all(proxy.expose()).map_err(bad)?);
        } else if settings.address.is_local() {
            builder = builder.no_proxy();
            if !settings.address.is_encrypted() {
                builder = builder.tls_certs_only([]);
            }
        }
        builder.build().map(Self).map_err(|error| {
            Error::of(ErrorCode::Network, msg!("llm-no-secure-connections", cause = quote(&root_cause(&error), None)))
        })
    }

    /// Posts `body`, or gets the path if there is none.
    pub fn send(
        &self,
        settings: &Settings,
        path: &str,
        body: Option<String>,
        timeout: Duration,
        watch: &Watch,
    ) -> Result<Response> {
        watch.check()?;
        let url = format!("{}{path}", settings.address);
        let mut request = match body {
            Some(body) => self.0.post(url).header(CONTENT_TYPE, "application/json").body(body),
            None => self.0.get(url),
        };
        if let Some(key) = &settings.key {
            request = request.bearer_auth(key.expose());
        }
        if settings.preset.protocol == Protocol::Anthropic {
            request = request.header("anthropic-version", ANTHROPIC_VERSION);
        }

        let broken = |message| Error::of(ErrorCode::Network, message);
        let runtime =
            RUNTIME.as_ref().map_err(|error| broken(msg!("llm-request-failed", cause = error.to_string())))?;
        let (sender, receiver) = mpsc::channel();
        let task = runtime.spawn(async move { sender.send(exchange(request.timeout(timeout)).await).ok() });
        let outcome = loop {
            match receiver.recv_timeout(TICK) {
                Ok(outcome) => break outcome,
                // Aborting closes the connection, which also stops a local model.
                Err(RecvTimeoutError::Timeout) => watch.check().inspect_err(|_| task.abort())?,
                Err(RecvTimeoutError::Disconnected) => return Err(broken(msg!("llm-client-crashed"))),
            }
        };
        let mut response = outcome
            .map_err(|error| explain(&error, settings, timeout))?
            .ok_or_else(|| Error::of(ErrorCode::BadReply, msg!("llm-reply-too-large", provider = settings.label())))?;
        if let Some(key) = &settings.key {
            response.body = key.remove_from(&response.body);
        }
        Ok(response)
    }
}

/// `None` if the reply is too large.
async fn exchange(request: RequestBuilder) -> reqwest::Result<Option<Response>> {
    let mut response = request.send().await?;
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if body.len() + chunk.len() > LARGEST_REPLY {
            return Ok(None);
        }
        body.extend_from_slice(&chunk);
    }
    let body = String::from_utf8_lossy(&body).trim_start_matches('\u{feff}').to_owned();
    Ok(Some(Response { status: response.status().as_u16(), headers: response.headers().clone(), body }))
}

fn explain(error: &reqwest::Error, settings: &Settings, timeout: Duration) -> Error {
    let provider = settings.label();
    let cause = quote(&root_cause(error), settings.key.as_ref());
    if error.is_connect() {
        let hint = match (settings.preset.protocol, settings.address.is_local()) {
            _ if settings.proxy.is_some() => msg!("llm-check-proxy"),
            (Protocol::Ollama, true) => msg!("llm-start-ollama"),
            (_, true) => msg!("llm-start-server"),
            (_, false) => msg!("llm-check-connection"),
        };
        Error::with_hint(ErrorCode::Network, msg!("llm-unreachable", provider, cause), hint)
    } else if error.is_timeout() {
        Error::of(ErrorCode::Timeout, msg!("llm-timed-out", provider, seconds = timeout.as_secs_f64().to_string()))
    } else {
        Error::of(ErrorCode::Unavailable, msg!("llm-connection-broke", provider, cause))
    }
}

fn root_cause(mut error: &dyn std::error::Error) -> String {
    while let Some(source) = error.source() {
        error = source;
    }
    error.to_string()
}
