/* When the last function has been compiled, the report is put together once,
   and goes out through every door: text, JSON, GCC's dump file and its
   remarks. A file appears whole or not at all.  */

#include "plugin/reports.h"

#include "plugin/arguments.h"
#include "plugin/copies.h"
#include "plugin/effects.h"
#include "plugin/lift.h"
#include "plugin/pragmas.h"
#include "plugin/require.h"
#include "plugin/survey.h"

#include "optinfo.h"
#include "dump-context.h"

#include <sys/file.h>

namespace
{

opt_pass *reporting_pass;
void (*front_end_cleanup) ();

typedef void writer_fn (FILE *, const report *);

void
write_text (FILE *out, const report *unit)
{
  report_write_text (out, unit, false);
}

void
write_nothing (FILE *, const report *)
{
}

/* In mode "a", the jobs of a link take turns.  */
bool
write_to (const std::string &path, const char *mode, writer_fn *write,
          const report *unit)
{
  FILE *out = fopen (path.c_str (), mode);
  if (!out)
    return false;
  if (*mode == 'a' && flock (fileno (out), LOCK_EX) == 0
      && lseek (fileno (out), 0, SEEK_END) > 0)
    fputc ('\n', out);
  write (out, unit);
  bool written = !ferror (out);
  return fclose (out) == 0 && written;
}

void
write_file (const std::string &path, writer_fn *write, const report *unit,
            const char *mode = "w")
{
  /* A device or a pipe cannot be replaced.  */
  struct stat status = {};
  bool in_place
      = *mode == 'a'
        || (lstat (path.c_str (), &status) == 0 && !S_ISREG (status.st_mode));
  std::string draft
      = in_place ? path : path + "." + std::to_string (getpid ()) + ".tmp";
  if (write_to (draft, mode, write, unit)
      && (in_place || rename (draft.c_str (), path.c_str ()) == 0))
    return;
  error_at (UNKNOWN_LOCATION, "doall: cannot write %qs: %m", path.c_str ());
  if (!in_place)
    unlink (draft.c_str ());
}

bool
make_folders (const std::string &path)
{
  for (size_t end = path.find ('/', 1);; end = path.find ('/', end + 1))
    {
      if (mkdir (path.substr (0, end).c_str (), 0777) != 0 && errno != EEXIST)
        return false;
      if (end == std::string::npos)
        return true;
    }
}

/* Differs between compilations that differ in SOURCE or in BASE, the name of
   their auxiliary files, and only then.  */
std::string
json_path (const std::string &source, const std::string &base)
{
  std::string identity = std::string (getpwd ()) + '\n' + source + '\n' + base;
  uint64_t hash = 0xcbf29ce484222325U; /* FNV-1a.  */
  for (unsigned char byte : identity)
    hash = (hash ^ byte) * 0x100000001b3U;
  return pool_format (&findings_pool, "%s/%.200s-%016" PRIx64 ".json",
                      arguments.json_folder, lbasename (source.c_str ()),
                      hash);
}

/* Before the jobs of a link start: drop what those of the last link left, of
   which there may have been more.  */
void
clear_for_link ()
{
  if (arguments.report_file)
    write_file (arguments.report_file, write_nothing, nullptr);
  std::string stem = dump_base_name;
  stem.erase (std::min (stem.rfind ("wpa"), stem.size ()));
  for (int job = 0; arguments.json_folder; job++)
    {
      std::string base = stem + "ltrans" + std::to_string (job) + ".ltrans";
      if (unlink (json_path (lbasename (base.c_str ()), base).c_str ()) != 0)
        break;
    }
}

void
write_files (const report &unit)
{
  if (arguments.report_file)
    write_file (arguments.report_file, write_text, &unit,
                flag_ltrans ? "a" : "w");
  else if (arguments.report)
    write_text (stderr, &unit);
  if (!arguments.json_folder)
    return;
  if (make_folders (arguments.json_folder))
    write_file (json_path (unit.source, dump_base_name), report_write_json,
                &unit);
  else
    error_at (UNKNOWN_LOCATION, "doall: cannot create %qs: %m",
              arguments.json_folder);
}

void
write_dumps (const report &unit)
{
  opt_pass *outer = current_pass;
  current_pass = reporting_pass;
  pass_init_dump_file (reporting_pass);
  if (dump_file)
    {
      fputc ('\n', dump_file);
      report_write_text (dump_file, &unit, dump_flags & TDF_DETAILS);
      fputc ('\n', dump_file);
    }
  FOR_EACH (each, unit.entries)
    if (dump_enabled_p ())
      dump_printf_loc (each->finding && each->finding->rewrite
                           ? MSG_OPTIMIZED_LOCATIONS
                           : MSG_MISSED_OPTIMIZATION,
                       dump_user_location_t::from_location_t (
                           location_of (each->loop->position)),
                       "doall: %s\n", entry_summary (each));
  dump_context::get ().end_any_optinfo ();
  pass_fini_dump_file (reporting_pass);
  current_pass = outer;
}

/* GCC closes its optimization record right after this hook, and before it
   tells plugins that the unit is finished.  */
void
finish_unit ()
{
  if (front_end_cleanup)
    front_end_cleanup ();
  if (seen_error ())
    return;
  warn_of_idle_pragmas ();
  if (lang_GNU_Fortran () && reporting ())
    survey_unused_fortran ();
  complete_chains ();
  report unit = {};
  unit.source = in_lto_p ? lbasename (dump_base_name) : main_input_filename;
  unit.directory = getpwd ();
  unit.output = aux_base_name;
  unit.at_link = in_lto_p;
  unit.optimized = optimize >= 2;
  unit.reassociate = arguments.reassociate || flag_associative_math;
  unit.profiled = profile_seen ();
  unit.functions = source_functions;
  report_assemble (&unit);
  write_files (unit);
  if (reporting ())
    write_dumps (unit);
  enforce_requirements (unit);
}

bool
reads_standard_input ()
{
  return num_in_fnames == 1 && !startswith (lang_hooks.name, "GNU GIMPLE")
         && (strcmp (in_fnames[0], "-") == 0 || !in_fnames[0][0]);
}

/* It can be read only once, so the compiler gets a copy.  */
void
keep_standard_input ()
{
  std::string text;
  char block[BUFSIZ];
  for (ssize_t n = 0; (n = read (STDIN_FILENO, block, sizeof block)) > 0;)
    text.append (block, static_cast<size_t> (n));
  FILE *copy = tmpfile ();
  if (!copy || fwrite (text.data (), 1, text.size (), copy) != text.size ()
      || fseek (copy, 0, SEEK_SET) != 0
      || dup2 (fileno (copy), STDIN_FILENO) < 0)
    fatal_error (UNKNOWN_LOCATION, "doall: cannot copy standard input: %m");
  fclose (copy);
  source_provide ("<stdin>", text.data (), text.size ());
}

void
start_unit (void *, void *)
{
  if (flag_wpa)
    clear_for_link ();
  else if (!in_lto_p && main_input_filename && num_in_fnames)
    source_set_main (reads_standard_input () ? "<stdin>" : in_fnames[0],
                     main_input_filename);
}

} // namespace

