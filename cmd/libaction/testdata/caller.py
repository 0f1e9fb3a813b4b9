"""caller.py LIBRARY HOME OPERATION ARGUMENTS: runs one operation through ctypes, and prints its envelope."""

import json
import sys
from ctypes import CDLL, byref, c_uint64, c_void_p, string_at

library, engine = CDLL(sys.argv[1]), c_uint64()


def envelope(function, *arguments) -> dict:
    reply = c_void_p()
    status = function(*arguments, byref(reply))
    result = json.loads(string_at(reply))
    assert library.action_free(reply) == 0 and result["ok"] == (status == 0)
    return result


assert library.action_abi_version() >> 16 == 1
assert envelope(library.action_open, json.dumps({"home": sys.argv[2]}).encode(), byref(engine))["ok"]
print(json.dumps(envelope(library.action_call, engine, sys.argv[3].encode(), sys.argv[4].encode())))
assert library.action_close(engine) == 0
