#nullable enable
using System;
using System.IO;
using System.Net;
using System.Net.Http;
using System.Security.Cryptography;
using System.Threading;
using System.Threading.Tasks;

namespace Grotto
{
    /// <summary>Counts the failures of one operation, and waits between its tries.</summary>
    internal sealed class Backoff
    {
        private const double LongestMilliseconds = 15000;

        private readonly GrottoOptions options;
        private readonly CancellationToken cancel;
        private int failures;

        public Backoff(GrottoOptions options, CancellationToken cancel) =>
            (this.options, this.cancel) = (options, cancel);

        /// <summary>Whether there is no limit to the failures in a row.</summary>
        public bool Endless { get; set; }

        public void Progressed() => failures = 0;

        /// <summary>
        /// Whether to wait after this failure. A cancelled operation is let through, for the wait to report.
        /// </summary>
        public bool Handles(Exception error) =>
            cancel.IsCancellationRequested || ((Endless || failures < options.Retries) && IsTransient(error));

        public Task WaitAsync(Exception error)
        {
            var milliseconds =
                Math.Min(options.RetryDelay.TotalMilliseconds * Math.Pow(2, failures++), LongestMilliseconds);
            // Jitter keeps players who were cut off together from coming back together.
            var backoff = TimeSpan.FromMilliseconds(milliseconds * RandomNumberGenerator.GetInt32(500, 1000) / 1000);
            return Task.Delay(backoff + ((error as GrottoException)?.RetryAfter ?? TimeSpan.Zero), cancel);
        }

        private static bool IsTransient(Exception error) => error switch
        {
            GrottoException refusal => refusal.Status is 429 or 502 or 503 or 504,
            _ => error is HttpRequestException or IOException or WebException,
        };
    }
}
