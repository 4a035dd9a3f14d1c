using System;
using System.Collections.Generic;
using Meshkiln.Native;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>A place in a scene's hierarchy.</summary>
    public sealed class SceneNode
    {
        internal unsafe SceneNode(mk_node* node)
        {
            Name = Utf8.Read(node->name);
            (Parent, Mesh, IsPart) = (node->parent, node->mesh, node->is_part != 0);
            (Source, Step) = (node->source, (int)node->step);
            (IsHidden, Layer, Track) = (node->is_hidden != 0, node->layer, node->track);
            (Lod, LodError) = (node->lod, node->lod_error);
            Materials = new ReadOnlySpan<int>(node->materials, (int)node->material_count).ToArray();
            Position = node->position.ToUnity();
            Rotation = *(Quaternion*)node->rotation;
            Scale = node->scale.ToUnity();
        }

        /// <summary>Its name in the file.</summary>
        public string Name { get; }

        /// <summary>The index of an earlier node, or -1.</summary>
        public int Parent { get; }

        /// <summary>The index of a mesh, or -1.</summary>
        public int Mesh { get; }

        /// <summary>For each submesh of its mesh, the index of a material.</summary>
        public IReadOnlyList<int> Materials { get; }

        /// <summary>Whether it is one piece of the model: a brick, or a voxel model.</summary>
        public bool IsPart { get; }

        /// <summary>The index of the source that it was made from, or -1.</summary>
        public int Source { get; }

        /// <summary>The building step, from 0, in which it is added to its parent.</summary>
        public int Step { get; }

        /// <summary>Whether it, with all below it, is not drawn.</summary>
        public bool IsHidden { get; }

        /// <summary>The index of one of the scene's layers, or -1.</summary>
        public int Layer { get; }

        /// <summary>The index of the track that it follows, or -1.</summary>
        public int Track { get; }

        /// <summary>
        /// The level of detail that it draws, or -1. Siblings that have one stand for each other, and all
        /// but the first are hidden.
        /// </summary>
        public int Lod { get; }

        /// <summary>How far its mesh was measured to lie from the full model, in its own frame. 0 at level 0.</summary>
        public float LodError { get; }

        /// <summary>In its parent's frame.</summary>
        public Vector3 Position { get; }

        /// <summary>In its parent's frame.</summary>
        public Quaternion Rotation { get; }

        /// <summary>Above 0 on each axis. What is mirrored has a mesh of its own.</summary>
        public Vector3 Scale { get; }

        internal Matrix4x4 ToParent => Matrix4x4.TRS(Position, Rotation, Scale);
    }
}
