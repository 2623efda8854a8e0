"""A real kernel, driven as a notebook's front end would drive it."""

from contextlib import contextmanager
from queue import Empty

from jupyter_client.manager import start_new_kernel


class Kernel:
    def __init__(self, folder):
        self.manager, self.client = start_new_kernel(cwd=str(folder))

    def send(self, code, **metadata):
        content = {"code": code, "silent": False, "stop_on_error": False, "allow_stdin": True}
        message = self.client.session.msg("execute_request", content, metadata=metadata)
        self.client.shell_channel.send(message)
        return message["header"]["msg_id"]

    def output(self, request, until=None):
        """Prints, the names of errors, and the text form of what is displayed."""
        text = ""
        while not (until and until in text):
            try:
                message = self.client.get_iopub_msg(timeout=120)
            except Empty:
                raise AssertionError(f"The kernel fell silent after: {text}") from None
            content = message["content"]
            if message["parent_header"].get("msg_id") == request:
                if content.get("execution_state") == "idle":
                    break
                if message["msg_type"] in ("display_data", "execute_result"):
                    text += content["data"].get("text/plain", "")
                text += content.get("text", "") + content.get("ename", "")
        return text

    def run(self, code, answers=(), **metadata):
        request = self.send(code, **metadata)
        for answer in answers:
            self.client.get_stdin_msg(timeout=120)
            self.client.input(answer)
        return self.output(request)


@contextmanager
def kernel_in(folder):
    kernel = Kernel(folder)
    try:
        yield kernel
    finally:
        kernel.client.stop_channels()
        kernel.manager.shutdown_kernel(now=True)
