"""From a blueprint to an exam's record. exporters/exam prints from the record alone.

blueprint ─read→ Blueprint ─select→ Picks ─assemble→ Exam and Versions ─→ Record
"""
