/* What stands just before a user's text: it gives the usual names of functions their repeatable meaning.
 * host/motion/rule_outline.c refuses those that have none.
 *
 * The traversal comes before the names, as it needs the built-in functions of vectors. Agent comes after
 * them, so that a field or a parameter may have one of them as its own name. */
#ifndef KERNELS_RULE_BEGIN_H
#define KERNELS_RULE_BEGIN_H

#include "bounds.h"
#include "maths.h"
#include "nearest.h"
#include "random.h"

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
#undef dot
#define dot(a, b) vector_dot(to_vector(a), to_vector(b))
#undef cross
#define cross(a, b) to_float3(vector_cross(to_vector(a), to_vector(b)))
#undef length
#define length(a) vector_length(to_vector(a))
#undef distance
#define distance(a, b) vector_length(to_vector((a) - (b)))
#undef normalize
#define normalize(a) to_float3(vector_unit(to_vector(a)))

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
#endif

#include "rule_engine.h"

/* A call would stop the loop over lanes from being vectorised, and would keep a GPU's structs out of its
 * registers. rule.cl ends this. */
#if defined(__clang__) && (LANES > 1 || __clang_major__ >= 6)
#define INLINES_THE_RULE
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)
#endif

#endif
