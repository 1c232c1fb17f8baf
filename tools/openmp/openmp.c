/* "doall openmp": choose the loops that get a directive.

   The search goes from the outside in, also through calls, and takes the first
   loop that is parallel, has enough work, and can be expressed.  The parallel
   loops that it passes over are listed on standard error.  */

#include "tools/openmp/openmp.h"

#include "tools/command.h"
#include "tools/support/escape.h"
#include "tools/support/system.h"

#include <math.h>

#define AS_RISK_WORD(id, word) word,
static const char *const risk_words[] = { RISKS (AS_RISK_WORD) };

struct search
{
  struct program *program;
  struct hazards *hazards;
  double threshold;
  bool allowed[N_RISKS];
  /* By a node's order.  */
  bool *threaded;    /* It runs only at or under directives.  */
  bool *holds_off;   /* It is, or leads to, a loop that doall must leave.  */
  double *most_work; /* Of one entry, as far as constants bound it.  */
  candidate_list patched, apart, refused;
  int small;
};

static void
allow (struct search *search, const char *list)
{
  const char *words = nullptr;
  for (int risk = 0; risk < N_RISKS; risk++)
    words = join (words, " ", risk_words[risk]);
  for (; list; list = strchr (list, ',') ? strchr (list, ',') + 1 : nullptr)
    {
      const char *word = keep_bytes (list, strcspn (list, ","));
      if (!is_among (word, words))
        fail ("--allow %s is not one of: %s", word, words);
      for (int risk = 0; risk < N_RISKS; risk++)
        search->allowed[risk] |= equal (word, risk_words[risk]);
    }
}

static void
bound_work (struct search *search)
{
  enum
  {
    LIBRARY_CALL_COST = 40
  };
  for (int i = search->program->nodes.n - 1; i >= 0; i--)
    {
      const struct node *node = search->program->nodes.at[i];
      double work = node->back.n
                        ? INFINITY
                        : node->cost + node->foreign.n * LIBRARY_CALL_COST;
      FOR_EACH (edge, node->out)
        work += search->most_work[edge->to->order];
      double trips = node->loop ? node->loop->trips : 1;
      search->most_work[i] = trips < 0 ? INFINITY : trips ? trips * work : 0;
    }
}

/* Without counts, a loop whose trips are unknown is given the benefit.  */
static bool
is_worth_it (const struct search *search, const struct node *node)
{
  double entries = 0;
  FOR_EACH (edge, node->in)
    entries += edge->from->runs;
  double work = search->program->basis == BASIS_ESTIMATE
                    ? search->most_work[node->order]
                    : node->share * search->program->work / fmax (entries, 1);
  return work >= search->threshold;
}

/* The words that --allow would need for CANDIDATE, or null.  */
static const char *
risks_left (const struct search *search, const struct candidate *candidate)
{
  const char *words = nullptr;
  for (int risk = 0; risk < N_RISKS; risk++)
    if (candidate->risks[risk] && !search->allowed[risk])
      words = join (words, ",", risk_words[risk]);
  return words;
}

static void
find_turned_off (struct search *search)
{
  for (int i = search->program->nodes.n - 1; i >= 0; i--)
    {
      const struct node *node = search->program->nodes.at[i];
      search->holds_off[i] = node->loop && node->loop->off;
      FOR_EACH (edge, node->out)
        search->holds_off[i] |= search->holds_off[edge->to->order];
    }
}

static bool
is_turned_off (const struct search *search, const struct loop *loop)
{
  for (const struct loop *outer = loop->parent; outer; outer = outer->parent)
    if (outer->off)
      return true;
  return search->holds_off[loop->node.order];
}

static bool
are_known (const json_t *sharings)
{
  for (size_t i = 0; i < json_array_size (sharings); i++)
    if (!json_is_object (json_array_get (sharings, i)))
      return false;
  return json_array_size (sharings) > 0;
}

