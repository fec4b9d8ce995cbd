//! Everything that the guest can call. wasmtime-wasi supplies the interfaces, with an empty environment and sockets
//! denied; files, clocks, randomness and the standard streams are replaced by ones that never reach the host's.

mod clocks;
mod filesystem;
mod streams;

use std::sync::Arc;

use wasmtime::component::{HasSelf, Linker, ResourceTable};
use wasmtime::{AsContext, AsContextMut, ResourceLimiter};
use wasmtime_wasi::p2::bindings::{self, sync};
use wasmtime_wasi::{WasiCtx, WasiCtxView, WasiView};

use crate::files::FileSystem;
use crate::setup::{Setup, Streams};
use crate::usage::Usage;

const MAX_OPEN_HANDLES: usize = 2_000;
const MAX_TABLE_ENTRIES: usize = 100_000;

pub struct Guest {
    pub usage: Arc<Usage>,
    pub memory: MemoryCap,
    context: WasiCtx,
    table: ResourceTable,
    files: FileSystem,
    clock: clocks::Clock,
    streams: Streams,
    fuel_given: u64,
    /// Of the allowances before the current one.
    fuel_spent: u64,
}

impl Guest {
    pub fn new(setup: Setup) -> Self {
        let usage = Arc::new(Usage::new(setup.limits, setup.cancel));
        let mut table = ResourceTable::new();
        table.set_max_capacity(MAX_OPEN_HANDLES);
        Self {
            memory: MemoryCap { bytes: setup.limits.memory_bytes, refused: false },
            context: WasiCtx::builder().allow_tcp(false).allow_udp(false).allow_ip_name_lookup(false).build(),
            table,
            files: FileSystem::new(setup.files, usage.clone()),
            clock: clocks::Clock::new(setup.streams == Streams::Inherited),
            streams: setup.streams,
            fuel_given: 0,
            fuel_spent: 0,
            usage,
        }
    }

    pub fn fuel_spent(store: impl AsContext<Data = Self>) -> u64 {
        let store = store.as_context();
        let guest = store.data();
        guest.fuel_spent + store.get_fuel().map_or(0, |left| guest.fuel_given.saturating_sub(left))
    }

    pub fn refuel(mut store: impl AsContextMut<Data = Self>, amount: u64) -> wasmtime::Result<()> {
        let mut store = store.as_context_mut();
        let spent = Self::fuel_spent(&store);
        let guest = store.data_mut();
        guest.fuel_spent = spent;
        let amount = amount.min(guest.usage.limits.fuel);
        guest.fuel_given = amount;
        guest.usage.check_time()?;
        guest.usage.restart();
        if store.engine().get_consume_fuel() { store.set_fuel(amount) } else { Ok(()) }
    }
}

impl WasiView for Guest {
    fn ctx(&mut self) -> WasiCtxView<'_> {
        WasiCtxView { ctx: &mut self.context, table: &mut self.table }
    }
}

/// A refusal reaches Python as a `MemoryError`, with its line.
pub struct MemoryCap {
    bytes: usize,
    pub refused: bool,
}

impl ResourceLimiter for MemoryCap {
    fn memory_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        self.refused |= desired > self.bytes;
        Ok(desired <= self.bytes)
    }

    fn table_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        Ok(desired <= MAX_TABLE_ENTRIES)
    }
}

pub fn link(linker: &mut Linker<Guest>) -> wasmtime::Result<()> {
    wasmtime_wasi::p2::add_to_linker_async(linker)?;
    linker.allow_shadowing(true);
    type Own = HasSelf<Guest>;
    sync::filesystem::types::add_to_linker::<_, Own>(linker, |guest| guest)?;
    bindings::filesystem::preopens::add_to_linker::<_, Own>(linker, |guest| guest)?;
    bindings::clocks::monotonic_clock::add_to_linker::<_, Own>(linker, |guest| guest)?;
    bindings::clocks::wall_clock::add_to_linker::<_, Own>(linker, |guest| guest)?;
    bindings::random::random::add_to_linker::<_, Own>(linker, |guest| guest)?;
    bindings::cli::stdin::add_to_linker::<_, Own>(linker, |guest| guest)?;
    bindings::cli::stdout::add_to_linker::<_, Own>(linker, |guest| guest)?;
    bindings::cli::stderr::add_to_linker::<_, Own>(linker, |guest| guest)?;

    // The imports of `runtimes/python/wit/guest.wit`.
    let mut root = linker.root();
    root.func_wrap("emit", |store, (message,): (String,)| Ok(store.data().usage.post(message)?))?;
    root.func_wrap("refuel", |store, (amount,): (u64,)| Guest::refuel(store, amount))?;
    root.func_wrap("fuel-used", |store, (): ()| Ok((store.data().fuel_given.saturating_sub(store.get_fuel()?),)))?;
    root.func_wrap("take-notes", |store, (): ()| Ok((store.data().usage.take_notes(),)))?;
    root.func_wrap("reset-files", |mut store, (): ()| {
        store.data_mut().files.reset_work_folder();
        Ok(())
    })
}
