"""Servers on loopback that are not turnwright's, for a client to meet."""

from contextlib import contextmanager
from threading import Thread

from websockets.sync.server import serve


@contextmanager
def mock_server(answer):
    """Its address. `answer(connection, request)` gives a response, or None to open a WebSocket that echoes once."""
    with serve(lambda socket: socket.send(socket.recv()), "127.0.0.1", 0, process_request=answer) as server:
        port = server.socket.getsockname()[1]
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{port}"


@contextmanager
def redirection():
    """The address of a server that sends everyone on to a second, and the paths that the second is asked for."""
    followed = []

    def note(connection, request):
        followed.append(request.path)
        return connection.respond(404, "")

    def send_on(connection, request):
        response = connection.respond(307, "")
        second = elsewhere.replace("http", "ws") if "Upgrade" in request.headers else elsewhere
        response.headers["Location"] = second + request.path
        return response

    with mock_server(note) as elsewhere, mock_server(send_on) as url:
        yield url, followed
