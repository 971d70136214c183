"""One module for each group of commands. A function's name is its command, and its docstring the help."""
