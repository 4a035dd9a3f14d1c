using Meshkiln.Native;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>What a <see cref="KilnScene"/> holds.</summary>
    public readonly struct SceneInfo
    {
        readonly mk_scene_info native;

        internal SceneInfo(mk_scene_info native) => this.native = native;

        /// <summary>As drawn, with every placement counted.</summary>
        public long VertexCount => (long)native.vertex_count;

        /// <summary>As drawn, with every placement counted.</summary>
        public long TriangleCount => (long)native.triangle_count;

        /// <summary>The triangles before the model was optimised.</summary>
        public long SourceTriangleCount => (long)native.source_triangle_count;

        /// <summary>The submeshes that are drawn, with every placement counted.</summary>
        public long DrawCallCount => (long)native.draw_call_count;

        /// <summary>The range of <see cref="KilnScene.GetNode"/>.</summary>
        public int NodeCount => (int)native.node_count;

        /// <summary>The parts that are drawn, whether or not they are nodes.</summary>
        public int PartCount => (int)native.part_count;

        /// <summary>The nodes that have no parent.</summary>
        public int RootCount => (int)native.root_count;

        /// <summary>The range of <see cref="KilnScene.GetMesh"/>.</summary>
        public int MeshCount => (int)native.mesh_count;

        /// <summary>The range of <see cref="KilnScene.GetMaterial"/>.</summary>
        public int MaterialCount => (int)native.material_count;

        /// <summary>The range of <see cref="KilnScene.GetTexture"/>.</summary>
        public int TextureCount => (int)native.texture_count;

        /// <summary>The range of <see cref="KilnScene.GetSource"/>.</summary>
        public int SourceCount => (int)native.source_count;

        /// <summary>The range of <see cref="KilnScene.GetLayer"/>.</summary>
        public int LayerCount => (int)native.layer_count;

        /// <summary>The range of <see cref="KilnScene.GetTrack"/>. 0 unless the animation was asked for.</summary>
        public int TrackCount => (int)native.track_count;

        /// <summary>The range of <see cref="KilnScene.GetCollider"/>. 0 unless boxes were asked for.</summary>
        public int ColliderCount => (int)native.collider_count;

        /// <summary>The frames in the file, whether or not they were loaded. At least 1.</summary>
        public int FrameCount => (int)native.frame_count;

        internal int PartLineCount => (int)native.part_line_count;

        /// <summary>How many <see cref="KilnScene.GetWarnings"/> gives.</summary>
        public int WarningCount => (int)native.warning_count;

        /// <summary>How many <see cref="KilnScene.GetMissingFiles"/> gives.</summary>
        public int MissingCount => (int)native.missing_count;

        /// <summary>The box around everything.</summary>
        public Bounds Bounds => native.bounds.ToUnity();
    }
}
