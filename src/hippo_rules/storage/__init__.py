"""How values are stored.

`json_saves`, `records` and `options_files` read and write the three kinds of text, and `files` puts
them on a disk. All that is written has the current format. Only `upgrades` knows of older ones.
"""
