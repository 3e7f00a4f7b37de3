// `evaluate` for targets with only a 16-byte shuffle. A part of noise.cpp, read once for each such target.

// 0.5, -0.5 and 0 differ only in their top byte, so one byte shuffle looks up a float. The gradients are
// therefore kept halved and the offsets doubled, which is exact.
alignas(16) constexpr auto half_gradients = [] {
    std::array<std::array<std::uint8_t, 16>, 3> bytes{};
    for (std::size_t i = 0; i < 48; ++i) {
        const float half = 0.5F * static_cast<float>(gradients[i / 16][i % 16]);
        bytes[i / 16][i % 16] = static_cast<std::uint8_t>(std::bit_cast<std::uint32_t>(half) >> 24U);
    }
    return bytes;
}();

/// Each lane's halved gradients, by axis, then by the corner's z, then by its 2y + x.
struct CornerGradients {
    HWY_ALIGN float values[3][2][4][lanes];
};

HWY_INLINE void expand(Word hashes, CornerGradients& out) {
    const Words dw;
    const Bytes db;
    const Word top = hn::Set(dw, 0xFF000000U);
    for (std::size_t z = 0; z < 2; ++z) {
        const Word nibbles = hn::And(z == 0 ? hashes : hn::ShiftRight<4>(hashes), hn::Set(dw, 0x0F0F0F0FU));
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto table = hn::LoadDup128(db, half_gradients[axis].data());
            const Word four = hn::BitCast(dw, hn::TableLookupBytes(table, hn::BitCast(db, nibbles)));
            auto& corners = out.values[axis][z];
            hn::Store(hn::BitCast(Floats(), hn::ShiftLeft<24>(four)), Floats(), corners[0]);
            hn::Store(hn::BitCast(Floats(), hn::And(hn::ShiftLeft<16>(four), top)), Floats(), corners[1]);
            hn::Store(hn::BitCast(Floats(), hn::And(hn::ShiftLeft<8>(four), top)), Floats(), corners[2]);
            hn::Store(hn::BitCast(Floats(), hn::And(four, top)), Floats(), corners[3]);
        }
    }
}

// Fusing is safe here alone: each product is exact and one of the three is zero, so there is one rounding
// whether or not the target fuses.
HWY_INLINE Float corner(const CornerGradients& g, std::size_t high, std::size_t xy, Float x, Float y,
                        Float z) {
    const Floats d;
    const Float partial =
        hn::MulAdd(hn::Load(d, g.values[1][high][xy]), y, hn::Mul(hn::Load(d, g.values[0][high][xy]), x));
    return hn::MulAdd(hn::Load(d, g.values[2][high][xy]), z, partial);
}

/// A whole number, modulo 2^22. Adding 1.5 * 2^23 leaves it in the low bits, and is defined for NaN.
HWY_INLINE Word low_bits(Float whole) {
    return hn::BitCast(Words(), hn::Add(whole, hn::Set(Floats(), 12582912.0F)));
}

/// Replaces coordinates by their doubled offsets in the cell, and returns the cell modulo 256.
HWY_INLINE Word split(float* coordinates, float* weights) {
    const Floats d;
    const Float v = hn::Load(d, coordinates);
    const Float cell = hn::Floor(v);
    const Float t = hn::Sub(v, cell);
    hn::Store(hn::Add(t, t), d, coordinates);
    hn::Store(fade(t), d, weights);
    return hn::And(low_bits(cell), hn::Set(Words(), 255U));
}

/// Noise at reduced coordinates, which it overwrites. Neighbouring faces mostly share a cell, so gradients
/// are looked up only for the vectors in which some lane has moved to another.
void evaluate(PointBlock& points, float* out) {
    const Floats d;
    const Words dw;
    const std::size_t count = points.count;
    auto& [xs, ys, zs] = points.axes;
    HWY_ALIGN float weights[3][block_size];
    HWY_ALIGN std::uint32_t cells[block_size];
    std::uint32_t moved[block_size / lanes + 1];

    std::size_t moved_count = 0;
    Word previous = hn::Set(dw, ~0U);
    for (std::size_t i = 0; i < count; i += lanes) {
        const Word x = split(&xs[i], &weights[0][i]);
        const Word y = split(&ys[i], &weights[1][i]);
        const Word z = split(&zs[i], &weights[2][i]);
        const Word cell = hn::Or(x, hn::Or(hn::ShiftLeft<8>(y), hn::ShiftLeft<16>(z)));
        hn::Store(cell, dw, cells + i);
        moved[moved_count] = static_cast<std::uint32_t>(i);
        moved_count += hn::AllTrue(dw, hn::Eq(cell, previous)) ? 0U : 1U;
        previous = cell;
    }
    moved[moved_count] = static_cast<std::uint32_t>(count);

    // Scalar loads beat gathers here, and some targets have none.
    for (std::size_t m = 0; m < moved_count; ++m) {
        for (std::uint32_t* cell = cells + moved[m]; cell != cells + moved[m] + lanes; ++cell) {
            const auto* bytes = reinterpret_cast<const std::uint8_t*>(cell);
            *cell = hash_cell(bytes[0], bytes[1], bytes[2]);
        }
    }

    CornerGradients g;
    const Float two = hn::Set(d, 2.0F);
    for (std::size_t m = 0; m < moved_count; ++m) {
        expand(hn::Load(dw, cells + moved[m]), g);
        for (std::size_t i = moved[m]; i < moved[m + 1]; i += lanes) {
            const Float x0 = hn::Load(d, &xs[i]);
            const Float y0 = hn::Load(d, &ys[i]);
            const Float z0 = hn::Load(d, &zs[i]);
            const Float x1 = hn::Sub(x0, two);
            const Float y1 = hn::Sub(y0, two);
            const Float z1 = hn::Sub(z0, two);
            const Float u = hn::Load(d, &weights[0][i]);
            const Float v = hn::Load(d, &weights[1][i]);
            const Float back = blend(v, blend(u, corner(g, 0, 0, x0, y0, z0), corner(g, 0, 1, x1, y0, z0)),
                                     blend(u, corner(g, 0, 2, x0, y1, z0), corner(g, 0, 3, x1, y1, z0)));
            const Float front = blend(v, blend(u, corner(g, 1, 0, x0, y0, z1), corner(g, 1, 1, x1, y0, z1)),
                                      blend(u, corner(g, 1, 2, x0, y1, z1), corner(g, 1, 3, x1, y1, z1)));
            hn::StoreU(blend(hn::Load(d, &weights[2][i]), back, front), d, out + i);
        }
    }
}
