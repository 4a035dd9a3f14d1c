using UnityEngine;

namespace Meshkiln
{
    /// <summary>An object and its mesh, which show one chunk after another.</summary>
    sealed class Chunk
    {
        GameObject host;
        MeshFilter filter;
        MeshRenderer renderer;
        Mesh mesh;

        /// <summary>The cell of the endless grid at which it starts.</summary>
        public long Column, Row;

        /// <summary>Who is building it, or null.</summary>
        public ChunkBuilder Builder;

        /// <summary>It is not tried again until it has been out of view.</summary>
        public bool HasFailed;

        public MeshCollider Collider { get; private set; }
        public bool Exists => host is not null;
        public bool IsShown { get; private set; }
        public bool IsSolid { get; private set; }
        public int Lod { get; private set; }
        public int TriangleCount { get; private set; }

        public void Create(Transform root, HideFlags flags)
        {
            host = new GameObject("Chunk") { hideFlags = flags };
            host.SetActive(false);
            host.transform.SetParent(root, false);
            Collider = host.AddComponent<MeshCollider>();
            filter = host.AddComponent<MeshFilter>();
            renderer = host.AddComponent<MeshRenderer>();
            mesh = new Mesh { name = "Chunk", hideFlags = flags };
        }

        public void Dress(Material material, int layer, string tag) =>
            (renderer.sharedMaterial, host.layer, host.tag) = (material, layer, tag);

        public void Place(TerrainDesc land) =>
            host.transform.localPosition = new GridPoint { Column = Column, Row = Row }.ToLocal(land);

        /// <summary>
        /// Takes <paramref name="built"/> for both the picture and the collider, so that the two always
        /// agree, and leaves its old mesh in exchange.
        /// </summary>
        public void Show(ref Mesh built, int lod, bool isSolid, int triangleCount)
        {
            (mesh, built) = (built, mesh);
            filter.sharedMesh = mesh;
            if (isSolid || IsSolid) Colliders.Assign(Collider, isSolid ? mesh : null);
            if (!IsShown) host.SetActive(true);
            (IsShown, IsSolid, Lod, TriangleCount) = (true, isSolid, lod, triangleCount);
        }

        public void RemoveCollider()
        {
            if (IsSolid) Collider.sharedMesh = null;
            IsSolid = false;
        }

        public void Hide()
        {
            Builder?.Drop();
            RemoveCollider();
            if (IsShown) host.SetActive(false);
            (IsShown, HasFailed, TriangleCount) = (false, false, 0);
        }

        public void Destroy()
        {
            Builder?.Drop();
            Objects.Destroy(host);
            Objects.Destroy(mesh);
        }
    }
}
