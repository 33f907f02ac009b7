/* What stands just before a user's text: it gives the usual names of functions their repeatable meaning.
 * A name that has none is poisoned. */
#ifndef KERNELS_RULE_BEGIN_H
#define KERNELS_RULE_BEGIN_H

#include "rule_engine.h"

/* Drivers define some of these names as macros. */
#undef sin
#define sin repeatable_sin
#undef cos
#define cos repeatable_cos
#undef tan
#define tan repeatable_tan
#undef asin
#define asin repeatable_asin
#undef acos
#define acos repeatable_acos
#undef atan2
#define atan2 repeatable_atan2
#undef exp
#define exp repeatable_exp
#undef log
#define log repeatable_log
#undef pow
#define pow repeatable_pow
#undef tanh
#define tanh repeatable_tanh
#undef hypot
#define hypot repeatable_hypot
#undef mix
#define mix repeatable_mix
#undef smoothstep
#define smoothstep repeatable_smoothstep
#undef fmin
#define fmin repeatable_fmin
#undef fmax
#define fmax repeatable_fmax
#undef atan
#define atan(x) atan2(x, 1.0f)
#undef rsqrt
#define rsqrt(x) (1.0f / sqrt(x))
#undef mad
#define mad fma
#undef exp2
#define exp2(x) exp(M_LN2_F *(x))
#undef log2
#define log2(x) (M_LOG2E_F * log(x))
#undef log10
#define log10(x) (M_LOG10E_F * log(x))
#undef radians
#define radians(x) (M_PI_F / 180.0f * (x))
#undef degrees
#define degrees(x) (180.0f / M_PI_F * (x))

#if LANES > 1 && defined(__clang__)
#undef sqrt
#define sqrt __builtin_sqrtf
#undef fma
#define fma __builtin_fmaf
#undef fabs
#define fabs __builtin_fabsf
#undef floor
#define floor __builtin_floorf
#undef ceil
#define ceil __builtin_ceilf
#undef trunc
#define trunc __builtin_truncf
#undef rint
#define rint __builtin_rintf
#undef round
#define round __builtin_roundf
#undef copysign
#define copysign __builtin_copysignf

/* A call would stop the loop over lanes from being vectorised. rule.cl ends this. */
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)
#endif

#pragma GCC poison acosh acospi asinh asinpi atan2pi atanh atanpi cbrt cosh cospi erf erfc exp10 expm1 lgamma
#pragma GCC poison log1p pown powr rootn sincos sinh sinpi tanpi tgamma normalize printf
#pragma GCC poison fast_distance fast_length fast_normalize
#pragma GCC poison native_cos native_divide native_exp native_exp2 native_exp10 native_log native_log2
#pragma GCC poison native_log10 native_powr native_recip native_rsqrt native_sin native_sqrt native_tan
#pragma GCC poison half_cos half_divide half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_powr
#pragma GCC poison half_recip half_rsqrt half_sin half_sqrt half_tan

#endif
