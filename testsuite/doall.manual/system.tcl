# A system on which the manual's commands run as they are written, with no
# effect outside the suite's folder.
#
# It has a copy of the sources, whose build is the real one by links.  "sudo"
# installs under $STAGE, where the compilers then find doall.

set manual_system [doall_folder system]
set manual_checkout $manual_system/doall

proc manual_stub { path script } {
    doall_write $path "#!/bin/sh\n$script\n"
    file attributes $path -permissions +x
}

# COMMAND for the shell, with its program's whole path.
proc manual_real { command } {
    return "'[lindex [auto_execok [lindex $command 0]] 0]' [lrange $command 1 end]"
}

# Run SCRIPT in FOLDER with the variables ARGS, as doall_command does.  "make"
# takes $OVERRIDES last.
proc manual_try { folder script args } {
    set stage $::manual_system/stage
    return [doall_command $folder -i LC_ALL=C HOME=$folder STAGE=$stage \
		PATH=$folder/bin:$::manual_system/bin:$stage/usr/local/bin:$::env(PATH) \
		{*}$args bash -e -o pipefail -c $script]
}

# Check that SCRIPT succeeds in FOLDER, and prints something like PATTERN.
proc manual_expect { name folder script pattern args } {
    lassign [manual_try $folder $script {*}$args] status output errors
    doall_verify $name { $status eq "0" && [regexp -- $pattern $output$errors] } \
	"status $status\n$errors$output"
}

proc manual_make_system {} {
    set checkout $::manual_checkout
    set bin $::manual_system/bin
    file mkdir $checkout
    foreach part { Makefile docs packaging passes plugin runtime scripts testsuite tools } {
	file copy $::doall_root/$part $checkout
    }
    set kept { -o all -o test-programs }
    foreach path [glob -directory $::doall_build doall doall*.so libdoall*.a generate \
		      testsuite/doall.passes/{driver,manual,arcs,compiled}] {
	set name [string range $path [string length $::doall_root/] end]
	file mkdir [file dirname $checkout/$name]
	file link -symbolic $checkout/$name $path
	lappend kept -o $name
    }

    manual_stub $bin/make "\[ ! -d passes \] || set -- $kept \"\$@\"
	exec [manual_real make] \"\$@\" \$OVERRIDES"
    manual_stub $bin/sudo {exec env DESTDIR="$STAGE" "$@"}
    manual_stub $bin/dpkg-query {echo installed}
    manual_stub $bin/apt-get {exit 1}
    set plugins [exec {*}$::cc -print-file-name=plugin]
    foreach { name compiler } [list gcc $::cc cc $::cc g++ $::cxx gfortran $::fc] {
	manual_stub $bin/$name "exec [manual_real $compiler] \
	    -iplugindir=\"\$STAGE\"'$plugins' -L\"\$STAGE/usr/local/lib\" \"\$@\""
    }
    manual_expect "doall installs" $checkout "sudo make install" ""
}
