/* Write the directives as a unified diff.  Every byte of the sources is kept,
   line ends included, so that "git apply" and "patch -p1" take it.  */

#include "tools/openmp/openmp.h"

enum
{
  CONTEXT = 3,
  /* Fixed-form Fortran ends at column 72, and a continuation takes two.  */
  FORTRAN_WIDTH = 70,
  FORTRAN_MAX_INDENT = 40
};

/* What becomes of one line.  */
struct edit
{
  int line;
  text_list lines;
  bool only_adds; /* The last of LINES is the old one.  */
};

typedef VEC (struct edit) edit_list;

static const char *
directive_text (const struct candidate *candidate)
{
  const char *text = candidate->fortran ? "parallel do" : "parallel for";
  return join_all (text, " ", candidate->clauses);
}

static void
add_fortran_directive (struct edit *edit, const struct candidate *candidate,
                       const char *indent)
{
  bool fixed = file_language (candidate->loop->node.place.file)
               == LANGUAGE_FIXED_FORTRAN;
  if (fixed || strlen (indent) > FORTRAN_MAX_INDENT)
    indent = "";
  const char *line = FORMAT ("%s!$omp", indent);
  for (const char *text = directive_text (candidate); *text;)
    {
      size_t length = strcspn (text, " ");
      if (strlen (line) + 1 + length > FORTRAN_WIDTH)
        {
          APPEND (edit->lines, fixed ? line : FORMAT ("%s &", line));
          line = FORMAT ("%s!$omp&", indent);
        }
      line = join (line, " ", keep_bytes (text, length));
      text = skip_blanks (text + length);
    }
  APPEND (edit->lines, line);
}

/* The edit for the N CANDIDATES, which are on one line.  A loop that does not
   start the line gets a new one.  */
static struct edit
edit_line (struct candidate *const *candidates, int n)
{
  struct place place = candidates[0]->loop->node.place;
  const char *text = source_line (place.file, place.line);
  size_t margin = (size_t)(skip_blanks (text) - text), done = 0;
  const char *indent = keep_bytes (text, margin);
  struct edit edit = { place.line, .only_adds = true };
  for (int i = 0; i < n; i++)
    {
      size_t start = (size_t)candidates[i]->loop->node.place.column - 1;
      if (!candidates[i]->fortran && start > margin && start < strlen (text))
        {
          size_t end = start;
          while (end > done && strchr (" \t", text[end - 1]))
            end--;
          APPEND (edit.lines, FORMAT ("%s%.*s", done ? indent : "",
                                      (int)(end - done), text + done));
          done = start;
          edit.only_adds = false;
        }
      if (candidates[i]->fortran)
        add_fortran_directive (&edit, candidates[i], indent);
      else
        APPEND (edit.lines, FORMAT ("%s#pragma omp %s", indent,
                                    directive_text (candidates[i])));
    }
  APPEND (edit.lines, FORMAT ("%s%s", done ? indent : "", text + done));
  return edit;
}

static void
write_line (FILE *out, char sign, const char *text, const char *end)
{
  fprintf (out, "%c%s%s", sign, text,
           *end ? end : "\n\\ No newline at end of file\n");
}

static void
write_edit (FILE *out, const struct source *source, const struct edit *edit)
{
  const char *end = source->ends.at[edit->line];
  const char *usual = *end ? end : edit->line > 1 ? source->ends.at[1] : "\n";
  if (!edit->only_adds)
    write_line (out, '-', source->lines.at[edit->line], end);
  for (int i = 0; i + 1 < edit->lines.n; i++)
    write_line (out, '+', edit->lines.at[i], usual);
  write_line (out, edit->only_adds ? ' ' : '+',
              edit->lines.at[edit->lines.n - 1], end);
}

/* One hunk for the N EDITS.  Returns how many lines it adds.  */
static int
write_hunk (FILE *out, const struct source *source, const struct edit *edits,
            int n, int added_before)
{
  int first = edits[0].line > CONTEXT ? edits[0].line - CONTEXT : 1;
  int last = edits[n - 1].line + CONTEXT, added = 0;
  last = last < source->lines.n ? last : source->lines.n - 1;
  for (int i = 0; i < n; i++)
    added += edits[i].lines.n - 1;
  fprintf (out, "@@ -%d,%d +%d,%d @@\n", first, last - first + 1,
           first + added_before, last - first + 1 + added);
  for (int line = first, next = 0; line <= last; line++)
    if (next < n && edits[next].line == line)
      write_edit (out, source, &edits[next++]);
    else
      write_line (out, ' ', source->lines.at[line], source->ends.at[line]);
  return added;
}

/* A name with unusual bytes is quoted as in C, and one with a space ends in a
   tab, as Git writes them.  */
static void
write_name (FILE *out, const char *marker, const char *side, const char *name)
{
  bool quoted = false;
  for (const unsigned char *at = (const unsigned char *)name; *at; at++)
    quoted |= *at < ' ' || *at > '~' || *at == '"' || *at == '\\';
  fprintf (out, "%s %s%s", marker, quoted ? "\"" : "", side);
  for (const unsigned char *at = (const unsigned char *)name; *at; at++)
    fprintf (out,
             *at == '"' || *at == '\\' ? "\\%c"
             : *at < ' ' || *at > '~'  ? "\\%03o"
                                       : "%c",
             *at);
  fputs (quoted ? "\"\n" : strchr (name, ' ') ? "\t\n" : "\n", out);
}

static void
write_file (FILE *out, struct file *file, edit_list edits)
{
  write_name (out, "---", "a/", file->name);
  write_name (out, "+++", "b/", file->name);
  for (int first = 0, end = 0, added = 0; first < edits.n; first = end)
    {
      while (++end < edits.n
             && edits.at[end].line - edits.at[end - 1].line <= 2 * CONTEXT + 1)
        continue;
      added += write_hunk (out, file_source (file), edits.at + first,
                           end - first, added);
    }
}

void
write_patch (FILE *out, candidate_list candidates)
{
  edit_list edits = {};
  for (int first = 0, end = 0; first < candidates.n; first = end)
    {
      struct place place = candidates.at[first]->loop->node.place, next;
      do
        next = ++end < candidates.n ? candidates.at[end]->loop->node.place
                                    : (struct place){};
      while (next.file == place.file && next.line == place.line);
      APPEND (edits, edit_line (candidates.at + first, end - first));
      if (next.file != place.file)
        {
          write_file (out, place.file, edits);
          edits.n = 0;
        }
    }
}
