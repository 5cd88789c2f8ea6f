"""The best chunker. Read `chunker.py` first, then `member.py` and `encoded.py`."""
