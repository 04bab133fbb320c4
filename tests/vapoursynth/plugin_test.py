"""The installed wheel against the command. Needs ffmpeg and ssimulacra2-vk on PATH."""

import ctypes
import json
import random
import subprocess
import sysconfig
import tempfile
import unittest
from pathlib import Path
from typing import Any

import vapoursynth as vs  # type: ignore[import-not-found]

core = vs.core
if not hasattr(core, "ssimulacra2_vk"):
    core.std.LoadPlugin(
        f"{sysconfig.get_path('platlib')}/vapoursynth/plugins/libssimulacra2_vk.so"
    )

FRAMES = 12
SIZE = (128, 72)


def scores_of(clip: Any) -> list[float]:
    return [frame.props["_SSIMULACRA2"] for frame in clip.frames()]


class Plugin(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def make(
        self, name: str, graph: str, layout: int, size: tuple[int, int] = SIZE, **props: int
    ) -> Any:
        """Writes the pattern through `graph` as a file, and gives a clip of the same samples."""
        source = ["-f", "lavfi", "-i", f"testsrc2=s={SIZE[0]}x{SIZE[1]},trim=end_frame={FRAMES}"]
        path = self.folder / f"{name}.mkv"
        quiet = ["ffmpeg", "-v", "error", "-y"]
        # FFV1's encoder would convert to the limited range.
        codec = ["libx264", "-qp", "0"] if "range=pc" in graph else ["ffv1"]
        subprocess.run([*quiet, *source, "-vf", graph, "-c:v", *codec, path], check=True)
        raw = subprocess.check_output([*quiet, "-i", path, "-f", "rawvideo", "-"])
        blank = core.std.BlankClip(width=size[0], height=size[1], format=layout, length=FRAMES)

        def fill(n: int, f: Any) -> Any:
            frame = f.copy()
            at = n * len(raw) // FRAMES
            for plane in (1, 2, 0) if frame.format.color_family == vs.RGB else (0, 1, 2):
                rows, columns = frame[plane].shape
                row_bytes = columns * frame.format.bytes_per_sample
                for row in range(rows):
                    start = frame.get_write_ptr(plane).value + row * frame.get_stride(plane)
                    ctypes.memmove(start, raw[at : at + row_bytes], row_bytes)
                    at += row_bytes
            return frame

        clip = core.std.ModifyFrame(blank, blank, fill)
        return core.std.SetFrameProps(clip, **props) if props else clip

    def assert_as_command(self, scores: list[float]) -> None:
        files = [self.folder / "reference.mkv", self.folder / "distorted.mkv"]
        run = subprocess.run(
            ["ssimulacra2-vk", *files, "--sync", "index", "--log", "-"],
            capture_output=True,
            check=True,
        )
        rows = json.loads(run.stdout)["frames"]
        self.assertLess(max(scores), 100)
        for score, row in zip(scores, rows, strict=True):
            self.assertAlmostEqual(score, row["metrics"]["ssimulacra2"], delta=1e-5)

    def test_reads_clips_by_their_properties(self) -> None:
        hdr = "colorspace=bt2020nc:color_trc=smpte2084:color_primaries=bt2020"
        cases: list[tuple[str, int, dict[str, int]]] = [
            ("format=yuv422p", vs.YUV422P8, {}),
            (
                "format=yuv420p,setparams=colorspace=bt709:range=pc:chroma_location=center",
                vs.YUV420P8,
                {"_Matrix": 1, "_ColorRange": 0, "_ChromaLocation": 1},
            ),
            (
                f"format=yuv420p10,setparams={hdr}",
                vs.YUV420P10,
                {"_Matrix": 9, "_Transfer": 16, "_Primaries": 9},
            ),
            ("format=yuv420p,setfield=tff", vs.YUV420P8, {"_FieldBased": 2}),
            ("format=gbrp10", vs.RGB30, {}),
        ]
        for graph, layout, props in cases:
            with self.subTest(graph):
                reference = self.make("reference", graph, layout, SIZE, **props)
                distorted = self.make("distorted", f"eq=gamma=1.1,{graph}", layout, SIZE, **props)
                self.assert_as_command(
                    scores_of(core.ssimulacra2_vk.SSIMULACRA2(reference, distorted))
                )

    def test_serves_frames_in_any_order_on_each_back_end(self) -> None:
        reference = self.make("reference", "format=yuv420p", vs.YUV420P8)
        for graph, size in [("crop=124:70:2:0,gblur", (124, 70)), ("scale=64:36", (64, 36))]:
            distorted = self.make("distorted", f"format=yuv420p,{graph}", vs.YUV420P8, size)
            for backend in ["cpu", "vulkan"]:
                scored = core.ssimulacra2_vk.SSIMULACRA2(
                    reference, distorted, numStream=4, gpu_id=0, backend=backend
                )
                order = random.Random(1).sample(range(FRAMES), FRAMES)
                asked = {n: scored.get_frame_async(n) for n in order}
                self.assert_as_command(
                    [asked[n].result().props["_SSIMULACRA2"] for n in range(FRAMES)]
                )

    def test_floats_score_as_the_integers_they_came_from(self) -> None:
        reference = self.make("reference", "format=yuv444p", vs.YUV444P8)
        distorted = self.make("distorted", "gblur,format=yuv444p", vs.YUV444P8)
        expected = scores_of(core.ssimulacra2_vk.SSIMULACRA2(reference, distorted))
        for layout in [vs.YUV444PS, vs.YUV444PH]:
            clips = [clip.resize.Point(format=layout) for clip in (reference, distorted)]
            scored = core.ssimulacra2_vk.SSIMULACRA2(*clips)
            self.assertEqual(scored.format.id, layout)
            for score, wanted in zip(scores_of(scored), expected, strict=True):
                self.assertAlmostEqual(score, wanted, delta=0.2)

    def test_half_floats_score_as_their_values(self) -> None:
        graphs = {"reference": "format=gbrp10", "distorted": "gblur,format=gbrp10"}
        halves = [
            self.make(name, graph, vs.RGB30).resize.Point(format=vs.RGBH)
            for name, graph in graphs.items()
        ]
        singles = [clip.resize.Point(format=vs.RGBS) for clip in halves]
        score = core.ssimulacra2_vk.SSIMULACRA2
        self.assertEqual(scores_of(score(*halves)), scores_of(score(*singles)))

    def test_names_what_is_wrong(self) -> None:
        clip = self.make("reference", "format=yuv420p", vs.YUV420P8)
        score = core.ssimulacra2_vk.SSIMULACRA2
        with self.assertRaisesRegex(vs.Error, "12 frames and the distorted clip 5"):
            score(clip, clip[:5])
        with self.assertRaisesRegex(vs.Error, "mode cannot be 'quick'"):
            score(clip, clip, mode="quick")
        with self.assertRaisesRegex(vs.Error, "align=scale"):
            score(clip, clip.resize.Bilinear(64, 72).std.SetFrameProps(_SARNum=1, _SARDen=1))
        with self.assertRaisesRegex(vs.Error, "HDR"):
            score(clip.std.SetFrameProps(_Transfer=16), clip).get_frame(0)


if __name__ == "__main__":
    unittest.main()
