# What a baseline remembers, and the forms in which it is read.

set command_guarded { gate --baseline baseline reports }

# A built copy of the project, with a baseline.
proc command_guarded_project { folder { broken 0 } } {
    set project [command_project $folder]
    if { $broken } {
	command_break_hot_loop $project
    }
    command_make $project
    command_need $project $::command_program {*}$::command_guarded \
	--update-baseline
    return $project
}

proc command_test::watching { folder } {
    set project [command_guarded_project $folder]
    set solver $project/src/solver.c
    set original [doall_read $solver]
    foreach { name edits options status patterns } [list \
	"a parallel loop may be edited" {0.999 0.5} {} 0 {} \
	"it may not turn sequential, hot or not" \
	{{u[i] * 0.999} {u[i - 1] * 0.999}} {--hot 90} 1 \
	{{in damp is no longer parallel} {failed: 1 finding }} \
	"nor with another header" \
	{{u[i] * 0.999} {u[i - 2] * 0.999} {1; i < n; i++} {2; i < n; ++i}} {} 1 \
	{{in damp is no longer parallel} {failed: 1 finding }} \
	"nor vanish" \
	[list "for (int i = 1; i < n; i++) /* warm */" "int i = n / 2;"] {} 1 \
	{{^baseline:\d+: error: .*damp.*\[dropped\]}} \
	"a new loop with its header is told apart" \
	[list "/* before */" "for (int i = 1; i < n; i++) u\[i\] += u\[i - 1\];"] \
	{} 1 {{in damp is not parallel} {failed: 1 finding } {!no longer}}] {
	doall_write $solver $original
	command_edit $solver {*}$edits
	command_compile $project src/solver.c -Iinclude -o src/solver.o
	command_expect $name $project [list {*}$::command_guarded {*}$options] \
	    $status {*}$patterns
    }
    doall_write $solver $original
    foreach name { src/solver.c src/main.c include/heat.h } {
	command_edit $project/$name "damp (" "cool ("
    }
    command_make $project
    command_expect "its function may be renamed" $project $::command_guarded 0
    file delete {*}[glob $project/reports/solver*]
    command_expect "a file may not drop out" $project $::command_guarded 1 \
	{relax of src/solver.c.*\[dropped\]} {damp of src/solver.c}
}

