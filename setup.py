"""Compiles the kernels: every module that has a .pxd file beside it."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# Without fused multiply-adds, every processor rounds alike and trains the same model.
FLAGS = [] if os.name == "nt" else ["-O3", "-g0", "-fno-math-errno", "-ffp-contract=off"]
MACROS = [("prefetch", "(void)" if os.name == "nt" else "__builtin_prefetch")]
DIRECTIVES = {
    "annotation_typing": False,  # the annotations are for readers and mypy; the C types are in the .pxd
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
}

kernels = [
    Extension(".".join(path.with_suffix("").parts), [path.as_posix()], extra_compile_args=FLAGS, define_macros=MACROS)
    for path in sorted(Path("hmmfilter").rglob("*.py"))
    if path.with_suffix(".pxd").exists()
]
setup(
    ext_modules=cythonize(kernels, build_dir="build", compiler_directives=DIRECTIVES),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
