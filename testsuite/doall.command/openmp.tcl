# OpenMP patches: they apply, compile, and change no result.

# Patch the sources in FOLDER, and return what is listed apart.
proc command_apply { folder args } {
    lassign [doall_command $folder $::command_program openmp {*}$args reports] \
	status patch errors
    if { $status ne "0" } {
	error "status $status: $errors"
    }
    if { $patch ne "" } {
	doall_write $folder/openmp.patch $patch
	command_need $folder GIT_CEILING_DIRECTORIES=[file dirname $folder] \
	    git apply --whitespace=nowarn openmp.patch
    }
    return $errors
}

# Copy SOURCE to FOLDER, and write its report.  Return the command that builds
# it.
proc command_prepare { folder source } {
    set name [file tail $source]
    doall_write $folder/$name [doall_read $source]
    set flags [list -I[file dirname $source] -ffp-contract=off]
    if { [regexp {flags: ([^*\n]*)} [doall_read $source] - more] } {
	lappend flags {*}$more
    }
    command_compile $folder $name {*}$flags {*}[doall_arguments analyze-only]
    return [list {*}[command_compiler $name] -O2 {*}$flags $name -lm]
}

# Check that the program that BUILD makes in FOLDER prints, with OpenMP, what
# it does without.
proc command_verify_patched { name folder build args } {
    command_need $folder {*}$build -o plain
    command_need $folder {*}$build -fopenmp -o patched {*}$args
    set expected [doall_command $folder ./plain]
    set result [doall_execute $folder patched 3]
    # Where regions nest, libgomp may give each thread the number 0.
    doall_verify "$name: the same results on threads" \
	{ [lrange $result 0 1] eq [lrange $expected 0 1]
	  && [regexp -all {started thread} [lindex $result 2]] > 1 } \
	"$expected\n$result"
}

# The clauses above each line of the patched TEXT, by the line's number before
# patching.
proc command_directives { text } {
    regsub -all {(?: &)?\n *!\$omp&} $text "" text
    regsub -all {\n +if \(n > 5\)\n} $text \n text
    set found {}
    set line 1
    foreach each [split $text \n] {
	if { [regexp {omp parallel (?:for|do) ?(.*)} $each - clauses] } {
	    dict set found $line $clauses
	} else {
	    incr line
	}
    }
    return $found
}

proc command_verify_clauses { name source patched listing allowed } {
    set found [command_directives $patched]
    set line 0
    foreach text [split [doall_read $source] \n] {
	incr line
	if { ![regexp { omp: ?(.*?) ?(?:\*/)?$} $text - want] } {
	    continue
	}
	set got [expr { [dict exists $found $line] ? [dict get $found $line]
			: "no" }]
	if { [regexp {^(runtime-check|reassociation) ?(.*)} $want - word rest] } {
	    set want [expr { $allowed ? $rest : "apart" }]
	    if { $got eq "no" && [regexp ":$line:\\d+: --allow $word" $listing] } {
		set got apart
	    }
	} elseif { $allowed && $want ne "no" } {
	    continue
	}
	doall_verify "$name:$line: $want" { $got eq $want } "got $got\n$listing"
    }
}

proc command_test::clauses { folder } {
    foreach name { clauses.c clauses.cc clauses.f90 fixed.f } {
	set source $::command_sources/inputs/$name
	set here $folder/$name
	set build [command_prepare $here $source]
	set listing [command_apply $here]
	command_verify_clauses $name $source [doall_read $here/$name] $listing 0
	# Unoptimized, a variable that lacks its clause is really shared.
	command_verify_patched $name $here $build -O0
    }

    set source $::command_sources/inputs/clauses.c
    set here $folder/clauses.c
    doall_write $here/clauses.c "\n[doall_read $source]"
    command_expect "a changed source is not patched" $here { openmp reports } 0 \
	{source has changed} {0 loops patched}
    set build [command_prepare $here $source]
    set listing [command_apply $here --allow runtime-check,reassociation]
    command_verify_clauses "on request" $source [doall_read $here/clauses.c] \
	$listing 1
    command_verify_patched "on request" $here $build
    command_compile $here clauses.c -I[file dirname $source]
    command_expect "a patched source gets no second patch" $here \
	{ openmp --allow runtime-check,reassociation reports } 0 {0 loops patched}
}

proc command_test::surroundings { folder } {
    foreach name { surroundings.cc surroundings.f90 } {
	set source $::command_sources/inputs/$name
	set here $folder/$name
	set build [command_prepare $here $source]
	set listing [command_apply $here]
	set patch [doall_read $here/openmp.patch]
	set patched [regexp -all -line {^\+.*omp parallel.*\n.* patched} $patch]
	doall_verify "$name: just the marked loops are patched" {
	    $patched == [regexp -all -line {^\+.*omp parallel} $patch]
	    && $patched == [regexp -all {[*!] patched} [doall_read $source]] } \
	    $listing$patch
	set result [doall_command $here {*}$build -O0 -fopenmp -c]
	doall_verify "$name compiles with OpenMP" { [lindex $result 0] eq "0" } \
	    $result
    }
}

