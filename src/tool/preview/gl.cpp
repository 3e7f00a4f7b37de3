#include "src/tool/preview/gl.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace tool {
namespace {

bool make_current(EGLDisplay display) {
    const std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE)
        return false;
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
    return context != EGL_NO_CONTEXT &&
           eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE;
}

/// The device platform covers both graphics cards and Mesa's software renderer.
EGLDisplay open_display() {
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) {
        eglQueryDevicesEXT(devices.size(), devices.data(), &count);
    }
    for (EGLDeviceEXT device : std::span{devices}.first(static_cast<std::size_t>(count))) {
        EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        if (make_current(display)) return display;
    }
    throw std::runtime_error(
        "no EGL device offers OpenGL 3.3; on Debian, install libegl1 and libgl1-mesa-dri");
}

GLuint make_framebuffer(int size, int samples) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (const auto& [format, attachment] : {std::pair<GLenum, GLenum>{GL_RGBA8, GL_COLOR_ATTACHMENT0},
                                             {GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT}}) {
        GLuint storage = 0;
        glGenRenderbuffers(1, &storage);
        glBindRenderbuffer(GL_RENDERBUFFER, storage);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size, size);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
    }
    return framebuffer;
}

}  // namespace

Canvas::Canvas(int size, int samples)
    : display_(open_display()),
      size_(size),
      drawn_(make_framebuffer(size, samples)),
      resolved_(make_framebuffer(size, 0)) {
    glBindFramebuffer(GL_FRAMEBUFFER, drawn_);
    glViewport(0, 0, size, size);
    glEnable(GL_DEPTH_TEST);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
}

Canvas::~Canvas() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display_);
}

std::vector<std::uint8_t> Canvas::read() const {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_);
    glBlitFramebuffer(0, 0, size_, size_, 0, 0, size_, size_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_);
    const auto side = static_cast<std::size_t>(size_);
    std::vector<std::uint8_t> pixels(3 * side * side);
    for (std::size_t row = 0; row < side; ++row) {
        glReadPixels(0, static_cast<GLint>(side - 1 - row), size_, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     &pixels[3 * side * row]);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, drawn_);
    if (const GLenum error = glGetError(); error != GL_NO_ERROR)
        throw std::runtime_error("OpenGL failed with error " + std::to_string(error));
    return pixels;
}

GLuint link_program(const std::string& vertex_source, const std::string& fragment_source) {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, source] :
         {std::pair<GLenum, const char*>{GL_VERTEX_SHADER, vertex_source.c_str()},
          {GL_FRAGMENT_SHADER, fragment_source.c_str()}}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE) return program;
    std::array<char, 1024> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    throw std::runtime_error(std::string("the shaders do not link: ") + log.data());
}

GLuint upload(GLenum target, std::span<const std::byte> bytes) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    refill(target, bytes);
    return buffer;
}

GLuint upload_texture(Bitmap given) {
    GLint longest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
    const Bitmap bitmap = shrunk(std::move(given), longest);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, bitmap.width, bitmap.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 bitmap.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

void refill(GLenum target, std::span<const std::byte> bytes) {
    glBufferData(target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
}

}  // namespace tool
