#nullable enable
using System;
using System.Numerics;
using Mordant.Interop;

namespace Mordant
{
    /// <summary>
    /// A place from which erosion spreads. Its delay is a length: it starts when the others have travelled that far.
    /// </summary>
    public readonly unsafe struct Source
    {
        private readonly mordant_source _source;

        private Source(uint shape, Vector3 origin, Vector3 direction, float delay) => _source = new mordant_source
        {
            struct_size = (nuint)sizeof(mordant_source),
            shape = shape,
            origin = origin,
            direction = direction,
            delay = delay,
        };

        public static Source Point(Vector3 at, float delay = 0) =>
            new Source(Native.SHAPE_POINT, at, default, delay);
        public static Source Segment(Vector3 from, Vector3 to, float delay = 0) =>
            new Source(Native.SHAPE_SEGMENT, from, to - from, delay);
        public static Source Plane(Vector3 at, Vector3 normal, float delay = 0) =>
            new Source(Native.SHAPE_PLANE, at, normal, delay);

        internal static mordant_source* ToNative(ReadOnlySpan<Source> sources, Arena arena)
        {
            var first = (mordant_source*)arena.Copy(sources);
            // A default one has no size.
            for (int i = 0; i < sources.Length; ++i) first[i].struct_size = (nuint)sizeof(mordant_source);
            return first;
        }
    }

    /// <summary>Gives each place a score. Low scores erode first. Lengths are in mesh units.</summary>
    public sealed unsafe class Pattern
    {
        public Pattern()
        {
            mordant_pattern usual;
            Native.mordant_pattern_init(&usual, (nuint)sizeof(mordant_pattern));
            (NoiseScale, Octaves, Spread) = (usual.noise_scale, (int)usual.octaves, usual.spread);
        }

        public double Seed { get; set; }
        /// <summary>A frequency: larger gives smaller holes.</summary>
        public double NoiseScale { get; set; }
        /// <summary>Score per unit. Pointing up erodes from below.</summary>
        public Vector3 Bias { get; set; }
        /// <summary>Layers of noise, from 1 to 8, each twice as fine and half as strong as the last.</summary>
        public int Octaves { get; set; }
        /// <summary>
        /// Unless zero, a direction along which the noise does not vary, so that holes go right through.
        /// </summary>
        public Vector3 Through { get; set; }
        public Source[]? Sources { get; set; }
        /// <summary>How much the sources outweigh the noise.</summary>
        public double Spread { get; set; }
        /// <summary>Moves the noise, in noise cells.</summary>
        public (double X, double Y, double Z) NoiseOffset { get; set; }

        /// <summary>The Perlin noise that patterns use, from about -1 to 1.</summary>
        public static float Noise(double x, double y, double z) => Native.mordant_noise(x, y, z);

        /// <summary>The same for many points, and faster. All four spans have one length.</summary>
        public static void Noise(ReadOnlySpan<double> x, ReadOnlySpan<double> y, ReadOnlySpan<double> z,
            Span<float> noise)
        {
            Spans.CheckLength(noise.Length, x.Length, "x");
            Spans.CheckLength(noise.Length, y.Length, "y");
            Spans.CheckLength(noise.Length, z.Length, "z");
            mordant_error error;
            fixed (double* xs = &Spans.First(x), ys = &Spans.First(y), zs = &Spans.First(z))
            fixed (float* first = noise)
            {
                MordantException.Check(Native.mordant_noise_doubles(xs, ys, zs, (nuint)noise.Length, first, &error),
                    &error);
            }
        }

        /// <summary>Writes the rank of each point, from 0 to 1, for things that are not a mesh's faces.</summary>
        public void Order(ReadOnlySpan<Vector3> points, Span<double> ranks, Workers? workers = null)
        {
            Spans.CheckLength(points.Length, ranks.Length, "ranks");
            using var arena = new Arena();
            mordant_resources resources = Workers.Lend(workers);
            mordant_error error;
            fixed (Vector3* given = &Spans.First(points))
            fixed (double* first = ranks)
            {
                MordantException.Check(Native.mordant_order((float*)given, (nuint)points.Length, ToNative(this, arena),
                    &resources, first, &error), &error);
            }
        }

        /// <summary>
        /// A copy whose scale and bias look on <paramref name="mesh"/> as these would on a model 24 units across.
        /// </summary>
        public Pattern FittedTo(MeshView mesh, Workers? workers = null)
        {
            using var arena = new Arena();
            fixed (byte* vertices = &Spans.First(mesh.Vertices), indices = &Spans.First(mesh.Indices))
            {
                mordant_mesh view = mesh.ToNative(vertices, indices, arena);
                mordant_pattern* pattern = ToNative(this, arena);
                mordant_resources resources = Workers.Lend(workers);
                mordant_error error;
                MordantException.Check(Native.mordant_fit_pattern(&view, pattern, &resources, &error), &error);
                var fitted = (Pattern)MemberwiseClone();
                (fitted.NoiseScale, fitted.Bias) = (pattern->noise_scale, pattern->bias);
                return fitted;
            }
        }

        internal static mordant_pattern* ToNative(Pattern? given, Arena arena)
        {
            if (given == null) return null;
            var pattern = new mordant_pattern
            {
                struct_size = (nuint)sizeof(mordant_pattern),
                seed = given.Seed,
                noise_scale = given.NoiseScale,
                bias = given.Bias,
                octaves = MordantException.Unsigned(given.Octaves, "Octaves"),
                through = given.Through,
                sources = Source.ToNative(given.Sources, arena),
                source_count = (nuint)(given.Sources?.Length ?? 0),
                spread = given.Spread,
            };
            (pattern.noise_offset[0], pattern.noise_offset[1], pattern.noise_offset[2]) = given.NoiseOffset;
            return arena.CopyOne(pattern);
        }
    }
}
