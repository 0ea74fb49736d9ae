use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Barrier, Mutex, mpsc};
use std::thread;

use super::{Scheduler, Until, Worker, in_order, lock, sum};
use crate::{Control, Count, Meter, Outcome, Stop};

fn on(threads: usize) -> Control {
    Control::new().with_threads(threads)
}

#[test]
fn the_pipeline_holds_a_result_back_for_a_slower_one_before_it() {
    let (tell, heard) = mpsc::channel();
    let heard = Mutex::new(heard);
    // The other thread has filed the result of piece 1 before it takes piece 2.
    let work = |piece: usize| {
        match piece {
            0 => lock(&heard).recv().unwrap(),
            2 => tell.send(()).unwrap(),
            _ => {}
        }
        piece
    };
    let mut delivered = Vec::new();
    in_order(2, 0..50, work, |piece| {
        delivered.push(piece);
        Continue(())
    });
    assert_eq!(delivered, Vec::from_iter(0..50));
}

#[test]
fn the_pipeline_reads_an_endless_stream_only_a_window_past_the_break() {
    for (threads, most) in [(1, 11), (3, 22)] {
        let begun = AtomicUsize::new(0);
        let work = |piece: usize| {
            begun.fetch_add(1, Relaxed);
            piece
        };
        let mut last = 0;
        in_order(threads, 0.., work, |piece| {
            last = piece;
            if piece == 10 { Break(()) } else { Continue(()) }
        });
        assert_eq!(last, 10);
        assert!(begun.into_inner() <= most);
    }
}

#[test]
fn a_slow_piece_of_a_sum_holds_no_other_up() {
    let first_and_last = Barrier::new(2);
    let count = |piece: u128| {
        if piece == 1 || piece == 100 {
            first_and_last.wait();
        }
        Ok(piece)
    };
    assert_eq!(sum(&on(2), u128::MAX, 1..=100, count), Ok(5050));
}

#[test]
fn a_sum_ends_at_its_limit_or_at_a_stop() {
    for threads in [1, 3] {
        assert_eq!(sum(&on(threads), 1000, 0.., Ok), Ok(1000));
        let stops = |piece: u128| if piece == 5 { Err(Stop::NodeLimit) } else { Ok(piece) };
        assert_eq!(sum(&on(threads), u128::MAX, 0.., stops), Err(Stop::NodeLimit));
    }
}

/// A search whose solutions are the numbers of a range, one in each slice.
struct Numbers<'a> {
    left: Range<u32>,
    count: u128,
    before: &'a Hook<'a>,
}

/// What happens before a number is found.
type Hook<'a> = dyn Fn(u32) -> Outcome<()> + Sync + 'a;

impl Worker for Numbers<'_> {
    type Task = Range<u32>;
    type Output = u32;

    fn start(&mut self, task: Range<u32>, _: &mut Meter) -> Outcome<()> {
        self.left = task;
        self.count = 0;
        Ok(())
    }

    fn run_slice(&mut self, output: &mut Vec<u32>, _: &mut Meter) -> Outcome<()> {
        (self.before)(self.left.start)?;
        output.extend(self.left.next());
        self.count += 1;
        Ok(())
    }

    fn is_done(&self) -> bool {
        self.left.is_empty()
    }

    fn split(&mut self) -> Option<Range<u32>> {
        let middle = self.left.start.midpoint(self.left.end);
        (middle > self.left.start).then(|| middle..std::mem::replace(&mut self.left.end, middle))
    }

    fn post(&self, task: &mut Range<u32>) -> Count {
        *task = self.left.clone();
        self.count.into()
    }
}

const ALL: Range<u32> = 0..1000;

struct Ended {
    outcome: Outcome<()>,
    delivered: Vec<u32>,
    count: Count,
    left: Vec<Range<u32>>,
}

