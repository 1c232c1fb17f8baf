/* Add one report's functions and loops to the program.

   A loop is known by its position, so one in a header is a single node however
   many reports have it.  */

#include "tools/input/document.h"

#include "tools/support/system.h"

struct reader
{
  struct program *program;
  struct unit *unit;
  struct document document;
  struct table by_key;   /* Its loops, by file and key.  */
  struct table by_place; /* The last of its loops at each position.  */
};

static struct extent
extent_of (const struct reader *reader, struct span span)
{
  return (struct extent){ reader->unit,
                          (size_t)(span.at - reader->document.whole.at),
                          (size_t)(span.end - span.at) };
}

/* The node for a loop at PLACE.  Several that a report has at one position, as
   from a macro, are told apart by their order.  */
static struct loop *
find_loop (struct reader *reader, struct place place, const char *function)
{
  /* Without a directory, files of one name can only be told by this.  */
  const char *identity = key_in (
      place.file, pool_format (&scratch, "%d:%d %s", place.line, place.column,
                               reader->unit->surveyed ? "" : function));
  void **last = table_place (&reader->by_place, identity);
  void **slot = table_place (&reader->program->nodes_by_place,
                             pool_format (&scratch, "%s %p", identity, *last));
  if (!*slot)
    {
      struct loop *loop = *slot = MAKE (struct loop);
      *loop = (struct loop){ .node = { .loop = loop, .place = place },
                             .function = keep (function),
                             .end_line = place.line,
                             .trips = -1 };
      APPEND (reader->program->loops, loop);
      APPEND (reader->program->nodes, &loop->node);
      APPEND (place.file->loops, loop);
    }
  return *last = *slot;
}

static void
read_measures (struct reader *reader, struct node *node, const json_t *entry)
{
  node->cost
      = amount_at (entry, "cost", node->cost ? node->cost : ITERATION_COST);
  node->counted[reader->unit->link] += amount_at (entry, "count", 0);
}

static void
extend_to (struct loop *loop, int line)
{
  loop->end_line = line > loop->end_line ? line : loop->end_line;
}

/* What the first arc of a loop tells of its depth and its lines.  */
static void
read_first_arc (struct reader *reader, struct loop *loop, struct span entry)
{
  static const struct pick picks[] = {
    { "distance", nullptr }, { "from", nullptr }, { "to", nullptr }, { 0 }
  };
  struct cursor arcs = cursor_on (span_member (entry, "dependences"));
  loop->depth = -1;
  if (!cursor_enter (&arcs, '[') || !cursor_more (&arcs, ']'))
    return;
  json_t *arc
      = document_parse (&reader->document, cursor_value (&arcs), picks);
  loop->depth += (int)json_array_size (json_object_get (arc, "distance"));
  extend_to (loop, line_at (json_object_get (arc, "from"), "line"));
  extend_to (loop, line_at (json_object_get (arc, "to"), "line"));
}

static json_t *
parse_loop (struct reader *reader, struct span span)
{
  static const struct pick condition[]
      = { { "reassociates", nullptr }, { 0 } };
  static const struct pick verdict[]
      = { { "parallel", nullptr }, { "conditions", condition }, { 0 } };
  const struct pick class[] = { { reader->program->class, verdict }, { 0 } };
  static const struct pick rewrite[]
      = { { "threads", nullptr }, { "methods", nullptr }, { 0 } };
  /* clang-format off */
  const struct pick picks[] = {
    { "function", nullptr }, { "file", nullptr }, { "line", nullptr },
    { "column", nullptr }, { "end_line", nullptr }, { "header", nullptr },
    { "key", nullptr }, { "parent", nullptr }, { "symbol", nullptr },
    { "instances", nullptr }, { "cost", nullptr }, { "trips", nullptr },
    { "count", nullptr }, { "directives", nullptr }, { "status", nullptr },
    { "serial", nullptr }, { "classes", class },
    { "rewrite", rewrite }, { 0 }
  };
  /* clang-format on */
  json_t *entry = document_parse (&reader->document, span, picks);
  if (!*text_at (entry, "file", "") || !text_at (entry, "status", nullptr)
      || !json_is_integer (json_object_get (entry, "line")))
    fail_on (extent_of (reader, span),
             "lacks a \"file\", a \"line\" or a \"status\"");
  return entry;
}

