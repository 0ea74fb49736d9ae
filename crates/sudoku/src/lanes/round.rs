//! One round: states go into lanes, lose candidates, and come back with a verdict.

use backtrail_lanes::prelude::*;
use backtrail_lanes::{MAX_LANES, transpose};

use super::guess::judge;
use super::state::State;
use super::sweep::Board;

/// Most states settle in this many sweeps; the others go round again.
const SWEEPS: usize = 4;

/// What became of each lane's state. The masks have a bit for each lane.
pub(super) struct Report {
    pub dead: u32,
    pub solved: u32,
    /// Still placing digits, so that a guess would be premature.
    pub moving: u32,
    pub digits: [u16; MAX_LANES],
    pub triads: [u16; MAX_LANES],
}

impl<S: Simd> Board<S> {
    /// Advances the states that `slots` name, one for each lane.
    #[inline(always)]
    pub fn round(&mut self, simd: S, states: &mut [State], slots: &[u32; MAX_LANES]) -> Report {
        let lanes = S::u16s::LEN;
        for start in (0..81).step_by(lanes) {
            transpose(
                simd,
                #[inline(always)]
                |lane| S::u16s::from_slice(simd, &states[slots[lane] as usize].0[start..][..lanes]),
                #[inline(always)]
                |offset, words| {
                    if start + offset < 81 {
                        self.cells[start + offset] = words
                    }
                },
            );
        }
        self.prime();
        let mut news = self.zero();
        for _ in 0..SWEEPS {
            news = self.sweep();
        }
        let judgement = judge(self);
        for start in (0..81).step_by(lanes) {
            transpose(
                simd,
                #[inline(always)]
                |offset| self.cells[(start + offset).min(80)],
                #[inline(always)]
                |lane, words| {
                    words.store_slice(&mut states[slots[lane] as usize].0[start..][..lanes])
                },
            );
        }
        let (mut digits, mut triads) = ([0; MAX_LANES], [0; MAX_LANES]);
        judgement.digit.store_slice(&mut digits[..lanes]);
        judgement.triad.store_slice(&mut triads[..lanes]);
        Report {
            dead: judgement.dead.to_bitmask() as u32,
            solved: judgement.solved.to_bitmask() as u32,
            moving: (news.simd_ne(0) | judgement.digit.simd_eq(0)).to_bitmask() as u32,
            digits,
            triads,
        }
    }
}
