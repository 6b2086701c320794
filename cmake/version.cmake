# Run at every build. It rewrites `output` only when the commit has changed.
set(commit "unknown")
if(EXISTS ${source}/.git)
  execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
                  WORKING_DIRECTORY ${source} OUTPUT_VARIABLE described
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(described)
    set(commit ${described})
  endif()
endif()
configure_file(${source}/runner/system/version.cpp.in ${output} @ONLY)
