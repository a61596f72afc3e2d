#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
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

        internal World(Transport transport, string name) =>
            (this.transport, Name, path) = (transport, name, "/worlds/" + Uri.EscapeDataString(name));

        public string Name { get; }

        /// <summary>Starts the world at a cave. Fails with 409 if the name is at another one.</summary>
        public Task<Manifest> StartAsync(string cave, CancellationToken cancel = default) =>
            transport.SendForManifestAsync(new Call(HttpMethod.Put, path, $@"{{""cave"":{Json.Write(cave)}}}"), cancel);

        public Task<Manifest> GetNewestAsync(CancellationToken cancel = default) =>
            transport.SendForManifestAsync(Call.Get(path), cancel);

        /// <summary>
        /// Makes a new cave from the newest and moves the world to it, once however often the request is retried. Give
        /// an <paramref name="idempotencyKey"/> to make that hold across calls too.
        /// </summary>
        public Task<Manifest> EditAsync(
            IEnumerable<Edit> edits, string? idempotencyKey = null, CancellationToken cancel = default)
        {
            var json = $@"{{""edits"":[{string.Join(",", edits.Select(edit => edit.Write(transport.Options.Axes)))}]}}";
            var call = new Call(HttpMethod.Post, path + "/edits", json)
            {
                Header = ("Idempotency-Key", idempotencyKey ?? Guid.NewGuid().ToString()),
            };
            return transport.SendForManifestAsync(call, cancel);
        }

        /// <summary>Moves the world, with every edit, to the newest generator, unless it is there already.</summary>
        public Task<Manifest> UpgradeAsync(CancellationToken cancel = default) =>
            transport.SendForManifestAsync(new Call(HttpMethod.Post, path + "/upgrade"), cancel);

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
        public Task<Manifest> RestoreAsync(Stream source, CancellationToken cancel = default) =>
            transport.SendForManifestAsync(
                new Call(HttpMethod.Put, path + "/save") { Upload = new SaveStream(source) }, cancel);

        public Task DeleteAsync(CancellationToken cancel = default) =>
            transport.SendAsync(new Call(HttpMethod.Delete, path), cancel);
    }
}
