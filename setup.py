"""Compiles the kernels: every module that has a .pxd file beside it."""

import os
import runpy
import zlib
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# Without fused multiply-adds, every processor rounds alike and trains the same model.
FLAGS = [] if os.name == "nt" else ["-O3", "-g0", "-fno-math-errno", "-ffp-contract=off"]
if os.name == "nt":
    MACROS = {"prefetch": "(void)", "lowest_bit": "_tzcnt_u64", "finish_writes": "_ReadWriteBarrier"}
else:
    MACROS = {
        "prefetch": "__builtin_prefetch",
        "lowest_bit": "__builtin_ctzll",
        "finish_writes()": "__atomic_thread_fence(__ATOMIC_RELEASE)",
    }
DIRECTIVES = {
    "annotation_typing": False,  # the annotations are for readers and mypy; the C types are in the .pxd
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
}
# Named after the build scripts' contents, so that nothing made with other flags or directives is used again.
SCRIPTS = Path(__file__).read_bytes() + Path("build_unicode.py").read_bytes()
CACHE = f"build/kernels-{zlib.crc32(SCRIPTS):08x}"


class BuildKernels(build_ext):
    """Works on all cores, and only on the kernels whose source, or a .pxd that they use, has changed."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = os.cpu_count()
        if self.editable_mode:  # which would otherwise start from an empty folder each time
            self.build_lib = CACHE

    def run(self) -> None:
        table = Path(CACHE, "unicode_properties.h")
        if not table.exists():
            table.parent.mkdir(parents=True, exist_ok=True)
            table.write_text(runpy.run_path("build_unicode.py")["header"]())
        translated = cythonize(self.extensions, build_dir=CACHE, compiler_directives=DIRECTIVES, nthreads=self.parallel)
        sources = {extension.name: extension.sources for extension in translated}
        for extension in self.extensions:
            extension.sources, extension.include_dirs = sources[extension.name], [CACHE]
        if self.inplace:
            remove_orphans()
        super().run()


def remove_orphans() -> None:
    """The extension of a module that is no longer a kernel would be imported in place of its source."""
    for path in Path("hmmfilter").rglob("*"):
        if path.suffix in (".so", ".pyd") and not path.with_name(path.name.partition(".")[0] + ".pxd").exists():
            path.unlink()


kernels = [
    Extension(
        ".".join(path.with_suffix("").parts),
        [path.as_posix()],
        extra_compile_args=FLAGS,
        define_macros=[*MACROS.items()],
    )
    for path in sorted(Path("hmmfilter").rglob("*.py"))
    if path.with_suffix(".pxd").exists()
]
if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(ext_modules=kernels, cmdclass={"build_ext": BuildKernels})
