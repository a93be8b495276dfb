//! Waiting, on one thread. Work is cancelled by dropping its future.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::future::{Future, poll_fn};
use std::pin::Pin;
use std::task::{Poll, Waker};

pub type Task<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

pub(crate) fn ready<'a, T: 'a>(value: T) -> Task<'a, T> {
    Box::pin(std::future::ready(value))
}

/// `None` if `limit` ends first, and then `work` is dropped.
pub(crate) async fn unless<T>(limit: Task<'_, ()>, work: Task<'_, T>) -> Option<T> {
    let cut_short = async {
        limit.await;
        None
    };
    futures_lite::future::or(cut_short, async { Some(work.await) }).await
}

/// Runs all at once, and gives their results in order.
pub(crate) async fn together<T>(mut tasks: Vec<Task<'_, T>>) -> Vec<T> {
    let mut results: Vec<Option<T>> = tasks.iter().map(|_| None).collect();
    poll_fn(|context| {
        for (task, result) in tasks.iter_mut().zip(&mut results).filter(|(_, result)| result.is_none()) {
            if let Poll::Ready(value) = task.as_mut().poll(context) {
                *result = Some(value);
            }
        }
        if results.iter().all(Option::is_some) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
    results.into_iter().flatten().collect()
}

/// Wakes whatever waits for a condition, so that it looks again.
#[derive(Default)]
pub(crate) struct Bell {
    rings: Cell<u32>,
    waiting: RefCell<Vec<Waker>>,
}

impl Bell {
    pub fn ring(&self) {
        self.rings.set(self.rings.get().wrapping_add(1));
        self.waiting.take().into_iter().for_each(Waker::wake);
    }

    /// Ends at the first ring after this call.
    pub fn next(&self) -> Task<'_, ()> {
        let rings = self.rings.get();
        Box::pin(poll_fn(move |context| {
            if self.rings.get() != rings {
                return Poll::Ready(());
            }
            let mut waiting = self.waiting.borrow_mut();
            if !waiting.iter().any(|waker| waker.will_wake(context.waker())) {
                waiting.push(context.waker().clone());
            }
            Poll::Pending
        }))
    }
}

/// Lets one task through at a time, in order of arrival.
#[derive(Default)]
pub(crate) struct Queue {
    tickets: RefCell<VecDeque<u32>>,
    bell: Bell,
}

/// A place in a [`Queue`], given up when dropped.
pub(crate) struct Ticket<'a> {
    queue: &'a Queue,
    number: u32,
}

impl Queue {
    pub async fn enter(&self) -> Ticket<'_> {
        let number = self.tickets.borrow().back().map_or(0, |last| last.wrapping_add(1));
        self.tickets.borrow_mut().push_back(number);
        let ticket = Ticket { queue: self, number };
        while self.tickets.borrow().front() != Some(&number) {
            self.bell.next().await;
        }
        ticket
    }

    pub fn is_idle(&self) -> bool {
        self.tickets.borrow().is_empty()
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.queue.tickets.borrow_mut().retain(|number| *number != self.number);
        self.queue.bell.ring();
    }
}
