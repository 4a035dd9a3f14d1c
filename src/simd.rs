//! Which vector instructions the kernels use. Every level gives the same bits.

use std::sync::LazyLock;

use fearless_simd::Level;

/// A set of vector instructions that this CPU has.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel {
    name: &'static str,
    pub(crate) level: Level,
}

impl SimdLevel {
    /// Every level that this CPU can run, up to its best. `scalar` is among them if the CPU has
    /// no vectors, or with the Cargo feature of that name.
    pub fn available() -> impl Iterator<Item = Self> {
        let best = Level::new();
        [
            #[cfg(feature = "scalar")]
            ("scalar", Some(Level::fallback())),
            #[cfg(not(feature = "scalar"))]
            ("scalar", Some(best).filter(|level| level.is_fallback())),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse2", best.as_sse2().map(Level::Sse2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx2", best.as_avx2().map(Level::Avx2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx512", best.as_avx512().map(Level::Avx512)),
            #[cfg(target_arch = "aarch64")]
            ("neon", best.as_neon().map(Level::Neon)),
            #[cfg(not(any(
                target_arch = "x86",
                target_arch = "x86_64",
                target_arch = "aarch64"
            )))]
            ("simd128", Some(best).filter(|level| !level.is_fallback())),
        ]
        .into_iter()
        .filter_map(|(name, level)| Some(Self { name, level: level? }))
    }

    /// One of `scalar`, `sse2`, `sse4.2`, `avx2`, `avx512`, `neon` and `simd128`.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl Default for SimdLevel {
    /// The level that the environment variable `MESHKILN_SIMD` names, if this CPU has it;
    /// otherwise its best.
    fn default() -> Self {
        static CHOSEN: LazyLock<SimdLevel> = LazyLock::new(|| {
            let wanted = std::env::var("MESHKILN_SIMD").unwrap_or_default();
            SimdLevel::available()
                .find(|level| level.name.eq_ignore_ascii_case(&wanted))
                .or_else(|| SimdLevel::available().last())
                .expect("every CPU has a level")
        });
        *CHOSEN
    }
}
