using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Meshkiln.Native;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>An <see cref="LDrawDesc"/> as C wants it, with all that it points at, for one call.</summary>
    readonly unsafe ref struct NativeLDraw
    {
        /// <summary>The names follow it.</summary>
        readonly Block* block;

        /// <summary>Null stands for the defaults.</summary>
        public NativeLDraw(LDrawDesc desc)
        {
            desc ??= new LDrawDesc();
            var optimization = desc.Optimize ? desc.Optimization ?? new OptimizeDesc() : null;
            var names = optimization?.Separate?.FindAll(name => !string.IsNullOrWhiteSpace(name)) ?? new List<string>();
            var filled = new Block { Desc = ToNative(desc), Optimize = optimization == null ? default : ToNative(optimization) };
            block = (Block*)Marshal.AllocHGlobal(checked(sizeof(Block) + names.Count * sizeof(Utf8)));
            *block = filled;
            if (optimization != null) block->Desc.optimize = &block->Optimize;
            block->Optimize.separate = (byte**)Names;
            try
            {
                foreach (var name in names)
                {
                    Names[(int)block->Optimize.separate_count] = new Utf8(name, nameof(OptimizeDesc.Separate));
                    block->Optimize.separate_count++;
                }
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        public mk_ldraw_desc* Pointer => &block->Desc;

        Utf8* Names => (Utf8*)(block + 1);

        public void Dispose()
        {
            for (var i = 0; i < (int)block->Optimize.separate_count; i++) Names[i].Dispose();
            Marshal.FreeHGlobal((IntPtr)block);
        }

        static mk_ldraw_desc ToNative(LDrawDesc desc)
        {
            mk_ldraw_desc native;
            mk_ldraw_desc_init(&native, (nuint)sizeof(mk_ldraw_desc));
            native.scale = desc.Scale;
            native.gap = desc.Gap;
            native.resolution = (uint)desc.Resolution;
            native.stud_logos = desc.StudLogos.ToNative();
            native.edge_lines = desc.EdgeLines.ToNative();
            native.textures = desc.Textures.ToNative();
            native.bake = desc.Bake.ToNative();
            return native;
        }

        static mk_optimize_desc ToNative(OptimizeDesc desc)
        {
            mk_optimize_desc native;
            mk_optimize_desc_init(&native, (nuint)sizeof(mk_optimize_desc));
            native.remove = (uint)desc.Remove;
            native.merge_faces = desc.MergeFaces.ToNative();
            native.split_size = desc.SplitSize;
            native.lod = desc.Lod;
            native.lod_count = desc.LodCount;
            native.collider_boxes = desc.ColliderBoxes;
            return native;
        }

        struct Block
        {
            public mk_ldraw_desc Desc;
            public mk_optimize_desc Optimize;
        }
    }
}
