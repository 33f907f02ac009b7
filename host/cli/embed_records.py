#!/usr/bin/env python3
"""Write a folder's records as the array that check.c declares: embed_records.py FOLDER OUTPUT DEPFILE"""
import sys
from pathlib import Path

folder, output, depfile = map(Path, sys.argv[1:])
records = sorted(folder.glob("*.txt"))
texts = [text for record in records for text in (record.stem.encode(), record.read_bytes())]
arrays = "".join(f"(const char[]){{{','.join(map(str, text))},0}},\n" for text in texts)
output.write_text(f"const char *const builtin_records[] = {{\n{arrays}0}};\n", encoding="ascii")

# The folder itself changes when a record is added.
needs = " ".join(str(path).replace(" ", "\\ ") for path in [folder, *records])
depfile.write_text(f"{output}: {needs}\n", encoding="utf-8")
