using System;
using System.IO;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;

namespace Meshkiln.Editor
{
    /// <summary>
    /// Fetches a zipped LDraw library, off the main thread. What is at the target stays until a whole
    /// library, which opens, can take its place.
    /// </summary>
    sealed class LibraryDownload
    {
        /// <summary>Over ten times the library's size.</summary>
        const long MaxBytes = 2L << 30;

        readonly CancellationTokenSource cancellation = new CancellationTokenSource();
        readonly TimeSpan patience;
        long received, total;

        /// <param name="address">Where the zip is.</param>
        /// <param name="target">The file that it becomes.</param>
        /// <param name="patience">How long the server may stay silent.</param>
        public LibraryDownload(Uri address, string target, TimeSpan patience)
        {
            this.patience = patience;
            Done = Task.Run(() => Run(address, target));
        }

        public enum Outcome { Installed, Canceled, Failed }

        /// <summary>Never faults.</summary>
        public Task<Outcome> Done { get; }

        /// <summary>Why it failed, or null.</summary>
        public string Error { get; private set; }

        public long Received => Interlocked.Read(ref received);

        /// <summary>0 until the server tells, which it need not.</summary>
        public long Total => Interlocked.Read(ref total);

        public void Cancel() => cancellation.Cancel();

        async Task<Outcome> Run(Uri address, string target)
        {
            // Beside the target, so that moving it is one step. Two Editors may download at once.
            var partial = $"{target}.{Guid.NewGuid():N}.part";
            try
            {
                try
                {
                    Directory.CreateDirectory(Path.GetDirectoryName(target));
                    using (var file = File.Create(partial)) await Fetch(address, file);
                    RequireLibrary(partial);
                    cancellation.Token.ThrowIfCancellationRequested();
                    if (File.Exists(target)) File.Replace(partial, target, null);
                    else File.Move(partial, target);
                    return Outcome.Installed;
                }
                finally
                {
                    if (File.Exists(partial)) File.Delete(partial);
                }
            }
            catch (Exception exception)
            {
                if (cancellation.IsCancellationRequested) return Outcome.Canceled;
                Error = exception.GetBaseException().Message.TrimEnd('.');
                if (0 < Received && Received < Total) Error += $" (after {Received} of {Total} bytes)";
                return Outcome.Failed;
            }
        }

        async Task Fetch(Uri address, Stream file)
        {
            using var client = new HttpClient(new HttpClientHandler { UseProxy = !address.IsLoopback });
            client.DefaultRequestHeaders.UserAgent.ParseAdd("Meshkiln");
            using var response = await InTime(
                client.GetAsync(address, HttpCompletionOption.ResponseHeadersRead, cancellation.Token));
            if (!response.IsSuccessStatusCode)
                throw new IOException($"the server answered {(int)response.StatusCode} {response.ReasonPhrase}");
            Interlocked.Exchange(ref total, response.Content.Headers.ContentLength ?? 0);

            using var body = await InTime(response.Content.ReadAsStreamAsync());
            var buffer = new byte[1 << 16];
            while (true)
            {
                if (Math.Max(Total, Received) > MaxBytes)
                    throw new IOException($"the file is over {MaxBytes >> 30} GB, so it is not the library");
                var count = await InTime(body.ReadAsync(buffer, 0, buffer.Length, cancellation.Token));
                if (count == 0) break;
                file.Write(buffer, 0, count);
                Interlocked.Add(ref received, count);
            }
            if (Received < Total) throw new IOException("the connection closed early");
        }

        /// <summary>Not every runtime's sockets heed a token, so the wait does.</summary>
        async Task<T> InTime<T>(Task<T> step)
        {
            using var timer = CancellationTokenSource.CreateLinkedTokenSource(cancellation.Token);
            await Task.WhenAny(step, Task.Delay(patience, timer.Token));
            timer.Cancel();
            cancellation.Token.ThrowIfCancellationRequested();
            if (step.IsCompleted) return await step;
            throw new TimeoutException($"the server sent nothing for {patience.TotalSeconds} seconds");
        }

        static void RequireLibrary(string path)
        {
            try
            {
                new LDrawLibrary(path).Dispose();
            }
            catch (MeshkilnException exception) when (exception.Code != ErrorCode.LibraryUnavailable)
            {
                var cause = exception.Message.Replace($"{path}: ", "");
                throw new InvalidDataException($"the server sent something other than the library: {cause}");
            }
        }
    }
}
