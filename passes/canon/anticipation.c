/* Load a row's pointer ahead of a branch, if it is loaded whichever way that
   goes.

   In "t[i][j] = same ? t[i - 1][j - 1] : t[i - 1][j]" each arm loads t[i - 1]
   for itself.  The guard may read only pointers that the loops surely do, so
   the rows would be unknown.  */

#include "passes/canon/region.h"

enum
{
  MAX_SIZE = 60,
  MAX_STMTS = 200
};

struct wanted
{
  const struct ir_nest *nest;
  struct ir_map *values; /* In terms of what is set before the branch.  */
  struct ir_expr *load;  /* Likewise.  */
};

/* Bind each variable that BLOCK defines from FIRST on to its whole value.  */
static void
spell_out (ir_block block, int first, struct ir_map *values)
{
  int n = 0;
  for (int i = first; i < block.n && n < MAX_STMTS; i++)
    FOR_EACH_STMT (stmt, ir_only (block.at[i]))
      if (n++ < MAX_STMTS && stmt->kind == IR_ASSIGN && stmt->var
          && stmt->var->definition)
        {
          struct ir_expr *value = ir_substitute (stmt->value, values);
          ir_bind (values, stmt->var,
                   value->size <= MAX_SIZE ? value : nullptr);
        }
}

static bool
loads_pointer (const struct ir_stmt *stmt)
{
  return stmt->kind == IR_ASSIGN && stmt->var && stmt->var->definition
         && stmt->value->op == IR_LOAD && stmt->value->type == ir_pointer
         && !stmt->value->access->by_callee;
}

static bool
surely_loads (struct wanted wanted, ir_block block, int first)
{
  for (int i = first;
       i < block.n && i < first + MAX_STMTS
       && !stmt_interferes (wanted.nest, block.at[i], wanted.load);
       i++)
    {
      struct ir_stmt *stmt = block.at[i];
      if (stmt->kind == IR_IF
              ? surely_loads (wanted, stmt->body, 0)
                    && surely_loads (wanted, stmt->otherwise, 0)
              : loads_pointer (stmt)
                    && ir_equal (ir_substitute (stmt->value, wanted.values),
                                 wanted.load))
        return true;
    }
  return false;
}

/* Add to SLICE those of the INSIDE statements that compute STMT, and then
   STMT.  Returns false if they do more than arithmetic.  */
static bool
add_slice (struct ir_stmt *stmt, ir_block inside, ir_block *slice)
{
  FOR_EACH (source, inside)
    {
      bool listed = false;
      FOR_EACH (known, *slice)
        listed |= known == source;
      if (!listed && source->var && ir_mentions (stmt->value, source->var)
          && (source->value->pinned || !source->var->definition
              || !add_slice (source, inside, slice)))
        return false;
    }
  PUSH (*slice, stmt);
  return true;
}

/* Move to OUT what the branch at INDEX in BLOCK can load ahead.  */
static void
anticipate (const struct ir_nest *nest, ir_block block, int index,
            ir_block *out)
{
  ir_block inside = {}, sure = {};
  FOR_EACH_STMT (stmt, ir_only (block.at[index]))
    PUSH (inside, stmt);
  struct ir_map values = {};
  FOR_EACH (stmt, inside)
    if (inside.n <= MAX_STMTS && loads_pointer (stmt))
      {
        if (!values.n)
          spell_out (block, index, &values);
        struct wanted wanted
            = { nest, &values, ir_substitute (stmt->value, &values) };
        if (surely_loads (wanted, block, index))
          PUSH (sure, stmt);
      }
  FOR_EACH (load, sure)
    {
      ir_block slice = {};
      if (add_slice (load, inside, &slice))
        FOR_EACH (stmt, slice)
          {
            *ir_add_stmt (out, IR_ASSIGN) = *stmt;
            *stmt = (struct ir_stmt){ .kind = IR_ASSIGN,
                                      .value = ir_number (0) };
          }
    }
}

static void
anticipate_in (const struct ir_nest *nest, ir_block *block, bool in_loop)
{
  ir_block out = {};
  for (int i = 0; i < block->n; i++)
    {
      struct ir_stmt *stmt = block->at[i];
      anticipate_in (nest, &stmt->body, in_loop || stmt->kind == IR_LOOP);
      anticipate_in (nest, &stmt->otherwise, in_loop);
      if (in_loop && stmt->kind == IR_IF)
        anticipate (nest, *block, i, &out);
      PUSH (out, stmt);
    }
  *block = out;
}

void
nest_anticipate_pointers (struct ir_nest *nest)
{
  anticipate_in (nest, &nest->body, false);
}
