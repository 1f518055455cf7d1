package dev.molt.internal.control.document;

/** A part of an undo step that lies outside the open scene, such as a write to a prefab's file. */
record SideEdit(Runnable redo, Runnable undo) {
    SideEdit reversed() {
        return new SideEdit(undo, redo);
    }
}
