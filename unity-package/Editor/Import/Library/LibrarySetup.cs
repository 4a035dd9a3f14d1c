using System;
using System.IO;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    /// <summary>What the Preferences page does. A download goes on when the page is closed.</summary>
    sealed class LibrarySetup
    {
        static readonly TimeSpan Patience = TimeSpan.FromSeconds(30);

        readonly Uri address;

        public LibrarySetup(Uri address) => this.address = address;

        /// <summary>Raised whenever there is something new to show.</summary>
        public event Action Changed;

        /// <summary>The download that is running, or null.</summary>
        public LibraryDownload Download { get; private set; }

        /// <summary>Why the last pick or download failed, or null.</summary>
        public string Error { get; private set; }

        /// <summary>Uses the library at <paramref name="path"/>, if it opens. "" goes back to searching.</summary>
        public void Choose(string path)
        {
            try
            {
                if (path != "") new LDrawLibrary(path).Dispose();
            }
            catch (MeshkilnException exception)
            {
                Error = exception.Message;
                return;
            }
            (LibraryLocator.Chosen, Error) = (path == "" ? "" : Path.GetFullPath(path), null);
            ImportDependencies.Check();
        }

        public void StartDownload()
        {
            if (Download != null) return;
            (Download, Error) = (new LibraryDownload(address, LibraryLocator.Current.DownloadPath, Patience), null);
            EditorApplication.update += Follow;
            EditorApplication.quitting += Abandon;
            AssemblyReloadEvents.beforeAssemblyReload += Abandon;
        }

        void Follow()
        {
            if (Download.Done.IsCompleted) Finish();
            Changed?.Invoke();
        }

        // Its thread would be stopped at any point, and leave half a file.
        void Abandon()
        {
            Download.Cancel();
            if (Download.Done.Result == LibraryDownload.Outcome.Canceled)
                Debug.LogWarning("A script reload or quitting stopped the download of the LDraw library.", null);
            End();
        }

        void Finish()
        {
            End();
            ImportDependencies.Check();
        }

        void End()
        {
            EditorApplication.update -= Follow;
            EditorApplication.quitting -= Abandon;
            AssemblyReloadEvents.beforeAssemblyReload -= Abandon;
            var ended = Download;
            Download = null;
            if (ended.Done.Result == LibraryDownload.Outcome.Installed)
                LibraryLocator.Chosen = LibraryLocator.Current.DownloadPath;
            if (ended.Error == null) return;
            Error = $"The LDraw library was not downloaded: {ended.Error}. Try again, or fetch {address} "
                + "with a browser and choose that zip.";
            Debug.LogError(Error, null);
        }
    }
}
