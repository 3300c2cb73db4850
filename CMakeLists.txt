# Builds the two WebAssembly modules into build/wasm and the static site into build/site.
# Configure through emcmake; ./serve.py --build-only does it all.
cmake_minimum_required(VERSION 3.18)
project(plinth C)
if(NOT EMSCRIPTEN)
  message(FATAL_ERROR "Plinth builds with Emscripten: run ./serve.py --build-only")
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_USE_RESPONSE_FILE_FOR_INCLUDES OFF)
set(CMAKE_EXECUTABLE_SUFFIX .mjs)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/build/wasm)
set(CMAKE_C_FLAGS_RELEASE "")
set(GENERATED ${PROJECT_BINARY_DIR}/generated)

# The compiler gets these headers alone: their parent folder would bring in the host's libc.
set(HOST_HEADERS ENV CMAKE_INCLUDE_PATH ENV CMAKE_PREFIX_PATH /usr /usr/local /opt/homebrew /opt/local)
find_path(CGLM_PARENT cglm/cglm.h PATHS ${HOST_HEADERS} PATH_SUFFIXES include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_path(STB_PARENT stb/stb_image.h PATHS ${HOST_HEADERS} PATH_SUFFIXES include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(COPY ${CGLM_PARENT}/cglm/ DESTINATION ${GENERATED}/cglm)
configure_file(${STB_PARENT}/stb/stb_image.h ${GENERATED}/stb_image.h COPYONLY)

# shaders/some_topic.glsl becomes the string SOME_TOPIC_GLSL, without comments or indents.
file(GLOB SHADERS CONFIGURE_DEPENDS shaders/*.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${SHADERS})
foreach(shader ${SHADERS})
  get_filename_component(name ${shader} NAME_WE)
  string(TOUPPER ${name} name)
  file(READ ${shader} text)
  string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
  string(REGEX REPLACE "\n[ \n]*" "\\\\n" text "${text}")
  string(APPEND SHADER_STRINGS "#define ${name}_GLSL \"${text}\"\n")
endforeach()
file(CONFIGURE OUTPUT ${GENERATED}/shaders.h CONTENT "@SHADER_STRINGS@" @ONLY)

file(GLOB IMPORT_SOURCES CONFIGURE_DEPENDS src/core/*.c src/formats/*.c src/mesh/*.c
  src/wasm/bridge.c src/wasm/mounted_file.c src/wasm/import_*.c)
file(GLOB ENGINE_SOURCES CONFIGURE_DEPENDS src/core/*.c src/scene/*.c src/render/*.c
  src/wasm/bridge.c src/wasm/engine_*.c)
set(IMPORT_LINK -lworkerfs.js -sENVIRONMENT=worker -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8)
set(ENGINE_LINK -sENVIRONMENT=web -sFILESYSTEM=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0 -sGL_POOL_TEMP_BUFFERS=0
  -sEXPORTED_RUNTIME_METHODS=HEAPU8)

function(add_module name kind)
  add_executable(${name} ${${kind}_SOURCES})
  target_include_directories(${name} PRIVATE src)
  target_include_directories(${name} SYSTEM PRIVATE ${GENERATED})
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
    -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext ${ARGN})
  target_link_options(${name} PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sABORTING_MALLOC=0 ${${kind}_LINK} ${ARGN})
endfunction()

add_module(import IMPORT -O2 -flto)
add_module(engine ENGINE -Oz -flto)
target_link_options(import PRIVATE -O3 -sMALLOC=emmalloc)
target_link_options(engine PRIVATE -sMALLOC=emmalloc)

# Every embed downloads the importer, so only what runs for each vertex is compiled for speed.
set(COLD_SOURCES ${IMPORT_SOURCES})
list(FILTER COLD_SOURCES INCLUDE REGEX "/(wasm/.*|mtl|bmp|tga|image|sniff|words|lines|coarsen|notes)\\.c$")
set_source_files_properties(${COLD_SOURCES} PROPERTIES COMPILE_OPTIONS -Oz)

set(SANITIZE -O1 -g2 -fsanitize=address,undefined -fno-sanitize-recover=all)
add_module(import-sanitized IMPORT ${SANITIZE})
add_module(engine-sanitized ENGINE ${SANITIZE})
set_target_properties(import-sanitized engine-sanitized PROPERTIES EXCLUDE_FROM_ALL ON)
target_link_options(import-sanitized PRIVATE -sINITIAL_MEMORY=320MB)
target_link_options(engine-sanitized PRIVATE -sINITIAL_MEMORY=320MB)
add_custom_target(sanitized DEPENDS import-sanitized engine-sanitized)

find_program(NODE node NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(GLOB_RECURSE SITE_SOURCES CONFIGURE_DEPENDS web/* assets/*)
add_custom_command(OUTPUT site.stamp
  COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/tools/build-site.js
  COMMAND ${CMAKE_COMMAND} -E touch site.stamp
  DEPENDS import engine ${SITE_SOURCES} tools/build-site.js package-lock.json
  COMMENT "Bundling the site")
add_custom_target(site ALL DEPENDS site.stamp)
