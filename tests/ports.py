"""Where a test or a benchmark can start a server of its own."""

import socket


def free_address():
    """A `host:port` on this computer that nothing is listening on."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        return f"127.0.0.1:{free.getsockname()[1]}"
