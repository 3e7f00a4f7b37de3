// The public headers compile after <windows.h> and <X11/Xlib.h>, whose macros take common words.
#include <Eigen/Geometry>
#include <coroutine>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <tl/expected.hpp>
#include <unordered_map>
#include <variant>

// NOLINTBEGIN(bugprone-macro-parentheses,modernize-macro-to-enum): as those headers have them.
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define small char
#define interface struct
#define IN
#define OUT
#define ERROR 0
#define None 0L
#define Bool int
#define Status int
#define Always 2
// NOLINTEND(bugprone-macro-parentheses,modernize-macro-to-enum)

#include <mordant/mordant.h>

#include <mordant/mordant.hpp>
#include <mordant/procedural/procedural.hpp>

static_assert(max(1, 2) == 2 && min(1, 2) == 1, "the game's macros are left as they were");
