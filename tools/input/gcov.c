/* Read a coverage run, in gcov's JSON format ("Invoking Gcov" in GCC's
   manual).

   The run may have been built in another checkout, so a file that is not found
   by its path is sought by the end of its path and by its functions.  Where a
   function has moved since, its counts move with it.  */

#include "tools/input/program.h"

#include "tools/support/escape.h"
#include "tools/support/system.h"

#include <unistd.h>

enum
{
  NEWEST_GCOV_FORMAT = 2,
  FILES_PER_RUN = 100
};

struct profile
{
  struct program *program;
  struct table namesakes; /* The files with each base name.  */
  struct table functions; /* By file and symbol.  */
  int moved_functions;
  /* Work in files that no report has: in all, and the most in one.  */
  double unreported, most_unreported;
  const char *busiest_unreported;
};

typedef VEC (struct file *) file_list;

static void
index_program (struct profile *profile)
{
  FOR_EACH (file, profile->program->files)
    {
      void **slot = table_place (&profile->namesakes, path_base (file->path));
      file_list *files = *slot = *slot ? *slot : MAKE (file_list);
      if (file->loops.n || file->functions.n)
        APPEND (*files, file);
      FOR_EACH (loop, file->loops)
        *table_place (&profile->functions, key_in (file, loop->function))
            = &loop->node;
    }
  FOR_EACH (file, profile->program->files)
    FOR_EACH (function, file->functions)
      FOR_EACH (symbol, function->symbols)
        *table_place (&profile->functions, key_in (file, symbol))
            = &function->node;
}

/* The function of FILE that gcov describes in FUNCTION.  For a report without
   functions, some loop of it.  */
static struct node *
counterpart (const struct profile *profile, const struct file *file,
             const json_t *function)
{
  return table_get (&profile->functions,
                    key_in (file, text_at (function, "name", "")));
}

static bool
has_same_functions (const struct profile *profile, const struct file *file,
                    const json_t *counted)
{
  size_t known = 0, all = 0;
  FOR_EACH_AT (function, counted, "functions")
    {
      known += counterpart (profile, file, function) != nullptr;
      all++;
    }
  return file->functions.n ? 2 * known > all : known > 0;
}

static struct file *
find_file (const struct profile *profile, const char *path,
           const json_t *counted)
{
  const file_list *files = table_get (&profile->namesakes, path_base (path));
  struct file *best = nullptr;
  int longest = 0;
  if (!files)
    return nullptr;
  FOR_EACH (file, *files)
    if (equal (file->path, path))
      return file;
  FOR_EACH (file, *files)
    {
      int tail = path_common_tail (file->path, path);
      if (tail >= longest && has_same_functions (profile, file, counted))
        {
          best = tail > longest ? file : nullptr;
          longest = tail;
        }
    }
  return best;
}

/* The functions of the file COUNTED, by their symbols.  */
static json_t *
functions_by_name (const json_t *counted)
{
  json_t *functions = json_object ();
  FOR_EACH_AT (function, counted, "functions")
    json_object_set (functions, text_at (function, "name", ""), function);
  return functions;
}

/* How many lines further down FUNCTION now is.  */
static int
shift_of (const struct profile *profile, const struct file *file,
          const json_t *function)
{
  const struct node *node
      = function ? counterpart (profile, file, function) : nullptr;
  return node && node->function
             ? node->place.line - line_at (function, "start_line")
             : 0;
}

static void
take_counts (struct profile *profile, struct file *file, const json_t *counted)
{
  json_t *functions = functions_by_name (counted);
  FOR_EACH_AT (function, counted, "functions")
    profile->moved_functions += shift_of (profile, file, function) != 0;
  FOR_EACH_AT (line, counted, "lines")
    {
      const json_t *function
          = json_object_get (functions, text_at (line, "function_name", ""));
      APPEND (file->counts,
              (struct line_count){ line_at (line, "line_number")
                                       + shift_of (profile, file, function),
                                   amount_at (line, "count", 0) });
    }
}

/* Of code without a report only the loops count: what a line runs beyond the
   calls of its function.  The rest is mostly a library's accessors, which an
   optimized build folds into the loops that call them.  */
static void
take_unreported (struct profile *profile, const char *path,
                 const json_t *counted)
{
  json_t *functions = functions_by_name (counted);
  double work = 0;
  FOR_EACH_AT (line, counted, "lines")
    {
      double count = amount_at (line, "count", 0);
      double calls = amount_at (
          json_object_get (functions, text_at (line, "function_name", "")),
          "execution_count", count);
      work += count > 2 * calls ? (count - calls) * LINE_COST : 0;
    }
  profile->unreported += work;
  if (work > profile->most_unreported)
    {
      profile->most_unreported = work;
      profile->busiest_unreported = keep (path);
    }
}

