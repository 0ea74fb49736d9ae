//! A reduced problem, laid out for the engine that suits it.

use std::sync::Arc;

use backtrail_search::Control;
use backtrail_search::walk::{Recall, Search, Tree};

use crate::bitset::{self, Tables, tallied_items};
use crate::layered::Layered;
use crate::sparse::Sparse;
use crate::{Cover, Engine, Tuning};

#[derive(Clone)]
pub(crate) struct Layout {
    pub cover: Arc<Cover>,
    /// If the bitset engine takes the whole problem.
    pub tables: Option<Arc<Tables>>,
    pub tuning: Tuning,
}

impl Layout {
    pub fn new(cover: impl Into<Arc<Cover>>, tuning: Tuning) -> Self {
        let cover = cover.into();
        let is_dense = match tuning.engine {
            Engine::Auto => bitset::suits(&cover),
            Engine::Bitset => tallied_items(&cover).is_some(),
            Engine::Sparse => false,
        };
        Self { tables: is_dense.then(|| Tables::new(&cover).into()), cover, tuning }
    }

    /// With the default tuning, for a choice that must not depend on it.
    pub fn untuned(&self) -> Self {
        match self.tuning.engine {
            Engine::Auto => Self { tuning: Tuning::default(), ..self.clone() },
            _ => Self::new(self.cover.clone(), Tuning::default()),
        }
    }
}

impl Search for Layout {
    fn tree(&self, control: &Control) -> Box<dyn Tree> {
        if let Some(tables) = &self.tables {
            return bitset::tree(tables.clone(), control.vectors());
        }
        match Sparse::new(self.cover.clone(), control.vectors()) {
            sparse if self.tuning.engine == Engine::Sparse => Box::new(sparse),
            sparse => Box::new(Layered::new(sparse, control.vectors())),
        }
    }

    fn memo(&self) -> (Recall, usize) {
        (self.tuning.recall, self.tuning.memory)
    }
}
