# Usage, help, and input that must not pass.

proc command_test::usage { folder } {
    foreach { arguments pattern } {
	{} {no command}
	frobnicate {unknown command "frobnicate"}
	gate {needs DIR}
	{ gate --cold . } {no option --cold}
	{ gate . --hot } {--hot needs a value}
	{ gate --hot=101 . } {--hot 101 is not a number}
	{ gate --hot nan . } {--hot nan is not a number}
	{ gate --hot 5 --hot 6 . } {twice}
	{ gate --class SIMD . } {--class SIMD is not one of}
	{ gate --format html . } {--format html is not one of}
	{ gate --update-baseline . } {needs --baseline}
	{ report --baseline x . } {no option --baseline}
	{ openmp --allow luck . } {--allow luck is not one of}
	{ explain luck } {unknown code "luck".*possible-dependence}
    } {
	command_expect "doall $arguments is refused" $folder $arguments 2 $pattern
    }
}

proc command_test::help { folder } {
    set help [command_expect "--help" $folder --help 0 {doall gate} \
		  {doall report} {doall openmp} {doall explain}]
    set page [string map { \\- - } [doall_read $::doall_root/tools/doall.1]]
    set manual [join [lmap path [glob $::doall_root/docs/*.md] {
	doall_read $path
    }]]
    set words [lmap { - word } [regexp -all -inline -line {^  (\S+)} $help] {
	set word
    }]
    foreach word [lsort -unique $words] {
	doall_verify "the man page and the manual have $word" \
	    { [string first $word $page] >= 0
	      && [string first $word $manual] >= 0 }
	if { ![string match -* $word] } {
	    command_expect "explain $word" $folder [list explain $word] 0 \
		"^$word: " {^Hint: }
	}
    }
    command_expect "explain gives an example and its fix" $folder \
	{ explain dependence } 0 {^Example:} {/\* stopped} {^Fix:} {/\* parallel}
}

proc command_test::bad_reports { folder } {
    set project [command_project $folder]
    command_make $project
    file mkdir $project/none
    command_expect "no reports" $project { gate none } 2 {none: no reports}
    command_expect "none in one of two folders" $project { gate reports none } \
	2 {none: no reports}
    command_expect "no folder" $project { gate absent } 2 {absent: No such}
    command_expect "a folder twice" $project { gate reports ./reports/ } 0 \
	{in 5 loops}
    command_expect "an unwritable output" $project \
	{ report -o absent/page reports } 2 {absent/page: cannot write}

    set path [glob $project/reports/solver*]
    set text [doall_read $path]
    foreach { name variant pattern } [list \
	"an empty" "" empty \
	"a truncated" [string range $text 0 end-200] truncated \
	"a barely truncated" [string range $text 0 end-2] truncated \
	"a newer" [string map { {"format": 1} {"format": 2} } $text] \
	{format 2.*newer} \
	"a doubled" $text$text {not a valid JSON} \
	"a garbled" [string map { true treu } $text] {not a valid JSON} \
	"a verdictless" [string map { MISM MUSM } $text] {no verdict for MISM} \
	"a foreign" {{"name": "x"}} {not a doall report} \
	"a loopless" {{"format": 1, "source": "x.c"}} {no list of "loops"} \
	"a deep" "{\"x\": [string repeat \[ 99999][string repeat \] 99999]}" \
	{not a valid JSON}] {
	doall_write $path $variant
	command_expect "$name report" $project { gate reports } 2 \
	    "[file tail $path]: .*$pattern"
    }
    doall_write $path \xef\xbb\xbf[string map { \n \r\n } \
	[string map { {"loops"} {"later": [{"x": "]\\"}], "loops"} } $text]]
    command_expect "CRLF and unknown members are fine" $project \
	{ gate reports } 0 {in 5 loops}
    doall_write $project/old/x.json {{"format": 1, "source": "x.c", "loops": []}}
    command_expect "old reports without a loop" $project { gate old } 2 \
	{x.json: .*-flto}
}

proc command_test::bad_profiles { folder } {
    set project [command_project $folder]
    command_make $project
    doall_write $folder/other/main.c \
	"int x;\nvoid f (void) { x++; }\nint main (void) { while (x < 9) f (); }\n"
    command_need $folder/other {*}[dict get $::doall_compilers .c] --coverage \
	main.c
    set other [list gate --gcov $folder/other reports]
    command_expect "a program that never ran" $project $other 2 {other: no .gcda}
    command_need $folder/other ./a.out
    command_expect "another program's profile" $project $other 2 \
	{other: the profile matches nothing}
    command_expect "no gcov" $project [list {*}$other --gcov-tool ./absent] 2 \
	{cannot run ./absent}
    command_cover $project
    file delete {*}[glob $project/coverage/*solver.gcno]
    command_expect "counts without their notes" $project \
	{ gate --gcov coverage reports } 2 {solver.gcno}
    foreach { name text pattern } {
	x.gcov.json "\{\"files\": \[" {not in gcov's JSON}
	x.gcov.json {{"format_version": "9", "files": []}} {format 9 is newer}
	x.gcov.json.gz plain {gzip failed}
    } {
	file delete -force $project/bad
	doall_write $project/bad/$name $text
	command_expect "a bad $name: $pattern" $project \
	    { gate --gcov bad reports } 2 "bad/$name.*$pattern"
    }
}

# A short seeded run.  "make fuzz-command" is the long one.
proc command_test::mutations { folder } {
    set project [command_guarded_project $folder 1]
    set paths [list [glob $project/reports/solver*] $project/baseline]
    set texts [lmap path $paths { doall_read $path }]
    set crashes {}
    for { set round 0; set seed 1 } { $round < 60 } { incr round } {
	set seed [expr { $seed * 48271 % 2147483647 }]
	set which [expr { $round % 4 == 3 }]
	set text [lindex $texts $which]
	set at [expr { $seed % [string length $text] }]
	doall_write [lindex $paths $which] \
	    [string replace $text $at [expr { $at + $seed / 7 % 3 }] \
		 [lindex { "" 0 -1 99999999999 \" \} \] , \xff } \
		      [expr { $seed / 11 % 9 }]]]
	foreach arguments [list $::command_guarded { report reports } \
			       { openmp reports }] {
	    set status [lindex [doall_command $project $::command_program \
				    {*}$arguments] 0]
	    if { $status ni { 0 1 2 } } {
		lappend crashes "round $round, $arguments: $status"
	    }
	}
	doall_write [lindex $paths $which] $text
    }
    doall_verify "damaged input crashes nothing" { $crashes eq "" } $crashes
}
