//! One HTTP exchange that the calling thread can abandon at any moment.

use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use reqwest::header::{CONTENT_TYPE, HeaderMap};
use reqwest::{Proxy, RequestBuilder, redirect};
use tokio::runtime::{Builder, Runtime};

use crate::presets::Protocol;
use crate::secret::quote;
use crate::watch::TICK;
use crate::{Error, ErrorCode, Result, Settings, Watch};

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
            let bad = |_| Error::config("`proxy` is not a URL", "A proxy looks like http://proxy.example.edu:3128");
            builder = builder.proxy(Proxy::all(proxy.expose()).map_err(bad)?);
        } else if settings.address.is_local() {
            builder = builder.no_proxy();
            if !settings.address.is_encrypted() {
                builder = builder.tls_certs_only([]);
            }
        }
        builder.build().map(Self).map_err(|error| {
            let message = format!("secure connections cannot be set up: {}", quote(&root_cause(&error), None));
            Error::new(ErrorCode::Network, message, "Check that the system's certificates are installed.")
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

        let broken = |why: &str| Error::new(ErrorCode::Network, format!("the request failed: {why}"), "Try again.");
        let runtime = RUNTIME.as_ref().map_err(|error| broken(&error.to_string()))?;
        let (sender, receiver) = mpsc::channel();
        let task = runtime.spawn(async move { sender.send(exchange(request.timeout(timeout)).await).ok() });
        let outcome = loop {
            match receiver.recv_timeout(TICK) {
                Ok(outcome) => break outcome,
                // Aborting closes the connection, which also stops a local model.
                Err(RecvTimeoutError::Timeout) => watch.check().inspect_err(|_| task.abort())?,
                Err(RecvTimeoutError::Disconnected) => return Err(broken("the HTTP client crashed")),
            }
        };
        let mut response = outcome.map_err(|error| explain(&error, settings, timeout))?.ok_or_else(|| {
            let message = format!("{} sent a reply larger than 8 MiB", settings.label());
            Error::new(ErrorCode::BadReply, message, "Check the address, or choose another model.")
        })?;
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
    let who = settings.label();
    let cause = quote(&root_cause(error), settings.key.as_ref());
    if error.is_connect() {
        let hint = match (settings.preset.protocol, settings.address.is_local()) {
            (Protocol::Ollama, true) => "Start Ollama, or install it from https://ollama.com/download",
            (_, true) => "Start the server, and check its port.",
            (_, false) => "Check your connection and proxy. `--provider offline` needs neither.",
        };
        Error::new(ErrorCode::Network, format!("{who} cannot be reached: {cause}"), hint)
    } else if error.is_timeout() {
        let message = format!("{who} did not answer within {} s", timeout.as_secs_f64());
        Error::new(ErrorCode::Timeout, message, "Choose a faster model, or raise TESTPILOT_REQUEST_TIMEOUT.")
    } else {
        Error::new(ErrorCode::Unavailable, format!("the connection to {who} broke: {cause}"), "Try again later.")
    }
}

fn root_cause(mut error: &dyn std::error::Error) -> String {
    while let Some(source) = error.source() {
        error = source;
    }
    error.to_string()
}
