/* Write the JSON report.  docs/report.schema.json defines the format.  */

#include "passes/report/report.h"
#include "passes/report/writer.h"

enum
{
  FORMAT = 1
};

static void
write_position (struct writer *writer, struct ir_position position)
{
  write_optional (writer, "file", position.file);
  write_number (writer, "line", position.line);
  write_number (writer, "column", position.column);
}

static void
write_mention (struct writer *writer, const char *key, struct mention mention)
{
  write_open (writer, key, '{');
  write_position (writer, mention.position);
  write_optional (writer, "text", mention.text);
  write_close (writer, '}');
}

static void
write_mentions (struct writer *writer, const char *key, mention_list mentions)
{
  write_open (writer, key, '[');
  for (int i = 0; i < mentions.n; i++)
    write_mention (writer, nullptr, mentions.at[i]);
  write_close (writer, ']');
}

/* The KEYS of the bits in MASK.  */
static void
write_mask (struct writer *writer, const char *key, unsigned mask,
            const char *const *keys)
{
  write_open (writer, key, '[');
  for (int bit = 0; mask >> bit; bit++)
    if (mask >> bit & 1)
      write_string (writer, nullptr, keys[bit]);
  write_close (writer, ']');
}

static void
write_distribution (struct writer *writer, const struct condition *condition)
{
  write_string (writer, "layout",
                condition->dimension ? "block" : "replicated");
  if (condition->dimension)
    write_number (writer, "dimension", condition->dimension - 1);
  write_open (writer, "halo", '[');
  write_number (writer, nullptr, condition->halo[0]);
  write_number (writer, nullptr, condition->halo[1]);
  write_close (writer, ']');
}

static void
write_condition (struct writer *writer, const struct condition *condition)
{
  write_open (writer, nullptr, '{');
  write_string (writer, "kind", condition_keys[condition->kind]);
  write_optional (writer, "variable", condition->variable);
  if (condition->kind == CONDITION_PRIVATIZATION)
    write_truth (writer, "last_value", condition->last_value);
  else if (condition->kind == CONDITION_RUNTIME_CHECK)
    write_string (writer, "test", condition->text);
  else if (condition->kind == CONDITION_REDUCTION)
    {
      write_string (writer, "operator", condition->text);
      write_truth (writer, "reassociates", condition->reassociates);
    }
  else if (condition->kind == CONDITION_DISTRIBUTION)
    write_distribution (writer, condition);
  else if (condition->kind == CONDITION_REORDER)
    {
      write_mentions (writer, "order", condition->order);
      write_mentions (writer, "temporaries", condition->temporaries);
    }
  if (condition->partial)
    write_truth (writer, "partial", true);
  if (condition->in_memory)
    write_truth (writer, "array", true);
  write_close (writer, '}');
}

static void
write_reason (struct writer *writer, const struct finding *finding,
              const struct reason *reason)
{
  write_open (writer, nullptr, '{');
  write_string (writer, "code", reason_entry (reason->code)->code);
  write_string (writer, "message",
                reason_message (reason, finding->position.file));
  write_string (writer, "hint", reason_hint (reason));
  write_position (writer, reason->position.file ? reason->position
                                                : finding->position);
  if (reason->dependence)
    {
      write_string (writer, "variable", reason->dependence->variable);
      write_mention (writer, "from", reason->dependence->from);
      write_mention (writer, "to", reason->dependence->to);
    }
  if (reason->chain.n)
    write_mentions (writer, "chain", reason->chain);
  write_close (writer, '}');
}

static void
write_class (struct writer *writer, const struct finding *finding, int index)
{
  bool parallel = finding_classes (finding) & CLASS_BIT (index);
  writer->indent = 4;
  write_open (writer, class_keys[index], '{');
  write_truth (writer, "parallel", parallel);
  write_open (writer, "conditions", '[');
  FOR_EACH (condition, finding->conditions)
    if (parallel && condition->classes & CLASS_BIT (index))
      write_condition (writer, condition);
  write_close (writer, ']');
  write_open (writer, "reasons", '[');
  FOR_EACH (reason, finding->reasons)
    if (reason->classes & CLASS_BIT (index))
      write_reason (writer, finding, reason);
  write_close (writer, ']');
  write_close (writer, '}');
}

