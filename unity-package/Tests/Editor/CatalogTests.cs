using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Threading;
using NUnit.Framework;

namespace Meshkiln.Tests
{
    public class CatalogTests : EngineTest
    {
        /// <summary>Parts "0.dat" to "299.dat", each in a category of its own, and as many colours.</summary>
        static LDrawLibrary Numbered() => new LDrawLibrary("numbered", path =>
        {
            var numbers = Enumerable.Range(0, 300);
            var text = path == "parts.lst" ? string.Concat(numbers.Select(n => $"{n}.dat\n"))
                : path == "ldconfig.ldr" ? string.Concat(numbers.Select(n => $"0 !COLOUR C{n} CODE {1000 + n} VALUE #010203 EDGE 0\n"))
                : $"0 Pièce\n0 !CATEGORY {path}";
            return Encoding.UTF8.GetBytes(text);
        });

        static string[] Names(LDrawPart[] parts) => parts.Select(part => part.Name).ToArray();

        [Test]
        public void TheBuiltInBricksAreSearched()
        {
            using var library = LDrawLibrary.OpenBuiltIn();
            CollectionAssert.AreEqual(new[] { "brick-2x4.dat", "plate-2x4.dat" }, Names(library.Search("4 x 2")));
            CollectionAssert.AreEqual(new[] { "brick-2x4.dat" }, Names(library.Search("2x4", limit: 1)));
            var plate = library.Search("2x4", "Plate").Single();
            Assert.AreEqual(("plate-2x4.dat", "Plate 2 x 4", "Plate"), (plate.Name, plate.Title, plate.Category));
            Assert.AreEqual(library.Search(null).Length, library.GetCategories().Sum(category => library.Search("", category).Length));
            CollectionAssert.IsEmpty(library.Search("dragon"));
            CollectionAssert.IsEmpty(library.Search("", limit: 0));
            AssertFails(ErrorCode.InvalidArgument, "limit is -1", () => library.Search("", limit: -1));

            var red = library.GetColors().Single(color => color.Code == 4).Material;
            Assert.AreEqual(("Red", 0xBC, MaterialFinish.Solid), (red.Name, (int)red.Color.r, red.Finish));
        }

        [Test]
        public void LongListsComeWhole()
        {
            using var library = Numbered();
            Assert.AreEqual(300, library.GetCategories().Distinct().Count());
            Assert.AreEqual(300, library.GetColors().Count(color => color.Material.Name == $"C{color.Code - 1000}"));
            CollectionAssert.AreEqual(Enumerable.Range(0, 300).Select(n => $"{n}.dat"), Names(library.Search("PIÈCE")));
        }

        [Test]
        public void ReadingReportsAndCanBeCancelled()
        {
            var library = Numbered();
            using var source = new CancellationTokenSource();
            var options = new KilnOptions { Cancellation = source.Token, Progress = share => { if (share > 0.5f) source.Cancel(); } };
            Assert.Throws<OperationCanceledException>(() => library.ReadCatalog(options));
            var shares = new List<float>();
            library.ReadCatalog(new KilnOptions { Progress = shares.Add, Threads = 4 });
            Assert.Greater(shares.Distinct().Count(), 3);
            Assert.AreEqual("7.dat", library.Search("7")[0].Name);
            library.Dispose();
            Assert.Throws<ObjectDisposedException>(() => library.Search("7"));
        }
    }
}
