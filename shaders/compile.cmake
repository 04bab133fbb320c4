find_program(GLSLC glslc REQUIRED)
find_program(SPIRV_DIS spirv-dis REQUIRED)
set(S2VK_SHADER_DIR ${CMAKE_CURRENT_LIST_DIR} CACHE INTERNAL "")

# s2vk_add_shader(TARGET NAME SOURCE [FLAG...]) compiles and audits a shader. TARGET's sources get
# its words from "NAME.inc".
function(s2vk_add_shader target name source)
    set(folder ${PROJECT_BINARY_DIR}/shaders)
    set(out ${folder}/${name})
    set(compile ${GLSLC} --target-env=vulkan1.2 -Werror -I${PROJECT_SOURCE_DIR}/lib
        -I${S2VK_SHADER_DIR} ${ARGN} ${source})
    file(MAKE_DIRECTORY ${folder})
    add_custom_command(OUTPUT ${out}.inc
        COMMAND ${compile} -S -o ${out}.plain.spvasm
        COMMAND ${compile} -O -MD -MF ${out}.d -MT ${out}.inc -o ${out}.spv
        COMMAND ${SPIRV_DIS} ${out}.spv -o ${out}.spvasm
        COMMAND ${CMAKE_COMMAND} -DSOURCE_LISTING=${out}.plain.spvasm -DLISTING=${out}.spvasm
            -DBINARY=${out}.spv -DOUTPUT=${out}.inc -P ${S2VK_SHADER_DIR}/audit.cmake
        DEPENDS ${source} ${S2VK_SHADER_DIR}/audit.cmake
        DEPFILE ${out}.d
        COMMENT "Compiling and auditing the shader ${name}"
        VERBATIM)
    add_custom_target(shader_${name} DEPENDS ${out}.inc)
    add_dependencies(${target} shader_${name})
    target_include_directories(${target} PRIVATE ${folder})
endfunction()
