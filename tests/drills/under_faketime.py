"""`shuffleup`, for a child that has libfaketime loaded.

Version 0.9.10 shifts the steady deadline that Python's `time.sleep` gives, though told to leave
the steady clock alone. The sleep then fails, or lasts an hour. A lock's time-out is not affected.
"""

import threading
import time

if __name__ == "__main__":
    time.sleep = lambda seconds: threading.Event().wait(seconds) and None
    from shuffleup.cli import main

    main()
