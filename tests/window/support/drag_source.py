"""Stands in for a file manager: a window to the right of the app, from which the named files can be dragged.

It prints a line when it is ready, when a drag begins, and when a window under the pointer asks for the files.
"""

import sys
from pathlib import Path

import gi

gi.require_version("Gdk", "3.0")
gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, Gtk  # noqa: E402


def give(_widget, _context, selection, _info, _time):
    selection.set_uris([Path(path).as_uri() for path in sys.argv[1:]])
    print("asked", flush=True)


button = Gtk.Button(label="files")
button.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
button.drag_source_add_uri_targets()
button.connect("drag-data-get", give)
button.connect("drag-begin", lambda *_: print("dragging", flush=True))

window = Gtk.Window(default_width=160, default_height=160)
window.add(button)
window.move(1260, 20)
window.connect("map-event", lambda *_: print("ready", flush=True))
window.show_all()
Gtk.main()
