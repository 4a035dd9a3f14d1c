using System;
using System.IO;
using Meshkiln.Native;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class VoxelWorld
    {
        /// <summary>A save that outgrows its buffer is made twice, so the next starts from this.</summary>
        int savedLength = 1 << 16;

        /// <summary>Gives the cells as bytes, versioned, compressed and with a checksum.</summary>
        public byte[] Save()
        {
            using var world = Lease();
            for (var bytes = new byte[savedLength + savedLength / 4L]; ;)
            {
                nuint length;
                mk_error error;
                fixed (byte* data = bytes)
                {
                    var status = mk_voxel_world_save(world.Pointer, data, (nuint)bytes.Length, &length, &error);
                    if (Status.Fits(status, &error, length, ref bytes)) return bytes.AsSpan(0, savedLength = (int)length).ToArray();
                }
            }
        }

        /// <summary>Writes them to a file beside <paramref name="path"/>, which then takes its place. So a failure leaves an earlier file whole.</summary>
        public void Save(string path)
        {
            var partial = $"{Checked(path)}.{Guid.NewGuid():N}.tmp";
            var bytes = Save();
            try
            {
                using (var file = new FileStream(partial, FileMode.CreateNew))
                {
                    file.Write(bytes, 0, bytes.Length);
                    file.Flush(flushToDisk: true);
                }
                if (File.Exists(path)) File.Replace(partial, path, null);
                else File.Move(partial, path);
            }
            catch (Exception exception) when (exception is IOException or UnauthorizedAccessException)
            {
                if (File.Exists(partial)) File.Delete(partial);
                throw new MeshkilnException(ErrorCode.IO, $"{path}: it cannot be written. {exception.Message}", path, cause: exception);
            }
        }

        /// <summary>Replaces the cells with saved ones. Every chunk that had or has faces counts as changed.</summary>
        public void Load(ReadOnlySpan<byte> bytes)
        {
            using var world = Lease();
            mk_error error;
            fixed (byte* data = bytes) Status.Check(mk_voxel_world_load(world.Pointer, data, (nuint)bytes.Length, &error), &error);
        }

        /// <summary>The same from a file.</summary>
        public void Load(string path)
        {
            Checked(path);
            try
            {
                Load(File.ReadAllBytes(path));
            }
            catch (MeshkilnException refusal)
            {
                throw new MeshkilnException(refusal.Code, $"{path}: {refusal.Message}", path);
            }
            catch (Exception exception) when (exception is IOException or UnauthorizedAccessException)
            {
                throw new MeshkilnException(ErrorCode.IO, $"{path}: it cannot be read. {exception.Message}", path, cause: exception);
            }
        }

        static string Checked(string path) => string.IsNullOrWhiteSpace(Argument.NotNull(path, nameof(path)))
            ? throw new MeshkilnException(ErrorCode.InvalidArgument, "voxel world: the path is empty")
            : path;
    }
}
