/* Source lines for the page: a loop's own, and a whole file's with each loop's
   verdict in the margin.  */

#include "tools/report/report.h"

#include "tools/input/source.h"
#include "tools/support/escape.h"

enum
{
  /* Of a long loop, only these are shown, and the lines that stop it.  */
  LEADING_LINES = 24,
  MAX_LINE_BYTES = 2000
};

typedef VEC (struct place) place_list;

static void
write_part (FILE *out, const char *text, size_t length)
{
  fputs (as_html (pool_format (&scratch, "%.*s", (int)length, text)), out);
}

/* How many bytes to mark at AT, where PLACE starts: its text, or a word.  */
static size_t
marked_length (const char *at, struct place place)
{
  if (place.text && *place.text && starts_with (at, place.text))
    return strlen (place.text);
  return strcspn (at, " \t;,(){}");
}

/* A report's column may be anywhere in its text, as at the "[" of "a[i]".  */
static size_t
marked_start (const char *line, struct place place)
{
  size_t column = (size_t)place.column - 1;
  for (size_t back = 0; place.text && back <= column; back++)
    if (back < strlen (place.text)
        && starts_with (line + column - back, place.text))
      return column - back;
  return column;
}

static void
write_code (FILE *out, const char *text, int line, place_list marks)
{
  size_t length = strnlen (text, MAX_LINE_BYTES), done = 0;
  fputs ("<td class=\"code\">", out);
  for (int i = 0; i < marks.n; i++)
    {
      struct place mark = marks.at[i];
      if (mark.line != line || mark.column < 1 || (size_t)mark.column > length)
        continue;
      size_t start = marked_start (text, mark);
      size_t end = start + marked_length (text + start, mark);
      if (start < done || end > length)
        continue;
      write_part (out, text + done, start - done);
      fputs ("<mark>", out);
      write_part (out, text + start, end - start);
      fputs ("</mark>", out);
      done = end;
    }
  write_part (out, text + done, length - done);
  fputs (text[length] ? "…</td></tr>\n" : "</td></tr>\n", out);
}

static int
in_order (const void *left, const void *right)
{
  return compare_places (*(const struct place *)left,
                         *(const struct place *)right);
}

/* The places in LOOP's file that stop it.  */
static place_list
find_marks (const struct loop *loop)
{
  place_list marks = {};
  reason_list reasons = loop_reasons (loop);
  FOR_EACH (reason, reasons)
    {
      struct place places[] = { reason->from, reason->to, reason->at };
      for (int i = 0; i < (reason->to.file ? 2 : 3); i++)
        if (places[i].file == loop->node.place.file)
          APPEND (marks, places[i]);
    }
  SORT (marks, in_order);
  return marks;
}

static bool
is_marked (place_list marks, int line)
{
  for (int i = 0; i < marks.n; i++)
    if (marks.at[i].line == line)
      return true;
  return false;
}

void
write_excerpt (FILE *out, const struct loop *loop)
{
  struct place place = loop->node.place;
  if (!source_line (place.file, place.line))
    {
      fprintf (out, "<p class=\"quiet\">%s cannot be read.</p>\n",
               as_html (place.file->name));
      return;
    }
  place_list marks = find_marks (loop);
  bool skipping = false;
  fputs ("<table class=\"source\">\n", out);
  for (int line = place.line;
       line <= loop->end_line && source_line (place.file, line); line++)
    {
      bool shown = line < place.line + LEADING_LINES || line == loop->end_line
                   || is_marked (marks, line);
      if (shown)
        {
          fprintf (out, "<tr><td class=\"line\">%d</td>", line);
          write_code (out, source_line (place.file, line), line, marks);
        }
      else if (!skipping)
        fputs ("<tr><td class=\"line\">⋮</td><td></td></tr>\n", out);
      skipping = !shown;
    }
  fputs ("</table>\n", out);
}

void
write_listing (FILE *out, struct file *file, loop_list loops)
{
  int next = 0;
  fputs ("<table class=\"source\">\n", out);
  for (int line = 1; source_line (file, line); line++)
    {
      pool_empty (&scratch);
      fputs ("<tr><td class=\"margin\">", out);
      for (; next < loops.n && loops.at[next]->node.place.line <= line; next++)
        fprintf (out, "<a class=\"badge %s\" href=\"#loop-%d\">%s %s</a> ",
                 verdict_text (loops.at[next]), loops.at[next]->node.order,
                 verdict_text (loops.at[next]),
                 percent_text (loops.at[next]->node.share));
      fprintf (out, "</td><td class=\"line\">%d</td>", line);
      write_code (out, source_line (file, line), line, (place_list){});
    }
  fputs ("</table>\n", out);
}
