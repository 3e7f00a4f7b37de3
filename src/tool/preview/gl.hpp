// OpenGL without a display.
#pragma once

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "src/tool/files/bitmap.hpp"

namespace tool {

/// An OpenGL 3.3 context on the first device that offers one, drawing into a square image. Destroying it
/// frees every object that was made in it.
class Canvas {
public:
    Canvas(int size, int samples);
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas();

    /// Red, green and blue bytes, from the top row down.
    std::vector<std::uint8_t> read() const;

private:
    EGLDisplay display_;
    int size_;
    GLuint drawn_;
    GLuint resolved_;
};

GLuint link_program(const std::string& vertex_source, const std::string& fragment_source);

/// Makes a buffer, and leaves it bound to `target`.
GLuint upload(GLenum target, std::span<const std::byte> bytes);

/// With mipmaps, and no larger than the device allows. It is left bound.
GLuint upload_texture(Bitmap given);

/// Replaces the contents of the buffer that is bound to `target`.
void refill(GLenum target, std::span<const std::byte> bytes);

/// OpenGL takes an offset into a buffer as a pointer.
inline const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace tool
