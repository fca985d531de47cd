"""A model on 127.0.0.1 that runs its prompt's first paragraph with the `bash` tool, and replies with the output."""

import contextlib
import json

from tests.servers import QuietHandler, serving


def next_message(messages):
    if messages[-1]["role"] == "tool":
        return {"role": "assistant", "content": messages[-1]["content"] or "Done."}
    arguments = json.dumps({"command": messages[-1]["content"].partition("\n\n")[0]})
    call = {"index": 0, "id": "call", "type": "function", "function": {"name": "bash", "arguments": arguments}}
    return {"role": "assistant", "content": None, "tool_calls": [call]}


class _Model(QuietHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        message = next_message(request["messages"])
        choice = {"index": 0, "delta": message, "finish_reason": "tool_calls" if "tool_calls" in message else "stop"}
        chunk = {
            "id": "reply",
            "object": "chat.completion.chunk",
            "created": 0,
            "model": request["model"],
            "choices": [choice],
            "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
        }
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n".encode())


@contextlib.contextmanager
def serving_model():
    with serving(_Model) as url:
        yield f"{url}/v1"
