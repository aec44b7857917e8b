"""An interpreter that runs pure Python functions on Z3 terms. It knows no game.

It follows both sides of every branch and merges them where they meet, so one run gives one value
that covers all inputs, and the condition under which CPython would raise instead.
"""
