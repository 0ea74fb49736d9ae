//! The open tasks of a search, in the order of its tree.

use std::collections::VecDeque;

use crate::Count;

/// A thread, numbered from 0 as they start.
pub(super) type Thread = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Waiting,
    Running(Thread),
    /// Its output waits for that of the tasks before it.
    Finished,
}

struct Entry<T, O> {
    state: State,
    /// What was left of it at its latest post, and the solutions before that.
    task: T,
    count: Count,
    /// Of a finished task.
    output: Vec<O>,
}

impl<T, O> Entry<T, O> {
    fn waiting(task: T) -> Self {
        Self { state: State::Waiting, task, count: Count::default(), output: Vec::new() }
    }
}

/// The first task is the **head**. All before it is delivered, so it alone may deliver output.
pub(super) struct Tasks<T, O> {
    entries: VecDeque<Entry<T, O>>,
    /// The solutions of the tasks that have left the list.
    retired: Count,
}

impl<T: Clone, O> Tasks<T, O> {
    pub fn new(tasks: Vec<T>) -> Self {
        Self { entries: tasks.into_iter().map(Entry::waiting).collect(), retired: Count::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The solutions that have been posted.
    pub fn count(&self) -> Count {
        let mut count = self.retired.clone();
        self.entries.iter().for_each(|entry| count += &entry.count);
        count
    }

    /// What [`Self::count`] leaves to do.
    pub fn unfinished(&self) -> Vec<T> {
        let unfinished = self.entries.iter().filter(|entry| entry.state != State::Finished);
        unfinished.map(|entry| entry.task.clone()).collect()
    }

    /// Whether at least `tasks` are waiting for a thread.
    pub fn has_waiting(&self, tasks: usize) -> bool {
        let waiting = self.entries.iter().filter(|entry| entry.state == State::Waiting);
        waiting.take(tasks).count() == tasks
    }

    /// The length of all output that finished tasks hold.
    pub fn buffered(&self) -> usize {
        self.entries.iter().map(|entry| entry.output.len()).sum()
    }

    /// Gives `thread` the earliest task that waits.
    pub fn claim(&mut self, thread: Thread) -> Option<T> {
        let entry = self.entries.iter_mut().find(|entry| entry.state == State::Waiting)?;
        entry.state = State::Running(thread);
        Some(entry.task.clone())
    }

    pub fn runs_head(&self, thread: Thread) -> bool {
        self.place_of(thread) == 0
    }

    /// Whether a finished task before the thread's holds output.
    pub fn has_output_before(&self, thread: Thread) -> bool {
        self.entries.range(..self.place_of(thread)).any(|entry| !entry.output.is_empty())
    }

    /// Adds the part that `victim` has split off the end of its task.
    pub fn insert_after(&mut self, victim: Thread, stolen: T) {
        self.entries.insert(self.place_of(victim) + 1, Entry::waiting(stolen));
    }

    /// Lets `update` narrow the thread's task to what is left, and notes the count that it returns.
    pub fn post(&mut self, thread: Thread, update: impl FnOnce(&mut T) -> Count) {
        let place = self.place_of(thread);
        let entry = &mut self.entries[place];
        entry.count = update(&mut entry.task);
    }

    /// Ends the thread's task. Returns whether that is the head, whose thread must then call
    /// [`Self::next_output`] until there is none.
    pub fn finish(&mut self, thread: Thread, output: Vec<O>) -> bool {
        let place = self.place_of(thread);
        if place > 0 && output.is_empty() {
            self.retire(place);
        } else {
            self.entries[place].state = State::Finished;
            self.entries[place].output = output;
        }
        place == 0
    }

    /// The output of a finished head. It stays the head until the next call, so that nobody
    /// overtakes its delivery.
    pub fn next_output(&mut self) -> Option<Vec<O>> {
        loop {
            let head = self.entries.front_mut().filter(|head| head.state == State::Finished)?;
            if !head.output.is_empty() {
                return Some(std::mem::take(&mut head.output));
            }
            self.retire(0);
        }
    }

    fn retire(&mut self, place: usize) {
        if let Some(entry) = self.entries.remove(place) {
            self.retired += &entry.count;
        }
    }

    fn place_of(&self, thread: Thread) -> usize {
        let place = self.entries.iter().position(|entry| entry.state == State::Running(thread));
        place.expect("a task stays listed while it runs")
    }
}
