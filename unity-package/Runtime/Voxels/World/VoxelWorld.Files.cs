using System;
using Meshkiln.Native;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class VoxelWorld
    {
        static readonly mk_voxel_world_save_write_delegate FileTaker = WrittenFile.Take;

        /// <summary>Gives the cells as bytes, versioned, compressed and with a checksum.</summary>
        public byte[] Save()
        {
            using var world = Lease();
            using var file = WrittenFile.Expect();
            mk_error error;
            Status.Check(mk_voxel_world_save(world.Pointer, FileTaker, file.User, &error), &error);
            return file.Bytes;
        }

        /// <summary>Writes them to a file. A failure leaves an earlier file whole. On WebGL, use the bytes.</summary>
        public void Save(string path)
        {
            using var world = Lease();
            using var text = new Utf8(path, nameof(path));
            mk_error error;
            Status.Check(mk_voxel_world_save_file(world.Pointer, text.Pointer, &error), &error);
        }

        /// <summary>Replaces the cells with saved ones. Every chunk that had or has faces counts as changed.</summary>
        public void Load(ReadOnlySpan<byte> bytes)
        {
            using var world = Lease();
            mk_error error;
            fixed (byte* data = bytes) Status.Check(mk_voxel_world_load_bytes(world.Pointer, data, (nuint)bytes.Length, &error), &error);
        }

        /// <summary>The same from a file.</summary>
        public void Load(string path)
        {
            using var world = Lease();
            using var text = new Utf8(path, nameof(path));
            mk_error error;
            Status.Check(mk_voxel_world_load_file(world.Pointer, text.Pointer, &error), &error);
        }
    }
}
