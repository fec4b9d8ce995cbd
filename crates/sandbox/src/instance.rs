//! One running copy of the snapshot.

use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use wasmtime::component::{InstancePre, TypedFunc};
use wasmtime::{Store, Trap};

use crate::limits::Halt;
use crate::setup::Setup;
use crate::usage::Usage;
use crate::wasi::Guest;

/// About five milliseconds. The guest pauses this often, so clocks and Stop need no second thread.
const FUEL_BETWEEN_PAUSES: u64 = 30_000_000;

pub struct Instance {
    store: Store<Guest>,
    run: TypedFunc<(String,), ()>,
    usage: Arc<Usage>,
}

impl Instance {
    pub(crate) fn new(ready: &InstancePre<Guest>, setup: Setup) -> Result<Self, Halt> {
        let guest = Guest::new(setup);
        let usage = guest.usage.clone();
        let mut store = Store::new(ready.engine(), guest);
        store.limiter(|guest| &mut guest.memory);
        let start = async {
            if store.engine().get_consume_fuel() {
                store.fuel_async_yield_interval(Some(FUEL_BETWEEN_PAUSES))?;
            }
            Guest::refuel(&mut store, u64::MAX)?;
            ready.instantiate_async(&mut store).await?.get_typed_func(&mut store, "run")
        };
        let run = drive(start, &usage, &mut |_| ())?;
        Ok(Self { store, run, usage })
    }

    /// By all its jobs so far.
    pub fn fuel_spent(&self) -> u64 {
        Guest::fuel_spent(&self.store)
    }

    /// Runs one job. Messages arrive as the guest sends them, so those sent before a halt are not lost.
    pub fn run(&mut self, job: String, on_message: &mut dyn FnMut(&str)) -> Result<(), Halt> {
        let call = async {
            Guest::refuel(&mut self.store, u64::MAX)?;
            self.run.call_async(&mut self.store, (job,)).await
        };
        match drive(call, &self.usage, on_message) {
            Err(Halt::Crashed(_)) if self.store.data().memory.refused => Err(Halt::Memory),
            other => other,
        }
    }
}

/// No host call ever waits, so the future is pending only at a pause, and can be polled again at once.
fn drive<T>(
    work: impl Future<Output = wasmtime::Result<T>>,
    usage: &Usage,
    on_message: &mut dyn FnMut(&str),
) -> Result<T, Halt> {
    let mut work = pin!(work);
    usage.restart();
    loop {
        usage.check_time()?;
        let progress = work.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        usage.take_messages().iter().for_each(|message| on_message(message));
        if let Poll::Ready(result) = progress {
            return result.map_err(halt_for);
        }
    }
}

fn halt_for(error: wasmtime::Error) -> Halt {
    match (error.downcast_ref::<Halt>(), error.downcast_ref::<Trap>()) {
        (Some(halt), _) => halt.clone(),
        (_, Some(Trap::OutOfFuel)) => Halt::Fuel,
        // CPython's C stack lies first in memory, so overflowing it reads out of bounds.
        (_, Some(Trap::StackOverflow | Trap::MemoryOutOfBounds)) => Halt::Stack,
        _ => Halt::Crashed(format!("{error:#}")),
    }
}