/* Returns the key of its parent, or null.  */
static const char *
read_loop (struct reader *reader, struct span span)
{
  json_t *entry = parse_loop (reader, span);
  struct place place = place_in (reader->unit, nullptr, entry);
  struct loop *loop
      = find_loop (reader, place, text_at (entry, "function", ""));
  APPEND (reader->unit->loops, loop);
  take_verdict (loop, extent_of (reader, span), entry);
  read_measures (reader, &loop->node, entry);
  extend_to (loop, line_at (entry, "end_line"));
  loop->trips = amount_at (entry, "trips", loop->trips);
  loop->off |= lists_at (entry, "directives", "off");
  if (!loop->key)
    loop->key = keep (text_at (entry, "key", nullptr));
  if (!loop->header)
    loop->header = keep (text_at (entry, "header", nullptr));
  if (!reader->unit->surveyed)
    {
      read_first_arc (reader, loop, span);
      return nullptr;
    }

  const char *parent = text_at (entry, "parent", nullptr);
  *table_place (&reader->by_key,
                key_in (place.file, text_at (entry, "key", ""))) = loop;
  if (parent)
    return keep (parent);
  program_refer (reader->unit, text_at (entry, "symbol", ""), &loop->node, -1);
  FOR_EACH_AT (symbol, entry, "instances")
    if (json_is_string (symbol))
      program_refer (reader->unit, json_string_value (symbol), &loop->node,
                     -1);
  return nullptr;
}

static struct loop *
loop_by_key (const struct reader *reader, const struct node *near,
             const char *key)
{
  return key ? table_get (&reader->by_key, key_in (near->place.file, key))
             : nullptr;
}

static void
read_loops (struct reader *reader)
{
  text_list parents = {};
  for (int i = 0; i < reader->document.loops.n; i++)
    APPEND (parents, read_loop (reader, reader->document.loops.at[i]));
  for (int i = 0; i < parents.n; i++)
    {
      struct loop *loop = reader->unit->loops.at[i];
      struct loop *parent = loop_by_key (reader, &loop->node, parents.at[i]);
      if (parent)
        program_connect (reader->program, &parent->node, &loop->node, 0);
    }
}

static struct function *
find_function (struct reader *reader, struct span span, const json_t *entry)
{
  struct place place = place_in (reader->unit, nullptr, entry);
  const char *name = text_at (entry, "name", "");
  void **slot = table_place (
      &reader->program->nodes_by_place,
      key_in (place.file, pool_format (&scratch, "%d %s", place.line, name)));
  if (!*slot)
    {
      struct function *function = *slot = MAKE (struct function);
      *function = (struct function){ { .function = function,
                                       .place = place,
                                       .extent = extent_of (reader, span) },
                                     .name = keep (name) };
      APPEND (reader->program->nodes, &function->node);
      APPEND (place.file->functions, function);
    }
  return *slot;
}

static void
read_function (struct reader *reader, struct span span)
{
  /* clang-format off */
  static const struct pick picks[] = {
    { "name", nullptr }, { "symbol", nullptr }, { "external", nullptr },
    { "file", nullptr }, { "line", nullptr }, { "cost", nullptr }, { "count", nullptr },
    { "calls", nullptr }, { 0 }
  };
  /* clang-format on */
  json_t *entry = document_parse (&reader->document, span, picks);
  const char *symbol = text_at (entry, "symbol", "");
  if (!*text_at (entry, "file", ""))
    return;
  struct function *function = find_function (reader, span, entry);
  add_copy (&function->node,
            (struct copy){ extent_of (reader, span), .compiled = true });
  read_measures (reader, &function->node, entry);
  APPEND (function->symbols, keep (symbol));
  *table_place (&reader->unit->symbols, symbol) = function;
  if (flag_at (entry, "external"))
    program_define (reader->program, symbol, function);
  FOR_EACH_AT (call, entry, "calls")
    {
      struct loop *loop = loop_by_key (reader, &function->node,
                                       text_at (call, "loop", nullptr));
      program_refer (reader->unit, text_at (call, "symbol", ""),
                     loop ? &loop->node : &function->node,
                     line_at (call, "line"));
    }
}

static struct unit *
read_unit (struct program *program, const struct document *document)
{
  const json_t *members = document->members;
  struct unit *unit = MAKE (struct unit);
  *unit = (struct unit){
    .program = program,
    .path = document->path,
    .directory = keep (text_at (members, "directory", ".")),
    .source = keep (text_at (members, "source", "")),
    .modified = document->modified,
    .surveyed = json_object_get (members, "functions") != nullptr,
    .link = equal (text_at (members, "stage", ""), "link"),
    .reassociate = flag_at (members, "reassociate"),
    .profiled = equal (text_at (members, "counts", ""), "profile")
  };
  return unit;
}

/* CMake tries the compiler out with the user's flags.  */
static bool
is_probe (const struct unit *unit)
{
  const char *name = path_base (unit->source);
  return strstr (unit->directory, "/CMakeFiles/")
         && (starts_with (name, "CMake")
             || strstr (unit->directory, "/CMakeScratch/")
             || strstr (unit->directory, "/CMakeTmp"));
}

void
read_report (struct program *program, const char *path)
{
  struct reader reader = { program, .document = document_open (path) };
  reader.unit = read_unit (program, &reader.document);
  if (!is_probe (reader.unit))
    {
      APPEND (program->units, reader.unit);
      read_loops (&reader);
      for (int i = 0; i < reader.document.functions.n; i++)
        read_function (&reader, reader.document.functions.at[i]);
      if (!reader.unit->surveyed)
        guess_nesting (program, reader.unit);
    }
  document_close (&reader.document);
  pool_empty (&scratch);
}
