using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// Takes one chunk at a time through its steps: a worker builds it, the main thread applies it
    /// to a spare mesh, a worker cooks that, and the main thread shows it. It is used again and
    /// again, and so allocates nothing.
    /// </summary>
    sealed class ChunkBuilder
    {
        readonly ChunkField field;
        readonly KilnMesh source = new KilnMesh();
        readonly Action build, afterBuild, cook, finish;

        /// <summary>Held by the worker for the length of each step.</summary>
        readonly object gate = new object();

        /// <summary>Null once nobody wants the result.</summary>
        volatile Chunk chunk;

        TerrainDesc land;
        TerrainWindow window;
        Mesh spare;
        Mesh.MeshDataArray? data;
        Mesh.MeshData draft;
        Colliders.Cooking cooking;
        Exception failure;
        bool isSolid;

        public ChunkBuilder(ChunkField field, HideFlags flags)
        {
            this.field = field;
            spare = new Mesh { name = "Chunk", hideFlags = flags };
            (build, afterBuild, cook, finish) = (Build, AfterBuild, Cook, Finish);
        }

        public bool IsBusy { get; private set; }

        public void Start(Chunk target, int lod, bool withCollider)
        {
            Begin(target, lod, withCollider);
            Workers.Run(build, afterBuild, isUrgent: false);
        }

        /// <summary>Takes all the steps here and now.</summary>
        public void Run(Chunk target, int lod, bool withCollider)
        {
            Begin(target, lod, withCollider);
            Build();
            if (Apply()) Cook();
            Finish();
        }

        /// <summary>Skips the steps that have not begun.</summary>
        public void Drop()
        {
            if (chunk != null) chunk.Builder = null;
            chunk = null;
        }

        /// <summary>Waits for a worker that is in the middle of a step.</summary>
        public void Destroy()
        {
            lock (gate) Drop();
            FreeData();
            source.Dispose();
            Objects.Destroy(spare);
        }

        void Begin(Chunk target, int lod, bool withCollider)
        {
            (land, chunk, isSolid, failure) = (field.Land, target, withCollider, null);
            // With neighbours' levels of 0 every side has all its vertices, and fits whatever is beside it.
            window = new TerrainWindow { Column = target.Column, Row = target.Row, Columns = land.Columns, Rows = land.Rows, Lod = lod };
            data = Mesh.AllocateWritableMeshData(1);
            draft = data.Value[0];
            (target.Builder, IsBusy) = (this, true);
        }

        void Build()
        {
            lock (gate)
            {
                if (chunk == null) return;
                try
                {
                    source.Build(land, window);
                    source.WriteTo(draft);
                }
                catch (Exception exception)
                {
                    failure = exception;
                }
            }
        }

        void AfterBuild()
        {
            if (Apply()) Workers.Run(cook, finish, isUrgent: true);
            else Finish();
        }

        /// <summary>Gives whether the mesh is to be cooked.</summary>
        bool Apply()
        {
            if (field.IsLost) Drop();
            if (chunk == null || failure != null) return false;
            Mesh.ApplyAndDisposeWritableMeshData(data.Value, spare, KilnMesh.Trusted);
            data = null;
            source.FinishApplying(spare);
            if (isSolid) cooking = new Colliders.Cooking(chunk.Collider, spare);
            return isSolid;
        }

        void Cook()
        {
            lock (gate)
                if (chunk != null) cooking.Run();
        }

        void Finish()
        {
            var target = chunk;
            Drop();
            FreeData();
            IsBusy = false;
            if (target == null || field.IsLost) return;
            if (failure != null)
            {
                target.HasFailed = true;
                field.Failure ??= failure;
                return;
            }
            target.Place(field.Land);
            target.Show(ref spare, window.Lod, isSolid, source.TriangleCount);
        }

        void FreeData()
        {
            data?.Dispose();
            data = null;
        }
    }
}
