using System;
using System.Linq;

namespace Meshkiln
{
    /// <summary>What a chunk should be, by how far its nearest point is from the target, seen from above.</summary>
    sealed class ChunkRings
    {
        const int MostChunksAcross = 129;

        readonly double view, detail, solid;
        readonly int coarsest, acrossX, acrossZ;

        /// <summary>A chunk keeps what it has for this much further, so that pacing to and fro builds nothing.</summary>
        readonly double slack;

        public ChunkRings(TerrainDesc land, float viewDistance, float detailDistance, float colliderDistance)
        {
            view = Argument.Amount(viewDistance, "terrain: ViewDistance");
            solid = Argument.Amount(colliderDistance, "terrain: ColliderDistance");
            detail = Argument.Amount(detailDistance, "terrain: DetailDistance");
            detail = Math.Max(detail, Math.Max(solid, land.CellSize));
            (Width, Depth) = (land.Columns * (double)land.CellSize, land.Rows * (double)land.CellSize);
            slack = Math.Min(Width, Depth) / 4;
            while (Math.Min(land.Columns, land.Rows) >> coarsest >= 4) coarsest++;

            (acrossX, acrossZ) = (Across(Width), Across(Depth));
            Around = Enumerable.Range(0, acrossX * acrossZ)
                .Select(i => (X: i % acrossX - acrossX / 2, Z: i / acrossX - acrossZ / 2))
                .OrderBy(step => Math.Pow(step.X * Width, 2) + Math.Pow(step.Z * Depth, 2)).ToArray();
        }

        /// <summary>A chunk's extent along X, in metres.</summary>
        public double Width { get; }

        /// <summary>Its extent along Z.</summary>
        public double Depth { get; }

        /// <summary>The steps from the target's chunk to all that may be in view, the shortest first.</summary>
        public (int X, int Z)[] Around { get; }

        /// <summary>An index below the length of <see cref="Around"/>, which no two chunks in view share.</summary>
        public int SlotOf(long x, long z) => (int)(Remainder(z, acrossZ) * acrossX + Remainder(x, acrossX));

        /// <summary>From 0 up, for negative numbers too.</summary>
        public static long Remainder(long number, int divisor) => (number % divisor + divisor) % divisor;

        public bool IsInView(double distance, bool wasInView) => distance <= view + (wasInView ? slack : 0);

        public bool IsSolid(double distance, bool wasSolid) => solid > 0 && distance <= solid + (wasSolid ? slack : 0);

        public int LodAt(double distance)
        {
            var lod = 0;
            for (var reach = detail; distance > reach && lod < coarsest; reach *= 2) lod++;
            return lod;
        }

        public bool Suits(int lod, double distance) => lod <= LodAt(distance) && lod >= LodAt(distance - slack);

        int Across(double side)
        {
            var chunks = 2 * Math.Ceiling((view + slack) / side) + 1;
            if (chunks <= MostChunksAcross) return (int)chunks;
            throw new MeshkilnException(ErrorCode.TooLarge, FormattableString.Invariant(
                $"terrain: a ViewDistance of {view:G6} spans {chunks} chunks of {side:G6} m; the limit is {MostChunksAcross}. Shorten it, or raise Rows, Columns or CellSize"));
        }
    }
}
