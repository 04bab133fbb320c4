include(rules.cmake)

set(emulated -DEMULATED_FMA)
set(storage16 -DSTORAGE_16BIT)
set(here ${CMAKE_CURRENT_SOURCE_DIR})

s2vk_add_shader(s2vk_core convert                 ${here}/convert.comp     PROMISED)
s2vk_add_shader(s2vk_core convert_16bit           ${here}/convert.comp     PROMISED ${storage16})
s2vk_add_shader(s2vk_core convert_emulated        ${here}/convert.comp     ${emulated})
s2vk_add_shader(s2vk_core checkpoints             ${here}/checkpoints.comp PROMISED)
s2vk_add_shader(s2vk_core checkpoints_emulated    ${here}/checkpoints.comp ${emulated})
s2vk_add_shader(s2vk_core strips                  ${here}/strips.comp      PROMISED)
s2vk_add_shader(s2vk_core strips_16bit            ${here}/strips.comp      PROMISED ${storage16})
s2vk_add_shader(s2vk_core strips_emulated         ${here}/strips.comp      ${emulated})
