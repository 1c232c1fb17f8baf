/* The user's source files as tokens, so that the report can quote them.  */

#ifndef DOALL_SOURCE_H
#define DOALL_SOURCE_H

#include "passes/ir/ir.h"

enum source_form
{
  FORM_C, /* And C++.  */
  FORM_FREE,
  FORM_FIXED
};

/* The tokens of a file stand in an array, between two of length 0.  Comments
   and preprocessor lines give none.  Each Fortran statement ends in a ";", and
   a "!DOALL$" line is one token.  */
struct token
{
  const char *text;
  int length;
  struct ir_position position; /* As "#line" has it.  */
  bool spaced;                 /* From the token before it.  */
  int arm; /* Numbers the arm of the "#if" that it is in; 0 outside all.  */
};

/* Take TEXT for the contents of the file NAME, which cannot be opened.  */
void source_provide (const char *name, const char *text, size_t size);
/* The file NAME is compiled, and calls itself ALIAS.  Positions that its
   "#line" directives give are looked for in it.  */
void source_set_main (const char *name, const char *alias);
/* Is POSITION in that file?  */
bool source_is_main (struct ir_position position);
/* Does the file NAME hold WORD, in either case?  */
bool source_mentions (const char *name, const char *word);
/* The first token of the file NAME, which has length 0 if there is none.  */
const struct token *source_tokens (const char *name, enum source_form form);
/* The token at POSITION, or else the nearest before it on its line, or else
   the first there; or null.  */
const struct token *source_token_at (struct ir_position position,
                                     enum source_form form);

bool token_is (const struct token *token, const char *text);
/* Is TOKEN among WORDS, which spaces divide?  */
bool token_among (const struct token *token, const char *words);
bool token_is_name (const struct token *token);
/* The bracket that pairs with TOKEN, or null.  */
const struct token *token_partner (const struct token *token);
/* The text from FIRST to LAST on one line, cut short if it is long.  */
const char *tokens_text (const struct token *first, const struct token *last);

/* A hash that ignores layout and comments.  Start from DIGEST_START.  */
#define DIGEST_START UINT64_C (0xcbf29ce484222325)
uint64_t digest_add (uint64_t digest, const char *text, size_t length);
uint64_t tokens_digest (const struct token *first, const struct token *last);

#endif
