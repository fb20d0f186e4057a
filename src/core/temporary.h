// Temporary files that must not outlive the program, however it is stopped.
#ifndef FL_CORE_TEMPORARY_H
#define FL_CORE_TEMPORARY_H

// From now on a signal that ends the program first removes them. For a program's main(): the
// library leaves its host's signals alone. A closed pipe or a file-size limit becomes a failed
// write, which cleans up after itself.
void fl_temporary_guard(void);
// Lists a path, before its file is made. It must stay as it is until it is forgotten.
void fl_temporary_remember(const char *path);
void fl_temporary_forget(const char *path);

#endif
