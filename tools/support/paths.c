/* Paths as text.  Reports may come from another machine, so nothing here needs
   a path to exist.  */

#include "tools/support/system.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

const char *
current_folder (void)
{
  static char folder[PATH_MAX];
  if (!*folder && !getcwd (folder, sizeof folder))
    fail ("cannot find the current folder: %s", strerror (errno));
  return folder;
}

char *
path_resolve (struct pool *pool, const char *folder, const char *name)
{
  char *path = pool_format (pool, "/%s/%s", *name == '/' ? "" : folder, name);
  char *end = path;
  for (const char *at = path; *(at += strspn (at, "/"));)
    {
      size_t length = strcspn (at, "/");
      if (length == 2 && starts_with (at, ".."))
        while (end > path && *--end != '/')
          continue;
      else if (length > 1 || *at != '.')
        {
          *end++ = '/';
          end = (char *)memmove (end, at, length) + length;
        }
      at += length;
    }
  end[end == path] = '\0';
  return path;
}

const char *
path_real (const char *path)
{
  char real[PATH_MAX];
  return keep (realpath (path, real) ? real : path);
}

const char *
path_base (const char *path)
{
  const char *slash = strrchr (path, '/');
  return slash ? slash + 1 : path;
}

const char *
path_folder (const char *path)
{
  size_t length = (size_t)(path_base (path) - path);
  return length > 1 ? keep_bytes (path, length - 1) : "/";
}

const char *
path_below (const char *folder, const char *path)
{
  size_t length = equal (folder, "/") ? 0 : strlen (folder);
  return starts_with (path, folder) && path[length] == '/' ? path + length + 1
                                                           : nullptr;
}

const char *
path_common_folder (const char *folder, const char *path)
{
  if (!folder)
    return path_folder (path);
  while (!path_below (folder, path))
    folder = path_folder (folder);
  return folder;
}

int
path_common_tail (const char *a, const char *b)
{
  int components = 0;
  for (size_t i = strlen (a), j = strlen (b); i && j && a[--i] == b[--j];)
    components += a[i] == '/';
  return components;
}

const char *
path_work_tree (const char *folder)
{
  for (; !equal (folder, "/"); folder = path_folder (folder))
    if (access (FORMAT ("%s/.git", folder), F_OK) == 0)
      return folder;
  return nullptr;
}
