# unify(TARGET NAME FILE...): adds the files to TARGET as one translation unit, since parsing the
# standard headers costs more than compiling most files. Names in their unnamed namespaces must
# therefore differ. With NOUGHTS_UNITY off, each is compiled alone.
function(unify target name)
  if(NOT NOUGHTS_UNITY)
    target_sources(${target} PRIVATE ${ARGN})
    return()
  endif()
  list(TRANSFORM ARGN REPLACE "(.+)" "#include \"\\1\"  // NOLINT(bugprone-suspicious-include)\n"
    OUTPUT_VARIABLE lines)
  string(JOIN "" text ${lines})
  # Clang's analyser looks into included files only where the including one is so named.
  set(source ${CMAKE_CURRENT_BINARY_DIR}/UnifiedSource-${name}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT "@text@")
  target_sources(${target} PRIVATE ${source})
  # clang-tidy looks for its settings beside the unit.
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/.clang-tidy)
    configure_file(.clang-tidy .clang-tidy COPYONLY)
  endif()
endfunction()

# unify_folders(TARGET FOLDER... [BUT REGEX]): the same for all the sources in these folders, but
# for those whose paths match.
function(unify_folders target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" BUT "")
  list(TRANSFORM given_UNPARSED_ARGUMENTS APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
  list(TRANSFORM sources PREPEND /)
  if(given_BUT)
    list(FILTER sources EXCLUDE REGEX ${given_BUT})
  endif()
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR})
  cmake_path(GET ARGV1 FILENAME name)
  unify(${target} ${name} ${sources})
endfunction()
