import socket, sys
s = socket.socket(socket.AF_UNIX)
s.settimeout(20)
try:
    s.connect(sys.argv[1])
    print("admitted" if s.recv(1) else "hung up", end="")
except PermissionError:
    print("denied", end="")
except ConnectionError:
    print("hung up", end="")
except socket.timeout:
    print("admitted", end="")
