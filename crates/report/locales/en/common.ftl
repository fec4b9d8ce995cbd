### What messages are built from, and errors that any part can meet.

verbatim = { $text }
sentence-before = { $before } { $main }
sentence-after = { $main } { $after }
sentence-after-example = { $example } { $main }
    .window = { $main }
list-separator = {", "}

error-not-found = { $path } does not exist
    .hint = check the name and the folder
error-in-use = cannot read { $path }: another program has it open
    .hint = close it there, or wait for it to finish syncing, and try again
error-unreadable = cannot read { $path }: { $cause }
    .hint = check that it is a file, and that you are allowed to open it
error-unwritable = cannot write { $path }: { $cause }
    .hint = check that the folder can be written to, the disk has room, and no other program has the file open
error-sandbox = the sandbox failed: { $cause }
    .hint = this is a fault in TestPilot, not in your program; please report it
error-interrupted = interrupted
    .hint = run it again to finish
error-timeout = the time for this file ran out
    .hint = allow more time with --timeout
    .window-hint = allow more time in Settings
