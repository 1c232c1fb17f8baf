/* Draw a corner of the iteration space of two nested loops, or of one.

   The outer loop runs down and the inner one across.  Each carried dependence
   is an arrow from one iteration, and faint lines from all the others.  Dashed
   lines are hyperplanes, whose iterations may run at once: for a wavefront the
   sum of the schedule's rows is constant on each (Lamport, 1974).  The rows of
   the schedule cut the tiles, which are drawn much smaller than they are.  */

#include "tools/report/report.h"

#include "tools/support/escape.h"

#include <math.h>

enum
{
  COLUMNS = 11,
  ROWS = 7,
  CELL = 34,
  MARGIN = 26,
  TILE = 4,
  /* The iteration whose arcs are arrows.  */
  ORIGIN_ROW = 2,
  ORIGIN_COLUMN = 4,
  MAX_ARROWS = 12,
  MAX_COEFFICIENT = 8
};

/* A step in the space, or a linear function of it.  */
struct vector
{
  int down, across;
};

struct arrow
{
  struct vector step;
  bool rough; /* The true distance varies, or does not fit.  */
  const char *colour, *label;
};

struct space
{
  const struct loop *outer, *inner; /* OUTER may be null.  */
  const json_t *outer_details, *inner_details, *rewrite;
  int rows;
  VEC (struct arrow *) arrows;
  VEC (struct vector) cuts; /* The functions along which it is tiled.  */
  const char *tile_sizes;
  struct vector plane; /* Constant on each hyperplane; zero if none.  */
};

static bool
same_vector (struct vector a, struct vector b)
{
  return a.down == b.down && a.across == b.across;
}

static int
clamp (double value, int low, int high)
{
  return (int)fmax (low, fmin (high, value));
}

/* Entry LEVEL of ARC's distance, or else a step in its direction.  */
static int
step_at (const json_t *arc, size_t level, int low, int high, bool *rough)
{
  const json_t *distance
      = json_array_get (json_object_get (arc, "distance"), level);
  const char *direction = json_string_value (
      json_array_get (json_object_get (arc, "direction"), level));
  double step = json_number_value (distance);
  if (!json_is_number (distance))
    step = is_among (direction, "< <=") - is_among (direction, "> >=");
  *rough |= !json_is_number (distance) || step < low || step > high;
  return clamp (step, low, high);
}

/* The entry of ARC's distance that is for the loop that carries it.  */
static size_t
carrying_level (const json_t *arc)
{
  const json_t *directions = json_object_get (arc, "direction");
  size_t level = 0;
  while (equal (json_string_value (json_array_get (directions, level)), "="))
    level++;
  return level;
}

static void
add_arrow (struct space *space, const json_t *arc, bool by_outer)
{
  struct arrow arrow
      = { .colour = arc_colour (arc), .label = arc_label (arc) };
  size_t level = carrying_level (arc);
  if (by_outer)
    arrow.step.down
        = step_at (arc, level++, 1, ROWS - 1 - ORIGIN_ROW, &arrow.rough);
  arrow.step.across = step_at (arc, level, by_outer ? -ORIGIN_COLUMN : 1,
                               COLUMNS - 1 - ORIGIN_COLUMN, &arrow.rough);
  FOR_EACH (known, space->arrows)
    if (equal (known->label, arrow.label))
      return;
  if (space->arrows.n == MAX_ARROWS)
    return;
  APPEND (space->arrows, MAKE (struct arrow));
  *space->arrows.at[space->arrows.n - 1] = arrow;
}

/* Is ARC, of the outer loop, between iterations of some other inner loop?  */
static bool
is_elsewhere (const struct space *space, const json_t *arc)
{
  int line = line_at (json_object_get (arc, "from"), "line");
  return json_array_size (json_object_get (arc, "distance"))
             > carrying_level (arc) + 1
         && (line < space->inner->node.place.line
             || line > space->inner->end_line);
}

static void
find_arrows (struct space *space, const json_t *details, bool by_outer)
{
  FOR_EACH_AT (arc, details, "dependences")
    if (flag_at (arc, "carried") && !equal (text_at (arc, "kind", ""), "RAR")
        && !(by_outer && is_elsewhere (space, arc)))
      add_arrow (space, arc, by_outer);
}

/* The coefficient in ROW, of the schedule, for the loop with DETAILS.  */
static int
coefficient (const struct space *space, const json_t *row,
             const json_t *details)
{
  const json_t *keys = json_object_get (space->rewrite, "loops");
  for (size_t i = 0; i < json_array_size (keys); i++)
    if (json_equal (json_array_get (keys, i),
                    json_object_get (details, "key")))
      return clamp (json_number_value (json_array_get (row, i)),
                    -MAX_COEFFICIENT, MAX_COEFFICIENT);
  return 0;
}

