"""The best parser. Read `parser.py` first, then `advisers.py`."""
