#!/usr/bin/env python3
"""Write text files as the C array that embedded.h declares: embed.py ARRAY OUTPUT FILE..."""
import sys
from pathlib import Path


def embed(array: str, files: list[Path]) -> str:
    lines = ['#include "base/embedded.h"']
    for number, file in enumerate(files):
        octets = ",".join(str(octet) for octet in file.read_bytes() + b"\0")
        lines.append(f"static const unsigned char text{number}[] = {{{octets}}};")
    lines.append(f"const embedded_file {array}[] = {{")
    names = [file.name.removesuffix(".yaml") for file in files]
    lines += [f'    {{"{name}", (const char *)text{number}}},' for number, name in enumerate(names)]
    return "\n".join([*lines, "    {0, 0}};", ""])


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(embed(sys.argv[1], [Path(name) for name in sys.argv[3:]]), encoding="ascii")
