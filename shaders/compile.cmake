# Compiles SOURCE with FLAGS, audits it, and writes its words to OUT.inc for C++ to include.
# With PROMISED, OUT_promised.inc gets the same shader with the fma of VK_KHR_shader_fma.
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

# Audits LISTING, and turns it into NAME.inc.
function(embed name)
    include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/audit.cmake)
    execute_process(COMMAND ${SPIRV_AS} --target-env vulkan1.2 ${LISTING} -o ${name}.spv
        COMMAND_ERROR_IS_FATAL ANY)
    file(READ ${name}.spv bytes HEX)
    string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words ${bytes})
    file(WRITE ${name}.inc "${words}")
endfunction()

embed(${OUT})
if(NOT PROMISED)
    return()
endif()

# GLSL has no word for it, so the listing is rewritten.
set(LISTING ${OUT}_promised.spvasm)
set(declarations "OpCapability FMAKHR\nOpExtension \"SPV_KHR_fma\"\n")
file(WRITE ${LISTING} "${declarations}")
execute_process(COMMAND ${SPIRV_AS} ${LISTING} -o ${OUT}_promised.spv
    RESULT_VARIABLE is_too_old ERROR_QUIET)
if(is_too_old)
    message(WARNING "This spirv-as lacks SPV_KHR_fma, so the shaders will not use it")
    file(COPY_FILE ${OUT}.inc ${OUT}_promised.inc)
    return()
endif()
string(REGEX REPLACE "\n( *%[0-9]+ = OpExtInstImport)" "\n${declarations}\\1" before "${before}")
string(REGEX REPLACE "OpExtInst (%[^ ]+) %[0-9]+ Fma " "OpFmaKHR \\1 " after "${after}")
file(WRITE ${LISTING} "${before}${decorations}${after}")
embed(${OUT}_promised)
