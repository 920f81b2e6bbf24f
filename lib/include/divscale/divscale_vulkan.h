/* Probes a device that the caller has already opened, on threads of its own. Link divscale::vulkan for it; the core
 * needs no Vulkan, and this part needs only its headers.
 *
 * Any thread may call these functions, and several at once, but for divscale_vulkan_probe_destroy. A null probe reads
 * as one that ran out of memory. */
#ifndef DIVSCALE_DIVSCALE_VULKAN_H
#define DIVSCALE_DIVSCALE_VULKAN_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this header is C. */
#include <vulkan/vulkan_core.h>

#include "divscale/divscale.h"

#if defined(DIVSCALE_SHARED) && defined(_WIN32) && defined(DIVSCALE_BUILDING_VULKAN)
#define DIVSCALE_VULKAN_API __declspec(dllexport)
#else
#define DIVSCALE_VULKAN_API DIVSCALE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The handles must stay valid until the probe is done. The probe makes its own Vulkan objects, and destroys them all.
 */
typedef struct divscale_vulkan_device {
  PFN_vkGetInstanceProcAddr get_instance_proc_addr;
  VkInstance instance;
  uint32_t api_version; /* the instance's VkApplicationInfo::apiVersion, at least 1.1 */
  VkPhysicalDevice physical_device;
  VkDevice device;

  /* What the device was created with. Only the enabled features and extensions are read, and only while
   * divscale_vulkan_probe_start runs. divscale_stage says which features each stage needs. */
  const VkDeviceCreateInfo* create_info;

  VkQueue queue; /* must compute; if it cannot draw, only compute shaders are measured */
  uint32_t queue_family;

  /* Takes your lock on the queue, calls submit(work), and releases the lock. The probe's threads call it, and never
   * wait for the device within it. Null if nothing else uses the queue. */
  void (*with_queue)(void* user, void (*submit)(void* work), void* work);
  void* user;
} divscale_vulkan_device;

/* How much to measure. A field of 0 is its default. f32 in compute shaders is always measured. */
typedef struct divscale_vulkan_scope {
  unsigned stages;  /* a bit 1 << stage for each divscale_stage; by default, all that the enabled features allow */
  unsigned widths;  /* 16, 32 and 64, combined with |; the same default */
  unsigned threads; /* that compile shaders; by default, half of the cores */
} divscale_vulkan_scope;

typedef struct divscale_vulkan_probe divscale_vulkan_probe;

/* Starts to measure what the stored profile lacks, and returns without waiting. `stored` is an earlier
 * divscale_profile_text, or empty. One that is damaged, stale or of another device counts as empty, and with one that
 * lacks nothing the probe is done at once. A null scope is the default.
 *
 * Null when memory runs out. Any other failure gives a probe that is done, and says why. */
DIVSCALE_VULKAN_API divscale_vulkan_probe* divscale_vulkan_probe_start(const divscale_vulkan_device* device,
                                                                       const char* stored, size_t length,
                                                                       const divscale_vulkan_scope* scope);

/* These three never wait, so a game may call them in every frame. After a cancel, each thread ends the shader that it
 * is at. To resume, store the profile, and start another probe with it. */
DIVSCALE_VULKAN_API divscale_progress divscale_vulkan_probe_progress(const divscale_vulkan_probe* probe);
DIVSCALE_VULKAN_API int divscale_vulkan_probe_is_done(const divscale_vulkan_probe* probe);
DIVSCALE_VULKAN_API void divscale_vulkan_probe_cancel(divscale_vulkan_probe* probe);

/* Waits until the probe is done. DIVSCALE_INCOMPLETE_PROFILE says that it was cancelled first. After any status but
 * DIVSCALE_OK, divscale_vulkan_probe_error says what happened; it is empty until then, and lives as long as the probe.
 */
DIVSCALE_VULKAN_API divscale_status divscale_vulkan_probe_wait(const divscale_vulkan_probe* probe);
DIVSCALE_VULKAN_API const char* divscale_vulkan_probe_error(const divscale_vulkan_probe* probe);

/* What is known so far, with the device's identity and the float controls that it offers. It is safe to use and to
 * store at any time, also after a failure. The caller destroys it. Null when memory runs out, or after a wrong
 * argument. */
DIVSCALE_VULKAN_API divscale_profile* divscale_vulkan_probe_profile(const divscale_vulkan_probe* probe);

/* As divscale_probe_measurement. Null until the probe is done. */
DIVSCALE_VULKAN_API const divscale_measurement* divscale_vulkan_probe_measurement(const divscale_vulkan_probe* probe,
                                                                                  size_t index);

/* Cancels, and waits for the threads. Do not hold your lock on the queue while you wait or destroy. */
DIVSCALE_VULKAN_API void divscale_vulkan_probe_destroy(divscale_vulkan_probe* probe);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
