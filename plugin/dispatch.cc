/* Choose the target of kernels.  This is the only file that knows a processor.

   Most x86-64 builds are for the baseline, whose vectors are half as wide as
   those of nearly every machine that runs them.  Their kernels use AVX2, and
   the guard checks for it.  Register tiles have a second, wide kernel for
   AVX-512.  Each operation rounds as it did: AVX2 brings no fused
   multiply-add, and wide kernels are kept from the one that AVX-512 brings. */

#include "plugin/dispatch.h"

namespace
{

constexpr int avx2_bytes = 32, avx512_bytes = 64, avx512_registers = 32;

#ifdef TARGET_AVX2

/* Not against the user's wish, as in -mno-avx.  */
bool
may_use (HOST_WIDE_INT features)
{
  return TARGET_64BIT && TARGET_SSE2 && TARGET_SSE_MATH
         && !TARGET_PREFER_AVX128
         && !(ix86_isa_flags_explicit & ~ix86_isa_flags & features);
}

bool
widens_to_avx2 ()
{
  return !TARGET_AVX2 && may_use (OPTION_MASK_ISA_AVX2);
}

bool
widens_to_avx512 ()
{
  return may_use (OPTION_MASK_ISA_AVX2 | OPTION_MASK_ISA_AVX512F
                  | OPTION_MASK_ISA_AVX512VL | OPTION_MASK_ISA_AVX512BW
                  | OPTION_MASK_ISA_AVX512DQ)
         && !OPTION_SET_P (prefer_vector_width_type);
}

bool
fuses ()
{
  return TARGET_FMA || TARGET_FMA4 || TARGET_AVX512F;
}

#else

bool
widens_to_avx2 ()
{
  return false;
}

bool
widens_to_avx512 ()
{
  return false;
}

bool
fuses ()
{
  return true;
}

#endif

void
add_features (tree decl, const char *features)
{
  tree text = build_string (strlen (features) + 1, features);
  /* GCC 12 adds them to the command line's target, and not to DECL's.  */
  tree base = target_option_default_node;
  if (DECL_FUNCTION_SPECIFIC_TARGET (decl))
    target_option_default_node = DECL_FUNCTION_SPECIFIC_TARGET (decl);
  targetm.target_option.valid_attribute_p (
      decl, NULL_TREE, build_tree_list (NULL_TREE, text), 0);
  target_option_default_node = base;
}

} // namespace

void
describe_kernel_target (doall_options *options)
{
  constexpr int64_t kilobyte = 1024;
  machine_mode mode = targetm.vectorize.preferred_simd_mode (DFmode);
  options->needs_avx2 = widens_to_avx2 ();
  options->vector_bytes
      = options->needs_avx2
            ? avx2_bytes
            : static_cast<int> (constant_lower_bound (GET_MODE_SIZE (mode)));
  options->as_vectorized = !options->needs_avx2 && flag_tree_loop_vectorize
                           && flag_vect_cost_model >= VECT_COST_MODEL_DYNAMIC;
  options->gcc_reassociates = flag_associative_math;
  options->vector_registers = 0;
  for (unsigned number = 0; number < FIRST_PSEUDO_REGISTER; number++)
    options->vector_registers
        += !fixed_regs[number]
           && !TEST_HARD_REG_BIT (reg_class_contents[GENERAL_REGS], number)
           && targetm.hard_regno_mode_ok (number, mode);
  if (options->vector_bytes < avx512_bytes && widens_to_avx512 ())
    {
      options->wide_vector_bytes = avx512_bytes;
      options->wide_vector_registers = avx512_registers;
    }
  options->l1_bytes = std::max (param_l1_cache_size, 8) * kilobyte;
  options->l2_bytes
      = std::min (std::max (param_l2_cache_size, 64), 1024) * kilobyte;
}

void
set_kernel_target (tree decl, bool wide)
{
  if (wide)
    add_features (decl, "avx512f,avx512vl,avx512bw,avx512dq,"
                        "prefer-vector-width=512");
  else if (widens_to_avx2 ())
    add_features (decl, "avx2");
}

void
restrain_wide_kernel (gcc_options *options)
{
  if (fuses () && flag_fp_contract_mode == FP_CONTRACT_FAST)
    return;
  /* The vectorizer fuses complex products whatever the mode.  */
  options->x_flag_fp_contract_mode = FP_CONTRACT_OFF;
  options->x_flag_tree_loop_vectorize = 0;
  options->x_flag_tree_slp_vectorize = 0;
}

bool
is_native_vector ([[maybe_unused]] int64_t bytes)
{
#ifdef TARGET_AVX2
  return bytes == avx2_bytes ? TARGET_AVX2
                             : bytes == avx512_bytes && TARGET_AVX512BW;
#else
  return false;
#endif
}

int64_t
testable_vector_bytes ()
{
#ifdef TARGET_AVX2
  return TARGET_AVX2 ? avx2_bytes : 0;
#else
  return 0;
#endif
}
