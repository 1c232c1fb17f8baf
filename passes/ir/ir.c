/* Types, variables and statements of the loop IR.  */

#include "passes/ir/ir.h"

#define INT_TYPE(n, sign, wrap)                                               \
  { .kind = IR_INT,                                                           \
    .bits = (n),                                                              \
    .bytes = (n) / 8,                                                         \
    .is_signed = (sign),                                                      \
    .wraps = (wrap) }
#define INT_TYPES(n)                                                          \
  { INT_TYPE (n, false, true), INT_TYPE (n, true, false),                     \
    INT_TYPE (n, true, true) }

static const struct ir_datatype int_types[4][3]
    = { INT_TYPES (8), INT_TYPES (16), INT_TYPES (32), INT_TYPES (64) };
static const struct ir_datatype bool_type
    = { .kind = IR_INT, .bits = 1, .bytes = 1, .wraps = true };
static const struct ir_datatype pointer_type
    = { .kind = IR_POINTER, .bits = 64, .bytes = 8 };

const struct ir_datatype *const ir_bool = &bool_type;
const struct ir_datatype *const ir_word = &int_types[3][1];
const struct ir_datatype *const ir_wrapping = &int_types[3][2];
const struct ir_datatype *const ir_unsigned = &int_types[3][0];
const struct ir_datatype *const ir_pointer = &pointer_type;

static int n_vars, n_accesses;

/* BITS is rounded up to 8, 16, 32 or 64.  */
const struct ir_datatype *
ir_int_type (int bits, bool is_signed, bool wraps)
{
  return &int_types[(bits > 8) + (bits > 16) + (bits > 32)]
                   [is_signed ? 1 + wraps : 0];
}

const struct ir_datatype *
ir_bytes_type (int64_t bytes)
{
  struct ir_datatype *type = NEW (struct ir_datatype);
  type->kind = IR_BYTES;
  type->bytes = bytes;
  return type;
}

const struct ir_datatype *
ir_vector_type (const struct ir_datatype *element, int lanes)
{
  struct ir_datatype *type = NEW (struct ir_datatype);
  type->kind = IR_VECTOR;
  type->bytes = element->bytes * lanes;
  type->element = element;
  type->lanes = lanes;
  return type;
}

bool
ir_is_integral (const struct ir_datatype *type)
{
  return type->kind == IR_INT || type->kind == IR_POINTER;
}

bool
ir_fits_lane (const struct ir_datatype *type)
{
  return type->bytes <= 8
         && (type->kind == IR_FLOAT
             || (type->kind == IR_INT && !type->handle && type != ir_bool));
}

int64_t
ir_type_min (const struct ir_datatype *type)
{
  return type->is_signed ? -ir_type_max (type) - 1 : 0;
}

int64_t
ir_type_max (const struct ir_datatype *type)
{
  int bits = type->bits - type->is_signed;
  return bits >= 63 ? INT64_MAX : (INT64_C (1) << bits) - 1;
}

void
ir_reset (void)
{
  pool_empty (&nest_pool);
  n_vars = n_accesses = 0;
}

struct ir_var *
ir_new_var (const struct ir_datatype *type, const char *name)
{
  struct ir_var *var = NEW (struct ir_var);
  var->id = n_vars++;
  var->type = type;
  var->name = name;
  return var;
}

struct ir_access *
ir_new_access (const char *name, int align)
{
  struct ir_access *access = NEW (struct ir_access);
  access->id = n_accesses++;
  access->name = name;
  access->align = align;
  return access;
}

struct ir_access *
ir_copy_access (const struct ir_access *access)
{
  struct ir_access *copy = NEW (struct ir_access);
  *copy = *access;
  copy->id = n_accesses++;
  return copy;
}

struct ir_stmt *
ir_add_stmt (ir_block *block, enum ir_stmt_kind kind)
{
  struct ir_stmt *stmt = NEW (struct ir_stmt);
  stmt->kind = kind;
  PUSH (*block, stmt);
  return stmt;
}

struct ir_stmt *
ir_add_assign (ir_block *block, struct ir_var *var, struct ir_expr *value)
{
  struct ir_stmt *stmt = ir_add_stmt (block, IR_ASSIGN);
  stmt->var = var;
  stmt->value = value;
  return stmt;
}

struct ir_stmt *
ir_add_store (ir_block *block, struct ir_access *access,
              struct ir_expr *address, struct ir_expr *value)
{
  struct ir_stmt *stmt = ir_add_stmt (block, IR_STORE);
  stmt->access = access;
  stmt->address = address;
  stmt->value = value;
  return stmt;
}

struct ir_stmt *
ir_add_if (ir_block *block, struct ir_expr *condition)
{
  struct ir_stmt *stmt = ir_add_stmt (block, IR_IF);
  stmt->value = condition;
  return stmt;
}

struct ir_stmt *
ir_add_loop (ir_block *block, struct ir_var *counter, struct ir_expr *from,
             struct ir_expr *to, int64_t step)
{
  struct ir_stmt *stmt = ir_add_stmt (block, IR_LOOP);
  stmt->var = counter;
  stmt->from = from;
  stmt->to = to;
  stmt->step = step;
  return stmt;
}

void
ir_add_block (ir_block *block, ir_block more)
{
  FOR_EACH (stmt, more)
    PUSH (*block, stmt);
}

struct ir_expr *
ir_hold (ir_block *block, struct ir_expr *value)
{
  return ir_read (
      ir_add_assign (block, ir_new_var (value->type, nullptr), value)->var);
}

struct ir_expr *
ir_let (ir_block *block, struct ir_expr *value)
{
  return value->n_args == 0 && !value->pinned ? value : ir_hold (block, value);
}
