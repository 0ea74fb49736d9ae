//! What a puzzle must say about itself to be searched.

/// A puzzle that is solved one choice at a time. A value is a partial solution.
///
/// The search asks for the [`choices`](Self::choices) at the next open place, skips those that
/// [`allows`](Self::allows) refuses, and [`place`](Self::place)s each of the others in turn,
/// searching on from there before it calls [`undo`](Self::undo).
pub trait Problem {
    /// One way to fill one place. To draw the tree it needs `Display` too, for its label.
    type Choice: Copy;

    /// Whether the choices made so far are a whole solution. The search goes no deeper then.
    fn is_solved(&self) -> bool;

    /// The choices at the next open place, in the order in which to try them.
    fn choices(&self) -> impl Iterator<Item = Self::Choice>;

    /// Whether `choice` fits with the choices made so far.
    fn allows(&self, choice: Self::Choice) -> bool;

    /// Makes a choice that is allowed.
    fn place(&mut self, choice: Self::Choice);

    /// Takes back the latest choice, which is `choice`.
    fn undo(&mut self, choice: Self::Choice);
}

/// One step of a search, as an observer sees it just after it happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<C> {
    /// A choice was tried and is not allowed.
    Reject(C),
    /// A choice was tried and made.
    Place(C),
    /// The choices in force are a solution.
    Solution,
    /// The latest choice was taken back.
    Undo(C),
}

impl<C> Event<C> {
    /// The step without its choice.
    #[doc(hidden)]
    #[inline]
    pub fn bare(self) -> Event<()> {
        match self {
            Self::Reject(_) => Event::Reject(()),
            Self::Place(_) => Event::Place(()),
            Self::Solution => Event::Solution,
            Self::Undo(_) => Event::Undo(()),
        }
    }
}
