using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>What a click of a <see cref="BrickCursor"/> does.</summary>
    public enum BrickTool
    {
        /// <summary>Adds a part where the ghost is.</summary>
        Place = 0,

        /// <summary>Picks up a part, and then puts it where the ghost is.</summary>
        Move = 1,

        /// <summary>Recolours a part.</summary>
        Paint = 2,

        /// <summary>Removes a part.</summary>
        Erase = 3,
    }

    /// <summary>
    /// A pointer's way to build on a <see cref="KilnBricks"/>, in the Editor or in a game. The part in hand shows as a
    /// see-through ghost, snapped to the model or to a grid on the model's ground.
    /// </summary>
    public sealed class BrickCursor : IDisposable
    {
        const float Stud = 20 * KilnBricks.Unit;

        /// <summary>The furthest that the ground reaches, in studs.</summary>
        const float GroundReach = 5000;

        /// <summary>The LDraw colour 0x3RRGGBB is see-through.</summary>
        const int SeeThrough = 0x3000000;

        readonly KilnBricks model;
        HiddenRoot ghostRoot;
        GameObject ghost;
        BrickLook ghostLook;
        KilnPart held;

        /// <summary>Dispose it to remove its ghost.</summary>
        public BrickCursor(KilnBricks model) => this.model = Argument.Alive(model, nameof(model));

        /// <summary>What a click does.</summary>
        public BrickTool Tool { get; set; }

        /// <summary>The part or submodel to place, or null.</summary>
        public string Part { get; set; }

        /// <summary>LDraw's code for the colour to place or paint. Red at first.</summary>
        public int Color { get; set; } = 4;

        /// <summary>The building step to place in, from 0. The last at first.</summary>
        public int Step { get; set; } = BrickBuilder.LastStep;

        /// <summary>How the part in hand is turned, in the model's frame.</summary>
        public Quaternion Rotation { get; set; } = Quaternion.identity;

        /// <summary>Moves the ghost to where a ray of the world points. Gives whether a click there would do anything.</summary>
        public bool Aim(Ray ray)
        {
            if (!InHand(out var hand))
            {
                Hide();
                return Tool != BrickTool.Place && model.Pick(ray) != null;
            }
            var fits = Fit(hand, ray, out var pose);
            if (fits) Show(hand, pose);
            else Hide();
            return fits;
        }

        /// <summary>Uses the tool along a ray of the world. Gives whether it did anything.</summary>
        public bool Click(Ray ray)
        {
            Hide();
            if (InHand(out var hand))
            {
                if (!Fit(hand, ray, out var pose)) return false;
                if (hand.Item == BrickBuilder.NoItem) model.Current.Add(hand.Name, hand.Color, pose, Step);
                else model.Current.SetPose(hand.Item, pose);
                held = null;
            }
            else
            {
                var part = Tool == BrickTool.Place ? null : model.Pick(ray);
                if (part == null) return false;
                if (Tool == BrickTool.Move) (held, Rotation) = (part, Quaternion.identity);
                else if (Tool == BrickTool.Paint) model.Current.SetColor(part.Item, Color);
                else model.Current.Remove(part.Item);
            }
            model.Flush();
            return true;
        }

        /// <summary>Hides the ghost until the next <see cref="Aim"/>.</summary>
        public void Hide()
        {
            if (ghost != null) ghost.SetActive(false);
        }

        /// <summary>Destroys the ghost, and leaves a part that was picked up where it was. It can be used again.</summary>
        public void Dispose()
        {
            ghostRoot?.Destroy();
            (ghostRoot, ghost, ghostLook, held) = (null, null, null, null);
        }

        /// <summary>Where a line of the grid must be for a part whose box begins at <paramref name="least"/>.</summary>
        static float OnGrid(float wanted, float least)
        {
            var phase = -MathF.Round(2 * least / Stud) * Stud / 2;
            return MathF.Round((wanted - phase) / Stud) * Stud + phase;
        }

        bool InHand(out ArrangedNode hand)
        {
            model.Flush();
            var turn = Matrix4x4.Rotate(Rotation);
            if (Tool != BrickTool.Move) held = null;
            if (held != null && model.Current.TryGetItem(held.Item, out var item))
            {
                hand = new ArrangedNode(-1, false, item.Name, item.Color, turn * Poses.At(item.Pose, Vector3.zero), item.Step, item.Id);
                return true;
            }
            hand = new ArrangedNode(-1, false, Part, Color, turn, Step, BrickBuilder.NoItem);
            return Tool == BrickTool.Place && !string.IsNullOrEmpty(Part);
        }

        bool Fit(ArrangedNode hand, Ray worldRay, out Matrix4x4 pose)
        {
            var (builder, ray) = (model.Current, model.ToLocal(worldRay));
            var mesh = model.Looks?.Of(hand.Name, hand.Color).Mesh;
            pose = hand.Pose;
            if (mesh == null) return false;
            if (builder.Pick(ray, out _, hand.Item))
            {
                if (!builder.Snap(hand.Name, ray, hand.Pose, out var fit, hand.Item)) return false;
                pose = fit.Pose;
                return true;
            }

            var distance = -ray.origin.y / ray.direction.y;
            var point = ray.origin + ray.direction * distance;
            if (!(distance >= 0 && point.magnitude < GroundReach * Stud)) return false;
            var (least, middle) = Box(mesh.bounds, hand.Pose);
            pose = Poses.At(hand.Pose, new Vector3(OnGrid(point.x - middle.x, least.x), -least.y, OnGrid(point.z - middle.z, least.z)));
            return builder.FindCollision(hand.Name, pose, hand.Item) == BrickBuilder.NoItem;
        }

        /// <summary>The box around a turned part, as it is before the gap shrinks it.</summary>
        (Vector3 Least, Vector3 Middle) Box(Bounds bounds, Matrix4x4 turn)
        {
            var half = bounds.extents + Vector3.one * ((model.Description?.Gap ?? 0) * KilnBricks.Unit / 2);
            Vector3 Reach(Vector3 edge) => Vector3.Max(turn.MultiplyVector(edge), -turn.MultiplyVector(edge));
            var middle = turn.MultiplyVector(bounds.center);
            return (middle - Reach(Vector3.right * half.x) - Reach(Vector3.up * half.y) - Reach(Vector3.forward * half.z), middle);
        }

        void Show(ArrangedNode hand, Matrix4x4 pose)
        {
            if (ghost == null)
            {
                ghostRoot?.Destroy();
                ghostRoot = new HiddenRoot(model.transform);
                (ghost, ghostLook) = (new GameObject("Ghost") { hideFlags = ghostRoot.Flags }, null);
                ghost.transform.SetParent(ghostRoot.Transform, false);
            }
            NearestColor.TryRead(model.Looks.Of(hand.Name, hand.Color).Materials[0], out var tint);
            var look = model.Looks.Of(hand.Name, SeeThrough | tint.r << 16 | tint.g << 8 | tint.b);
            if (look != ghostLook) (ghostLook = look).ShowOn(ghost);
            ghostRoot.Match(model.transform);
            Poses.Apply(pose, ghost.transform);
            ghost.SetActive(true);
        }
    }
}
