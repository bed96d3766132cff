//! Choosing vector instructions at run time.

/// The instructions that the kernels run on. All give the same values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Path {
    /// The definition itself.
    Scalar,
    /// Whatever vectors the build's target has: SSE2 on x86-64, NEON on Arm.
    Portable,
    Avx2,
    Avx512,
}

impl Path {
    /// The paths that this processor has, the fastest last.
    pub fn available() -> Vec<Path> {
        [Path::Scalar, Path::Portable, Path::Avx2, Path::Avx512]
            .into_iter()
            .filter(|path| path.is_available())
            .collect()
    }

    pub fn name(self) -> &'static str {
        ["scalar", "portable", "avx2", "avx512"][self as usize]
    }

    pub(super) fn is_available(self) -> bool {
        match self {
            Path::Scalar | Path::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => {
                is_x86_feature_detected!("avx2")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("popcnt")
            }
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => {
                Path::Avx2.is_available()
                    && is_x86_feature_detected!("avx512bw")
                    && is_x86_feature_detected!("avx512vl")
            }
            #[cfg(not(target_arch = "x86_64"))]
            Path::Avx2 | Path::Avx512 => false,
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub(super) fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,popcnt,avx512bw,avx512vl")]
pub(super) fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// `on_path!(path, V => kernel::<V>(…))` runs a kernel with the path's vector type and instructions.
/// The kernel must be `#[inline(always)]` down to its loops.
macro_rules! on_path {
    ($path:expr, $vector:ident => $work:expr) => {
        match $path {
            #[cfg(target_arch = "x86_64")]
            #[expect(unsafe_code, reason = "the guard has detected every feature that is enabled")]
            Path::Avx2 if Path::Avx2.is_available() => {
                type $vector = vector::Avx2;
                unsafe {
                    path::with_avx2(
                        #[inline(always)]
                        || $work,
                    )
                }
            }
            #[cfg(target_arch = "x86_64")]
            #[expect(unsafe_code, reason = "the guard has detected every feature that is enabled")]
            Path::Avx512 if Path::Avx512.is_available() => {
                type $vector = vector::Avx512;
                unsafe {
                    path::with_avx512(
                        #[inline(always)]
                        || $work,
                    )
                }
            }
            _ => {
                type $vector = vector::Portable;
                $work
            }
        }
    };
}
pub(super) use on_path;
