package dev.molt.internal.control.document;

import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.edit.SavedFiles;
import dev.molt.internal.reload.rename.NameMigration;
import dev.molt.internal.reload.rename.ReusedNames;
import dev.molt.internal.reload.rename.StoredScenes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Brings renamed scripts and fields into the scenes' files, and into the edits that are not saved yet. */
public final class SceneRenames {
    private final Session session;
    private final LiveWorld world;
    private final Supplier<String> openScene;
    private final SceneEdits edits;
    private final SceneStore store;
    private final OtherScenes others;

    SceneRenames(Session session, Supplier<String> openScene, SceneEdits edits, SceneStore store, OtherScenes others) {
        this.session = session;
        this.openScene = openScene;
        this.edits = edits;
        this.store = store;
        this.others = others;
        world = session.world();
    }

    /** Rewrites the former names in every scene and autosave, and returns the names of the files that changed. */
    public List<String> migrate() {
        NameMigration migration = new NameMigration(world.context().scripts());
        List<StoredScenes.Rewrite> rewrites = new ArrayList<>();
        try {
            new StoredScenes(world.context().project()).migrate(migration, rewrites::add);
        } finally {
            follow(new ReusedNames.Migrated(migration, rewrites));
        }
        // Update the live prefab instances from the rewritten files now, while the former names of scripts and fields
        // can still be mapped to the new ones.
        SavedFiles.applyPrefabs(session);
        return rewrites.stream()
                .map(rewrite -> world.context().project().nameOf(rewrite.file()))
                .toList();
    }

    /** Applies a migration's renames to the undo steps and unsaved scenes, so that they match the rewritten files. */
    public void follow(ReusedNames.Migrated migrated) {
        for (StoredScenes.Rewrite rewrite : migrated.rewrites()) {
            store.noteRewrite(rewrite);
            others.noteRewrite(rewrite);
        }
        world.scenes().versions().migrate(content -> migrated.migration().applyTo(openScene.get(), content));
        edits.migrate(migrated.migration());
        others.migrate(migrated.migration());
    }
}