static void
write_dependence (struct writer *writer, const struct dependence *dependence)
{
  writer->indent = 4;
  write_open (writer, nullptr, '{');
  write_string (writer, "kind", dependence->kind);
  write_string (writer, "variable", dependence->variable);
  write_truth (writer, "carried", dependence->carried);
  write_truth (writer, "certain", dependence->certain);
  write_open (writer, "distance", '[');
  for (int i = 0; i < dependence->distances.n; i++)
    write_known (writer, nullptr, dependence->distances.at[i].constant,
                 dependence->distances.at[i].value);
  write_close (writer, ']');
  write_open (writer, "direction", '[');
  for (int i = 0; i < dependence->distances.n; i++)
    write_string (writer, nullptr, dependence->distances.at[i].direction);
  write_close (writer, ']');
  write_mention (writer, "from", dependence->from);
  write_mention (writer, "to", dependence->to);
  write_close (writer, '}');
}

static void
write_outline (struct writer *writer, const struct outline *outline)
{
  write_open (writer, "loops", '[');
  FOR_EACH (finding, outline->loops)
    write_string (writer, nullptr,
                  finding->source ? finding->source->key : nullptr);
  write_close (writer, ']');
  write_open (writer, "schedule", '[');
  for (int row = 0; row < outline->n_rows; row++)
    {
      write_open (writer, nullptr, '[');
      for (int loop = 0; loop < outline->loops.n; loop++)
        write_number (writer, nullptr,
                      outline->schedule[row * outline->loops.n + loop]);
      write_close (writer, ']');
    }
  write_close (writer, ']');
  write_open (writer, "tiles", '[');
  for (int row = 0; row < outline->n_rows; row++)
    write_known (writer, nullptr, outline->tiles[row], outline->tiles[row]);
  write_close (writer, ']');
  write_optional (writer, "steps", outline->steps);
  write_optional (writer, "iterations", outline->iterations);
  write_open (writer, "guard", '[');
  FOR_EACH (test, outline->guard)
    write_string (writer, nullptr, test);
  write_close (writer, ']');
}

static void
write_rewrite (struct writer *writer, const struct finding *finding)
{
  writer->indent = 3;
  if (!finding || !finding->rewrite)
    {
      write_string (writer, "rewrite", nullptr);
      write_optional (writer, "left_alone",
                      finding ? finding->left_alone : nullptr);
      return;
    }
  if (finding->serial)
    write_truth (writer, "serial", true);
  write_open (writer, "rewrite", '{');
  write_truth (writer, "threads", !finding->rewrite->one_thread);
  write_mask (writer, "methods", finding->rewrite->methods, method_keys);
  write_string (writer, "description", finding->rewrite->description);
  if (finding->outline)
    write_outline (writer, finding->outline);
  write_close (writer, '}');
}

static void
write_copy (struct writer *writer, const struct entry *entry,
            const struct finding *copy)
{
  writer->indent = 4;
  write_open (writer, nullptr, '{');
  write_string (writer, "function", copy->function);
  if (copy->call.text)
    write_mention (writer, "call", copy->call);
  write_mask (writer, "parallel", finding_classes (copy), class_keys);
  write_open (writer, "reasons", '[');
  FOR_EACH (reason, copy->reasons)
    if (entry_sometimes_lacks (entry, reason))
      write_string (writer, nullptr, reason->message);
  write_close (writer, ']');
  write_truth (writer, "rewritten", copy->rewrite);
  write_close (writer, '}');
}

static void
write_finding (struct writer *writer, const struct entry *entry)
{
  write_open (writer, "classes", '{');
  for (int index = 0; index < N_CLASSES; index++)
    write_class (writer, entry->finding, index);
  write_close (writer, '}');
  if (entry->copies.n < 2)
    return;
  writer->indent = 3;
  write_open (writer, "copies", '[');
  FOR_EACH (copy, entry->copies)
    write_copy (writer, entry, copy);
  write_close (writer, ']');
}

static void
write_symbols (struct writer *writer, const struct source_function *function)
{
  if (function->instances.n)
    write_string (writer, "symbol", function->instances.at[0]->symbol);
  if (function->instances.n < 2)
    return;
  write_open (writer, "instances", '[');
  FOR_EACH (instance, function->instances)
    write_string (writer, nullptr, instance->symbol);
  write_close (writer, ']');
}

static void
write_inductions (struct writer *writer, const struct source_loop *loop)
{
  FOR_EACH (variable, loop->variables)
    if (variable->role == ROLE_INDEX)
      {
        write_string (writer, "index", variable->name);
        write_truth (writer, "last_index", variable->last_value);
      }
  write_open (writer, "inductions", '[');
  FOR_EACH (variable, loop->variables)
    if (variable->role == ROLE_INDUCTION)
      {
        write_open (writer, nullptr, '{');
        write_string (writer, "variable", variable->name);
        write_known (writer, "step", variable->step, variable->step);
        write_close (writer, '}');
      }
  write_close (writer, ']');
}

