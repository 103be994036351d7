"""Makes words.txt: python3 derive.py < american-english > words.txt"""

import sys
import unicodedata
from itertools import groupby

entries = unicodedata.normalize("NFC", sys.stdin.buffer.read().decode()).split()
words = sorted({w for w in entries if w.isalpha() and w.islower()}, key=lambda w: (len(w), w))
groups = ("\n".join(group) for _, group in groupby(words, len))
sys.stdout.buffer.write(("\n#\n".join(groups) + "\n").encode())
