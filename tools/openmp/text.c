/* Check that a loop's text is what its report describes.

   A loop's key holds a digest of its tokens.  The plugin's own lexer cuts them
   here too, so the two agree on every text.  */

#include "tools/openmp/openmp.h"

#include "passes/report/source.h"
#include "tools/support/escape.h"
#include "tools/support/system.h"

const struct token *
token_near (struct place place)
{
  static const enum source_form forms[]
      = { [LANGUAGE_C] = FORM_C,
          [LANGUAGE_FREE_FORTRAN] = FORM_FREE,
          [LANGUAGE_FIXED_FORTRAN] = FORM_FIXED };
  if (!file_source (place.file))
    return nullptr;
  return source_token_at (
      (struct ir_position){ place.file->path, place.line, place.column, 0 },
      forms[file_language (place.file)]);
}

/* Does the loop's first line still have the start of the reported header?  */
static bool
has_header (const struct candidate *candidate)
{
  struct place place = candidate->loop->node.place;
  const char *line = source_line (place.file, place.line);
  text_list reported = tokens_in (loop_header (candidate->loop), place.file);
  text_list found = tokens_in (line ? as_utf8 (line) : "", place.file);
  for (int start = 0; start < found.n; start++)
    {
      int i = 0;
      while (i < reported.n
             && equal (reported.at[i], token_at (found, start + i)))
        i++;
      if (i == reported.n
          || (i && (start + i == found.n || equal (found.at[start + i], "&"))))
        return true;
    }
  return false;
}

/* Do the tokens from FIRST to one on LAST_LINE have the DIGEST of a key, with
   no "else" after them that would belong to them?  */
static bool
has_digest (const struct token *first, int last_line, uint32_t digest)
{
  uint64_t sum = DIGEST_START;
  int depth = 0, open_ifs = 0;
  for (const struct token *token = first;
       token->length && token->position.line <= last_line; token++)
    {
      sum = digest_add (sum, token->text, (size_t)token->length);
      depth += token_is (token, "{") - token_is (token, "}");
      if (depth == 0 && token_is (first, "for"))
        open_ifs += token_is (token, "if") - token_is (token, "else");
      if ((uint32_t)(sum ^ sum >> 32) == digest)
        return open_ifs <= 0 || !token_is (token + 1, "else");
    }
  return false;
}

bool
is_current (const struct candidate *candidate)
{
  /* FUNCTION/KIND-DIGEST, and perhaps a number.  The kind may have a dash.  */
  const char *kind = text_at (candidate->details, "kind", "");
  const char *name = path_base (text_at (candidate->details, "key", ""));
  const struct token *first = token_near (candidate->loop->node.place);
  if (!first || !starts_with (name, FORMAT ("%s-", kind)))
    return false;
  uint32_t digest = (uint32_t)strtoul (name + strlen (kind) + 1, nullptr, 16);
  return has_header (candidate)
         && has_digest (first, candidate->loop->end_line, digest);
}
