using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;

/// <summary>A mesh by plain C#, as a game would make it, into arrays that it keeps.</summary>
internal interface IWorkload
{
    /// <summary>Builds the mesh, and gives its number of triangles.</summary>
    int Build();
}

/// <summary>Prints the median seconds and the triangles of each version of a workload. They take turns.</summary>
internal static class Program
{
    private const int Rounds = 15;
    private const double SampleSeconds = 0.01;

    private static void Main(string[] arguments)
    {
        IWorkload[] versions = arguments[0] switch
        {
            "terrain" => new[] { new Terrain(int.Parse(arguments[1], CultureInfo.InvariantCulture)) },
            "bowl" => new[] { new Surface(ripple: false) },
            "ripple" => new[] { new Surface(ripple: true) },
            "pipe" => new IWorkload[] { new Pipe(), new PackagePipe() },
            "voxels" => new[] { new Voxels(File.ReadAllBytes(arguments[1])) },
            _ => throw new ArgumentException("no such workload: " + arguments[0]),
        };
        foreach (var version in versions) version.Build();
        int[] triangles = Array.ConvertAll(versions, version => version.Build());

        double[][] samples = Array.ConvertAll(versions, _ => new double[Rounds]);
        for (int round = 0; round < Rounds; round++)
        for (int i = 0; i < versions.Length; i++)
            samples[i][round] = Sample(versions[i]);
        for (int i = 0; i < versions.Length; i++)
        {
            Array.Sort(samples[i]);
            Console.WriteLine(FormattableString.Invariant($"{samples[i][Rounds / 2]:R} {triangles[i]}"));
        }
    }

    private static double Sample(IWorkload workload)
    {
        var clock = Stopwatch.StartNew();
        int runs = 0;
        do
        {
            workload.Build();
            runs++;
        }
        while (clock.Elapsed.TotalSeconds < SampleSeconds);
        return clock.Elapsed.TotalSeconds / runs;
    }
}
