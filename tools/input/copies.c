/* Unite what several reports say of one loop or function.

   A loop in a header is compiled with each file that uses it, and each may
   prove something else: one sees that two arrays are distinct, and another
   needs a test.  A class holds only if it does in all, and then on all their
   conditions.  */

#include "tools/input/document.h"

void
add_copy (struct node *node, struct copy copy)
{
  copy.next = node->copies;
  node->copies = MAKE (struct copy);
  *node->copies = copy;
}

static bool
contains (const json_t *array, const json_t *item)
{
  for (size_t i = 0; i < json_array_size (array); i++)
    if (json_equal (json_array_get (array, i), item))
      return true;
  return false;
}

/* Add to OBJECT's array under KEY what only OTHER's has.  */
static void
unite (json_t *object, const json_t *other, const char *key)
{
  json_t *array = json_object_get (object, key);
  FOR_EACH_AT (item, other, key)
    if (!contains (array, item))
      json_array_append (array, item);
}

/* Drop from OBJECT's array under KEY what OTHER's lacks.  */
static void
intersect (json_t *object, const json_t *other, const char *key)
{
  json_t *common = json_array ();
  FOR_EACH_AT (item, object, key)
    if (contains (json_object_get (other, key), item))
      json_array_append (common, item);
  json_object_set_new (object, key, common);
}

static void
take_analysis (json_t *details, const json_t *other)
{
  json_t *classes = json_object_get (details, "classes");
  FOR_EACH (class, class_names ())
    {
      json_t *ours = json_object_get (classes, class);
      json_t *theirs
          = json_object_get (json_object_get (other, "classes"), class);
      if (flag_at (ours, "parallel") && flag_at (theirs, "parallel"))
        unite (ours, theirs, "conditions");
      else if (flag_at (ours, "parallel"))
        json_object_set (classes, class, theirs);
    }
  intersect (details, other, "inductions");
  if (amount_at (details, "trips", -1) != amount_at (other, "trips", -1))
    json_object_del (details, "trips");
}

json_t *
node_details (const struct node *node)
{
  static const struct pick picks[] = { { "classes", nullptr },
                                       { "inductions", nullptr },
                                       { "trips", nullptr },
                                       { "directives", nullptr },
                                       { 0 } };
  json_t *details = parse_again (node->extent, nullptr);
  for (const struct copy *copy = node->copies; copy; copy = copy->next)
    if (copy->extent.unit != node->extent.unit)
      {
        const json_t *other = parse_again (copy->extent, picks);
        unite (details, other, "directives");
        if (copy->analyzed)
          take_analysis (details, other);
      }
  return details;
}

json_t *
node_sharings (const struct node *node)
{
  static const struct pick picks[] = { { "sharing", nullptr }, { 0 } };
  json_t *sharings = json_array ();
  for (const struct copy *copy = node->copies; copy; copy = copy->next)
    if (copy->compiled)
      {
        json_t *sharing
            = json_object_get (parse_again (copy->extent, picks), "sharing");
        sharing = sharing ? sharing : json_null ();
        if (!contains (sharings, sharing))
          json_array_append (sharings, sharing);
      }
  return sharings;
}
