"""From a blueprint to an exam's record. exporters/exam prints from the record alone.

blueprint ─read→ Blueprint ─pick→ Plan ─assemble→ Exam and Versions ─record→ record.json
"""
