"""Runs inside the sandbox: loads programs, drives pytest, enforces limits and reports to the host."""
