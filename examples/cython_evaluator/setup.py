from Cython.Build import cythonize
from setuptools import setup

# Cython finds kozyr's .pxd files on sys.path, and there is nothing to link.
setup(ext_modules=cythonize("hand_evaluator.pyx", language_level=3), py_modules=[])
