# Refuses a shader whose results a driver could change. LISTING is its optimised SPIR-V as text,
# and SOURCE_LISTING the same before optimisation.

function(refuse reason)
    message(FATAL_ERROR "${LISTING}: ${reason}")
endfunction()

# Every float operation must forbid contraction.
file(STRINGS ${LISTING} operations REGEX "= Op(FAdd|FSub|FMul|FDiv|VectorTimesScalar|FmaKHR|ExtInst .* Fma) ")
list(TRANSFORM operations REPLACE "^ *(%[^ ]+) .*" "\\1")
file(STRINGS ${LISTING} protected REGEX "OpDecorate .* NoContraction")
list(TRANSFORM protected REPLACE ".*OpDecorate (%[^ ]+) .*" "\\1")
if(protected)
    list(REMOVE_ITEM operations ${protected})
endif()
if(operations)
    refuse("operations that a driver may contract: ${operations}")
endif()

# A shader that promises to fuse must do so everywhere.
file(STRINGS ${LISTING} promises REGEX "OpCapability FMAKHR")
file(STRINGS ${LISTING} unpromised REGEX "= OpExtInst .* Fma ")
if(promises AND unpromised)
    refuse("an fma that a driver may split: ${unpromised}")
endif()

# Of the built-in functions, only those with one right answer may appear.
file(STRINGS ${LISTING} inexact REGEX "= Op(ExtInst|Dot|FRem|FMod|Matrix|VectorTimesMatrix|Image)")
list(FILTER inexact EXCLUDE REGEX
    "OpExtInstImport| (Fma|FAbs|[FSU](Min|Max|Clamp)|(Pack|Unpack)Double2x32) ")
if(inexact)
    refuse("operations whose results differ among drivers: ${inexact}")
endif()

# A bare division is up to 2.5 ULP off. Inlining hides who divides, so read the plain listing.
set(may_divide divide rough_divide)
set(may_divide_roughly edge_ratio fast_structure_error)
file(STRINGS ${SOURCE_LISTING} lines REGEX "= OpFunction |= OpFDiv |OpFunctionCall .* %rough_divide_")
foreach(line IN LISTS lines)
    if(line MATCHES "%([A-Za-z0-9_]+) = OpFunction ")
        string(REGEX REPLACE "_f1_.*" "" function ${CMAKE_MATCH_1})
    elseif(line MATCHES OpFDiv AND NOT function IN_LIST may_divide)
        refuse("an uncorrected division in ${function}")
    elseif(line MATCHES OpFunctionCall AND NOT function IN_LIST may_divide_roughly)
        refuse("an uncorrected division in ${function}")
    endif()
endforeach()
