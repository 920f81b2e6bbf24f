/* digest MODULE... prints a hash of all that the library says about each module, under several sets of options. */
#include <divscale/divscale.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { variants = 8, most_words = 1 << 20 };

static uint64_t mix(uint64_t hash, const void* data, size_t size) {
  for (size_t i = 0; i < size; ++i) hash = (hash ^ ((const unsigned char*)data)[i]) * 0x100000001b3U;
  return hash;
}

static divscale_options* options_of(int variant) {
  divscale_options* options = divscale_options_create();
  if (variant >= 6) {
    divscale_options_set_guest_mode(options, 0x1c0);
    divscale_options_set_flag(options, variant == 6 ? "trust-ieee" : "for-cross-compiler", NULL);
    return options;
  }
  for (int step = 0; variant >= 2 && divscale_step_flag(step) != NULL; ++step) {
    if (variant != 5 || step == DIVSCALE_STEP_LOWER_FLOAT_CONTROLS)
      divscale_options_add_step(options, (divscale_step)step);
  }
  for (unsigned width = 16; variant != 0 && width <= 64; width *= 2) {
    divscale_options_set_denorm(options, width, variant % 2 ? DIVSCALE_DENORM_FLUSH : DIVSCALE_DENORM_PRESERVE);
  }
  if (variant == 1 || variant == 2) divscale_options_set_flag(options, "trust-fma", NULL);
  if (variant == 1 || variant == 4) divscale_options_set_fuse(options, 0);
  if (variant == 3) divscale_options_set_scale_rules(options, DIVSCALE_SCALE_RULES_MANUAL);
  if (variant == 3) divscale_options_set_round_ties(options, DIVSCALE_ROUND_TIES_AWAY);
  return options;
}

static void digest(const char* name, const uint32_t* words, size_t count, int variant) {
  divscale_options* options = options_of(variant);
  divscale_result* result = divscale_run(words, count, options);
  uint64_t hash =
      mix(divscale_cache_key(options), divscale_result_words(result), 4 * divscale_result_word_count(result));
  const divscale_diagnostic* diagnostic = NULL;
  for (size_t i = 0; (diagnostic = divscale_result_diagnostic(result, i)) != NULL; ++i) {
    hash = mix(hash, diagnostic->message, strlen(diagnostic->message));
  }
  const divscale_finding* finding = NULL;
  for (size_t i = 0; (finding = divscale_result_finding(result, i)) != NULL; ++i) {
    hash = mix(hash + finding->id, finding->reason, strlen(finding->reason));
  }
  printf("%s %d: status %d, fused %" PRIu64 ", %016" PRIx64 "\n", name, variant, (int)divscale_result_status(result),
         divscale_result_counter(result, DIVSCALE_COUNTER_FUSED), hash);
  divscale_result_destroy(result);
  divscale_options_destroy(options);
}

/* The host computes these, with its own floats. */
static uint64_t digest_of_markers(void) {
  uint64_t hash = 0;
  const divscale_marker* marker = NULL;
  for (size_t i = 0; (marker = divscale_marker_at(i)) != NULL; ++i) {
    for (int round = 0; round < 200; ++round) {
      const uint64_t operands[] = {hash, hash >> 7, hash >> 19, hash >> 31};
      uint64_t result = 0;
      divscale_evaluate(marker->name, NULL, operands, marker->operand_count, &result);
      hash = mix(hash + 1, &result, sizeof result);
    }
  }
  return hash;
}

/* A profile must load wherever the same code would be emitted. */
static uint64_t digest_of_probe(void) {
  static const uint32_t zeros[most_words];
  uint64_t hash = 0;
  divscale_probe* probe = divscale_probe_create("digest");
  const divscale_job* job = NULL;
  while ((job = divscale_probe_next(probe)) != NULL) {
    hash = mix(mix(hash, job->compute.data, 4 * job->compute.count), job->input.data, 4 * job->input.count);
    divscale_probe_submit(probe, job, job->output_count <= most_words ? zeros : NULL);
  }
  divscale_profile* profile = divscale_probe_profile(probe);
  hash = mix(hash, divscale_profile_text(profile), strlen(divscale_profile_text(profile)));
  divscale_profile_destroy(profile);
  divscale_probe_destroy(probe);
  return hash;
}

int main(int argc, char** argv) {
  static uint32_t words[most_words];
  printf("%s\n", divscale_version());
  printf("markers %016" PRIx64 ", probe %016" PRIx64 "\n", digest_of_markers(), digest_of_probe());
  for (int i = 1; i < argc; ++i) {
    FILE* file = fopen(argv[i], "rb");
    if (file == NULL) return 1;
    const size_t count = fread(words, 4, most_words, file);
    fclose(file);
    for (int variant = 0; variant < variants; ++variant) digest(argv[i], words, count, variant);
  }
  return 0;
}
