//! Storing the chosen lanes of vectors side by side.

use fearless_simd::prelude::*;

/// For each choice among eight 16-bit lanes, the bytes of the chosen ones first.
static CHOSEN_FIRST: [[u8; 16]; 256] = {
    let (mut table, mut at) = ([[0; 16]; 256], 0);
    while at < 256 * 8 {
        let (choice, lane) = (at / 8, at % 8);
        if choice >> lane & 1 != 0 {
            let place = 2 * (choice & ((1usize << lane) - 1)).count_ones() as usize;
            (table[choice][place], table[choice][place + 1]) = (2 * lane as u8, 2 * lane as u8 + 1);
        }
        at += 1;
    }
    table
};

/// Writes the lanes of `vector` that `mask` chooses to the start of `out`, which must have room for
/// a whole vector. What follows them there is left undefined.
#[inline(always)]
pub fn pack<S: Simd, V: SimdInt<S>>(simd: S, vector: V, mask: V::Mask, out: &mut [V::Element]) {
    if V::LEN != 16 || size_of::<V::Element>() != 2 {
        return vector.compress(mask).store_slice(&mut out[..V::LEN]);
    }
    // AVX2 cannot move 16-bit lanes between a vector's halves, so each half is stored by itself.
    let [low, high, ..] = mask.to_bitmask().to_le_bytes();
    let order = [CHOSEN_FIRST[usize::from(low)], CHOSEN_FIRST[usize::from(high)]];
    let packed = vector.swizzle_dyn_within_blocks(V::Bytes::from_slice(simd, order.as_flattened()));
    out[..8].copy_from_slice(&packed.as_slice()[..8]);
    out[low.count_ones() as usize..][..8].copy_from_slice(&packed.as_slice()[8..]);
}
