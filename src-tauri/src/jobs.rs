//! Work that can be stopped. The page gives each job a ticket, so a Stop that overtakes its job still ends it.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::mpsc::channel;
use std::time::Duration;

use testpilot_engine::CancelToken;
use testpilot_report::Event;

use crate::util::lock;

const TICKETS_KEPT: usize = 256;
const BATCH_INTERVAL: Duration = Duration::from_millis(40);

#[derive(Default)]
pub struct Jobs(Mutex<VecDeque<(u64, CancelToken)>>);

impl Jobs {
    pub fn cancel_token(&self, ticket: u64) -> CancelToken {
        let mut jobs = lock(&self.0);
        if let Some((_, stop)) = jobs.iter().find(|job| job.0 == ticket) {
            return stop.clone();
        }
        let stop = CancelToken::default();
        jobs.truncate(TICKETS_KEPT);
        jobs.push_front((ticket, stop.clone()));
        stop
    }
}

/// Hands on the events of `work` in batches, so that thousands of them cannot flood the page.
pub fn batching<R>(send: impl Fn(Vec<Event>) + Send, work: impl FnOnce(&(dyn Fn(Event) + Sync)) -> R) -> R {
    let (sender, events) = channel();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while let Ok(first) = events.recv() {
                send(std::iter::once(first).chain(events.try_iter()).collect());
                std::thread::sleep(BATCH_INTERVAL);
            }
        });
        work(&move |event| drop(sender.send(event)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_that_comes_first_ends_its_own_job_only() {
        let jobs = Jobs::default();
        jobs.cancel_token(1).cancel();
        assert!(jobs.cancel_token(1).check().is_err());
        assert!(jobs.cancel_token(2).check().is_ok());
    }
}
