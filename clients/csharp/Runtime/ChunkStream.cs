#nullable enable
using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using System.IO;
using System.Net.Http;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Grotto
{
    /// <summary>Chunk streams: frames of a 20-byte header and a payload, closed by an end frame.</summary>
    internal static class ChunkStream
    {
        private const int HeaderBytes = 20;
        private const byte ChunkFrame = 1, EndFrame = 2, ErrorFrame = 3, RockFrame = 4, AirFrame = 5;
        private const byte Gzip = 1;

        /// <summary>
        /// Yields each chunk once, however often the connection is cut. <paramref name="rest"/> is given how many
        /// chunks have arrived and the last of them, and makes the request for those that follow.
        /// </summary>
        public static async IAsyncEnumerable<Chunk> ReadAsync(
            Transport transport, Func<int, ChunkKey?, Call> rest, [EnumeratorCancellation] CancellationToken cancel)
        {
            var backoff = new Backoff(transport.Options, cancel);
            var count = 0;
            ChunkKey? last = null;
            HttpResponseMessage? response = null;
            try
            {
                while (true)
                {
                    Chunk? chunk;
                    try
                    {
                        cancel.ThrowIfCancellationRequested();
                        response ??= await transport
                            .OpenAsync(rest(count, last), HttpCompletionOption.ResponseHeadersRead, cancel)
                            .ConfigureAwait(false);
                        var body = await response.Content.ReadAsStreamAsync().ConfigureAwait(false);
                        chunk = await ReadFrameAsync(body, transport.Options.Axes, cancel).ConfigureAwait(false);
                    }
                    catch (Exception error) when (backoff.Handles(error))
                    {
                        response?.Dispose();
                        response = null;
                        await backoff.WaitAsync(error).ConfigureAwait(false);
                        continue;
                    }
                    if (chunk == null)
                    {
                        yield break;
                    }
                    backoff.Progressed();
                    (count, last) = (count + 1, chunk.Key);
                    yield return chunk;
                }
            }
            finally
            {
                // Leaving the loop early hangs up, and the daemon then drops the work.
                response?.Dispose();
            }
        }

        /// <summary>The next chunk, or null at the end frame.</summary>
        private static async Task<Chunk?> ReadFrameAsync(Stream body, Axes axes, CancellationToken cancel)
        {
            var header = await TakeAsync(body, HeaderBytes, cancel).ConfigureAwait(false);
            var kind = header[0];
            if (kind is < ChunkFrame or > AirFrame)
            {
                throw new InvalidDataException($"The answer is no chunk stream: it has a frame of kind {kind}.");
            }
            int Field(int offset) => BinaryPrimitives.ReadInt32LittleEndian(header.AsSpan(offset));
            var key = new ChunkKey(header[2], Field(4), Field(8), Field(12));
            var sent = await TakeAsync(body, Field(16), cancel).ConfigureAwait(false);
            var payload = header[1] == Gzip ? Transport.Gunzip(sent) : sent;
            return kind switch
            {
                ErrorFrame => throw GrottoException.Read(payload, 500),
                EndFrame => null,
                ChunkFrame => new Chunk(key, payload, axes),
                _ => new Chunk(key, kind == RockFrame ? Fill.Rock : Fill.Air),
            };
        }

        private static async Task<byte[]> TakeAsync(Stream body, int count, CancellationToken cancel)
        {
            var bytes = new byte[count];
            for (var filled = 0; filled < count;)
            {
                var read = await body.ReadAsync(bytes.AsMemory(filled), cancel).ConfigureAwait(false);
                filled += read > 0 ? read : throw new EndOfStreamException("The chunk stream was cut short.");
            }
            return bytes;
        }
    }
}
