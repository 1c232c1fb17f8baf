/* Read, list and write files.  */

#include "tools/support/system.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

struct content
file_read_whole (FILE *file)
{
  struct stat status;
  struct content content = {};
  if (fseek (file, 0, SEEK_SET) == 0 && fstat (fileno (file), &status) == 0)
    content.bytes = malloc ((size_t)status.st_size + 1);
  if (content.bytes)
    {
      content.length = fread (content.bytes, 1, (size_t)status.st_size, file);
      content.bytes[content.length] = '\0';
    }
  if (ferror (file))
    {
      free (content.bytes);
      content = (struct content){};
    }
  fclose (file);
  return content;
}

struct content
file_try_read (const char *path)
{
  struct stat status;
  FILE *file = nullptr;
  if (stat (path, &status) != 0)
    return (struct content){};
  if (S_ISREG (status.st_mode))
    file = fopen (path, "rb");
  else
    errno = S_ISDIR (status.st_mode) ? EISDIR : ESPIPE;
  return file ? file_read_whole (file) : (struct content){};
}

struct content
file_read (const char *path)
{
  struct content content = file_try_read (path);
  if (!content.bytes)
    fail ("%s: cannot read it: %s", path, strerror (errno));
  return content;
}

static void
list_folder (const char *folder, text_list *paths)
{
  struct dirent **entries;
  int n = scandir (folder, &entries, nullptr, alphasort);
  if (n < 0)
    fail ("%s: cannot list it: %s", folder, strerror (errno));
  for (int i = 0; i < n; i++)
    {
      const char *name = entries[i]->d_name;
      const char *path
          = join (folder, ends_with (folder, "/") ? "" : "/", name);
      struct stat status;
      if (lstat (path, &status) != 0 || !S_ISDIR (status.st_mode))
        APPEND (*paths, path);
      else if (*name != '.' || equal (name, ".libs"))
        list_folder (path, paths);
      free (entries[i]);
    }
  free (entries);
}

text_list
files_under (const char *folder)
{
  text_list paths = {};
  struct stat status;
  if (stat (folder, &status) != 0)
    fail ("%s: %s", folder, strerror (errno));
  if (S_ISDIR (status.st_mode))
    list_folder (folder, &paths);
  else
    APPEND (paths, folder);
  return paths;
}

/* The file that is being written in place of another.  */
static const char *draft;

static void
discard_draft (void)
{
  if (draft)
    unlink (draft);
}

/* The open descriptor that PATH names, or -1.  */
static int
descriptor_named (const char *path)
{
  if (is_among (path_folder (path), "/dev/fd /proc/self/fd"))
    return (int)strtol (path_base (path), nullptr, 10);
  return equal (path, "/dev/stdout")   ? STDOUT_FILENO
         : equal (path, "/dev/stderr") ? STDERR_FILENO
                                       : -1;
}

/* A descriptor, a device or a pipe cannot be replaced.  */
static FILE *
open_for_writing (const char *path)
{
  int descriptor = descriptor_named (path);
  if (descriptor >= 0)
    {
      int copy = dup (descriptor);
      return copy < 0 ? nullptr : fdopen (copy, "w");
    }
  struct stat old;
  bool exists = stat (path, &old) == 0;
  if (exists && !S_ISREG (old.st_mode))
    return fopen (path, "w");
  draft = FORMAT ("%s.%ld.tmp", path_real (path), (long)getpid ());
  atexit (discard_draft);
  FILE *out = fopen (draft, "w");
  if (out && exists)
    fchmod (fileno (out), old.st_mode & ACCESSPERMS);
  return out;
}

FILE *
output_open (const char *path)
{
  FILE *out = path ? open_for_writing (path) : stdout;
  if (!out)
    fail ("%s: cannot write it: %s", path, strerror (errno));
  return out;
}

void
output_close (FILE *out, const char *path)
{
  if (fflush (out) != 0 || ferror (out)
      || (path
          && (fclose (out) != 0
              || (draft && rename (draft, path_real (path)) != 0))))
    fail ("%s: cannot write it: %s", path ? path : "standard output",
          strerror (errno));
  draft = nullptr;
}