/* Rows that differ only in other loops cut this space alike.  */
static void
add_cut (struct space *space, struct vector cut)
{
  for (int i = 0; i < space->cuts.n; i++)
    if (same_vector (space->cuts.at[i], cut))
      return;
  APPEND (space->cuts, cut);
}

static void
find_schedule (struct space *space)
{
  const json_t *rows = json_object_get (space->rewrite, "schedule");
  const json_t *sizes = json_object_get (space->rewrite, "tiles");
  bool wavefront = lists_at (space->rewrite, "methods", "hyperplane");
  for (size_t i = 0; i < json_array_size (rows) && i < MAX_ARROWS; i++)
    {
      const json_t *row = json_array_get (rows, i);
      struct vector cut = { coefficient (space, row, space->outer_details),
                            coefficient (space, row, space->inner_details) };
      double size = json_number_value (json_array_get (sizes, i));
      if (wavefront && space->outer)
        space->plane = (struct vector){ space->plane.down + cut.down,
                                        space->plane.across + cut.across };
      if ((!cut.down && !cut.across) || size == 1)
        continue;
      add_cut (space, cut);
      space->tile_sizes = join (space->tile_sizes, " × ",
                                size > 0 ? FORMAT ("%.0f", size) : "any");
    }
  if (space->outer && space->outer->parallel != space->inner->parallel
      && !(space->plane.down && space->plane.across))
    space->plane
        = (struct vector){ space->inner->parallel, space->outer->parallel };
}

/* LOOP and its hottest inner loop, or else the loop around it and LOOP.  */
static struct space
space_around (const struct loop *loop)
{
  const struct loop *child = nullptr;
  FOR_EACH (edge, loop->node.out)
    if (edge->to->loop && (!child || edge->to->share > child->node.share))
      child = edge->to->loop;
  struct space space = { .outer = child ? loop : loop->parent,
                         .inner = child ? child : loop };
  space.rows = space.outer ? ROWS : 1;
  space.outer_details
      = space.outer ? node_details (&space.outer->node) : nullptr;
  space.inner_details = node_details (&space.inner->node);
  space.rewrite = json_object_get (space.inner_details, "rewrite");
  find_arrows (&space, space.outer_details, true);
  find_arrows (&space, space.inner_details, false);
  find_schedule (&space);
  return space;
}

static int
centre (int cell)
{
  return cell * CELL + CELL / 2;
}

/* Neighbouring tiles differ in it.  */
static int
shade_of (const struct space *space, int row, int column)
{
  int shade = 0;
  for (int i = 0; i < space->cuts.n; i++)
    {
      struct vector cut = space->cuts.at[i];
      int tile
          = (int)floor ((cut.down * row + cut.across * column) / (TILE + 0.));
      shade ^= (tile & 1) * (i % 3 + 1);
    }
  return shade;
}

static void
write_tiles (FILE *out, const struct space *space)
{
  static const char *const fills[]
      = { "#e3f1e4", "#dcebfa", "#fdf3d7", "#efe4f5" };
  for (int shade = 0; space->cuts.n && shade < COUNT_OF (fills); shade++)
    {
      fprintf (out, "<path class=\"tile\" fill=\"%s\" d=\"", fills[shade]);
      for (int cell = 0; cell < space->rows * COLUMNS; cell++)
        if (shade_of (space, cell / COLUMNS, cell % COLUMNS) == shade)
          fprintf (out, "M%d %dh%dv%dh-%dz", cell % COLUMNS * CELL,
                   cell / COLUMNS * CELL, CELL, CELL, CELL);
      fputs ("\"/>", out);
    }
}

/* A line through the first iteration on each plane, or on every few where they
   lie close.  */
static void
write_planes (FILE *out, const struct space *space)
{
  struct vector plane = space->plane;
  struct table drawn = {};
  int reach = (ROWS + COLUMNS) * CELL;
  int every = (int)hypot (plane.down, plane.across);
  fputs ("<path class=\"plane\" d=\"", out);
  for (int cell = 0; cell < ROWS * COLUMNS; cell++)
    {
      int row = cell / COLUMNS, column = cell % COLUMNS;
      int value = plane.down * row + plane.across * column;
      void **slot = table_place (&drawn, pool_format (&scratch, "%d", value));
      if (!*slot && value % every == 0)
        fprintf (out, "M%d %dl%d %d", centre (column) - reach * plane.down,
                 centre (row) + reach * plane.across, 2 * reach * plane.down,
                 -2 * reach * plane.across);
      *slot = out;
    }
  fputs ("\"/>", out);
}

static void
write_lattice (FILE *out, const struct space *space, const struct arrow *arrow)
{
  fprintf (out, "<path class=\"lattice\" stroke=\"%s\" d=\"", arrow->colour);
  for (int cell = 0; cell < space->rows * COLUMNS; cell++)
    fprintf (out, "M%d %dl%d %d", centre (cell % COLUMNS),
             centre (cell / COLUMNS), arrow->step.across * CELL,
             arrow->step.down * CELL);
  fputs ("\"/>", out);
}

