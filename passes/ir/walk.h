/* Search, copy and rewrite the loop IR.  */

#ifndef DOALL_WALK_H
#define DOALL_WALK_H

#include "passes/ir/ir.h"

/* Set STMT to each statement in BLOCK, at any depth, in the order of the
   text.  */
/* NOLINTBEGIN(bugprone-macro-parentheses): it declares the name.  */
#define FOR_EACH_STMT(stmt, block)                                            \
  for (struct ir_stmt * stmt, **stmt##_at = ir_flatten (block);               \
       ((stmt) = *stmt##_at); stmt##_at++)
/* NOLINTEND(bugprone-macro-parentheses) */
struct ir_stmt **ir_flatten (ir_block block);

/* A block of STMT alone.  */
ir_block ir_only (struct ir_stmt *stmt);

/* Store where STMT holds its own expressions, and return how many it has.  */
enum
{
  IR_MAX_OPERANDS = 2
};
int ir_operands (struct ir_stmt *stmt,
                 struct ir_expr **operands[IR_MAX_OPERANDS]);

/* Call VISIT on every node, operands first, until it returns true.  Returns
   whether it did.  ir_any_in_stmt leaves out the statements inside STMT.  */
typedef bool ir_visit_fn (struct ir_expr *expr, void *data);
bool ir_any (struct ir_expr *expr, ir_visit_fn *visit, void *data);
bool ir_any_in_stmt (struct ir_stmt *stmt, ir_visit_fn *visit, void *data);
bool ir_any_in_block (ir_block block, ir_visit_fn *visit, void *data);

bool ir_mentions (struct ir_expr *expr, struct ir_var *var);
bool ir_stmt_mentions (struct ir_stmt *stmt, struct ir_var *var);
bool ir_block_mentions (ir_block block, struct ir_var *var);
int ir_count_assignments (ir_block block, const struct ir_var *var);
bool ir_has_kind (ir_block block, enum ir_stmt_kind kind);

/* Replace each node, operands first, with what REWRITE returns for it.  */
typedef struct ir_expr *ir_rewrite_fn (struct ir_expr *expr, void *data);
struct ir_expr *ir_rewrite (struct ir_expr *expr, ir_rewrite_fn *rewrite,
                            void *data);
void ir_rewrite_stmt (struct ir_stmt *stmt, ir_rewrite_fn *rewrite,
                      void *data);
void ir_rewrite_block (ir_block block, ir_rewrite_fn *rewrite, void *data);

/* Copies the statements, and shares their expressions and variables.  */
ir_block ir_copy_block (ir_block block);

/* A map from variables to expressions.  Zero is the empty map.  */
struct ir_map
{
  struct ir_binding
  {
    const struct ir_var *var;
    struct ir_expr *value;
  } *slots;
  int n, capacity;
};

void ir_bind (struct ir_map *map, const struct ir_var *var,
              struct ir_expr *value);
struct ir_expr *ir_lookup (const struct ir_map *map, const struct ir_var *var);
struct ir_expr *ir_substitute (struct ir_expr *expr, struct ir_map *map);
struct ir_expr *ir_replace (struct ir_expr *expr, struct ir_var *var,
                            struct ir_expr *value);
/* Also renames the assigned variables, which must map to variables.  */
void ir_substitute_block (ir_block block, struct ir_map *map);

#endif