/// Searches [`ALL`], with a sink that breaks at `last`.
fn search(threads: usize, until: Until, last: Option<u32>, before: &Hook) -> Ended {
    let control = on(threads);
    let scheduler = Scheduler::new(vec![ALL], &control);
    let mut delivered = Vec::new();
    let mut sink = |numbers: Vec<u32>| {
        numbers.into_iter().try_for_each(|number| {
            delivered.push(number);
            if Some(number) == last { Break(()) } else { Continue(()) }
        })
    };
    let outcome = scheduler.run(&|| Numbers { left: 0..0, count: 0, before }, until, &mut sink);
    let (count, left) = scheduler.snapshot();
    Ended { outcome, delivered, count, left }
}

#[test]
fn a_thief_works_ahead_and_its_output_waits() {
    // The head cannot pass 1 until a thief has got to the end of the tree.
    let head_and_thief = Barrier::new(2);
    let meet = |number| {
        if number == 1 || number == ALL.end - 1 {
            head_and_thief.wait();
        }
        Ok(())
    };
    for threads in [2, 3, 8] {
        let ended = search(threads, Until::Exhausted, None, &meet);
        assert_eq!(ended.outcome, Ok(()));
        assert_eq!(ended.delivered, Vec::from_iter(ALL));
        assert_eq!(ended.count, 1000);
        assert_eq!(ended.left, []);
    }
}

#[test]
fn a_stopped_search_has_delivered_a_prefix_and_accounts_for_the_rest() {
    for threads in [1, 4] {
        let stop = |number| if number == 700 { Err(Stop::NodeLimit) } else { Ok(()) };
        let ended = search(threads, Until::Exhausted, None, &stop);
        assert_eq!(ended.outcome, Err(Stop::NodeLimit));
        assert_eq!(ended.delivered, Vec::from_iter(0..ended.delivered.len() as u32));
        assert!(ended.left.iter().any(|task| task.start == 700));
        let left: usize = ended.left.iter().map(|task| task.len()).sum();
        assert_eq!(ended.count, (ALL.len() - left) as u128);
    }
}

#[test]
fn a_limit_or_the_sink_ends_a_search() {
    for threads in [1, 4] {
        let limited = search(threads, Until::Count(100), None, &|_| Ok(()));
        assert_eq!(limited.outcome, Ok(()));
        assert!((100..100 + threads as u128).contains(&limited.count.to_u128().unwrap()));
        let broken = search(threads, Until::Exhausted, Some(600), &|_| Ok(()));
        assert_eq!(broken.outcome, Ok(()));
        assert_eq!(broken.delivered, Vec::from_iter(0..=600));
    }
}

#[test]
fn tasks_after_the_first_output_are_dropped() {
    let control = on(2);
    let scheduler = Scheduler::new(vec![0..2, 2..3, 3..1000, 1000..1001], &control);
    // The head waits until the other thread has got to the last task.
    let head_and_thief = Barrier::new(2);
    let seen = Mutex::new(Vec::new());
    let before = &|number| {
        lock(&seen).push(number);
        if number == 1 || number == 1000 {
            head_and_thief.wait();
        }
        Ok(())
    };
    let new_worker = || Numbers { left: 0..0, count: 0, before };
    assert_eq!(scheduler.run(&new_worker, Until::FirstOutput, &mut |_| Continue(())), Ok(()));
    lock(&seen).sort_unstable();
    assert_eq!(*lock(&seen), [0, 1, 2, 3, 1000]);
}

#[test]
fn one_thread_is_the_callers() {
    let caller = thread::current().id();
    let at_home = || u128::from(thread::current().id() == caller);
    assert_eq!(sum(&on(1), u128::MAX, 0..20, |_| Ok(at_home())), Ok(20));
    let stop_elsewhere = |_| if at_home() == 1 { Ok(()) } else { Err(Stop::Cancelled) };
    assert_eq!(search(1, Until::Exhausted, None, &stop_elsewhere).outcome, Ok(()));
}

#[test]
fn a_panic_reaches_the_caller_and_leaves_nobody_waiting() {
    let fail = |number: u32| {
        assert_ne!(number, 7, "a fault in a user's code");
        Ok(())
    };
    let pipeline = || in_order(3, 0.., fail, |_| Continue(()));
    assert!(catch_unwind(AssertUnwindSafe(pipeline)).is_err());
    assert!(catch_unwind(AssertUnwindSafe(|| search(3, Until::Exhausted, None, &fail))).is_err());
}