/* BEND keeps arrows apart, and off the iterations that they pass.  */
static void
write_arrow (FILE *out, const struct space *space, const struct arrow *arrow,
             int bend)
{
  double length = CELL * hypot (arrow->step.across, arrow->step.down);
  double degrees = atan2 (arrow->step.down, arrow->step.across) * 180 / M_PI;
  fprintf (out,
           "<g class=\"arc\" transform=\"translate(%d %d)rotate(%.0f)\">"
           "<title>%s</title><path fill=\"none\" stroke=\"%s\"%s "
           "d=\"M0 0Q%.0f %d %.0f 0\"/><path fill=\"%s\" "
           "transform=\"translate(%.0f 0)rotate(%.0f)\" "
           "d=\"M2 0l-9-4v8z\"/></g>",
           centre (ORIGIN_COLUMN), centre (space->outer ? ORIGIN_ROW : 0),
           degrees, as_html (arrow->label), arrow->colour,
           arrow->rough ? " stroke-dasharray=\"4 2\"" : "", length / 2, -bend,
           length - 5, arrow->colour, length - 5,
           atan2 (bend, length / 2) * 180 / M_PI);
}

/* Arcs that differ only in other loops share an arrow.  */
static void
write_arrows (FILE *out, const struct space *space)
{
  for (int i = 0; i < space->arrows.n; i++)
    {
      const struct arrow *arrow = space->arrows.at[i];
      int bend = abs (arrow->step.down) > 1 || abs (arrow->step.across) > 1
                     ? CELL / 2
                     : 0;
      bool drawn = false;
      for (int j = 0; j < i; j++)
        if (same_vector (space->arrows.at[j]->step, arrow->step))
          {
            drawn |= equal (space->arrows.at[j]->colour, arrow->colour);
            bend = bend > 0 ? -bend : CELL / 2;
          }
      if (!drawn)
        write_arrow (out, space, arrow, bend);
    }
}

static const char *
index_name (const struct loop *loop, const json_t *details)
{
  return as_html (
      text_at (details, "index", FORMAT ("loop %d", loop->node.place.line)));
}

static void
write_picture (FILE *out, const struct space *space)
{
  int width = COLUMNS * CELL, height = space->rows * CELL;
  fprintf (out,
           "<svg class=\"space\" role=\"img\" aria-label=\"Iteration space\" "
           "width=\"%d\" height=\"%d\"><text x=\"%d\" y=\"17\">%s →</text>",
           width + MARGIN, height + MARGIN, MARGIN + 6,
           index_name (space->inner, space->inner_details));
  if (space->outer)
    fprintf (out, "<text transform=\"translate(8 %d)rotate(90)\">%s →</text>",
             MARGIN + 6, index_name (space->outer, space->outer_details));
  fprintf (out, "<svg x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\">", MARGIN,
           MARGIN, width, height);
  write_tiles (out, space);
  if (space->plane.down || space->plane.across)
    write_planes (out, space);
  FOR_EACH (arrow, space->arrows)
    if (!arrow->rough)
      write_lattice (out, space, arrow);
  for (int row = 0; row < space->rows; row++)
    fprintf (out,
             "<path class=\"points\" stroke-dasharray=\"0 %d\" "
             "d=\"M%d %dh%d\"/>",
             CELL, centre (0), centre (row), width - CELL / 2);
  write_arrows (out, space);
  fputs ("</svg></svg>", out);
}

/* As in "2t + i".  */
static const char *
plane_text (const struct space *space)
{
  int factors[] = { space->plane.down, space->plane.across };
  const char *names[] = { index_name (space->outer, space->outer_details),
                          index_name (space->inner, space->inner_details) };
  const char *sum = nullptr;
  for (int i = 0; i < 2; i++)
    if (factors[i])
      sum = join (sum || factors[i] > 0 ? sum : "",
                  factors[i] < 0 ? " − " : " + ",
                  abs (factors[i]) == 1
                      ? names[i]
                      : FORMAT ("%d·%s", abs (factors[i]), names[i]));
  return sum;
}

void
write_space (FILE *out, const struct loop *loop)
{
  struct space space = space_around (loop);
  fputs ("<figure>", out);
  write_picture (out, &space);
  fputs ("<figcaption>Iteration space. ", out);
  FOR_EACH (arrow, space.arrows)
    fprintf (out, "<b style=\"color:%s\">%s</b> ", arrow->colour,
             as_html (arrow->label));
  if (!space.arrows.n)
    fputs ("No arc joins two iterations. ", out);
  if (space.plane.down || space.plane.across)
    fprintf (out, "<br>Hyperplanes, dashed: %s is constant on each. ",
             plane_text (&space));
  if (space.tile_sizes)
    fprintf (out, "<br>Tiles, shaded: %s, drawn as %d a side.",
             space.tile_sizes, TILE);
  fputs ("</figcaption></figure>\n", out);
}
