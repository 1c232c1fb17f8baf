/* Dependence graphs in Graphviz's language.  A node is an access.  An arc that
   the loop carries is thick, and one that is only possible is dashed.  */

#include "tools/report/report.h"

#include "tools/input/source.h"
#include "tools/support/escape.h"
#include "tools/support/system.h"

enum
{
  MAX_LABEL_BYTES = 100,
  /* Beyond this a graph is unreadable, and slow to lay out.  */
  MAX_ARCS = 60,
  MAX_ARCS_WITH_READS = 10
};

#define STYLE                                                                 \
  "  graph [fontname=\"Helvetica\", fontsize=11, bgcolor=white, "             \
  "ranksep=0.35];\n"                                                          \
  "  node [fontname=\"Courier\", fontsize=11, shape=box, style=rounded, "     \
  "color=\"#757575\"];\n"                                                     \
  "  edge [fontname=\"Helvetica\", fontsize=10, arrowsize=0.7];\n"

struct graph_writer
{
  FILE *out;
  const struct loop *loop;
  struct table accesses; /* The name of each node, by its label.  */
};

static const char *
label (const char *text)
{
  int length = (int)strnlen (text, MAX_LABEL_BYTES);
  while (length && (text[length] & 0xc0) == 0x80)
    length--;
  return as_dot (FORMAT ("%.*s%s", length, text, text[length] ? "..." : ""));
}

/* The name of the node for the END of ARC, which is declared if it is new.  */
static const char *
access_node (struct graph_writer *writer, const json_t *arc, const char *end)
{
  /* RAW is a read after a write: the first letter is the later access.  */
  const char *kind = text_at (arc, "kind", "");
  bool writes = strlen (kind) == 3 && kind[equal (end, "to") ? 0 : 2] == 'W';
  struct place place = read_place (writer->loop, json_object_get (arc, end));
  const char *text = FORMAT (
      "%s\\n%s %s%s%d:%d",
      label (place.text ? place.text : text_at (arc, "variable", "?")),
      writes ? "write" : "read",
      place.file && place.file != writer->loop->node.place.file
          ? label (path_base (place.file->name))
          : "",
      place.file && place.file != writer->loop->node.place.file ? ":" : "",
      place.line, place.column);
  void **name = table_place (&writer->accesses, text);
  if (!*name)
    {
      *name = FORMAT ("loop%d_%zu", writer->loop->node.order,
                      writer->accesses.used);
      fprintf (
          writer->out, "    %s [label=\"%s\"%s];\n", (const char *)*name, text,
          writes ? ", style=\"rounded,filled\", fillcolor=\"#fff3d6\"" : "");
    }
  return *name;
}

static void
write_arc (struct graph_writer *writer, const json_t *arc)
{
  const char *from = access_node (writer, arc, "from");
  const char *to = access_node (writer, arc, "to");
  fprintf (writer->out,
           "    %s -> %s [label=\" %s\", color=\"%s\", fontcolor=\"%s\", "
           "penwidth=%s%s];\n",
           from, to, label (arc_label (arc)), arc_colour (arc),
           arc_colour (arc), flag_at (arc, "carried") ? "2" : "0.7",
           flag_at (arc, "certain") ? "" : ", style=dashed");
}

/* 0 if ARC can stop the loop, 1 if it cannot, and 2 if it joins two reads.  */
static int
rank_of (const json_t *arc)
{
  return equal (text_at (arc, "kind", ""), "RAR") ? 2
                                                  : !flag_at (arc, "carried");
}

/* By rank, as far as there is room.  */
static void
write_arcs (FILE *out, const struct loop *loop, const json_t *details)
{
  struct graph_writer writer = { out, loop, { 0 } };
  size_t all = json_array_size (json_object_get (details, "dependences"));
  size_t drawn = 0;
  for (int rank = 0; rank < 2 || (rank == 2 && all <= MAX_ARCS_WITH_READS);
       rank++)
    FOR_EACH_AT (arc, details, "dependences")
      if (rank_of (arc) == rank && drawn < MAX_ARCS)
        {
          write_arc (&writer, arc);
          drawn++;
        }
  if (!all || drawn < all)
    fprintf (out, "    loop%d_0 [shape=plaintext, label=\"%s\"];\n",
             loop->node.order,
             all ? FORMAT ("%zu %sarcs not shown", all - drawn,
                           drawn < MAX_ARCS ? "RAR " : "")
                 : "no dependences");
}

void
write_dot (FILE *out, loop_list loops)
{
  fputs ("digraph dependences {\n" STYLE, out);
  FOR_EACH (loop, loops)
    {
      pool_empty (&scratch);
      const json_t *details = node_details (&loop->node);
      fprintf (out,
               "  subgraph cluster_%d {\n"
               "    label=\"%s in %s\\n%s\\n%s, %s of the work\";\n",
               loop->node.order, label (place_text (loop->node.place)),
               label (loop->function), label (loop_header (loop)),
               loop_label (loop, details), percent_text (loop->node.share));
      write_arcs (out, loop, details);
      fputs ("  }\n", out);
    }
  fputs ("}\n", out);
}

/* The next SVG element at *TEXT, which moves past it.  */
static const char *
next_picture (const char **text)
{
  const char *start = strstr (*text, "<svg");
  const char *end = start ? strstr (start, "</svg>") : nullptr;
  if (!end)
    fail ("cannot draw the graphs: dot gave too few pictures");
  *text = end + strlen ("</svg>");
  return keep_bytes (start, (size_t)(*text - start));
}

text_list
draw_graphs (loop_list loops)
{
  text_list pictures = {};
  FILE *graphs = temporary_file ();
  FOR_EACH (loop, loops)
    {
      pool_empty (&scratch);
      const json_t *details = node_details (&loop->node);
      bool any = json_array_size (json_object_get (details, "dependences"));
      APPEND (pictures, any ? "" : nullptr);
      if (!any)
        continue;
      fprintf (graphs, "digraph dependences {\n  id=graph%d;\n" STYLE,
               loop->node.order);
      write_arcs (graphs, loop, details);
      fputs ("}\n", graphs);
    }
  struct content drawn = {};
  if (ftell (graphs) > 0)
    drawn = program_output ((const char *[]){ "dot", "-Tsvg", nullptr },
                            graphs, "draw the graphs, which needs Graphviz");
  const char *rest = drawn.bytes;
  for (int i = 0; rest && i < pictures.n; i++)
    if (pictures.at[i])
      pictures.at[i] = next_picture (&rest);
  free (drawn.bytes);
  fclose (graphs);
  return pictures;
}
