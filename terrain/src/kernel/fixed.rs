//! Sixteen-bit fixed point. A vector holds twice as many of these as of floats, and every machine gets the same bits.

use fearless_simd::prelude::*;

pub(super) type Shorts<S> = <S as Simd>::i16s;

/// `value` times a fraction of 32,768, rounded. Processors have an instruction for it, which no portable library names.
#[inline(always)]
pub(super) fn times<S: Simd>(value: Shorts<S>, fraction: Shorts<S>) -> Shorts<S> {
    let simd = value.token();
    macro_rules! use_instruction {
        ($level:ident, $token:ident, $vector:ident, $instruction:path) => {
            fearless_simd::kernel!(
                #[inline(always)]
                fn $level(
                    simd: $token,
                    a: &[i16],
                    b: &[i16],
                ) -> fearless_simd::$vector<fearless_simd::$token> {
                    let load = |lanes| fearless_simd::$vector::from_slice(simd, lanes).into();
                    $instruction(load(a), load(b)).simd_into(simd)
                }
            );
            if let Some(token) = simd.level().$level()
                && fearless_simd::$vector::<S>::LEN == Shorts::<S>::LEN
            {
                return Shorts::<S>::from_slice(
                    simd,
                    $level(token, value.as_slice(), fraction.as_slice()).as_slice(),
                );
            }
        };
    }
    #[cfg(target_arch = "x86_64")]
    {
        use_instruction!(as_avx512, Avx512, i16x32, std::arch::x86_64::_mm512_mulhrs_epi16);
        use_instruction!(as_avx2, Avx2, i16x16, std::arch::x86_64::_mm256_mulhrs_epi16);
        use_instruction!(as_sse4_2, Sse4_2, i16x8, std::arch::x86_64::_mm_mulhrs_epi16);
    }
    #[cfg(target_arch = "aarch64")]
    {
        use_instruction!(as_neon, Neon, i16x8, std::arch::aarch64::vqrdmulhq_s16);
    }
    let (low, high) = value.widening_mul(fraction);
    ((low + (1 << 14)) >> 15).narrow((high + (1 << 14)) >> 15)
}

/// The first vector of them.
#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, lanes: &[i16]) -> Shorts<S> {
    Shorts::<S>::from_slice(simd, &lanes[..Shorts::<S>::LEN])
}

#[inline(always)]
pub(super) fn store<S: Simd>(vector: Shorts<S>, lanes: &mut [i16]) {
    vector.store_slice(&mut lanes[..Shorts::<S>::LEN]);
}
