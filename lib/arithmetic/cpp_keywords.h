// What the shared arithmetic's keywords mean in C++. See parameters.h.
#pragma once

#define FUNCTION [[maybe_unused, gnu::always_inline]] inline
#define INOUT(Type) Type& // NOLINT(bugprone-macro-parentheses): a type
#define EXACT
