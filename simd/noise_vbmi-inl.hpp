// `evaluate` for AVX-512 with VBMI, whose permutes hold the tables in registers. A part of noise.cpp, read
// once for each such target. Highway 1.0 has no permute across two vectors, hence the intrinsics.
// NOLINTBEGIN(portability-simd-intrinsics)

alignas(64) constexpr auto float_gradients = [] {
    std::array<std::array<float, 16>, 3> floats{};
    for (std::size_t i = 0; i < 48; ++i) floats[i / 16][i % 16] = gradients[i / 16][i % 16];
    return floats;
}();

/// Each byte's entry in a table of 256.
HWY_INLINE __m512i look_up(const std::uint8_t* table, __m512i bytes) {
    const __m512i low =
        _mm512_permutex2var_epi8(_mm512_loadu_si512(table), bytes, _mm512_loadu_si512(table + 64));
    const __m512i high =
        _mm512_permutex2var_epi8(_mm512_loadu_si512(table + 128), bytes, _mm512_loadu_si512(table + 192));
    return _mm512_mask_blend_epi8(_mm512_movepi8_mask(bytes), low, high);
}

/// Each lane's cell modulo 256 in all four of its bytes, plus the bytes of `steps`. A cell too large to
/// convert gives 2^31, and is itself a multiple of 256.
HWY_INLINE __m512i spread(Float cell, int steps) {
    const __m512i first_bytes = _mm512_set4_epi32(0x0C0C0C0C, 0x08080808, 0x04040404, 0);
    return _mm512_add_epi8(_mm512_shuffle_epi8(_mm512_cvttps_epi32(cell.raw), first_bytes),
                           _mm512_set1_epi32(steps));
}

/// `hash_cell` for each lane.
HWY_INLINE Word hash_cells(Float i, Float j, Float k) {
    const __m512i along_x = look_up(hash_tables.next.data(), spread(i, 0x01000100));
    const __m512i along_y = look_up(hash_tables.next.data(), _mm512_add_epi8(along_x, spread(j, 0x01010000)));
    return Word{look_up(hash_tables.gradient_pair.data(), _mm512_add_epi8(along_y, spread(k, 0)))};
}

HWY_INLINE Float gradient(std::size_t axis, Word hashes) {
    return hn::TableLookupLanes(hn::Load(Floats(), float_gradients[axis].data()),
                                hn::Indices512<float>{hashes.raw});
}

// Each product is exact and one of the three is zero, so fusing leaves the one rounding as it is.
template <int Nibble>
HWY_INLINE Float corner(Word hashes, Float x, Float y, Float z) {
    const Word own = hn::ShiftRight<4 * Nibble>(hashes);
    return hn::MulAdd(gradient(2, own), z, hn::MulAdd(gradient(1, own), y, hn::Mul(gradient(0, own), x)));
}

/// Each lane's corner hashes, and its offset in the cell.
struct Located {
    Word hashes;
    Float x, y, z;
};

HWY_INLINE Located locate(const float* xs, const float* ys, const float* zs) {
    const Float x = hn::LoadU(Floats(), xs);
    const Float y = hn::LoadU(Floats(), ys);
    const Float z = hn::LoadU(Floats(), zs);
    return {hash_cells(hn::Floor(x), hn::Floor(y), hn::Floor(z)), hn::Sub(x, hn::Floor(x)),
            hn::Sub(y, hn::Floor(y)), hn::Sub(z, hn::Floor(z))};
}

HWY_INLINE Float blend_corners(const Located& point) {
    const auto [h, x0, y0, z0] = point;
    const Float one = hn::Set(Floats(), 1.0F);
    const Float x1 = hn::Sub(x0, one);
    const Float y1 = hn::Sub(y0, one);
    const Float z1 = hn::Sub(z0, one);
    const Float u = fade(x0);
    const Float v = fade(y0);
    const Float back = blend(v, blend(u, corner<0>(h, x0, y0, z0), corner<2>(h, x1, y0, z0)),
                             blend(u, corner<4>(h, x0, y1, z0), corner<6>(h, x1, y1, z0)));
    const Float front = blend(v, blend(u, corner<1>(h, x0, y0, z1), corner<3>(h, x1, y0, z1)),
                              blend(u, corner<5>(h, x0, y1, z1), corner<7>(h, x1, y1, z1)));
    return blend(fade(z0), back, front);
}

/// Noise at whole vectors of floats, which need not be reduced. Hashing runs a vector ahead, which hides its
/// long chain of lookups.
void evaluate(const float* xs, const float* ys, const float* zs, std::size_t count, float* out) {
    if (count == 0) return;
    Located point = locate(xs, ys, zs);
    std::size_t i = lanes;
    for (; i < count; i += lanes) {
        const Located next = locate(xs + i, ys + i, zs + i);
        hn::StoreU(blend_corners(point), Floats(), out + i - lanes);
        point = next;
    }
    hn::StoreU(blend_corners(point), Floats(), out + i - lanes);
}

HWY_INLINE void evaluate(PointBlock& points, float* out) {
    evaluate(points.axes[0].data(), points.axes[1].data(), points.axes[2].data(), points.count, out);
}

// NOLINTEND(portability-simd-intrinsics)
