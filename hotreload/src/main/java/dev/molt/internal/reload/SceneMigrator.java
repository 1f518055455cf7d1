package dev.molt.internal.reload;

import dev.molt.internal.core.report.Log;
import dev.molt.internal.reload.load.LiveScripts;
import dev.molt.internal.reload.rename.ReusedNames;
import java.util.function.Consumer;

/**
 * Renames what scenes hold when a save uses a former name again. For example, if {@code speed} was renamed to
 * {@code pace} and a new field is now called {@code speed}, the old values must be stored as {@code pace} first.
 */
final class SceneMigrator {
    private final ReloadTarget target;
    private final LiveScripts scripts;
    private Consumer<ReusedNames.Migrated> afterMigration = migrated -> {};

    SceneMigrator(ReloadTarget target, LiveScripts scripts) {
        this.target = target;
        this.scripts = scripts;
    }

    void afterMigration(Consumer<ReusedNames.Migrated> listener) {
        afterMigration = listener;
    }

    /**
     * Renames the keys in the scenes for each former name that is used again, provided that the running code already
     * has the rename. For example, a stored {@code speed} becomes {@code pace} only once the running code has
     * {@code pace}. Call it on the game thread.
     */
    void migrate(ReusedNames reused) {
        Log log = target.world().log();
        reused.migrate(scripts.current().program(), scripts, log::info, log::warn)
                .ifPresent(migrated -> {
                    target.session().ifPresent(session -> session.migrateScene(migrated.migration()::applyTo));
                    target.world()
                            .pools()
                            .list()
                            .forEach(pool -> pool.slots().stream()
                                    .filter(slot -> !slot.pinned().isEmpty())
                                    .forEach(slot ->
                                            slot.renameKeys(migrated.migration().keys(pool.script(), slot.pinned()))));
                    afterMigration.accept(migrated);
                });
    }
}
