using UnityEngine;

namespace Meshkiln
{
    public static partial class Kiln
    {
        /// <summary>
        /// Makes a builder's open submodel what the objects below <paramref name="root"/> show now, as one
        /// undo. Each <see cref="KilnPart"/> is a line, and each object that holds several is a submodel.
        /// </summary>
        /// <param name="root">An imported model, one from <see cref="Instantiate"/>, a <see cref="KilnBricks"/>, or what holds them.</param>
        /// <param name="builder">A new one, or one that has opened the objects' file: then all that is unchanged stays as it was written.</param>
        /// <param name="colors">Whose colours the user's materials are matched with, or null for the built-in ones.</param>
        public static void ReadHierarchy(Transform root, BrickBuilder builder, LDrawLibrary colors = null)
        {
            Argument.NotNull(builder, nameof(builder));
            var parts = Argument.Alive(root, nameof(root)).gameObject.GetComponentsInChildren<KilnPart>(includeInactive: true);
            if (parts.Length == 0 && !root.TryGetComponent(out KilnBricks _))
                throw Argument.Invalid(
                    $"{root.gameObject.name} holds no LDraw parts. A model has them in the Hierarchy layout, if it is not optimised");
            var tree = new PartTree(root, parts, new NearestColor(colors), hasGroups: true);
            builder.Arrange(tree.Nodes, tree.Unit);
        }

        /// <summary>
        /// Draws a square picture of a scene, from 1 to 128 pixels wide. It is drawn in software, and so is the
        /// same in every render pipeline. The texture is yours to destroy.
        /// </summary>
        public static Texture2D Thumbnail(KilnScene scene, int side = 64)
        {
            var pixels = Argument.NotNull(scene, nameof(scene)).DrawThumbnail(side);
            var texture = new Texture2D(side, side, TextureFormat.RGBA32, false) { name = "Thumbnail", wrapMode = TextureWrapMode.Clamp };
            texture.SetPixels32(pixels);
            texture.Apply();
            return texture;
        }
    }
}
