using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Meshkiln.Editor
{
    /// <summary>Pictures of parts. They are drawn a few at a time between repaints, so that scrolling never waits.</summary>
    sealed class Thumbnails : IDisposable
    {
        const int MostKept = 512;
        const int Side = 96;
        const int MillisecondsAtATime = 15;

        readonly BrickBuilder builder;

        /// <summary>A part that cannot be drawn has null.</summary>
        readonly Dictionary<(string Part, int Color), Texture2D> drawn = new();

        /// <summary>What the last repaint showed, in its order.</summary>
        readonly List<(string Part, int Color)> wanted = new();

        public Thumbnails(LDrawLibrary library) => builder = new BrickBuilder(library);

        /// <summary>Forgets the requests for what may have scrolled out of view.</summary>
        public void BeginRepaint() => wanted.Clear();

        /// <summary>Null until it is drawn.</summary>
        public Texture2D Request(string part, int color)
        {
            wanted.Add((part, color));
            return drawn.GetValueOrDefault((part, color));
        }

        /// <summary>Gives whether there is something new to show.</summary>
        public bool DrawSome()
        {
            if (wanted.TrueForAll(drawn.ContainsKey)) return false;
            if (drawn.Count >= MostKept)
                foreach (var key in drawn.Keys.Except(wanted).ToArray())
                    if (drawn.Remove(key, out var texture) && texture != null) Object.DestroyImmediate(texture);
            var clock = Stopwatch.StartNew();
            foreach (var key in wanted.Where(it => !drawn.ContainsKey(it)))
            {
                drawn[key] = Draw(key.Part, key.Color);
                if (clock.ElapsedMilliseconds >= MillisecondsAtATime) break;
            }
            return true;
        }

        public void Dispose()
        {
            foreach (var texture in drawn.Values.Where(it => it != null)) Object.DestroyImmediate(texture);
            builder.Dispose();
        }

        Texture2D Draw(string part, int color)
        {
            try
            {
                using var scene = new KilnScene();
                builder.LoadPart(scene, part, color);
                var texture = Kiln.Thumbnail(scene, Side);
                texture.hideFlags = HideFlags.HideAndDontSave;
                return texture;
            }
            catch (MeshkilnException)
            {
                // Its tile shows its name, and placing it tells why.
                return null;
            }
        }
    }
}
