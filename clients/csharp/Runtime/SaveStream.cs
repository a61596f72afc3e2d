#nullable enable
using System;
using System.IO;
using System.IO.Compression;
using System.Net;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Threading;
using System.Threading.Tasks;

namespace Grotto
{
    /// <summary>
    /// The caller's stream, which a save is written to or read from. The world may move between two tries, so each
    /// starts again from the position that the stream first had.
    /// </summary>
    internal sealed class SaveStream
    {
        private const string MediaType = "application/vnd.grotto.save";
        private const int BlockBytes = 1 << 16;

        private readonly Stream stream;
        private readonly long start;
        private bool used;

        // Set during each call on the stream, and left set by one that throws. That is how a full disk's IOException
        // is told from a lost connection's.
        private bool broken;

        public SaveStream(Stream stream) => (this.stream, start) = (stream, stream.CanSeek ? stream.Position : 0);

        public bool CanRepeat => !broken && (stream.CanSeek || !used);

        public HttpContent AsContent(CancellationToken cancel) => new Content(this, cancel);

        public async Task DownloadAsync(Transport transport, Call call, CancellationToken cancel)
        {
            var backoff = new Backoff(transport.Options, cancel);
            while (true)
            {
                try
                {
                    using var response = await transport
                        .OpenAsync(call, HttpCompletionOption.ResponseHeadersRead, cancel).ConfigureAwait(false);
                    await WriteAsync(response.Content, cancel).ConfigureAwait(false);
                    break;
                }
                catch (Exception error) when (CanRepeat)
                {
                    if (used)
                    {
                        stream.SetLength(start);
                        stream.Position = start;
                    }
                    if (!backoff.Handles(error))
                    {
                        throw;
                    }
                    await backoff.WaitAsync(error).ConfigureAwait(false);
                }
            }
            await stream.FlushAsync(cancel).ConfigureAwait(false);
        }

        private async Task WriteAsync(HttpContent content, CancellationToken cancel)
        {
            // A save often replaces an older one, so a web page from a mistyped URL must not pass for one.
            if (content.Headers.ContentType?.MediaType != MediaType)
            {
                throw new InvalidDataException("The answer is not a save. Is the server a grottod?");
            }
            var sent = await content.ReadAsStreamAsync().ConfigureAwait(false);
            using var body = content.Headers.ContentEncoding.Contains("gzip")
                ? new GZipStream(sent, CompressionMode.Decompress)
                : sent;
            var block = new byte[BlockBytes];
            for (int size; (size = await body.ReadAsync(block, cancel).ConfigureAwait(false)) > 0;)
            {
                used = broken = true;
                await stream.WriteAsync(block.AsMemory(0, size), cancel).ConfigureAwait(false);
                broken = false;
            }
        }

        private async Task ReadIntoAsync(Stream body, CancellationToken cancel)
        {
            if (stream.CanSeek)
            {
                stream.Position = start;
            }
            var block = new byte[BlockBytes];
            while (true)
            {
                used = broken = true;
                var size = await stream.ReadAsync(block, cancel).ConfigureAwait(false);
                broken = false;
                if (size == 0)
                {
                    return;
                }
                await body.WriteAsync(block.AsMemory(0, size), cancel).ConfigureAwait(false);
            }
        }

        /// <summary>Unlike StreamContent, it leaves the stream open for the next try and for the caller.</summary>
        private sealed class Content : HttpContent
        {
            private readonly SaveStream save;
            private readonly CancellationToken cancel;

            public Content(SaveStream save, CancellationToken cancel) =>
                (this.save, this.cancel, Headers.ContentType) = (save, cancel, new MediaTypeHeaderValue(MediaType));

            protected override Task SerializeToStreamAsync(Stream stream, TransportContext? context) =>
                save.ReadIntoAsync(stream, cancel);

            protected override bool TryComputeLength(out long length)
            {
                length = save.stream.CanSeek ? save.stream.Length - save.start : 0;
                return save.stream.CanSeek;
            }
        }
    }
}
