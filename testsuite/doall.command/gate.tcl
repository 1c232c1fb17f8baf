# The gate, on real builds.

# The life of a project in FOLDER that the script BUILD builds, leaving reports
# under REPORTS.  BUILD sees the variable "project".
proc command_life { tool folder reports build } {
    set project [command_project $folder]
    set gate [list gate $reports]
    set guarded [list gate --baseline baseline $reports]
    eval $build
    command_expect "$tool: the project passes" $project $gate 0 \
	{static estimate} {^(99|100)\.\d% of the work is parallel} Amdahl \
	{passed: 0 findings in 5 loops}

    command_edit $project/src/tables.c {base + i} {base + levels[i - 1] * 3}
    eval $build
    command_expect "$tool: a dependence in a cold loop passes" $project $gate 0
    command_expect "$tool: unless --hot takes it in" $project \
	[list {*}$gate --hot 0] 1 [command_finding $project tables.c cold]

    command_break_hot_loop $project
    eval $build
    set line [expr { [command_lines $project/src/solver.c hot] + 1 }]
    command_expect "$tool: a dependence in the hot loop fails" $project $gate 1 \
	[command_finding $project solver.c] {failed: 1 finding } \
	{[5-7]\d\.\d% of the work \[dependence\]} \
	"from: src/solver.c:$line:\\d+ next\\\[i\\\]" \
	"to: src/solver.c:$line:\\d+ next\\\[i - 1\\\]" {hint: } !main.c

    command_expect "$tool: the baseline is written" $project \
	[list {*}$guarded --update-baseline] 0 {1 finding accepted, 1 parallel}
    command_edit $project/src/solver.c "#include" "/* One. */\n\n\n#include" \
	"/* before */" "u\[0\] = 1;\n\n"
    eval $build
    command_expect "$tool: moved lines keep the baseline" $project $guarded 0 \
	{1 in the baseline}

    set old $project
    set project $folder/elsewhere/checkout
    file mkdir $folder/elsewhere
    file delete -force $old/build $old/reports {*}[glob -nocomplain $old/src/*.o]
    file rename $old $project
    eval $build
    command_expect "$tool: so does another checkout" $project $guarded 0
    command_expect "$tool: seen from another folder" $folder \
	[list gate --baseline $project/baseline $project/$reports] 0
}

proc command_test::make { folder } {
    command_life make $folder reports { command_make $project }
}

proc command_test::cmake { folder } {
    command_life cmake $folder build {
	if { ![file exists $project/build] } {
	    command_need $project cmake -S . -B build \
		-DCMAKE_C_COMPILER=[dict get $::doall_compilers .c] \
		"-DCMAKE_C_FLAGS=$::command_flags" \
		"-DCMAKE_C_STANDARD_LIBRARIES=$::doall_libraries"
	    command_expect "cmake: its probes are no reports" $project \
		{ gate build } 2 {no reports}
	}
	command_need $project MAKEFLAGS= cmake --build build -j 3
    }
}

proc command_test::shapes { folder } {
    set source $::command_sources/inputs/shapes.c
    foreach shape { TIME_LOOP WAVEFRONT UNDER_PARALLEL ACROSS_A_CALL
	CALLED_BOTH_WAYS ONE_CAUSE TWO_CAUSES SUM WORK_IN_A_CALLEE SPLIT
	LOCKSTEP_ONLY } {
	set here $folder/$shape
	file mkdir $here
	command_compile $here $source -D$shape
	command_need $here {*}[command_compiler $source] --coverage -D$shape \
	    $source -o program
	command_need $here ./program
	set expected [command_lines $source $shape]
	foreach { basis options } { estimate {} gcov { --gcov . } } {
	    lassign [doall_command $here $::command_program gate {*}$options \
			 reports] status output errors
	    set found [lmap { - line } [regexp -all -inline -line \
					    {shapes\.c:(\d+):\d+: error} $output] {
		set line
	    }]
	    doall_verify "$shape by $basis: findings at {$expected}" \
		{ [lsort -integer $found] eq $expected
		  && $status eq ($expected ne "") } $output$errors
	}
    }

    command_expect "a sum names the way out" $folder/SUM { gate reports } 1 \
	{\[reassociation\]} {hint: .*reassociate}
    command_compile $folder/SUM $source -DSUM {*}[doall_arguments reassociate]
    command_expect "a sum passes with reassociate" $folder/SUM { gate reports } 0
    command_expect "half of a callee's work is sequential" \
	$folder/CALLED_BOTH_WAYS { gate --gcov . reports } 1 \
	{parallel: (49|50)\.\d% of the work} {is (1\.99|2\.0\d)x}
    command_expect "--class SISM accepts an anti-dependence" \
	$folder/LOCKSTEP_ONLY { gate --class SISM reports } 0
    command_expect "a wavefront counts only for threads" $folder/WAVEFRONT \
	{ gate --class SIDM reports } 1 {failed: 1 finding }
}

proc command_test::gcov { folder } {
    set project [command_project $folder]
    # The estimate cannot know that this loop runs only twice.
    command_edit $project/src/solver.c {u[i] * 0.999} {u[i - 1] * 0.999}
    command_edit $project/src/main.c {damp (N,} {damp (3,}
    command_make $project
    command_cover $project
    set counted { gate --gcov coverage reports }
    command_expect "the estimate takes a short loop as hot" $project \
	{ gate reports } 1 [command_finding $project solver.c warm]
    command_expect "gcov shows it to be cold" $project $counted 0 \
	{counts from gcov} !estimate !note

    command_break_hot_loop $project
    command_make $project
    set finding [list [command_finding $project solver.c] {failed: 1 finding }]
    command_expect "gcov finds the hot loop" $project $counted 1 {*}$finding \
	{parallel: 99\.\d%}
    file mkdir $project/packed
    command_need $project/packed gcov --json-format \
	{*}[glob $project/coverage/*.gcda]
    command_expect "gcov's packed JSON serves too" $project \
	{ gate --gcov packed reports } 1 {*}$finding

    set other [command_project $folder other/heat]
    command_edit $other/src/main.c {damp (N,} {damp (3,}
    command_cover $other
    command_expect "so does a run in another checkout" $project \
	[list gate --gcov $other/coverage reports] 1 {*}$finding
    command_edit $project/src/solver.c "#include" \
	"[string repeat \n 9]#include"
    command_make $project
    command_expect "counts move with their functions" $project $counted 1 \
	[command_finding $project solver.c] {parallel: 99\.\d%} {note: .*moved}

    file delete {*}[glob $project/reports/solver*]
    command_expect "work without a report is pointed out" $project $counted 0 \
	{note: 99\.\d% of the work .* without a report.*solver.c}
}

proc command_test::profile_use { folder } {
    set project [command_project $folder]
    command_edit $project/src/solver.c {u[i] * 0.999} {u[i - 1] * 0.999}
    command_edit $project/src/main.c {damp (N,} {damp (3,}
    command_make $project -fprofile-generate
    command_need $project ./heat
    file delete {*}[glob $project/src/*.o]
    command_make $project -fprofile-use
    command_expect "-fprofile-use shows a loop to be cold" $project \
	{ gate reports } 0 {counts from -fprofile-use} {^100\.0% of the work}
}

proc command_test::lto { folder } {
    set project [command_project $folder]
    command_break_hot_loop $project
    doall_write $project/src/unused.c \
	"void unused (int n, int *a) { while (n--) a\[n\] += a\[n + 1\]; }\n"
    foreach name { main solver tables unused } {
	command_compile $project src/$name.c -flto -Iinclude
    }
    set link [list {*}[dict get $::doall_compilers .c] -O2 -flto main.o \
		  solver.o tables.o unused.o {*}$::doall_libraries]
    command_need $project {*}$link
    command_expect "-flto linked without the plugin is refused" $project \
	{ gate reports } 2 {reports/.*\.json: .*-flto.*link}
    command_need $project {*}$link {*}$::command_flags
    file mkdir $project/second
    doall_write $project/second/main.c \
	"int a\[9\];\nint main (int n) { for (long i = 0; i < 1L << 40; i++) a\[n\] *= i; }\n"
    command_compile $project/second main.c -flto
    command_expect "so is a second program linked without it" $project \
	{ gate reports second/reports } 2 {second/reports/main.*-flto}
    command_expect "the link's report takes precedence" $project \
	{ gate --class SIDM reports } 1 [command_finding $project solver.c] \
	{failed: 1 finding }
    command_expect "a patch draws on both reports" $project { openmp reports } 0 \
	{^\+  #pragma omp parallel for\n.*warm}
    file mtime [glob $project/reports/solver.c-*] [expr { [clock seconds] + 60 }]
    command_expect "an outdated link is refused" $project { gate reports } 2 \
	{solver.c.*link again}
}

# Reports as the first release wrote them, of the project with its hot loop
# broken.
proc command_test::release_1 { folder } {
    set project [command_project $folder]
    command_break_hot_loop $project
    command_cover $project
    set reports $::command_sources/release-1
    set finding [list [command_finding $project solver.c] {failed: 1 finding }]
    command_expect "old reports are gated" $project [list gate $reports] 1 \
	{*}$finding
    command_expect "with counts" $project [list gate --gcov coverage $reports] \
	1 {*}$finding
    command_expect "and without their sources" $folder [list gate $reports] 1 \
	{*}$finding
    command_need $project $::command_program gate --baseline baseline \
	--update-baseline $reports
    command_make $project
    command_expect "their baseline serves new reports" $project \
	{ gate --baseline baseline reports } 0
    command_expect "old reports make a page" $project \
	[list report --format html $reports] 0 {RAW \(1\)}
    command_expect "but no patch" $project [list openmp $reports] 0 \
	{older plugin} !pragma
}

proc command_test::two_programs { folder } {
    foreach { name calls body } {
	heavy 100000 {a[i] += a[i - 1]} light 1 {a[i] *= 2}
    } {
	doall_write $folder/$name/main.c "void work (double *);\ndouble z\[100\];
	    int main (void) { for (int t = 0; t < $calls; t++) work (z); }\n"
	doall_write $folder/$name/work.c \
	    "void work (double *a) { for (int i = 1; i < 100; i++) $body; }\n"
	command_compile $folder/$name main.c
	command_compile $folder/$name work.c
    }
    foreach order { { heavy/reports light/reports } { light/reports heavy/reports } } {
	command_expect "a function of two programs is hot in $order" $folder \
	    [list gate {*}$order] 1 {^heavy/work.c:1:\d+: error} \
	    {note: .* work, are defined more than once}
    }
}
