#nullable enable
using System;
using System.Collections.Generic;
using System.Net.Http;
using System.Runtime.CompilerServices;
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

        /// <summary>An event stream that is silent for this long is replaced: by default, three heartbeats.</summary>
        public TimeSpan EventSilence { get; set; } = TimeSpan.FromSeconds(45);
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

        /// <summary>The same, but it is removed after that long without a write, unless a world reaches it.</summary>
        public Task<Manifest> CreateAsync(string spec, TimeSpan expiresIn, CancellationToken cancel = default) =>
            transport.SendForManifestAsync(new Call(HttpMethod.Post, "/caves" + Call.Expiry(expiresIn), spec), cancel);

        /// <summary>The unedited caves whose names start with a prefix, by default in the order of their ids.</summary>
        public IAsyncEnumerable<Listed> ListCavesAsync(
            string? prefix = null, bool newestFirst = false, CancellationToken cancel = default) =>
            ListAsync("caves", prefix, newestFirst, cancel);

        /// <summary>The worlds whose names start with a prefix, by default in the order of their names.</summary>
        public IAsyncEnumerable<Listed> ListWorldsAsync(
            string? prefix = null, bool newestFirst = false, CancellationToken cancel = default) =>
            ListAsync("worlds", prefix, newestFirst, cancel);

        /// <summary>The daemon's generators, oldest first. A world that is not at the last can be upgraded.</summary>
        public async Task<IReadOnlyList<int>> GetGeneratorsAsync(CancellationToken cancel = default)
        {
            var health = await transport.GetJsonAsync("/healthz", cancel).ConfigureAwait(false);
            return health["generators"].ToArray(generator => generator.Integer);
        }

        /// <summary>A PNG that a palette or a chunk's GLB links to. It never changes.</summary>
        public async Task<byte[]> GetImageAsync(string link, CancellationToken cancel = default)
        {
            var call = Call.Get("/textures/" + Uri.EscapeDataString(link[(link.LastIndexOf('/') + 1)..]));
            return (await transport.SendAsync(call, cancel).ConfigureAwait(false)).Body;
        }

        /// <summary>Sends no request, so a player with no token can read chunks where reads are public.</summary>
        public Cave Cave(string id) => new Cave(transport, id);

        public World World(string name) => new World(transport, name);

        public void Dispose() => transport.Dispose();

        private async IAsyncEnumerable<Listed> ListAsync(
            string kind, string? prefix, bool newestFirst, [EnumeratorCancellation] CancellationToken cancel)
        {
            var path = $"/{kind}?order={(newestFirst ? "newest" : "key")}"
                + (prefix == null ? "" : "&prefix=" + Uri.EscapeDataString(prefix));
            await foreach (var page in transport.GetPagesAsync(path, cancel).ConfigureAwait(false))
            {
                foreach (var item in page[kind].Items)
                {
                    yield return new Listed(item);
                }
            }
        }
    }
}
