//! Loads the compiled Python component, ready to be instantiated.

use std::path::Path;
use std::sync::OnceLock;

use wasmtime::component::{Component, InstancePre, Linker};
use wasmtime::{Config, Engine};

use crate::cache;
use crate::instance::Instance;
use crate::limits::Halt;
use crate::setup::Setup;
use crate::wasi::{self, Guest};

#[derive(Clone, Debug, thiserror::Error)]
#[error("the built-in Python could not start: {0}")]
pub struct LoadError(String);

pub struct Runtime {
    ready: InstancePre<Guest>,
}

static SHARED: OnceLock<Result<Runtime, LoadError>> = OnceLock::new();

impl Runtime {
    /// The runtime of this process, loaded on first use.
    pub fn shared() -> Result<&'static Self, LoadError> {
        let loaded = SHARED.get_or_init(|| Self::load(testpilot_fs::Home::of_process().cache().as_deref()));
        loaded.as_ref().map_err(Clone::clone)
    }

    /// Works without `cache_folder`, or when it cannot be written: start-up is then slower.
    pub fn load(cache_folder: Option<&Path>) -> Result<Self, LoadError> {
        Self::link(&testpilot_runtime::engine_config(), |engine| component(engine, cache_folder))
    }

    /// For benchmarks: makes another compilation of the snapshot this process's runtime. Without fuel, nothing stops
    /// a program.
    ///
    /// # Safety
    ///
    /// wasmtime must have compiled the file, and it must not change while the process runs.
    #[expect(unsafe_code, reason = "wasmtime trusts compiled code")]
    pub unsafe fn share_compiled(config: &Config, file: &Path) -> Result<(), LoadError> {
        // SAFETY: the caller vouches for the file.
        let runtime = Self::link(config, |engine| unsafe { Component::deserialize_file(engine, file) })?;
        SHARED.set(Ok(runtime)).map_err(|_| LoadError("another runtime is in use".into()))
    }

    fn link(config: &Config, component: impl Fn(&Engine) -> wasmtime::Result<Component>) -> Result<Self, LoadError> {
        let load = || -> wasmtime::Result<Self> {
            let engine = Engine::new(config)?;
            let mut linker = Linker::new(&engine);
            wasi::link(&mut linker)?;
            Ok(Self { ready: linker.instantiate_pre(&component(&engine)?)? })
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
