#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net.Http;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Grotto
{
    /// <summary>Server-sent events: blocks of "name: value" lines, each closed by an empty line.</summary>
    internal sealed class EventStream : IDisposable
    {
        private readonly CancellationTokenSource connection;
        private readonly TimeSpan silence;
        private readonly byte[] piece = new byte[1 << 14];
        private readonly List<byte> block = new List<byte>();
        private HttpResponseMessage? response;
        private int taken, filled;

        private EventStream(TimeSpan silence, CancellationToken cancel) =>
            (this.silence, connection) = (silence, CancellationTokenSource.CreateLinkedTokenSource(cancel));

        /// <summary>Yields each event once, however often the connection is cut.</summary>
        public static async IAsyncEnumerable<WorldEvent> ReadAsync(
            Transport transport, string path, string? since, [EnumeratorCancellation] CancellationToken cancel)
        {
            var backoff = new Backoff(transport.Options, cancel);
            var connected = false;
            EventStream? stream = null;
            try
            {
                for (WorldEvent? heard = null; heard is not DeletedEvent;)
                {
                    try
                    {
                        cancel.ThrowIfCancellationRequested();
                        stream ??= new EventStream(transport.Options.EventSilence, cancel);
                        var lines = await stream.ReadBlockAsync(transport, path, since).ConfigureAwait(false);
                        heard = ReadEvent(lines, transport.Options.Axes);
                        // A block that is no event may have a cursor as its id, as the first has.
                        since = heard?.Cursor ?? Field(lines, "id: ") ?? since;
                        connected = backoff.Endless = true;
                        backoff.Progressed();
                    }
                    catch (GrottoException error) when (connected && error.Status == 404)
                    {
                        heard = new DeletedEvent();
                    }
                    catch (Exception error) when (backoff.Handles(error))
                    {
                        stream?.Dispose();
                        stream = null;
                        await backoff.WaitAsync(error).ConfigureAwait(false);
                        continue;
                    }
                    if (heard != null)
                    {
                        yield return heard;
                    }
                }
            }
            finally
            {
                stream?.Dispose();
            }
        }

        public void Dispose()
        {
            response?.Dispose();
            connection.Dispose();
        }

        private static string? Field(string[] lines, string start) =>
            lines.LastOrDefault(line => line.StartsWith(start, StringComparison.Ordinal))?[start.Length..];

        private static WorldEvent? ReadEvent(string[] lines, Axes axes)
        {
            var data = Field(lines, "data: ") ?? "";
            return Field(lines, "event: ") switch
            {
                "edit" => new EditEvent(Json.Parse(data), axes),
                "reset" => new ResetEvent(Json.Parse(data)),
                "deleted" => new DeletedEvent(),
                "problem" => throw Failure(GrottoException.Read(Encoding.UTF8.GetBytes(data), 500)),
                _ => null,
            };
        }

        // A 409 says that the store has gone back in time, and the next connection then starts with a reset.
        private static Exception Failure(GrottoException problem) =>
            problem.Status == 409 ? new IOException(problem.Message, problem) : problem;

        private async Task<string[]> ReadBlockAsync(Transport transport, string path, string? since)
        {
            response ??= await UnlessSilent(OpenAsync(transport, path, since)).ConfigureAwait(false);
            if (response.Content.Headers.ContentType?.MediaType != "text/event-stream")
            {
                throw new InvalidDataException("The answer is no event stream. Is the server a grottod?");
            }
            var body = await response.Content.ReadAsStreamAsync().ConfigureAwait(false);
            for (block.Clear(); block.Count < 2 || block[^1] != '\n' || block[^2] != '\n'; taken++)
            {
                if (taken == filled)
                {
                    taken = 0;
                    filled = await UnlessSilent(body.ReadAsync(piece, connection.Token).AsTask()).ConfigureAwait(false);
                }
                block.Add(filled > 0 ? piece[taken] : throw new EndOfStreamException("The events were cut short."));
            }
            return Encoding.UTF8.GetString(block.ToArray()).Split('\n');
        }

        private Task<HttpResponseMessage> OpenAsync(Transport transport, string path, string? since)
        {
            var call = Call.Get(since == null ? path : $"{path}?since={Uri.EscapeDataString(since)}");
            call.Headers["Accept-Encoding"] = "identity";
            return transport.OpenAsync(call, HttpCompletionOption.ResponseHeadersRead, connection.Token);
        }

        // Only waits for the network are timed, so the caller may take as long as it likes over an event.
        private async Task<T> UnlessSilent<T>(Task<T> step)
        {
            try
            {
                connection.CancelAfter(silence);
                return await step.ConfigureAwait(false);
            }
            catch (Exception error) when (connection.IsCancellationRequested)
            {
                throw new IOException("The event stream fell silent.", error);
            }
            finally
            {
                connection.CancelAfter(Timeout.Infinite);
            }
        }
    }
}
