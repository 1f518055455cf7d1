package dev.molt.internal.reload.rename;

import dev.molt.MoltException;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.reload.plan.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The former names that one build gives to something new, as when {@code speed} became {@code walkSpeed} and a new
 * {@code speed} arrives. From then on nobody could tell which of the two a scene means, so the scenes that have the old
 * name are migrated first.
 */
public final class ReusedNames {
    /**
     * The result of replacing former names in the stored scenes: the {@code migration} that was used, and the files
     * that it rewrote. The caller must also apply that migration to the scenes that it holds in memory.
     */
    public record Migrated(NameMigration migration, List<StoredScenes.Rewrite> rewrites) {}

    private final StoredScenes scenes;
    private final List<Rename> waiting;

    ReusedNames(StoredScenes scenes, Collection<Rename> renames) {
        this.scenes = scenes;
        waiting = new ArrayList<>(renames);
    }

    public boolean isEmpty() {
        return waiting.isEmpty();
    }

    /**
     * Replaces, in the stored scenes, the former names that this build gives to something else. It handles each rename
     * only once, and only when its new name exists in {@code program}. Returns empty if no rename was due.
     */
    public Optional<Migrated> migrate(
            Program program, ScriptList scripts, Consumer<String> notes, Consumer<String> warnings) {
        List<Rename> due =
                waiting.stream().filter(rename -> rename.to().existsIn(program)).toList();
        if (due.isEmpty()) {
            return Optional.empty();
        }
        waiting.removeAll(due);
        NameMigration migration = new NameMigration(scripts, due);
        List<StoredScenes.Rewrite> rewrites = new ArrayList<>();
        for (Path file : due.stream()
                .flatMap(rename -> scenes.mentioning(rename.from().word()).stream())
                .distinct()
                .toList()) {
            try {
                scenes.migrate(List.of(file), migration, rewrites::add);
            } catch (MoltException problem) {
                warnings.accept(scenes.project().nameOf(file)
                        + " may have a former name that is now used again, and cannot be rewritten. Rename "
                        + Wording.list(due.stream().map(Rename::toString).toList()) + " in it by hand. The cause: "
                        + problem.getMessage());
            }
        }
        if (!rewrites.isEmpty()) {
            notes.accept("Renamed "
                    + Wording.list(due.stream().map(Rename::toString).toList()) + " in "
                    + Wording.list(rewrites.stream()
                            .map(rewrite -> scenes.project().nameOf(rewrite.file()))
                            .toList())
                    + ", as the old name is used again.");
        }
        return Optional.of(new Migrated(migration, rewrites));
    }
}
