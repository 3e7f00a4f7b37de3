#ifndef MORDANT_EXPORT_H
#define MORDANT_EXPORT_H

/* Marks what a shared build exports. The CMake targets and the pkg-config file define MORDANT_SHARED. */
#if !defined(MORDANT_SHARED)
#define MORDANT_API
#elif defined(_WIN32) && defined(mordant_EXPORTS)
#define MORDANT_API __declspec(dllexport)
#elif defined(_WIN32)
#define MORDANT_API __declspec(dllimport)
#elif defined(__GNUC__)
#define MORDANT_API __attribute__((visibility("default")))
#else
#define MORDANT_API
#endif

#endif
