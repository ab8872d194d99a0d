"""isolated_network.py SCRIPT COMMAND...: runs a command beside a web server, and prints what the server was asked.

It must be started in a new network namespace, whose only device is loopback. That device is given 203.0.113.1/24, a
range that is kept for examples, so that 203.0.113.2 can stand for the internet. Every page of the server is SCRIPT.
"""

import fcntl
import http.server
import json
import socket
import struct
import subprocess
import sys
import threading

PORT = 8000
SET_FLAGS, SET_ADDRESS, IS_UP = 0x8914, 0x8916, 1
asked = []


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        asked.append(self.headers["Host"] + self.path)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(sys.argv[1].encode())


assert not any(line.split()[0] != "lo" for line in open("/proc/net/route").readlines()[1:]), "this is a real network"
with socket.socket() as control:
    fcntl.ioctl(control, SET_FLAGS, struct.pack("16sH22x", b"lo", IS_UP))
    fcntl.ioctl(control, SET_ADDRESS, struct.pack("16sH2x4s16x", b"lo:1", socket.AF_INET, bytes([203, 0, 113, 1])))
server = http.server.ThreadingHTTPServer(("", PORT), Handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
output = subprocess.run(sys.argv[2:], stdout=subprocess.PIPE).stdout
print(json.dumps({"report": json.loads(output), "asked": sorted(set(asked))}))
