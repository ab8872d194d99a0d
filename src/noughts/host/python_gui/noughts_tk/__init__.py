"""The agent for tkinter programs: runs one on a private display, and serves the requests of bots/gui/agent.hpp.

server.py starts the display, and forks a process for each run. There run.py runs the program unedited, but with its
timers, dialogs and random generators replaced. For the request {"do": "click", "cell": 4, ...}, actions.py sends mouse
events to the widget at the centre of the board, and board.py then describes the nine cells for the reply.
"""
