/* Put a copy of a kept body in the place of a call.

   Only the nest gets the copy; the user's function keeps its call.  The
   callee's own objects are made anew in each iteration.  */

#include "plugin/bodies.h"

class inliner
{
public:
  inliner (statement_lifter &caller, gcall *call, const kept_body &body)
      : m_caller (caller), m_call (call), m_body (body)
  {
  }
  void run (ir_block *out);

private:
  const ir_datatype *type_of (const ir_datatype *type);
  ir_var *var_of (const ir_var *var);
  ir_loop *loop_of (const ir_loop *loop);
  ir_access *access_of (const ir_access *access);
  alias_class class_of (const ir_access *access) const;
  ir_expr *copy (const ir_expr *expr);
  ir_block copy (ir_block block);
  void place_objects (ir_block *out);
  void pass_arguments (ir_block *out);

  statement_lifter &m_caller;
  gcall *m_call;
  const kept_body &m_body;
  std::map<const ir_var *, ir_expr *> m_values;
  std::map<const ir_loop *, ir_loop *> m_loops;
};

const ir_datatype *
inliner::type_of (const ir_datatype *type)
{
  auto known = m_body.types.find (type);
  return known == m_body.types.end () ? type
                                      : m_caller.lift_type (known->second);
}

ir_loop *
inliner::loop_of (const ir_loop *loop)
{
  if (!loop)
    return m_caller.loop;
  ir_loop *&twin = m_loops[loop];
  if (!twin)
    {
      twin = m_caller.unlisted_loop (loop->position);
      twin->function = loop->function;
      twin->parent = loop_of (loop->parent);
      twin->n_exits = loop->n_exits;
      twin->moves = loop->moves;
    }
  return twin;
}

ir_var *
inliner::var_of (const ir_var *var)
{
  if (!m_values.contains (var))
    m_values[var] = ir_read (ir_new_var (type_of (var->type), var->name));
  return m_values[var]->var;
}

alias_class
inliner::class_of (const ir_access *access) const
{
  alias_class cells = m_body.classes[access->alias_class];
  if (cells.pointer && TREE_CODE (cells.pointer) == INTEGER_CST)
    cells.pointer = root_pointer (gimple_call_arg (
        m_call, static_cast<unsigned> (tree_to_uhwi (cells.pointer))));
  return cells;
}

ir_access *
inliner::access_of (const ir_access *access)
{
  ir_access *twin = ir_copy_access (access);
  alias_class cells = class_of (access);
  twin->alias_class = m_caller.number_class (cells);
  tree pointer = m_body.classes[access->alias_class].pointer;
  /* Both promises were made for the callee's own arguments.  */
  bool own = pointer && TREE_CODE (pointer) == ADDR_EXPR;
  twin->never_traps &= own;
  twin->in_bounds &= own;
  if (pointer != cells.pointer && array_name (cells.pointer))
    twin->name = lasting (array_name (cells.pointer));
  return twin;
}

ir_expr *
inliner::copy (const ir_expr *expr)
{
  if (!expr)
    return nullptr;
  if (expr->op == IR_VAR)
    return m_values.contains (expr->var) ? m_values[expr->var]
                                         : ir_read (var_of (expr->var));
  std::vector<ir_expr *> args (expr->args, expr->args + expr->n_args);
  for (ir_expr *&arg : args)
    arg = copy (arg);
  ir_expr model = *expr;
  model.type = type_of (expr->type);
  if (expr->op == IR_LOAD)
    model.access = access_of (expr->access);
  return ir_with_args (&model, args.data ());
}

ir_block
inliner::copy (ir_block block)
{
  ir_block twins = {};
  FOR_EACH (stmt, block)
    {
      ir_stmt *twin = ir_add_stmt (&twins, stmt->kind);
      *twin = *stmt;
      twin->value = copy (stmt->value);
      twin->address = copy (stmt->address);
      twin->access = stmt->access ? access_of (stmt->access) : nullptr;
      twin->body = copy (stmt->body);
      twin->otherwise = copy (stmt->otherwise);
      if (stmt->var)
        {
          twin->var = var_of (stmt->var);
          twin->var->definition
              = stmt->var->definition ? twin->value : nullptr;
          twin->var->is_object = stmt->var->is_object;
          twin->var->object_bytes = stmt->var->object_bytes;
          twin->var->scope
              = stmt->var->is_object ? loop_of (stmt->var->scope) : nullptr;
        }
      if (stmt->kind != IR_LOOP)
        continue;
      twin->loop = loop_of (stmt->loop);
      FOR_EACH (phi, stmt->loop->phis)
        {
          ir_phi *same = NEW (ir_phi);
          *same = { var_of (phi->var), copy (phi->init), copy (phi->next) };
          PUSH (twin->loop->phis, same);
        }
    }
  return twins;
}

/* Give each object that the body names its address in the nest.  */
void
inliner::place_objects (ir_block *out)
{
  for (const kept_body::object &object : m_body.objects)
    {
      if (!auto_var_p (object.decl))
        {
          m_values[object.address] = m_caller.object_address (object.decl);
          continue;
        }
      ir_var *made = var_of (object.address);
      made->definition = ir_node (IR_OPAQUE, ir_pointer, 0, nullptr);
      made->is_object = true;
      made->confined = object.address->confined;
      made->object_bytes = int_size_in_bytes (TREE_TYPE (object.decl));
      made->scope = m_caller.loop;
      ir_add_assign (out, made, made->definition);
    }
}

void
inliner::pass_arguments (ir_block *out)
{
  for (unsigned i = 0; i < m_body.parameters.size (); i++)
    {
      const kept_body::parameter &parameter = m_body.parameters[i];
      if (!parameter.var)
        continue;
      ir_expr *value = m_caller.lift_source (gimple_call_arg (m_call, i), out);
      /* Without a prototype, the argument has been promoted.  */
      if (parameter.object && value->type->kind != IR_BYTES)
        value = ir_convert (m_caller.lift_type (TREE_TYPE (parameter.object)),
                            value);
      if (parameter.object)
        ir_add_store (
            out, m_caller.lift_bytes (build_fold_addr_expr (parameter.object)),
            m_values[parameter.var], value);
      else
        m_values[parameter.var]
            = ir_convert (type_of (parameter.var->type), value);
    }
  if (!m_body.result_address)
    return;
  tree target = gimple_call_lhs (m_call);
  m_values[m_body.result_address] = m_caller.lift_address (target);
  if (DECL_P (get_base_address (target)))
    m_caller.m_vars[get_base_address (target)]->confined = false;
}

void
inliner::run (ir_block *out)
{
  place_objects (out);
  pass_arguments (out);
  ir_add_block (out, copy (m_body.block));
  tree target = gimple_call_lhs (m_call);
  ir_expr *result = target ? copy (m_body.result) : nullptr;
  if (result && TREE_CODE (target) == SSA_NAME)
    m_caller.define (target, result, m_call, out);
  else if (result)
    m_caller.lift_store (target, result, out);
}

bool
statement_lifter::lift_body_of (gcall *call, ir_block *out)
{
  constexpr int max_inlined = 6000; /* Statements in one nest.  */
  const kept_body *body = body_of (call);
  if (!body || !(loop || m_whole) || m_inlined + body->size > max_inlined
      || (body->result_address && !gimple_call_lhs (call))
      || (gimple_call_lhs (call) && !body->result && !body->result_address))
    return false;
  m_inlined += body->size;
  inliner (*this, call, *body).run (out);
  return true;
}
