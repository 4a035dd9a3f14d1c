using System;
using System.IO;
using System.Linq;
using System.Threading;
using Meshkiln.Editor;
using NUnit.Framework;
using static LoopbackServer;
using Outcome = Meshkiln.Editor.LibraryDownload.Outcome;

public class ImportDownloadTests : ImportTest
{
    static readonly byte[] Good = Zip(Library), Old = Zip(Library.Skip(1).ToArray());
    static readonly byte[] Half = Good.Take(Good.Length / 2).ToArray();
    static readonly TimeSpan Long = TimeSpan.FromMinutes(2);

    void AssertOnlyFileIs(byte[] content)
    {
        CollectionAssert.AreEqual(new[] { Downloaded }, Directory.GetFiles(Path.GetDirectoryName(Downloaded)));
        CollectionAssert.AreEqual(content, File.ReadAllBytes(Downloaded));
    }

    [TestCase(false)]
    [TestCase(true)]
    public void AWholeLibraryIsMovedIntoPlace(bool hasOld)
    {
        if (hasOld) Write(Downloaded, Old);
        var moved = Answer("302 Found", new byte[0], "Location: /new.zip\r\nContent-Length: 0");
        using var server = new LoopbackServer(false, moved, Ok(Good));
        var download = new LibraryDownload(server.Address, Downloaded, Long);
        Assert.AreEqual(Outcome.Installed, download.Done.Result, download.Error);
        Assert.AreEqual(((long)Good.Length, (long)Good.Length), (download.Received, download.Total));
        AssertOnlyFileIs(Good);
    }

    [TestCase("404", "answered 404")]
    [TestCase("page", "something other than the library")]
    [TestCase("other zip", "not an LDraw library")]
    [TestCase("cut", "bytes)")]
    [TestCase("cut, with no length", "something other than the library")]
    [TestCase("huge", "over 2 GB")]
    [TestCase("stall", "sent nothing")]
    [TestCase("silence", "sent nothing")]
    public void AFailureLeavesWhatWasThere(string fault, string cause)
    {
        Write(Downloaded, Old);
        var answer = fault switch
        {
            "404" => Answer("404 Not Found", Good, $"Content-Length: {Good.Length}"),
            "page" => Ok(Utf8("<html>Sign in to this Wi-Fi</html>")),
            "other zip" => Ok(Zip(("readme.txt", "hello"))),
            "cut" or "stall" => Ok(Half, Good.Length),
            "cut, with no length" => Answer("200 OK", Half, "Content-Type: application/zip"),
            "huge" => Ok(Half, 3L << 30),
            _ => new byte[0],
        };
        var stalls = fault is "stall" or "silence";
        using var server = new LoopbackServer(stalls, answer);
        var download = new LibraryDownload(server.Address, Downloaded, stalls ? TimeSpan.FromSeconds(1) : Long);
        Assert.AreEqual(Outcome.Failed, download.Done.Result);
        StringAssert.Contains(cause, download.Error);
        StringAssert.DoesNotContain(".part", download.Error);
        AssertOnlyFileIs(Old);
    }

    [Test]
    public void ProgressShowsAndACancelLeavesWhatWasThere()
    {
        Write(Downloaded, Old);
        using var server = new LoopbackServer(true, Ok(Half, Good.Length));
        var download = new LibraryDownload(server.Address, Downloaded, Long);
        Assert.IsTrue(SpinWait.SpinUntil(() => download.Received == Half.Length, Long));
        Assert.AreEqual(Good.Length, download.Total);
        download.Cancel();
        Assert.IsTrue(download.Done.Wait(Long / 2), "it waited for the server");
        Assert.AreEqual(Outcome.Canceled, download.Done.Result);
        Assert.IsNull(download.Error);
        AssertOnlyFileIs(Old);
    }
}
