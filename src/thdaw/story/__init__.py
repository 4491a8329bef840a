"""What people write, apart from what they play. Pure, like the rules.

Importing it registers every writing command in `ACTS`.
"""

from . import belongings, clocks, dossiers, evening, talk
from .acts import ACTS, Act
from .reading import Reading

__all__ = ["ACTS", "Act", "Reading", "belongings", "clocks", "dossiers", "evening", "talk"]
