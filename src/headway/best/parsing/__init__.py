"""The best parser and the span parser. Read `parser.py`, `advisers.py`, then `span_parser.py`."""
