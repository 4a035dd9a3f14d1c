using System;
using Meshkiln.Native;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>
    /// A model in native memory: named nodes that share meshes, materials and textures. A failed
    /// load leaves the last good one. It works on any thread, one at a time.
    /// </summary>
    public sealed unsafe partial class KilnScene : IDisposable
    {
        readonly SceneHandle handle = new SceneHandle();

        delegate int TextQuery(mk_scene* scene, uint index, byte** text, mk_error* error);

        /// <summary>What the last good load made.</summary>
        public SceneInfo Info
        {
            get
            {
                using var scene = Lease();
                mk_scene_info info;
                Status.CheckQuery(mk_scene_get_info(scene.Pointer, &info, (nuint)sizeof(mk_scene_info)));
                return new SceneInfo(info);
            }
        }

        /// <summary>Takes a copy of <paramref name="options"/> for the loads to come.</summary>
        public void SetOptions(KilnOptions options)
        {
            using var scene = Lease();
            var native = Argument.NotNull(options, nameof(options)).ToNative(handle);
            mk_error error;
            Status.Check(mk_scene_set_options(scene.Pointer, &native, &error), &error);
            handle.Options = options.Copy();
        }

        /// <summary>Describes one node. Parents come before their children.</summary>
        public SceneNode GetNode(int index)
        {
            using var scene = Lease();
            mk_node node;
            mk_error error;
            var size = (nuint)sizeof(mk_node);
            Status.Check(mk_scene_get_node(scene.Pointer, (uint)index, &node, size, &error), &error);
            return new SceneNode(&node);
        }

        /// <summary>Describes one material.</summary>
        public SceneMaterial GetMaterial(int index)
        {
            using var scene = Lease();
            mk_material material;
            mk_error error;
            var size = (nuint)sizeof(mk_material);
            Status.Check(mk_scene_get_material(scene.Pointer, (uint)index, &material, size, &error), &error);
            return new SceneMaterial(&material);
        }

        /// <summary>Copies out one texture.</summary>
        public SceneTexture GetTexture(int index)
        {
            using var scene = Lease();
            mk_texture texture;
            mk_error error;
            var size = (nuint)sizeof(mk_texture);
            Status.Check(mk_scene_get_texture(scene.Pointer, (uint)index, &texture, size, &error), &error);
            return new SceneTexture(&texture);
        }

        /// <summary>Describes one layer.</summary>
        public SceneLayer GetLayer(int index)
        {
            using var scene = Lease();
            mk_layer layer;
            mk_error error;
            Status.Check(mk_scene_get_layer(scene.Pointer, (uint)index, &layer, (nuint)sizeof(mk_layer), &error), &error);
            return new SceneLayer(&layer);
        }

        /// <summary>Describes one box of an optimised model. They are in the order of their nodes.</summary>
        public SceneCollider GetCollider(int index)
        {
            using var scene = Lease();
            mk_collider collider;
            mk_error error;
            var size = (nuint)sizeof(mk_collider);
            Status.Check(mk_scene_get_collider(scene.Pointer, (uint)index, &collider, size, &error), &error);
            return new SceneCollider(collider);
        }

        /// <summary>Copies out one track of the animation.</summary>
        public SceneTrack GetTrack(int index)
        {
            using var scene = Lease();
            mk_track track;
            mk_error error;
            Status.Check(mk_scene_get_track(scene.Pointer, (uint)index, &track, (nuint)sizeof(mk_track), &error), &error);
            var keys = new SceneTrack.Key[track.key_count];
            for (var i = 0u; i < keys.Length; i++)
            {
                mk_key key;
                Status.Check(mk_scene_get_key(scene.Pointer, (uint)index, i, &key, (nuint)sizeof(mk_key), &error), &error);
                keys[i] = new SceneTrack.Key(&key);
            }
            return SceneTrack.Of(track, keys);
        }

        /// <summary>Describes one of the files that nodes were made from.</summary>
        public SceneSource GetSource(int index)
        {
            using var scene = Lease();
            mk_source source;
            mk_error error;
            var size = (nuint)sizeof(mk_source);
            Status.Check(mk_scene_get_source(scene.Pointer, (uint)index, &source, size, &error), &error);
            return new SceneSource(&source);
        }

        /// <summary>What it takes to build an LDraw model: a line for each part in each colour.</summary>
        public PartLine[] GetPartsList()
        {
            using var scene = Lease();
            var lines = new PartLine[Info.PartLineCount];
            for (var i = 0u; i < lines.Length; i++)
            {
                mk_part_line line;
                mk_error error;
                Status.Check(mk_scene_get_part_line(scene.Pointer, i, &line, (nuint)sizeof(mk_part_line), &error), &error);
                lines[i] = new PartLine(&line);
            }
            return lines;
        }

        /// <summary>Makes <paramref name="mesh"/> one of the scene's meshes, and gives its name.</summary>
        public string GetMesh(int index, KilnMesh mesh)
        {
            using var scene = Lease();
            using var target = Argument.NotNull(mesh, nameof(mesh)).Lease();
            byte* name;
            mk_error error;
            Status.Check(mk_scene_get_mesh(scene.Pointer, (uint)index, target.Pointer, &name, &error), &error);
            return Utf8.Read(name);
        }

        /// <summary>
        /// Builds all that is not hidden into <paramref name="mesh"/>, with a submesh for each material
        /// and the colours in the vertices too.
        /// </summary>
        public void Flatten(KilnMesh mesh)
        {
            using var scene = Lease();
            using var target = Argument.NotNull(mesh, nameof(mesh)).Lease();
            mk_error error;
            Status.Check(mk_scene_flatten(scene.Pointer, target.Pointer, &error), &error);
        }

        /// <summary>What the last good load had to say.</summary>
        public string[] GetWarnings() => Texts(Info.WarningCount, mk_scene_get_warning);

        /// <summary>The files that were referred to and not found.</summary>
        public string[] GetMissingFiles() => Texts(Info.MissingCount, mk_scene_get_missing);

        /// <summary>Frees the native memory. Meshes taken from the scene stay good.</summary>
        public void Dispose() => handle.Dispose();

        /// <summary>Builds a node's mesh and those of its children that are fixed parts, in that node's frame.</summary>
        internal void FlattenGroup(int node, KilnMesh mesh)
        {
            using var scene = Lease();
            using var target = mesh.Lease();
            mk_error error;
            Status.Check(mk_scene_flatten_group(scene.Pointer, (uint)node, target.Pointer, &error), &error);
        }

        internal Lease<mk_scene> Lease() => new Lease<mk_scene>(handle);

        string[] Texts(int count, TextQuery query)
        {
            using var scene = Lease();
            var texts = new string[count];
            for (var i = 0u; i < count; i++)
            {
                byte* text;
                mk_error error;
                Status.Check(query(scene.Pointer, i, &text, &error), &error);
                texts[i] = Utf8.Read(text);
            }
            return texts;
        }

        sealed class SceneHandle : Handle
        {
            public SceneHandle() => SetHandle((IntPtr)mk_scene_create());

            protected override void Destroy() => mk_scene_destroy((mk_scene*)handle);
        }
    }
}
