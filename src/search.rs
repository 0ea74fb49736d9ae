//! Backtracking for a puzzle of your own: implement [`Problem`], and the rest follows.
//!
//! ```
#![doc = include_str!("../examples/colouring.rs")]
//! ```
//!
//! # Solutions
//!
//! [`first`], [`count`] and [`count_up_to`] use all threads. [`solutions`] and [`all`] use the
//! calling one. The examples from here on search [`Queens`](crate::queens::Queens), a ready-made
//! problem.
//!
//! ```
//! use backtrail::queens::Queens;
//! use backtrail::{Control, search};
//!
//! let control = Control::new();
//! assert_eq!(search::first(Queens::new(4), &control)?.unwrap().columns(), [1, 3, 0, 2]);
//! assert_eq!(search::all(Queens::new(4), &control)?[1].columns(), [2, 0, 3, 1]);
//! assert_eq!(search::count_up_to(Queens::new(8), 10, &control)?, 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Each step
//!
//! [`recursive`] and [`iterative`] show an observer every [`Event`], and a [`Stepper`] is an iterator
//! of them.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use backtrail::Control;
//! use backtrail::queens::{Queens, Square};
//! use backtrail::search::{self, Event, Stepper};
//!
//! let steps: Vec<_> = Stepper::new(Queens::new(4)).collect();
//! assert_eq!(steps[0], Event::Place(Square { row: 0, column: 0 }));
//! assert_eq!(steps[1], Event::Reject(Square { row: 1, column: 0 }));
//!
//! let control = Control::new();
//! let mut seen = Vec::new();
//! let mut observer = |event, _: &Queens| {
//!     seen.push(event);
//!     ControlFlow::Continue(())
//! };
//! search::recursive(&mut Queens::new(4), &control, &mut observer)?;
//! search::iterative(Queens::new(4), &control, &mut observer)?;
//! assert_eq!(seen, steps.repeat(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Ordering and pruning
//!
//! A [`Lookahead`] searches [`Queens`](crate::queens::Queens) or a
//! [`Sudoku`](crate::sudoku::Sudoku) by a [`Strategy`]. It is a problem like any other.
//!
//! ```
//! use backtrail::Control;
//! use backtrail::queens::Queens;
//! use backtrail::search::{self, Lookahead, Order, Prune, Strategy};
//!
//! let strategy = Strategy { order: Order::Fewest, prune: Prune::Forward };
//! let queens = Lookahead::new(Queens::new(8), strategy);
//! let control = Control::new();
//! assert_eq!(search::count(queens.clone(), &control)?, 92);
//! assert_eq!(control.stats().nodes, 1361);
//! assert_eq!(search::first(queens, &control)?.unwrap().placed().count(), 8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # In the background
//!
//! A [`Job`] searches at a [`Pace`], and gives a [`Snapshot`] when it is asked.
//!
//! ```
//! use backtrail::Control;
//! use backtrail::queens::Queens;
//! use backtrail::search::{Job, Pace};
//!
//! let job = Job::spawn(Queens::new(6), Pace::PAUSED, &Control::new());
//! assert_eq!(job.snapshot().steps, 0);
//! job.set_pace(Pace::PerSecond(20.0));
//! assert_eq!(job.finish()?.unwrap().columns(), [1, 3, 5, 0, 2, 4]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The tree
//!
//! A [`SearchTree`] records a search and draws it. [`estimate`] predicts the size of one that is too
//! large for that.
//!
//! ```
//! use backtrail::Control;
//! use backtrail::queens::Queens;
//! use backtrail::search::{self, Format, NodeKind, SearchTree, TreeOptions};
//!
//! let control = Control::new();
//! let tree = SearchTree::record(Queens::new(4), TreeOptions::default(), &control);
//! assert_eq!(tree.nodes()[0].size, 17);
//! assert_eq!(tree.nodes().iter().filter(|node| node.kind == NodeKind::Solution).count(), 2);
//!
//! let mut picture = Vec::new();
//! tree.write("Four queens", Format::Svg, &mut picture)?;
//! assert!(String::from_utf8(picture)?.contains("Four queens"));
//!
//! let probes = 1000;
//! let seed = 0;
//! let nodes = search::estimate(Queens::new(8), probes, seed, &control)?.nodes;
//! assert!((nodes.value - 2057.0).abs() < 4.0 * nodes.error);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use backtrail_diagram::Format;
pub use backtrail_search::{
    Estimate, Event, Figure, Job, Lookahead, NodeKind, Order, Pace, Problem, Prune, SearchTree,
    Snapshot, Solutions, Stepper, Strategy, TreeNode, TreeOptions, all, count, count_up_to,
    estimate, first, iterative, recursive, solutions,
};
