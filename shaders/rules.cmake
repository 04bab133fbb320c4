find_program(GLSLC glslc REQUIRED)
find_program(SPIRV_DIS spirv-dis REQUIRED)
find_program(SPIRV_AS spirv-as REQUIRED)
set(S2VK_SHADER_DIR ${CMAKE_CURRENT_LIST_DIR} CACHE INTERNAL "")

# s2vk_add_shader(TARGET NAME SOURCE [PROMISED] [FLAG...]) compiles and audits a shader. TARGET's
# sources get its words from "NAME.inc", and with PROMISED also from "NAME_promised.inc".
function(s2vk_add_shader target name source)
    set(out ${PROJECT_BINARY_DIR}/shaders/${name})
    cmake_parse_arguments(shader PROMISED "" "" ${ARGN})
    set(outputs ${out}.inc)
    if(shader_PROMISED)
        list(APPEND outputs ${out}_promised.inc)
    endif()
    add_custom_command(OUTPUT ${outputs}
        COMMAND ${CMAKE_COMMAND} -DGLSLC=${GLSLC} -DSPIRV_DIS=${SPIRV_DIS} -DSPIRV_AS=${SPIRV_AS}
            -DSOURCE=${source} "-DFLAGS=${shader_UNPARSED_ARGUMENTS}" -DPROMISED=${shader_PROMISED}
            -DOUT=${out} -P ${S2VK_SHADER_DIR}/compile.cmake
        DEPENDS ${S2VK_SHADER_DIR}/compile.cmake ${S2VK_SHADER_DIR}/audit.cmake
        DEPFILE ${out}.d
        COMMENT "Compiling and auditing the shader ${name}"
        VERBATIM)
    add_custom_target(shader_${name} DEPENDS ${out}.inc)
    add_dependencies(${target} shader_${name})
    target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/shaders)
endfunction()
