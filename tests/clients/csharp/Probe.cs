// Probe URL AXES ACTION ARGUMENT...: does one thing with the client and prints what it got, for csharp.test.js.
using System.Globalization;
using System.IO.Compression;
using System.Text.Json;
using Grotto;

// A locale whose numbers are not JSON's.
var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
(culture.NumberFormat.NumberDecimalSeparator, culture.NumberFormat.NegativeSign) = (",", "\u2212");
CultureInfo.DefaultThreadCurrentCulture = culture;

using var client = new GrottoClient(new GrottoOptions
{
    Url = new Uri(args[0]),
    Token = Environment.GetEnvironmentVariable("GROTTO_TOKEN"),
    Axes = Enum.Parse<Axes>(args[1]),
    Retries = 2,
    RetryDelay = TimeSpan.FromMilliseconds(1),
});
var cave = client.Cave(args[3]);
object result;
try
{
    result = args[2] switch
    {
        "create" => await client.CreateAsync(args[3]),
        "passages" => await cave.GetPassagesAsync(Region.Whole),
        "glb" => await cave.GetGlbAsync(Region.Box(new Point(-40.5, -20, 0.5), new Point(-20.5, 0, 9)), lod: 1),
        "stream" => await Collect(cave.StreamAsync(Region.Whole, layers: Layers.Shell)),
        "near" => await Collect(cave.StreamAsync(Region.Sphere(new Point(-36.5, -10, 8), 12.5), layers: Layers.Shell)),
        "list" => await Collect(cave.StreamAsync(Keys(), Layers.Shell)),
        "singly" => await Task.WhenAll(Keys().Select(key => cave.GetChunkAsync(key, Layers.Shell))),
        "dressed" => await Collect(cave.StreamAsync(Keys(), Layers.Shell | Layers.Water | Layers.Props)),
        "props" => await cave.GetPropsAsync(Keys().First()),
        "dig" => await Dig(client.World(args[4])),
        "save" => await Save(client.World(args[3]), args[4]),
        "restore" => await Restore(client.World(args[3]), args[4]),
        "upgrade" => await Upgrade(client.World(args[3])),
        _ => await CancelAfterFirstChunk(),
    };
}
catch (GrottoException error)
{
    result = new { error.Status, error.Message, error.JsonPointer, error.Line };
}
catch (Exception error) when (error is IOException or InvalidDataException or HttpRequestException)
{
    result = "failed";
}
catch (OperationCanceledException)
{
    result = "cancelled";
}
Console.WriteLine(JsonSerializer.Serialize(result));

IEnumerable<ChunkKey> Keys() =>
    JsonSerializer.Deserialize<int[][]>(args[4]).Select(key => new ChunkKey(key[0], key[1], key[2], key[3]));

static async Task<List<Chunk>> Collect(IAsyncEnumerable<Chunk> stream)
{
    var chunks = new List<Chunk>();
    await foreach (var chunk in stream)
    {
        chunks.Add(chunk);
    }
    return chunks;
}

async Task<object> Dig(World world)
{
    await world.StartAsync(cave.Id);
    var edited = await world.EditAsync(new[]
    {
        Edit.Sphere(Operation.Dig, new Point(-8.5, -56, 8), 2.5),
        Edit.Capsule(Operation.Dig, new Point(-8, -56, 8), new Point(-12, -56, 9), 1),
        Edit.Box(Operation.Fill, new Point(-20, -56, 8), new Point(1, 2, 3), new Point(10, 20, 30)),
    });
    var changes = await client.Cave(edited.Id).GetChangesAsync(since: cave.Id);
    return new { Edited = edited, Newest = await world.GetNewestAsync(), Changes = changes.ToArray() };
}

// The file starts with four bytes of the game's own. One that is zipped cannot seek.
static async Task<object> Save(World world, string path)
{
    using var file = new FileStream(path, FileMode.Create, FileAccess.Write, FileShare.ReadWrite, bufferSize: 0);
    if (path != "/dev/full")
    {
        file.Write("game"u8);
    }
    using Stream destination = IsZipped(path) ? new GZipStream(file, CompressionMode.Compress) : file;
    await world.SaveAsync(destination);
    return "saved";
}

static async Task<object> Restore(World world, string path)
{
    using var file = File.OpenRead(path);
    file.Position = 4;
    using Stream source = IsZipped(path) ? new GZipStream(file, CompressionMode.Decompress) : file;
    return await world.RestoreAsync(source);
}

static bool IsZipped(string path) => Path.GetExtension(path) == ".gz";

async Task<object> Upgrade(World world) =>
    new { Newest = await world.UpgradeAsync(), Generators = await client.GetGeneratorsAsync() };

async Task<object> CancelAfterFirstChunk()
{
    using var source = new CancellationTokenSource();
    await foreach (var _ in cave.StreamAsync(Region.Whole).WithCancellation(source.Token))
    {
        source.CancelAfter(100);
    }
    return "finished";
}
