# Installing doall, and building a program with it.

# The manual's solver.c is the smallest program that starts threads.
proc manual_solver { folder } {
    file copy -force $::manual_suites/doall.install/blend.c $folder/solver.c
}

# Check that SCRIPT leaves in FOLDER an a.out that runs on threads.
proc manual_builds { name folder script args } {
    manual_solver $folder
    file delete $folder/a.out
    manual_expect $name $folder "$script
	OMP_NUM_THREADS=2 OMP_DISPLAY_AFFINITY=true OMP_AFFINITY_FORMAT=thread-%n ./a.out" \
	{0\.75.*thread-1} {*}$args
}

# The last line of each block compiles the user's program.
proc manual_test::first_steps { folder } {
    foreach page { README.md docs/install.md } {
	set lines [split [manual_block $page "sudo make install"] \n]
	manual_builds "$page: install and compile" $folder \
	    "cd '$::manual_checkout'\n[join [lrange $lines 0 end-1] \n]
	     cd '$folder'\n[lindex $lines end]" STAGE=$folder/[file tail $page]
    }
    manual_builds "usage.md: two flags" $folder [manual_block docs/usage.md -ldoall]
    file link -symbolic $folder/DOALL $::manual_checkout
    manual_builds "install.md: without installing" $folder \
	[manual_block docs/install.md DOALL/build] STAGE=$folder/empty
}

proc manual_test::other_compilers { folder } {
    set other "\[ \"\$1\" != -print-file-name=plugin \] || exec echo /other/plugin
	exec gcc \"\$@\""
    manual_stub $folder/bin/gcc-14 $other
    manual_stub $folder/gcc-16/bin/gcc $other
    manual_stub $folder/bin/micromamba ""
    foreach { part plugin } {
	CC=gcc-14 stage/other/plugin micromamba gcc-16/lib/doall
    } {
	manual_expect "install.md: $part installs for that GCC" $folder \
	    "cd '$::manual_checkout'\n[manual_block docs/install.md $part]
	     test -f '$folder/$plugin/doall.so'" "" STAGE=$folder/stage
    }
}

proc manual_test::build_systems { folder } {
    set prefix $folder/prefix
    manual_try $::manual_checkout "make install" PREFIX=$prefix
    manual_builds "install.md: pkg-config" $folder \
	[manual_block docs/install.md PKG_CONFIG_PATH] PREFIX=$prefix STAGE=$folder/empty
    doall_write $folder/CMakeLists.txt "cmake_minimum_required(VERSION 4.4)
	project(example C)\nadd_executable(app solver.c)
	[manual_block docs/install.md find_package]\n"
    manual_builds "install.md: CMake" $folder \
	"cmake -B out -DCMAKE_BUILD_TYPE=Release\ncmake --build out
	 doall report out\ncp out/app a.out" CMAKE_PREFIX_PATH=$prefix STAGE=$folder/empty
}

proc manual_test::mpi { folder } {
    if { ![doall_system_libraries_p] } {
	unsupported "Debian's MPI with a GCC that has its own libraries"
	return
    }
    manual_solver $folder
    manual_stub $folder/bin/mpicc {exec mpicc.mpich "$@"}
    manual_stub $folder/bin/mpirun \
	{exec mpirun.mpich -launcher fork -hosts 127.0.0.1 -localhost 127.0.0.1 "$@"}
    manual_expect "install.md: MPI" $folder [manual_block docs/install.md mpirun] \
	{^0\.75\n0\.75\n} UCX_TLS=self,sm
}
