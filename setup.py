"""Compiles the kernels: every module that has a .pxd file beside it."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# Without fused multiply-adds, every processor rounds alike and trains the same model.
FLAGS = [] if os.name == "nt" else ["-O3", "-g0", "-fno-math-errno", "-ffp-contract=off"]
DIRECTIVES = {"boundscheck": False, "wraparound": False, "cdivision": True, "infer_types": True, "auto_pickle": False}

kernels = [
    Extension(".".join(path.with_suffix("").parts), [path.with_suffix(".py").as_posix()], extra_compile_args=FLAGS)
    for path in sorted(Path("hmmfilter").rglob("*.pxd"))
]
setup(
    ext_modules=cythonize(kernels, build_dir="build", compiler_directives=DIRECTIVES),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
