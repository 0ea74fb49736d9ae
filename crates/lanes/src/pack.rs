//! Storing the chosen lanes of vectors side by side.

use fearless_simd::prelude::*;

/// For each choice among eight 16-bit lanes, the bytes of the chosen ones first.
static CHOSEN_FIRST: [[u8; 16]; 256] = {
    let mut table = [[0; 16]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        let choice = at / 8;
        let lane = at % 8;
        if choice >> lane & 1 != 0 {
            let place = 2 * (choice & ((1usize << lane) - 1)).count_ones() as usize;
            (table[choice][place], table[choice][place + 1]) = (2 * lane as u8, 2 * lane as u8 + 1);
        }
        at += 1;
    }
    table
};

/// Writes the lanes that `mask` chooses of each of `vectors` to its row of `out`, from index `at`, and
/// returns how many. A row must have room for a whole vector; what follows them is unspecified.
#[inline(always)]
pub fn pack<S: Simd, V: SimdInt<S>, const ROWS: usize, const LEN: usize>(
    simd: S,
    vectors: [V; ROWS],
    mask: V::Mask,
    out: &mut [[V::Element; LEN]; ROWS],
    at: usize,
) -> usize {
    let chosen = mask.to_bitmask();
    let out = &mut out.as_flattened_mut()[at..];
    if V::LEN != 16 || size_of::<V::Element>() != 2 {
        for (row, vector) in vectors.iter().enumerate() {
            vector.compress(mask).store_slice(&mut out[row * LEN..][..V::LEN]);
        }
        return chosen.count_ones() as usize;
    }
    // AVX2 cannot move 16-bit lanes between a vector's halves, so each half is stored by itself.
    let [low, high, ..] = chosen.to_le_bytes();
    let order = [CHOSEN_FIRST[usize::from(low)], CHOSEN_FIRST[usize::from(high)]];
    let order = V::Bytes::from_slice(simd, order.as_flattened());
    let mut packed = vectors;
    for (row, vector) in packed.iter_mut().enumerate() {
        *vector = vector.swizzle_dyn_within_blocks(order);
        out[row * LEN..][..8].copy_from_slice(&vector.as_slice()[..8]);
    }
    let out = &mut out[low.count_ones() as usize..];
    for (row, vector) in packed.iter().enumerate() {
        out[row * LEN..][..8].copy_from_slice(&vector.as_slice()[8..]);
    }
    chosen.count_ones() as usize
}
