package dev.molt.internal.control.document;

import dev.molt.internal.reload.rename.NameMigration;

/** A part of an undo step that lies outside the open scene, such as a write to a prefab's file. */
interface SideEdit {
    void run();

    SideEdit reversed();

    /** The same edit, for scenes that have been migrated since. */
    SideEdit migrated(NameMigration migration);
}
