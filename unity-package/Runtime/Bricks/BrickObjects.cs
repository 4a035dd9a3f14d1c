using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>Keeps a builder's items and the objects below a transform equal, in either direction.</summary>
    sealed class BrickObjects
    {
        readonly BrickBuilder builder;
        readonly LDrawLibrary library;
        readonly Transform root;
        readonly Material template;
        readonly List<int> changed = new List<int>();

        /// <summary>Each item's object, and what that stood for when it was last read or written.</summary>
        readonly Dictionary<int, (KilnPart Part, ArrangedNode Node)> shown = new();

        BrickLooks looks;

        public BrickObjects(BrickBuilder builder, LDrawLibrary library, Transform root, Material template) =>
            (this.builder, this.library, this.root, this.template) = (builder, library, root, template);

        /// <summary>Null while nothing is drawn.</summary>
        public BrickLooks Looks => looks;

        public KilnPart PartOf(int item) => shown.TryGetValue(item, out var it) && it.Part != null ? it.Part : null;

        /// <summary>Gives the objects their meshes and materials, now and from now on.</summary>
        public void Draw()
        {
            if (looks != null) return;
            looks = new BrickLooks(builder, template, root.gameObject);
            foreach (var (part, _) in shown.Values)
                if (part != null) Dress(part);
        }

        public void StopDrawing()
        {
            looks?.Destroy();
            looks = null;
        }

        /// <summary>Makes the builder equal to the objects. It records no undo.</summary>
        public void Read(bool isFirst)
        {
            var tree = ReadTree();
            var isKnown = !isFirst && tree.Parts.Count == shown.Count;
            for (var i = 0; isKnown && i < tree.Parts.Count; i++)
                isKnown = shown.TryGetValue(tree.Parts[i].Item, out var it) && it.Part == tree.Parts[i] && it.Node.Equals(tree.Nodes[i]);
            if (!isKnown) Arrange(tree);
            foreach (var part in tree.Parts) Dress(part);
        }

        /// <summary>Makes the objects equal to the builder, and gives whether that had changed. It touches only what did.</summary>
        public bool Write()
        {
            builder.TakeChanged(changed);
            var hasStaleSubmodels = false;
            foreach (var id in changed)
            {
                var part = PartOf(id);
                if (part != null) FreeChildren(part);
                if (builder.TryGetItem(id, out var item))
                {
                    // A submodel that is listed for no visible reason has been edited inside.
                    var before = shown.GetValueOrDefault(id).Node;
                    Place(item, part);
                    hasStaleSubmodels |= item.IsSubmodel && before.Equals(shown[id].Node);
                }
                else if (shown.Remove(id) && part != null)
                {
                    UndoableEdits.Destroy(part.gameObject);
                }
            }
            if (hasStaleSubmodels) Redraw();
            return changed.Count > 0;
        }

        /// <summary>Makes every mesh anew.</summary>
        public void Redraw()
        {
            if (looks == null) return;
            StopDrawing();
            Draw();
        }

        /// <summary>Destroys every part's object, also those that were never read.</summary>
        public void Clear()
        {
            foreach (var part in ReadTree().Parts.AsEnumerable().Reverse()) UndoableEdits.Destroy(part.gameObject);
            shown.Clear();
        }

        PartTree ReadTree() => new PartTree(root, System.Array.Empty<KilnPart>(), new NearestColor(library), hasGroups: false);

        void Arrange(PartTree tree)
        {
            var items = builder.Arrange(tree.Nodes, KilnBricks.Unit);
            foreach (var (part, _) in shown.Values)
                if (part != null) part.Item = BrickBuilder.NoItem;
            shown.Clear();
            for (var i = 0; i < items.Length; i++)
            {
                tree.Parts[i].Item = items[i];
                shown[items[i]] = (tree.Parts[i], tree.Nodes[i]);
            }
            // Arranging spares the lines that a loaded model has no object for. Here every line has one.
            if (builder.ItemCount > shown.Count)
                foreach (var item in builder.GetItems().Where(it => !shown.ContainsKey(it))) builder.Remove(item);
            builder.TakeChanged(changed);
        }

        /// <summary>Parts that the user has put below another stay where they are when that moves or goes.</summary>
        void FreeChildren(KilnPart parent)
        {
            if (parent.transform.childCount == 0) return;
            foreach (var part in parent.gameObject.GetComponentsInChildren<KilnPart>(includeInactive: true))
            {
                if (part == parent || PartOf(part.Item) != part || !builder.TryGetItem(part.Item, out var item)) continue;
                UndoableEdits.Reparent(part.transform, root);
                Place(item, part);
            }
        }

        void Place(BrickItem item, KilnPart part)
        {
            if (part == null)
            {
                part = new GameObject(item.Name) { layer = root.gameObject.layer }.AddComponent<KilnPart>();
                part.transform.SetParent(root, false);
                Describe(item, part);
                Dress(part);
                UndoableEdits.Created(part.gameObject);
            }
            else
            {
                // A material of the user's stands for the colour, so it lasts as long as that does.
                if (part.TryGetComponent(out MeshRenderer renderer) && (item.Color != shown[item.Id].Node.Color || part.Role != PartRole.Built))
                    UndoableEdits.Change(() => renderer.sharedMaterial = null, renderer);
                UndoableEdits.Change(() => Describe(item, part), part, part.transform);
                Dress(part);
            }
            var pose = Poses.Within(root, part.transform.parent) * Poses.Local(part.transform) * part.Rest;
            shown[item.Id] = (part, new ArrangedNode(-1, false, item.Name, item.Color, pose, item.Step, item.Id));
        }

        void Describe(BrickItem item, KilnPart part)
        {
            (part.Role, part.Unit, part.Item) = (PartRole.Built, KilnBricks.Unit, item.Id);
            (part.File, part.Color, part.Step) = (item.Name, item.Color, item.Step);
            part.Rest = Poses.Apply(Poses.Within(root, part.transform.parent).inverse * item.Pose, part.transform);
        }

        /// <summary>An undo may bring back a mesh or an empty slot of its own day, so this looks at the object too.</summary>
        void Dress(KilnPart part)
        {
            if (looks == null || part.Role != PartRole.Built) return;
            var look = looks.Of(part.File, part.Color, part.Rest);
            var isShown = part.Look == look && part.TryGetComponent(out MeshFilter filter) && filter.sharedMesh == look.Mesh
                && part.TryGetComponent(out MeshRenderer renderer)
                && (look.Materials.Length == 0 || renderer.sharedMaterial == look.Materials[0] || part.UsersMaterial != null);
            if (!isShown) (part.Look = look).ShowOn(part.gameObject, part.UsersMaterial);
        }
    }
}
