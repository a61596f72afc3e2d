#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Net;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Grotto
{
    /// <summary>A request. It may be sent more than once, so it must be idempotent.</summary>
    internal sealed class Call
    {
        public Call(HttpMethod method, string path, string? json = null) => (Method, Path, Json) = (method, path, json);

        public HttpMethod Method { get; }
        public string Path { get; }
        public string? Json { get; }
        public SaveStream? Upload { get; set; }
        public Dictionary<string, string> Headers { get; } = new Dictionary<string, string>();

        public static Call Get(string path) => new Call(HttpMethod.Get, path);

        /// <summary>A lifetime as a query, rounded up to whole seconds.</summary>
        public static string Expiry(TimeSpan? expiresIn) =>
            expiresIn is { } time ? "?expires_in=" + Grotto.Json.Write(Math.Ceiling(time.TotalSeconds)) : "";
    }

    internal sealed class Transport : IDisposable
    {
        private const int MostConnections = 1024;

        private readonly HttpClient http;
        private readonly string baseUrl;

        public Transport(GrottoOptions options)
        {
            Options = options;
            baseUrl = options.Url.AbsoluteUri.TrimEnd('/');
            // Unity allows two connections to a host, and streams whose readers ask for more would wait for ever.
            // Its handler throws at MaxConnectionsPerServer. Later runtimes have no limit, and ignore this one.
            ServicePointManager.DefaultConnectionLimit =
                Math.Max(ServicePointManager.DefaultConnectionLimit, MostConnections);
            // A stream or an export may take any time: the caller's token is what ends one.
            http = new HttpClient { Timeout = Timeout.InfiniteTimeSpan };
            http.DefaultRequestHeaders.AcceptEncoding.ParseAdd("gzip");
            if (!string.IsNullOrEmpty(options.Token))
            {
                http.DefaultRequestHeaders.Authorization = new AuthenticationHeaderValue("Bearer", options.Token);
            }
        }

        public GrottoOptions Options { get; }

        public static byte[] Gunzip(byte[] zipped)
        {
            using var plain = new MemoryStream();
            using var inflater = new GZipStream(new MemoryStream(zipped), CompressionMode.Decompress);
            inflater.CopyTo(plain);
            return plain.ToArray();
        }

        public static TimeSpan RetryAfter(HttpResponseHeaders headers)
        {
            var wait = headers.RetryAfter?.Delta ?? headers.RetryAfter?.Date - DateTimeOffset.UtcNow;
            return wait > TimeSpan.Zero ? wait.Value : TimeSpan.Zero;
        }

        /// <summary>One try. The answer is a success.</summary>
        public async Task<HttpResponseMessage> OpenAsync(
            Call call, HttpCompletionOption until, CancellationToken cancel)
        {
            using var request = new HttpRequestMessage(call.Method, baseUrl + call.Path);
            request.Content = call.Json == null
                ? call.Upload?.AsContent(cancel)
                : new StringContent(call.Json, Encoding.UTF8, "application/json");
            // A refusal, such as a 401, then comes before a large file is sent, and is not taken for a lost connection.
            request.Headers.ExpectContinue = call.Upload == null ? null : true;
            foreach (var (name, value) in call.Headers)
            {
                request.Headers.Add(name, value);
            }
            var response = await http.SendAsync(request, until, cancel).ConfigureAwait(false);
            if (response.IsSuccessStatusCode)
            {
                return response;
            }
            using (response)
            {
                var problem = await ReadBodyAsync(response).ConfigureAwait(false);
                throw GrottoException.Read(problem, (int)response.StatusCode, RetryAfter(response.Headers));
            }
        }

        /// <summary>The whole answer, with transient failures retried.</summary>
        public async Task<(HttpStatusCode Status, HttpResponseHeaders Headers, byte[] Body)> SendAsync(
            Call call, CancellationToken cancel)
        {
            var backoff = new Backoff(Options, cancel);
            while (true)
            {
                try
                {
                    using var response = await OpenAsync(call, HttpCompletionOption.ResponseContentRead, cancel)
                        .ConfigureAwait(false);
                    return (response.StatusCode, response.Headers, await ReadBodyAsync(response).ConfigureAwait(false));
                }
                catch (Exception error) when (backoff.Handles(error) && call.Upload?.CanRepeat != false)
                {
                    await backoff.WaitAsync(error).ConfigureAwait(false);
                }
            }
        }

        public async Task<Json> GetJsonAsync(string path, CancellationToken cancel) =>
            Json.Parse((await SendAsync(Call.Get(path), cancel).ConfigureAwait(false)).Body);

        /// <summary>Every page of a list.</summary>
        public async IAsyncEnumerable<Json> GetPagesAsync(
            string path, [EnumeratorCancellation] CancellationToken cancel)
        {
            for (string? next = path; next != null;)
            {
                var page = await GetJsonAsync(next, cancel).ConfigureAwait(false);
                yield return page;
                next = page["next"].Text;
            }
        }

        public async Task<Manifest> SendForManifestAsync(Call call, CancellationToken cancel) =>
            new Manifest((await SendAsync(call, cancel).ConfigureAwait(false)).Body, Options.Axes);

        public void Dispose() => http.Dispose();

        private static async Task<byte[]> ReadBodyAsync(HttpResponseMessage response)
        {
            var body = await response.Content.ReadAsByteArrayAsync().ConfigureAwait(false);
            return response.Content.Headers.ContentEncoding.Contains("gzip") ? Gunzip(body) : body;
        }
    }
}
