using System;
using System.Linq;
using System.Text;

/// <summary>Writes .vox files, chunk by chunk. A dictionary is its keys and values in turn.</summary>
static class VoxFile
{
    public static byte[] Of(params byte[][] chunks) => Join(Encoding.ASCII.GetBytes("VOX "), Words(200), Chunk("MAIN", new byte[0], chunks));

    /// <summary>A row along X.</summary>
    public static byte[] Row(params byte[] values) => Join(
        Chunk("SIZE", Words(values.Length, 1, 1)),
        Chunk("XYZI", Join(Words(values.Length), values.SelectMany((value, x) => new byte[] { (byte)x, 0, 0, value }).ToArray())));

    public static byte[] Transform(int id, string[] about, int child, int layer, params string[][] frames) =>
        Chunk("nTRN", Join(Words(id), Dictionary(about), Words(child, -1, layer, frames.Length), Join(frames.Select(Dictionary).ToArray())));

    public static byte[] Group(int id, params int[] children) => Chunk("nGRP", Join(Words(id, 0, children.Length), Words(children)));

    public static byte[] Shape(int id, string[] about, params int[] models) =>
        Chunk("nSHP", Join(Words(id), Dictionary(about), Words(models.Length), Words(models.SelectMany(model => new[] { model, 0 }).ToArray())));

    public static byte[] Layer(int id, params string[] about) => Chunk("LAYR", Join(Words(id), Dictionary(about), Words(-1)));

    public static byte[] Material(int value, params string[] about) => Chunk("MATL", Join(Words(value), Dictionary(about)));

    static byte[] Dictionary(string[] texts) =>
        Join(texts.Select(text => Join(Words(text.Length), Encoding.ASCII.GetBytes(text))).Prepend(Words(texts.Length / 2)).ToArray());

    static byte[] Chunk(string id, byte[] content, params byte[][] children) =>
        Join(Encoding.ASCII.GetBytes(id), Words(content.Length, Join(children).Length), content, Join(children));

    static byte[] Words(params int[] words) => words.SelectMany(BitConverter.GetBytes).ToArray();

    static byte[] Join(params byte[][] parts) => parts.SelectMany(part => part).ToArray();
}
