package dev.molt.internal.control.command;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.internal.control.document.Document;
import dev.molt.internal.control.document.SceneStore;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.property.Scope;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.scene.ComponentData;
import dev.molt.internal.core.scene.Overrides;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.edit.OverrideChoice;
import dev.molt.internal.edit.Revert;
import dev.molt.internal.reload.LiveProject;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The commands {@code save}, {@code migrate}, {@code prune} and {@code quit}. All but {@code quit} run on the game
 * thread.
 */
record SceneCommands(LiveProject project, Document document, GameThread game) {
    Reply save(@Nullable String name, SceneStore.Overwrite overwrite) {
        String saved = document.save(name == null ? document.name() : name, overwrite);
        // A scene that is saved during play uses the script and field names from when play began. If one has been
        // renamed since, the scene needs an entry in renames.json to load, so update that file too.
        project.renames().store().ifPresent(project.session().world().log()::warn);
        return Reply.done(saved);
    }

    Reply migrate() {
        if (!project.pipeline().errors().isEmpty()) {
            return Reply.failure("The scripts have errors, so not every rename is known. Fix them, then 'migrate'.");
        }
        List<String> files = document.renames().migrate();
        project.renames()
                .noteMigration(
                        project.scripts().current().program(), project.session().state() != PlayState.STOPPED);
        return new Reply(
                0,
                Json.strings(files),
                files.isEmpty() ? "No scene has a former name." : "rewrote " + String.join(", ", files),
                false);
    }

    Reply prune() {
        LiveWorld world = project.session().world();
        Scope scope = world.scope();
        Stream<Slot> parkedInside = world.pools().list().stream()
                .flatMap(pool -> pool.slots().stream())
                .filter(slot -> scope.parkedParts().existIn(requireNonNull(slot.component()), scope));
        List<Slot> parked = Stream.concat(world.pools().parked().stream(), parkedInside)
                .distinct()
                // An instance of a missing prefab keeps its overrides until the prefab returns; only 'destroy' drops
                // them.
                .filter(slot -> !slot.actor().isPlaceholder())
                .toList();
        boolean hadFields = !project.pipeline().parking().isEmpty();
        project.pipeline().parking().clear();
        return document.edits().edit("prune", parked.stream().map(Slot::actor).toList(), () -> {
            scope.parkedParts().clear();
            for (Slot slot : parked) {
                Overrides overrides = slot.overrides();
                if (overrides != null) {
                    // The component comes from a prefab. Revert only those of its parked values that this instance
                    // overrides, as the others are stored in the prefab's file.
                    Set<String> keys = new HashSet<>(overrides.keys());
                    keys.retainAll(ComponentData.keysOf(Objects.requireNonNullElse(slot.parked(), Json.object())));
                    Revert.one(world, OverrideChoice.ofValues(slot, new Overrides(keys, false)));
                } else if (slot.component() == null) {
                    world.lifecycle().remove(slot);
                } else {
                    slot.setParked(null);
                }
            }
            return Reply.done(
                    !parked.isEmpty()
                            ? "dropped the parked data of "
                                    + Wording.list(
                                            parked.stream().map(Slot::toString).toList())
                            : hadFields ? "dropped the values of removed fields" : "Nothing is parked.");
        });
    }

    /** Quitting is never refused, so that scripts and CI can rely on it. Unsaved edits go to the autosave. */
    Reply quit() {
        String text;
        try {
            text = game.call(document::setAside).map(word -> word + " Bye.").orElse("Bye.");
        } catch (GameThread.GameStuck stuck) {
            text = "The game is stuck, so its last hooks are skipped. Bye.";
        }
        return new Reply(0, TextNode.valueOf(text), text, true);
    }
}
