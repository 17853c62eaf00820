"""Commands for a message to suggest."""

import os
import shlex
import subprocess


def pasteable(*words: object) -> str:
    """Quoted for the user's shell."""
    texts = [str(each) for each in words]
    return subprocess.list2cmdline(texts) if os.name == "nt" else shlex.join(texts)
