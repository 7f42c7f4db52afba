"""Print Paddle's include and library folders, or exit 77 from 2.1, which removed load_op_library.

This is a file because 1.7 hands sys.argv to gflags, which refuses the -c of `python -c`.
"""

import sys

import paddle.sysconfig

try:
    from paddle.fluid import load_op_library  # noqa: F401
except ImportError:
    print("fluid.load_op_library is missing", file=sys.stderr)
    sys.exit(77)
print(paddle.sysconfig.get_include(), paddle.sysconfig.get_lib())