static void
write_source_loop (struct writer *writer, const struct source_loop *loop)
{
  write_string (writer, "key", loop->key);
  write_string (writer, "function", loop->function->name);
  write_symbols (writer, loop->function);
  write_string (writer, "parent", loop->parent ? loop->parent->key : nullptr);
  writer->indent = 3;
  write_position (writer, loop->position);
  write_number (writer, "end_line", loop->end_line);
  write_string (writer, "kind", loop_kind_keys[loop->kind]);
  write_optional (writer, "header", loop->header);
  if (loop->macro)
    write_truth (writer, "macro", true);
  writer->indent = 3;
  write_inductions (writer, loop);
  write_mask (writer, "directives", loop->directives, directive_keys);
  write_number (writer, "cost", loop->cost);
  write_sharing (writer, loop->sharing);
}

static void
write_entry (struct writer *writer, const struct report *report,
             const struct entry *entry)
{
  static const char *const status_keys[]
      = { "analyzed", "removed", "deferred" };
  const struct finding *finding = entry->finding;
  writer->indent = 2;
  write_open (writer, nullptr, '{');
  write_number (writer, "number", entry->number);
  write_source_loop (writer, entry->loop);
  if (finding && finding->trips >= 0)
    write_number (writer, "trips", finding->trips);
  if (finding && report->profiled)
    write_number (writer, "count", finding->count);
  writer->indent = 3;
  write_string (writer, "status", status_keys[entry->status]);
  write_optional (writer, "note", entry->note);
  if (finding)
    write_finding (writer, entry);
  writer->indent = 3;
  write_open (writer, "dependences", '[');
  for (int i = 0; finding && i < finding->dependences.n; i++)
    write_dependence (writer, finding->dependences.at[i]);
  write_close (writer, ']');
  if (finding && finding->sampled)
    write_truth (writer, "sampled", true);
  write_rewrite (writer, finding);
  write_close (writer, '}');
}

static void
write_instance (struct writer *writer, const struct report *report,
                const struct source_function *function,
                const struct instance *instance)
{
  writer->indent = 2;
  write_open (writer, nullptr, '{');
  write_string (writer, "name", function->name);
  write_string (writer, "symbol", instance->symbol);
  write_truth (writer, "external", instance->external);
  write_string (writer, "file", function->position.file);
  write_number (writer, "line", function->position.line);
  write_number (writer, "cost", instance->cost);
  if (report->profiled)
    write_number (writer, "count", instance->count);
  write_sharing (writer, instance->sharing);
  write_open (writer, "calls", '[');
  FOR_EACH (call, instance->calls)
    {
      writer->indent = 4;
      write_open (writer, nullptr, '{');
      write_string (writer, "symbol", call->symbol);
      write_number (writer, "line", call->position.line);
      write_string (writer, "loop", call->loop ? call->loop->key : nullptr);
      write_close (writer, '}');
    }
  write_close (writer, ']');
  write_close (writer, '}');
}

void
report_write_json (FILE *out, const struct report *report)
{
  struct writer *writer = &(struct writer){ .out = out };
  write_open (writer, nullptr, '{');
  write_number (writer, "format", FORMAT);
  write_string (writer, "source", report->source);
  write_optional (writer, "directory", report->directory);
  write_optional (writer, "output", report->output);
  writer->indent = 1;
  write_string (writer, "stage", report->at_link ? "link" : "compile");
  write_truth (writer, "optimized", report->optimized);
  write_truth (writer, "reassociate", report->reassociate);
  write_string (writer, "counts", report->profiled ? "profile" : "estimate");
  writer->indent = 1;
  write_open (writer, "functions", '[');
  /* The reports of the compilations have them.  */
  FOR_EACH (function, report->functions)
    FOR_EACH (instance, function->instances)
      if (!report->at_link && !function->system && function->position.file)
        write_instance (writer, report, function, instance);
  write_close (writer, ']');
  writer->indent = 1;
  write_open (writer, "loops", '[');
  FOR_EACH (entry, report->entries)
    write_entry (writer, report, entry);
  write_close (writer, ']');
  write_close (writer, '}');
  fputc ('\n', out);
}
