#nullable enable
using System;
using System.IO;

namespace Grotto
{
    /// <summary>
    /// The daemon, or a proxy in front of it, refused the request. The message is its problem's detail.
    /// </summary>
    public sealed class GrottoException : Exception
    {
        private GrottoException(Json problem, int status, TimeSpan retryAfter)
            : base(problem["detail"].Text ?? $"The server answered with status {status}.")
        {
            Status = (int?)problem["status"].Number ?? status;
            JsonPointer = problem["pointer"].Text;
            Line = (int?)problem["line"].Number;
            Column = (int?)problem["column"].Number;
            RetryAfter = retryAfter;
        }

        public int Status { get; }

        /// <summary>The part of the request that is at fault.</summary>
        public string? JsonPointer { get; }

        /// <summary>From 1, in malformed JSON.</summary>
        public int? Line { get; }
        public int? Column { get; }

        /// <summary>How long the server asked to be left alone, or zero.</summary>
        public TimeSpan RetryAfter { get; }

        internal static GrottoException Read(byte[] body, int status, TimeSpan retryAfter = default)
        {
            try
            {
                return new GrottoException(Json.Parse(body), status, retryAfter);
            }
            catch (InvalidDataException)
            {
                // A proxy's error page is no problem document, and gives only its status.
                return new GrottoException(default, status, retryAfter);
            }
        }
    }
}
