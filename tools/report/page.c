/* The report as one HTML page, which loads nothing else.  It reads without its
   script, which only filters the loops and opens those that links lead to.  */

#include "tools/report/report.h"

#include "tools/input/source.h"
#include "tools/support/escape.h"
#include "tools/support/system.h"

enum
{
  OPEN_LOOPS = 3
};

/* The lines of page.css and page.js, which the build puts in quotes.  */
static const char *const style[] = {
#include "build/tools/report/page.css.inc"
};
static const char *const script[] = {
#include "build/tools/report/page.js.inc"
};

static void
write_element (FILE *out, const char *name, const char *const *lines, int n)
{
  fprintf (out, "<%s>\n", name);
  for (int i = 0; i < n; i++)
    fprintf (out, "%s\n", lines[i]);
  fprintf (out, "</%s>\n", name);
}

static void
write_heading (FILE *out, const struct program *program)
{
  const char *title = as_html (path_base (program->root));
  fprintf (
      out,
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n"
      "<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src "
      "'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
      "<title>Loops of %s</title>\n",
      title);
  write_element (out, "style", style, COUNT_OF (style));
  fprintf (out,
           "</head>\n<body>\n<header>\n<h1>Loops of %s</h1>\n"
           "<div class=\"bar\"><i style=\"width:%s\"></i></div>\n"
           "<p>%s.<br>%s.</p>\n",
           title, percent_text (program->parallel_share),
           as_html (summary_text (program)), as_html (totals_text (program)));
  FOR_EACH (note, program->notes)
    fprintf (out, "<p class=\"quiet\">Note: %s.</p>\n", as_html (note));
  fputs ("</header>\n", out);
}

static void
write_filters (FILE *out)
{
  fputs ("<form id=\"filters\" hidden>\n"
         "<input name=\"words\" type=\"search\" aria-label=\"Search\" "
         "placeholder=\"File, function, variable or reason\">\n"
         "<label>Verdict <select name=\"verdict\"><option value=\"\">any"
         "<option>parallel<option>threaded<option>sequential<option>removed"
         "</select></label>\n"
         "<label>Parallel in <select name=\"machine\"><option value=\"\">any",
         out);
  FOR_EACH (class, class_names ())
    fprintf (out, "<option>%s", class);
  fputs ("</select></label>\n"
         "<label>At least <input name=\"share\" type=\"number\" min=\"0\" "
         "max=\"100\" step=\"any\" value=\"0\">%</label>\n"
         "<label><input name=\"rewritten\" type=\"checkbox\"> Rewritten"
         "</label>\n<output name=\"shown\"></output>\n</form>\n",
         out);
}

static void
write_title (FILE *out, const struct loop *loop, const json_t *details,
             bool open)
{
  const struct node *node = &loop->node;
  struct place place = { node->place.file, .line = node->place.line };
  fprintf (out,
           "<details class=\"loop\" id=\"loop-%d\" data-verdict=\"%s\" "
           "data-share=\"%.4f\" data-classes=\"%s\"%s%s>\n",
           node->order, verdict_text (loop), 100 * node->share,
           loop_label (loop, details),
           json_is_object (json_object_get (details, "rewrite"))
               ? " data-rewritten"
               : "",
           open ? " open" : "");
  fprintf (out,
           "<summary><span class=\"share\"><i style=\"width:%s\"></i>"
           "<span>%s</span></span><span class=\"badge %s\">%s</span>"
           "<span class=\"where\">%s <b>%s</b></span><code>%s</code>"
           "</summary>\n",
           percent_text (node->share), percent_text (node->share),
           verdict_text (loop), verdict_text (loop),
           as_html (place_text (place)), as_html (loop->function),
           as_html (loop_header (loop)));
}

static void
write_verdict (FILE *out, const struct loop *loop, const json_t *details)
{
  fputs ("<p>", out);
  if (loop->status == LOOP_ANALYZED)
    FOR_EACH (class, class_names ())
      fprintf (out, "<span class=\"badge %s\">%s %s</span> ",
               is_parallel_in (details, class) ? "parallel" : "sequential",
               is_parallel_in (details, class) ? "✓" : "✗", class);
  if (loop->parent)
    fprintf (out, "<a href=\"#loop-%d\">inside the loop at line %d</a>",
             loop->parent->node.order, loop->parent->node.place.line);
  fputs ("</p>\n<ul>\n", out);
  fact_list facts = loop_facts (loop, details);
  FOR_EACH (fact, facts)
    fprintf (
        out, "<li class=\"%s\">%s%s</li>\n", fact->kind, as_html (fact->text),
        fact->classes ? FORMAT (" <small>%s</small>", fact->classes) : "");
  fputs ("</ul>\n", out);
}

static void
write_pictures (FILE *out, const struct loop *loop, const char *graph)
{
  fputs ("<div class=\"pictures\">\n", out);
  write_space (out, loop);
  if (graph)
    fprintf (out,
             "<figure class=\"graph\">%s<figcaption>Dependences. This loop "
             "carries the thick arcs; dashed ones are only possible."
             "</figcaption></figure>\n",
             graph);
  fputs ("</div>\n", out);
}

static void
write_loops (FILE *out, loop_list loops, text_list graphs)
{
  for (int i = 0; i < loops.n; i++)
    {
      const struct loop *loop = loops.at[i];
      pool_empty (&scratch);
      const json_t *details = node_details (&loop->node);
      write_title (out, loop, details, i < OPEN_LOOPS);
      fputs ("<div class=\"excerpt\">\n", out);
      write_excerpt (out, loop);
      fputs ("</div>\n<div class=\"verdict\">\n", out);
      write_verdict (out, loop, details);
      fputs ("</div>\n", out);
      if (i < graphs.n && loop->status == LOOP_ANALYZED)
        write_pictures (out, loop, graphs.at[i]);
      fputs ("</details>\n", out);
    }
}

static int
in_source_order (const void *left, const void *right)
{
  return compare_places ((*(struct loop *const *)left)->node.place,
                         (*(struct loop *const *)right)->node.place);
}

static void
write_files (FILE *out, loop_list loops)
{
  loop_list sorted = {};
  FOR_EACH (loop, loops)
    APPEND (sorted, loop);
  SORT (sorted, in_source_order);
  fputs ("<h2>Files</h2>\n", out);
  for (int first = 0, end = 0; first < sorted.n; first = end)
    {
      struct file *file = sorted.at[first]->node.place.file;
      while (end < sorted.n && sorted.at[end]->node.place.file == file)
        end++;
      fprintf (out,
               "<details class=\"file\"><summary><b>%s</b> %d loop%s%s"
               "</summary>\n<div>",
               as_html (file->name), end - first, plural (end - first),
               file_source (file) ? "" : "; the file cannot be read");
      write_listing (out, file,
                     (loop_list){ sorted.at + first, end - first, 0 });
      fputs ("</div></details>\n", out);
    }
}

void
write_page (FILE *out, struct program *program, loop_list loops, int pictured)
{
  loop_list hottest = { loops.at, pictured < loops.n ? pictured : loops.n, 0 };
  text_list graphs = draw_graphs (hottest);
  write_heading (out, program);
  write_filters (out);
  fputs ("<main>\n", out);
  write_loops (out, loops, graphs);
  if (hottest.n < loops.n)
    fprintf (out,
             "<p class=\"quiet\">The %d hottest loops have pictures; with "
             "--top N, the N hottest do.</p>\n",
             hottest.n);
  write_files (out, loops);
  fputs ("</main>\n", out);
  write_element (out, "script", script, COUNT_OF (script));
  fputs ("</body>\n</html>\n", out);
}
