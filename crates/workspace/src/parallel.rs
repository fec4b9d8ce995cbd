//! Work done in parallel, and delivered in order.

use std::collections::VecDeque;
use std::sync::{Mutex, mpsc};

/// How far the others may get ahead of one slow item. It bounds the results that wait in memory.
const LEAD: usize = 256;

/// `deliver` runs on this thread.
pub fn in_order<T: Sync, R: Send>(
    items: &[T],
    workers: usize,
    work: impl Fn(&T) -> R + Sync,
    mut deliver: impl FnMut(&T, R),
) {
    let (queue, jobs) = mpsc::channel::<(&T, mpsc::SyncSender<R>)>();
    let jobs = Mutex::new(jobs);
    let next_job = || jobs.lock().ok()?.recv().ok();
    std::thread::scope(|scope| {
        for _ in 0..workers {
            scope.spawn(|| {
                while let Some((item, result)) = next_job() {
                    let _ = result.send(work(item));
                }
            });
        }
        let mut queued = items.iter().map(move |item| {
            let (sender, result) = mpsc::sync_channel(1);
            let _ = queue.send((item, sender));
            (item, result)
        });
        let mut waiting: VecDeque<_> = queued.by_ref().take(workers + LEAD).collect();
        while let Some((item, result)) = waiting.pop_front() {
            // Only a worker's panic drops the sender, and the scope passes that on.
            let Ok(result) = result.recv() else { break };
            deliver(item, result);
            waiting.extend(queued.next());
        }
    });
}
