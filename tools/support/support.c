/* Strings, and a hash table of them with open addressing.  */

#include "tools/support/support.h"

#include "passes/support/text.h"

struct pool lasting;

char *
keep_bytes (const char *bytes, size_t length)
{
  return memcpy (pool_alloc (&lasting, length + 1), bytes, length);
}

const char *
keep (const char *text)
{
  return text ? keep_bytes (text, strlen (text)) : nullptr;
}

const char *
join (const char *list, const char *separator, const char *item)
{
  return text_join (&lasting, list, separator, item);
}

const char *
join_all (const char *list, const char *separator, text_list items)
{
  FOR_EACH (item, items)
    list = join (list, separator, item);
  return list;
}

bool
equal (const char *a, const char *b)
{
  return a && b ? strcmp (a, b) == 0 : a == b;
}

bool
starts_with (const char *text, const char *start)
{
  return strncmp (text, start, strlen (start)) == 0;
}

bool
ends_with (const char *text, const char *end)
{
  size_t length = strlen (text), tail = strlen (end);
  return length >= tail && equal (text + length - tail, end);
}

bool
is_among (const char *word, const char *words)
{
  size_t length = word ? strlen (word) : 0;
  for (const char *at = words; length && *at; at += *at == ' ')
    {
      size_t span = strcspn (at, " ");
      if (span == length && memcmp (at, word, length) == 0)
        return true;
      at += span;
    }
  return false;
}

const char *
plural (int count)
{
  return count == 1 ? "" : "s";
}

/* FNV-1a.  Baselines store its values.  */
uint64_t
hash_byte (uint64_t hash, char byte)
{
  return (hash ^ (unsigned char)byte) * UINT64_C (0x100000001b3);
}

uint64_t
hash_text (const char *text)
{
  uint64_t hash = HASH_START;
  while (*text)
    hash = hash_byte (hash, *text++);
  return hash;
}

struct table_slot
{
  const char *key;
  void *value;
};

/* The slot that has KEY, or the free one where it belongs.  */
static struct table_slot *
find_slot (const struct table *table, const char *key)
{
  uint64_t hash = hash_text (key);
  for (size_t at = hash ^ hash >> 32;; at++)
    {
      struct table_slot *slot = &table->slots[at & (table->size - 1)];
      if (!slot->key || equal (slot->key, key))
        return slot;
    }
}

static void
grow (struct table *table)
{
  struct table old = *table;
  table->size = old.size ? 2 * old.size : 8;
  table->slots = MAKE_ARRAY (struct table_slot, table->size);
  for (size_t i = 0; i < old.size; i++)
    if (old.slots[i].key)
      *find_slot (table, old.slots[i].key) = old.slots[i];
}

void *
table_get (const struct table *table, const char *key)
{
  return table->size && key ? find_slot (table, key)->value : nullptr;
}

void **
table_place (struct table *table, const char *key)
{
  if (2 * table->used >= table->size)
    grow (table);
  struct table_slot *slot = find_slot (table, key);
  if (!slot->key)
    {
      slot->key = keep (key);
      table->used++;
    }
  return &slot->value;
}
