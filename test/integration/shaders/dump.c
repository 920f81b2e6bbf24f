#include <stdio.h>

#include "guest-division.comp.spv.h"

int main(void) { return fwrite(guest_division_comp_spv, sizeof guest_division_comp_spv, 1, stdout) == 1 ? 0 : 1; }
