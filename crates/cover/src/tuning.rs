//! What a user may choose about how a problem is solved.

use backtrail_search::walk::Recall;

/// How the live options are kept. All engines give the same answers in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Bitsets if the problem is small enough; else sparse sets, and bitsets for its small parts.
    #[default]
    Auto,
    /// Bits and vectors, for dense problems.
    Bitset,
    /// Sparse sets, for problems of any size.
    Sparse,
}

/// Choices that change only the time and memory that a search takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tuning {
    /// Default: [`Engine::Auto`].
    pub engine: Engine,
    /// When a search remembers subproblems. Default: [`Recall::Auto`].
    pub recall: Recall,
    /// The most bytes in which it remembers them. Default: 256 MiB.
    pub memory: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { engine: Engine::Auto, recall: Recall::Auto, memory: 256 << 20 }
    }
}
