# Compiles SOURCE with FLAGS, audits it, and writes its words to OUT.inc for C++ to include.
cmake_minimum_required(VERSION 3.25)

set(compile ${GLSLC} --target-env=vulkan1.2 -Werror -I${CMAKE_CURRENT_LIST_DIR}
    -I${CMAKE_CURRENT_LIST_DIR}/../lib ${FLAGS} ${SOURCE})
set(SOURCE_LISTING ${OUT}.plain.spvasm)
set(LISTING ${OUT}.spvasm)
execute_process(COMMAND ${compile} -S -o ${SOURCE_LISTING} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${compile} -O -MD -MF ${OUT}.d -MT ${OUT}.inc -o ${OUT}.spv
    COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${SPIRV_DIS} ${OUT}.spv -o ${LISTING} COMMAND_ERROR_IS_FATAL ANY)

# glslang ignores `precise` on fma(), which leaves a driver free to split or regroup it.
file(STRINGS ${LISTING} decorations REGEX "= OpExtInst .* Fma ")
list(TRANSFORM decorations REPLACE "^ *(%[^ ]+) .*" "OpDecorate \\1 NoContraction\n")
list(JOIN decorations "" decorations)
file(READ ${LISTING} listing)
string(FIND "${listing}" "OpDecorate" first)
string(SUBSTRING "${listing}" 0 ${first} before)
string(SUBSTRING "${listing}" ${first} -1 after)
file(WRITE ${LISTING} "${before}${decorations}${after}")
execute_process(COMMAND ${SPIRV_AS} --target-env vulkan1.2 ${LISTING} -o ${OUT}.spv
    COMMAND_ERROR_IS_FATAL ANY)

include(${CMAKE_CURRENT_LIST_DIR}/audit.cmake)

file(READ ${OUT}.spv bytes HEX)
string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words ${bytes})
file(WRITE ${OUT}.inc "${words}")
