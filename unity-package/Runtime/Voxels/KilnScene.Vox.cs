using System;
using Meshkiln.Native;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class KilnScene
    {
        /// <summary>Loads a .vox file. UV0 points into a palette texture.</summary>
        public void LoadVox(string path, VoxDesc desc = null)
        {
            using var scene = Lease();
            using var text = new Utf8(path, nameof(path));
            var native = ToNative(desc ?? new VoxDesc());
            mk_error error;
            Status.Check(mk_vox_load_file(scene.Pointer, text.Pointer, &native, &error), &error);
        }

        /// <summary>Loads a .vox file from memory. The name is for errors and for the root node.</summary>
        public void LoadVox(ReadOnlySpan<byte> bytes, string name, VoxDesc desc = null)
        {
            using var scene = Lease();
            using var text = new Utf8(name, nameof(name));
            var native = ToNative(desc ?? new VoxDesc());
            mk_error error;
            fixed (byte* data = bytes)
            {
                Status.Check(
                    mk_vox_load_bytes(scene.Pointer, text.Pointer, data, (nuint)bytes.Length, &native, &error),
                    &error);
            }
        }

        static mk_vox_desc ToNative(VoxDesc desc)
        {
            mk_vox_desc native;
            mk_vox_desc_init(&native, (nuint)sizeof(mk_vox_desc));
            native.voxel_size = desc.VoxelSize;
            native.greedy = desc.Greedy.ToNative();
            native.occlusion = desc.Occlusion.ToNative();
            native.watertight = desc.Watertight.ToNative();
            native.opaque = desc.Opaque.ToNative();
            native.keep_hidden = desc.KeepHidden.ToNative();
            native.animated = desc.Animated.ToNative();
            native.frame = desc.Frame;
            return native;
        }
    }
}
