#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;

namespace Grotto
{
    public sealed class GrottoOptions
    {
        /// <summary>Where the daemon is, with any path that a proxy puts in front.</summary>
        public Uri Url { get; set; } = new Uri("http://127.0.0.1:7420");
        public string? Token { get; set; }
        public Axes Axes { get; set; }

        /// <summary>
        /// How many failures in a row are tried again. The default outlasts about half a minute without a daemon.
        /// </summary>
        public int Retries { get; set; } = 8;

        /// <summary>The pause after a first failure, which doubles with each next one.</summary>
        public TimeSpan RetryDelay { get; set; } = TimeSpan.FromMilliseconds(200);
    }

    /// <summary>A daemon, or a cluster of them behind one URL. Any number of threads may share one client.</summary>
    public sealed class GrottoClient : IDisposable
    {
        private readonly Transport transport;

        public GrottoClient(GrottoOptions? options = null) => transport = new Transport(options ?? new GrottoOptions());

        /// <summary>
        /// Checks, plans and stores a spec, given as JSON in Grotto's axes. The same spec always gives the same cave.
        /// </summary>
        public Task<Manifest> CreateAsync(string spec, CancellationToken cancel = default) =>
            transport.SendForManifestAsync(new Call(HttpMethod.Post, "/caves", spec), cancel);

        /// <summary>The daemon's generators, oldest first. A world that is not at the last can be upgraded.</summary>
        public async Task<IReadOnlyList<int>> GetGeneratorsAsync(CancellationToken cancel = default)
        {
            var health = await transport.GetJsonAsync("/healthz", cancel).ConfigureAwait(false);
            return health["generators"].Items.Select(generator => generator.Integer).ToArray();
        }

        /// <summary>Sends no request, so a player with no token can read chunks where reads are public.</summary>
        public Cave Cave(string id) => new Cave(transport, id);

        public World World(string name) => new World(transport, name);

        public void Dispose() => transport.Dispose();
    }
}
