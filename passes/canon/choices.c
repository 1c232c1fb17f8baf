/* Turn a choice between addresses into a choice between values.

   std::min and std::clamp return references, so a branch picks an address and
   a load follows.  The load moves into the arms, where it is known what it
   reads.  */

#include "passes/canon/region.h"

struct choice
{
  const struct ir_nest *nest;
  struct ir_var *address, *value;
  struct ir_expr *load; /* The first, which surely follows the branch.  */
};

static bool
loads_from (const struct ir_stmt *stmt, const struct ir_var *address)
{
  return stmt->kind == IR_ASSIGN && stmt->value->op == IR_LOAD
         && !stmt->value->access->by_callee
         && stmt->value->type->kind != IR_BYTES
         && ir_is_var (stmt->value->args[0], address);
}

static void
load_in_arms (const struct choice *choice, ir_block *block)
{
  ir_block out = {};
  FOR_EACH (stmt, *block)
    {
      load_in_arms (choice, &stmt->body);
      load_in_arms (choice, &stmt->otherwise);
      PUSH (out, stmt);
      if (stmt->var != choice->address)
        continue;
      struct ir_var *loaded = ir_new_var (choice->value->type, nullptr);
      loaded->definition = ir_with_args (choice->load, &stmt->value);
      ir_add_assign (&out, loaded, loaded->definition)->position
          = stmt->position;
      ir_add_assign (&out, choice->value, ir_read (loaded))->position
          = stmt->position;
    }
  *block = out;
}

/* Returns whether the statements after BRANCH in BLOCK load from ADDRESS.  */
static bool
find_load (struct choice *choice, ir_block block, int branch)
{
  int at = branch + 1;
  while (at < block.n && !loads_from (block.at[at], choice->address))
    at++;
  choice->load = at < block.n ? block.at[at]->value : nullptr;
  while (choice->load && at-- > branch)
    if (stmt_interferes (choice->nest, block.at[at], choice->load))
      return false;
  return choice->load != nullptr;
}

static void
try_choice (struct choice choice, ir_block block, int branch)
{
  struct ir_stmt *stmt = block.at[branch];
  if (!find_load (&choice, block, branch)
      || ir_count_assignments (ir_only (stmt), choice.address)
             != ir_count_assignments (block, choice.address))
    return;
  choice.value = ir_new_var (choice.load->type, nullptr);
  load_in_arms (&choice, &stmt->body);
  load_in_arms (&choice, &stmt->otherwise);
  for (int at = branch + 1;
       at < block.n
       && !stmt_interferes (choice.nest, block.at[at], choice.load);
       at++)
    FOR_EACH_STMT (user, ir_only (block.at[at]))
      if (loads_from (user, choice.address)
          && user->value->type == choice.value->type)
        {
          user->value = ir_read (choice.value);
          if (user->var && user->var->definition)
            user->var->definition = user->value;
        }
}

/* Later branches go first, since their arms may then load from earlier
   ones.  */
static void
choose_in_block (const struct ir_nest *nest, ir_block block)
{
  for (int i = block.n; i-- > 0;)
    {
      struct ir_stmt *stmt = block.at[i];
      ir_block arm = stmt->kind == IR_IF ? stmt->body : (ir_block){};
      FOR_EACH (copy, arm)
        if (copy->kind == IR_ASSIGN && copy->var
            && copy->var->type == ir_pointer && !copy->var->definition)
          try_choice ((struct choice){ .nest = nest, .address = copy->var },
                      block, i);
      choose_in_block (nest, stmt->body);
      choose_in_block (nest, stmt->otherwise);
    }
}

void
nest_choose_values (struct ir_nest *nest)
{
  choose_in_block (nest, nest->body);
}
