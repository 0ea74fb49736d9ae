//! The tree of the calls so far.

use super::{Machine, Setup};
use crate::typed::{Design, Type};

/// No call is recorded once the labels have so many bytes.
const MOST_LABEL_BYTES: usize = 256 << 20;

/// A call that has been made, or at the root the main program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Call {
    /// An earlier call; `None` for the root.
    pub parent: Option<usize>,
    /// Such as `solve([1, 0], 2)`, with the arguments as they were passed.
    pub label: String,
    /// The number of the step at which it began.
    pub step: u64,
    /// Whether it is over.
    pub has_returned: bool,
    /// What it returned, if anything.
    pub result: Option<String>,
    /// Whether it has printed, itself or through calls that are not in the tree.
    pub has_printed: bool,
    /// Whether a limit has kept some of its calls out of the tree.
    pub is_cut: bool,
}

#[derive(Clone)]
pub struct Calls {
    nodes: Vec<Call>,
    /// By procedure.
    is_wanted: Vec<bool>,
    most: usize,
    /// The levels that are left below the latest open node.
    levels_left: usize,
    bytes: usize,
    is_full: bool,
}

impl Calls {
    pub fn new(design: &Design, setup: &Setup) -> Self {
        let is_wanted = |name| setup.only.is_empty() || setup.only.contains(name);
        Self {
            nodes: vec![Call { label: "start".into(), ..Call::default() }],
            is_wanted: design.procedures.iter().map(|it| is_wanted(&it.signature.name)).collect(),
            most: setup.most_calls,
            levels_left: setup.call_depth,
            bytes: 0,
            is_full: false,
        }
    }
}

impl Design<'_> {
    /// The names of its procedures, as code has them.
    pub fn procedures(&self) -> impl Iterator<Item = &str> {
        self.procedures.iter().map(|procedure| &*procedure.signature.name)
    }
}

impl Machine {
    /// The tree of calls, in the order in which they were made.
    pub fn calls(&self) -> &[Call] {
        &self.calls.nodes
    }

    /// Whether that tree has had to leave out a call for want of room.
    pub fn has_too_many_calls(&self) -> bool {
        self.calls.is_full
    }

    /// Notes the call at the top of the stack.
    #[inline]
    pub(super) fn record_call(&mut self) {
        let call = self.stack[self.stack.len() - 1];
        let calls = &mut self.calls;
        if !calls.is_wanted[call.function] {
            return;
        }
        let has_room = calls.nodes.len() < calls.most && calls.bytes < MOST_LABEL_BYTES;
        if has_room && calls.levels_left > 0 {
            return self.add_node();
        }
        calls.is_full |= calls.levels_left > 0;
        calls.nodes[call.node].is_cut = true;
    }

    fn add_node(&mut self) {
        let top = self.stack.len() - 1;
        let call = self.stack[top];
        let function = &self.compiled.functions[call.function];
        let parameters = function.variables.iter().take(function.parameters);
        let arguments = parameters.zip(&self.registers[call.base..]);
        let arguments: Vec<_> = arguments.map(|(it, &cell)| self.brief(cell, &it.kind)).collect();
        let label = format!("{}({})", function.name, arguments.join(", "));
        self.calls.bytes += label.len();
        self.calls.levels_left -= 1;
        self.stack[top].node = self.calls.nodes.len();
        self.stack[top].has_node = true;
        let parent = Some(call.node);
        self.calls.nodes.push(Call { parent, label, step: self.steps + 1, ..Call::default() });
    }

    pub(super) fn record_return(&mut self, node: usize, result: Option<(i64, &Type)>) {
        let result = result.map(|(cell, kind)| self.brief(cell, kind));
        self.calls.bytes += result.as_ref().map_or(0, String::len);
        self.calls.levels_left += 1;
        self.calls.nodes[node].has_returned = true;
        self.calls.nodes[node].result = result;
    }

    pub(super) fn record_end(&mut self) {
        self.calls.nodes[0].has_returned = true;
    }

    pub(super) fn record_print(&mut self) {
        self.calls.nodes[self.stack[self.stack.len() - 1].node].has_printed = true;
    }
}