proc command_test::accepting { folder } {
    set project [command_guarded_project $folder 1]
    set text [doall_read $project/baseline]
    doall_verify "the baseline is readable, and has no lines or folders" \
	{ [regexp -line {^doall-baseline 1 MISM$} $text]
	  && [regexp -line {^sequential src/solver.c relax "for \(int i = 1; i < n - 1; i\+\+\)" 1 \w{8}  # dependence$} $text] } \
	$text
    command_edit $project/src/solver.c {2 * u[i]} {3 * u[i]}
    command_make $project
    command_expect "an accepted loop may be edited" $project \
	$::command_guarded 0 {1 in the baseline}
    command_edit $project/src/solver.c {next[i - 1]} {u[i - 1]}
    command_make $project
    command_expect "a gain is pointed out" $project $::command_guarded 0 \
	{note: 1 loop .* now parallel}
}

proc command_test::baseline_forms { folder } {
    set project [command_guarded_project $folder 1]
    set path $project/baseline
    set text [doall_read $path]
    set entries [join [lrange [split $text \n] 3 end] \n]
    foreach { name variant } [list \
	CRLF [string map { \n \r\n } $text] \
	"a byte order mark" \xef\xbb\xbf$text \
	"blank lines and indentation" [string map { \n "  \n\n\t" } $text] \
	"no last line end" [string trimright $text] \
	"repeated lines" $text$entries \
	"version 1, by hand" "doall-baseline 1 MISM
	    sequential solver.c \"relax\" \"\" 1 -"] {
	doall_write $path $variant
	command_expect "a baseline with $name" $project $::command_guarded 0 \
	    {1 in the baseline}
    }
    foreach { name variant pattern } [list \
	"an empty" "" {baseline: .*empty} \
	"a newer" [string map { "baseline 1" "baseline 2" } $text] \
	{baseline:3: .*version 2.*newer} \
	"another class's" [string map { MISM SIDM } $text] {for --class SIDM} \
	"a conflicted" "$text<<<<<<< HEAD\n" {baseline:7: .*merge conflict} \
	"a truncated" [string range $text 0 end-5] {baseline:6: expected} \
	"a UTF-16" [encoding convertto unicode $text] {UTF-8} \
	"a headless" $entries {baseline:2: not a baseline}] {
	doall_write $path $variant
	command_expect "$name baseline is refused" $project $::command_guarded 2 \
	    $pattern
    }
    doall_write $path "int main;\n"
    command_expect "another file is not overwritten" $project \
	[list {*}$::command_guarded --update-baseline] 2 {not a baseline}
    doall_verify "and is as it was" { [doall_read $path] eq "int main;\n" }
    file delete $path
    command_expect "a missing baseline is refused" $project \
	$::command_guarded 2 {baseline: cannot read}
}

proc command_test::wavefronts { folder } {
    set source $folder/shapes.c
    doall_write $source [doall_read $::command_sources/inputs/shapes.c]
    set guarded $::command_guarded
    set update [list $::command_program {*}$guarded --update-baseline]
    command_compile $folder shapes.c -DUNDER_PARALLEL
    command_need $folder {*}$update
    command_compile $folder shapes.c -DWAVEFRONT
    command_expect "a parallel loop may not turn into a wavefront" $folder \
	$guarded 1 {no longer parallel} {failed: 1 finding }

    command_need $folder {*}$update
    command_expect "a wavefront may stay one" $folder $guarded 0
    command_edit $source {3 * a[i][j - 1]} {rand ()}
    command_compile $folder shapes.c -DWAVEFRONT
    command_expect "but not turn sequential" $folder \
	[list {*}$guarded --hot 100] 1 {no longer parallel} {failed: 1 finding }

    command_edit [glob $folder/reports/*] {"analyzed"} {"later"} {"classes"} {"others"}
    command_expect "a status of a later release does not pass" $folder \
	{ gate reports } 1 {\[not-analyzed\]}
}

proc command_test::submodules { folder } {
    set loop {void %s (int n, double *a) { for (int i = 1; i < n; i++) a[i] += %s; }}
    foreach { part function } { . top a first b second } {
	doall_write $folder/$part/.git ""
	doall_write $folder/$part/x.c [format $loop $function 1]
	command_compile $folder $part/x.c -o $function.o
    }
    set guarded $::command_guarded
    command_need $folder $::command_program {*}$guarded --update-baseline
    set text [doall_read $folder/baseline]
    doall_verify "namesakes get names of their own" \
	{ [regexp { a/x.c first .* b/x.c second .* \./x.c top } $text] } $text
    command_expect "their baseline passes" $folder $guarded 0
    command_expect "also from inside one" $folder/a \
	{ gate --baseline ../baseline ../reports } 0

    doall_write $folder/a/x.c [format $loop first {a[i - 1]}]
    command_compile $folder a/x.c -o first.o
    command_expect "and watches the right file" $folder $guarded 1 \
	{^a/x.c:.*no longer parallel} {failed: 1 finding }
    file delete {*}[lmap path [glob $folder/reports/*] {
	if { [string match {*"top"*} [doall_read $path]] } { continue }
	set path
    }]
    doall_write $folder/baseline [regsub -all -line {^.* [ab]/x.c .*$} $text ""]
    command_expect "a name outlasts its namesakes" $folder $guarded 0
}

proc command_test::updating { folder } {
    set project [command_guarded_project $folder 1]
    set update [list {*}$::command_guarded --update-baseline --format sarif]
    command_expect "an update with an output" $project \
	[list {*}$update -o log.sarif] 0 {1 finding accepted}
    set printed [command_need $project $::command_program {*}$update]
    set later [command_need $project $::command_program {*}$::command_guarded \
		   --format sarif]
    doall_verify "writes what the next run will" \
	{ [doall_read $project/log.sarif] eq $later && $printed eq $later } $printed
}
