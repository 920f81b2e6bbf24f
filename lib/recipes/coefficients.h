// Written by coefficients.sollya. Each polynomial P starts with its highest power, and each error is relative.
#pragma once

#include <array>
#include <cstdint>

namespace divscale::recipes::coefficients {

// 2^x = 1 + x P(x) on [-1/2, 1/2], within 2^-28.
inline constexpr std::array power = {0x1.3fa208p-13F, 0x1.5f0b82p-10F, 0x1.3b30ap-7F,
                                     0x1.c6af76p-5F,  0x1.ebfbd8p-3F,  0x1.62e43p-1F};

// log2(1 + x) = x + x P(x) on [-0.293, 0.415], within 2^-24.
inline constexpr std::array logarithm = {0x1.016838p-3F,  -0x1.a9072ap-3F, 0x1.ba26b2p-3F,
                                         -0x1.e94956p-3F, 0x1.26cce8p-2F,  -0x1.715caap-2F,
                                         0x1.ec742p-2F,   -0x1.71547p-1F,  0x1.c551d6p-2F};

// sin(x pi / 2) = x + x P(x^2) on [0, 1/2], within 2^-26.
inline constexpr std::array sine = {-0x1.2d328cp-8F, 0x1.465be4p-4F, -0x1.4abbaep-1F, 0x1.243f6ap-1F};

// cos(x pi / 2) = 1 + x^2 P(x^2) on [0, 1/2], within 2^-30.
inline constexpr std::array cosine = {0x1.d684aap-11F, -0x1.55b7cep-6F, 0x1.03c1b8p-2F, -0x1.3bd3ccp0F};

// The first 1,201 bits after the point of 2 / pi, from the top of the first word.
inline constexpr std::array<uint32_t, 38> two_over_pi = {
    2734261102, 1313084713, 4230436817, 4113882560, 3680671129, 1011060801, 4266746795, 3736847713,
    3072618042, 1112396512, 105459434,  164729372,  4263373596, 2972297022, 3900847605, 784024708,
    3919343654, 3026157121, 965858873,  2203269620, 2625920907, 3187222587, 536385535,  3724908559,
    4012839307, 1510632735, 1832287951, 667617719,  1330003814, 2657085997, 1965537991, 3957715323,
    1023883767, 2320667370, 1811636145, 529358088,  1443049542, 4235919360};

}  // namespace divscale::recipes::coefficients
