"""cost.py PROGRAM [ARG...]: runs a program, then prints its seconds and its peak memory in MB on a line of their own.

A child's peak starts at its parent's, so the parent has to be small.
"""

import os
import sys
import time

began = time.monotonic()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(f"\n{time.monotonic() - began} {usage.ru_maxrss / (2**20 if sys.platform == 'darwin' else 2**10)}", end="")
sys.exit(os.waitstatus_to_exitcode(status))
