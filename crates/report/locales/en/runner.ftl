### What comes of running a program in the sandbox.

behavior-does-not-finish = does not finish

## What the sandbox lacks. Each stands in a sentence such as "The program needs { $capability }."

capability-64-bit-python = a 64-bit Python
capability-data-file-encoding = a data file in an encoding other than UTF-8
capability-environment-variable = the environment variable { $name }
capability-expected-results-file = `{ $name }` for the program: it holds the tests' expected results
capability-file-not-given = the file `{ $name }`, which is not among its own files and was not given with `--data`
    .window = the file `{ $name }`, which is not among its own files and was not added with the “Data…” button
capability-file-permissions = file permissions
capability-file-under-windows-path = a file under a Windows path
capability-fixture = the fixture `{ $name }`, from a plugin or a conftest.py
capability-home-folder = a home folder
capability-module = the module `{ $name }`
capability-network = the network
capability-operating-system-feature = `{ $name }` from the operating system
capability-other-programs = other programs
capability-parent-package = the package that it belongs to
capability-regional-settings = the computer's regional settings
capability-threads = threads
capability-time-zones = time zones
capability-unknown = something that made the sandbox's Python stop
capability-windows-date-formats = Windows' own date formats
capability-windows-paths = the paths of Windows
capability-windows-text-encoding = Windows' own text encoding

## Why `testpilot exec` stopped a program.

exec-stopped-file-bytes = the program wrote more than { $megabytes } MB of files
exec-stopped-file-count = the program made more than { $count } files
exec-stopped-memory = the program needed more than the sandbox's { $megabytes } MB of memory
exec-stopped-output = the program printed more than { $megabytes } MB
exec-stopped-python = Python itself stopped: { $cause }
exec-stopped-stack = the program nested calls or data too deeply for the sandbox's stack
exec-stopped-steps = the program was still running after about 70 million steps; `testpilot run` finds a loop that never ends
exec-stopped-time = the program was still running after { $seconds } seconds
