/* Find a build's reports, and merge them.  */

#include "tools/input/program.h"

#include "tools/support/system.h"

enum
{
  HASH_DIGITS = 16
};

struct file *
program_file (struct program *program, const char *directory, const char *name)
{
  const char *given
      = *name == '/' ? name : pool_format (&scratch, "%s/%s", directory, name);
  struct file *file = table_get (&program->files_by_path, given);
  if (file)
    return file;
  const char *path
      = path_resolve (&lasting, current_folder (), path_real (given));
  void **slot = table_place (&program->files_by_path, path);
  if (!*slot)
    {
      *slot = file = MAKE (struct file);
      const char *below
          = program->root ? path_below (program->root, path) : nullptr;
      *file = (struct file){ .path = path, .name = below ? below : path };
      APPEND (program->files, file);
    }
  file = *slot;
  return *table_place (&program->files_by_path, given) = file;
}

const char *
key_in (const struct file *file, const char *key)
{
  return pool_format (&scratch, "%p %s", (const void *)file, key);
}

int
compare_places (struct place a, struct place b)
{
  return a.file != b.file   ? strcmp (a.file->path, b.file->path)
         : a.line != b.line ? a.line - b.line
                            : a.column - b.column;
}

void
program_connect (struct program *program, struct node *from, struct node *to,
                 int line)
{
  char key[64];
  snprintf (key, sizeof key, "%p %p %d", (void *)from, (void *)to, line);
  void **slot = table_place (&program->edges, key);
  if (*slot)
    return;
  struct edge *edge = *slot = MAKE (struct edge);
  *edge = (struct edge){ from, to, line, 0 };
  APPEND (from->out, edge);
}

void
program_refer (struct unit *unit, const char *symbol, struct node *node,
               int line)
{
  struct reference *reference = MAKE (struct reference);
  *reference = (struct reference){ unit, keep (symbol), node, line };
  APPEND (unit->program->references, reference);
}

void
program_define (struct program *program, const char *symbol,
                struct function *function)
{
  void **slot = table_place (&program->externals, symbol);
  function_list *definitions = *slot = *slot ? *slot : MAKE (function_list);
  FOR_EACH (known, *definitions)
    if (known == function)
      return;
  APPEND (*definitions, function);
}

/* Is NAME one that the plugin gives, SOURCE-HASH.json?  */
static bool
is_plugins_name (const char *name)
{
  const char *dash = strrchr (name, '-');
  return dash && strspn (dash + 1, "0123456789abcdef") == HASH_DIGITS
         && equal (dash + 1 + HASH_DIGITS, ".json");
}

/* Directly in FOLDER, any JSON file must be a report.  Deeper down, where a
   build keeps all sorts of things, only one that is named like a report.  */
static bool
is_report (const char *folder, const char *path)
{
  const char *rest = path + strlen (folder), *name = path_base (path);
  if (!*rest || is_plugins_name (name))
    return true;
  return !strchr (rest + 1, '/') && ends_with (name, ".json") && *name != '.'
         && !ends_with (name, ".gcov.json")
         && !equal (name, "compile_commands.json");
}

static void
read_folder (struct program *program, const char *folder, struct table *seen)
{
  int before = program->units.n;
  bool repeated = false;
  text_list paths = files_under (folder);
  FOR_EACH (path, paths)
    if (is_report (folder, path))
      {
        void **slot = table_place (seen, path_real (path));
        repeated |= *slot != nullptr;
        if (!*slot)
          read_report (program, path);
        *slot = program;
      }
  if (program->units.n == before && !repeated)
    fail ("%s: no reports found; compile with -fplugin=doall and "
          "-fplugin-arg-doall-json=DIR",
          folder);
}

/* The functions that REFERENCE may mean.  A report does not say which program
   it is linked into, so there may be several.  */
static function_list
definitions_for (const struct reference *reference, struct function **own)
{
  const struct unit *unit = reference->unit;
  const function_list *all
      = table_get (&unit->program->externals, reference->symbol);
  *own = table_get (&unit->symbols, reference->symbol);
  return *own ? (function_list){ own, 1, 0 } : all ? *all : (function_list){};
}

static void
resolve_references (struct program *program)
{
  const char *ambiguous = nullptr;
  FOR_EACH (reference, program->references)
    {
      struct node *node = reference->node;
      struct function *own;
      function_list functions = definitions_for (reference, &own);
      bool call = reference->line >= 0;
      FOR_EACH (function, functions)
        if (call)
          program_connect (program, node, &function->node, reference->line);
        else if (functions.n == 1
                 || function->node.place.file == node->place.file)
          program_connect (program, &function->node, node, 0);
      if (call && !functions.n)
        APPEND (node->foreign, reference->symbol);
      if (call && functions.n > 1)
        ambiguous = functions.at[0]->name;
    }
  if (ambiguous)
    APPEND (program->notes,
            FORMAT ("some functions, such as %s, are defined more than once, "
                    "and a call counts for each; give one program's reports "
                    "at a time",
                    ambiguous));
}

/* The current folder if it holds a source, or else the sources' Git work tree,
   or else the folder of the build if it holds them, or else their own top.  */
static const char *
default_root (const struct program *program)
{
  const char *common = nullptr;
  FOR_EACH (file, program->files)
    if (file->loops.n && path_below (current_folder (), file->path))
      return current_folder ();
    else if (file->loops.n)
      common = path_common_folder (common, file->path);
  if (!common)
    return current_folder ();
  const char *top = path_work_tree (common);
  const char *built = path_real (program->units.at[0]->directory);
  return top ? top : path_below (built, common) ? built : common;
}

struct program *
program_read (text_list folders, const char *class, const char *root)
{
  struct program *program = MAKE (struct program);
  struct table seen = {};
  program->class = class;
  FOR_EACH (folder, folders)
    read_folder (program, folder, &seen);
  check_links (program);
  resolve_references (program);
  order_nodes (program);

  program->root
      = root ? path_resolve (&lasting, current_folder (), path_real (root))
             : default_root (program);
  FOR_EACH (file, program->files)
    if (path_below (program->root, file->path))
      file->name = path_below (program->root, file->path);
  return program;
}
