# The formats, and text that must stay text in each.

proc command_test::formats { folder } {
    set project [command_project $folder]
    command_make $project
    set run [lindex [dict get [json::json2dict [command_need $project \
	$::command_program gate --format sarif reports]] runs] 0]
    doall_verify "SARIF of a pass has no result" \
	{ [dict get $run results] eq "" } $run

    command_break_hot_loop $project
    command_make $project
    set line [command_lines $project/src/solver.c hot]
    set log [json::json2dict [command_expect "SARIF fails" $project \
				  { gate --format=sarif reports } 1]]
    set run [lindex [dict get $log runs] 0]
    set result [lindex [dict get $run results] 0]
    set place [dict get [lindex [dict get $result locations] 0] physicalLocation]
    doall_verify "SARIF places one result, under a rule that it defines" {
	[dict get $log version] eq "2.1.0"
	&& [llength [dict get $run results]] == 1
	&& [dict get $result ruleId] eq "dependence"
	&& [lsearch [dict get $run tool driver rules] "id dependence *"] >= 0
	&& [dict get $place artifactLocation uri] eq "src/solver.c"
	&& [dict get $place region startLine] == $line
	&& [llength [dict get $result relatedLocations]] == 2 } $result
    command_expect "a GitHub annotation" $project \
	{ gate --format github reports } 1 \
	"^::error file=src/solver.c,line=$line,col=3,title=doall%3A dependence::hot loop.*%25 of the work%0A.*hint"
    command_expect "--root names files" $project \
	{ gate --format github --root .. reports } 1 {file=heat/src/solver.c}
    command_expect "--output leaves the summary" $project \
	{ gate --format gitlab -o quality.json reports } 1 {failed: 1} !check_name
    set issue [lindex [json::json2dict [doall_read $project/quality.json]] 0]
    doall_verify "a GitLab issue" \
	{ [dict get $issue location] eq "path src/solver.c lines {begin $line}"
	  && [dict exists $issue fingerprint] } $issue
}

proc command_test::report { folder } {
    set project [command_project $folder]
    command_break_hot_loop $project
    command_make $project
    command_cover $project
    set text [command_expect "the text report" $project \
		  { report --gcov coverage reports } 0 {^5 loops in 4 files} \
		  {% +SEQUENTIAL +src/solver.c:\d+ +in relax} \
		  {% +PARALLEL\(SISM,SIDM,MISM,MIDM\) .* in damp}]
    set order [lmap { - name } [regexp -all -inline {  in (\w+)  } $text] {
	set name
    }]
    doall_verify "hottest first, and a header's loop once" \
	{ $order eq "main relax damp clear make_levels" } $order
    command_expect "--top" $project { report --top 1 reports } 0 {in main} \
	{!in relax}

    command_expect "graphs" $project { report --format dot -o all.dot reports } 0
    set drawn [command_need $project dot -Tplain all.dot]
    doall_verify "Graphviz finds the arc" \
	{ [regexp -line {^edge .*RAW \(1\)} $drawn] } $drawn

    command_compile $folder $::command_sources/inputs/shapes.c -DWAVEFRONT
    command_expect "a wavefront's page" $folder { report --format html reports } \
	0 {<mark>a\[i - 1\]\[j\]</mark>} {class="graph"><svg} {class="arc"} \
	{class="tile"} {Hyperplanes, dashed: i \+ j} {id="filters"} \
	{class="margin"><a class="badge threaded"} {!(src|href)="[^#]}
}

proc command_test::hostile_text { folder } {
    set accent [encoding convertfrom [encoding system] \xc3\xa9]
    set name "::<script>\"%0A,\\&$accent.c"
    set here "$folder/50% $accent"
    doall_write $here/$name \
	"void f (int n, int *a)\n{
	   for (int i = 1; i < n + 0 * sizeof \"<script>alert(1)</script>&amp;%0A::error::\\\"{0}\xff\x1b\"; i++)
	     a\[i\] += a\[i - sizeof '<' / 4\]; /* </td><script> \xfe */
	   for (int i = 0; i < n; i++) /* \xfe\\ */\r
	     a\[i\] *= 3;\n}"
    command_need $here {*}[dict get $::doall_compilers .c] {*}$::command_flags \
	-c ./$name -o f.o
    set outputs {}
    foreach { command formats } {
	gate { text sarif github gitlab } report { text html dot } } {
	foreach format $formats {
	    lassign [doall_command $here $::command_program $command \
			 --format $format -o out reports] status - errors
	    set text [doall_read $here/out]
	    dict set outputs $format $text
	    doall_verify "$command as $format is UTF-8, with no escape" {
		$status eq ($command eq "gate") && [string first alert(1) $text] > 0
		&& [lindex [doall_command $here iconv -f UTF-8 -t UTF-8 out] 0] == 0
		&& [string first \x1b $text] < 0 } $errors$text
	    if { $format ne "github" } {
		doall_verify "$command as $format is no workflow command" \
		    { ![regexp -line {^\s*::} $text] } $text
	    }
	}
    }
    dict with outputs {}
    doall_verify "HTML has only its own script" {
	[regexp -all {<script} $html] == 1 && [regexp -all {</script} $html] == 1
	&& [string match "*&lt;script&gt;alert(1)&lt;/script&gt;&amp;amp;*" $html] }
    doall_verify "an annotation is one line, with its file escaped" {
	[regexp -all -line {^::} $github] == 1
	&& [string match "::error file=%3A%3A<script>\"%250A%2C*%250A::error::*" \
		$github] } $github
    set result [lindex [dict get [lindex [dict get [json::json2dict $sarif] \
					      runs] 0] results] 0]
    doall_verify "SARIF has an encoded URI, and no placeholder" {
	[dict get [lindex [dict get $result locations] 0] physicalLocation \
	     artifactLocation uri] eq "%3A%3A%3Cscript%3E%22%250A%2C%5C%26%C3%A9.c"
	&& [string first "{{0}}" [dict get $result message text]] > 0 } $result
    doall_write $here/out.dot $dot
    set drawn [command_need $here dot -Tsvg out.dot]
    doall_verify "Graphviz draws it as text" \
	{ [string match "*&lt;script&gt;alert(1)*" $drawn] } $drawn

    set guarded $::command_guarded
    command_need $here $::command_program {*}$guarded --update-baseline
    command_expect "a baseline keeps it" $here $guarded 0 {1 in the baseline}
    set before [doall_read $here/$name]
    command_apply $here
    set after [doall_read $here/$name]
    doall_verify "a patch adds its line and keeps every byte" {
	$after ne $before
	&& [regsub {\n[^\n]*#pragma omp parallel for\r} $after ""] eq $before } \
	$after
}

proc command_test::destinations { folder } {
    command_compile $folder $::command_sources/inputs/shapes.c -DSUM
    set report [command_need $folder $::command_program report reports]
    foreach { name descriptor } { /dev/stdout 1 /dev/stderr 2 /dev/fd/3 3 } {
	doall_write $folder/log before\n
	command_need $folder sh -c "\"\$0\" report -o $name reports $descriptor>>log" \
	    $::command_program
	doall_verify "-o $name adds to a log" \
	    { [doall_read $folder/log] eq "before\n$report" }
    }
    foreach mode { 00600 00664 } {
	file attributes $folder/log -permissions $mode
	command_need $folder $::command_program report -o log reports
	doall_verify "-o keeps the mode $mode" \
	    { [file attributes $folder/log -permissions] eq $mode
	      && [doall_read $folder/log] eq $report }
    }
}
