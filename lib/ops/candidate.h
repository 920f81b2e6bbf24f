// The cheaper forms of an exact operation. Vulkan promises that none of them is right, so each must be measured.
#pragma once

#include <vector>
#include "ops/variant.h"

namespace divscale::ops {

// The candidates of a variant under any one mode, the cheapest first.
std::vector<Candidate> candidates_for(const Variant& variant);

// What is measured for a variant: its candidate with nothing known of the operands, and with any NaN. All that the
// variant adds to that is portable.
Variant subject_of(Variant variant, Candidate candidate);

// Where AMD's NaNs are wanted, the test for one is most of the code. A subject is also tried with a cheaper one.
bool may_compare_for_nans(const Variant& subject);
Variant with_own_nans(Variant subject);

// Every subject of a width, those of an operation and a mode together, the cheapest first.
const std::vector<Variant>& subjects_at(unsigned width);

// As in "f32/add_flush", and with the candidate "f32/add_flush/native".
std::string problem_name(const Variant& variant);
std::string subject_name(const Variant& subject);

// All the code that trusting Fma selects at a width of 32 or 64, its name beside the subjects', and its hash.
std::vector<Variant> variants_trusting_fma(unsigned width);
std::string trust_fma_name(unsigned width);
uint64_t trust_fma_fingerprint(unsigned width);

}  // namespace divscale::ops
