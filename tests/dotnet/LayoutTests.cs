using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Mordant;

internal static class LayoutTests
{
    private const BindingFlags AllFields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    public static void EveryStructOfTheHeaderHasATwinThatIsLaidOutTheSame()
    {
        var structs = File.ReadAllLines(Program.LayoutFile).Select(line => line.Split(' '))
            .GroupBy(row => row[0].Split('.')[0]).ToArray();
        Expect.That(structs.Length > 30, "the header was read");
        foreach (var rows in structs)
        {
            // Users see some, under a name in C#'s manner.
            Type[] types = typeof(Solid).Assembly.GetTypes();
            Type twin = types.SingleOrDefault(type => type.Name == rows.Key)
                ?? types.Single(type => "mordant" + Plain(type.Name) == Plain(rows.Key));
            Expect.Equal(Marshal.SizeOf(twin), int.Parse(rows.First()[1]), $"the size of {rows.Key}");
            Expect.Equal(twin.GetFields(AllFields).Length, rows.Count() - 1, $"the number of fields in {rows.Key}");
            foreach (string[] row in rows.Skip(1))
            {
                FieldInfo field = twin.GetFields(AllFields)
                    .Single(own => Plain(own.Name) == Plain(row[0].Split('.')[1]));
                Expect.Equal((int)Marshal.OffsetOf(twin, field.Name), int.Parse(row[1]), $"the offset of {row[0]}");
                Expect.Equal(SizeOf(field), int.Parse(row[2]), $"the size of {row[0]}");
                Expect.Equal(IsReal(field), row[3] == "real", $"whether {row[0]} is floating-point");
            }
        }
    }

    public static void ATransformIsTwelveFloats() => Expect.Equal(Marshal.SizeOf(typeof(Affine)), 48);

    private static string Plain(string name) => name.Replace("_", "").ToLowerInvariant();

    private static int SizeOf(FieldInfo field)
    {
        FixedBufferAttribute? buffer = field.GetCustomAttribute<FixedBufferAttribute>();
        if (buffer != null) return buffer.Length * Marshal.SizeOf(buffer.ElementType);
        Type type = field.FieldType;
        return type.IsPointer ? IntPtr.Size : Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);
    }

    private static bool IsReal(FieldInfo field)
    {
        Type type = field.GetCustomAttribute<FixedBufferAttribute>()?.ElementType ?? field.FieldType;
        return type == typeof(float) || type == typeof(double) || type == typeof(Vector3);
    }
}
