#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;

namespace Grotto
{
    /// <summary>A name, such as a match's, that points to the newest cave of a history of edits.</summary>
    public sealed class World
    {
        private readonly Transport transport;
        private readonly string path;
        private readonly string? expected;

        internal World(Transport transport, string name, string? expected = null)
        {
            (this.transport, Name, this.expected) = (transport, name, expected);
            path = "/worlds/" + Uri.EscapeDataString(name);
        }

        public string Name { get; }

        /// <summary>The same world, but a write fails with 412 and does nothing unless it is at this cave.</summary>
        public World IfAt(string cave) =>
            new World(transport, Name, cave ?? throw new ArgumentNullException(nameof(cave)));

        /// <summary>Starts the world at a cave. Fails with 409 if the name is at another one.</summary>
        public Task<Manifest> StartAsync(string cave, CancellationToken cancel = default) =>
            StartAsync(cave, null, cancel);

        /// <summary>The same, but it is removed after that long without a write.</summary>
        public Task<Manifest> StartAsync(string cave, TimeSpan? expiresIn, CancellationToken cancel = default) =>
            transport.SendForManifestAsync(Write(HttpMethod.Put, Call.Expiry(expiresIn), CaveJson(cave)), cancel);

        public Task<Manifest> GetNewestAsync(CancellationToken cancel = default) =>
            transport.SendForManifestAsync(Call.Get(path), cancel);

        /// <summary>
        /// Makes a new cave from the newest and moves the world to it, once however often the request is retried. Give
        /// an <paramref name="idempotencyKey"/> to make that hold across calls too.
        /// </summary>
        public Task<Manifest> EditAsync(
            IEnumerable<Edit> edits, string? idempotencyKey = null, CancellationToken cancel = default) =>
            EditAsync(new EditRequest(edits), idempotencyKey, cancel);

        /// <summary>The same, with a meta or a report.</summary>
        public Task<Manifest> EditAsync(
            EditRequest request, string? idempotencyKey = null, CancellationToken cancel = default) =>
            PostOnceAsync(
                request.Report ? "/edits?report=true" : "/edits", request.Write(transport.Options.Axes), idempotencyKey,
                cancel);

        /// <summary>Moves the world back, once however often it is retried. 409 if the cave is no ancestor.</summary>
        public Task<Manifest> RewindAsync(
            string cave, string? idempotencyKey = null, CancellationToken cancel = default) =>
            PostOnceAsync("/rewind", CaveJson(cave), idempotencyKey, cancel);

        /// <summary>
        /// What happens to the world, in order and each once, until it is deleted. They start after the cave or the
        /// cursor in <paramref name="since"/>, or else when the daemon answers. Once connected it reconnects for as
        /// long as it takes, whatever the client's <see cref="GrottoOptions.Retries"/>.
        /// </summary>
        public IAsyncEnumerable<WorldEvent> ListenAsync(string? since = null, CancellationToken cancel = default) =>
            EventStream.ReadAsync(transport, path + "/events", since, cancel);

        /// <summary>Moves the world, with every edit, to the newest generator, unless it is there already.</summary>
        public Task<Manifest> UpgradeAsync(CancellationToken cancel = default) =>
            transport.SendForManifestAsync(Write(HttpMethod.Post, "/upgrade"), cancel);

        /// <summary>
        /// Writes the spec and the whole history, as one file of up to 1 GiB, from the stream's position. A failed try
        /// truncates the stream there; one that cannot seek gets no second try once it has been written to. To replace
        /// an older save safely, write a new file and rename it.
        /// </summary>
        public Task SaveAsync(Stream destination, CancellationToken cancel = default) =>
            new SaveStream(destination).DownloadAsync(transport, Call.Get(path + "/save"), cancel);

        /// <summary>
        /// Starts the world from a save, with the same ids. Fails with 409 if the name is at another cave. It reads
        /// from the stream's position and leaves it open; one that cannot seek gets no second try once read.
        /// </summary>
        public Task<Manifest> RestoreAsync(
            Stream source, TimeSpan? expiresIn = null, CancellationToken cancel = default)
        {
            var call = Write(HttpMethod.Put, "/save" + Call.Expiry(expiresIn));
            call.Upload = new SaveStream(source);
            return transport.SendForManifestAsync(call, cancel);
        }

        public Task DeleteAsync(CancellationToken cancel = default) =>
            transport.SendAsync(Write(HttpMethod.Delete, ""), cancel);

        private static string CaveJson(string cave) => $@"{{""cave"":{Json.Write(cave)}}}";

        private Call Write(HttpMethod method, string tail, string? json = null)
        {
            var call = new Call(method, path + tail, json);
            if (expected != null)
            {
                call.Headers["If-Match"] = $@"""{expected}""";
            }
            return call;
        }

        private Task<Manifest> PostOnceAsync(string tail, string json, string? key, CancellationToken cancel)
        {
            var call = Write(HttpMethod.Post, tail, json);
            call.Headers["Idempotency-Key"] = key ?? Guid.NewGuid().ToString();
            return transport.SendForManifestAsync(call, cancel);
        }
    }
}
