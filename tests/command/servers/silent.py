"""Prints a port of 127.0.0.1, then a line for each connection or datagram to it."""

import select
import socket

stream = socket.create_server(("127.0.0.1", 0))
datagrams = socket.socket(type=socket.SOCK_DGRAM)
datagrams.bind(stream.getsockname())
print(stream.getsockname()[1], flush=True)
while True:
    if stream in select.select([stream, datagrams], [], [])[0]:
        stream.accept()[0].close()
        print("connection", flush=True)
    else:
        print("datagram", datagrams.recv(16), flush=True)
