using System;
using Meshkiln.Native;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class KilnMesh
    {
        /// <summary>
        /// Fills <paramref name="vertices"/>. <typeparamref name="T"/> holds exactly
        /// <paramref name="channels"/>: a Vector3 for positions alone, say, or a struct of yours.
        /// </summary>
        public void WriteVertices<T>(Span<T> vertices, VertexChannels channels) where T : unmanaged
        {
            if (sizeof(T) != channels.Stride())
            {
                throw Argument.Invalid(
                    $"write: a {typeof(T).Name} has {sizeof(T)} bytes; {channels} need {channels.Stride()}");
            }
            fixed (T* data = vertices) WriteVertices(data, vertices.Length, channels);
        }

        /// <summary>Fills 16-bit indices, which serve up to 65,535 vertices.</summary>
        public void WriteIndices(Span<ushort> indices)
        {
            fixed (ushort* data = indices) WriteIndices(data, indices.Length, sizeof(ushort));
        }

        /// <summary>Fills 32-bit indices.</summary>
        public void WriteIndices(Span<int> indices)
        {
            fixed (int* data = indices) WriteIndices(data, indices.Length, sizeof(int));
        }

        void WriteVertices(void* data, int capacity, VertexChannels channels)
        {
            var streams = stackalloc mk_stream[ChannelTable.Count];
            var (count, offset, stride) = (0, 0, channels.Stride());
            for (var attribute = 0; attribute < ChannelTable.Count; attribute++)
            {
                if (!channels.Has(attribute)) continue;
                var (format, size) = ChannelTable.Describe(attribute);
                streams[count++] = new mk_stream
                {
                    attribute = (uint)attribute,
                    format = format,
                    data = (byte*)data + offset,
                    size = (nuint)Math.Max((long)capacity * stride - offset, 0),
                    stride = (nuint)stride,
                };
                offset += size;
            }
            Write(streams, count);
        }

        void WriteIndices(void* data, int capacity, int indexSize)
        {
            var stream = new mk_stream
            {
                attribute = MK_INDEX,
                format = indexSize == sizeof(ushort) ? MK_UINT16 : MK_UINT32,
                data = data,
                size = (nuint)capacity * (nuint)indexSize,
            };
            Write(&stream, 1);
        }

        void Write(mk_stream* streams, int count)
        {
            using var mesh = Lease();
            // Mono clears this four times as fast as a local of its size.
            var error = stackalloc mk_error[1];
            Status.Check(mk_mesh_write(mesh.Pointer, streams, (nuint)count, error), error);
        }
    }
}
