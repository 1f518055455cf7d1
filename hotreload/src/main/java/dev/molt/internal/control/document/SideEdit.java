package dev.molt.internal.control.document;

import dev.molt.internal.reload.rename.NameMigration;

/** A part of an undo step that lies outside the open scene, such as a write to a prefab's file. */
interface SideEdit {
    void run();

    SideEdit reversed();

    /** Returns this edit with the migration's renames applied to the scene data that it holds. */
    SideEdit migrated(NameMigration migration);
}
