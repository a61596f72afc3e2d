"""What Grotto is measured against: VTK's Flying Edges, SciPy's convolution and nginx."""

import re
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy
from scipy.ndimage import convolve
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkSMPTools
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkFiltersCore import vtkFlyingEdges3D

from servers import serving, unused_port

SIDE = 33


def cpu_time_of(work):
    start = time.process_time()
    work()
    return time.process_time() - start


class Yardstick:
    """Flying Edges with normals, on one thread, over the samples in a run of NRRD files."""

    def __init__(self, files):
        vtkSMPTools.Initialize(1)
        self.filter = vtkFlyingEdges3D()
        self.filter.SetValue(0, 0.0)
        self.filter.SetComputeNormals(True)
        self.filter.SetComputeScalars(False)
        self.grids = []
        end = 0
        while end < len(files):
            start = files.index(b"\n\n", end) + 2
            samples = numpy.frombuffer(files, "<f4", SIDE**3, start)
            end = start + samples.nbytes
            grid = vtkImageData()
            grid.SetDimensions(SIDE, SIDE, SIDE)
            grid.GetPointData().SetScalars(numpy_to_vtk(samples, deep=True))
            self.grids.append(grid)

    def mesh(self, grid):
        self.filter.SetInputData(grid)
        self.filter.Modified()
        self.filter.Update()

    def one_pass(self):
        """CPU seconds for every chunk in turn."""
        return cpu_time_of(lambda: [self.mesh(grid) for grid in self.grids])

    def at_best(self, runs):
        """The sum of each chunk's fastest time over several passes, which is how bench_core times a stage."""
        passes = [[cpu_time_of(lambda: self.mesh(grid)) for grid in self.grids] for _ in range(runs)]
        return sum(map(min, zip(*passes)))


def neighbour_count_seconds(side):
    """SciPy only counts the 26 neighbours; it is not charged for applying a rule."""
    cells = numpy.random.default_rng(0).integers(0, 2, (side,) * 3, dtype=numpy.uint8)
    around = numpy.ones((3, 3, 3), numpy.uint8)
    around[1, 1, 1] = 0
    return min(cpu_time_of(lambda: convolve(cells, around, mode="constant", cval=1)) for _ in range(3))


@contextmanager
def nginx_with(content):
    """Gives the URL at which one nginx process serves these bytes as a file."""
    port = unused_port()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "file").write_bytes(content)
        spools = "".join(f"{use}_temp_path .;" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        Path(folder, "conf").write_text(f"""
            master_process off;
            daemon off;
            pid nginx.pid;
            events {{ }}
            http {{
                {spools}
                sendfile on;
                access_log off;
                keepalive_requests 100000000;
                server {{ root .; listen 127.0.0.1:{port}; }}
            }}""")
        with serving(["nginx", "-p", folder, "-c", "conf", "-e", "stderr"], port):
            yield f"http://127.0.0.1:{port}/file"


def request_rate(url):
    report = subprocess.check_output(["wrk", "--threads=1", "--connections=32", "--duration=1", url], text=True)
    if "Non-2xx" in report or "Socket errors" in report:
        raise RuntimeError(report)
    return float(re.search(r"Requests/sec: +(\S+)", report)[1])
