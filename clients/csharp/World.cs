#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;

namespace Grotto
{
    /// <summary>A match's or a save's name for its newest cave.</summary>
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

        public Task DeleteAsync(CancellationToken cancel = default) =>
            transport.SendAsync(new Call(HttpMethod.Delete, path), cancel);
    }
}
