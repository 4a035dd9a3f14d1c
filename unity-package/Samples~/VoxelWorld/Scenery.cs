using UnityEngine;

namespace Meshkiln.Samples
{
    /// <summary>Paints an atlas for the blocks, where a game would import one, and plants trees.</summary>
    [RequireComponent(typeof(KilnVoxelWorld))]
    public sealed class Scenery : MonoBehaviour
    {
        const int Columns = 4, Rows = 2, TileSide = 8;
        const int Grass = 1, Wood = 4, Leaves = 5, Glass = 6;

        [SerializeField, Min(0), Tooltip("How many places to try for a tree.")]
        int trees = 70;

        readonly System.Random random = new System.Random(1);
        Texture2D atlas;

        void Awake()
        {
            var land = GetComponent<KilnVoxelWorld>();
            // HDRP's stock shader cannot tile an atlas across merged faces, so there the blocks stay plain.
            if (Kiln.Material.HasProperty("_AtlasColumns"))
            {
                (land.Materials.Texture, land.Materials.Tiles) = (atlas = Paint(), new Vector2Int(Columns, Rows));
                land.MarkDirty();
            }
            for (var i = 0; i < trees; i++) Plant(land.World, random.Next(land.Terrain.Columns), random.Next(land.Terrain.Rows));
        }

        void OnDestroy() => Destroy(atlas);

        void Plant(VoxelWorld world, int x, int z)
        {
            if (!world.Raycast(new Ray(new Vector3(x, 500, z), Vector3.down), out var ground) || ground.Value != Grass) return;
            var height = random.Next(4, 7);
            world.FillSphere(ground.Cell + Vector3Int.up * (height + 1), 2.5f, Leaves);
            world.FillBox(ground.Cell + Vector3Int.up, new Vector3Int(1, height, 1), Wood);
        }

        /// <summary>Grey patterns, which the blocks' colours tint.</summary>
        Texture2D Paint()
        {
            const int Width = Columns * TileSide, Height = Rows * TileSide;
            var texels = new Color32[Width * Height];
            for (var i = 0; i < texels.Length; i++)
            {
                // Texels run from the bottom, and tiles from the top.
                var (x, y) = (i % Width, Height - 1 - i / Width);
                var block = 1 + y / TileSide * Columns + x / TileSide;
                var isRim = x % TileSide == 0 || y % TileSide == 0;
                var light = (byte)(block == Glass ? 255 : block == Wood && x % 3 == 0 ? 180 : random.Next(205, 256));
                var alpha = (byte)(block == Leaves && random.Next(4) == 0 ? 0 : block == Glass && !isRim ? 130 : 255);
                texels[i] = new Color32(light, light, light, alpha);
            }
            var texture = new Texture2D(Width, Height, TextureFormat.RGBA32, true) { name = "Blocks", filterMode = FilterMode.Point };
            texture.SetPixels32(texels);
            texture.Apply();
            return texture;
        }
    }
}