static void
take_object (struct profile *profile, const char *name, const json_t *object)
{
  const char *version = text_at (object, "format_version", nullptr);
  if (!version || !json_is_array (json_object_get (object, "files")))
    fail ("%s: not in gcov's JSON format", name);
  if (strtol (version, nullptr, 10) > NEWEST_GCOV_FORMAT)
    fail ("%s: gcov's format %s is newer than this doall knows", name,
          version);
  const char *directory
      = path_resolve (&scratch, current_folder (),
                      text_at (object, "current_working_directory", "."));
  FOR_EACH_AT (counted, object, "files")
    {
      const char *path = path_real (
          path_resolve (&scratch, directory, text_at (counted, "file", "")));
      struct file *file = find_file (profile, path, counted);
      if (file)
        take_counts (profile, file, counted);
      else
        take_unreported (profile, path, counted);
    }
}

/* CONTENT, which this frees, has one object for each data file.  */
static void
take_objects (struct profile *profile, const char *name,
              struct content content)
{
  const char *text = as_utf8 (content.bytes);
  const char *end = text + strlen (text);
  do
    {
      json_error_t error;
      pool_empty (&scratch);
      json_t *object = json_parse_start (text, (size_t)(end - text), &error);
      if (!object)
        fail ("%s: not in gcov's JSON format: %s", name, error.text);
      take_object (profile, name, object);
      text += error.position;
    }
  while (*(text += strspn (text, " \t\r\n")));
  free (content.bytes);
}

/* No path may pass for an option.  */
static const char *
as_argument (const char *path)
{
  return *path == '/' ? path : FORMAT ("./%s", path);
}

static void
run_gcov (struct profile *profile, const char *folder, const char *tool,
          text_list paths)
{
  for (int next = 0; next < paths.n;)
    {
      const char *arguments[FILES_PER_RUN + 4]
          = { tool, "--json-format", "--stdout" };
      for (int i = 0; i < FILES_PER_RUN && next < paths.n; i++)
        arguments[3 + i] = as_argument (paths.at[next++]);
      take_objects (profile, folder,
                    program_output (arguments, nullptr,
                                    FORMAT ("read the counts in %s", folder)));
    }
}

static void
read_json (struct profile *profile, const char *path)
{
  const char *unpack[] = { "gzip", "-dc", as_argument (path), nullptr };
  take_objects (
      profile, path,
      ends_with (path, ".gz")
          ? program_output (unpack, nullptr, FORMAT ("read %s", path))
          : file_read (path));
}

static text_list
ending_in (text_list paths, const char *suffix)
{
  text_list found = {};
  const char *packed = FORMAT ("%s.gz", suffix);
  FOR_EACH (path, paths)
    if (ends_with (path, suffix) || ends_with (path, packed))
      APPEND (found, path);
  return found;
}

static bool
has_notes (const char *data)
{
  int stem = (int)(strlen (data) - strlen ("da"));
  return access (FORMAT ("%.*sno", stem, data), R_OK) == 0;
}

/* One kind of file is read, so that no run counts twice.  */
static void
read_files (struct profile *profile, const char *folder, const char *tool)
{
  text_list paths = files_under (folder);
  text_list data = ending_in (paths, ".gcda");
  text_list json = ending_in (paths, ".gcov.json");
  if (data.n && (!json.n || has_notes (data.at[0])))
    {
      run_gcov (profile, folder, tool, data);
      return;
    }
  if (!json.n && !ending_in (paths, ".gcno").n)
    json = ending_in (paths, ".json");
  if (!json.n)
    fail ("%s: no .gcda or .gcov.json.gz files found; build with --coverage, "
          "and run the program",
          folder);
  FOR_EACH (path, json)
    read_json (profile, path);
}

static void
add_notes (const struct profile *profile)
{
  struct program *program = profile->program;
  double work = program->loose_work;
  FOR_EACH (node, program->nodes)
    work += node->work;
  if (profile->moved_functions)
    APPEND (program->notes,
            FORMAT ("the profile is of older sources: %d function%s moved",
                    profile->moved_functions,
                    profile->moved_functions == 1 ? " has" : "s have"));
  if (profile->unreported > work / 100)
    APPEND (program->notes,
            FORMAT ("%s of the work is in files without a report, such as %s",
                    percent_text (profile->unreported / work),
                    profile->busiest_unreported));
}

void
read_gcov (struct program *program, const char *folder, const char *tool)
{
  struct profile profile = { .program = program };
  index_program (&profile);
  read_files (&profile, folder, tool);
  pool_empty (&scratch);
  program->loose_work = profile.unreported;
  FOR_EACH (file, program->files)
    weigh_lines (program, file);
  add_notes (&profile);
}