static struct candidate *
examine (const struct search *search, struct loop *loop, const json_t *details)
{
  struct candidate *candidate = MAKE (struct candidate);
  *candidate = (struct candidate){ .loop = loop,
                                   .details = details,
                                   .sharings = node_sharings (&loop->node) };
  if (is_turned_off (search, loop))
    obstruct (candidate,
              "doall is turned off for it, or for a loop inside or around it");
  if (!are_known (candidate->sharings))
    obstruct (candidate,
              loop->node.extent.unit->surveyed
                  ? "its report does not say which variables it writes"
                  : "its report is from an older plugin; compile it again");
  check_form (candidate);
  check_context (candidate);
  if (!candidate->obstacle)
    choose_clauses (search->hazards, candidate);
  check_hazards (search->hazards, candidate);
  return candidate;
}

/* Does LOOP have a directive from now on?  */
static bool
consider (struct search *search, struct loop *loop)
{
  pool_empty (&scratch);
  const json_t *details = node_details (&loop->node);
  const json_t *classes = json_object_get (details, "classes");
  if (lists_at (details, "directives", "openmp")
      || directive_over (loop) == DIRECTIVE_FOR_THREADS)
    return true;
  if (!flag_at (json_object_get (classes, "MISM"), "parallel"))
    return false;
  if (!is_worth_it (search, &loop->node))
    {
      search->small++;
      return false;
    }
  struct candidate *candidate = examine (search, loop, details);
  candidate_list *list = candidate->obstacle              ? &search->refused
                         : risks_left (search, candidate) ? &search->apart
                                                          : &search->patched;
  APPEND (*list, candidate);
  return list == &search->patched;
}

static int
in_source_order (const void *left, const void *right)
{
  return compare_places (
      (*(struct candidate *const *)left)->loop->node.place,
      (*(struct candidate *const *)right)->loop->node.place);
}

static void
choose (struct search *search)
{
  FOR_EACH (node, search->program->nodes)
    {
      bool under = node->in.n > 0;
      FOR_EACH (edge, node->in)
        under &= search->threaded[edge->from->order];
      search->threaded[node->order]
          = under || (node->loop && consider (search, node->loop));
    }
  SORT (search->patched, in_source_order);
  SORT (search->apart, in_source_order);
  SORT (search->refused, in_source_order);
}

static void
tell (const struct candidate *candidate, const char *label, const char *text)
{
  fprintf (stderr, "  - %s: %s%s\n",
           as_line (place_text (candidate->loop->node.place)), label,
           as_line (text));
}

static void
tell_of_the_rest (const struct search *search)
{
  if (search->apart.n)
    fputs ("Patched only on request:\n", stderr);
  FOR_EACH (candidate, search->apart)
    for (int risk = 0; risk < N_RISKS; risk++)
      if (candidate->risks[risk] && !search->allowed[risk])
        tell (candidate, FORMAT ("--allow %s: ", risk_words[risk]),
              candidate->risks[risk]);
  if (search->refused.n)
    fputs ("Parallel, but not as OpenMP could run them:\n", stderr);
  FOR_EACH (candidate, search->refused)
    tell (candidate, "", candidate->obstacle);
  fprintf (stderr,
           "doall openmp: %d loop%s patched, %d on request, %d not "
           "expressible, %d too small; paths are from %s\n",
           search->patched.n, plural (search->patched.n), search->apart.n,
           search->refused.n, search->small, as_line (search->program->root));
}

enum exit_status
run_openmp (const struct options *options)
{
  struct search search = { .threshold = option_number (
                               "--threshold", options->threshold, 1e18) };
  allow (&search, options->allow);
  struct program *program = search.program = load_program (options);
  search.hazards = find_hazards (program);
  search.threaded = MAKE_ARRAY (bool, program->nodes.n);
  search.most_work = MAKE_ARRAY (double, program->nodes.n);
  search.holds_off = MAKE_ARRAY (bool, program->nodes.n);
  bound_work (&search);
  find_turned_off (&search);
  choose (&search);
  FILE *out = output_open (options->output);
  write_patch (out, search.patched);
  output_close (out, options->output);
  tell_of_the_rest (&search);
  return EXIT_PASSED;
}
