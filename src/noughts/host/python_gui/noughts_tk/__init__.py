"""Runs a tkinter program on a private display, and serves the requests that ../../agent.hpp describes."""
