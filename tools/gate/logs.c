/* Write the findings as a SARIF 2.1.0 log, and in GitLab's Code Quality
   format.  */

#include "tools/gate/gate.h"

#include "tools/codes.h"
#include "tools/input/source.h"
#include "tools/support/escape.h"

#include <inttypes.h>

#define DIGITS JSON_REAL_PRECISION (4)
#define ROOT_ID "SRCROOT"
#define SCHEMA                                                                \
  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"       \
  "sarif-schema-2.1.0.json"

static json_t *
sarif_text (const char *text)
{
  return json_pack ("{ss}", "text", as_sarif_message (text));
}

static json_t *
sarif_rules (void)
{
  json_t *rules = json_array ();
  for (int i = 0; code_at (i); i++)
    json_array_append (
        rules,
        json_pack ("{ss so so so}", "id", code_at (i)->code,
                   "shortDescription", sarif_text (code_at (i)->summary),
                   "fullDescription", sarif_text (code_at (i)->explanation),
                   "help", sarif_text (code_at (i)->hint)));
  return rules;
}

static json_t *
file_uri (const char *path, const char *end)
{
  return json_pack ("{ss++}", "uri", "file://", as_uri (path), end);
}

static json_t *
sarif_location (struct place place)
{
  const char *name = place.file->name;
  json_t *artifact = *name == '/' ? file_uri (name, "")
                                  : json_pack ("{ss ss}", "uri", as_uri (name),
                                               "uriBaseId", ROOT_ID);
  json_t *region
      = place.line ? json_pack ("{si}", "startLine", place.line) : 0;
  if (character_column (place) > 0)
    json_object_set (region, "startColumn",
                     json_integer (character_column (place)));
  return json_pack ("{s{so so*}}", "physicalLocation", "artifactLocation",
                    artifact, "region", region);
}

static json_t *
related_locations (const struct message *message)
{
  json_t *locations = json_array ();
  FOR_EACH (remark, message->remarks)
    if (remark->place.file)
      {
        json_t *location = sarif_location (remark->place);
        json_object_set (
            location, "id",
            json_integer ((json_int_t)json_array_size (locations) + 1));
        json_object_set (location, "message",
                         sarif_text (remark_text (remark)));
        json_array_append (locations, location);
      }
  return locations;
}

/* Differs between findings that have the same identity.  */
static const char *
fingerprint (struct table *seen, const struct message *message)
{
  void **last = table_place (seen, message->identity);
  *last = FORMAT ("%016" PRIx64,
                  hash_text (*last ? (const char *)*last : message->identity));
  return *last;
}

static json_t *
sarif_result (const struct finding *finding, struct table *seen)
{
  struct message message = finding_message (finding);
  return json_pack (
      "{so ss so s[o] so s{ss} s{sf}}", "ruleId", json_text (message.code),
      "level", "error", "message", sarif_text (message_text (&message)),
      "locations", sarif_location (finding->place), "relatedLocations",
      related_locations (&message), "partialFingerprints", "doallLoop/v1",
      fingerprint (seen, &message), "properties", "share", finding->share);
}

static json_t *
gitlab_issue (const struct finding *finding, struct table *seen)
{
  struct message message = finding_message (finding);
  return json_pack ("{so so ss ss s{so s{si}}}", "description",
                    json_text (message_text (&message)), "check_name",
                    json_text (message.code), "fingerprint",
                    fingerprint (seen, &message), "severity", "major",
                    "location", "path", json_text (finding->place.file->name),
                    "lines", "begin", finding->place.line);
}

/* An array with what CONVERT makes of each finding, one to a line, so that
   only one is in memory at a time.  */
static void
write_array (FILE *out, const struct gate *gate,
             json_t *(*convert) (const struct finding *, struct table *))
{
  struct table seen = {};
  fputc ('[', out);
  for (int i = 0; i < gate->findings.n; i++)
    {
      fputs (i ? ",\n" : "\n", out);
      pool_empty (&scratch);
      json_dumpf (convert (gate->findings.at[i], &seen), out, DIGITS);
    }
  fputs ("]", out);
}

void
write_sarif (FILE *out, const struct gate *gate)
{
  const struct program *program = gate->program;
  json_t *driver = json_pack ("{ss ss so}", "name", "doall", "version",
                              DOALL_VERSION, "rules", sarif_rules ());
  json_t *run = json_pack (
      "{s{so} s{so} ss s{sf ss}}", "tool", "driver", driver,
      "originalUriBaseIds", ROOT_ID,
      file_uri (program->root, ends_with (program->root, "/") ? "" : "/"),
      "columnKind", "unicodeCodePoints", "properties", "parallelShare",
      program->parallel_share, "summary", summary_text (program));
  fputs ("{\"$schema\": \"" SCHEMA
         "\",\n\"version\": \"2.1.0\", \"runs\": [{\n",
         out);
  json_dumpf (run, out, JSON_EMBED | DIGITS);
  fputs (",\n\"results\": ", out);
  write_array (out, gate, sarif_result);
  fputs ("}]}\n", out);
}

void
write_gitlab (FILE *out, const struct gate *gate)
{
  write_array (out, gate, gitlab_issue);
  fputc ('\n', out);
}