void
prepare_reports (const char *plugin, opt_pass *pass)
{
  reporting_pass = pass;
  front_end_cleanup = lang_hooks.decls.post_compilation_parsing_cleanups;
  lang_hooks.decls.post_compilation_parsing_cleanups = finish_unit;
  register_callback (plugin, PLUGIN_START_UNIT, start_unit, nullptr);
  if (reads_standard_input () && (reporting () || lang_GNU_Fortran ()))
    keep_standard_input ();
}

bool
reporting ()
{
  const dump_file_info *dump = g->get_dumps ()->get_dump_file_info (
      reporting_pass->static_pass_number);
  return arguments.report || arguments.json_folder
         || flag_save_optimization_record || dump->pstate || dump->alt_state;
}

/* A position from the text, or from another compilation, has no location
   yet.  */
location_t
location_of (ir_position position)
{
  location_t location = static_cast<location_t> (position.handle);
  if (!position.file
      || compare_positions (position_of (location), position) == 0)
    return location;
  linemap_add (line_table, line_table->depth ? LC_RENAME_VERBATIM : LC_ENTER,
               false, position.file, static_cast<unsigned> (position.line));
  linemap_line_start (line_table, static_cast<unsigned> (position.line),
                      static_cast<unsigned> (position.column) + 1);
  return linemap_position_for_column (line_table,
                                      static_cast<unsigned> (position.column));
}
