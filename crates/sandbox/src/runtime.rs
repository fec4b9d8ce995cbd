//! Loads the compiled Python component, ready to be instantiated.

use std::path::Path;
use std::sync::OnceLock;

use wasmtime::Engine;
use wasmtime::component::{Component, InstancePre, Linker};

use crate::wasi::{self, Guest};
use crate::{Halt, Instance, Setup, cache};

#[derive(Clone, Debug, thiserror::Error)]
#[error("the built-in Python could not start: {0}")]
pub struct LoadError(String);

pub struct Runtime {
    ready: InstancePre<Guest>,
}

impl Runtime {
    /// The runtime of this process, loaded on first use.
    pub fn shared() -> Result<&'static Self, LoadError> {
        static SHARED: OnceLock<Result<Runtime, LoadError>> = OnceLock::new();
        let loaded = SHARED.get_or_init(|| Self::load(cache::default_folder().as_deref()));
        loaded.as_ref().map_err(Clone::clone)
    }

    /// Works without `cache_folder`, or when it cannot be written: start-up is then slower.
    pub fn load(cache_folder: Option<&Path>) -> Result<Self, LoadError> {
        let load = || -> wasmtime::Result<Self> {
            let engine = Engine::new(&testpilot_python::engine_config())?;
            let mut linker = Linker::new(&engine);
            wasi::link(&mut linker)?;
            Ok(Self { ready: linker.instantiate_pre(&component(&engine, cache_folder)?)? })
        };
        load().map_err(|error| LoadError(format!("{error:#}")))
    }

    pub fn start(&self, setup: Setup) -> Result<Instance, Halt> {
        Instance::new(&self.ready, setup)
    }
}

#[expect(unsafe_code, reason = "wasmtime trusts compiled code")]
fn component(engine: &Engine, cache_folder: Option<&Path>) -> wasmtime::Result<Component> {
    if let Some(path) = cache_folder.and_then(|folder| cache::checked_file(folder).ok()) {
        // SAFETY: the file matches what our build compiled, and is only ever replaced by a rename, never rewritten.
        if let Ok(mapped) = unsafe { Component::deserialize_file(engine, path) } {
            return Ok(mapped);
        }
    }
    // SAFETY: these bytes were compiled by our build and are part of this program.
    unsafe { Component::deserialize(engine, cache::unpack()?) }
}