proc command_test::edited_bodies { folder } {
    set c "void f (int n, double *a)\n{\n  for (int i = 1; i < n; i++)
	if (a\[i\] > 0)\n a\[i\] *= 2; /* end */\n}\n"
    set fortran "subroutine f (n, a)\nreal a(n)\nrows: do i = 2, n
	a(i) = a(i) * 2 ! end\nend do rows\nend\n"
    foreach { name text edits } [list \
	x.c $c {
	    {*= 2} {+= a[i - 1]} 0 {/* end */} {else a[i] = a[i - 1];} 0
	    {/* end */} {/* other */} 1
	} x.f90 $fortran {
	    {* 2} {+ a(i - 1)} 0 {! end} "\na(1) = a(i)" 0 {! end} {! other} 1
	}] {
	set here $folder/$name
	doall_write $here/$name $text
	command_compile $here $name
	foreach { old new patched } $edits {
	    doall_write $here/$name [string map [list $old $new] $text]
	    command_expect "$name with [string trim $new]: $patched patched" $here \
		{ openmp reports } 0 "$patched loops? patched" \
		[string repeat ! $patched]changed
	}
    }
}

# Each case compiles a header's loop with two sets of flags, in either order.
proc command_test::several_units { folder } {
    doall_write $folder/step.h "static inline void
	step (int n, double *a, const double *b)\n{\n  TYPE s = 0;
	  for (int i = 0; i < n; i++)\n { a\[i\] = b\[i\] / 3; MORE; }\n  keep (s);\n}\n"
    doall_write $folder/unit.c "void keep (double);\nextern STORAGE double scale;
	#include \"step.h\"\ndouble p\[99999\], q\[99999\];
	void NAME (int n, double *a, double *b) { step (n, ARRAYS); }\n"
    set plain { ARRAYS p,q TYPE long MORE {} STORAGE {} }
    foreach { name first second pattern } {
	"the same verdicts" {} {} {1 loop patched}
	"a run-time check" {} { ARRAYS a,b } {--allow runtime-check: b and a}
	"another reduction" { MORE s+=i } { MORE s^=i } {need different clauses}
	"a rounded sum" { MORE s+=i } { MORE s+=i TYPE double } {0 loops patched}
	"a thread-local variable" { MORE a[i]*=scale }
	{ MORE a[i]*=scale STORAGE __thread } thread-local
    } {
	foreach unit { first second } {
	    file delete -force $folder/$unit
	    command_compile $folder unit.c -DNAME=$unit -o $unit.o \
		{*}[lmap { macro value } [dict merge $plain [set $unit]] {
		    string cat -D$macro=$value
		}] {*}[doall_arguments analyze-only]
	    file rename $folder/reports $folder/$unit
	}
	foreach order { { first second } { second first } } {
	    command_expect "$name, reading $order" $folder \
		[list openmp {*}$order] 0 $pattern
	}
	if { $name eq "a run-time check" } {
	    command_expect "the report has the check too" $folder \
		{ report first second } 0 {b and a do not overlap}
	}
    }
}

# Patch the programs of SUITE.  LISTED has a pattern for what some of them must
# list apart.  The results of those in VARYING rest on what a compiler may
# change under any directive.
proc command_patch_suite { folder suite listed { varying {} } } {
    foreach source [lsort [glob -directory $::command_sources/../doall.$suite \
			       *.{c,cc,f90}]] {
	if { [doall_too_new_p $source] } {
	    continue
	}
	set name [file tail $source]
	set here $folder/$name
	set build [command_prepare $here $source]
	set listing [command_apply $here --threshold 0]
	if { [file exists $here/openmp.patch] && $name ni $varying } {
	    command_verify_patched $name $here $build
	}
	if { [dict exists $listed $name] } {
	    doall_verify "$name: listed apart" \
		{ [regexp -- [dict get $listed $name] $listing] } $listing
	}
	file delete -force $here
    }
}

proc command_test::openmp_textbook { folder } {
    command_patch_suite $folder textbook {}
}

proc command_test::openmp_traps { folder } {
    command_patch_suite $folder traps {
	fork-after-loop.c {--allow fork}
	signal-blocked-later.c {--allow signals}
	threadprivate-between-regions.c {--allow threadprivate}
	flush-to-zero.c {--allow fenv}
	round-upward-after-warm-up.c {--allow fenv}
	sqrt-errno-and-flags.c {--allow errno}
	thread-local-gain.c {thread-local}
	overlap-by-one.c {--allow runtime-check}
	vla-larger-than-worker-stack.c {--allow stack}
	vector-exp-rounds-differently.f90 {vector version}
	odd-trip-counts.c {used after the loop}
    } { constant-in-local-object.cc fmax-of-two-zeros.c }
}
