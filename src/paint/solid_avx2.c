// The painting of solids over again, for processors with AVX2. lanes.h explains.
#ifdef __x86_64__

#ifndef __clang__ // which has no such pragma, and gets the plain code twice
#pragma GCC target("avx2")
#endif
#define FL_TWIN(name) name##_avx2

// NOLINTBEGIN(bugprone-suspicious-include)
#include "paint/finish.c"
#include "paint/relief.c"
#include "paint/solid.c"
// NOLINTEND(bugprone-suspicious-include)

#else

#include "paint/solid.h"

#endif
