using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;

namespace Meshkiln
{
    /// <summary>
    /// Draws a model's placements with GPU instancing. It owns no assets, and its serialized
    /// fields hold all that a prefab or a copy needs.
    /// </summary>
    [ExecuteAlways]
    [AddComponentMenu("")]
    sealed class KilnInstances : MonoBehaviour
    {
        /// <summary>Unity's limit for a shader that takes each instance's inverse matrix too.</summary>
        const int BatchSize = 511;

        [SerializeField, HideInInspector] Batch[] batches = Array.Empty<Batch>();

        /// <summary>Takes the placements of a scene, whose assets are given in the scene's order.</summary>
        public void Fill(KilnScene scene, IReadOnlyList<Mesh> meshes, IReadOnlyList<Material> materials)
        {
            var frames = new Matrix4x4[scene.Info.NodeCount];
            var isHidden = new bool[frames.Length];
            var draws = new List<((int Mesh, int Submesh, int Material) Look, int Node)>();
            for (var i = 0; i < frames.Length; i++)
            {
                var node = scene.GetNode(i);
                frames[i] = node.Parent < 0 ? node.ToParent : frames[node.Parent] * node.ToParent;
                isHidden[i] = node.IsHidden || (node.Parent >= 0 && isHidden[node.Parent]);
                if (isHidden[i]) continue;
                for (var slot = 0; slot < node.Materials.Count; slot++)
                    draws.Add(((node.Mesh, slot, node.Materials[slot]), i));
            }
            var filled = new List<Batch>();
            foreach (var alike in draws.GroupBy(draw => draw.Look, draw => frames[draw.Node]))
            {
                var places = alike.ToArray();
                for (var first = 0; first < places.Length; first += BatchSize)
                {
                    filled.Add(new Batch
                    {
                        Mesh = meshes[alike.Key.Mesh],
                        Submesh = alike.Key.Submesh,
                        Material = materials[alike.Key.Material],
                        Places = places.AsSpan(first, Math.Min(BatchSize, places.Length - first)).ToArray(),
                    });
                }
            }
            batches = filled.ToArray();
        }

        void LateUpdate()
        {
            // A server has no graphics device, and Unity would throw at each frame.
            if (!SystemInfo.supportsInstancing) return;
            var (toWorld, layer) = (transform.localToWorldMatrix, gameObject.layer);
            foreach (var batch in batches) batch.Draw(toWorld, layer);
        }

        /// <summary>One draw call.</summary>
        [Serializable]
        sealed class Batch
        {
            public Mesh Mesh;
            public int Submesh;
            public Material Material;

            /// <summary>In the object's frame.</summary>
            public Matrix4x4[] Places;

            [NonSerialized] Matrix4x4[] inWorld;
            [NonSerialized] Matrix4x4 lastToWorld;

            /// <summary>What <see cref="inWorld"/> was made from. A reimport or an undo replaces it.</summary>
            [NonSerialized] Matrix4x4[] lastPlaces;

            public void Draw(Matrix4x4 toWorld, int layer)
            {
                // A copy of the object may outlive the assets.
                if (Mesh == null || Material == null) return;
                if (lastPlaces != Places || !lastToWorld.Equals(toWorld))
                {
                    Array.Resize(ref inWorld, Places.Length);
                    for (var i = 0; i < Places.Length; i++) inWorld[i] = toWorld * Places[i];
                    (lastPlaces, lastToWorld) = (Places, toWorld);
                }
                var settings = new RenderParams(Material)
                {
                    layer = layer,
                    shadowCastingMode = ShadowCastingMode.On,
                    receiveShadows = true,
                };
                Graphics.RenderMeshInstanced(settings, Mesh, Submesh, inWorld);
            }
        }
    }
}
