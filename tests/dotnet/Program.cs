// Runs every public method of every class whose name ends in Tests. It needs no package, and so runs on Mono too.
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Mordant;

internal static class Program
{
    public static string Released { get; private set; } = "";
    public static string LayoutFile { get; private set; } = "";

    private static int Main(string[] arguments)
    {
        (Released, LayoutFile) = (arguments[0], arguments[1]);
        MethodInfo[] tests = typeof(Program).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToArray();
        int failures = 0;
        foreach (MethodInfo test in tests)
        {
            try
            {
                test.Invoke(null, null);
            }
            catch (TargetInvocationException error)
            {
                Console.WriteLine($"FAILED {test.Name}: {error.InnerException}");
                ++failures;
            }
        }
        Console.WriteLine($"{tests.Length - failures} of {tests.Length} tests passed");
        return failures == 0 && tests.Length > 0 ? 0 : 1;
    }
}

internal static class Expect
{
    public static void That(bool holds, string what)
    {
        if (!holds) throw new Exception($"It is not so that {what}");
    }

    public static void Equal<T>(T actual, T expected, string what = "it") =>
        That(Equals(actual, expected), $"{what} is {expected}: it is {actual}");

    public static void Near(double actual, double expected, double within) =>
        That(Math.Abs(actual - expected) <= within, $"{actual} is near {expected}");

    public static T Throws<T>(Action work) where T : Exception
    {
        try
        {
            work();
        }
        catch (T error)
        {
            return error;
        }
        throw new Exception($"No {typeof(T).Name} was thrown");
    }

    public static void Fails(Action work, ErrorCode code, string words)
    {
        MordantException error = Throws<MordantException>(work);
        That(error.Code == code && error.Message.Contains(words),
            $"{error.Code} \"{error.Message}\" is {code} \"{words}\"");
    }
}

internal static class Spans
{
    /// <summary>Against Debian's Mono, only a writable span can be indexed.</summary>
    public static Span<T> Each<T>(this ReadOnlySpan<T> span) =>
        MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(span), span.Length);
}
