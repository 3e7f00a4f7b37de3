using Mordant.Interop;
using static Mordant.MordantException;

namespace Mordant
{
    /// <summary>What a solid is made of. Each number is above 0, and one that you leave out has its default.</summary>
    public unsafe struct Matter
    {
        private double? _hardness;
        private double? _density;
        private double? _strength;

        /// <summary>How many times more slowly it is eaten: 1 by default. It may be infinite.</summary>
        public double Hardness
        {
            readonly get => _hardness ?? Usual.hardness;
            set => _hardness = value;
        }

        /// <summary>For mass and load: 1 by default.</summary>
        public double Density
        {
            readonly get => _density ?? Usual.density;
            set => _density = value;
        }

        /// <summary>The height of a column of it that can just stand, in mesh units: infinite by default.</summary>
        public double Strength
        {
            readonly get => _strength ?? Usual.strength;
            set => _strength = value;
        }

        /// <summary>From 0 to 255. Its caps are the submesh that far past <see cref="Solid.InsideSubmesh"/>.</summary>
        public int Inside { get; set; }

        private static mordant_matter Usual
        {
            get
            {
                mordant_matter usual;
                Native.mordant_matter_init(&usual, (nuint)sizeof(mordant_matter));
                return usual;
            }
        }

        internal readonly mordant_matter ToNative(int face) => new mordant_matter
        {
            struct_size = (nuint)sizeof(mordant_matter),
            inside = Unsigned(Inside, "Inside"),
            face = Unsigned(face, "Face"),
            hardness = Hardness,
            density = Density,
            strength = Strength,
        };
    }

    /// <summary>Gives the part that holds a face its own matter.</summary>
    public struct PartMatter
    {
        public int Face;
        public Matter Matter;
    }
}
