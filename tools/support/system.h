/* Paths, files and other programs.  What fails here ends the command, with a
   message that names the file, unless it says otherwise.  */

#ifndef DOALL_TOOLS_SYSTEM_H
#define DOALL_TOOLS_SYSTEM_H

#include "tools/support/support.h"

/* Paths are compared as text.  All but NAME are absolute and normal.  */

const char *current_folder (void);
/* NAME as seen from FOLDER, in POOL, without "." and "..".  */
char *path_resolve (struct pool *pool, const char *folder, const char *name);
/* PATH without symbolic links, as far as it exists.  */
const char *path_real (const char *path);
const char *path_base (const char *path);
const char *path_folder (const char *path);
/* The rest of PATH after FOLDER, or null if it lies elsewhere.  */
const char *path_below (const char *folder, const char *path);
/* The deepest folder that holds both FOLDER, if given, and PATH.  */
const char *path_common_folder (const char *folder, const char *path);
/* How many of their last components are the same.  */
int path_common_tail (const char *a, const char *b);
/* The top of the Git work tree that holds FOLDER, or null.  */
const char *path_work_tree (const char *folder);

/* A null byte follows the LENGTH bytes.  The owner frees them.  */
struct content
{
  char *bytes;
  size_t length;
};

/* BYTES is null, and errno set, unless PATH is a file that can be read.  */
struct content file_try_read (const char *path);
struct content file_read (const char *path);
/* Closes FILE, which is a regular one.  BYTES is null on failure.  */
struct content file_read_whole (FILE *file);
/* The files at any depth under FOLDER, sorted, or FOLDER itself if it is a
   file.  Links to folders are not entered, nor hidden ones but libtool's.  */
text_list files_under (const char *folder);

/* A file that replaces PATH only once it is whole, and keeps its permissions.
   A null PATH stands for standard output.  */
FILE *output_open (const char *path);
void output_close (FILE *out, const char *path);

/* The output of the command ARGUMENTS, which a null ends.  It reads INPUT, if
   that is given.  PURPOSE completes "cannot ...".  */
struct content program_output (const char *const *arguments, FILE *input,
                               const char *purpose);
FILE *temporary_file (void);

#endif
