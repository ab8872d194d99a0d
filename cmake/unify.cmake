# unify(TARGET NAME [COLD] FILE...): adds the files to TARGET as one translation unit, since parsing
# the standard headers and instantiating their templates costs more than compiling most files. Names
# in their unnamed namespaces must therefore differ. With NOUGHTS_UNITY off, each is compiled alone.
#
# COLD marks code that mostly waits for a bot, or runs once for a command. It is only lightly
# optimised, which takes a third off the time to compile it.
function(unify target name)
  cmake_parse_arguments(PARSE_ARGV 2 given COLD "" "")
  set(sources ${given_UNPARSED_ARGUMENTS})
  if(NOUGHTS_UNITY)
    list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"  // NOLINT(bugprone-suspicious-include)\n"
      OUTPUT_VARIABLE lines)
    string(JOIN "" text ${lines})
    # The folder is the same when another project fetches this one, so a compiler cache serves both.
    set(folder ${CMAKE_BINARY_DIR}/noughts-units/${target})
    # Clang's analyser looks into included files only where the including one is so named.
    set(sources ${folder}/UnifiedSource-${name}.cpp)
    file(CONFIGURE OUTPUT ${sources} @ONLY CONTENT "@text@")
    # clang-tidy looks for its settings beside the unit.
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/.clang-tidy)
      configure_file(.clang-tidy ${folder}/.clang-tidy COPYONLY)
    endif()
  endif()
  target_sources(${target} PRIVATE ${sources})
  if(given_COLD)
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -Og)
  endif()
endfunction()

# unify_folders(TARGET NAME [COLD] FOLDER... [ONLY REGEX] [BUT REGEX]): the same for the sources in
# these folders, narrowed by their paths.
function(unify_folders target name)
  cmake_parse_arguments(PARSE_ARGV 2 given COLD "ONLY;BUT" "")
  list(TRANSFORM given_UNPARSED_ARGUMENTS APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
  list(TRANSFORM sources PREPEND /)
  if(given_ONLY)
    list(FILTER sources INCLUDE REGEX ${given_ONLY})
  endif()
  if(given_BUT)
    list(FILTER sources EXCLUDE REGEX ${given_BUT})
  endif()
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR})
  if(given_COLD)
    list(PREPEND sources COLD)
  endif()
  unify(${target} ${name} ${sources})
endfunction()
