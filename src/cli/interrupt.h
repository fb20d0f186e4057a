// Lets a command that is interrupted clear up after itself, and only then die of the signal.
#ifndef FL_CLI_INTERRUPT_H
#define FL_CLI_INTERRUPT_H

#include <signal.h>

// Returns the flag that a signal sets. If `output` is a pipe or a device, a signal is not held.
const volatile sig_atomic_t *fl_hold_signals(const char *output);
// Does not return if one came.
void fl_release_signals(void);

#endif
