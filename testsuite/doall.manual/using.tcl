# The reports, and the doall command.

# A copy of the command's test project as FOLDER, with its hot loop sequential.
proc manual_project { folder } {
    file delete -force $folder
    file copy $::manual_suites/doall.command/project $folder
    set solver $folder/src/solver.c
    doall_write $solver [string map { {(u[i - 1]} {(next[i - 1]} } [doall_read $solver]]
    return $folder
}

# Check that TEXT has the pieces of SAMPLE in order.  An ellipsis divides them,
# and white space does not count.
proc manual_verify_sample { name sample text } {
    regsub -all {\s+} $text "" rest
    set missing ""
    foreach piece [split [string map { \xe2\x80\xa6 \0 } $sample] \0] {
	regsub -all {\s+} $piece "" piece
	set at [string first $piece $rest]
	if { $at < 0 && $piece ne "" } {
	    append missing $piece\n
	}
	set rest [string range $rest $at end]
    }
    doall_verify $name { $missing eq "" } "missing: $missing$text"
}

# Is the JSON value SAMPLE a part of VALUE?  A string may end in "*".
set manual_contains {
    def has_part($part):
	if ($part | type) == "object"
	then . as $all | all($part | keys[]; . as $key | $all[$key] | has_part($part[$key]))
	elif ($part | type) == "array"
	then . as $all | all($part[]; . as $item | any($all[]; has_part($item)))
	elif ($part | type) == "string" and ($part | endswith("*"))
	then startswith($part[:-1])
	else . == $part end;
    .directory = $sample.directory | has_part($sample)
}

proc manual_test::samples { folder } {
    set loops "void smooth (int steps, int n, double *u)\n{
  for (int t = 0; t < steps; t++)
    for (int i = 0; i < n; i++)
      [manual_span docs/report.md {u[i] =}];\n}\n"
    doall_write $folder/smooth.c $loops
    set compile "gcc -O2 -fplugin=doall -c [manual_span docs/json.md json=DIR]"
    set report [manual_try $folder "$compile [manual_span docs/report.md -report] smooth.c"]
    # The sizes of tiles follow the machine's caches.
    manual_verify_sample "report.md: the sample" \
	[regsub {tiles \d+ x \d+} [manual_block docs/report.md smooth.c:] \
	     "tiles \xe2\x80\xa6"] [lindex $report 2]

    set sample [string map { \xe2\x80\xa6 * } [manual_block docs/json.md {"format"}]]
    regsub -all {,\s*\*} $sample "" sample
    set result [scenario_try jq -e --argjson sample $sample $::manual_contains \
		    {*}[glob $folder/DIR/*.json]]
    doall_verify "json.md: the sample" { [lindex $result 0] eq "0" } $result

    scenario_write sum.c "double sum (int n, double *a) { double s = 0;
	for (int i = 0; i < n; i++) s += a\[i\];
	for (int i = 0; i < n; i++) a\[i\] /= 3;\nreturn s; }"
    set query [manual_block docs/json.md jq]
    manual_expect "json.md: the query" $folder "$compile sum.c\n$query" \
	{^smooth.c:3\nsmooth.c:4\nsum.c:2\n$}
    manual_expect "json.md: the query, with reassociate" $folder \
	"$compile -fplugin-arg-doall-reassociate sum.c\n$query" \
	{^smooth.c:3\nsmooth.c:4\n$}
}

proc manual_test::command { folder } {
    manual_project $folder
    manual_expect "command.md: a report" $folder \
	[manual_block docs/command.md "doall report"] {SEQUENTIAL +src/solver.c}
    lassign [split [manual_block docs/gate.md "$ doall gate"] \n] gate
    # The shares follow GCC's estimates of cost.
    regsub -all {\d+\.\d+} [manual_block docs/gate.md $gate] \xe2\x80\xa6 sample
    manual_verify_sample "gate.md: the sample" [string map [list $gate ""] $sample] \
	[lindex [manual_try $folder [string range $gate 2 end]] 1]
    manual_expect "gate.md: the baseline" $folder \
	[manual_block docs/gate.md --update-baseline] {wrote doall.baseline.*gate passed}
    manual_verify_sample "gate.md: the baseline's lines" \
	[manual_block docs/gate.md "doall-baseline 1"] [doall_read $folder/doall.baseline]
}

proc manual_test::one_file { folder } {
    manual_solver $folder
    manual_try $folder "gcc -O2 -fplugin=doall -fplugin-arg-doall-json=reports -c solver.c"
    manual_expect "command.md: a coverage run" $folder \
	[manual_block docs/command.md --coverage] {counts from gcov.*gate passed}
    manual_builds "openmp.md: a patch" $folder [manual_block docs/openmp.md "git apply"] \
	GIT_CEILING_DIRECTORIES=[file dirname $folder]
}

proc manual_test::recipes { folder } {
    foreach { name part line expected } {
	"GitHub Actions" runs-on {^ +- run: (.*)$} {^::error file=src/solver.c}
	"GitLab CI" codequality {^    - (.*)$} {solver.c:\d+:3: error}
	CMake "cmake -B" {^(.+)$} {solver.c:\d+:3: error}
    } {
	set project [manual_project $folder/[lindex $name 0]]
	set script [join [lmap { - command } [regexp -all -inline -line $line \
						  [manual_block docs/gate.md $part]] {
	    set command
	}] \n]
	if { $name eq "CMake" } {
	    append script "\ndoall gate build"
	}
	doall_write $project/doall.baseline "doall-baseline 1 MISM\n"
	lassign [manual_try $project $script] status output errors
	doall_verify "gate.md: the recipe for $name finds the loop" \
	    { $status eq "1" && [regexp -line $expected $output] } $output$errors
    }
}
